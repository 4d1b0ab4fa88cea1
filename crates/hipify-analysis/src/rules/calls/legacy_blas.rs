use hipify_mapping::Library;

use crate::context::{File, Report};
use crate::syntax::Kind;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "legacy-blas",
    severity: Severity::Error,
    summary: "A call of cuBLAS's old interface, which has no handle",
    explanation: "hipBLAS follows `cublas_v2.h` only. Create a handle and pass it first, pass scalars by pointer, write \
        enumerators for the letters, and take results through the last argument.",
    example: Example::new("float dot(int n, float* v) { return cublasSdot(n, v, 1, v, 1); }\n", ""),
    look_alikes: &[
        "void dot(cublasHandle_t h, int n, float* v) { cublasSetVector(n, 4, v, 1, v, 1); cublasSdot(h, n, v, 1, v, 1, v); }\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    let is_routine = |name: &str| {
        matches!(name.as_bytes(), [b'c', b'u', b'b', b'l', b'a', b's', b'S' | b'D' | b'C' | b'Z' | b'I', ..])
            && !["Set", "Create", "Destroy", "Init"]
                .iter()
                .any(|helper| name["cublas".len()..].starts_with(helper))
    };
    let is_no_handle = |first: usize| {
        matches!(file.kind(first), Kind::Char | Kind::Number) && !file.is(first, "0")
            || file.punct(first + 1) == b','
                && file.declared_type(first).is_some_and(|name| file.is_any(name, &["int", "char"]))
    };
    for word in &file.cuda_words {
        let Some(entry) = word.entry.filter(|entry| entry.library == Library::Blas && is_routine(entry.cuda))
        else {
            continue;
        };
        for at in file.uses_from(word.first).filter(|at| file.punct(at + 1) == b'(' && is_no_handle(at + 2)) {
            report.claim(at);
            let message =
                format!("hipBLAS has `{}` only in the form of `cublas_v2.h`, with a handle", entry.cuda);
            report.push(Finding::new(&RULE, file.range(at), message).entry(entry));
        }
    }
}
