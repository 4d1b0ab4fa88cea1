//! The rules for C, C++ and CUDA sources. A rule is one file, listed in its folder's `RULES`.

pub(crate) mod calls;
mod device;
mod guards;
mod hazards;
pub(crate) mod includes;
pub(crate) mod launches;
pub(crate) mod names;
mod one_source;
mod ptx;
mod types;
mod vectors;
pub(crate) mod warp;

use crate::context::{File, Report};
use crate::{Finding, Rule};

type Check = fn(&File, &mut Report);
type Registry = &'static [(&'static Rule, Check)];

/// In the order in which they run. The rules on names come late, since others claim names from them.
static FOLDERS: &[Registry] = &[
    warp::RULES,
    device::RULES,
    ptx::RULES,
    calls::RULES,
    types::RULES,
    vectors::RULES,
    launches::RULES,
    hazards::RULES,
    guards::RULES,
    includes::RULES,
    names::RULES,
    one_source::RULES,
];

pub(crate) fn all() -> impl Iterator<Item = &'static Rule> {
    FOLDERS.iter().copied().flatten().map(|(rule, _)| *rule)
}

pub(crate) fn run(file: &File) -> Vec<Finding> {
    let findings = run_for_conversion(file);
    if file.keeps_cuda_spelling() { one_source::adapt(file, findings) } else { findings }
}

/// The findings as they are before the project's choice to keep CUDA's spelling is applied.
pub(crate) fn run_for_conversion(file: &File) -> Vec<Finding> {
    let mut report = Report::default();
    FOLDERS.iter().copied().flatten().for_each(|(_, check)| check(file, &mut report));
    let mut findings = report.finish();
    findings.retain(|finding| !file.chains.is_nvidia_only(finding.range.start));
    guards::soften_dormant_errors(file, &mut findings);
    guards::choose_arms(file, &mut findings);
    findings
}
