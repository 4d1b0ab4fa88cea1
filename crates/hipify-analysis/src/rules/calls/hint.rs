use hipify_mapping::Hint;

use crate::fixes::guard;
use crate::port::File;
use crate::proposal::{Action, Proposal};
use crate::semantic::{Call, Expr, Span, Token, Usage};
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "nvidia-hint",
    severity: Severity::Info,
    summary: "A call that only gives NVIDIA's tools or hardware a hint",
    explanation: "HIP lacks or refuses policies and limits of the L2 cache, a stream's new priority, the size of `printf`'s buffer, profiler labels, \
        map flags of graphics resources and cuBLASLt's fast accumulation, and a program is right without them. A scale \
        type that repeats the descriptor's own says nothing either. The fix keeps a statement that is only such a call for \
        NVIDIA builds, and elsewhere puts the status of success in the call's place.",
    example: Example::new(
        "#include <cuda_runtime.h>\nvoid reserve(size_t bytes) {\n  cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, bytes);\n\
         }\n",
        "#include <hip/hip_runtime.h>\nvoid reserve(size_t bytes) {\n#ifndef __HIP_PLATFORM_AMD__\n  cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, bytes);\n\
         #endif\n}\n",
    ),
    look_alikes: &[
        "void f(cudaStream_t s) { if (s) nvtxNameCudaStreamA(s, \"a\"); nvtxNameCudaStreamA(streams[i++], \"b\"); }\n",
        "void f() { int status = cudaGraphicsResourceSetMapFlags(next(), 0); }\n",
        "void f() { cublasLtMatmulDescCreate(&d, c, CUDA_R_32F); auto t = CUDA_R_16F;\n\
         cublasLtMatmulDescSetAttribute(d, CUBLASLT_MATMUL_DESC_SCALE_TYPE, &t, 4); }\n",
    ],
};

/// It says nothing if it repeats the type that the descriptor was created with.
const SCALE_TYPE: &str = "CUBLASLT_MATMUL_DESC_SCALE_TYPE";
const REPEATED_SCALE_TYPE: Hint = Hint {
    cuda: SCALE_TYPE,
    setter: Some("cublasLtMatmulDescSetAttribute"),
    success: Some("HIPBLAS_STATUS_SUCCESS"),
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for (word, entry, _) in file.listed_names() {
        let Some(hint) =
            hipify_mapping::hint(entry.cuda).or((entry.cuda == SCALE_TYPE).then_some(&REPEATED_SCALE_TYPE))
        else {
            continue;
        };
        for name in word.uses() {
            let callee = hint.setter.map_or(Some(name), |setter| {
                name.enclosing_callee().filter(|it| it.is_either_spelling(setter))
            });
            let call = callee.and_then(Token::call).filter(|call| !call.expr.may_assign());
            let Some(call) =
                call.filter(|call| entry.cuda != SCALE_TYPE || repeats_scale_type(file, *call) == Some(true))
            else {
                continue;
            };
            let message =
                format!("`{name}` only tunes NVIDIA's hardware or tools, so AMD builds skip this call");
            let proposal = Proposal::new(&RULE, name.bytes(), message).entry(entry);
            let statement = whole_statement(call).map(Span::bytes);
            match (
                statement.and_then(|bytes| Some((guard::for_nvidia_only(file, bytes.clone())?, bytes))),
                hint.success,
            ) {
                (Some((edits, bytes)), _) => proposals.push(proposal.guard_out(bytes, edits)),
                (None, Some(success)) if can_be_replaced(call, hint) => {
                    let cast = if matches!(call.expr.usage(), Usage::Discarded) { "(void)" } else { "" };
                    let edit = Edit::replace(call.expr.bytes(), format!("{cast}{success}"));
                    proposals.push(Proposal { action: Action::Replace(vec![edit]), ..proposal });
                }
                (None, _) => {}
            }
        }
    }
}

/// A program that returns or compares the status of a function that HIP lacks may be asking whether the feature is there.
fn can_be_replaced(call: Call, hint: &Hint) -> bool {
    let is_queried = hint.setter.is_none()
        && (matches!(call.expr.usage(), Usage::Returned) || call.expr.binary_use().is_some());
    !is_queried && !call.arguments().iter().any(|argument| argument.may_have_effect())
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
