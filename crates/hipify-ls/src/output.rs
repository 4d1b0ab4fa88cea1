//! The file that a flag names for a report or for statistics.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::ensure;
use hipify_workspace::{CONFIG_FILE, Workspace};

use crate::terminal;

pub enum Output<'a> {
    Standard,
    File(&'a Path),
}

impl<'a> Output<'a> {
    /// Refuses a file of the project: `-o main.cu` is a slip, never a wish.
    pub fn named(path: &'a Path, workspace: &Workspace) -> anyhow::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Standard);
        }
        protect_settings(path)?;
        let is_source = names_of(path).any(|name| workspace.kind(&name).is_some());
        ensure!(!is_source, "{} is the name of a source or build file", path.display());
        Ok(Self::File(path))
    }

    pub fn write(&self, text: &[u8]) -> anyhow::Result<()> {
        match self {
            Self::Standard => terminal::print(|out| out.write_all(text)),
            Self::File(path) => Ok(hipify_workspace::replace_file(path, text)?),
        }
    }
}

impl fmt::Display for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard => f.write_str("to standard output"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// Fails if writing to `path` would replace settings, ours or git's, or an undo record.
pub fn protect_settings(path: &Path) -> anyhow::Result<()> {
    let holds_settings = |path: PathBuf| {
        let name = path.file_name().unwrap_or_default();
        [CONFIG_FILE, ".gitignore", ".gitmodules", ".ignore"]
            .iter()
            .any(|other| name.eq_ignore_ascii_case(other))
            || path.iter().any(|part| part == ".git" || part == ".hipify-undo")
    };
    ensure!(
        !names_of(path).any(holds_settings),
        "{} holds settings or records; name another file",
        path.display()
    );
    Ok(())
}

/// As given, and as a link leads on.
fn names_of(path: &Path) -> impl Iterator<Item = PathBuf> {
    [path.to_owned()].into_iter().chain(fs::canonicalize(path))
}
