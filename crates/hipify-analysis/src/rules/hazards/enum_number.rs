use crate::context::{File, Report};
use crate::rules::types::variables_of;
use crate::syntax::Kind;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "enum-as-number",
    severity: Severity::Warning,
    summary: "A library enum that is written as a number",
    explanation: "Many enumerators have other values in HIP: `CUBLAS_OP_N` is 0 and `HIPBLAS_OP_N` is 111. A number that \
        is cast to such an enum, or passed for one in C, silently means something else, as does one that is read as a \
        truth value or an index. Write the enumerator's name.",
    example: Example::new("#include <hip/hip_runtime.h>\nauto transposed = (hipblasOperation_t)1;\n", ""),
    look_alikes: &[
        "void f(bool flip) { cublasOperation_t op = flip ? CUBLAS_OP_T : CUBLAS_OP_N; }\n",
        "auto a = (cublasOperation_t)CUBLAS_OP_T;\nauto ok = (cublasStatus_t)0;\nint size = sizeof(cublasOperation_t) * 2;\n",
    ],
};

#[rustfmt::skip]
const RENUMBERED: &[&str] = &[
    "cublasOperation_t", "cublasFillMode_t", "cublasDiagType_t", "cublasSideMode_t", "cublasStatus_t",
    "cublasComputeType_t", "cublasGemmAlgo_t", "cudaDeviceAttr", "CUdevice_attribute", "curandRngType_t",
    "cusolverEigMode_t", "cusolverEigType_t", "cusolverStatus_t",
];

pub(super) fn check(file: &File, report: &mut Report) {
    let finding = |at, of: &str| {
        Finding::new(
            &RULE,
            file.range(at),
            format!("the values of {of} differ in HIP; write the enumerator's name"),
        )
    };
    let mut reported = Vec::new();
    for at in RENUMBERED.iter().flat_map(|name| file.uses_in_either_spelling(name)) {
        let value = match (file.punct(at - 1), file.punct(at + 1)) {
            (b'(', b')') if !file.is(at - 2, "sizeof") => at + 2,
            (b'<', b'>') if file.word(at - 2).ends_with("_cast") => at + 3,
            (_, b'(') => at + 2,
            _ if file.punct(at + 2) == b'=' => at + 3,
            _ => continue,
        };
        let is_success = file.word(at).contains("Status") && file.is(value, "0");
        let is_flag = || {
            file.declared_type(value).is_some_and(|declared| file.is_any(declared, &["int", "bool"]))
                && !file.word(at).contains("Status")
                && (file.punct(value - 1) != b'=' || matches!(file.punct(value + 1), b';' | b',' | b')'))
        };
        if (file.kind(value) == Kind::Number && !is_success || is_flag()) && !reported.contains(&value) {
            reported.push(value);
            report.push(finding(value, &format!("`{}`", file.word(at))));
        }
    }
    for name in RENUMBERED.iter().filter(|name| name.starts_with("cublas") && !name.contains("Status")) {
        let uses = variables_of(file, name).into_iter().flat_map(|first| file.occurrences(first));
        let has_type =
            |at: &usize| file.declared_type(*at).is_some_and(|declared| file.names_type(declared, name));
        report.extend(
            uses.filter(|at| is_read_as_number(file, *at) && has_type(at))
                .map(|at| finding(at, &format!("`{name}`"))),
        );
    }
    if file.file_kind != crate::FileKind::C {
        return;
    }
    // C converts a number by itself. These take their operations right after the handle.
    for (word, first) in
        file.words().filter(|(word, _)| word.starts_with(b"cublas") || word.starts_with(b"hipblas"))
    {
        let count = [("gemm", 2), ("gemv", 1)]
            .iter()
            .find(|(stem, _)| memchr::memmem::find(word, stem.as_bytes()).is_some())
            .map_or(0, |form| form.1);
        let arguments = file
            .uses_from(first)
            .filter_map(|at| file.call(at))
            .flat_map(|call| call.arguments.into_iter().skip(1).take(count));
        report.extend(
            arguments
                .filter(|argument| argument.len() == 1 && file.kind(argument.start) == Kind::Number)
                .map(|argument| finding(argument.start, "operations")),
        );
    }
}

/// `op ? a : b`, `if (op)`, `!op`, `names[op]` or `op == 0`.
fn is_read_as_number(file: &File, at: usize) -> bool {
    let stands_alone = !file.is_any(at - 1, &["==", "!=", ".", "->"]);
    file.punct(at + 1) == b'?' && stands_alone
        || file.punct(at - 1) == b'!' && !file.is_any(at + 1, &[".", "->", "("])
        || file.follows(at.wrapping_sub(2), &["if", "("]) && file.punct(at + 1) == b')'
        || file.punct(at - 1) == b'[' && file.punct(at + 1) == b']'
        || file.is_any(at + 1, &["==", "!="]) && file.kind(at + 2) == Kind::Number
}
