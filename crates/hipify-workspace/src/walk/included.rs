//! Files that the walk does not list but a source includes.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use hipify_analysis::{FileKind, MAX_FILE_BYTES};
use rayon::prelude::*;

use super::Listing;
use crate::{SourceFile, Workspace};

/// Finds the files that are ignored, hidden, above the root, or have no known ending, by their includes.
pub(crate) struct IncludedFiles<'a> {
    workspace: &'a Workspace,
    listing: &'a Listing,
    listed: ByEnding<'a>,
    others: ByEnding<'a>,
    ignored: ByEnding<'a>,
    /// Absolute.
    found: HashSet<PathBuf>,
    searched: HashSet<(PathBuf, bool)>,
}

/// What an include may mean, if not a listed file beside its includer.
enum Lead {
    Beside(PathBuf),
    /// A file whose path ends so, in a folder of the include path.
    Ending(PathBuf, bool),
}

impl<'a> IncludedFiles<'a> {
    pub fn new(workspace: &'a Workspace, listing: &'a Listing) -> Self {
        Self {
            workspace,
            listing,
            listed: ByEnding::new(listing.files.iter().map(|file| &file.path)),
            others: ByEnding::new(listing.others.iter()),
            ignored: ByEnding::new(listing.ignored.iter().flat_map(|ignored| &ignored.files)),
            found: HashSet::new(),
            searched: HashSet::new(),
        }
    }

    /// The files, not listed or found before, that these includes mean. Each is an includer, a path and
    /// whether it is quoted.
    pub fn follow(&mut self, includes: &[(&Path, &str, bool)]) -> Vec<SourceFile> {
        let leads: Vec<_> =
            includes.par_iter().filter_map(|(from, path, quoted)| self.lead(from, path, *quoted)).collect();
        let mut paths = Vec::new();
        for lead in leads {
            match lead {
                Lead::Beside(path) => paths.push(path),
                Lead::Ending(ending, quoted) if self.searched.insert((ending.clone(), quoted)) => {
                    paths.extend(self.others.matching(&ending).map(Path::to_owned));
                    // Angle brackets into an ignored folder mean a downloaded library, which is not ours to edit.
                    paths.extend(self.ignored.matching(&ending).filter(|_| quoted).map(Path::to_owned));
                }
                Lead::Ending(..) => {}
            }
        }
        paths.retain(|path| self.found.insert(path.clone()) && self.is_readable_source(path));
        let file = |path: &PathBuf| {
            let kind = self.workspace.kind(path).filter(|kind| kind.is_source());
            self.workspace.source_file(path, kind.unwrap_or(FileKind::Header), self.listing)
        };
        paths.iter().map(file).collect()
    }

    fn lead(&self, from: &Path, path: &str, quoted: bool) -> Option<Lead> {
        // `<random>` is the standard library's, whatever files the project has.
        if !quoted && !path.contains('/') || Path::new(path).has_root() {
            return None;
        }
        let spelled = PathBuf::from(path.replace('\\', "/"));
        if quoted {
            let beside = self.workspace.root().join(from.parent()?).join(&spelled);
            if self.listing.file(&from.parent()?.join(&spelled)).is_some() {
                return None;
            }
            if beside.is_file() {
                return dunce::canonicalize(beside).ok().map(Lead::Beside);
            }
        }
        let ending: PathBuf =
            spelled.components().filter(|part| matches!(part, Component::Normal(_))).collect();
        let is_known =
            hipify_mapping::include(path).is_some() || self.listed.matching(&ending).next().is_some();
        (!is_known).then_some(Lead::Ending(ending, quoted))
    }

    fn is_readable_source(&self, path: &Path) -> bool {
        let workspace = self.workspace;
        self.listing.file(&workspace.relative(path)).is_none()
            && !workspace.is_excluded(path, false)
            && !workspace.skipped.iter().any(|folder| path.starts_with(folder))
            // The toolkit's own headers would make every CUDA name look like the project's.
            && !path.ancestors().skip(1).any(|folder| folder.join("driver_types.h").exists())
            // Past the limit, a file with no known ending is data.
            && (workspace.kind(path).is_some()
                || path.metadata().is_ok_and(|file| file.len() <= MAX_FILE_BYTES as u64))
    }
}

/// Paths, sorted by their bytes from the last to the first, so that those with one ending lie together.
struct ByEnding<'a>(Vec<&'a Path>);

impl<'a> ByEnding<'a> {
    fn new(paths: impl Iterator<Item = &'a PathBuf>) -> Self {
        let mut paths: Vec<_> = paths.map(PathBuf::as_path).collect();
        paths.par_sort_unstable_by(|a, b| backwards(a).cmp(backwards(b)));
        Self(paths)
    }

    fn matching(&self, ending: &Path) -> impl Iterator<Item = &'a Path> {
        let first = self.0.partition_point(|path| backwards(path).lt(backwards(ending)));
        let bytes = ending.as_os_str().as_encoded_bytes();
        let candidates = self.0[first..].iter().copied();
        candidates
            .take_while(move |path| !bytes.is_empty() && path.as_os_str().as_encoded_bytes().ends_with(bytes))
            .filter(move |path| path.ends_with(ending))
    }
}

/// A separator sorts first, so that `a/b.h` comes before `ab.h` among the paths that end in `b.h`.
fn backwards(path: &Path) -> impl Iterator<Item = u8> {
    let bytes = path.as_os_str().as_encoded_bytes().iter().rev();
    bytes.map(|&byte| if std::path::is_separator(byte.into()) { 0 } else { byte })
}
