use crate::port::File;
use crate::proposal::Proposal;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "too-complex",
    severity: Severity::Warning,
    summary: "A statement is too large to be parsed, so a rule could not look at it",
    explanation: "No statement of more than 4,096 tokens, or 1,024 outside brackets, is parsed. Names in it are still \
        found and converted, but what it declares and the types of its parts are not known. Read the converted \
        statement, or split it.",
    example: Example::new("", ""),
    look_alikes: &["int f(int flags) { return flags & cudaHostAllocMapped; }\n"],
};

/// It reports what the model could not answer, so it runs once all other rules have asked.
pub(crate) fn check(file: &File) -> Option<Proposal> {
    let message =
        "this is past the limits on parsing, so a declaration here or further on may have been missed";
    file.first_unread().map(|bytes| Proposal::new(&RULE, bytes, message))
}
