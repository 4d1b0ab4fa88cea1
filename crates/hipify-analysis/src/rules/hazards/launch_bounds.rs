use crate::port::File;
use crate::proposal::Proposal;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "launch-bounds",
    severity: Severity::Warning,
    summary: "The second or third argument of `__launch_bounds__`",
    explanation: "CUDA's second argument counts blocks per multiprocessor, and HIP's counts waves per execution unit, \
        so the register limit shifts. For the same occupancy on gfx9, pass `threads * blocks / 256`. A third argument \
        does not compile.",
    example: Example::new(
        "#include <cuda_runtime.h>\n__global__ void __launch_bounds__(1024, 2) wide() {}\n",
        "#include <hip/hip_runtime.h>\n__global__ void __launch_bounds__(1024, 2) wide() {}\n",
    ),
    look_alikes: &[
        "__global__ void __launch_bounds__(Size<int, 2>::value) a() {}\n__global__ void __launch_bounds__(256, 1) b() {}\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for name in file.uses("__launch_bounds__").filter(|_| file.dialect().may_be_from_cuda()) {
        proposals.push(match name.attribute_arguments()[..] {
            [_, blocks] if !blocks.is_empty() && !matches!(blocks.constant(), Some(0 | 1)) => Proposal::new(
                &RULE,
                blocks.bytes(),
                "HIP reads this as waves per execution unit, not blocks per multiprocessor",
            ),
            [_, _, cluster] if !cluster.is_empty() => {
                Proposal::new(&RULE, cluster.bytes(), "HIP's `__launch_bounds__` takes no cluster size")
                    .severity(Severity::Error)
            }
            _ => continue,
        });
    }
}
