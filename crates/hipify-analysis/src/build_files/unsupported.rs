use std::ops::Range;

use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "build-unsupported",
    severity: Severity::Error,
    summary: "A part of the build that has no translation",
    explanation: "It is left as it is, and the message says what to write instead. Under a condition it is a \
        warning, since only some builds reach it. So is what lets the build go on with a wrong answer, such as a \
        version number read from nvcc.",
    example: Example::new("LDLIBS = -lnvidia-ml\n", "").in_file("Makefile"),
    look_alikes: &["# LDLIBS = -lnvidia-ml\n"],
};

pub(super) fn finding(range: Range<usize>, name: &str, advice: &str, is_conditional: bool) -> Finding {
    let finding = Finding::new(&RULE, range, format!("`{name}` has no counterpart in a HIP build. {advice}"));
    if is_conditional { finding.severity(Severity::Warning) } else { finding }
}

/// For what does not stop the build by itself.
pub(super) fn warning(range: Range<usize>, message: impl Into<String>) -> Finding {
    Finding::new(&RULE, range, message).severity(Severity::Warning)
}

pub(super) fn too_large() -> Finding {
    warning(
        0..0,
        format!("this build file is not converted: it is larger than {} MiB", super::MAX_BYTES >> 20),
    )
}
