//! Where a project begins. Every front asks here, so that a subfolder converts as the whole project does.

use std::fs;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use crate::out_dir::OUTPUT_MARK;
use crate::{CONFIG_FILE, git};

/// The files with which a build starts.
const TOP_BUILD_FILES: &[&str] = &[
    "CMakeLists.txt",
    "GNUmakefile",
    "Makefile",
    "Makefile.am",
    "SConstruct",
    "makefile",
    "meson.build",
    "setup.py",
];

/// The root of the project that `folder` is part of, or `None` if nothing marks one.
///
/// `folder` is absolute, with links resolved.
pub fn project_root(folder: &Path) -> Option<PathBuf> {
    let marked = marked_root(folder);
    // A submodule has other users, so it must not include a file of the project around it.
    let submodule = git::submodule_around(folder);
    match (marked, submodule) {
        (Some(marked), Some(submodule)) if marked.starts_with(&submodule) => Some(marked.to_owned()),
        (_, Some(submodule)) => Some(submodule),
        (Some(marked), None) => Some(marked.to_owned()),
        (None, None) => repository_root(folder).or_else(|| build_root(folder)).map(Path::to_owned),
    }
}

/// A converted copy is a project of its own, even inside another.
pub(crate) fn marked_root(folder: &Path) -> Option<&Path> {
    folder
        .ancestors()
        .find(|folder| [CONFIG_FILE, OUTPUT_MARK].iter().any(|name| folder.join(name).is_file()))
}

/// Whether the folder holds things that have nothing to do with each other, as the home folder does.
pub(crate) fn is_common_ground(folder: &Path) -> bool {
    let mut common = std::env::home_dir().into_iter().chain([std::env::temp_dir()]);
    !folder.join(CONFIG_FILE).exists()
        && (folder.parent().is_none()
            || common.any(|other| dunce::canonicalize(other).is_ok_and(|other| other == folder)))
}

fn repository_root(folder: &Path) -> Option<&Path> {
    git::repository_around(folder).filter(|top| !is_common_ground(top) && !git::leaves_out(top, folder))
}

/// An unpacked archive has no repository. Its root is the outermost folder whose build leads to `folder`.
fn build_root(folder: &Path) -> Option<&Path> {
    let steps = folder.ancestors().filter_map(|child| Some((child.parent()?, child.file_name()?)));
    let steps = steps.take_while(|(parent, _)| !is_common_ground(parent));
    let building = steps.filter(|(parent, child)| build_mentions(parent, child.as_encoded_bytes()));
    building.last().map(|(parent, _)| parent).or_else(|| conventional_root(folder))
}

fn build_mentions(folder: &Path, name: &[u8]) -> bool {
    let is_separator =
        |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"_-+.".contains(byte);
    let is_boundary = |byte: Option<&u8>| byte.is_none_or(is_separator);
    let mut texts = TOP_BUILD_FILES.iter().filter_map(|file| fs::read(folder.join(file)).ok());
    texts.any(|text| {
        text.find_iter(name).any(|at| {
            let before = text[..at].strip_suffix(b"-I").unwrap_or(&text[..at]);
            is_boundary(before.last()) && is_boundary(text.get(at + name.len()))
        })
    })
}

/// `src` and `include` side by side are two halves of one project.
fn conventional_root(folder: &Path) -> Option<&Path> {
    const HALVES: [&str; 2] = ["src", "include"];
    let is_half = HALVES.iter().any(|half| folder.ends_with(half));
    let has_both = |parent: &&Path| HALVES.iter().all(|half| parent.join(half).is_dir());
    folder.parent().filter(|parent| is_half && !is_common_ground(parent)).filter(has_both)
}
