use hipify_mapping::Version;

use crate::context::{File, Report};
use crate::rules::includes::placement;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "device-properties",
    severity: Severity::Warning,
    summary: "A device property that means something else on AMD, or depends on the ROCm release",
    explanation: "ROCm 6.0 gave `hipDeviceProp_t` the members of `cudaDeviceProp`, dropped `gcnArch`, and kept the old \
        layout as `hipDeviceProp_tR0000`. A member that the target lacks is an error. A few members exist but say \
        something else, or nothing, on AMD; printing them is not reported.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nbool is_mi200(hipDeviceProp_t p) { return p.gcnArch == 910; }\n",
        "",
    ),
    look_alikes: &[
        "void show(cudaDeviceProp p) { printf(\"%d %s\", p.regsPerMultiprocessor, p.gcnArchName); }\n",
        "struct Gpu { int gcnArch; };\nint arch(Gpu g) { return g.gcnArch; }\n",
    ],
};

const NEW_LAYOUT: Version = Version::new(6, 0);

const OTHER_MEANINGS: &[(&str, &str)] = &[
    ("singleToDoublePrecisionPerfRatio", "is not filled in on AMD"),
    (
        "regsPerMultiprocessor",
        "cannot predict occupancy on AMD, which has scalar and vector registers; ask the occupancy API",
    ),
    ("persistingL2CacheMaxSize", "is of no use on AMD, which cannot set L2 cache aside"),
];

/// CUDA's members that came with the new layout.
#[rustfmt::skip]
const SINCE_NEW_LAYOUT: &[&str] = &[
    "uuid", "luid", "deviceOverlap", "asyncEngineCount", "unifiedAddressing", "surfaceAlignment", "maxSurface1D",
    "maxSurface2D", "maxSurface3D", "maxTexture1DLayered", "maxTexture2DLayered", "maxTexture2DLinear",
    "sharedMemPerMultiprocessor", "sharedMemPerBlockOptin", "regsPerMultiprocessor", "streamPrioritiesSupported",
    "globalL1CacheSupported", "localL1CacheSupported", "multiGpuBoardGroupID", "hostNativeAtomicSupported",
    "computePreemptionSupported", "canUseHostPointerForRegisteredMem", "maxBlocksPerMultiProcessor",
    "persistingL2CacheMaxSize", "accessPolicyMaxWindowSize", "reservedSharedMemPerBlock", "memoryPoolsSupported",
];

/// `hipDeviceProp_t` is a macro for the struct's real name, which a declaration above HIP's header would miss.
fn forward_declaration(file: &File, name: usize) -> Option<Finding> {
    (file.is(name - 1, "struct") && file.punct(name + 1) == b';' && !file.in_directive(name)).then_some(())?;
    let start = file.whole_lines(file.span(name - 1..name + 2)).start;
    let lines = ["#ifndef hipDeviceProp_t", "#define hipDeviceProp_t hipDeviceProp_tR0600", "#endif"];
    let message = "`hipDeviceProp_t` is a macro, so it must be defined before the struct is declared";
    let edit = placement::line(file, start, &lines.join(file.line_end()));
    Some(Finding::new(&RULE, file.range(name - 1), message).severity(Severity::Info).edits([edit]))
}

pub(super) fn check(file: &File, report: &mut Report) {
    let reads = |member| file.named(member).filter(|at| file.is_device_property(*at));
    let finding = |at, message: String| Finding::new(&RULE, file.range(at), message);
    if file.settings.rocm < NEW_LAYOUT {
        for at in SINCE_NEW_LAYOUT.iter().flat_map(|member| reads(member)) {
            let finding =
                finding(at, format!("`hipDeviceProp_t` has `{}` only from ROCm {NEW_LAYOUT}", file.word(at)));
            report.push(Finding { needs_rocm: Some(NEW_LAYOUT), ..finding.severity(Severity::Error) });
        }
        return;
    }
    report.extend(file.uses("cudaDeviceProp").filter_map(|at| forward_declaration(file, at)));
    let removed = format!("ROCm {NEW_LAYOUT} removed `gcnArch`; read the string `gcnArchName`");
    report.extend(reads("gcnArch").map(|at| finding(at, removed.clone()).severity(Severity::Error)));
    for (member, meaning) in OTHER_MEANINGS {
        report.extend(
            reads(member)
                .filter(|at| !file.is_printed(*at))
                .map(|at| finding(at, format!("`{member}` {meaning}"))),
        );
    }
    for old in ["hipDeviceProp_tR0000", "hipGetDevicePropertiesR0000"] {
        let message =
            format!("`{old}` has the layout of before ROCm {NEW_LAYOUT}; use the name without `R0000`");
        report.extend(file.uses(old).map(|at| finding(at, message.clone())));
    }
}
