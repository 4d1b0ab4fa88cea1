//! ROCm's releases, and the range of them that a row of the tables holds for.

use crate::Version;
use crate::generated::RELEASES;

#[derive(Debug, PartialEq)]
pub struct Release {
    pub rocm: Version,
    /// The version that HIP's own header gives.
    pub hip: Version,
    /// The oldest C++ standard that rocThrust and hipCUB accept, such as `17`.
    pub cxx_standard: &'static str,
    /// The tables are checked with this release's compiler. Others are known from AMD's documents.
    pub is_compiled: bool,
}

impl Release {
    /// Oldest first.
    pub const fn all() -> &'static [Self] {
        RELEASES
    }

    /// The default target.
    pub fn newest_compiled() -> &'static Self {
        RELEASES.iter().rfind(|release| release.is_compiled).expect("some release is compiled against")
    }

    /// The release that says the most of `rocm`: itself, else the last before it, else the oldest.
    pub fn nearest(rocm: Version) -> &'static Self {
        RELEASES.iter().rfind(|release| release.rocm <= rocm).unwrap_or(&RELEASES[0])
    }

    /// The ROCm whose `hip/hip_version.h` this is. The two were numbered alike until ROCm 10.0.
    pub fn of_version_header(text: &str) -> Option<Version> {
        let number = |define| text.lines().find_map(|line| line.strip_prefix(define)?.trim().parse().ok());
        let hip = Version::new(number("#define HIP_VERSION_MAJOR")?, number("#define HIP_VERSION_MINOR")?);
        let earlier = RELEASES.iter().rfind(|release| release.hip <= hip && release.hip.major == hip.major);
        Some(earlier.map_or(hip, |it| {
            Version::new(it.rocm.major, it.rocm.minor.saturating_add(hip.minor - it.hip.minor))
        }))
    }
}

/// Written as a Rust range: `..7.0` ends before 7.0, and `7.0..` starts with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Releases {
    pub from: Option<Version>,
    pub until: Option<Version>,
}

impl Releases {
    pub const ALL: Self = Self { from: None, until: None };

    pub fn contains(self, rocm: Version) -> bool {
        self.from.is_none_or(|from| from <= rocm) && self.until.is_none_or(|until| rocm < until)
    }
}

impl std::str::FromStr for Releases {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (from, until) =
            text.split_once("..").ok_or_else(|| format!("`{text}` is not a range such as 6.0..7.0"))?;
        let bound = |text: &str| (!text.is_empty()).then(|| text.parse()).transpose();
        Ok(Self { from: bound(from)?, until: bound(until)? })
    }
}
