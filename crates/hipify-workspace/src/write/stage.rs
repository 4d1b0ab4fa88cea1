//! One file on its way to disk.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write as _};
use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Permissions, Write};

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
        made => made,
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
        let mut staged = Self { write, target, temporary: None, before, tried: false };
        if let Some(text) = &write.new {
            let path = temporary_path(root, &write.path);
            let mut file = create_afresh(&path)?;
            staged.temporary = Some(path);
            staged.set_permissions(&file)?;
            file.write_all(text)?;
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

    pub fn finish(&mut self) -> io::Result<()> {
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
        Ok(())
    }

    #[cfg(unix)]
    fn set_permissions(&self, file: &File) -> io::Result<()> {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
        let mode = match (&self.before, &self.write.permissions) {
            (Some(before), _) => {
                // Only root may give a file away, but others may still keep its group.
                let group = Some(before.gid());
                fchown(file, Some(before.uid()), group).or_else(|_| fchown(file, None, group)).ok();
                before.mode()
            }
            (None, Permissions::Usual) => return Ok(()),
            // The copy of a read-only file is the user's to go on with.
            (None, Permissions::Of(other)) => fs::metadata(other)?.mode() & 0o777 | 0o200,
            (None, Permissions::Mode(mode)) => mode & 0o777,
        };
        match file.set_permissions(fs::Permissions::from_mode(mode)) {
            // FAT and some network file systems have no modes to keep.
            Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::Unsupported) => {
                Ok(())
            }
            result => result,
        }
    }

    #[cfg(not(unix))]
    fn set_permissions(&self, _: &File) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            fs::remove_file(temporary).ok();
        }
    }
}

/// Never follows a link that has the name.
pub(super) fn create_afresh(path: &Path) -> io::Result<File> {
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            fs::remove_file(path)?;
            File::create_new(path)
        }
        created => created,
    }
}

pub(super) fn metadata(path: &Path) -> io::Result<Option<Metadata>> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}
