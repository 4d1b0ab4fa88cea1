use crate::port::File;
use crate::proposal::Proposal;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "arch-guard",
    severity: Severity::Info,
    summary: "A test of `__CUDA_ARCH__`",
    explanation: "HIP leaves `__CUDA_ARCH__` undefined, so device code would take the host's arm, the oldest GPU's, or \
        none. A test of whether it is defined becomes one of `__HIP_DEVICE_COMPILE__`. For a comparison, AMD's device \
        pass is made to take the newest arm that has no error. A warning stays if that leaves a body empty or trapping, \
        or if the arms set a constant that host code reads too: write an arm for AMD there.",
    example: Example::new(
        "#include <cuda_runtime.h>\n__device__ void add(double* to) {\n#if __CUDA_ARCH__ >= 900\n  __cluster_barrier_wait();\n\
         #elif __CUDA_ARCH__ >= 600\n  atomicAdd(to, 1.0);\n#endif\n}\n",
        "#include <hip/hip_runtime.h>\n__device__ void add(double* to) {\n#if __CUDA_ARCH__ >= 900\n  __cluster_barrier_wait();\n\
         #elif __CUDA_ARCH__ >= 600 || defined(__HIP_DEVICE_COMPILE__)\n  atomicAdd(to, 1.0);\n#endif\n\
         }\n",
    ),
    look_alikes: &[
        "#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)\nint device;\n#endif\n",
        "#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600\n__device__ double atomicAdd(double*, double);\n#endif\n",
    ],
};

/// The uses outside conditions.
pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    const NAME: &str = "__CUDA_ARCH__";
    for name in file
        .occurrences(NAME)
        .filter(|name| name.is_code() && !name.is_for_editors() && !file.is_defined_by_project(NAME))
    {
        let (severity, message) = match name.is_in_directive() {
            true => (
                Severity::Warning,
                "`__CUDA_ARCH__` is undefined on AMD, so a condition that uses this macro reads it as 0",
            ),
            false => (
                Severity::Error,
                "`__CUDA_ARCH__` has no value on AMD; test the feature, or a macro such as `__gfx90a__`",
            ),
        };
        proposals.push(Proposal::new(&RULE, name.bytes(), message).severity(severity));
    }
}
