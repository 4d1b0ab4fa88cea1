//! `hipify.toml`. Flags and editor settings have the same type, and lie over it.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use hipify_analysis::{FileKind, Mode, Rule, Settings, Severity, Style, Warp};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Arch, Error, Release, Result, Target};

pub const CONFIG_FILE: &str = "hipify.toml";

/// Settings of hipify-ls.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(title = "hipify.toml")]
pub struct Config {
    /// The ROCm release to port to. Default: the one installed here, else 7.2.
    pub rocm: Option<Release>,
    /// The GPUs to port to. With none, the port must suit both wave sizes.
    pub arch: Vec<Arch>,
    /// Whether to rewrite the sources or keep CUDA's spelling. Default: convert.
    pub mode: Option<ModeSetting>,
    /// How wide a warp is after conversion. Default: cuda.
    pub warp: Option<WarpSetting>,
    /// How launches and built-in variables are written. Default: keep.
    pub style: Option<StyleSetting>,
    /// Convert names inside string literals too. Default: false.
    pub strings: Option<bool>,
    /// Prefer rocBLAS and its kin to the hip* libraries. Default: false.
    pub roc: Option<bool>,
    /// Rename cuDNN to MIOpen, although the arguments differ. Default: false.
    pub miopen: Option<bool>,
    /// Rename .cu files to .hip, and update the includes and build files that name them. Default: false.
    pub rename_files: Option<bool>,
    /// Where the support header lies: a file or a folder, relative to hipify.toml. Default: in the root.
    pub support_header: Option<PathBuf>,
    /// Files and folders to leave alone, written as in .gitignore.
    pub exclude: Vec<String>,
    /// More file name extensions to read, each with its language.
    pub extensions: BTreeMap<String, Language>,
    /// Severities by rule code.
    pub severity: BTreeMap<String, Level>,
    /// Your own renames, which win over the built-in tables.
    pub mappings: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ModeSetting {
    /// Rewrite the sources as HIP.
    Convert,
    /// Keep CUDA's spelling, and map it with the output of `hipify-ls header`.
    Header,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum WarpSetting {
    /// Keep CUDA's 32-lane warps, two to a 64-lane wave.
    Cuda,
    /// Use the whole wave, and report each assumption of 32.
    Native,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StyleSetting {
    /// Launches stay as they are written.
    Keep,
    /// hipLaunchKernelGGL, HIP_DYNAMIC_SHARED and hipThreadIdx_x.
    Macros,
    /// hipLaunchKernelGGL alone.
    LaunchMacro,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Cuda,
    Hip,
    Cpp,
    C,
    Header,
    CMake,
    Make,
}

impl From<Language> for FileKind {
    fn from(language: Language) -> Self {
        match language {
            Language::Cuda => Self::Cuda,
            Language::Hip => Self::Hip,
            Language::Cpp => Self::Cpp,
            Language::C => Self::C,
            Language::Header => Self::Header,
            Language::CMake => Self::CMake,
            Language::Make => Self::Make,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Neither reported nor converted.
    Off,
    Info,
    Warning,
    Error,
}

impl From<Level> for Option<Severity> {
    fn from(level: Level) -> Self {
        match level {
            Level::Off => None,
            Level::Info => Some(Severity::Info),
            Level::Warning => Some(Severity::Warning),
            Level::Error => Some(Severity::Error),
        }
    }
}

impl Config {
    /// The JSON schema of `hipify.toml`, in draft 7, which TOML editors read.
    pub fn schema() -> serde_json::Value {
        let generator = schemars::generate::SchemaSettings::draft07().into_generator();
        generator.into_root_schema_for::<Self>().to_value()
    }

    /// Editor settings. A key that is `null` is not set.
    pub fn from_json(mut settings: serde_json::Value) -> Result<Self> {
        match &mut settings {
            serde_json::Value::Object(keys) => keys.retain(|_, value| !value.is_null()),
            serde_json::Value::Null => return Ok(Self::default()),
            _ => {}
        }
        let config = serde_json::from_value(settings).map_err(|error| error.to_string());
        config.and_then(Self::validated).map_err(|why| Error::Invalid(format!("editor settings: {why}")))
    }

    /// The text of a `hipify.toml`, or an empty one, with this target and all else as it was.
    pub fn text_with_target(text: &str, rocm: Option<Release>, archs: Option<&[String]>) -> Result<String> {
        let invalid = |why: String| Error::Invalid(format!("{CONFIG_FILE}: {why}"));
        let mut document: toml_edit::DocumentMut = text.parse().map_err(|why| invalid(format!("{why}")))?;
        let mut set = |key: &str, mut value: toml_edit::Value| {
            if let Some(old) = document.get(key).and_then(toml_edit::Item::as_value) {
                *value.decor_mut() = old.decor().clone();
            }
            document[key] = toml_edit::Item::Value(value);
        };
        if let Some(Release(version)) = rocm {
            set("rocm", version.to_string().into());
        }
        if let Some(archs) = archs {
            archs.iter().try_for_each(|arch| arch.parse::<Arch>().map(drop)).map_err(invalid)?;
            set("arch", archs.iter().collect());
        }
        let lines = document.to_string().replace("\r\n", "\n");
        Ok(lines.replace('\n', hipify_analysis::line_end(text.as_bytes())))
    }

    /// Writes the target to the `hipify.toml` in `folder`, which is made if need be.
    pub fn set_target(folder: &Path, rocm: Option<Release>, archs: Option<&[String]>) -> Result<()> {
        let path = folder.join(CONFIG_FILE);
        let old = read_if_present(&path)?;
        let new = Self::text_with_target(old.as_deref().unwrap_or(""), rocm, archs)?;
        crate::write::replace_file(&path, new.as_bytes())
    }

    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(CONFIG_FILE);
        let Some(text) = read_if_present(&path)? else { return Ok(Self::default()) };
        let error = |message, span| Error::Config { path: path.clone(), message, span };
        let config: Self =
            toml::from_str(&text).map_err(|why| error(why.to_string().trim_end().into(), why.span()))?;
        config.validated().map_err(|message| error(message, None))
    }

    fn validated(self) -> std::result::Result<Self, String> {
        if let Some(code) = self.severity.keys().find(|code| Rule::with_code(code).is_none()) {
            return Err(format!("`{code}` under `severity` is not a rule; `hipify-ls explain` lists them"));
        }
        if let Some((name, _)) = self.mappings.iter().find(|(_, target)| target.trim().is_empty()) {
            return Err(format!("`{name}` under `mappings` has nothing to become"));
        }
        let is_inside = |path: &PathBuf| {
            path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        };
        if let Some(path) = self.support_header.as_ref().filter(|path| !is_inside(path)) {
            return Err(format!(
                "`support-header` must lie below {CONFIG_FILE}, and `{}` does not",
                path.display()
            ));
        }
        Ok(self)
    }

    /// What `over` sets wins; its excludes and tables add to these.
    pub(crate) fn under(mut self, over: Self) -> Self {
        self.exclude.extend(over.exclude);
        self.extensions.extend(over.extensions);
        self.severity.extend(over.severity);
        self.mappings.extend(over.mappings);
        Self {
            rocm: over.rocm.or(self.rocm),
            arch: if over.arch.is_empty() { self.arch } else { over.arch },
            mode: over.mode.or(self.mode),
            warp: over.warp.or(self.warp),
            style: over.style.or(self.style),
            strings: over.strings.or(self.strings),
            roc: over.roc.or(self.roc),
            miopen: over.miopen.or(self.miopen),
            rename_files: over.rename_files.or(self.rename_files),
            support_header: over.support_header.or(self.support_header),
            ..self
        }
    }

    pub(crate) fn settings(&self, target: &Target) -> Settings {
        Settings {
            rocm: target.rocm,
            archs: target.archs.clone(),
            mode: match self.mode {
                None | Some(ModeSetting::Convert) => Mode::Convert,
                Some(ModeSetting::Header) => Mode::Header,
            },
            warp: match self.warp {
                None | Some(WarpSetting::Cuda) => Warp::Cuda,
                Some(WarpSetting::Native) => Warp::Native,
            },
            style: match self.style {
                None | Some(StyleSetting::Keep) => Style::Keep,
                Some(StyleSetting::Macros) => Style::Macros,
                Some(StyleSetting::LaunchMacro) => Style::LaunchMacro,
            },
            strings: self.strings.unwrap_or(false),
            roc: self.roc.unwrap_or(false),
            miopen: self.miopen.unwrap_or(false),
            rename_files: self.rename_files.unwrap_or(false),
            severities: self.severity.iter().map(|(code, &level)| (code.clone(), level.into())).collect(),
            mappings: self.mappings.clone(),
        }
    }
}

fn read_if_present(path: &Path) -> Result<Option<String>> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => String::from_utf8(read.map_err(Error::io(path))?).map(Some).map_err(|_| Error::Config {
            path: path.into(),
            message: "TOML must be UTF-8".into(),
            span: None,
        }),
    }
}
