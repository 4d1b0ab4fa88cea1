//! Includes as Windows resolves them, where letter case does not matter.

use std::path::Path;

use super::{FileId, Index, Key};

/// Headers of the system. On Linux `"math.h"` means one of these, also beside a project's `Math.h`.
const SYSTEM_HEADERS: &[&str] = &[
    "assert.h",
    "complex.h",
    "ctype.h",
    "endian.h",
    "errno.h",
    "error.h",
    "float.h",
    "limits.h",
    "link.h",
    "locale.h",
    "malloc.h",
    "math.h",
    "memory.h",
    "mpi.h",
    "omp.h",
    "png.h",
    "regex.h",
    "search.h",
    "semaphore.h",
    "signal.h",
    "stdint.h",
    "stdio.h",
    "stdlib.h",
    "string.h",
    "strings.h",
    "time.h",
    "unistd.h",
    "windows.h",
    "zlib.h",
];

/// The project's paths in small letters, each spelled backwards and sorted, so that those with one ending lie together.
#[derive(Debug, Default)]
pub(super) struct Folded(Vec<(String, FileId)>);

/// A file whose path differs from an include only in letter case.
#[derive(Clone, Copy)]
pub(crate) struct OtherCase {
    pub file: FileId,
    /// False if the include may as well mean a library's header, or one that the build makes.
    pub is_certain: bool,
}

impl Index {
    /// The file that only Windows would find for an include that leads to none as it is spelled.
    pub(super) fn resolve_in_other_case(&self, from: &Path, path: &str, quoted: bool) -> Option<OtherCase> {
        // A file that includes its own name in another case wraps a library's header.
        let is_wrapper = |file| self.path(file) == from || self.source(file).has(Key::included(path));
        let found = self.folded.get_or_init(|| Folded::new(self)).resolve(from, path, quoted);
        found.filter(|other| !is_wrapper(other.file))
    }

    /// The file that an include means on Windows, if Linux finds none.
    pub fn other_case(&self, from: &Path, path: &str, quoted: bool) -> Option<OtherCase> {
        self.resolve_in_other_case(from, path, quoted)
            .filter(|_| self.resolve_as_spelled(from, path, quoted).is_none())
    }
}

impl Folded {
    fn new(index: &Index) -> Self {
        let mut folded: Vec<_> = index.ids().map(|file| (key(parts(index.path(file))), file)).collect();
        folded.sort_unstable();
        Self(folded)
    }

    /// What `#include` of `path` in the file `from` means on Windows.
    fn resolve(&self, from: &Path, path: &str, quoted: bool) -> Option<OtherCase> {
        let is_bare = !path.contains('/');
        let small = path.to_ascii_lowercase();
        if !quoted && is_bare || SYSTEM_HEADERS.contains(&path) || hipify_mapping::include(&small).is_some() {
            return None;
        }
        let beside = key(parts(from.parent()?).chain(path.split('/')));
        if quoted
            && let Some((_, file)) = self.ending_in(&beside).next().filter(|(found, _)| *found == beside)
        {
            return Some(OtherCase { file: *file, is_certain: !matches!(path, "config.h" | "version.h") });
        }
        let ending = key(path.split('/').skip_while(|part| matches!(*part, "." | "..")));
        let mut found = self.ending_in(&ending);
        let (_, file) = found.next()?;
        Some(OtherCase { file: *file, is_certain: !is_bare && found.next().is_none() })
    }

    fn ending_in<'a>(&'a self, ending: &'a str) -> impl Iterator<Item = &'a (String, FileId)> {
        let first = self.0.partition_point(|(path, _)| path.as_str() < ending);
        self.0[first..].iter().take_while(move |(path, _)| path.starts_with(ending))
    }
}

fn parts(path: &Path) -> impl Iterator<Item = &str> {
    path.iter().map(|part| part.to_str().unwrap_or_default())
}

/// The parts from the last to the first, each followed by a slash, without `.` and with `..` taken.
fn key<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    let mut kept = Vec::new();
    for part in parts.filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || kept.pop_if(|last| *last != "..").is_none() {
            kept.push(part);
        }
    }
    kept.iter().rev().flat_map(|part| [part, "/"]).collect::<String>().to_ascii_lowercase()
}
