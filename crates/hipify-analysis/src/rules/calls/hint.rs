use crate::fixes::guard;
use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{Call, Expr, Span, Token, Usage};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "nvidia-hint",
    severity: Severity::Warning,
    summary: "A call that only gives NVIDIA's tools or hardware a hint",
    explanation: "HIP has no names for profiler labels of streams and threads, map flags of graphics resources, or \
        cuBLASLt's fast accumulation, and a program is right without them. A scale type that repeats the descriptor's \
        own says nothing either. Where such a call is a statement by itself, the fix keeps it for NVIDIA builds only.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nvoid label(hipStream_t s) {\n  nvtxNameCudaStreamA(s, \"copies\");\n}\n",
        "#include <hip/hip_runtime.h>\nvoid label(hipStream_t s) {\n#ifndef __HIP_PLATFORM_AMD__\n  nvtxNameCudaStreamA(s, \"copies\");\n#endif\n}\n",
    ),
    look_alikes: &[
        "void f(cudaStream_t s) { if (s) nvtxNameCudaStreamA(s, \"a\"); nvtxNameCudaStreamA(streams[i++], \"b\"); }\n",
        "void f() { int status = cudaGraphicsResourceSetMapFlags(r, 0); }\n",
        "void f() { cublasLtMatmulDescCreate(&d, c, CUDA_R_32F); auto t = CUDA_R_16F;\n\
         cublasLtMatmulDescSetAttribute(d, CUBLASLT_MATMUL_DESC_SCALE_TYPE, &t, 4); }\n",
    ],
};

const SCALE_TYPE: &str = "CUBLASLT_MATMUL_DESC_SCALE_TYPE";

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for (word, entry, _) in file.listed_names().filter(|(_, entry, _)| entry.hip.is_none()) {
        let is_attribute = [SCALE_TYPE, "CUBLASLT_MATMUL_DESC_FAST_ACCUM"].contains(&entry.cuda);
        if !is_attribute
            && !entry.cuda.starts_with("nvtxName")
            && !entry.cuda.contains("GraphicsResourceSetMapFlags")
        {
            continue;
        }
        for name in word.uses() {
            let setter = || name.enclosing_callee().filter(|callee| callee.text().ends_with("SetAttribute"));
            let call = if is_attribute { setter() } else { Some(name) }.and_then(Token::call);
            let call =
                call.filter(|call| entry.cuda != SCALE_TYPE || repeats_scale_type(file, *call) == Some(true));
            let Some(bytes) = call.and_then(whole_statement).map(Span::bytes) else { continue };
            let message =
                format!("HIP has no `{name}`, and the program is right without it, so AMD builds skip this");
            let edits = guard::for_nvidia_only(file, bytes.clone());
            proposals.extend(edits.map(|edits| {
                Proposal::new(&RULE, name.bytes(), message).entry(entry).guard_out(bytes, edits)
            }));
        }
    }
}

/// `call(...);` or `CHECK(call(...));`, if nothing else happens in it.
fn whole_statement(call: Call<'_>) -> Option<Span<'_>> {
    let checked = match call.expr.usage() {
        Usage::Argument { call: check, .. } if check.argument(1).is_none() => check.expr,
        _ => call.expr,
    };
    checked.whole_statement().filter(|_| !call.expr.may_assign())
}

/// Whether the call sets the scale type that its descriptor was created with in this function.
fn repeats_scale_type(file: &File, setter: Call) -> Option<bool> {
    let (descriptor, variable) =
        (setter.argument(0)?.as_name()?, setter.argument(2)?.address_of()?.as_name()?);
    let is_earlier = |name: &Token| {
        name.function() == descriptor.function() && name.bytes().start < descriptor.bytes().start
    };
    let creations =
        file.uses_in_either_spelling("cublasLtMatmulDescCreate").filter(is_earlier).filter_map(Token::call);
    let creates_it = |call: &Call| {
        call.argument(0).and_then(|it| it.address_of()?.as_name()).is_some_and(|it| it.is(descriptor.text()))
    };
    let given = creations.filter(creates_it).last()?.arguments().pop()?.span().text();
    let is_changed = file
        .occurrences(variable.text())
        .filter(is_earlier)
        .filter_map(Token::expression)
        .any(Expr::is_assigned);
    let value = variable.declarations().first().and_then(|it| it.initializer()).filter(|_| !is_changed);
    Some(given == variable.text() || value.is_some_and(|value| value.span().text() == given))
}
