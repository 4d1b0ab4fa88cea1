use hipify_mapping::{BEHAVIOURS, Behaviour};

use crate::port::File;
use crate::proposal::{Proposal, Specificity};
use crate::semantic::Usage;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "failing-call",
    severity: Severity::Error,
    summary: "A HIP function that compiles, and then fails, does nothing or does not link",
    explanation: "HIP declares some of CUDA's functions without implementing them. Where another call does the same \
        job, the fix uses that. Otherwise it is an error, or a warning if the call does nothing or its result is not \
        looked at.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nhipError_t wait() { return hipCtxSynchronize(); }\n",
        "#include <hip/hip_runtime.h>\nhipError_t wait() { return hipDeviceSynchronize(); }\n",
    )
    .in_file("example.hip"),
    look_alikes: &["#include <hip/hip_runtime.h>\nhipError_t wait() { return hipDeviceSynchronize(); }\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for (word, hip) in file.hip_names() {
        for row in BEHAVIOURS.about(hip, file.settings.rocm) {
            if !matches!(row.kind, Behaviour::Fails | Behaviour::DoesNothing | Behaviour::NotExported) {
                continue;
            }
            for name in word.uses().filter(|name| name.is_code()) {
                let proposal = Proposal::new(&RULE, name.bytes(), format!("`{hip}` {}", row.note));
                let is_unchecked =
                    || name.call().is_some_and(|call| matches!(call.expr.usage(), Usage::Discarded));
                proposals.push(match (row.value, row.kind) {
                    (Some(working), _) => {
                        proposal.severity(Severity::Info).rename(working).specificity(Specificity::Construct)
                    }
                    (None, Behaviour::DoesNothing) => proposal.severity(Severity::Warning),
                    (None, Behaviour::Fails) if is_unchecked() => proposal.severity(Severity::Warning),
                    (None, _) => proposal,
                });
            }
        }
    }
}
