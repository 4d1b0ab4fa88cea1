//! The rules for C, C++ and CUDA sources. A rule is one file, listed in its folder's `RULES`.
//!
//! A rule reads a [`File`] and adds proposals. It knows nothing of the other rules, nor of the mode.

mod calls;
mod device;
mod guards;
mod hazards;
mod includes;
pub(crate) mod launches;
mod names;
pub(crate) mod one_source;
mod ptx;
pub(crate) mod too_complex;
mod types;
mod vectors;
mod warp;

pub(crate) use self::guards::choose_branches;
pub(crate) use self::includes::port_mark;
use crate::Rule;
use crate::port::File;
use crate::proposal::Proposal;

type Check = fn(&File, &mut Vec<Proposal>);
type Registry = &'static [(&'static Rule, Check)];

static FOLDERS: &[Registry] = &[
    calls::RULES,
    device::RULES,
    guards::RULES,
    hazards::RULES,
    includes::RULES,
    launches::RULES,
    names::RULES,
    one_source::RULES,
    ptx::RULES,
    types::RULES,
    vectors::RULES,
    warp::RULES,
];

pub(crate) fn all() -> impl Iterator<Item = &'static Rule> {
    FOLDERS.iter().copied().flatten().map(|(rule, _)| *rule).chain([&too_complex::RULE])
}

pub(crate) fn checks() -> impl Iterator<Item = Check> {
    FOLDERS.iter().copied().flatten().map(|(_, check)| *check)
}

pub(crate) fn propose(file: &File) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    checks().for_each(|check| check(file, &mut proposals));
    proposals
}
