//! Eases `-Werror` once for a whole CMake build, since the flag may pass through lists and strings alike.

use super::Script;
use super::commands::Command;
use crate::Finding;
use crate::build_files::unchecked_calls::{self, FLAGS};

pub(super) fn is_strict(command: &Command) -> bool {
    let items = Vec::from_iter(command.items());
    let is_setting =
        |text: &str| text.ends_with("COMPILE_WARNING_AS_ERROR") || text.ends_with("all-warnings");
    items.iter().any(|item| is_setting(item.text)) || !unchecked_calls::strict_flags(&items).is_empty()
}

pub(super) fn check(script: &Script, findings: &mut Vec<Finding>) {
    let tree = &script.tree;
    if !tree.is_top
        || !tree.uses_gpu()
        || !tree.anywhere(|facts| facts.is_strict)
        || script.text.contains(FLAGS[0])
    {
        return;
    }
    let compilers = "$<OR:$<COMPILE_LANGUAGE:HIP>,$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>>";
    let line = format!("add_compile_options(\"$<{compilers}:{}>\")", FLAGS.join(";"));
    for project in script.commands.iter().filter(|command| command.name == "project") {
        findings
            .push(unchecked_calls::finding(project.name_word.range(), script.lines_after(project, &[&line])));
    }
}
