//! The folder of undo records in a project's root, and the lock that keeps two writers apart.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write as _};
use std::path::{Path, PathBuf};

use super::journal::{self, Entry};
use super::{Write, stage};
use crate::{Error, Problem, Result};

pub(super) const FOLDER: &str = ".hipify-undo";
const KEPT_RECORDS: usize = 10;

pub(super) struct Store {
    root: PathBuf,
    folder: PathBuf,
    _lock: File,
}

/// A record's place in the store. A conversion that was killed stays unfinished.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Conversion {
    number: u64,
    pub finished: bool,
}

/// Oldest first.
pub(super) fn conversions(root: &Path) -> Vec<Conversion> {
    let parse = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let (number, state) = name.split_once('.')?;
        let conversion = Conversion { number: number.parse().ok()?, finished: state == "done" };
        (path(root, conversion) == entry.path()).then_some(conversion)
    };
    let mut found: Vec<_> =
        fs::read_dir(root.join(FOLDER)).into_iter().flatten().flatten().filter_map(parse).collect();
    found.sort();
    found
}

pub(super) fn path(root: &Path, conversion: Conversion) -> PathBuf {
    let state = if conversion.finished { "done" } else { "unfinished" };
    root.join(FOLDER).join(format!("{}.{state}", conversion.number))
}

impl Store {
    pub fn lock(root: &Path) -> Result<Self> {
        let folder = root.join(FOLDER);
        let path = folder.join("lock");
        let failed = |error| Error::NothingWritten(Problem::new(&folder, error));
        if folder.is_symlink() || path.is_symlink() {
            return Err(failed(io::Error::other("undo records are not kept behind a symbolic link")));
        }
        let lock = make_private_folder(&folder).and_then(|()| File::create(&path)).map_err(failed)?;
        // Some cluster file systems have no locks. There, only the comparison of each file protects it.
        let is_held = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        // The last holder may have removed the store, with the file that is now locked.
        let handle = lock.try_clone().and_then(same_file::Handle::from_file).map_err(failed)?;
        if is_held || same_file::Handle::from_path(&path).ok() != Some(handle) {
            return Err(Error::Busy(root.to_owned()));
        }
        let store = Self { root: root.to_owned(), folder: folder.clone(), _lock: lock };
        let mut ignore_all = stage::create_afresh(&folder.join(".gitignore")).map_err(failed)?;
        ignore_all.write_all(b"*\n").map_err(failed)?;
        store.sweep();
        Ok(store)
    }

    pub fn conversions(&self) -> Vec<Conversion> {
        conversions(&self.root)
    }

    pub fn path(&self, conversion: Conversion) -> PathBuf {
        path(&self.root, conversion)
    }

    pub fn begin(&self, writes: &[&Write]) -> Result<Conversion> {
        let number = self.conversions().last().map_or(1, |last| last.number.saturating_add(1));
        let conversion = Conversion { number, finished: false };
        let saved = self.save(conversion, &self.entries(writes));
        saved.map_err(|error| Error::NothingWritten(Problem::new(&self.folder, error)))?;
        Ok(conversion)
    }

    /// Failures do no harm here: a record that lists too much, or stays unfinished, still undoes rightly.
    pub fn finish(&self, conversion: Conversion, done: &[&Write], is_whole: bool) {
        if done.is_empty() {
            fs::remove_file(self.path(conversion)).ok();
            return;
        }
        // A removed file's mode is known only to the first record, which therefore stays.
        if !is_whole && done.iter().all(|write| write.new.is_some()) {
            self.save(conversion, &self.entries(done)).ok();
        }
        fs::rename(self.path(conversion), self.path(Conversion { finished: true, ..conversion })).ok();
        for &old in self.conversions().iter().rev().skip(KEPT_RECORDS) {
            fs::remove_file(self.path(old)).ok();
        }
    }

    /// The record is on disk, whole, before this returns.
    pub fn save(&self, conversion: Conversion, entries: &[Entry]) -> io::Result<()> {
        let draft = self.folder.join("draft");
        let mut out = BufWriter::with_capacity(1 << 18, stage::create_afresh(&draft)?);
        journal::encode(entries, &mut out)?;
        out.into_inner()?.sync_data()?;
        fs::rename(draft, self.path(conversion))
    }

    fn entries<'a>(&self, writes: &[&'a Write]) -> Vec<Entry<'a>> {
        let entry = |write: &&'a Write| Entry {
            path: &write.path,
            mode: write.new.is_none().then(|| mode_of(&self.root.join(&write.path))).flatten(),
            old: write.old.as_deref(),
            new_hash: write.new.as_deref().map(journal::hash),
        };
        writes.iter().map(entry).collect()
    }

    /// Removes the temporary files of conversions that were killed.
    fn sweep(&self) {
        for conversion in self.conversions().into_iter().filter(|conversion| !conversion.finished) {
            let bytes = fs::read(self.path(conversion)).unwrap_or_default();
            for entry in journal::decode(&bytes).unwrap_or_default() {
                fs::remove_file(stage::temporary_path(&self.root, entry.path)).ok();
            }
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        fs::remove_file(self.folder.join("draft")).ok();
        if self.conversions().is_empty() {
            for name in [".gitignore", "lock"] {
                fs::remove_file(self.folder.join(name)).ok();
            }
            fs::remove_dir(&self.folder).ok();
        }
    }
}

/// The records hold copies of files that may be private.
fn make_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

#[cfg(unix)]
fn mode_of(path: &Path) -> Option<u32> {
    Some(std::os::unix::fs::MetadataExt::mode(&path.metadata().ok()?) & 0o777)
}

#[cfg(not(unix))]
fn mode_of(_: &Path) -> Option<u32> {
    None
}
