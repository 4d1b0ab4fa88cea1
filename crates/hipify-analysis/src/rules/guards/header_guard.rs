use crate::fixes::condition;
use crate::port::File;
use crate::proposal::{Mapping, Proposal};
use crate::semantic::{Conditional, Test};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "header-guard",
    severity: Severity::Info,
    summary: "A test of whether one of CUDA's headers was included",
    explanation: "Helper headers often test the include guard of a CUDA header to offer code for that library. HIP's \
        headers have other guards, so the code would silently vanish.",
    example: Example::new(
        "#ifdef _CUFFT_H_\nvoid check(int);\n#endif\n",
        "#ifdef HIPFFT_H_\nvoid check(int);\n#endif\n",
    )
    .in_file("example.h"),
    look_alikes: &["#ifndef __VECTOR_TYPES_H__\n#define __VECTOR_TYPES_H__\nstruct vec;\n#endif\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for name in file.conditionals().flat_map(Conditional::names) {
        let Some(hip) = hipify_mapping::include_guard(name.text().as_bytes()) else { continue };
        let is_open = |test: &Test| {
            !test.branch.conditional().mentions_hip() && !test.branch.names().any(|other| other.is(hip))
        };
        let Some(test) = name.test().filter(is_open).filter(|_| !file.is_defined_by_project(name.text()))
        else {
            continue;
        };
        let proposal =
            Proposal::new(&RULE, name.bytes(), format!("HIP's header defines `{hip}`, not `{name}`"));
        proposals.push(
            proposal.rename(hip).mapped_by(Mapping::Guard { hip, edits: condition::force(test, true, hip) }),
        );
    }
}
