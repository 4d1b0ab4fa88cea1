//! What only the file system knows of a project.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Paths are relative to the project's root.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub support_place: SupportPlace,
    /// The symbolic links to each file that has any.
    pub links: BTreeMap<PathBuf, Vec<PathBuf>>,
    /// False where files are converted one by one, so that some may be unknown.
    pub has_all_files: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SupportPlace {
    /// Under the usual name, or the next that no file of the user's has.
    InFolder(PathBuf),
    /// The `support-header` setting.
    Chosen(PathBuf),
}

impl Default for SupportPlace {
    fn default() -> Self {
        Self::InFolder(PathBuf::new())
    }
}

impl Layout {
    /// A file's own path and those of its links. A compiler reads a relative include from the one it was given.
    pub(crate) fn names_of<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Path> {
        [path].into_iter().chain(self.links.get(path).into_iter().flatten().map(PathBuf::as_path))
    }
}
