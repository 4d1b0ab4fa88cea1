//! The ROCm release and the GPUs that a port is for.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{env, fmt, fs};

use hipify_mapping::Version;
use schemars::JsonSchema;
use serde::Deserialize;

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
    let (release, folder) = folders.iter().find_map(|folder| installation_in(folder))?;
    Some((release, TargetSource::Installed(folder)))
}

/// Since ROCm 10.0 each release has a folder such as `core-10.0`, and only a package manager links one above it.
fn installation_in(folder: &Path) -> Option<(Version, PathBuf)> {
    let installation = |folder: PathBuf| Some((release_in(&folder)?, folder));
    installation(folder.to_owned()).or_else(|| {
        let children = fs::read_dir(folder).ok()?.flatten();
        let cores = children.filter(|child| child.file_name().to_string_lossy().starts_with("core-"));
        cores.filter_map(|core| installation(core.path())).max()
    })
}

/// AMD's packages have a version file; those of Linux distributions have only the header.
fn release_in(folder: &Path) -> Option<Version> {
    let read = |file: &str| fs::read_to_string(folder.join(file)).ok();
    let stated = read(".info/version").and_then(|version| version.trim().split('-').next()?.parse().ok());
    stated.or_else(|| hipify_mapping::Release::of_version_header(&read("include/hip/hip_version.h")?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn install(folder: &Path, hip_minor: u16) {
        fs::create_dir_all(folder.join("include/hip")).unwrap();
        let header = format!("#define HIP_VERSION_MAJOR 7\n#define HIP_VERSION_MINOR {hip_minor}\n");
        fs::write(folder.join("include/hip/hip_version.h"), header).unwrap();
    }

    #[test]
    fn the_newest_core_is_found_by_its_hip_unless_one_is_linked() {
        let root = tempfile::tempdir().unwrap();
        install(&root.path().join("core-7.14"), 14);
        install(&root.path().join("core-10.1"), 16);
        assert_eq!(installation_in(root.path()), Some((Version::new(10, 1), root.path().join("core-10.1"))));
        install(root.path(), 2);
        assert_eq!(installation_in(root.path()), Some((Version::new(7, 2), root.path().to_owned())));
    }
}
