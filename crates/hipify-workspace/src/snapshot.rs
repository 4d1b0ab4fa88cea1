//! A workspace's files and facts at one moment, and the parallel scan over them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use hipify_analysis::{Analysis, FileFacts, FileKind, Input, Refusal, Tokenized, analyze_tokenized};

use crate::limits::{self, Reservation};
use crate::monitor::map_watched;
use crate::walk::{IncludedFiles, Listing};
use crate::{
    Index, Monitor, Phase, Problem, Result, SourceFile, Unwatched, Workspace, contain_panic, index, source,
};

/// About this much text is kept from the first pass with its tokens, so that most projects are read only once.
const KEPT_BYTES: usize = 12 << 20;

/// Unsaved buffers, which win over the disk.
pub type Overlays = HashMap<PathBuf, Vec<u8>>;

pub struct Snapshot<'a> {
    pub(crate) workspace: &'a Workspace,
    pub(crate) listing: Listing,
    pub(crate) index: Index,
    texts: Overlays,
    /// Of some of `texts`, until a scan takes them.
    tokens: Mutex<HashMap<PathBuf, Tokenized>>,
}

/// One file after the first pass.
struct Gathered {
    path: PathBuf,
    kind: FileKind,
    facts: FileFacts,
    kept: Option<(Vec<u8>, Tokenized)>,
}

/// One file during a scan.
pub struct Analyzed<'a> {
    pub file: &'a SourceFile,
    pub text: &'a [u8],
    pub analysis: Analysis,
}

pub struct Scan<T> {
    /// In the order of the files' paths.
    pub results: Vec<T>,
    /// Files that were refused. A scan that has any is not complete.
    pub problems: Vec<Problem>,
}

impl Workspace {
    /// Walks the workspace and gathers its facts. An overlay with no file on disk counts as a file.
    pub fn snapshot(&self, overlays: Overlays, monitor: &dyn Monitor) -> Result<Snapshot<'_>> {
        let mut listing = self.list();
        self.lay_out(&mut listing);
        for path in overlays.keys().filter(|path| !self.root().join(path).exists()) {
            if let Some(kind) = self.belongs(path) {
                let at = listing.files.partition_point(|file| file.path < *path);
                listing.files.insert(at, self.source_file(&self.root().join(path), kind, &listing));
            }
        }
        Snapshot::gather(self, listing, overlays, KEPT_BYTES, monitor)
    }

    /// Walks the workspace and gathers its facts, keeping no text.
    pub fn index(&self, overlays: Overlays, monitor: &dyn Monitor) -> Result<Index> {
        let mut listing = self.list();
        self.lay_out(&mut listing);
        Ok(Snapshot::gather(self, listing, overlays, 0, monitor)?.index)
    }
}

impl<'a> Snapshot<'a> {
    /// The files of an index that is up to date, without walking or reading anything yet.
    pub fn of_index(workspace: &'a Workspace, index: Index, overlays: Overlays) -> Self {
        let files = index.files().map(|(path, kind)| SourceFile::new(path.to_owned(), kind)).collect();
        Self {
            workspace,
            listing: Listing { files, ..Listing::default() },
            index,
            texts: overlays,
            tokens: Mutex::default(),
        }
    }

    pub(crate) fn gather(
        workspace: &'a Workspace,
        listing: Listing,
        texts: Overlays,
        budget: usize,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        let mut snapshot =
            Self { workspace, listing, index: Index::default(), texts, tokens: Mutex::default() };
        let budget = AtomicUsize::new(limits::affordable_text(budget));
        let mut gathered = snapshot.read_all(&snapshot.listing.files, &budget, monitor)?;
        let mut included = Vec::new();
        let mut search = IncludedFiles::new(workspace, &snapshot.listing);
        let mut followed = 0;
        while followed < gathered.len() {
            let includes = gathered[followed..].iter().flat_map(|file| {
                file.facts.includes().map(|(path, quoted)| (file.path.as_path(), path, quoted))
            });
            let found = search.follow(&includes.collect::<Vec<_>>());
            followed = gathered.len();
            gathered.extend(snapshot.read_all(&found, &budget, &Unwatched)?);
            included.extend(found);
        }
        let included_paths: Vec<_> = included.iter().map(|file| file.path.clone()).collect();
        snapshot.listing.files.append(&mut included);
        snapshot.listing.sort();
        let mut unread = workspace.unread_cuda(&snapshot.listing, &included_paths);
        snapshot.listing.notes.append(&mut unread);

        let mut entries = Vec::with_capacity(gathered.len());
        let mut tokenized = HashMap::new();
        for Gathered { path, kind, facts, kept } in gathered {
            if let Some((text, tokens)) = kept {
                snapshot.texts.insert(path.clone(), text);
                tokenized.insert(path.clone(), tokens);
            }
            entries.push((path, kind, facts));
        }
        snapshot.tokens = Mutex::new(tokenized);
        snapshot.index = Index::new(entries, std::mem::take(&mut snapshot.listing.layout));
        Ok(snapshot)
    }

    /// `budget` is how many more bytes of text may be kept.
    fn read_all(
        &self,
        files: &[SourceFile],
        budget: &AtomicUsize,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Gathered>> {
        map_watched(files, Phase::Reading, monitor, |file| {
            // A file that cannot be read still holds its name; the scan says why it is refused.
            let (path, kind) = (file.path.clone(), file.kind);
            let unread = Gathered { path, kind, facts: FileFacts::default(), kept: None };
            let Ok(Some(text)) = self.text(&file.path) else { return unread };
            let _memory = Reservation::for_text(&text);
            let (facts, tokens) = index::facts(&text, file.kind);
            let take = |left: usize| left.checked_sub(text.len());
            let keep =
                file.selected && budget.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).is_ok();
            Gathered { facts, kept: keep.then(|| (text.into_owned(), tokens)), ..unread }
        })
    }

    pub fn workspace(&self) -> &'a Workspace {
        self.workspace
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    /// Whether no file is selected.
    pub fn is_empty(&self) -> bool {
        self.selected_files().next().is_none()
    }

    /// Links and paths that were passed over on purpose, each with the reason.
    pub fn notes(&self) -> &[Problem] {
        &self.listing.notes
    }

    /// Analyses the selected files in parallel, and hands each to `visit` as soon as it is done.
    pub fn scan<T: Send>(
        &self,
        monitor: &dyn Monitor,
        visit: impl Fn(Analyzed) -> T + Sync,
    ) -> Result<Scan<T>> {
        self.analyze(self.distinct_files(), monitor, visit)
    }

    pub(crate) fn analyze<'f, T: Send>(
        &self,
        files: impl Iterator<Item = &'f SourceFile>,
        monitor: &dyn Monitor,
        visit: impl Fn(Analyzed) -> T + Sync,
    ) -> Result<Scan<T>> {
        self.each_text(files, monitor, |file, text, input| {
            let tokens =
                self.tokens.lock().ok().and_then(|mut tokens| tokens.remove(&file.path)).unwrap_or_default();
            Ok(visit(Analyzed { file, text, analysis: analyze_tokenized(text, tokens, input)? }))
        })
    }

    pub(crate) fn selected_files(&self) -> impl Iterator<Item = &SourceFile> {
        self.listing.files.iter().filter(|file| file.selected)
    }

    /// Leaves out the links to files that are selected under their own names.
    pub(crate) fn distinct_files(&self) -> impl Iterator<Item = &SourceFile> {
        let is_selected = |path: &PathBuf| self.listing.file(path).is_some_and(|file| file.selected);
        self.selected_files().filter(move |file| !file.link_target.as_ref().is_some_and(is_selected))
    }

    pub(crate) fn each_text<'f, T: Send>(
        &self,
        files: impl Iterator<Item = &'f SourceFile>,
        monitor: &dyn Monitor,
        work: impl Fn(&SourceFile, &[u8], &Input) -> std::result::Result<T, Refusal> + Sync,
    ) -> Result<Scan<T>> {
        let files: Vec<_> = files.collect();
        let project = self.index.project();
        let outcomes = map_watched(&files, Phase::Analysing, monitor, |file| {
            let Some(text) = self.text(&file.path)? else { return Ok(None) };
            let _memory = Reservation::for_text(&text);
            let input = self.workspace.input(&file.path, file.kind, &project);
            contain_panic(|| work(file, &text, &input))?.map(Some).map_err(|refusal| refusal.to_string())
        })?;
        let mut scan = Scan { results: Vec::new(), problems: self.listing.problems.clone() };
        for (file, outcome) in files.iter().zip(outcomes) {
            match outcome {
                Ok(result) => scan.results.extend(result),
                Err(why) => scan.problems.push(Problem::new(&file.path, why)),
            }
        }
        scan.problems.sort();
        Ok(scan)
    }

    pub(crate) fn text(&self, path: &Path) -> std::result::Result<Option<Cow<'_, [u8]>>, String> {
        match self.texts.get(path) {
            Some(text) => Ok(Some(Cow::Borrowed(text))),
            None => Ok(source::read(&self.workspace.root().join(path))?.map(Cow::Owned)),
        }
    }
}
