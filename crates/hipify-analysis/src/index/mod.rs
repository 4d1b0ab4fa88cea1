//! What the files of a project tell about each other: who includes whom, and which file declares a name.

mod facts;
mod group_use;
mod include_graph;
mod include_paths;
mod interface;
mod layout;
mod other_case;
mod reach;
mod reading;
mod runtime;
mod signs;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(crate) use facts::{Defines, SourceFacts};
use hipify_mapping::Entry;
use include_graph::IncludeGraph;
use include_paths::Suffixes;
pub(crate) use interface::Key;
pub use layout::{Layout, SupportPlace};
use other_case::Folded;
pub(crate) use reach::FileSet;
pub use reading::Tokenized;
pub(crate) use reading::{ApiWord, Reading, is_api_like};
pub(crate) use runtime::{RUNTIME_HEADER, RuntimeNeed, RuntimeUse};
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use signs::{PORT_MARK, Signs, is_shim_line, narrowed_warp_use};

use crate::FileKind;
use crate::support::{self, Pieces};

/// A file of the project. Ids are in the order of the paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileId(u32);

impl FileId {
    pub fn position(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub(crate) struct IndexedFile {
    /// Relative to the project's root.
    pub path: PathBuf,
    pub source: Arc<SourceFacts>,
    pub defines: Option<Arc<Defines>>,
}

#[derive(Debug, Default)]
pub(crate) struct Index {
    /// Sorted by path, so that no result depends on the order in which files were read.
    files: Vec<IndexedFile>,
    layout: Arc<Layout>,
    suffixes: OnceLock<Suffixes>,
    folded: OnceLock<Folded>,
    graph: OnceLock<IncludeGraph>,
    totals: OnceLock<Totals>,
}

/// What holds of the project as a whole.
#[derive(Debug, Default)]
struct Totals {
    support_path: PathBuf,
    support_pieces: Pieces,
    signs: Signs,
    /// The keys of the words that look like CUDA's or HIP's.
    api_keys: FxHashSet<Key>,
    /// In either spelling, sorted.
    used: Vec<&'static Entry>,
    /// The macros that build files define, each with the folders where no condition stands around that.
    build_defines: FxHashMap<Box<str>, FxHashSet<PathBuf>>,
}

impl Index {
    /// `files` must be sorted by the bytes of their paths.
    pub fn new(files: Vec<IndexedFile>, layout: Arc<Layout>) -> Self {
        Self { files, layout, ..Self::default() }
    }

    /// Builds now what the first analysis would otherwise have to wait for.
    pub fn prepare(&self) {
        self.totals();
        self.graph();
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    pub fn id_of(&self, path: &Path) -> Option<FileId> {
        let position = self.files.binary_search_by(|file| file.path.as_os_str().cmp(path.as_os_str()));
        position.ok().map(|position| FileId(position as u32))
    }

    /// The files in `folder` and below it.
    pub fn files_below(&self, folder: &Path) -> impl Iterator<Item = FileId> + use<> {
        let prefix = folder.join("");
        let prefix = prefix.as_os_str().as_encoded_bytes();
        let first = self.files.partition_point(|file| file.path.as_os_str().as_encoded_bytes() < prefix);
        let count = self.files[first..].partition_point(|file| file.path.starts_with(folder));
        (first as u32..(first + count) as u32).map(FileId)
    }

    pub fn path(&self, file: FileId) -> &Path {
        &self.files[file.position()].path
    }

    pub fn source(&self, file: FileId) -> &SourceFacts {
        &self.files[file.position()].source
    }

    /// `None` for a file that is no source.
    pub fn kind(&self, file: FileId) -> Option<FileKind> {
        self.source(file).kind
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Those that any file has.
    pub fn all_signs(&self) -> Signs {
        self.totals().signs
    }

    pub fn support_path(&self) -> &Path {
        &self.totals().support_path
    }

    pub fn support_pieces(&self) -> Pieces {
        self.totals().support_pieces
    }

    /// Whether any file has this key of a word that [`is_api_like`].
    pub fn has_api_key(&self, key: Key) -> bool {
        self.totals().api_keys.contains(&key)
    }

    /// The names of the tables that any file uses.
    pub fn used_names(&self) -> &[&'static Entry] {
        &self.totals().used
    }

    pub fn build_defines(&self, name: &str) -> bool {
        self.totals().build_defines.contains_key(name)
    }

    /// Whether a build file in a folder above `path` defines the macro whatever the options.
    pub fn build_always_defines(&self, name: &str, path: &Path) -> bool {
        let folders = self.totals().build_defines.get(name);
        folders.is_some_and(|folders| path.ancestors().any(|folder| folders.contains(folder)))
    }

    fn totals(&self) -> &Totals {
        self.totals.get_or_init(|| {
            let (support_path, support_pieces) = self.find_support_header();
            let mut totals = Totals { support_path, support_pieces, ..Totals::default() };
            let mut used = FxHashMap::default();
            for file in &self.files {
                totals.signs |= file.source.summary.signs;
                totals.api_keys.extend(&file.source.api_keys);
                let entries = file.source.used.iter().chain(&file.source.used_in_hip_spelling);
                used.extend(entries.map(|entry| (std::ptr::from_ref(*entry), *entry)));
                let Some(defines) = &file.defines else { continue };
                for name in &defines.possible {
                    let folders = totals.build_defines.entry(name.as_str().into()).or_default();
                    folders.extend(
                        file.path.parent().filter(|_| defines.certain.contains(name)).map(Path::to_owned),
                    );
                }
            }
            totals.used = used.into_values().collect();
            totals.used.sort_unstable_by_key(|entry| entry.cuda);
            totals
        })
    }

    /// The chosen place, else the first name that is free or is the support header's already.
    fn find_support_header(&self) -> (PathBuf, Pieces) {
        let pieces_at =
            |path: &Path| self.id_of(path).map_or(Some(Pieces::NONE), |file| self.source(file).support);
        let folder = match &self.layout.support_place {
            SupportPlace::Chosen(path) => return (path.clone(), pieces_at(path).unwrap_or_default()),
            SupportPlace::InFolder(folder) => folder,
        };
        let stem = support::FILE_NAME.trim_end_matches(".h");
        let names = std::iter::once(support::FILE_NAME.into()).chain((2..).map(|n| format!("{stem}_{n}.h")));
        let mut paths = names.map(|name| folder.join(name));
        let free = paths.find_map(|path| pieces_at(&path).map(|pieces| (path, pieces)));
        free.expect("there are more names than files")
    }
}
