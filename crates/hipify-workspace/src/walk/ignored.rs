//! What ignore files cover, but may be part of the project all the same.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use super::folders::{entries_of, is_hidden};
use crate::out_dir::OUTPUT_MARK;
use crate::{Workspace, git};

/// An ignored folder may hold a data set of millions of files, so only this many entries of each are seen.
const MOST_ENTRIES: usize = 10_000;

/// A folder with one of these was made by a tool: a build tree, an environment, or CUDA's own headers.
const MARKS_OF_TOOLS: &[&str] = &[
    "CACHEDIR.TAG",
    "CMakeCache.txt",
    "conda-meta",
    "driver_types.h",
    "meson-info",
    "pyvenv.cfg",
    ".package-lock.json",
    OUTPUT_MARK,
];

/// An ignored file or folder, with its files. The paths are absolute.
pub(crate) struct Ignored {
    pub path: PathBuf,
    pub files: Vec<PathBuf>,
}

impl Workspace {
    pub(super) fn look_into(&self, path: PathBuf) -> Ignored {
        if path.is_symlink() || !path.is_dir() {
            return Ignored { files: Vec::from_iter(path.is_file().then(|| path.clone())), path };
        }
        let (mut files, mut folders, mut seen) = (Vec::new(), VecDeque::from([path.clone()]), 0);
        while let Some(folder) = folders.pop_front().filter(|_| seen < MOST_ENTRIES) {
            if MARKS_OF_TOOLS.iter().any(|mark| folder.join(mark).exists()) {
                continue;
            }
            let mut entries = entries_of(&folder).unwrap_or_default();
            entries.sort_unstable_by(|a, b| a.0.as_os_str().cmp(b.0.as_os_str()));
            seen += entries.len();
            for (path, file_type) in entries {
                let is_left_out = path.file_name().is_some_and(is_hidden)
                    || self.skipped.contains(&path)
                    || self.is_excluded(&path, file_type.is_dir());
                if !is_left_out && file_type.is_dir() {
                    folders.push_back(path);
                } else if !is_left_out && file_type.is_file() {
                    files.push(path);
                }
            }
        }
        Ignored { path, files }
    }

    /// The files at or below `ignored` that git tracks, as when the pattern `core` meets a folder of that name.
    pub(super) fn tracked_among(&self, ignored: &[PathBuf]) -> Vec<PathBuf> {
        let relevant = ignored.iter().filter(|path| self.kind(path).is_some() || path.is_dir());
        let folders: HashSet<_> = relevant.filter_map(|path| path.parent()).collect();
        let repositories: BTreeSet<_> = folders.into_iter().filter_map(git::repository_around).collect();
        let ignored: HashSet<_> = ignored.iter().map(PathBuf::as_path).collect();
        let is_wanted = |file: &PathBuf| {
            let is_visible = |path: &&Path| !path.file_name().is_some_and(is_hidden);
            file.ancestors().take_while(is_visible).any(|path| ignored.contains(path))
                && !self.skipped.iter().any(|folder| file.starts_with(folder))
                && !self.is_excluded(file, false)
                && file.is_file()
        };
        repositories.into_iter().flat_map(git::tracked_but_ignored).filter(is_wanted).collect()
    }
}
