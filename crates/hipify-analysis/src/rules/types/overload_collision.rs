use rustc_hash::FxHashMap;

use crate::fixes::guard;
use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{Branch, Function, Span, Token};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "overload-collision",
    severity: Severity::Error,
    summary: "Two overloads that become one, because their CUDA types are one type in HIP",
    explanation: "`cudaError_t` and `CUresult` both become `hipError_t`, and many other types and handles merge \
        too, so overloads or specializations on both are a redefinition. If they do the same after conversion, or both only name a status, the \
        second is kept for NVIDIA builds only. Otherwise merge them by hand.",
    example: Example::new(
        "#include <cuda_runtime.h>\n#include <cuda.h>\n\
         bool ok(cudaError_t e) { return e == cudaSuccess; }\n\
         bool ok(CUresult r) { return r == CUDA_SUCCESS; }\n",
        "#include <hip/hip_runtime.h>\nbool ok(hipError_t e) { return e == hipSuccess; }\n\
         #ifndef __HIP_PLATFORM_AMD__\nbool ok(CUresult r) { return r == CUDA_SUCCESS; }\n#endif\n",
    ),
    look_alikes: &[
        "bool ok(cudaError_t e) { return !e; }\nbool ok(cublasStatus_t s) { return !s; }\n",
        "#ifdef DRIVER\nbool ok(CUresult r) { return !r; }\n#else\nbool ok(cudaError_t e) { return !e; }\n#endif\n",
        "struct A { A(cudaStream_t) {} };\nnamespace b { struct A { A(CUstream) {} }; }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    /// Of a function's earlier forms, only the last so many are compared.
    const COMPARED: usize = 8;
    let mut earlier: FxHashMap<_, Vec<Function>> = FxHashMap::default();
    let with_gpu_types =
        |function: &Function| function.declarator().tokens().any(|word| is_gpu_type(file, word));
    // One function alone collides with nothing.
    let is_overloaded = |function: &Function| function.name().is_repeated() && function.name().is_active();
    for function in file.functions().filter(is_overloaded).filter(with_gpu_types) {
        let same =
            earlier.entry((function.scope(), normalized(file, function, function.signature()))).or_default();
        if let Some(first) =
            same.iter().copied().rev().take(COMPARED).find(|first| can_meet(first.name(), function.name()))
        {
            let whole = |function: Function| normalized(file, function, function.span().tokens());
            let is_repeat =
                whole(first) == whole(function) || names_a_status(first) && names_a_status(function);
            proposals.push(proposal(file, first.name(), function.name(), is_repeat.then(|| function.span())));
        }
        same.push(function);
    }
    specializations(file, proposals);
}

/// `template <> struct Traits<cudaError_t>` beside one for `CUresult`.
fn specializations<'f>(file: &'f File, proposals: &mut Vec<Proposal>) {
    let spelled = |span: Span<'f>| span.tokens().map(|word| underlying(file, word)).collect::<Vec<_>>();
    let mut earlier = FxHashMap::default();
    for (name, whole) in
        file.class_specializations().filter(|(name, _)| name.tokens().any(|word| is_gpu_type(file, word)))
    {
        let (first_name, first) =
            *earlier.entry((name.first().scope_path(), spelled(name))).or_insert((name.first(), whole));
        if first_name != name.first() && can_meet(first_name, name.first()) {
            proposals.push(proposal(
                file,
                first_name,
                name.first(),
                (spelled(first) == spelled(whole)).then_some(whole),
            ));
        }
    }
}

fn is_gpu_type(file: &File, word: Token) -> bool {
    let may_be = ["cu", "CU", "nv", "__n", "__h"].iter().any(|prefix| word.starts_with(prefix));
    word.starts_with("hip") || may_be && file.converted(word) != word.text()
}

/// A token after conversion, with one spelling for all the handles that are `void*` in HIP.
fn underlying<'f>(file: &File, token: Token<'f>) -> &'f str {
    #[rustfmt::skip]
    const UNTYPED: &[&str] = &[
        "hipDeviceptr_t", "hipblasHandle_t", "hipblasLtHandle_t", "hipsparseHandle_t", "hipsparseMatDescr_t",
        "hipsparseHybMat_t", "hipsparseColorInfo_t", "hipsparseSpVecDescr_t", "hipsparseDnVecDescr_t",
        "hipsparseSpMatDescr_t", "hipsparseDnMatDescr_t", "hipsolverHandle_t", "hipsolverDnHandle_t",
        "hipsolverRfHandle_t", "hipsolverSpHandle_t", "hipsolverDnParams_t", "hipsolverGesvdjInfo_t",
        "hipsolverSyevjInfo_t",
    ];
    Some(file.converted(token)).filter(|name| !UNTYPED.contains(name)).unwrap_or("void *")
}

/// `repeat` is the second definition, if it does the same as the first.
fn proposal(file: &File, first: Token, second: Token, repeat: Option<Span>) -> Proposal {
    let first_is_there = first
        .branches()
        .all(|branch| branch.bytes().contains(&second.bytes().start) || tests_runtime_header(branch));
    let proposal = |message: String| {
        Proposal::new(&RULE, second.bytes(), message).related(first.bytes(), "the other definition")
    };
    let bytes = repeat.filter(|_| first_is_there).map(Span::bytes);
    match bytes.and_then(|bytes| Some((guard::for_nvidia_only(file, bytes.clone())?, bytes))) {
        Some((edits, bytes)) => {
            let message = format!("in HIP this `{second}` repeats the one above, so AMD builds skip it");
            proposal(message).severity(Severity::Info).guard_out(bytes, edits)
        }
        None => {
            proposal(format!("in HIP this redefines `{second}`, because its CUDA types merge with another's"))
        }
    }
}

/// `#ifdef` of a guard that is defined wherever HIP's types are.
fn tests_runtime_header(branch: Branch) -> bool {
    let name = branch.condition().first().text();
    let guard = hipify_mapping::include_guard(name.as_bytes()).unwrap_or(name);
    branch.keyword().is("ifdef") && guard.starts_with("HIP_INCLUDE_HIP_HIP_RUNTIME")
}

/// Whether the function only turns a status into text. HIP has one status, and so one text, for both APIs.
fn names_a_status(function: Function) -> bool {
    let is_lookup =
        |callee: Token| ["ErrorName", "ErrorString"].iter().any(|end| callee.text().ends_with(end));
    matches!(&function.parameters()[..], [status] if status.ty.is("cudaError_t"))
        && function.return_type().pointee().integer_bits() == Some(8)
        && function.callees().all(is_lookup)
}

/// The converted tokens, with each parameter's name left out of the head and numbered in the body.
fn normalized<'f>(file: &File, function: Function, tokens: impl Iterator<Item = Token<'f>>) -> String {
    let names: Vec<_> =
        function.parameters().into_iter().map(|parameter| parameter.name.map(Token::text)).collect();
    let mut text = String::new();
    for token in tokens {
        match names.iter().position(|name| *name == Some(token.text())) {
            Some(_) if function.declarator().contains(token) => continue,
            Some(position) if !token.is_member() => text += &format!("${position}"),
            _ => text += underlying(file, token),
        }
        text.push(' ');
    }
    text
}

/// Whether one build can see both: no macro is tested on the way to each of them.
fn can_meet<'f>(first: Token<'f>, second: Token<'f>) -> bool {
    let tested = |own: Token<'f>, other: Token<'f>| {
        let apart = own.branches().filter(move |branch| !other.branches().any(|shared| shared == *branch));
        let conditions = apart
            .flat_map(|branch| branch.conditional().branches())
            .flat_map(|branch| branch.condition().tokens());
        conditions
            .filter(|word| word.is_number() || word.is_identifier() && !word.is("defined"))
            .map(Token::text)
    };
    !tested(first, second).any(|name| tested(second, first).any(|other| other == name))
}
