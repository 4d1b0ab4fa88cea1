//! What git knows of a project: its top folder, its submodules, and the files that it tracks.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use bstr::ByteSlice;

use crate::walk;

pub(crate) const MODULES_FILE: &str = ".gitmodules";

/// The top folder of the repository that holds the absolute `path`.
pub(crate) fn repository_around(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// Whether `folder` only happens to lie in the repository: it is ignored, and git tracks nothing in it.
pub(crate) fn leaves_out(top: &Path, folder: &Path) -> bool {
    let inside = folder.strip_prefix(top).unwrap_or(folder);
    walk::ignore_rules(top).matched(inside, true).is_ignore()
        && !tracked_but_ignored(top).iter().any(|file| file.starts_with(folder))
}

/// Absolute paths. Empty if git is not installed or cannot read the repository.
pub(crate) fn tracked_but_ignored(top: &Path) -> Vec<PathBuf> {
    let mut git = Command::new("git");
    git.current_dir(top).stdin(Stdio::null()).env_remove("GIT_INDEX_FILE");
    // Named outright, a repository is also read by root in a container. Its settings must then start no program.
    git.args(["--git-dir=.git", "--work-tree=.", "-c", "core.fsmonitor="]);
    git.args(["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]);
    let listed = git.output().map(|output| output.stdout).unwrap_or_default();
    let names = listed.split_str("\0").filter(|name| !name.is_empty());
    names.filter_map(|name| Some(top.join(name.to_path().ok()?))).collect()
}

/// The absolute paths of the submodules that the `.gitmodules` in `folder` lists.
pub(crate) fn submodules_of(folder: &Path) -> Vec<PathBuf> {
    let text = fs::read(folder.join(MODULES_FILE)).unwrap_or_default();
    hipify_analysis::submodules(&text).map(|(_, path)| folder.join(path)).collect()
}

/// The innermost submodule at or above the absolute `path`.
pub(crate) fn submodule_around(path: &Path) -> Option<PathBuf> {
    path.ancestors().skip(1).flat_map(submodules_of).filter(|submodule| path.starts_with(submodule)).max()
}
