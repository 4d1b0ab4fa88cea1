use std::path::Path;

use hipify_mapping::Entry;

use crate::index::{Index, Key, Signs};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "submodule",
    severity: Severity::Warning,
    summary: "A git submodule that needs a port of its own",
    explanation: "A submodule belongs to another repository, so a conversion does not edit it. This one uses names that \
        HIP spells differently, or warp functions, and has no support for HIP. Move it to a version or a fork that has, \
        or convert it by name: `hipify-ls convert --in-place PATH`.",
    example: Example::new("", "").in_file(LIST),
    look_alikes: &["[submodule \"json\"]\n\tpath = vendor/json\n"],
};

pub(super) const LIST: &str = ".gitmodules";

/// The path of each submodule in the text of a `.gitmodules`, and the offset at which it stands.
pub fn submodules(text: &[u8]) -> impl Iterator<Item = (usize, &str)> {
    super::lines(text).filter_map(|(start, line)| {
        let line = str::from_utf8(line).ok()?;
        let (key, value) = line.split_once('=')?;
        let value = value.trim_start_matches([' ', '\t', '"']);
        let path = value.trim_end_matches([' ', '\t', '"']);
        key.trim().eq_ignore_ascii_case("path").then_some((start + line.len() - value.len(), path))
    })
}

pub(super) fn check(text: &[u8], list: &Path, index: &Index) -> Vec<Finding> {
    let finding = |(start, path): (usize, &str)| {
        let folder = list.with_file_name(path);
        let (file, name) = unported_use(index, &folder)?;
        let file = file.strip_prefix(&folder).unwrap_or(file).display();
        let message = format!(
            "the submodule `{path}` needs a port, and is converted only if you name it; {file} uses `{name}`"
        );
        Some(Finding::new(&RULE, start..start + path.len(), message))
    };
    submodules(text).filter_map(finding).collect()
}

/// A file in `folder` with a name that an AMD build sees and HIP lacks or means differently, and that name.
fn unported_use<'i>(index: &'i Index, folder: &Path) -> Option<(&'i Path, &'static str)> {
    let signs: Signs = index.files_below(folder).map(|file| index.source(file).summary.signs).collect();
    let knows_hip = signs.intersects(Signs::HIP_INCLUDE | Signs::HIP_NAMES | Signs::PORTED);
    let needs_port = |entry: &&&Entry| {
        let is_warp_function = entry.cuda.starts_with("__") && entry.cuda.ends_with("_sync");
        (entry.hip != Some(entry.cuda) || is_warp_function && !knows_hip)
            && !index.has_api_key(Key::declared(entry.cuda.as_bytes()))
    };
    let mut files = index.files_below(folder).filter(|_| !signs.contains(Signs::SHIM));
    files.find_map(|file| Some((index.path(file), index.source(file).used.iter().find(needs_port)?.cuda)))
}
