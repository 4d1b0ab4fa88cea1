//! What the files of a project tell about each other.

mod aliases;
mod facts;
mod include_graph;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(crate) use aliases::Alias;
pub use facts::FileFacts;
pub(crate) use facts::{Exported, Form, SourceFacts, hash, is_shim_line};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::rules::includes::blas_types;
use crate::support::{self, Pieces};

/// The facts of all files, by their paths relative to the project's root.
#[derive(Debug, Default)]
pub struct Project {
    /// Sorted by path, so that no result depends on the order in which files were read.
    files: Vec<(PathBuf, Arc<FileFacts>)>,
    by_file_name: OnceLock<FxHashMap<Vec<u8>, Vec<usize>>>,
    includes: Vec<OnceLock<Vec<usize>>>,
    includers: OnceLock<Vec<Vec<usize>>>,
    inherited: OnceLock<FxHashMap<usize, Vec<usize>>>,
    reached_by_gpu_compiler: OnceLock<Vec<bool>>,
    summary: OnceLock<Summary>,
}

#[derive(Debug)]
struct Summary {
    support_path: PathBuf,
    support_pieces: Pieces,
    /// Hashes of the CUDA-like names that any file declares.
    declared: FxHashSet<u64>,
    /// Hashes of the macros that build files define.
    build_defines: FxHashSet<u64>,
    /// The folders whose build files always define a macro, by the hash of its name.
    certain_defines: FxHashMap<u64, Vec<PathBuf>>,
    blas_switches: Vec<&'static str>,
}

impl Project {
    pub fn new(files: impl IntoIterator<Item = (PathBuf, Arc<FileFacts>)>) -> Self {
        let mut files: Vec<_> = files.into_iter().collect();
        files.sort_unstable_by(|a, b| a.0.as_os_str().cmp(b.0.as_os_str()));
        Self { includes: vec![OnceLock::new(); files.len()], files, ..Self::default() }
    }

    /// Builds now what the first analysis would otherwise have to wait for.
    pub fn prepare(&self) {
        self.summary();
        if !self.files.is_empty() {
            self.includers_of(0);
            self.inherited_by(0);
            self.is_reached_by_gpu_compiler(0);
        }
    }

    /// Where the support header is or will be, relative to the root. Never a file of the user's.
    pub fn support_path(&self) -> &Path {
        &self.summary().support_path
    }

    /// What the support header holds now.
    pub fn support_pieces(&self) -> Pieces {
        self.summary().support_pieces
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = (&Path, &FileFacts)> {
        self.files.iter().map(|(path, facts)| (path.as_path(), &**facts))
    }

    pub(crate) fn facts(&self, path: &Path) -> Option<&FileFacts> {
        self.index_of(path).map(|index| &*self.files[index].1)
    }

    pub(crate) fn index_of(&self, path: &Path) -> Option<usize> {
        self.files.binary_search_by(|file| file.0.as_os_str().cmp(path.as_os_str())).ok()
    }

    pub(crate) fn path(&self, index: usize) -> &Path {
        &self.files[index].0
    }

    pub(crate) fn source(&self, index: usize) -> &SourceFacts {
        &self.files[index].1.source
    }

    /// Whether any file declares this CUDA-like name.
    pub(crate) fn declares(&self, name: &[u8]) -> bool {
        self.summary().declared.contains(&hash(name))
    }

    pub(crate) fn build_defines(&self, name: &[u8]) -> bool {
        self.summary().build_defines.contains(&hash(name))
    }

    /// Whether a build file in a folder above `path` defines the macro whatever the options.
    pub(crate) fn build_always_defines(&self, name: &[u8], path: &Path) -> bool {
        self.summary()
            .certain_defines
            .get(&hash(name))
            .is_some_and(|folders| folders.iter().any(|folder| path.starts_with(folder)))
    }

    /// The macros that the project's cuBLAS calls need.
    pub(crate) fn blas_switches(&self) -> &[&'static str] {
        &self.summary().blas_switches
    }

    fn summary(&self) -> &Summary {
        self.summary.get_or_init(|| {
            let sources = || self.files.iter().map(|file| &file.1.source);
            let stem = support::FILE_NAME.trim_end_matches(".h");
            let names = std::iter::once(support::FILE_NAME.into())
                .chain((2..).map(|n| PathBuf::from(format!("{stem}_{n}.h"))));
            let mut candidates = names.filter_map(|path| match self.facts(&path) {
                Some(facts) => Some((path, facts.source.support?)),
                None => Some((path, Pieces::NONE)),
            });
            let (support_path, support_pieces) = candidates.next().expect("there are more names than files");
            let switches =
                sources().flat_map(|facts| &facts.used).filter_map(|entry| blas_types::switch_for(entry));
            let defines = self.files.iter().flat_map(|file| &file.1.build.defines);
            let mut certain_defines: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (path, facts) in self.files() {
                for name in &facts.build.certain_defines {
                    certain_defines
                        .entry(hash(name.as_bytes()))
                        .or_default()
                        .extend(path.parent().map(Path::to_owned));
                }
            }
            Summary {
                certain_defines,
                support_path,
                support_pieces,
                declared: sources()
                    .flat_map(|facts| &facts.exports)
                    .map(|export| hash(&export.name))
                    .collect(),
                build_defines: defines.map(|name| hash(name.as_bytes())).collect(),
                blas_switches: switches.collect::<BTreeSet<_>>().into_iter().collect(),
            }
        })
    }
}
