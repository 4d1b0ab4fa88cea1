use super::condition;
use crate::context::{File, Report};
use crate::preprocessor::is_for_editors;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "arch-guard",
    severity: Severity::Info,
    summary: "A test of `__CUDA_ARCH__`",
    explanation: "HIP leaves `__CUDA_ARCH__` undefined, so device code would take the host's arm, the oldest GPU's, or \
        none. A test of whether it is defined becomes one of `__HIP_DEVICE_COMPILE__`. For a comparison, AMD's device \
        pass is made to take the newest arm that has no error. A warning stays if that leaves a body empty or trapping, \
        or if the arms set a constant that host code reads too: write an arm for AMD there.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__device__ void add(double* to) {\n#if __CUDA_ARCH__ >= 900\n  __cluster_dims__();\n#elif __CUDA_ARCH__ >= 600\n  atomicAdd(to, 1.0);\n#endif\n}\n",
        "#include <hip/hip_runtime.h>\n__device__ void add(double* to) {\n#if __CUDA_ARCH__ >= 900\n  __cluster_dims__();\n#elif __CUDA_ARCH__ >= 600 || defined(__HIP_DEVICE_COMPILE__)\n  atomicAdd(to, 1.0);\n#endif\n}\n",
    ),
    look_alikes: &[
        "#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)\nint device;\n#endif\n",
        "#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600\n__device__ double atomicAdd(double*, double);\n#endif\n",
    ],
};

pub(super) const DEVICE_PASS: &str = "__HIP_DEVICE_COMPILE__";

/// The uses outside conditions.
pub(super) fn check(file: &File, report: &mut Report) {
    // `HIPCUB_ARCH` is 1 in both passes, so a condition must not be renamed to it.
    file.named("CUB_PTX_ARCH").filter(|at| !file.is_compiled_text(*at)).for_each(|at| report.claim(at));
    for at in file.named("__CUDA_ARCH__").filter(|at| file.is_seen(*at) && file.is_compiled_text(*at)) {
        report.claim(at);
        if condition::is_defined_by_project(file, at) || is_for_editors(file, &file.chains, at) {
            continue;
        }
        report.push(if file.in_directive(at) {
            let message =
                "`__CUDA_ARCH__` is undefined on AMD, so a condition that uses this macro reads it as 0";
            Finding::new(&RULE, file.range(at), message).severity(Severity::Warning)
        } else {
            let message =
                "`__CUDA_ARCH__` has no value on AMD; test the feature, or a macro such as `__gfx90a__`";
            Finding::new(&RULE, file.range(at), message).severity(Severity::Error)
        });
    }
}
