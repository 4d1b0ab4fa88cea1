//! The variables that a conversion adds to a Makefile, so that the environment or the command line can choose.

use super::statements::Kind;
use super::{Makefile, compiler};
use crate::build_files::text;
use crate::build_files::toolkit_path::{self, DEFAULT_ROOT};
use crate::{Edit, Finding};

/// Defines those that the fixes in `findings` read.
pub(super) fn check(file: &Makefile, findings: &mut Vec<Finding>) {
    let defaults = [
        (&compiler::RULE, compiler::VARIABLE, "hipcc", "# HIP's compiler: hipcc or amdclang++."),
        (&toolkit_path::RULE, toolkit_path::VARIABLE, DEFAULT_ROOT, "# Where ROCm is installed."),
    ];
    for (rule, variable, value, comment) in defaults {
        let is_defined = file.statements.iter().any(|statement| statement.kind == Kind::Assignment(variable));
        if let Some(reader) = text::first_writer(findings, &format!("$({variable})")).filter(|_| !is_defined)
        {
            let message = format!("`{variable}` is `{value}` unless it is set");
            findings.push(
                Finding::new(rule, reader, message).edits([define(file.text, comment, variable, value)]),
            );
        }
    }
}

/// Goes below the opening comment.
pub(super) fn define(text: &str, comment: &str, variable: &str, value: &str) -> Edit {
    let body = text.trim_start_matches('\x0c');
    let opening =
        body.split_inclusive('\n').take_while(|line| line.starts_with('#') || line.trim().is_empty());
    let lines: Vec<_> = opening.collect();
    // A comment that touches the first statement is about that statement.
    let above = lines.iter().rposition(|line| line.trim().is_empty()).map_or(0, |blank| blank + 1);
    let at = text.len() - body.len() + lines[..above].iter().map(|line| line.len()).sum::<usize>();
    text::lines_before(text, at, &[comment, format!("{variable} ?= {value}").trim_end(), ""])
}
