use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{Expr, Token};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "compute-capability",
    severity: Severity::Warning,
    summary: "A decision made on the compute capability",
    explanation: "On AMD, `major` is the gfx generation, 9 to 12, so every card passes a test that is meant for recent \
        NVIDIA hardware. Test the feature's own attribute, or `gcnArchName`. Printing the value, and tests that only \
        rule out GPUs older than any in use, are not reported.",
    example: Example::new(
        "#include <cuda_runtime.h>\nbool has_clusters(cudaDeviceProp gpu) { return gpu.major >= 9; }\n",
        "#include <hip/hip_runtime.h>\n\
         bool has_clusters(hipDeviceProp_t gpu) { return gpu.major >= 9; }\n",
    ),
    look_alikes: &[
        "struct Version { int major; };\nbool is_new(Version v) { return v.major >= 9; }\n",
        "void show(cudaDeviceProp gpu) { printf(\"%d.%d\", gpu.major, gpu.minor); if (gpu.major < 2) exit(1); }\n",
    ],
};

/// Every AMD GPU has what this generation brought.
const BASELINE: i64 = 3;
/// The generation that marked CUDA's device emulator.
const EMULATOR: i64 = 9999;
const QUERIES: &[&str] = &[
    "cudaDevAttrComputeCapabilityMajor",
    "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR",
    "cuDeviceComputeCapability",
];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let members =
        file.device_property_reads("major").filter(|(_, read)| !is_harmless(*read)).map(|(member, _)| member);
    let queries = QUERIES
        .iter()
        .flat_map(|name| file.uses_in_either_spelling(name))
        .filter(|name| name.case_label().is_none());
    let mut names: Vec<_> =
        members.chain(queries).filter(|_| file.dialect().may_be_from_cuda()).map(Token::bytes).collect();
    // The runtime's attribute and the driver's have one name in HIP.
    names.sort_by_key(|bytes| bytes.start);
    names.dedup();
    let message = "on AMD this is the gfx generation, 9 to 12, so tests for recent NVIDIA GPUs pass";
    proposals.extend(names.into_iter().map(|bytes| Proposal::new(&RULE, bytes, message)));
}

fn is_harmless(read: Expr) -> bool {
    let bound =
        read.binary_use().filter(|(operator, _)| matches!(*operator, "<" | "<=" | ">" | ">=" | "==" | "!="));
    read.is_only_printed()
        || read.is_assigned()
        || bound.and_then(|(_, it)| it.constant()).is_some_and(|it| it <= BASELINE || it == EMULATOR)
}
