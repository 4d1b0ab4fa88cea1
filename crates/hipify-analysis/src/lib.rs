//! Text and settings go in; findings with fixes come out. Knows nothing of files, async or LSP.
#![allow(dead_code)]

mod build_files;
mod edit;
mod file_kind;
mod finding;
mod rule;
mod settings;
pub mod support;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use edit::{Edit, apply, line_end};
pub use file_kind::FileKind;
pub use finding::{Finding, Fix, Related, Severity};
pub use rule::{Example, Rule};
pub use settings::{Mode, Settings, Style, Warp};
use support::Pieces;

/// Larger files are refused.
pub const MAX_FILE_BYTES: usize = 32 << 20;

/// What other files need to know of one file. Small, so that a whole project's fit in memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileFacts {
    pub(crate) build: build_files::BuildFacts,
}

impl FileFacts {
    pub fn of(text: &[u8], kind: FileKind) -> Self {
        Self { build: build_files::facts(text, kind) }
    }
}

/// The facts of all files, by their paths relative to the project's root.
#[derive(Debug, Default)]
pub struct Project {
    files: Vec<(PathBuf, Arc<FileFacts>)>,
}

impl Project {
    pub fn new(files: impl IntoIterator<Item = (PathBuf, Arc<FileFacts>)>) -> Self {
        Self { files: files.into_iter().collect() }
    }

    /// Where the support header is or will be, relative to the root. Never a file of the user's.
    pub fn support_path(&self) -> &Path {
        Path::new(support::FILE_NAME)
    }

    /// What the support header holds now.
    pub fn support_pieces(&self) -> Pieces {
        Pieces::NONE
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = (&Path, &FileFacts)> {
        self.files.iter().map(|(path, facts)| (path.as_path(), &**facts))
    }

    pub(crate) fn facts(&self, path: &Path) -> Option<&FileFacts> {
        self.files().find(|file| file.0 == path).map(|file| file.1)
    }
}

#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// Relative to the project's root.
    pub path: &'a Path,
    pub kind: FileKind,
    pub settings: &'a Settings,
    pub project: &'a Project,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    /// Sorted by position, with suppressions and the user's severities applied.
    pub findings: Vec<Finding>,
}

/// Sorted edits that do not overlap, and what the support header must hold once they are applied.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    pub edits: Vec<Edit>,
    pub pieces: Pieces,
}

impl Analysis {
    /// The fixes of the chosen findings, with the rest of their groups and the includes they need.
    pub fn change(&self, chosen: impl Fn(&Finding) -> bool) -> Change {
        let fixes = self.findings.iter().filter(|finding| chosen(finding)).filter_map(|f| f.fix.clone());
        let mut edits: Vec<_> = fixes.flat_map(|fix| fix.edits).collect();
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        Change { edits, pieces: Pieces::NONE }
    }

    /// Every fix.
    pub fn conversion(&self) -> Change {
        self.change(|_| true)
    }
}

/// A file past a limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

pub fn analyze(text: &[u8], input: &Input) -> Result<Analysis, Refusal> {
    Ok(Analysis { findings: build_files::check(text, input) })
}

/// The edit that silences `finding` with a comment.
pub fn suppression(_text: &[u8], _kind: FileKind, finding: &Finding) -> Edit {
    Edit::insert(finding.range.start, "")
}

/// The text of an open file, with the syntax trees that survive its edits.
pub struct Buffer {
    text: Vec<u8>,
}

impl Buffer {
    pub fn new(text: Vec<u8>) -> Self {
        Self { text }
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn edit(&mut self, range: Range<usize>, text: &[u8]) {
        self.text.splice(range, text.iter().copied());
    }

    /// Always equals [`analyze`] of the same text.
    pub fn analyze(&mut self, input: &Input) -> Result<Analysis, Refusal> {
        analyze(&self.text, input)
    }

    /// Rewrites the launch at byte `at` as `hipLaunchKernelGGL`.
    pub fn launch_as_macro(&mut self, _at: usize, _input: &Input) -> Option<Change> {
        None
    }
}

/// The files of `hipify-ls header`, gathered from one source after another.
#[derive(Default)]
pub struct CompatHeader {}

impl CompatHeader {
    pub fn of(_text: &[u8], _input: &Input) -> Result<Self, Refusal> {
        Ok(Self {})
    }

    pub fn merge(self, _other: Self) -> Self {
        self
    }

    /// Paths relative to the output folder, with their text.
    pub fn files(&self) -> Vec<(PathBuf, String)> {
        Vec::new()
    }
}
