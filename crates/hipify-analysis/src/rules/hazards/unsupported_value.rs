use hipify_mapping::{BEHAVIOURS, Behaviour};

use crate::port::File;
use crate::proposal::{Proposal, Specificity};
use crate::semantic::{Expr, Token, Usage};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "unsupported-value",
    severity: Severity::Warning,
    summary: "An enumerator that HIP declares and ROCm refuses",
    explanation: "It compiles, but the call that gets it fails, and a program that checks the status stops. cuBLAS's \
        math modes only permit or forbid shortcuts, so the fix asks for the default, which takes none that lose \
        precision. For the rest, the message says what to do.",
    example: Example::new(
        "#include <cublas_v2.h>\nvoid tune(cublasHandle_t blas) { cublasSetMathMode(blas, CUBLAS_TF32_TENSOR_OP_MATH); }\n",
        "#include <hipblas/hipblas.h>\nvoid tune(hipblasHandle_t blas) { hipblasSetMathMode(blas, HIPBLAS_DEFAULT_MATH); }\n",
    )
    .in_file("example.cpp"),
    look_alikes: &[
        "const char* name(int mode) { switch (mode) { case CUBLAS_TENSOR_OP_MATH: return \"tensor\"; } }\n",
        "bool fast(int mode) { return mode == CUBLAS_TENSOR_OP_MATH; }\ncublasComputeType_t sums = CUBLAS_COMPUTE_16F;\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for (word, hip) in file.hip_names() {
        let Some(row) = BEHAVIOURS.find(hip, Behaviour::Refused, file.settings.rocm) else { continue };
        let is_asked_for = |name: &Token| match (row.within, name.expression()) {
            (Some(function), value) => value.is_some_and(|value| reaches(file, value, function)),
            (None, value) => {
                name.case_label().is_none()
                    && !value.and_then(Expr::binary_use).is_some_and(|(it, _)| matches!(it, "==" | "!="))
            }
        };
        for name in word.uses().filter(|name| name.is_code()).filter(is_asked_for) {
            let proposal = Proposal::new(&RULE, name.bytes(), format!("`{hip}` {}", row.note));
            proposals.push(match row.value {
                Some(accepted) => {
                    proposal.severity(Severity::Info).rename(accepted).specificity(Specificity::Construct)
                }
                None => proposal,
            });
        }
    }
}

/// Whether the value is an argument of `function`, by itself or through a variable that it initialises.
fn reaches(file: &File, value: Expr, function: &str) -> bool {
    let is_passed =
        |name: Token| name.enclosing_callee().is_some_and(|callee| file.converted(callee) == function);
    match value.usage() {
        Usage::Initializes(variable) => file
            .occurrences(variable.name.text())
            .any(|it| is_passed(it) && it.declarations().contains(&variable)),
        _ => is_passed(value.span().first()),
    }
}
