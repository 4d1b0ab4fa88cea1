//! Waiting for the disk, so that a power cut cannot take both the old text and the new.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use rayon::prelude::*;

use crate::Problem;

/// Starts writing a file out without waiting, so that many files share one commit of the file system.
#[cfg(target_os = "linux")]
pub(super) fn begin(file: &File) {
    rustix::fs::fadvise(file, 0, None, rustix::fs::Advice::DontNeed).ok();
}

#[cfg(not(target_os = "linux"))]
pub(super) fn begin(_: &File) {}

pub(super) fn file(path: &Path) -> io::Result<()> {
    // Windows flushes only what is open for writing.
    File::options().read(true).write(cfg!(windows)).open(path)?.sync_all()
}

/// Makes the renames and removals in a folder last.
pub(super) fn folder(path: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, NotFound, PermissionDenied, Unsupported};
    match File::open(path).and_then(|folder| folder.sync_all()) {
        // Windows and some network file systems cannot flush a folder, and one that is gone needs no flush.
        Err(error) if matches!(error.kind(), InvalidInput | NotFound | PermissionDenied | Unsupported) => {
            Ok(())
        }
        flushed => flushed,
    }
}

/// Flushes the folders of `files`, which are relative to `root`.
pub(super) fn folders_of<'a>(root: &Path, files: impl Iterator<Item = &'a Path>) -> Result<(), Problem> {
    let folders: HashSet<_> = files.filter_map(Path::parent).collect();
    folders.into_par_iter().try_for_each(|path| {
        folder(&root.join(path))
            .map_err(|error| Problem::new(path, format!("cannot be flushed to disk: {error}")))
    })
}
