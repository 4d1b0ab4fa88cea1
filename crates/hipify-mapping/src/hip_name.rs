//! HIP's own names and headers, and the releases that have them.

use crate::difference::rows_named;
use crate::generated::{HEADERS, HIP_ONLY, TARGETS};
use crate::include::Target;
use crate::{Entry, Releases, Version};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HipName {
    pub hip: &'static str,
    pub releases: Releases,
    /// What does the same in the releases that have removed it.
    pub successor: Option<&'static str>,
    pub advice: &'static str,
}

impl HipName {
    /// `None` for a name that is not known to be missing from any release.
    pub fn lacking(hip: &str, rocm: Version) -> Option<Self> {
        let listed = rows_named(HIP_ONLY, hip, |row| row.hip).first().copied();
        listed.or_else(|| Self::of_target(hip)).filter(|name| !name.releases.contains(rocm))
    }

    /// The same for the path of an include.
    pub fn lacking_header(path: &str, rocm: Version) -> Option<Self> {
        let of_target = || {
            HEADERS.values().find_map(|header| match header.target {
                Target::Path(hip) if hip == path => Some(Self::bare(hip, header.since, None)),
                _ => None,
            })
        };
        let listed = rows_named(HIP_ONLY, path, |row| row.hip).first().copied();
        listed.or_else(of_target).filter(|name| !name.releases.contains(rocm))
    }

    /// The names that no CUDA name converts to.
    pub fn unpaired() -> &'static [Self] {
        HIP_ONLY
    }

    fn of_target(hip: &str) -> Option<Self> {
        let entry = source_of(hip)?;
        Some(match entry.successor {
            Some((successor, release)) if successor == hip => Self::bare(successor, Some(release), None),
            // A release that is only known to have the name says nothing of those before it.
            _ => Self::bare(
                entry.hip?,
                entry.hip_life.added.filter(|_| !entry.added_by),
                entry.hip_life.removed,
            ),
        })
    }

    fn bare(hip: &'static str, from: Option<Version>, until: Option<Version>) -> Self {
        Self { hip, releases: Releases { from, until }, successor: None, advice: "" }
    }
}

/// A CUDA name that converts to `hip`. Of several, it is one that HIP has had for longest.
pub fn source_of(hip: &str) -> Option<&'static Entry> {
    crate::name(sources_of(hip).next()?.as_bytes())
}

/// All the CUDA names that convert to `hip`.
pub fn sources_of(hip: &str) -> impl Iterator<Item = &'static str> + use<> {
    TARGETS.get(hip).into_iter().flat_map(|names| names.split(' '))
}
