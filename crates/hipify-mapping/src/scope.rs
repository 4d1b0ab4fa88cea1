//! Names that mean something only inside a namespace or a struct.

use crate::difference::rows_named;
use crate::generated::{LAYOUTS, MEMBERS};
use crate::{Library, Releases, Version};

#[derive(Debug)]
pub struct Namespace {
    /// Such as `cub` or `thrust::cuda`. Where the namespace alone is a common name, as libcu++'s `cuda`
    /// is, its members are listed instead: `cuda::barrier`.
    pub cuda: &'static str,
    pub hip: Option<&'static str>,
    pub library: Option<Library>,
    pub advice: &'static str,
}

/// A member of one of CUDA's C++ namespaces or classes that AMD's lacks, or has elsewhere.
#[derive(Debug)]
pub struct Member {
    /// Such as `cub::PtxVersion`.
    pub cuda: &'static str,
    pub releases: Releases,
    pub hip: Option<&'static str>,
    pub advice: &'static str,
}

pub fn member(qualified: &str, rocm: Version) -> Option<&'static Member> {
    rows_named(MEMBERS, qualified, |row| row.cuda).iter().find(|row| row.releases.contains(rocm))
}

pub fn members(rocm: Version) -> impl Iterator<Item = &'static Member> {
    MEMBERS.iter().filter(move |row| row.releases.contains(rocm))
}

/// A struct member that HIP renames or lacks.
#[derive(Debug)]
pub struct Field {
    /// The CUDA struct.
    pub owner: &'static str,
    pub cuda: &'static str,
    /// May be a path such as `gridDim.x`.
    pub hip: Option<&'static str>,
    pub releases: Releases,
    pub advice: &'static str,
}

/// A struct whose members HIP has in another order.
#[derive(Debug)]
pub struct Layout {
    pub cuda: &'static str,
    pub releases: Releases,
    pub cuda_order: &'static [&'static str],
    pub hip_order: &'static [&'static str],
}

pub fn layout(cuda: &str, rocm: Version) -> Option<&'static Layout> {
    rows_named(LAYOUTS, cuda, |row| row.cuda).iter().find(|row| row.releases.contains(rocm))
}
