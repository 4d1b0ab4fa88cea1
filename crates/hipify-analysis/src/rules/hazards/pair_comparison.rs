use crate::index::Signs;
use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{ExprKind, Token, Usage};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "pair-comparison",
    severity: Severity::Warning,
    summary: "A comparison of two `half2` or `bfloat162`, whose operator means something else in HIP",
    explanation: "In CUDA such a comparison holds if it holds for both elements. HIP's `!=` needs only one, as do its \
        `<=` and `>=` on `half2`, and its orderings of `bfloat162` never read the left side's second element. Compare \
        the elements, or call the function that the message names. Only variables whose declaration the file shows \
        are found.",
    example: Example::new(
        "#include <cuda_runtime.h>\n#include <cuda_fp16.h>\n\
         __device__ bool differ(half2 a, half2 b) { return a != b; }\n",
        "#include <hip/hip_runtime.h>\n#include <hip/hip_fp16.h>\n\
         __device__ bool differ(half2 a, half2 b) { return a != b; }\n",
    ),
    look_alikes: &[
        "__device__ bool f(half2 a, half2 b) { return a == b || a < b || a.x != b.x; }\n",
        "__device__ void f(half2* p, half2* end) { while (p != end) *p++ = {}; }\n",
        "template <class T> nv_bfloat162 cast(T x);\nauto pair = cast<float>(1);\n",
        "template <class, class> nv_bfloat162 mul(int);\nauto pair = mul<nv_bfloat162, nv_bfloat162, int>(1);\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    const DIFFERING: [(&str, Signs, &[&str]); 2] = [
        ("__half2", Signs::HALF_HEADER, &["!=", "<=", ">="]),
        ("__nv_bfloat162", Signs::BFLOAT16_HEADER, &["!=", "<=", ">=", "<", ">"]),
    ];
    for (pair, header, operators) in DIFFERING {
        if !(file.visible_signs() | file.signs_around()).contains(header)
            && !file.mentions(pair)
            && !file.mentions(&pair[2..])
        {
            continue;
        }
        for value in file.values_of(pair, operators).into_iter().filter(|_| file.dialect().may_be_from_cuda())
        {
            let Usage::Operand(whole) = value.usage() else { continue };
            let ExprKind::Binary { operator, left, right } = whole.kind() else { continue };
            if operator.is_any(operators) && left == value.with_parentheses() && right.ty().is(pair) {
                let message = format!(
                    "HIP's `{operator}` on pairs does not test both elements as CUDA's does; call `{}`",
                    function(operator)
                );
                proposals.push(Proposal::new(&RULE, operator.bytes(), message));
            }
        }
    }
}

fn function(operator: Token) -> &'static str {
    match operator.text() {
        "!=" => "hipify::hbneu2",
        "<=" => "__hble2",
        ">=" => "__hbge2",
        "<" => "__hblt2",
        _ => "__hbgt2",
    }
}
