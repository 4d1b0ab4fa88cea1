//! Names that mean something only inside a namespace or a struct.

use crate::Library;

#[derive(Debug)]
pub struct Namespace {
    /// Such as `cub` or `thrust::cuda`. Where the namespace alone is a common name, as libcu++'s `cuda`
    /// is, its members are listed instead: `cuda::barrier`.
    pub cuda: &'static str,
    pub hip: Option<&'static str>,
    pub library: Option<Library>,
    pub advice: &'static str,
}

/// A struct member that HIP renames or lacks.
#[derive(Debug)]
pub struct Field {
    /// The CUDA struct.
    pub owner: &'static str,
    pub cuda: &'static str,
    /// May be a path such as `gridDim.x`.
    pub hip: Option<&'static str>,
    pub advice: &'static str,
}
