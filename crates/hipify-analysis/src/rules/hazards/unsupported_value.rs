use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "unsupported-value",
    severity: Severity::Warning,
    summary: "An enumerator that HIP declares for its NVIDIA back end only",
    explanation: "It compiles, but ROCm's headers mark it as not supported on AMD, so a call that checks its status may \
        stop the program. These only tune speed or buffer sizes: leave the call out of AMD builds.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nvoid tune() { check(hipDeviceSetLimit(hipLimitPrintfFifoSize, 1 << 24)); }\n",
        "",
    ),
    look_alikes: &[
        "const char* name(int mode) { switch (mode) { case CUBLAS_TENSOR_OP_MATH: return \"tensor\"; } }\n",
    ],
};

const VALUES: &[&str] = &[
    "CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION",
    "CUBLAS_TENSOR_OP_MATH",
    "CUBLAS_TF32_TENSOR_OP_MATH",
    "cudaLimitPrintfFifoSize",
];

pub(super) fn check(file: &File, report: &mut Report) {
    let uses = VALUES
        .iter()
        .flat_map(|name| file.uses_in_either_spelling(name))
        .chain(file.uses("CU_LIMIT_PRINTF_FIFO_SIZE"));
    report.extend(uses.filter(|at| !file.is_any(at - 1, &["case", "==", "!="])).map(|at| {
        Finding::new(
            &RULE,
            file.range(at),
            "ROCm does not support this value, so the call that gets it may fail",
        )
    }));
}
