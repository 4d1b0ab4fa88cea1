use hipify_mapping::{BEHAVIOURS, Behaviour, TYPES, TypeTrait};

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
        "#include <cuda_runtime.h>\n\
         int budget(cudaDeviceProp p) { return p.regsPerMultiprocessor / 64; }\n",
        "#include <hip/hip_runtime.h>\n\
         int budget(hipDeviceProp_t p) { return p.regsPerMultiprocessor / 64; }\n",
    ),
    look_alikes: &[
        "void show(cudaDeviceProp p) { printf(\"%d %s\", p.regsPerMultiprocessor, p.gcnArchName); }\n",
        "struct Gpu { int gcnArch; };\nint arch(Gpu g) { return g.gcnArch; }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let rocm = file.settings.rocm;
    for row in BEHAVIOURS.of_kind(Behaviour::MissingProperty, rocm) {
        proposals.extend(file.device_property_reads(row.hip).map(|(member, _)| {
            let proposal = Proposal::new(&RULE, member.bytes(), format!("`{member}` {}", row.note));
            proposal.needs_rocm(row.releases.until).severity(Severity::Error)
        }));
    }
    for row in BEHAVIOURS.of_kind(Behaviour::OtherProperty, rocm) {
        let reads = file.device_property_reads(row.hip).filter(|(_, read)| !read.is_only_printed());
        proposals.extend(
            reads.map(|(member, _)| Proposal::new(&RULE, member.bytes(), format!("`{member}` {}", row.note))),
        );
    }
    for row in BEHAVIOURS.of_kind(Behaviour::OldLayout, rocm) {
        proposals.extend(
            file.uses(row.hip).map(|old| Proposal::new(&RULE, old.bytes(), format!("`{old}` {}", row.note))),
        );
    }
    if let Some(real_name) = TYPES.find("hipDeviceProp_t", TypeTrait::Macro, rocm).and_then(|row| row.value) {
        let declarations = file
            .uses("cudaDeviceProp")
            .filter(|name| !name.is_in_directive())
            .filter_map(Token::forward_declaration);
        proposals.extend(declarations.map(|declaration| defined_above(file, declaration, real_name)));
    }
}

/// `hipDeviceProp_t` is a macro for the struct's real name, which a declaration above HIP's header would miss.
fn defined_above(file: &File, declaration: Span, real_name: &str) -> Proposal {
    let lines = ["#ifndef hipDeviceProp_t", &format!("#define hipDeviceProp_t {real_name}"), "#endif"];
    let edit =
        placement::line(file, file.whole_lines(declaration.bytes()).start, &lines.join(file.line_end()));
    let message = "`hipDeviceProp_t` is a macro, so it must be defined before the struct is declared";
    Proposal::new(&RULE, declaration.first().bytes(), message).severity(Severity::Info).rewrite([edit])
}
