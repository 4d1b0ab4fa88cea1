//! One file on its way to disk.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write as _};
use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Permissions, Write, attributes};

const CHANGED: &str = "it changed on disk after it was read";

/// The folders of a set of writes: each exists and is no link, or has the reason why not.
pub(super) struct Folders<'a>(FxHashMap<&'a Path, io::Result<()>>);

impl<'a> Folders<'a> {
    pub fn prepare(root: &Path, writes: &[&'a Write]) -> Self {
        let mut folders = Self(FxHashMap::from_iter([(Path::new(""), Ok(()))]));
        let mut seen = FxHashSet::from_iter([Path::new("")]);
        let mut wanted = Vec::new();
        for write in writes {
            let unseen = write.path.ancestors().skip(1).take_while(|folder| seen.insert(folder));
            wanted.extend(unseen.map(|folder| (folder.components().count(), folder)));
        }
        wanted.sort_by_key(|&(depth, _)| depth);
        for level in wanted.chunk_by(|a, b| a.0 == b.0) {
            let make = |folder| folders.admit(folder).and_then(|()| make_folder(&root.join(folder)));
            let states: Vec<_> = level.par_iter().map(|&(_, folder)| (folder, make(folder))).collect();
            folders.0.extend(states);
        }
        folders
    }

    /// Whether `path` is a plain name in a sound folder.
    fn admit(&self, path: &Path) -> io::Result<()> {
        match (path.parent().and_then(|parent| self.0.get(parent)), path.components().next_back()) {
            (Some(Ok(())), Some(Component::Normal(_))) => Ok(()),
            (Some(Err(error)), _) => Err(io::Error::new(error.kind(), error.to_string())),
            _ => Err(io::Error::other("it lies outside the folder that is being written")),
        }
    }
}

fn make_folder(path: &Path) -> io::Result<()> {
    match fs::create_dir(path) {
        Err(_) if path.is_symlink() => Err(io::Error::other("its folder is a symbolic link")),
        Err(_) if path.is_dir() => Ok(()),
        made => made.map(|()| attributes::give_to_owner_of_folder(path)),
    }
}

pub(super) fn is_full(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge)
}

/// Follows from the path alone, so that the record of a killed conversion leads to what it left behind.
pub(super) fn temporary_path(root: &Path, path: &Path) -> PathBuf {
    let hash = xxhash_rust::xxh3::xxh3_64(path.as_os_str().as_encoded_bytes());
    root.join(path).with_file_name(format!(".hipify-{hash:016x}.tmp"))
}

/// A write whose new text lies beside its file. Dropping it removes that text.
pub(super) struct Staged<'a> {
    pub write: &'a Write<'a>,
    target: PathBuf,
    temporary: Option<PathBuf>,
    before: Option<Metadata>,
    tried: bool,
    /// What the file has and its successor cannot have.
    losses: Vec<&'static str>,
}

impl<'a> Staged<'a> {
    /// `None` if the file already is as it should be.
    pub fn new(root: &Path, write: &'a Write<'a>, folders: &Folders) -> io::Result<Option<Self>> {
        folders.admit(&write.path)?;
        let target = root.join(&write.path);
        let before = metadata(&target)?;
        if before.as_ref().is_some_and(|before| !before.is_file()) {
            return Err(io::Error::other("it is a link or a folder, not a plain file"));
        }
        let current = before.as_ref().map(|_| fs::read(&target)).transpose()?;
        if current.as_deref() == write.new.as_deref() {
            return Ok(None);
        }
        if current.as_deref() != write.old.as_deref() {
            return Err(io::Error::other(CHANGED));
        }
        if before.as_ref().is_some_and(|before| before.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        let losses = Vec::from_iter(before.as_ref().and_then(attributes::split_hard_link));
        let mut staged = Self { write, target, temporary: None, before, tried: false, losses };
        if let Some(text) = &write.new {
            let path = temporary_path(root, &write.path);
            let replaced = staged.before.as_ref().map(|_| Permissions::MovedFrom(staged.target.clone()));
            let permissions = replaced.as_ref().unwrap_or(&write.permissions);
            let mut file = create_afresh(&path, !matches!(permissions, Permissions::Usual))?;
            staged.temporary = Some(path.clone());
            staged.losses.extend(attributes::set(&file, &path, permissions)?);
            file.write_all(text)?;
            super::flush::begin(&file);
        }
        Ok(Some(staged))
    }

    /// Creations, replacements, removals.
    pub fn turn(&self) -> (bool, bool) {
        (self.write.old.is_some(), self.write.new.is_none())
    }

    pub fn is_tried(&self) -> bool {
        self.tried
    }

    /// Returns once the new text is on disk.
    pub fn flush(&self) -> io::Result<()> {
        self.temporary.as_deref().map_or(Ok(()), super::flush::file)
    }

    /// Puts the new text in place, and says what the file lost by that.
    pub fn finish(&mut self) -> io::Result<Vec<&'static str>> {
        self.tried = true;
        let stamp = |metadata: &Metadata| (metadata.len(), metadata.modified().ok());
        if metadata(&self.target)?.as_ref().map(stamp) != self.before.as_ref().map(stamp) {
            return Err(io::Error::other(CHANGED));
        }
        match &self.temporary {
            Some(temporary) => fs::rename(temporary, &self.target)?,
            None => fs::remove_file(&self.target)?,
        }
        self.temporary = None;
        Ok(std::mem::take(&mut self.losses))
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            fs::remove_file(temporary).ok();
        }
    }
}

/// Never follows a link that has the name. Only its owner can open a private file.
pub(super) fn create_afresh(path: &Path, is_private: bool) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create_new(true);
    if is_private {
        attributes::make_private(&mut options);
    }
    match options.open(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            fs::remove_file(path)?;
            options.open(path)
        }
        created => created,
    }
}

/// `None` if there is no such file.
pub(super) fn read_plain_file(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match metadata(path)? {
        Some(found) if !found.is_file() => Err(io::Error::other("it is no longer a plain file")),
        found => found.map(|_| fs::read(path)).transpose(),
    }
}

fn metadata(path: &Path) -> io::Result<Option<Metadata>> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}
