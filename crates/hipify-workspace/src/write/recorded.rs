//! The last conversion as an editor needs it, to take it back in the buffers that it has open.

use std::fs;
use std::path::{Path, PathBuf};

use super::journal::{self, Entry};
use super::store::{self, Conversion, Store};
use crate::{Error, Problem, Result};

/// A file that the conversion changed.
pub struct Recorded {
    pub path: PathBuf,
    pub old: Vec<u8>,
    new_hash: u128,
}

impl Recorded {
    /// Whether `text` is what the conversion made of the file.
    pub fn became(&self, text: &[u8]) -> bool {
        journal::hash(text) == self.new_hash
    }
}

/// The files that the last conversion in `root` changed, without those that it made or removed.
pub fn last_changes(root: &Path) -> Result<Vec<Recorded>> {
    with_last_record(root, |_, _, entries| {
        let recorded = |entry: &Entry| {
            Some(Recorded {
                path: entry.path.to_owned(),
                old: entry.old?.to_vec(),
                new_hash: entry.new_hash?,
            })
        };
        Ok(entries.iter().filter_map(recorded).collect())
    })
}

/// Strikes files that an editor has restored from that record, so that [`crate::undo`] leaves them alone.
pub fn mark_restored(root: &Path, restored: &[PathBuf]) -> Result<()> {
    with_last_record(root, |store, conversion, mut entries| {
        entries.retain(|entry| !restored.iter().any(|path| path == entry.path));
        store.save(conversion, &entries).map_err(Error::io(&store.path(conversion)))
    })
}

fn with_last_record<T>(
    root: &Path,
    work: impl FnOnce(&Store, Conversion, Vec<Entry>) -> Result<T>,
) -> Result<T> {
    let nothing = || Error::NothingToUndo(root.to_owned());
    let store = root.join(store::FOLDER).is_dir().then(|| Store::lock(root)).ok_or_else(nothing)??;
    let conversion = store.conversions().pop().ok_or_else(nothing)?;
    let record = store.path(conversion);
    let bytes = fs::read(&record).map_err(Error::io(&record))?;
    let entries = journal::decode(&bytes).map_err(|why| Error::NothingWritten(Problem::new(&record, why)))?;
    work(&store, conversion, entries)
}
