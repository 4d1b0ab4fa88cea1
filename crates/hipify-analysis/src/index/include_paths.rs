//! Which file an include means. With no compile database, one that is not beside its includer goes to the nearest file
//! whose path ends the same way.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

use super::{FileId, Index};

/// For each ending of a path, such as `a.h` and `util/a.h`, the files that have it, in order.
pub(super) type Suffixes = FxHashMap<OsString, Vec<FileId>>;

impl Index {
    /// The file that `#include` of `path` in the file `from` most likely means.
    pub fn resolve(&self, from: &Path, path: &str, quoted: bool) -> Option<FileId> {
        let on_windows = || self.resolve_in_other_case(from, path, quoted).filter(|other| other.is_certain);
        self.resolve_as_spelled(from, path, quoted).or_else(|| Some(on_windows()?.file))
    }

    pub(super) fn resolve_as_spelled(&self, from: &Path, path: &str, quoted: bool) -> Option<FileId> {
        /// Of files that are equally near, the one with the shortest path among the first so many is taken.
        const COMPARED: usize = 64;
        self.suffixes().get(Path::new(path).file_name()?)?;
        if quoted && let Some(beside) = self.id_of(&normalized(&from.parent()?.join(path))) {
            return Some(beside).filter(|file| self.path(*file) != from);
        }
        // A project file that shares the name of a CUDA header hides it only from its own folder.
        if hipify_mapping::include(path).is_some() {
            return None;
        }
        let tail: PathBuf =
            normalized(Path::new(path)).components().filter(|part| *part != Component::ParentDir).collect();
        let candidates = self.suffixes().get(tail.as_os_str())?;
        from.ancestors().skip(1).find_map(|folder| {
            let first = self.files_below(folder).next()?;
            let below = candidates[candidates.partition_point(|file| *file < first)..].iter().take(COMPARED);
            let below = below
                .take_while(|file| self.path(**file).starts_with(folder))
                .filter(|file| self.path(**file) != from);
            below.copied().min_by_key(|file| (self.path(*file).as_os_str().len(), std::cmp::Reverse(*file)))
        })
    }

    fn suffixes(&self) -> &Suffixes {
        self.suffixes.get_or_init(|| {
            let mut suffixes = Suffixes::default();
            for file in self.ids() {
                let mut rest = self.path(file).components();
                while !rest.as_path().as_os_str().is_empty() {
                    suffixes.entry(rest.as_path().into()).or_default().push(file);
                    rest.next();
                }
            }
            suffixes
        })
    }
}

/// Without `.`, and with `..` only at the start.
fn normalized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir if result.file_name().is_some() => drop(result.pop()),
            Component::ParentDir | Component::Normal(_) => result.push(component),
            _ => {}
        }
    }
    result
}
