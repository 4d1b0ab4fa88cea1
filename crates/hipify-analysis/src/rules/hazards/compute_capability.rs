use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "compute-capability",
    severity: Severity::Warning,
    summary: "A decision made on the compute capability",
    explanation: "On AMD, `major` is the gfx generation, 9 to 12, so every card passes a test that is meant for recent \
        NVIDIA hardware. Test the feature's own attribute, or `gcnArchName`. Printing the value, and tests that only \
        rule out GPUs older than any in use, are not reported.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nbool has_clusters(hipDeviceProp_t gpu) { return gpu.major >= 9; }\n",
        "",
    ),
    look_alikes: &[
        "struct Version { int major; };\nbool is_new(Version v) { return v.major >= 9; }\n",
        "void show(cudaDeviceProp gpu) { printf(\"%d.%d\", gpu.major, gpu.minor); if (gpu.major < 2) exit(1); }\n",
    ],
};

/// Every AMD GPU has what this generation brought.
const BASELINE: i64 = 3;

pub(super) fn check(file: &File, report: &mut Report) {
    let is_harmless = |at: usize| {
        let bound = crate::syntax::integer(file.word(at + 2))
            .filter(|_| file.is_any(at + 1, &["<", "<=", ">", ">=", "==", "!="]));
        // 9999 marked the device emulator.
        file.is_printed(at)
            || file.punct(at + 1) == b'='
            || bound.is_some_and(|bound| bound <= BASELINE || bound == 9999)
    };
    let members = file.named("major").filter(|at| file.is_device_property(*at) && !is_harmless(*at));
    let queries = [
        "cudaDevAttrComputeCapabilityMajor",
        "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR",
        "cuDeviceComputeCapability",
    ];
    let mut queries: Vec<_> = queries
        .iter()
        .flat_map(|name| file.uses_in_either_spelling(name))
        .filter(|at| !file.is(at - 1, "case"))
        .collect();
    queries.sort_unstable();
    queries.dedup();
    let message = "on AMD this is the gfx generation, 9 to 12, so tests for recent NVIDIA GPUs pass";
    report.extend(members.chain(queries).map(|at| Finding::new(&RULE, file.range(at), message)));
}
