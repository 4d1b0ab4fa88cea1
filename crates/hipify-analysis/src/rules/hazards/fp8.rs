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
        "#include <hip/hip_runtime.h>\n__device__ float widen(__hip_fp8_e4m3 v) { return float(v); }\n",
        "",
    ),
    look_alikes: &["__device__ float widen(__hip_fp8_e4m3_fnuz v) { return float(v); }\n"],
};

const TYPES: &[&str] = &[
    "__nv_fp8_e4m3",
    "__nv_fp8_e5m2",
    "__nv_fp8x2_e4m3",
    "__nv_fp8x2_e5m2",
    "__nv_fp8x4_e4m3",
    "__nv_fp8x4_e5m2",
];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    if file.settings.archs.is_empty() || file.targets(&["gfx94"]) {
        let first = TYPES
            .iter()
            .flat_map(|name| file.uses_in_either_spelling(name))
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
