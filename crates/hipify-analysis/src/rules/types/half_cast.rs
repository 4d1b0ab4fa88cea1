use crate::port::File;
use crate::port::names::pieces_for;
use crate::proposal::Proposal;
use crate::semantic::Type;
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "half-cast",
    severity: Severity::Info,
    summary: "A cast between half and bfloat16, or from a wide integer to bfloat16",
    explanation: "HIP's constructors leave some of CUDA's casts ambiguous, and round a large integer twice. A half or a \
        bfloat16 goes through `float`, which holds it exactly. An integer goes through the conversion that rounds once.",
    example: Example::new(
        "#include <cuda_bf16.h>\n#include <cuda_fp16.h>\n__nv_bfloat16 widen(__half x) { return __nv_bfloat16(x); }\n",
        "#include <hip/hip_runtime.h>\n#include <hip/hip_bf16.h>\n#include <hip/hip_fp16.h>\n\
         __hip_bfloat16 widen(__half x) { return __hip_bfloat16(static_cast<float>(x)); }\n",
    ),
    look_alikes: &[
        "__nv_bfloat16 f(float x, short n) { return x > 0 ? __nv_bfloat16(x) : n ? (__nv_bfloat16)n : __nv_bfloat16(1); }\n",
    ],
};

const HALF: &str = "__half";
const BFLOAT16: &str = "__nv_bfloat16";

/// A float holds integers up to this one exactly.
const EXACT_IN_FLOAT: u64 = 1 << 24;

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let spellings = [BFLOAT16, "nv_bfloat16"];
    if !spellings.iter().any(|name| file.mentions(name)) {
        return;
    }
    for name in spellings.into_iter().chain([HALF, "half"]).flat_map(|name| file.uses(name)) {
        let Some(value) = name.cast_value() else { continue };
        let to_bfloat16 = name.is_any(&spellings);
        let is_exact = || value.constant().is_some_and(|number| number.unsigned_abs() <= EXACT_IN_FLOAT);
        let through = match value.ty() {
            ty if ty.is(if to_bfloat16 { HALF } else { BFLOAT16 }) => "static_cast<float>",
            Type::Int { bits: 64, signed } if to_bfloat16 => {
                if signed {
                    "__ll2bfloat16_rn"
                } else {
                    "__ull2bfloat16_rn"
                }
            }
            Type::Int { bits: 32, signed } if to_bfloat16 && !is_exact() => {
                if signed {
                    "__int2bfloat16_rn"
                } else {
                    "__uint2bfloat16_rn"
                }
            }
            _ => continue,
        };
        let message = format!("HIP has this cast to `{name}` as CUDA does only through `{through}`");
        let proposal = Proposal::new(&RULE, value.bytes(), message).rewrite(Edit::wrap(
            value.bytes(),
            format!("{through}("),
            ")",
        ));
        proposals.push(proposal.supply(pieces_for(through)).for_both_vendors());
    }
}
