//! The facts of every file, kept up to date one file at a time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use hipify_analysis::{FileFacts, FileKind, Layout, Project};

use crate::contain_panic;

#[derive(Clone, Debug, Default)]
pub struct Index {
    files: BTreeMap<PathBuf, (FileKind, Arc<FileFacts>)>,
    /// As the last walk found it.
    layout: Arc<Layout>,
    project: OnceLock<Arc<Project>>,
}

impl Index {
    pub(crate) fn new(files: Vec<(PathBuf, FileKind, FileFacts)>, layout: Layout) -> Self {
        let files = files.into_iter().map(|(path, kind, facts)| (path, (kind, Arc::new(facts))));
        Self { files: files.collect(), layout: Arc::new(layout), project: OnceLock::new() }
    }

    /// Records a file's text. True if its facts changed, so that other files' findings may have.
    pub fn update(&mut self, path: &Path, kind: FileKind, text: &[u8]) -> bool {
        self.insert(path, kind, facts(text, kind).0)
    }

    /// [`Self::update`] for facts that were gathered elsewhere, such as outside a lock.
    pub fn insert(&mut self, path: &Path, kind: FileKind, facts: FileFacts) -> bool {
        let changed = self.files.get(path).is_none_or(|old| old.0 != kind || *old.1 != facts);
        if changed {
            self.files.insert(path.to_owned(), (kind, Arc::new(facts)));
            self.project.take();
        }
        changed
    }

    /// Forgets a file, or all files of a folder, and returns their paths.
    pub fn remove(&mut self, path: &Path) -> Vec<PathBuf> {
        let removed: Vec<_> = self.files_in(path).map(Path::to_owned).collect();
        for file in &removed {
            self.files.remove(file);
            self.project.take();
        }
        removed
    }

    pub fn contains(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    /// Also of a file that is read only because a source includes it.
    pub fn kind(&self, path: &Path) -> Option<FileKind> {
        self.files.get(path).map(|(kind, _)| *kind)
    }

    /// The files at or below `folder`, found without looking at the others.
    pub fn files_in<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let following = self.files.range(folder.to_owned()..).map(|(path, _)| path.as_path());
        following.take_while(move |path| path.starts_with(folder))
    }

    /// Sorted by path.
    pub fn files(&self) -> impl Iterator<Item = (&Path, FileKind)> {
        self.files.iter().map(|(path, (kind, _))| (path.as_path(), *kind))
    }

    /// Built on the first call after a change.
    pub fn project(&self) -> Arc<Project> {
        let files = self.files.iter().map(|(path, (_, facts))| (path.clone(), Arc::clone(facts)));
        Arc::clone(
            self.project.get_or_init(|| Arc::new(Project::with_layout(files, Arc::clone(&self.layout)))),
        )
    }
}

/// A panic gives no facts; the analysis of the same text meets it again and reports it.
pub(crate) fn facts(text: &[u8], kind: FileKind) -> (FileFacts, hipify_analysis::Tokenized) {
    contain_panic(|| FileFacts::with_tokens(text, kind)).unwrap_or_default()
}
