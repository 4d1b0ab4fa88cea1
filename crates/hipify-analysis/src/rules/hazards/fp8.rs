use hipify_mapping::{TYPES, TypeTrait};

use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::Token;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "fp8-encoding",
    severity: Severity::Warning,
    summary: "An fp8 type, whose encoding gfx942 does not have",
    explanation: "CUDA's fp8 types become HIP's with the same encoding, so stored data keeps its meaning. On gfx940 to \
        gfx942 those are for the host only: the GPU has the `_fnuz` types, where the same bits mean other values. For \
        those GPUs choose the type by target, and convert stored data. It is reported once a file.",
    example: Example::new(
        "#include <cuda_fp8.h>\n__device__ float widen(__nv_fp8_e4m3 v) { return float(v); }\n",
        "#include <hip/hip_runtime.h>\n#include <hip/hip_fp8.h>\n\
         __device__ float widen(__hip_fp8_e4m3 v) { return float(v); }\n",
    ),
    look_alikes: &["__device__ float widen(__hip_fp8_e4m3_fnuz v) { return float(v); }\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    if file.settings.archs.is_empty() || file.gpus().any(|(_, gpu)| gpu.has_fnuz_fp8) {
        let first = file
            .hip_names()
            .filter(|(_, hip)| TYPES.find(hip, TypeTrait::CudaFp8, file.settings.rocm).is_some())
            .flat_map(|(word, _)| word.uses())
            .map(Token::bytes)
            .min_by_key(|bytes| bytes.start);
        let message = "gfx942 has this fp8 encoding only on the host; its own `_fnuz` types read the same bits differently";
        proposals.extend(
            first
                .filter(|_| file.dialect().may_be_from_cuda())
                .map(|bytes| Proposal::new(&RULE, bytes, message)),
        );
    }
}
