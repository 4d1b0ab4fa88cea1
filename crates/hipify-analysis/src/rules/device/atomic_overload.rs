use crate::fixes;
use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{Declaration, Function, Type};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "atomic-overload",
    severity: Severity::Info,
    summary: "An atomic or lane function that the project adds to CUDA, and HIP has already",
    explanation: "Projects write their own `atomicMax` for `float` and the like, because CUDA lacks them. HIP has them, so \
        the definition would be a second one. The fix marks it so that HIP's compiler keeps both and prefers the \
        project's, whose treatment of NaN and of signed zero may differ from HIP's.",
    example: Example::new(
        "#include <cuda_runtime.h>\n__device__ float atomicMax(float* at, float value);\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n\
         __device__ float atomicMax(float* at, float value) HIPIFY_PREFERRED;\n",
    ),
    look_alikes: &[
        "__device__ void atomicAdd(float2* at, float2 value);\n__device__ float f(float* p) { return atomicMax(p, 1); }\n",
        "namespace mine { __device__ float atomicMax(float* at, float value); }\n",
        "template <class T> __device__ void atomicMax(float* at, T value);\n",
    ],
};

const NAMES: &[&str] = &[
    "atomicAdd",
    "atomicSub",
    "atomicExch",
    "atomicMin",
    "atomicMax",
    "atomicCAS",
    "atomicAnd",
    "atomicOr",
    "atomicXor",
    "safeAtomicAdd",
    "safeAtomicMin",
    "safeAtomicMax",
    "unsafeAtomicAdd",
];

const LANE_NAMES: &[&str] = &["__lane_id", "__lanemask_lt", "__lanemask_gt", "__lanemask_eq"];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let names = NAMES.iter().chain(LANE_NAMES).filter(|name| file.mentions(name));
    let declarations = names
        .flat_map(|name| file.non_local_declarations(name))
        .filter(|it| it.name.is_in_own_file() && it.is_global());
    for function in declarations
        .filter_map(Declaration::as_function)
        .filter(|it| !it.is_template() && !fixes::is_preferred(*it))
    {
        let name = function.name();
        if file.is_gpu_code() && (name.is_any(LANE_NAMES) || may_be_on_scalar(function)) {
            let message = format!("HIP may have this `{name}` already, so the project's must be preferred");
            proposals.push(fixes::prefer(Proposal::new(&RULE, name.bytes(), message), function));
        }
    }
}

/// HIP's atomic functions are for numbers of 32 and 64 bits. Marking one overload too many does no harm.
fn may_be_on_scalar(function: Function) -> bool {
    let parameters = function.parameters();
    let Some(Type::Pointer { to, .. }) = parameters.first().map(|address| &address.ty) else { return false };
    !to.is_known() || to.is_arithmetic() && to.size().is_none_or(|size| size >= 4)
}
