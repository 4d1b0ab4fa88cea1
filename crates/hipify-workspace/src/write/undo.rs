//! Taking a conversion back.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use hipify_analysis::support::Pieces;

use super::journal::{self, Entry};
use super::store::{self, Conversion, Store};
use super::{Permissions, Write, apply, stage};
use crate::{Error, Problem, Result, walk};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Undone {
    /// Back as they were, or removed because the conversion made them.
    pub restored: Vec<PathBuf>,
    /// Left alone, mostly because they were edited since. They stay on record for another undo.
    pub kept: Vec<Problem>,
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

/// Whether the last conversion in `root` did not end, so that only some of its files may be converted.
pub fn is_unfinished(root: &Path) -> bool {
    store::conversions(root).last().is_some_and(|conversion| !conversion.finished)
}

/// Takes back the last conversion in `root`, with the interrupted ones that it completed.
pub fn undo(root: &Path) -> Result<Undone> {
    let (store, mut conversions) = open(root)?;
    let mut undone = Undone::default();
    let mut next = conversions.pop();
    while let Some(conversion) = next {
        undo_one(root, &store, conversion, &mut undone)?;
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

fn undo_one(root: &Path, store: &Store, conversion: Conversion, undone: &mut Undone) -> Result<()> {
    let record = store.path(conversion);
    let bytes = fs::read(&record).map_err(Error::io(&record))?;
    let mut entries =
        journal::decode(&bytes).map_err(|why| Error::NothingWritten(Problem::new(&record, why)))?;
    let mut writes = Vec::new();
    for entry in &entries {
        match reversal(root, entry) {
            Ok(write) => writes.extend(write),
            Err(why) => undone.kept.push(Problem::new(entry.path, why)),
        }
    }
    // Files that stay converted may include the support header, so it goes only after all of them.
    let is_support = |write: &mut Write| write.old.as_deref().and_then(Pieces::in_header).is_some();
    let support: Vec<_> = writes.extract_if(.., is_support).collect();
    let mut restore = |writes: &[Write]| -> Result<bool> {
        let mut outcome = apply(root, writes)?;
        undone.restored.append(&mut outcome.written);
        undone.kept.append(&mut outcome.failed);
        Ok(undone.kept.is_empty())
    };
    if restore(&writes)? && restore(&support)? {
        return fs::remove_file(&record).map_err(Error::io(&record));
    }
    let restored: HashSet<_> = undone.restored.iter().map(PathBuf::as_path).collect();
    entries.retain(|entry| !restored.contains(entry.path));
    // If this fails, the longer record stays, which undoes rightly too.
    store.save(conversion, &entries).ok();
    Ok(())
}

/// `None` if the file is as it was before the conversion.
fn reversal<'a>(root: &Path, entry: &Entry<'a>) -> io::Result<Option<Write<'a>>> {
    let path = root.join(entry.path);
    let current = match stage::metadata(&path)? {
        Some(found) if !found.is_file() => return Err(io::Error::other("it is no longer a plain file")),
        found => found.map(|_| fs::read(&path)).transpose()?,
    };
    if current.as_deref() == entry.old {
        return Ok(None);
    }
    if current.as_deref().map(journal::hash) != entry.new_hash {
        let what = if current.is_some() { "edited" } else { "removed" };
        return Err(io::Error::other(format!("it was {what} after the conversion")));
    }
    Ok(Some(Write {
        old: current.map(Cow::Owned),
        permissions: entry.mode.map_or(Permissions::Usual, Permissions::Mode),
        ..Write::new(entry.path, None, entry.old.map(Cow::Borrowed))
    }))
}
