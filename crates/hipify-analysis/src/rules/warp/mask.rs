use hipify_mapping::Version;

use super::Lanes;
use super::intrinsics::{self, MASKED, MaskBits};
use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity, Warp};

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
            "#include <hip/hip_runtime.h>\n__device__ int first(int v) { return __shfl_sync(0xffffffff, v, 0); }\n",
            "",
        )
    },
    look_alikes: &["#define HIP_ENABLE_WARP_SYNC_BUILTINS\n#include <hip/hip_runtime.h>\n\
         __device__ int first(int v) { return __shfl_sync(__activemask(), v, 0); }\n"],
};

const SWITCH: &str = "HIP_ENABLE_WARP_SYNC_BUILTINS";
const ALWAYS_DECLARED: Version = Version::new(7, 0);

pub(super) fn check(file: &File, report: &mut Report) {
    let uses = intrinsics::uses(file, MASKED).chain(intrinsics::uses(file, &["__activemask"]));
    let uses: Vec<_> = uses.filter(|at| !report.is_claimed(*at) && !file.is_own(*at)).collect();
    if uses.is_empty() || Lanes::of(file) == Lanes::Cuda {
        return;
    }
    let is_old = file.settings.rocm < ALWAYS_DECLARED;
    let is_switched_on = file.mentions(SWITCH) || file.is_defined_elsewhere(SWITCH.as_bytes());
    for at in uses {
        let name = file.word(at);
        let (message, needs_rocm) = if intrinsics::passed_mask(file, at) == Some(MaskBits::ThirtyTwo) {
            (
                format!(
                    "HIP's `{name}` rejects a 32-bit mask; pass `__activemask()`, or use the form without a mask"
                ),
                None,
            )
        } else if name == "__uni_sync" {
            (format!("HIP has no `{name}`; compare `__any` with `__all`"), None)
        } else if is_old && name.starts_with("__reduce_") {
            (format!("`{name}` needs ROCm {ALWAYS_DECLARED}"), Some(ALWAYS_DECLARED))
        } else if is_old && !is_switched_on {
            (
                format!("before ROCm {ALWAYS_DECLARED}, `{name}` needs `{SWITCH}` to be defined"),
                Some(ALWAYS_DECLARED),
            )
        } else {
            continue;
        };
        report.claim(at);
        report.push(Finding { needs_rocm, ..Finding::new(&RULE, file.range(at), message) });
    }
}
