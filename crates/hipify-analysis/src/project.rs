//! The facts of all of a project's files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::FileKind;
use crate::build_files::{self, BuildFacts};
use crate::index::{Defines, Index, IndexedFile, Layout, Reading, SourceFacts};
use crate::support::Pieces;
use crate::{MAX_FILE_BYTES, Tokenized, support};

/// What other files need to know of one file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileFacts {
    source: Arc<SourceFacts>,
    build: Option<(Arc<BuildFacts>, Arc<Defines>)>,
}

impl FileFacts {
    pub fn of(text: &[u8], kind: FileKind) -> Self {
        Self::with_tokens(text, kind).0
    }

    pub fn with_tokens(text: &[u8], kind: FileKind) -> (Self, Tokenized) {
        let (mut facts, mut tokenized) = (Self::default(), Tokenized::default());
        match kind {
            _ if text.len() > MAX_FILE_BYTES => {}
            FileKind::Unconverted => {}
            _ if !kind.is_source() => {
                let (build, defines) = build_files::facts(text, kind);
                facts.build = Some((build.into(), defines.into()));
            }
            _ if support::is_generated(text) => {
                facts.source = SourceFacts::of_support_header(Pieces::in_header(text)).into()
            }
            _ => {
                let reading = Reading::new(text, kind);
                facts.source = SourceFacts::of(&reading, kind).into();
                tokenized = reading.set_aside();
            }
        }
        (facts, tokenized)
    }

    /// The path of each include that an AMD build may read, and whether it is quoted.
    pub fn includes(&self) -> impl Iterator<Item = (&str, bool)> {
        self.source.summary.includes.iter().map(|include| (&*include.path, include.quoted))
    }
}

/// The facts of all files, by their paths relative to the project's root.
#[derive(Debug, Default)]
pub struct Project {
    pub(crate) files: build_files::Project,
}

impl Project {
    pub fn new(files: impl IntoIterator<Item = (PathBuf, Arc<FileFacts>)>) -> Self {
        Self::with_layout(files, Arc::default())
    }

    pub fn with_layout(
        files: impl IntoIterator<Item = (PathBuf, Arc<FileFacts>)>,
        layout: Arc<Layout>,
    ) -> Self {
        let mut files: Vec<_> = files.into_iter().collect();
        files.sort_unstable_by(|a, b| a.0.as_os_str().cmp(b.0.as_os_str()));
        let builds = files.iter().map(|(_, facts)| facts.build.clone().map(|(build, _)| build)).collect();
        let indexed = files.into_iter().map(|(path, facts)| IndexedFile {
            path,
            source: Arc::clone(&facts.source),
            defines: facts.build.clone().map(|(_, defines)| defines),
        });
        Self { files: build_files::Project::new(Index::new(indexed.collect(), layout), builds) }
    }

    /// Builds now what the first analysis would otherwise have to wait for.
    pub fn prepare(&self) {
        self.index().prepare();
    }

    /// Where the support header is or will be, relative to the root. Never a file of the user's.
    pub fn support_path(&self) -> &Path {
        self.index().support_path()
    }

    /// What the support header holds now.
    pub fn support_pieces(&self) -> Pieces {
        self.index().support_pieces()
    }

    pub(crate) fn index(&self) -> &Index {
        &self.files
    }
}
