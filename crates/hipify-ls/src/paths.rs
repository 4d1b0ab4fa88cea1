//! How paths are spelled in the output.

use std::path::{Component, Path, PathBuf};

/// Turns paths under a root into paths that mean something from the current folder.
pub struct Paths {
    root: PathBuf,
    current: PathBuf,
}

impl Paths {
    pub fn new(root: &Path) -> Self {
        let current = dunce::canonicalize(".").unwrap_or_else(|_| root.to_owned());
        Self { root: root.to_owned(), current }
    }

    /// For people: absolute if the file is not below the current folder.
    pub fn shown(&self, path: &Path) -> PathBuf {
        let absolute = self.root.join(path);
        match absolute.strip_prefix(&self.current) {
            Ok(inside) if inside == Path::new("") => Component::CurDir.as_os_str().into(),
            Ok(inside) => inside.to_owned(),
            Err(_) => absolute,
        }
    }

    /// For programs: relative to the root if the file is not below the current folder.
    pub fn relative(&self, path: &Path) -> PathBuf {
        Some(self.shown(path)).filter(|shown| shown.is_relative()).unwrap_or_else(|| path.to_owned())
    }

    /// Absolute, with links resolved.
    pub fn current(&self) -> &Path {
        &self.current
    }
}

/// With `/` between its parts on every system.
pub fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
