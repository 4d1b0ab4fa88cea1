use crate::context::{File, Report};
use crate::rules::types::for_nvidia_only;
use crate::syntax::Kind;
use crate::{Example, Finding, Rule, Severity};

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

pub(super) fn check(file: &File, report: &mut Report) {
    for (first, entry) in file
        .cuda_words
        .iter()
        .filter_map(|word| Some((word.first, word.entry.filter(|entry| entry.hip.is_none())?)))
    {
        let is_attribute = [SCALE_TYPE, "CUBLASLT_MATMUL_DESC_FAST_ACCUM"].contains(&entry.cuda);
        let is_hint = is_attribute
            || entry.cuda.starts_with("nvtxName")
            || entry.cuda.contains("GraphicsResourceSetMapFlags");
        if !is_hint {
            continue;
        }
        for at in file.uses_from(first) {
            let setter =
                || file.callee_around(at).filter(|callee| file.word(*callee).ends_with("SetAttribute"));
            let Some(callee) = (if is_attribute { setter() } else { Some(at) }) else { continue };
            let bytes = whole_statement(file, callee)
                .filter(|_| entry.cuda != SCALE_TYPE || repeats_scale_type(file, at));
            if let Some((edits, bytes)) =
                bytes.and_then(|bytes| Some((for_nvidia_only(file, bytes.clone())?, bytes)))
            {
                let message = format!(
                    "HIP has no `{}`, and the program is right without it, so AMD builds skip this",
                    entry.cuda
                );
                report.push_rewriting(
                    Finding::new(&RULE, file.range(at), message).entry(entry).edits(edits).for_both_vendors(),
                    bytes,
                );
            }
        }
    }
}

/// The bytes of `call(...);` or `CHECK(call(...));`, if nothing else happens in them.
fn whole_statement(file: &File, callee: usize) -> Option<std::ops::Range<usize>> {
    let close = file.partner(callee + 1)?;
    let is_checked = file.partner(callee - 1) == Some(close + 1)
        && file.kind(callee - 2) == Kind::Word
        && !file.is_keyword(callee - 2);
    let (first, last) = if is_checked { (callee - 2, close + 2) } else { (callee, close + 1) };
    let has_effect = (callee..close).any(|at| file.is_any(at, &["++", "--", "=", "+=", "-="]));
    (matches!(file.punct(first - 1), b';' | b'{' | b'}') && file.punct(last) == b';' && !has_effect)
        .then(|| file.span(first..last + 1))
}

/// Whether `descriptor, SCALE_TYPE, &variable` sets what the descriptor was created with in this function.
fn repeats_scale_type(file: &File, attribute: usize) -> bool {
    let (descriptor, variable) = (attribute - 2, attribute + 3);
    let Some(function) = file.function_around(attribute) else { return false };
    let is_earlier = |at: &usize| (function.body.start..attribute).contains(at);
    let mut assignments =
        file.named(file.word(variable)).filter(is_earlier).filter(|at| file.punct(at + 1) == b'=');
    let value = assignments
        .next()
        .filter(|at| assignments.next().is_none() && file.punct(at + 3) == b';')
        .map(|at| at + 2);
    let creations = file.uses_in_either_spelling("cublasLtMatmulDescCreate").filter(is_earlier);
    let creation = creations.filter(|at| file.follows(at + 1, &["(", "&", file.word(descriptor)])).max();
    let given = creation
        .and_then(|at| file.partner(at + 1))
        .map(|close| close - 1)
        .filter(|last| file.punct(last - 1) == b',');
    given.is_some_and(|given| {
        [value, Some(variable)].into_iter().flatten().any(|same| file.text(same) == file.text(given))
    })
}
