use crate::port::File;
use crate::proposal::{Proposal, Specificity};
use crate::semantic::Expr;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "legacy-blas",
    severity: Severity::Error,
    summary: "A call of cuBLAS's old interface, which has no handle",
    explanation: "hipBLAS follows `cublas_v2.h` only. Create a handle and pass it first, pass scalars by pointer, write \
        enumerators for the letters, and take results through the last argument.",
    example: Example::new(
        "#include <cublas.h>\nfloat dot(int n, float* v) { return cublasSdot(n, v, 1, v, 1); }\n",
        "#include <hipblas/hipblas.h>\nfloat dot(int n, float* v) { return cublasSdot(n, v, 1, v, 1); }\n",
    ),
    look_alikes: &[
        "void dot(cublasHandle_t h, int n, float* v) { cublasSetVector(n, 4, v, 1, v, 1); cublasSdot(h, n, v, 1, v, 1, v); }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let is_no_handle = |first: Expr| !first.is_null() && first.ty().is_arithmetic();
    for (word, entry, _) in file.listed_names().filter(|(_, entry, _)| is_routine(entry.cuda)) {
        for name in
            word.uses().filter(|name| name.call().and_then(|call| call.argument(0)).is_some_and(is_no_handle))
        {
            let message = format!("hipBLAS has `{name}` only in the form of `cublas_v2.h`, with a handle");
            proposals.push(
                Proposal::new(&RULE, name.bytes(), message).entry(entry).specificity(Specificity::Construct),
            );
        }
    }
}

/// A routine of BLAS starts with the letter of its precision.
fn is_routine(name: &str) -> bool {
    name.strip_prefix("cublas").is_some_and(|rest| {
        rest.starts_with(['S', 'D', 'C', 'Z', 'I'])
            && !["Set", "Create", "Destroy", "Init"].iter().any(|it| rest.starts_with(it))
    })
}
