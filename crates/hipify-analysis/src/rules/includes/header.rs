use hipify_mapping::{IncludeTarget, Library};
use rustc_hash::FxHashSet;

use crate::index::RUNTIME_HEADER;
use crate::port::File;
use crate::proposal::{Mapping, Proposal};
use crate::{Construct, Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "include",
    severity: Severity::Info,
    summary: "A CUDA header",
    explanation: "The include becomes a path that exists in ROCm, with the library's folder. Where two CUDA headers \
        have one counterpart, the second line is removed. A header with no counterpart is an error that says what to \
        use instead. A header of the project's own with the same name is left alone.",
    example: Example::new(
        "#include <cuda_runtime.h>\n#include \"device_launch_parameters.h\"\n#include <cufft.h>\n",
        "#include <hip/hip_runtime.h>\n#include <hipfft/hipfft.h>\n",
    ),
    look_alikes: &["#include \"cuda_helpers.h\"\n#include <thrust/sort.h>\n// #include <cuda.h>\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let (settings, rocm) = (file.settings, file.settings.rocm);
    // The HIP headers that are included so far, each with its `#if` branch.
    let mut included = FxHashSet::default();
    for include in file.includes() {
        let (cuda, branch) = (&include.path, file.branch_at(include.bytes.start).map(|branch| branch.id));
        let Some(mapping) = file.header_mapping(&include) else {
            included.insert((cuda.to_string(), branch));
            continue;
        };
        let proposal = |message| {
            Proposal::new(&RULE, include.bytes.clone(), message)
                .library(mapping.library)
                .construct(Construct::Include)
        };
        let wants_roc = if mapping.library == Some(Library::Dnn) { settings.miopen } else { settings.roc };
        let hip = match (&mapping.target, mapping.roc, mapping.since) {
            (_, Some(roc), _) if wants_roc => roc.to_owned(),
            (IncludeTarget::Missing(advice), ..) => {
                proposals.push(
                    proposal(format!("`{cuda}` has no counterpart in HIP. {advice}"))
                        .severity(Severity::Error),
                );
                continue;
            }
            (_, _, Some(since)) if since > rocm => {
                let message = format!("the counterpart of `{cuda}` needs ROCm {since}; the target is {rocm}");
                proposals.push(proposal(message).severity(Severity::Error).needs_rocm(since));
                continue;
            }
            (IncludeTarget::Path(path), ..) => path.clone(),
            (IncludeTarget::Unneeded, ..) => RUNTIME_HEADER.to_owned(),
        };
        let mut branches =
            file.branches_around(include.bytes.start).map(|branch| Some(branch.id)).chain([None]);
        let is_repeat = branches.any(|branch| included.contains(&(hip.clone(), branch)));
        let proposal = if is_repeat {
            let deletion = Edit::delete(file.whole_lines(include.directive.clone()));
            proposal(format!("`{cuda}` is part of `{hip}` in HIP, which is included above"))
                .rewrite([deletion])
        } else {
            proposal(format!("`{cuda}` is `{hip}` in HIP")).rename(hip.clone())
        };
        included.insert((hip.clone(), branch));
        proposals.push(proposal.brings_header().mapped_by(Mapping::Forward { hip, is_repeat }));
    }
}
