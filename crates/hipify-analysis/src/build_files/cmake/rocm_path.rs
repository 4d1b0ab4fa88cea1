//! Finds ROCm's folder for the paths that a conversion writes.

use super::Script;
use crate::Finding;
use crate::build_files::text;
use crate::build_files::toolkit_path::{DEFAULT_ROOT, RULE, VARIABLE};

pub(super) const REFERENCE: &str = "${ROCM_PATH}";

pub(super) fn check(script: &Script, findings: &mut Vec<Finding>) {
    let Some(reader) = text::first_writer(findings, REFERENCE) else { return };
    let above = || script.commands.iter().take_while(|command| command.range.start <= reader.start);
    // The variable is cached, so one search outside every block serves the whole file.
    let outermost =
        above().filter(|command| command.block.is_none() && !command.is(&["else", "elseif"])).last();
    if let Some(command) = outermost.filter(|_| !above().any(|command| command.assigned() == Some(VARIABLE)))
    {
        let line = format!(
            "find_path({VARIABLE} include/hip/hip_runtime.h HINTS ENV {VARIABLE} PATHS {DEFAULT_ROOT} /usr)"
        );
        let message = format!("`{VARIABLE}` is ROCm's folder, from the environment or its usual place");
        findings.push(Finding::new(&RULE, reader, message).edits([script.lines_before(command, &[line])]));
    }
}
