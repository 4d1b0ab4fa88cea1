//! One open document.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hipify_analysis::{Analysis, Buffer, Change, Edit, FileKind, Input};
use hipify_workspace::contain_panic;
use lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Url};

use crate::folder::{Folder, Job, Step, View};
use crate::positions::{Counting, Positions};

/// Editors spell one file's URI in several ways, so a document is known by its decoded path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    File(PathBuf),
    Unsaved(Url),
}

impl Key {
    pub fn of(uri: &Url) -> Self {
        match uri.to_file_path() {
            Ok(path) if uri.scheme() == "file" => Self::File(path),
            _ => Self::Unsaved(uri.clone()),
        }
    }

    /// With links resolved. The file, and the folders above it, need not exist.
    pub fn real_path(&self) -> Option<PathBuf> {
        let Self::File(path) = self else { return None };
        let resolved = path.ancestors().find_map(|above| {
            let rest = path.strip_prefix(above).ok()?;
            Some(dunce::canonicalize(above).ok()?.iter().chain(rest).collect())
        });
        resolved.or_else(|| Some(path.clone()))
    }
}

pub struct Document {
    /// As the client spells it.
    pub uri: Url,
    pub version: i32,
    pub positions: Positions,
    pub folder: Arc<Folder>,
    /// Relative to the folder's root.
    pub path: PathBuf,
    /// False for a buffer that has no name yet.
    pub has_file: bool,
    /// The editor took a file in another encoding for UTF-8, so saving it would damage it.
    pub is_misread: bool,
    presence: Presence,
    language: Option<FileKind>,
    counting: Counting,
    buffer: Buffer,
    /// Whether the folder's worker has this text.
    is_shared: bool,
    /// Of this text, under that view.
    analysis: Option<(Arc<View>, Outcome)>,
}

/// Whether a document's file is on disk.
#[derive(Clone, Copy, PartialEq)]
enum Presence {
    NotYetSaved,
    Present,
    /// Renamed or deleted. The tab that is left behind is no part of the project: saving a fix would bring it back.
    Removed,
}

/// The error says why the file was not analysed.
pub type Outcome = Arc<Result<Analysis, String>>;

impl Document {
    pub fn new(
        item: TextDocumentItem,
        real_path: Option<&Path>,
        folder: Arc<Folder>,
        counting: Counting,
    ) -> Self {
        let on_disk = || real_path.and_then(|path| std::fs::read(path).ok());
        Self {
            is_misread: item.text.contains('\u{FFFD}')
                && on_disk().is_some_and(|bytes| str::from_utf8(&bytes).is_err()),
            uri: item.uri,
            version: item.version,
            positions: Positions::of_buffer(&item.text, counting),
            path: real_path.map_or("untitled".into(), |path| folder.relative(path)),
            has_file: real_path.is_some(),
            folder,
            presence: if real_path.is_some_and(Path::exists) {
                Presence::Present
            } else {
                Presence::NotYetSaved
            },
            language: kind_of_language(&item.language_id),
            counting,
            buffer: Buffer::new(item.text.into_bytes()),
            is_shared: false,
            analysis: None,
        }
    }

    pub fn text(&self) -> &[u8] {
        self.buffer.text()
    }

    pub fn real_path(&self) -> Option<PathBuf> {
        self.has_file.then(|| self.folder.root().join(&self.path))
    }

    pub fn move_to(&mut self, folder: Arc<Folder>) {
        if let Some(path) = self.real_path() {
            self.path = folder.relative(&path);
        }
        self.folder = folder;
        self.is_shared = false;
    }

    /// Notices that the file has gone or come back. True if that changes the findings.
    pub fn look_for_file(&mut self) -> bool {
        let was_removed = self.presence == Presence::Removed;
        self.presence = match self.presence {
            _ if self.real_path().is_some_and(|path| path.exists()) => Presence::Present,
            Presence::NotYetSaved => Presence::NotYetSaved,
            Presence::Present | Presence::Removed => Presence::Removed,
        };
        let has_changed = was_removed != (self.presence == Presence::Removed);
        if has_changed {
            (self.analysis, self.is_shared) = (None, false);
            self.folder.send(Job::Closed(self.path.clone()));
        }
        has_changed
    }

    /// The text now and after `edits`, by which the folder knows when the user takes them back.
    pub fn step(&self, edits: &[Edit]) -> Step {
        let project = self.folder.view().index.project();
        Step::new(self.text(), &hipify_analysis::apply(self.text(), edits), project.support_path())
    }

    /// Hands the text to the folder, since other files' findings may depend on it.
    pub fn share_text(&mut self) {
        if let Some(kind) = self.kind(&self.folder.view()).ok().filter(|_| self.has_file && !self.is_shared) {
            self.folder.send(Job::Edited(self.path.clone(), kind, self.text().to_vec()));
            self.is_shared = true;
        }
    }

    pub fn change(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        self.version = version;
        self.analysis = None;
        self.is_shared = false;
        for TextDocumentContentChangeEvent { range, text, .. } in changes {
            if let Some(range) = range {
                let bytes = self.positions.bytes(range);
                self.positions.edit(bytes.clone(), &text);
                self.buffer.edit(bytes, text.as_bytes());
            } else {
                self.positions = Positions::of_buffer(&text, self.counting);
                self.buffer = Buffer::new(text.into_bytes());
            }
        }
        // It was opened again in the right encoding.
        self.is_misread = self.is_misread && String::from_utf8_lossy(self.text()).contains('\u{FFFD}');
    }

    /// Empty for a file that is excluded, or of no kind that we know.
    pub fn analysis(&mut self) -> Outcome {
        let view = self.folder.view();
        if let Some((_, outcome)) = self.analysis.as_ref().filter(|(seen, _)| Arc::ptr_eq(seen, &view)) {
            return Arc::clone(outcome);
        }
        let analysis =
            self.with_input(&view, |buffer, input| buffer.analyze(input).map_err(|why| why.to_string()));
        let outcome = Arc::new(analysis.unwrap_or_else(|| Ok(Ok(Analysis::default()))).flatten());
        self.analysis = Some((view, Arc::clone(&outcome)));
        outcome
    }

    pub fn launch_as_macro(&mut self, at: usize) -> Option<Change> {
        self.with_input(&self.folder.view(), |buffer, input| buffer.launch_as_macro(at, input))?.ok()?
    }

    /// The error ends a sentence that starts with the file's name, and says why the file is not read.
    pub fn kind(&self, view: &View) -> Result<FileKind, &'static str> {
        if self.presence == Presence::Removed {
            return Err("was renamed or deleted on disk.");
        }
        if self.has_file && view.workspace.is_excluded(&self.path, false) {
            return Err("is excluded by the `exclude` setting.");
        }
        let kind = view.kind(&self.path).or(self.language);
        kind.ok_or("is not a source or build file. The `extensions` setting adds more kinds.")
    }

    /// Whether this is a source or build file of `folder`.
    pub fn is_file_of(&self, folder: &Arc<Folder>) -> bool {
        self.has_file && Arc::ptr_eq(&self.folder, folder) && self.kind(&folder.view()).is_ok()
    }

    fn with_input<T>(
        &mut self,
        view: &View,
        work: impl FnOnce(&mut Buffer, &Input) -> T,
    ) -> Option<Result<T, String>> {
        let project = view.index.project();
        let input = view.workspace.input(&self.path, self.kind(view).ok()?, &project);
        Some(surviving_panic(&mut self.buffer, |buffer| work(buffer, &input)))
    }
}

/// A panic may leave the buffer's trees half updated, so they are dropped.
fn surviving_panic<T>(buffer: &mut Buffer, work: impl FnOnce(&mut Buffer) -> T) -> Result<T, String> {
    contain_panic(|| work(buffer)).inspect_err(|_| *buffer = Buffer::new(buffer.text().to_vec()))
}

pub fn kind_of_language(id: &str) -> Option<FileKind> {
    Some(match id {
        "cuda" | "cuda-cpp" => FileKind::Cuda,
        "hip" => FileKind::Hip,
        "cpp" => FileKind::Cpp,
        "c" => FileKind::C,
        "cmake" => FileKind::CMake,
        "make" | "makefile" => FileKind::Make,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use hipify_analysis::{Project, Settings};

    use super::*;

    #[test]
    fn a_buffer_outlives_a_panic_in_a_rule() {
        let mut buffer = Buffer::new(b"void f() { cudaFree(0); }".to_vec());
        let failure = surviving_panic(&mut buffer, |_| panic!("index out of bounds")).unwrap_err();
        assert!(failure.contains("a bug in hipify-ls: index out of bounds"), "{failure}");

        let (settings, project) = (Settings::default(), Project::default());
        let input =
            Input { path: "a.cu".as_ref(), kind: FileKind::Cuda, settings: &settings, project: &project };
        let analysis = surviving_panic(&mut buffer, |buffer| buffer.analyze(&input)).unwrap().unwrap();
        assert!(analysis.findings.iter().any(|finding| finding.rule.code == "rename"));
    }

    #[test]
    #[cfg(unix)]
    fn the_spellings_of_one_file_have_one_key() {
        let key = |uri: &str| Key::of(&uri.parse().unwrap());
        assert_eq!(key("file:///c%2B%5B1%5D%C3%A9"), key("file:///c+%5b1%5d%c3%a9"));
        assert_eq!(key("file:///c+[1]%C3%A9"), Key::File("/c+[1]é".into()));
    }
}
