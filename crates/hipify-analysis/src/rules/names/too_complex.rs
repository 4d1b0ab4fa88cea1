use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "too-complex",
    severity: Severity::Warning,
    summary: "A statement is too large to be parsed, so a rule could not look at it",
    explanation: "No statement larger than 32 KiB or 1,024 tokens outside brackets is parsed, and no more than 2 MiB \
        of one file. Names in it are still found and converted, but one that the statement declares for itself may be \
        taken for CUDA's. Read the converted statement, or split it.",
    example: Example::new("", ""),
    look_alikes: &["int f(int flags) { return flags & cudaHostAllocMapped; }\n"],
};

pub(super) fn check(file: &File, report: &mut Report) {
    let first = file.trees.borrow().unread.iter().min_by_key(|range| range.start).cloned();
    let message =
        "this is past the limits on parsing, so a declaration here or further on may have been missed";
    report.extend(first.map(|range| Finding::new(&RULE, range, message)));
}
