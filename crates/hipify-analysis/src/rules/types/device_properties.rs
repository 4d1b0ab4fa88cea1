use hipify_mapping::Version;

use crate::fixes::placement;
use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{Span, Token};
use crate::{Example, Rule, Severity};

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

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    if file.settings.rocm < NEW_LAYOUT {
        for (member, _) in SINCE_NEW_LAYOUT.iter().flat_map(|member| file.device_property_reads(member)) {
            let proposal = Proposal::new(
                &RULE,
                member.bytes(),
                format!("`hipDeviceProp_t` has `{member}` only from ROCm {NEW_LAYOUT}"),
            );
            proposals.push(proposal.needs_rocm(NEW_LAYOUT).severity(Severity::Error));
        }
        return;
    }
    let declarations = file
        .uses("cudaDeviceProp")
        .filter(|name| !name.is_in_directive())
        .filter_map(Token::forward_declaration);
    proposals.extend(declarations.map(|declaration| defined_above(file, declaration)));
    for (member, _) in file.device_property_reads("gcnArch") {
        let message = format!("ROCm {NEW_LAYOUT} removed `gcnArch`; read the string `gcnArchName`");
        proposals.push(Proposal::new(&RULE, member.bytes(), message).severity(Severity::Error));
    }
    for (name, meaning) in OTHER_MEANINGS {
        let reads = file.device_property_reads(name).filter(|(_, read)| !read.is_only_printed());
        proposals.extend(
            reads.map(|(member, _)| Proposal::new(&RULE, member.bytes(), format!("`{member}` {meaning}"))),
        );
    }
    for old in ["hipDeviceProp_tR0000", "hipGetDevicePropertiesR0000"].iter().flat_map(|name| file.uses(name))
    {
        let message =
            format!("`{old}` has the layout of before ROCm {NEW_LAYOUT}; use the name without `R0000`");
        proposals.push(Proposal::new(&RULE, old.bytes(), message));
    }
}

/// `hipDeviceProp_t` is a macro for the struct's real name, which a declaration above HIP's header would miss.
fn defined_above(file: &File, declaration: Span) -> Proposal {
    let lines = ["#ifndef hipDeviceProp_t", "#define hipDeviceProp_t hipDeviceProp_tR0600", "#endif"];
    let edit =
        placement::line(file, file.whole_lines(declaration.bytes()).start, &lines.join(file.line_end()));
    let message = "`hipDeviceProp_t` is a macro, so it must be defined before the struct is declared";
    Proposal::new(&RULE, declaration.first().bytes(), message).severity(Severity::Info).rewrite([edit])
}
