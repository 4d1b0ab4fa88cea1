//! Reading folders. This runs on rayon's threads, since a limit may forbid the start of any other.

use std::ffi::OsStr;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use hipify_analysis::FileKind;
use ignore::{IncrementalIgnore, WalkBuilder};
use rayon::prelude::*;

use crate::out_dir::OUTPUT_MARK;
use crate::{Workspace, git};

/// With absolute paths.
pub(super) enum Found {
    File(PathBuf, FileKind),
    /// A file whose name gives no kind.
    Other(PathBuf),
    Link(PathBuf),
    /// A file or folder, which is not entered.
    Excluded(PathBuf),
    /// The same.
    Ignored(PathBuf),
    Submodule(PathBuf),
    Unreadable(PathBuf, String),
}

struct Walk<'a> {
    workspace: &'a Workspace,
    start: &'a Path,
    /// One for each thread, since they cache what they read.
    rules: Vec<Mutex<IncrementalIgnore>>,
}

impl Workspace {
    /// What lies in `start`, and in the folders below it if `is_deep`.
    pub(super) fn walk(&self, start: &Path, is_deep: bool) -> Vec<Found> {
        let mut rules = ignore_rules(start);
        // The first question reads the topmost rules, which the copies then share.
        rules.matched(OUTPUT_MARK, false);
        let rules = (0..rayon::current_num_threads()).map(|_| Mutex::new(rules.clone())).collect();
        let walk = Walk { workspace: self, start, rules };
        let (mut found, mut level) = (Vec::new(), vec![start.to_owned()]);
        while !level.is_empty() {
            let contents: Vec<_> = level.par_iter().map(|folder| walk.read(folder)).collect();
            level.clear();
            for (entries, folders) in contents {
                found.extend(entries);
                level.extend(folders.into_iter().filter(|_| is_deep));
            }
        }
        found
    }
}

impl Walk<'_> {
    /// The entries of one folder, and the folders to go on with.
    fn read(&self, folder: &Path) -> (Vec<Found>, Vec<PathBuf>) {
        let (mut found, mut folders) = (Vec::new(), Vec::new());
        let entries = match entries_of(folder) {
            Ok(entries) => entries,
            Err(error) => return (vec![Found::Unreadable(folder.into(), error.to_string())], folders),
        };
        if folder != self.start && entries.iter().any(|(path, _)| path.ends_with(OUTPUT_MARK)) {
            return (found, folders);
        }
        let rules = &self.rules[rayon::current_thread_index().unwrap_or(0) % self.rules.len()];
        let mut rules = rules.lock().unwrap_or_else(PoisonError::into_inner);
        for (path, file_type) in entries {
            let name = path.file_name().unwrap_or_default();
            if name == git::MODULES_FILE {
                found.extend(git::submodules_of(folder).into_iter().map(Found::Submodule));
                found.push(Found::File(path.clone(), FileKind::Unconverted));
            }
            let kind = self.workspace.kind(&path);
            if is_hidden(name) || self.workspace.skipped.contains(&path) {
                continue;
            }
            let inside = path.strip_prefix(self.start).unwrap_or(&path);
            if self.workspace.is_excluded(&path, file_type.is_dir()) {
                found.push(Found::Excluded(path));
            } else if rules.matched(inside, file_type.is_dir()).is_ignore() {
                found.push(Found::Ignored(path));
            } else if file_type.is_dir() {
                folders.push(path);
            } else if file_type.is_symlink() {
                found.push(Found::Link(path));
            } else if file_type.is_file() {
                found.push(match kind {
                    Some(kind) => Found::File(path, kind),
                    None => Found::Other(path),
                });
            }
        }
        (found, folders)
    }
}

pub(super) fn entries_of(folder: &Path) -> io::Result<Vec<(PathBuf, FileType)>> {
    fs::read_dir(folder)?
        .map(|entry| entry.and_then(|entry| Ok((entry.path(), entry.file_type()?))))
        .collect()
}

/// Obeys `.gitignore` in an unpacked archive too, but never one from above the repository or archive.
pub(crate) fn walker(start: &Path) -> WalkBuilder {
    let in_git = git::repository_around(start).is_some();
    let mut builder = WalkBuilder::new(start);
    builder.hidden(false).require_git(in_git).parents(in_git).git_global(in_git);
    builder
}

/// Answers for paths relative to `start`.
pub(crate) fn ignore_rules(start: &Path) -> IncrementalIgnore {
    walker(start).build_matchers().pop().expect("there is a matcher for each start")
}

pub(crate) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}
