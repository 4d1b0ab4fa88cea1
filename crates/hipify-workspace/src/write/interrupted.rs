//! What a killed conversion or undo left behind.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use super::journal::{self, Entry};
use super::store::{self, Conversion, Store};
use super::undo::{Edited, Undone, undo_one};
use super::{Write, apply, stage};
use crate::{Error, Problem, Result};

/// Whether the last conversion in `root` did not end, so that only some of its files may be converted.
pub fn is_unfinished(root: &Path) -> bool {
    store::conversions(root).last().is_some_and(|conversion| !conversion.finished)
}

/// Brings an interrupted conversion in `root` to an end, so that the next one does not start from half of it.
///
/// It is completed if all of its new texts reached the disk, and else taken back. True if it was completed.
pub fn finish_interrupted(root: &Path) -> Result<bool> {
    if !is_unfinished(root) {
        return Ok(false);
    }
    let store = Store::lock_as_found(root)?;
    let mut conversions = store.conversions();
    let mut is_completed = false;
    while let Some(conversion) = conversions.pop_if(|last| !last.finished) {
        if complete(root, &store, conversion)? {
            is_completed = true;
        } else {
            store.sweep();
            undo_one(root, &store, conversion, Edited::Stay, &mut Undone::default())?;
        }
    }
    Ok(is_completed)
}

/// False if that cannot be done.
fn complete(root: &Path, store: &Store, conversion: Conversion) -> Result<bool> {
    let record = store.path(conversion);
    let bytes = fs::read(&record).map_err(Error::io(&record))?;
    let entries = journal::decode(&bytes).map_err(|why| Error::NothingWritten(Problem::new(&record, why)))?;
    let is_waiting = |entry: &&Entry| {
        stage::read_plain_file(&root.join(entry.path)).is_ok_and(|current| current.as_deref() == entry.old)
    };
    let writes: Option<Vec<_>> =
        entries.iter().filter(is_waiting).map(|entry| staged_write(root, entry)).collect();
    let Some(writes) = writes else { return Ok(false) };
    if !apply(root, &writes)?.failed.is_empty() {
        return Ok(false);
    }
    store.sweep();
    store.mark(conversion, true).map_err(Error::io(&record))?;
    Ok(true)
}

/// The write that the killed run had prepared, if its text is whole.
fn staged_write<'a>(root: &Path, entry: &Entry<'a>) -> Option<Write<'a>> {
    let Some(hash) = entry.new_hash else { return Some(Write::new(entry.path, entry.old, None).essential()) };
    let text = stage::read_plain_file(&stage::temporary_path(root, entry.path)).ok()??;
    let is_whole = journal::hash(&text) == hash;
    let write = Write::new(entry.path, entry.old, Some(Cow::Owned(text))).essential();
    // Removals come last, so a renamed file is still there under its old name.
    let old_name = root.join(entry.path).with_extension("cu");
    let is_renamed = entry.path.extension().is_some_and(|ending| ending == "hip") && old_name.is_file();
    is_whole.then(|| if is_renamed { write.moved_from(old_name) } else { write })
}
