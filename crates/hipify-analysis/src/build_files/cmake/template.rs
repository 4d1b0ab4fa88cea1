//! Templates from which CMake makes sources and modules. Their names keep them out of a conversion.

use std::path::Path;

use super::Script;
use crate::build_files::unsupported;
use crate::{FileKind, Finding};

pub(super) fn check(script: &Script, findings: &mut Vec<Finding>) {
    if !script.tree.uses_gpu() {
        return;
    }
    let commands = script.commands.iter();
    for command in commands.filter(|command| command.is(&["configure_file", "configure_package_config_file"]))
    {
        let Some(template) = command.values().next() else { continue };
        let Some((stem, last)) = template.text.rsplit_once('.') else { continue };
        let language = match FileKind::of(Path::new(stem)) {
            Some(FileKind::Cuda) => "cuda",
            Some(FileKind::CMake) => "cmake",
            _ => continue,
        };
        let ending = format!("{}.{last}", stem.rsplit('.').next().unwrap_or(stem));
        let is_read = |path: &Path| path.as_os_str().as_encoded_bytes().ends_with(ending.as_bytes());
        if !script.input.project.ids().any(|file| is_read(script.input.project.path(file))) {
            let message = format!(
                "this template is not converted; to have it read, put `extensions = {{ \"{ending}\" = \"{language}\" }}` \
                 in `hipify.toml`"
            );
            findings.push(unsupported::warning(template.range(), message));
        }
    }
}
