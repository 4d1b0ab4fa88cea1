//! The ROCm release and the GPUs that a port is for.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{env, fmt, fs};

use hipify_mapping::Version;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Releases to offer in a picker, oldest first. Others are accepted too.
pub const ROCM_RELEASES: &[Version] = &[
    Version::new(6, 0),
    Version::new(6, 1),
    Version::new(6, 2),
    Version::new(6, 3),
    Version::new(6, 4),
    Version::new(7, 0),
    Version::new(7, 1),
    Version::new(7, 2),
    Version::new(10, 0),
];

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Gpu {
    pub arch: &'static str,
    pub products: &'static str,
    pub lanes: u8,
}

/// GPUs to offer in a picker. Others are accepted too.
pub const GPUS: &[Gpu] = &[
    Gpu { arch: "gfx908", products: "Instinct MI100", lanes: 64 },
    Gpu { arch: "gfx90a", products: "Instinct MI210, MI250, MI250X", lanes: 64 },
    Gpu { arch: "gfx942", products: "Instinct MI300A, MI300X, MI325X", lanes: 64 },
    Gpu { arch: "gfx950", products: "Instinct MI350X, MI355X", lanes: 64 },
    Gpu { arch: "gfx1030", products: "Radeon RX 6800, RX 6900, PRO W6800", lanes: 32 },
    Gpu { arch: "gfx1100", products: "Radeon RX 7900, PRO W7900", lanes: 32 },
    Gpu { arch: "gfx1101", products: "Radeon RX 7700, RX 7800", lanes: 32 },
    Gpu { arch: "gfx1151", products: "Ryzen AI Max", lanes: 32 },
    Gpu { arch: "gfx1200", products: "Radeon RX 9060", lanes: 32 },
    Gpu { arch: "gfx1201", products: "Radeon RX 9070, AI PRO R9700", lanes: 32 },
];

/// A ROCm release, such as "6.4".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, extend("pattern" = r"^\d+\.\d+(\.\d+)?$"))]
pub struct Release(#[schemars(with = "String")] pub Version);

impl FromStr for Release {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map(Self)
    }
}

impl TryFrom<String> for Release {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// An AMD GPU architecture, such as "gfx90a".
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, extend("pattern" = "^gfx[0-9a-f]{3,4}(:.*)?$"))]
pub struct Arch(String);

impl FromStr for Arch {
    type Err = String;

    /// Features such as `:xnack+` are dropped: no rule depends on them.
    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.split(':').next().unwrap_or(text).to_ascii_lowercase();
        match name.strip_prefix("gfx") {
            Some(id) if matches!(id.len(), 3 | 4) && id.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                Ok(Self(name))
            }
            _ => Err(format!("`{text}` is not an AMD GPU architecture such as gfx90a or gfx1100")),
        }
    }
}

impl TryFrom<String> for Arch {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// What chose the ROCm release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TargetSource {
    /// A flag or an editor setting.
    Override,
    ConfigFile,
    /// The ROCm in this folder.
    Installed(PathBuf),
    Default,
}

impl fmt::Display for TargetSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Override => f.write_str("as asked"),
            Self::ConfigFile => write!(f, "from {}", crate::CONFIG_FILE),
            Self::Installed(folder) => write!(f, "installed in {}", folder.display()),
            Self::Default => f.write_str("the default"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub rocm: Version,
    pub archs: Vec<String>,
    pub source: TargetSource,
}

impl Target {
    pub(crate) fn resolve(overridden: Option<Release>, configured: Option<Release>, archs: &[Arch]) -> Self {
        let (rocm, source) = (overridden.map(|release| (release.0, TargetSource::Override)))
            .or(configured.map(|release| (release.0, TargetSource::ConfigFile)))
            .or_else(installed_rocm)
            .unwrap_or((hipify_analysis::Settings::default().rocm, TargetSource::Default));
        Self { rocm, archs: archs.iter().map(|arch| arch.0.clone()).collect(), source }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gpus = if self.archs.is_empty() { "both wave sizes".into() } else { self.archs.join(", ") };
        write!(f, "ROCm {} ({}), {gpus}", self.rocm, self.source)
    }
}

fn installed_rocm() -> Option<(Version, TargetSource)> {
    let folders = match env::var_os("ROCM_PATH").or_else(|| env::var_os("HIP_PATH")) {
        Some(folder) => vec![PathBuf::from(folder)],
        None => vec!["/opt/rocm".into(), "/usr".into()],
    };
    folders.into_iter().find_map(|folder| Some((release_in(&folder)?, TargetSource::Installed(folder))))
}

/// AMD's packages have a version file; those of Linux distributions have only the header.
fn release_in(folder: &Path) -> Option<Version> {
    if let Ok(version) = fs::read_to_string(folder.join(".info/version")) {
        return version.trim().split('-').next()?.parse().ok();
    }
    let header = fs::read_to_string(folder.join("include/hip/hip_version.h")).ok()?;
    let number = |define| header.lines().find_map(|line| line.strip_prefix(define)?.trim().parse().ok());
    Some(Version::new(number("#define HIP_VERSION_MAJOR")?, number("#define HIP_VERSION_MINOR")?))
}
