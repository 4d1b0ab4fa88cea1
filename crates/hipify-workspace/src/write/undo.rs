//! Taking a conversion back.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use hipify_analysis::support::Pieces;
use rayon::prelude::*;

use super::journal::{self, Entry};
use super::store::{self, Conversion, Store};
use super::{Permissions, Write, apply, flush, stage};
use crate::{Error, Problem, Result, walk};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Undone {
    /// Back as they were, or removed because the conversion made them.
    pub restored: Vec<PathBuf>,
    /// Left alone, mostly because they were edited since. They stay on record for another undo.
    pub kept: Vec<Problem>,
    /// As [`super::Outcome::notes`], and the files in which edited text was saved.
    pub notes: Vec<Problem>,
    /// How many conversions are still on record.
    pub remaining: usize,
}

/// The root of the latest conversion on record: the nearest one at or above `path`, or one below it.
pub fn undo_root(path: &Path) -> Result<PathBuf> {
    let path = crate::workspace::canonical(path)?;
    let dated = |root: &Path| {
        // A kill can leave a store with no record. It counts as the oldest, and undo removes it.
        let written = |last| store::path(root, last).metadata().ok()?.modified().ok();
        root.join(store::FOLDER)
            .is_dir()
            .then(|| (store::conversions(root).pop().and_then(written), root.to_owned()))
    };
    let is_folder = |entry: &ignore::DirEntry| {
        entry.file_type().is_some_and(|kind| kind.is_dir()) && !walk::is_hidden(entry.file_name())
    };
    let below =
        walk::walker(&path).filter_entry(is_folder).build().flatten().filter_map(|entry| dated(entry.path()));
    let latest = path.ancestors().find_map(dated).into_iter().chain(below).max();
    latest.map(|(_, root)| root).ok_or(Error::NothingToUndo(path))
}

/// What becomes of files that were edited or removed after the conversion.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edited {
    Stay,
    /// They are restored too, and the edited text is saved beside them.
    SetAside,
}

/// Takes back the last conversion in `root`, with the interrupted ones that it completed.
pub fn undo(root: &Path) -> Result<Undone> {
    undo_last(root, Edited::Stay)
}

/// Like [`undo`], but also restores the files that were edited since. Their text is kept in `NAME.bak`.
pub fn force_undo(root: &Path) -> Result<Undone> {
    undo_last(root, Edited::SetAside)
}

fn undo_last(root: &Path, edited: Edited) -> Result<Undone> {
    let (store, mut conversions) = open(root)?;
    let mut undone = Undone::default();
    let mut next = conversions.pop();
    while let Some(conversion) = next {
        undo_one(root, &store, conversion, edited, &mut undone)?;
        next = conversions.pop_if(|earlier| !earlier.finished && undone.kept.is_empty());
    }
    undone.restored.sort();
    undone.restored.dedup();
    undone.kept.sort();
    undone.remaining = store.conversions().len();
    Ok(undone)
}

/// Drops the record of the last conversion in `root`, and changes no file.
pub fn forget_undo(root: &Path) -> Result<()> {
    let (store, conversions) = open(root)?;
    let last = conversions.last().map(|&conversion| store.path(conversion));
    last.iter().try_for_each(|path| fs::remove_file(path).map_err(Error::io(path)))
}

fn open(root: &Path) -> Result<(Store, Vec<Conversion>)> {
    let store = root.join(store::FOLDER).is_dir().then(|| Store::lock(root)).transpose()?;
    let opened = store.map(|store| (store.conversions(), store)).filter(|(found, _)| !found.is_empty());
    opened.map(|(found, store)| (store, found)).ok_or_else(|| Error::NothingToUndo(root.to_owned()))
}

pub(super) fn undo_one(
    root: &Path,
    store: &Store,
    conversion: Conversion,
    edited: Edited,
    undone: &mut Undone,
) -> Result<()> {
    let record = store.path(conversion);
    let bytes = fs::read(&record).map_err(Error::io(&record))?;
    let entries = journal::decode(&bytes).map_err(|why| Error::NothingWritten(Problem::new(&record, why)))?;
    // If this run is killed, the next one finds the files half restored, and tidies up.
    let conversion = store.mark(conversion, false).map_err(Error::io(&record))?;
    let record = store.path(conversion);
    let is_whole = restore(root, &entries, edited, undone);
    if matches!(is_whole, Ok(true)) {
        return fs::remove_file(&record).map_err(Error::io(&record));
    }
    let restored: HashSet<_> = undone.restored.iter().map(PathBuf::as_path).collect();
    let left: Vec<_> = entries.into_iter().filter(|entry| !restored.contains(entry.path)).collect();
    // If this fails, the longer record stays, which undoes rightly too.
    if is_whole.is_ok() {
        store.save(conversion, &left).ok();
    }
    store.mark(conversion, true).ok();
    is_whole.map(drop)
}

/// Whether every file is back. What is back is on disk, so its copy in the record may go.
fn restore(root: &Path, entries: &[Entry], edited: Edited, undone: &mut Undone) -> Result<bool> {
    let reversals: Vec<_> = entries.par_iter().map(|entry| reversal(root, entry, edited)).collect();
    let (mut writes, mut backups) = (Vec::new(), Vec::new());
    for (entry, reversal) in entries.iter().zip(reversals) {
        match reversal {
            Ok(Some(Reversal { write, backup })) => {
                writes.push(write);
                backups.extend(backup);
            }
            Ok(None) => {}
            Err(why) => undone.kept.push(Problem::new(entry.path, why)),
        }
    }
    let backup_paths: HashSet<_> = backups.iter().map(|backup| backup.path.clone()).collect();
    let saved = |path: &PathBuf| Problem::new(path, "it holds the text that was edited after the conversion");
    // Files that stay converted may include the support header, so it goes only after all of them.
    let is_support = |write: &mut Write| write.old.as_deref().and_then(Pieces::in_header).is_some();
    let support: Vec<_> = writes.extract_if(.., is_support).collect();
    writes.append(&mut backups);
    for writes in [writes, support] {
        let mut outcome = apply(root, &writes)?;
        let (backups, restored): (Vec<_>, Vec<_>) =
            outcome.written.into_iter().partition(|path| backup_paths.contains(path));
        undone.restored.extend(restored);
        undone.notes.extend(backups.iter().map(saved).chain(outcome.notes));
        undone.kept.append(&mut outcome.failed);
        if !undone.kept.is_empty() {
            break;
        }
    }
    // A killed undo may have renamed files without flushing their folders.
    let flushed = flush::folders_of(root, entries.iter().map(|entry| entry.path));
    flushed.map_err(|problem| Error::Invalid(problem.to_string()))?;
    Ok(undone.kept.is_empty())
}

struct Reversal<'a> {
    write: Write<'a>,
    /// Saves the edited text that `write` replaces.
    backup: Option<Write<'a>>,
}

/// `None` if the file is as it was before the conversion.
fn reversal<'a>(root: &Path, entry: &Entry<'a>, edited: Edited) -> io::Result<Option<Reversal<'a>>> {
    let path = root.join(entry.path);
    let current = stage::read_plain_file(&path)?;
    if current.as_deref() == entry.old {
        return Ok(None);
    }
    // A power cut leaves a file that was not flushed empty, or filled with zeros. That is no edit to protect.
    let is_blank = current.as_ref().is_some_and(|text| text.iter().all(|byte| *byte == 0));
    let is_edited = !is_blank && current.as_deref().map(journal::hash) != entry.new_hash;
    if is_edited && edited == Edited::Stay {
        let what = if current.is_some() { "edited" } else { "removed" };
        return Err(io::Error::other(format!("it was {what} after the conversion")));
    }
    let backup = current.clone().filter(|_| is_edited).map(|text| {
        Write::new(&backup_path(root, entry.path), None, Some(text.into()))
            .moved_from(path.clone())
            .essential()
    });
    // Only `rename-files` removes a file, whose attributes then went to the new name.
    let renamed = path.with_extension("hip");
    let permissions = match entry.mode {
        Some(_) if renamed.is_file() => Permissions::MovedFrom(renamed),
        Some(mode) => Permissions::Mode(mode),
        None => Permissions::Usual,
    };
    let write = Write::new(entry.path, None, entry.old.map(Cow::Borrowed));
    Ok(Some(Reversal { write: Write { old: current.map(Cow::Owned), permissions, ..write }, backup }))
}

fn backup_path(root: &Path, path: &Path) -> PathBuf {
    let numbered = (2..).map(|number| format!("{number}.bak"));
    let mut names =
        ["bak".to_owned()].into_iter().chain(numbered).map(|ending| path.with_added_extension(ending));
    names.find(|name| root.join(name).symlink_metadata().is_err()).expect("there are more names than files")
}
