//! C++ files whose CUDA headers serve any compiler, where HIP's need its own: Thrust, bfloat16 and the 8-bit floats.

use super::{Script, source_language};
use crate::build_files::project::clang_only_header;
use crate::build_files::unsupported;
use crate::{FileKind, Finding};

pub(super) fn check(script: &Script, findings: &mut Vec<Finding>) {
    if script.text.contains("hip::device") || !script.tree.uses_gpu() {
        return;
    }
    let project = script.input.project;
    let marks = script.commands.iter().filter(|command| command.property("LANGUAGE").is_some());
    let mut marked =
        Vec::from_iter(marks.flat_map(|mark| mark.property_owners()).map(|name| name.unquoted().text));
    let has_language = script.tree.here_or_above(|facts| facts.enables_gpu() && !facts.is_optional);
    for command in script.commands.iter().filter(|command| command.is(source_language::ADDERS)) {
        for (source, argument) in command.values().zip(&command.arguments) {
            let path = source.text.rsplit("}/").next().unwrap_or(source.text);
            let is_cpp = FileKind::of(path.as_ref()) == Some(FileKind::Cpp) && !marked.contains(&source.text);
            let Some(file) = is_cpp.then(|| project.resolve(script.input.path, path, true)).flatten() else {
                continue;
            };
            let by_hand = |why: &str| {
                let advice = "after the conversion, give it the source property `LANGUAGE HIP`";
                unsupported::warning(source.range(), format!("this file includes {why}; {advice}"))
            };
            if let Some(header) = clang_only_header(script.input, file) {
                let why = format!("`{header}`, which only HIP's compiler accepts");
                let lines = source_language::marking(command, &[*argument], false);
                let finding =
                    Finding::new(&source_language::RULE, source.range(), format!("this file includes {why}"));
                findings.push(if has_language {
                    finding.edits([script.lines_after(command, &lines)])
                } else {
                    by_hand(&why)
                });
                marked.push(source.text);
            } else if !script.text.contains("THRUST_DEVICE_SYSTEM")
                && project.included_paths(file).iter().any(|path| path.starts_with("thrust/"))
            {
                findings.push(by_hand("Thrust, and rocThrust needs HIP's compiler"));
            }
        }
    }
}
