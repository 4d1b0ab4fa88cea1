//! C++ files that include Thrust. CUDA's serves any compiler, but rocThrust needs HIP's.

use super::{Script, source_language};
use crate::build_files::unsupported;
use crate::{FileKind, Finding};

pub(super) fn check(script: &Script, findings: &mut Vec<Finding>) {
    let is_settled = ["hip::device", "THRUST_DEVICE_SYSTEM"].iter().any(|name| script.text.contains(name));
    if is_settled || !script.tree.uses_gpu() {
        return;
    }
    let project = script.input.project;
    let marks = script.commands.iter().filter(|command| command.property("LANGUAGE").is_some());
    let marked =
        Vec::from_iter(marks.flat_map(|mark| mark.property_owners()).map(|name| name.unquoted().text));
    let includes_thrust =
        |file| project.source(file).includes.iter().any(|(path, _)| path.starts_with("thrust/"));
    let adders = script.commands.iter().filter(|command| command.is(source_language::ADDERS));
    for source in adders.flat_map(|command| command.values()) {
        let path = source.text.rsplit("}/").next().unwrap_or(source.text);
        if FileKind::of(path.as_ref()) == Some(FileKind::Cpp)
            && let Some(file) = project.resolve(script.input.path, path, true)
            && project.with_includes([file]).into_iter().any(includes_thrust)
            && !marked.contains(&source.text)
        {
            let message = "this file includes Thrust, and rocThrust needs HIP's compiler; after the conversion, give \
                it the source property `LANGUAGE HIP`";
            findings.push(unsupported::warning(source.range(), message));
        }
    }
}
