use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{Expr, Token};
use crate::{Example, Rule, Severity};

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

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let uses = VALUES
        .iter()
        .flat_map(|name| file.uses_in_either_spelling(name))
        .chain(file.uses("CU_LIMIT_PRINTF_FIFO_SIZE"));
    let is_only_tested = |name: &Token| {
        name.case_label().is_some()
            || matches!(name.expression().and_then(Expr::binary_use), Some(("==" | "!=", _)))
    };
    let message = "ROCm does not support this value, so the call that gets it may fail";
    proposals.extend(
        uses.filter(|name| !is_only_tested(name)).map(|name| Proposal::new(&RULE, name.bytes(), message)),
    );
}
