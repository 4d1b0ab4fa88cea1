//! The folder of undo records in a project's root, and the lock that keeps two writers apart.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write as _};
use std::path::{Path, PathBuf};

use super::journal::{self, Entry};
use super::{Write, attributes, flush, stage};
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
    /// Takes the lock, and removes what killed runs left behind.
    pub fn lock(root: &Path) -> Result<Self> {
        Self::lock_as_found(root).inspect(Self::sweep)
    }

    pub fn lock_as_found(root: &Path) -> Result<Self> {
        let folder = root.join(FOLDER);
        let path = folder.join("lock");
        let failed = |error| Error::NothingWritten(Problem::new(&folder, error));
        if folder.is_symlink() || path.is_symlink() {
            return Err(failed(io::Error::other("undo records are not kept behind a symbolic link")));
        }
        let lock = open_lock(&folder, &path).map_err(|error| match error.kind() {
            io::ErrorKind::PermissionDenied if folder.exists() => failed(io::Error::other(
                "it belongs to another user; take it over with `chown -R`, or delete it",
            )),
            _ => failed(error),
        })?;
        // Some cluster file systems have no locks. There, only the comparison of each file protects it.
        let is_held = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        // The last holder may have removed the store, with the file that is now locked.
        let handle = lock.try_clone().and_then(same_file::Handle::from_file).map_err(failed)?;
        if is_held || same_file::Handle::from_path(&path).ok() != Some(handle) {
            return Err(Error::Busy(root.to_owned()));
        }
        let store = Self { root: root.to_owned(), folder: folder.clone(), _lock: lock };
        let ignore_file = folder.join(".gitignore");
        stage::create_afresh(&ignore_file, false)
            .and_then(|mut file| file.write_all(b"*\n"))
            .map_err(failed)?;
        attributes::give_to_owner_of_folder(&ignore_file);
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
        self.mark(conversion, true).ok();
        for &old in self.conversions().iter().rev().skip(KEPT_RECORDS) {
            fs::remove_file(self.path(old)).ok();
        }
    }

    pub fn mark(&self, conversion: Conversion, finished: bool) -> io::Result<Conversion> {
        let marked = Conversion { finished, ..conversion };
        fs::rename(self.path(conversion), self.path(marked)).map(|()| marked)
    }

    /// The record is on disk, whole, before this returns.
    pub fn save(&self, conversion: Conversion, entries: &[Entry]) -> io::Result<()> {
        let draft = self.folder.join("draft");
        let mut out = BufWriter::with_capacity(1 << 18, stage::create_afresh(&draft, true)?);
        journal::encode(entries, &mut out)?;
        let copied =
            entries.iter().filter(|entry| entry.old.is_some()).map(|entry| self.root.join(entry.path));
        if attributes::owner_could_read(&self.folder, copied) {
            attributes::give_to_owner_of_folder(&draft);
        }
        out.into_inner()?.sync_all()?;
        fs::rename(draft, self.path(conversion))?;
        [&self.folder, &self.root].into_iter().try_for_each(|folder| flush::folder(folder))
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
    pub fn sweep(&self) {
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

/// Whoever may write to the root may use the store. Each record is private, as the files in it may be.
fn open_lock(folder: &Path, path: &Path) -> io::Result<File> {
    match fs::create_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
        made => made.map(|()| attributes::share_like_folder(folder))?,
    }
    match File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => File::options().write(true).open(path),
        made => made.inspect(|_| attributes::share_like_folder(path)),
    }
}

#[cfg(unix)]
fn mode_of(path: &Path) -> Option<u32> {
    Some(std::os::unix::fs::MetadataExt::mode(&path.metadata().ok()?) & 0o777)
}

#[cfg(not(unix))]
fn mode_of(_: &Path) -> Option<u32> {
    None
}
