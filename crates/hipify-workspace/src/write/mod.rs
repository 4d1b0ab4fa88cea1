//! The one writer.
//!
//! It records the old bytes, writes every new text beside its file, flushes both to disk, and only then
//! renames each into place. So a kill or a power cut leaves every file wholly old or wholly new, and a full
//! disk leaves all of them old.

mod attributes;
mod flush;
mod interrupted;
mod journal;
mod recorded;
mod stage;
mod store;
mod undo;

use std::borrow::Cow;
use std::fs;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::{Error, Problem, Result, limits};
pub(crate) use attributes::give_to_owner_of_folder;
pub use interrupted::{finish_interrupted, is_unfinished};
pub use recorded::{Recorded, Resaved, last_changes, mark_resaved, mark_restored};
use stage::Staged;
use store::Store;
pub use undo::{Undone, force_undo, forget_undo, undo, undo_root};

/// A change to one file. `None` stands for a file that does not exist.
pub(crate) struct Write<'a> {
    pub path: PathBuf,
    /// What the file must hold for the write to go ahead.
    pub old: Option<Cow<'a, [u8]>>,
    pub new: Option<Cow<'a, [u8]>>,
    /// For a new file.
    pub permissions: Permissions,
    /// If this write cannot be made, none is.
    pub essential: bool,
    /// An editor makes this change; it is only recorded for undo.
    pub record_only: bool,
}

pub(crate) enum Permissions {
    Usual,
    /// Those of the file that this one is a copy of. The copy is the user's own.
    Of(PathBuf),
    /// The owner and all attributes of the file that this one succeeds.
    MovedFrom(PathBuf),
    Mode(u32),
}

impl<'a> Write<'a> {
    pub fn new(path: &Path, old: Option<&'a [u8]>, new: Option<Cow<'a, [u8]>>) -> Self {
        let (path, old) = (path.to_owned(), old.map(Cow::Borrowed));
        Self { path, old, new, permissions: Permissions::Usual, essential: false, record_only: false }
    }

    /// Replaces whatever the file holds now.
    pub fn over(root: &Path, path: &Path, new: Vec<u8>) -> Self {
        let absolute = root.join(path);
        let old = absolute.is_file().then(|| fs::read(absolute).ok()).flatten();
        Self { old: old.map(Cow::Owned), ..Self::new(path, None, Some(new.into())) }
    }

    pub fn essential(self) -> Self {
        Self { essential: true, ..self }
    }

    pub fn permissions_of(self, file: PathBuf) -> Self {
        Self { permissions: Permissions::Of(file), ..self }
    }

    pub fn moved_from(self, file: PathBuf) -> Self {
        Self { permissions: Permissions::MovedFrom(file), ..self }
    }
}

/// When to keep the old bytes for [`undo`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Record {
    Always,
    IfOverwriting,
    Never,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// Wholly new, or removed.
    pub written: Vec<PathBuf>,
    /// Wholly as they were.
    pub failed: Vec<Problem>,
    /// Files that were written, but lost something that a new file cannot have, such as a hard link.
    pub notes: Vec<Problem>,
    /// Whether [`undo`] can take this back.
    pub recorded: bool,
}

pub(crate) fn commit(root: &Path, mut writes: Vec<Write>, record: Record) -> Result<Outcome> {
    writes.retain(|write| write.old != write.new);
    if record == Record::Never || writes.is_empty() {
        return apply(root, &writes);
    }
    let store = Store::lock(root)?;
    if record == Record::IfOverwriting && writes.iter().all(|write| write.old.is_none()) {
        return apply(root, &writes);
    }
    let conversion = store.begin(&writes.iter().collect::<Vec<_>>())?;
    let outcome = apply(root, &writes);
    let written = outcome.as_ref().map_or(&[][..], |outcome| &outcome.written);
    let is_done =
        |write: &&Write| write.record_only && outcome.is_ok() || written.binary_search(&write.path).is_ok();
    let done: Vec<_> = writes.iter().filter(is_done).collect();
    store.finish(conversion, &done, done.len() == writes.len());
    outcome.map(|outcome| Outcome { recorded: !done.is_empty(), ..outcome })
}

fn apply(root: &Path, writes: &[Write]) -> Result<Outcome> {
    limits::with_threads_for_disk(writes.len(), || stage_and_rename(root, writes))
}

fn stage_and_rename<'a>(root: &Path, writes: &'a [Write<'a>]) -> Result<Outcome> {
    let writes: Vec<_> = writes.iter().filter(|write| !write.record_only).collect();
    let folders = stage::Folders::prepare(root, &writes);
    let attempts: Vec<_> = writes.par_iter().map(|write| Staged::new(root, write, &folders)).collect();
    // Where only new files are made, a power cut can lose nothing that was there.
    let must_flush = writes.iter().any(|write| write.old.is_some());
    let flushed = |attempt: io::Result<Option<Staged<'a>>>| match attempt? {
        Some(file) if must_flush => file.flush().map(|()| Some(file)),
        unflushed => Ok(unflushed),
    };
    // All files are written before the first is flushed, so that the file system can take them together.
    let attempts: Vec<_> = attempts.into_par_iter().map(flushed).collect();
    let mut outcome = Outcome::default();
    let mut staged = Vec::new();
    for (write, attempt) in writes.iter().zip(attempts) {
        match attempt {
            Ok(ready) => staged.extend(ready),
            Err(error) if write.essential || stage::is_full(&error) => {
                return Err(Error::NothingWritten(Problem::new(&write.path, error)));
            }
            Err(error) => outcome.failed.push(Problem::new(&write.path, error)),
        }
    }

    // New files come first and removals last, so that no text is ever missing, nor a header that it includes.
    staged.sort_by_key(Staged::turn);
    for turn in staged.chunk_by_mut(|a, b| a.turn() == b.turn()) {
        let results: Vec<_> = turn.par_iter_mut().map(|file| (file.write, file.finish())).collect();
        let mut must_stop = false;
        for (write, result) in results {
            must_stop |= write.essential && result.is_err();
            match result {
                Ok(losses) => {
                    outcome.written.push(write.path.clone());
                    outcome.notes.extend(losses.iter().map(|loss| Problem::new(&write.path, loss)));
                }
                Err(error) => outcome.failed.push(Problem::new(&write.path, error)),
            }
        }
        if must_flush {
            let flushed = flush::folders_of(root, turn.iter().map(|file| &*file.write.path));
            must_stop |= flushed.is_err();
            outcome.failed.extend(flushed.err());
        }
        if must_stop {
            break;
        }
    }
    let untried = staged.iter().filter(|file| !file.is_tried());
    outcome
        .failed
        .extend(untried.map(|file| Problem::new(&file.write.path, "a file that it needs was not written")));
    outcome.written.sort();
    outcome.failed.sort();
    outcome.notes.sort();
    Ok(outcome)
}

/// Makes a folder and those above it.
pub(crate) fn create_folders(folder: &Path) -> Result<()> {
    let missing: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    fs::create_dir_all(folder).map_err(Error::io(folder))?;
    missing.into_iter().rev().for_each(give_to_owner_of_folder);
    Ok(())
}

/// Writes one file that the user named, whole or not at all. A link is followed, and `/dev/stdout` works.
pub fn replace_file(path: &Path, text: &[u8]) -> Result<()> {
    // A stream may be redirected to a file, whose earlier text must stay.
    let is_stream =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|name| path.starts_with(name));
    if is_stream || path.exists() && !path.is_file() {
        let appended =
            fs::File::options().append(true).open(path).and_then(|mut stream| stream.write_all(text));
        return appended.map_err(Error::io(path));
    }
    let target = dunce::canonicalize(path).unwrap_or_else(|_| Path::new(".").join(path));
    let (folder, name) = split(&target)?;
    create_folders(folder)?;
    commit_all(folder, vec![Write::over(folder, name, text.to_vec())]).map(drop)
}

/// Replaces `old` by `new` in one file. With a `backup_suffix`, `old` is first saved beside it, unless an
/// earlier backup is there. Gives what [`Outcome::notes`] would.
pub fn rewrite_file(
    path: &Path,
    old: &[u8],
    new: &[u8],
    backup_suffix: Option<&str>,
) -> Result<Vec<Problem>> {
    let (folder, name) = split(path)?;
    let backup = backup_suffix.map(|suffix| name.with_added_extension(suffix));
    let backup = backup.filter(|backup| folder.join(backup).symlink_metadata().is_err());
    let save = backup.map(|backup| Write::new(&backup, None, Some(old.into())).permissions_of(path.into()));
    commit_all(folder, save.into_iter().chain([Write::new(name, Some(old), Some(new.into()))]).collect())
}

fn split(path: &Path) -> Result<(&Path, &Path)> {
    let parts = path.parent().zip(path.file_name().map(Path::new));
    parts.ok_or_else(|| Error::Invalid(format!("{} is not a file name", path.display())))
}

fn commit_all(folder: &Path, writes: Vec<Write>) -> Result<Vec<Problem>> {
    let writes = writes.into_iter().map(Write::essential).collect();
    let placed = |problem: Problem| Problem { path: folder.join(problem.path), ..problem };
    match commit(folder, writes, Record::Never).map(|mut outcome| (outcome.failed.pop(), outcome.notes)) {
        Ok((Some(problem), _)) | Err(Error::NothingWritten(problem)) => {
            Err(Error::Invalid(placed(problem).to_string()))
        }
        other => other.map(|(_, notes)| notes.into_iter().map(placed).collect()),
    }
}
