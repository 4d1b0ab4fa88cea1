//! Who may use a written file: its owner, group, mode, access list and extended attributes.

#[cfg(not(unix))]
pub(crate) use elsewhere::*;
#[cfg(unix)]
pub(crate) use unix::*;

#[cfg(unix)]
mod unix {
    use std::ffi::OsStr;
    use std::fs::{self, File, Metadata, OpenOptions};
    use std::io::{self, ErrorKind};
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown, lchown};
    use std::path::{Path, PathBuf};

    use rustix::fs::{Mode, OFlags};
    use xattr::FileExt;

    use crate::write::Permissions;

    const POSIX_ACCESS_LIST: &str = "system.posix_acl_access";
    const ACCESS_LISTS: [&str; 2] = [POSIX_ACCESS_LIST, "system.nfs4_acl"];
    /// These vouch for the old text.
    const SIGNATURES: [&str; 2] = ["security.ima", "security.evm"];

    /// Sets up the new, empty `file` at `path`, and says what could not be kept.
    ///
    /// Fails if someone would gain access by that.
    pub(crate) fn set(file: &File, path: &Path, permissions: &Permissions) -> io::Result<Vec<&'static str>> {
        let mut losses = Vec::new();
        match permissions {
            Permissions::Usual => give_to_owner_of_folder(path),
            Permissions::Mode(mode) => {
                give_to_owner_of_folder(path);
                set_mode(file, mode & 0o777)?;
            }
            Permissions::Of(original) => {
                give_to_owner_of_folder(path);
                let mode = fs::metadata(original)?.mode() & 0o777;
                // With an access list, the group's bits are the list's mask, and not what the group may do.
                let has_list = xattr::get_deref(original, POSIX_ACCESS_LIST).is_ok_and(|list| list.is_some());
                let mode = if has_list { mode & !0o070 | (mode & 0o007) << 3 } else { mode };
                // The copy of a read-only file is the user's to go on with.
                set_mode(file, mode | 0o200)?;
            }
            Permissions::MovedFrom(original) => {
                let before = fs::metadata(original)?;
                losses.extend(keep_owner(file, &before)?);
                losses.extend(keep_extended_attributes(file, original)?);
                // An access list brings its mode along, and on NFS a new mode would rewrite the list.
                if file.metadata()?.mode() != before.mode() {
                    set_mode(file, before.mode())?;
                }
            }
        }
        Ok(losses)
    }

    fn keep_owner(file: &File, before: &Metadata) -> io::Result<Option<&'static str>> {
        // Only root may give a file away, but others may still keep its group.
        let group = Some(before.gid());
        fchown(file, Some(before.uid()), group).or_else(|_| fchown(file, None, group)).ok();
        let now = file.metadata()?;
        let group_has_more_rights = (before.mode() >> 3) & !before.mode() & 0o7 != 0;
        if now.gid() != before.gid() && group_has_more_rights {
            return Err(io::Error::other(
                "you are not in its group, so another group would gain access to it",
            ));
        }
        Ok((now.uid() != before.uid()).then_some("it now belongs to you; only root could keep its owner"))
    }

    fn keep_extended_attributes(file: &File, original: &Path) -> io::Result<Option<&'static str>> {
        let is_among = |name: &OsStr, names: [&str; 2]| names.iter().any(|other| name == *other);
        // A new file inherits its folder's default list, which the original may not have had.
        file.remove_xattr(POSIX_ACCESS_LIST).ok();
        let names = match xattr::list_deref(original) {
            Err(error) if error.kind() == ErrorKind::Unsupported => return Ok(None),
            names => names?,
        };
        let mut loss = None;
        for name in names.filter(|name| !is_among(name, SIGNATURES)) {
            let copy = || match xattr::get_deref(original, &name)? {
                Some(value) if file.get_xattr(&name)?.as_ref() != Some(&value) => {
                    file.set_xattr(&name, &value)
                }
                _ => Ok(()),
            };
            match copy() {
                Err(error) if is_among(&name, ACCESS_LISTS) => {
                    return Err(io::Error::new(
                        error.kind(),
                        format!("its access list cannot be kept: {error}"),
                    ));
                }
                Err(_) => loss = Some("not all of its extended attributes could be kept"),
                Ok(()) => {}
            }
        }
        Ok(loss)
    }

    fn set_mode(file: &File, mode: u32) -> io::Result<()> {
        match file.set_permissions(fs::Permissions::from_mode(mode)) {
            // FAT and some network file systems have no modes to keep.
            Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::Unsupported) => {
                Ok(())
            }
            result => result,
        }
    }

    pub(crate) fn make_private(options: &mut OpenOptions) {
        options.mode(0o600);
    }

    /// What to say when a file is replaced or removed that has other names.
    pub(crate) fn split_hard_link(before: &Metadata) -> Option<&'static str> {
        (before.nlink() > 1).then_some("it was a hard link, and its other names no longer share its text")
    }

    /// ROCm's containers run as root over a user's folder. What root makes there must be that user's.
    pub(crate) fn give_to_owner_of_folder(path: &Path) {
        if rustix::process::geteuid().is_root()
            && let Some(Ok(folder)) = path.parent().map(fs::metadata)
        {
            lchown(path, Some(folder.uid()), Some(folder.gid())).ok();
        }
    }

    /// Opens a new file or folder to all who may use the folder that holds it.
    pub(crate) fn share_like_folder(path: &Path) {
        let Some(Ok(folder)) = path.parent().map(fs::metadata) else { return };
        give_to_owner_of_folder(path);
        lchown(path, None, Some(folder.gid())).ok();
        let mode = folder.mode() & if path.is_dir() { 0o3777 } else { 0o666 };
        // The folder's owner could have put a link in its place by now.
        if let Ok(opened) = rustix::fs::open(path, OFlags::NOFOLLOW | OFlags::NONBLOCK, Mode::empty()) {
            set_mode(&opened.into(), mode).ok();
        }
    }

    /// Whether root may give the owner of `folder` a copy of these files.
    pub(crate) fn owner_could_read(folder: &Path, mut files: impl Iterator<Item = PathBuf>) -> bool {
        let Ok(folder) = fs::metadata(folder) else { return false };
        let is_readable = |file: Metadata| {
            file.uid() == folder.uid()
                || file.mode() & 0o004 != 0
                || file.gid() == folder.gid() && file.mode() & 0o040 != 0
        };
        rustix::process::geteuid().is_root() && files.all(|file| fs::metadata(file).map_or(true, is_readable))
    }
}

/// Elsewhere, a new file takes its folder's permissions.
#[cfg(not(unix))]
mod elsewhere {
    use std::fs::{File, Metadata, OpenOptions};
    use std::io;
    use std::path::{Path, PathBuf};

    use crate::write::Permissions;

    pub(crate) fn set(_: &File, _: &Path, _: &Permissions) -> io::Result<Vec<&'static str>> {
        Ok(Vec::new())
    }

    pub(crate) fn make_private(_: &mut OpenOptions) {}

    pub(crate) fn split_hard_link(_: &Metadata) -> Option<&'static str> {
        None
    }

    pub(crate) fn give_to_owner_of_folder(_: &Path) {}

    pub(crate) fn share_like_folder(_: &Path) {}

    pub(crate) fn owner_could_read(_: &Path, _: impl Iterator<Item = PathBuf>) -> bool {
        false
    }
}
