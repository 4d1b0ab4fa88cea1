use crate::port::warp_functions::{self, MASKED, SWITCH};
use crate::port::{File, Lanes};
use crate::proposal::{Proposal, Specificity};
use crate::{Example, Rule, Severity, Warp};

pub(super) static RULE: Rule = Rule {
    code: "warp-mask",
    severity: Severity::Error,
    summary: "A masked warp function that HIP rejects, in code that uses whole waves",
    explanation: "HIP's `_sync` functions take a 64-bit mask that must name exactly the active lanes, and before ROCm \
        7.0 they exist only if `HIP_ENABLE_WARP_SYNC_BUILTINS` is defined above the first HIP include. Do not just \
        widen the literal: `0xffffffffull` names half a wave, and `~0ull` traps in a wave that is partly filled. Use \
        the function without `_sync`, or pass `__activemask()`.",
    example: Example {
        configure: |settings| settings.warp = Warp::Native,
        ..Example::new(
            "#include <cuda_runtime.h>\n\
         __device__ int first(int v) { return __shfl_sync(0xffffffff, v, 0); }\n",
            "#include <hip/hip_runtime.h>\n\
         __device__ int first(int v) { return __shfl_sync(0xffffffff, v, 0); }\n",
        )
    },
    look_alikes: &["#define HIP_ENABLE_WARP_SYNC_BUILTINS\n#include <hip/hip_runtime.h>\n\
         __device__ int first(int v) { return __shfl_sync(__activemask(), v, 0); }\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let uses = warp_functions::uses(file, MASKED).chain(warp_functions::uses(file, &["__activemask"]));
    let always_declared = warp_functions::always_declared_from(file);
    for name in uses.filter(|name| file.lanes() != Lanes::Cuda && name.is_api()) {
        let is_switched_on = || file.mentions(SWITCH) || file.is_defined_elsewhere(SWITCH);
        let proposal =
            |message: String| Proposal::new(&RULE, name.bytes(), message).specificity(Specificity::Warp);
        proposals.push(if warp_functions::passed_mask_bits(name) == Some(32) {
            proposal(format!(
                "HIP's `{name}` rejects a 32-bit mask; pass `__activemask()`, or use the form without a mask"
            ))
        } else if name.is("__uni_sync") {
            proposal(format!("HIP has no `{name}`; compare `__any` with `__all`"))
        } else if let Some(release) = always_declared
            && name.starts_with("__reduce_")
        {
            proposal(format!("`{name}` needs ROCm {release}")).needs_rocm(release)
        } else if let Some(release) = always_declared
            && !is_switched_on()
        {
            proposal(format!("before ROCm {release}, `{name}` needs `{SWITCH}` to be defined"))
                .needs_rocm(release)
        } else {
            continue;
        });
    }
}
