//! CUDA's headers and their include guards.

use crate::generated::{GUARDS, HEADERS};
use crate::{Library, Version};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IncludeTarget {
    Path(String),
    /// HIP's runtime header has all that this one declares.
    Unneeded,
    /// No counterpart; says what to use instead.
    Missing(&'static str),
}

#[derive(Clone, Debug)]
pub struct Include {
    pub target: IncludeTarget,
    pub library: Option<Library>,
    /// The header of the roc* library, where there is one.
    pub roc: Option<&'static str>,
    /// The first release that has the target.
    pub since: Option<Version>,
}

pub(crate) struct Header {
    pub target: Target,
    pub library: Option<Library>,
    pub roc: Option<&'static str>,
    pub since: Option<Version>,
}

pub(crate) enum Target {
    Path(&'static str),
    Unneeded,
    Missing(&'static str),
}

/// `None` for a header that is not CUDA's, or is valid as written.
pub fn include(path: &str) -> Option<Include> {
    // A key that ends in a slash stands for everything below that folder.
    let folders = path.rmatch_indices('/').map(|(at, _)| &path[..=at]);
    let header = std::iter::once(path).chain(folders).find_map(|key| HEADERS.get(key))?;
    let target = match header.target {
        Target::Path(path) => IncludeTarget::Path(path.to_owned()),
        Target::Unneeded => IncludeTarget::Unneeded,
        Target::Missing(advice) => IncludeTarget::Missing(advice),
    };
    Some(Include { target, library: header.library, roc: header.roc, since: header.since })
}

/// The headers and folders that [`include`] knows, sorted.
pub fn included_paths() -> impl Iterator<Item = &'static str> {
    HEADERS.keys().copied()
}

/// The include guard of HIP's counterpart to the header that `guard` protects.
pub fn include_guard(guard: &[u8]) -> Option<&'static str> {
    GUARDS.get(str::from_utf8(guard).ok()?).copied()
}

/// Every pair of CUDA's and HIP's include guard, sorted.
pub fn include_guards() -> impl Iterator<Item = (&'static str, &'static str)> {
    GUARDS.entries().map(|(cuda, hip)| (*cuda, *hip))
}
