use crate::port::File;
use crate::port::names::support_name;
use crate::proposal::{Mapping, Proposal, Specificity};
use crate::support::Pieces;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "rounding",
    severity: Severity::Warning,
    summary: "An intrinsic that promises one exact rounding, which HIP's does not keep",
    explanation: "`__fmul_rn` and `__fadd_rn` exist to stop the compiler from fusing operations. In HIP they are plain \
        operators that do fuse, and `__fsqrt_rn` and `__frsqrt_rn` are approximate. The fix calls forms in the support \
        header that round as CUDA's do. `-ffp-contract=fast` and fast-math flags override them.",
    example: Example::new(
        "#include <cuda_runtime.h>\n__device__ float f(float a) { return __fmul_rn(a, a) - 1; }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n\
         __device__ float f(float a) { return hipify::fmul_rn(a, a) - 1; }\n",
    ),
    look_alikes: &["__device__ float f(float a) { return __fmaf_rn(a, a, 1) + __fdiv_rn(a, 2); }\n"],
};

const INTRINSICS: &[&str] = &[
    "__fadd_rn",
    "__fsub_rn",
    "__fmul_rn",
    "__fsqrt_rn",
    "__frsqrt_rn",
    "__dadd_rn",
    "__dsub_rn",
    "__dmul_rn",
];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let uses = INTRINSICS.iter().flat_map(|name| file.uses(name));
    for name in uses.filter(|name| name.is_code() && file.dialect().may_be_from_cuda()) {
        let fault =
            if name.text().contains("sqrt") { "is approximate" } else { "may be fused with its neighbours" };
        let exact = support_name(name.text());
        let proposal = Proposal::new(&RULE, name.bytes(), format!("HIP's `{name}` {fault}"))
            .specificity(Specificity::Construct);
        proposals.push(
            proposal
                .rename(exact.clone())
                .supply(Pieces::named("call_rounding"))
                .mapped_by(Mapping::Override(exact)),
        );
    }
}
