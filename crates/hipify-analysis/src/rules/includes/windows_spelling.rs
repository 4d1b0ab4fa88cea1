use std::path::Path;

use hipify_mapping::IncludeTarget;

use crate::index::Signs;
use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::Include;
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "include-spelling",
    severity: Severity::Info,
    summary: "An include that only Windows finds, with backslashes or in another letter case",
    explanation: "ROCm mostly runs on Linux, where a backslash is no separator and letter case matters. The fix spells \
        the path as the project's file is named, which Windows accepts too. A bare name that matches only a file in \
        another folder may mean a library's header, so it gets a warning and no fix.",
    example: Example::new("#include \"..\\inc\\util.h\"\n", "#include \"../inc/util.h\"\n"),
    look_alikes: &["#include \"inc/\\\nutil.h\"\n#include <Eigen/Core>\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for include in file.includes().filter(|include| !is_replaced(include)) {
        let written = &file.text()[include.bytes.clone()];
        // A line splice, or a character of Shift-JIS, also holds a backslash.
        if !written.iter().all(|byte| (b' '..=b'~').contains(byte)) {
            continue;
        }
        let other = file.index.other_case(file.path, &include.path, include.quoted);
        let real = other.map(|other| (file.index.path(other.file), other.is_certain));
        let mut edits = separators(written, include.bytes.start);
        match real {
            Some((path, true)) => edits.extend(letters(file, &include, path)),
            Some((path, false))
                if file.index.all_signs().intersects(Signs::GPU_SOURCE | Signs::USES_RUNTIME) =>
            {
                let message = format!(
                    "Linux finds no `{}` in this project; if it means {}, spell it in that letter case",
                    include.path,
                    path.display()
                );
                proposals
                    .push(Proposal::new(&RULE, include.bytes.clone(), message).severity(Severity::Warning));
            }
            _ => {}
        }
        if !edits.is_empty() {
            edits.sort_by_key(|edit| edit.range.start);
            let message = format!("only Windows finds `{}`", String::from_utf8_lossy(written));
            proposals.push(Proposal::new(&RULE, include.bytes, message).rewrite(edits).for_both_vendors());
        }
    }
}

/// Another rule rewrites or removes the includes of CUDA's headers.
fn is_replaced(include: &Include) -> bool {
    hipify_mapping::include(&include.path)
        .is_some_and(|mapping| !matches!(mapping.target, IncludeTarget::Path(path) if path == *include.path))
}

/// Turns each run of backslashes into one slash.
fn separators(written: &[u8], mut at: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    for run in written.chunk_by(|a, b| a == b) {
        edits.extend((run[0] == b'\\').then(|| Edit::replace(at..at + run.len(), "/")));
        at += run.len();
    }
    edits
}

/// Spells each name in the include as in `real`, going from the last to the first.
fn letters(file: &File, include: &Include, real: &Path) -> Vec<Edit> {
    let (mut edits, mut end) = (Vec::new(), include.bytes.end);
    let mut real_names = real.iter().rev().filter_map(|name| name.to_str());
    for written in file.text()[include.bytes.clone()].rsplit(|byte| matches!(byte, b'/' | b'\\')) {
        let start = end - written.len();
        end = start - 1;
        if matches!(written, b"" | b".") {
            continue;
        }
        let Some(name) = real_names.next().filter(|name| name.as_bytes().eq_ignore_ascii_case(written))
        else {
            break;
        };
        // The ending of a file that is renamed is another rule's.
        let is_renamed = file.settings.rename_files && name.to_ascii_lowercase().ends_with(".cu");
        let name = &name[..name.len() - if is_renamed { ".cu".len() } else { 0 }];
        edits.extend(
            (!written.starts_with(name.as_bytes())).then(|| Edit::replace(start..start + name.len(), name)),
        );
    }
    edits
}
