use crate::context::{File, Report};
use crate::preprocessor::constant;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "launch-bounds",
    severity: Severity::Warning,
    summary: "The second or third argument of `__launch_bounds__`",
    explanation: "CUDA's second argument counts blocks per multiprocessor, and HIP's counts waves per execution unit, \
        so the register limit shifts. For the same occupancy on gfx9, pass `threads * blocks / 256`. A third argument \
        does not compile.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__global__ void __launch_bounds__(1024, 2) wide() {}\n",
        "",
    ),
    look_alikes: &[
        "__global__ void __launch_bounds__(Size<int, 2>::value) a() {}\n__global__ void __launch_bounds__(256, 1) b() {}\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    for at in file.uses("__launch_bounds__").filter(|_| file.file_kind != crate::FileKind::Hip) {
        let Some(close) = file.partner(at + 1) else { continue };
        match &file.parameters(at + 2..close)[..] {
            [_, blocks] if !matches!(constant(file, blocks.clone()), Some(0 | 1)) => {
                let message = "HIP reads this as waves per execution unit, not blocks per multiprocessor";
                report.push(Finding::new(&RULE, file.span(blocks.clone()), message));
            }
            [_, _, cluster] => {
                let message = "HIP's `__launch_bounds__` takes no cluster size";
                report
                    .push(Finding::new(&RULE, file.span(cluster.clone()), message).severity(Severity::Error));
            }
            _ => {}
        }
    }
}
