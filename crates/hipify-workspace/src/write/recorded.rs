//! The last conversion as an editor needs it, to take it back in the buffers that it has open.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::journal::{self, Entry};
use super::store::{self, Conversion, Store};
use crate::{Error, Problem, Result};

/// A file that the conversion changed.
pub struct Recorded {
    pub path: PathBuf,
    /// `None` if the conversion made the file.
    pub old: Option<Vec<u8>>,
    new_hash: u128,
}

impl Recorded {
    /// Whether `text` is what the conversion made of the file.
    pub fn became(&self, text: &[u8]) -> bool {
        journal::hash(text) == self.new_hash
    }
}

/// The files that the last conversion in `root` changed, without those that it removed.
pub fn last_changes(root: &Path) -> Result<Vec<Recorded>> {
    with_last_record(root, |_, _, entries| {
        let recorded = |entry: &Entry| {
            Some(Recorded {
                path: entry.path.to_owned(),
                old: entry.old.map(<[u8]>::to_vec),
                new_hash: entry.new_hash?,
            })
        };
        Ok(entries.iter().filter_map(recorded).collect())
    })
}

/// Strikes files that an editor has restored from that record, so that [`crate::undo`] leaves them alone.
pub fn mark_restored(root: &Path, restored: &[PathBuf]) -> Result<()> {
    let restored: HashSet<_> = restored.iter().map(PathBuf::as_path).collect();
    with_last_record(root, |store, conversion, mut entries| {
        entries.retain(|entry| !restored.contains(entry.path));
        store.save(conversion, &entries).map_err(Error::io(&store.path(conversion)))
    })
}

/// A converted file that an editor altered as it saved it, by trimming or formatting.
pub struct Resaved {
    pub path: PathBuf,
    /// What the record says that the file became.
    pub converted: Vec<u8>,
    pub saved: Vec<u8>,
}

/// Records what was saved, so that [`crate::undo`] does not take it for an edit of the user's.
pub fn mark_resaved(root: &Path, files: &[Resaved]) -> Result<()> {
    let hashes = |file: &Resaved| (journal::hash(&file.converted), journal::hash(&file.saved));
    let hashes: HashMap<_, _> = files.iter().map(|file| (file.path.as_path(), hashes(file))).collect();
    with_last_record(root, |store, conversion, mut entries| {
        for entry in &mut entries {
            if let Some(&(converted, saved)) = hashes.get(entry.path)
                && entry.new_hash == Some(converted)
            {
                entry.new_hash = Some(saved);
            }
        }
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
