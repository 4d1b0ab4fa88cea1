//! The files of one folder, for following changes without walking the whole workspace again.

use std::path::{Path, PathBuf};

use crate::Workspace;

impl Workspace {
    /// The source and build files under `folder`. Empty if it is no folder, or a scan would not enter it.
    pub fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        let absolute = self.root().join(folder);
        let is_folder = absolute.symlink_metadata().is_ok_and(|found| found.is_dir());
        if !is_folder || self.belongs(&folder.join("any.cu")).is_none() {
            return Vec::new();
        }
        let mut part = self.clone().selecting(&[absolute]);
        part.context.clear();
        part.list().files.into_iter().map(|file| file.path).collect()
    }
}
