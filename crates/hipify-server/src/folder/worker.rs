//! The thread that gathers a folder's facts and checks its closed files.

use std::collections::{BTreeSet, HashMap};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use hipify_analysis::{FileFacts, FileKind};
use hipify_workspace::{Index, Unwatched, Workspace, contain_panic, source};
use rayon::prelude::*;
use tokio::sync::watch;

use super::support_history::SupportHistory;
use super::update::Update;
use super::{Folder, Job, Scope, View, watcher};
use crate::background;
use crate::features::diagnostics::Diagnostics;
use crate::peer::Peer;
use crate::positions::Positions;
use crate::progress::Scan;
use crate::publisher::{Counts, Event, Events};
use crate::settings::EditorSettings;

/// Closed files that are checked between two looks at the queue.
const BATCH: usize = 64;
/// Unsaved typing reaches the closed files after this long for each of them, so that it does not keep
/// a large workspace busy.
const REST_PER_FILE: Duration = Duration::from_millis(2);

pub fn spawn(
    folder: Arc<Folder>,
    settings: EditorSettings,
    peer: Peer,
    queue: Receiver<Job>,
    views: watch::Sender<Arc<View>>,
    events: Events,
) {
    let (index, open, unchecked, recheck, scan_size, watcher, support) = Default::default();
    let worker = Worker {
        folder,
        settings,
        peer,
        views,
        events,
        index,
        open,
        unchecked,
        recheck,
        scan_size,
        watcher,
        support,
        is_converting: false,
    };
    std::thread::spawn(move || worker.run(&queue));
}

struct Worker {
    folder: Arc<Folder>,
    settings: EditorSettings,
    peer: Peer,
    views: watch::Sender<Arc<View>>,
    events: Events,
    index: Index,
    /// The facts of the open documents, which win over the disk.
    open: HashMap<PathBuf, (FileKind, FileFacts)>,
    unchecked: BTreeSet<PathBuf>,
    /// When to check every file, because the facts changed.
    recheck: Option<Instant>,
    /// Set while a scan of the whole folder shows its progress.
    scan_size: Option<usize>,
    watcher: Option<notify::RecommendedWatcher>,
    support: Option<SupportHistory>,
    is_converting: bool,
}

impl Worker {
    fn run(mut self, queue: &Receiver<Job>) {
        let mut update = Update::default();
        update.add(Job::Changed(self.folder.root().to_owned()), self.folder.root());
        background::run(|| self.apply(take(&mut update)));
        while !update.stop {
            let has_come = |time: Option<Instant>| time.is_some_and(|time| time <= Instant::now());
            if has_come(update.due()) {
                background::run(|| self.apply(take(&mut update)));
            }
            if has_come(self.recheck) {
                self.recheck = None;
                self.check_all();
                self.scan_size = self.scan_size.and(Some(self.unchecked.len()));
            }
            if !self.unchecked.is_empty() || self.scan_size.is_some() {
                background::run(|| self.check_batch());
            }

            let busy = (!self.unchecked.is_empty()).then(Instant::now);
            let first = match [busy, update.due(), self.recheck].into_iter().flatten().min() {
                Some(time) => queue.recv_timeout(time.saturating_duration_since(Instant::now())).ok(),
                None => queue.recv().ok(),
            };
            first.into_iter().chain(queue.try_iter()).for_each(|job| update.add(job, self.folder.root()));
        }
        self.follow_fixes(&mut update);
    }

    fn check_all(&mut self) {
        let opened = self.index.files().filter(|(path, _)| self.folder.place.is_opened(path));
        self.unchecked.extend(opened.map(|(path, _)| path.to_owned()));
    }

    /// Keeps the support header in step with the fixes in open documents, and adds it to what has changed.
    fn follow_fixes(&mut self, update: &mut Update) {
        let root = self.folder.root();
        self.is_converting = update.converting.unwrap_or(self.is_converting);
        self.support.take_if(|_| update.forget_fixes);
        for (fix, answer) in update.fixes.drain(..) {
            let written = SupportHistory::add(&mut self.support, root, &self.index, fix);
            update.on_disk.extend(written.iter().flatten().map(|change| change.path.clone()));
            answer.send(written).ok();
        }
        let Some(history) = &mut self.support else { return };
        let mut is_due =
            update.converting.is_some() || update.on_disk.iter().any(|path| history.concerns(path));
        for (path, buffer) in &update.buffers {
            is_due |= match buffer {
                _ if !history.concerns(path) => false,
                Some((_, text)) => history.follow(path, text),
                None => std::fs::read(root.join(path)).is_ok_and(|text| history.follow(path, &text)),
            };
        }
        if is_due && !self.is_converting {
            if let Err(error) = history.update_header(root, &self.index) {
                tracing::warn!("the support header did not follow an undo or redo: {error:#}");
            }
            update.on_disk.insert(history.header().to_owned());
        }
    }

    fn apply(&mut self, mut update: Update) {
        self.follow_fixes(&mut update);
        let Update { reload, settings, buffers, mut on_disk, cancel_scan, waiting, .. } = update;
        if let Some(settings) = settings {
            self.settings = settings;
        }
        let reloaded = reload.then(|| self.reload()).flatten();
        let current = self.folder.view();
        let workspace = &reloaded.as_ref().unwrap_or(&current).workspace;

        let mut edited: Vec<_> = if reload { self.open.keys().cloned().collect() } else { Vec::new() };
        for (path, buffer) in buffers {
            if let Some((kind, text)) = buffer {
                let facts = contain_panic(|| FileFacts::of(&text, kind)).unwrap_or_default();
                self.open.insert(path.clone(), (kind, facts));
                edited.push(path);
            } else {
                self.open.remove(&path);
                on_disk.insert(path);
            }
        }
        let typed = edited.iter().filter(|path| self.take_open_facts(workspace, path)).count() > 0;
        let stored = on_disk.iter().filter(|path| self.read_again(workspace, path)).count() > 0;
        let saved = self.recheck.is_some() && on_disk.iter().any(|path| self.open.contains_key(path));
        if self.open.keys().any(|open| open.ancestors().any(|path| on_disk.contains(path))) {
            self.send(Event::OpenFileTouched);
        }

        if reload || stored || saved {
            self.recheck = Some(Instant::now());
        } else if typed {
            self.recheck.get_or_insert(Instant::now() + REST_PER_FILE * self.index.files().count() as u32);
        }
        let changed = || View::load(&self.folder.place, &self.settings).ok();
        if let Some(view) = reloaded.or_else(|| (typed || stored).then(changed).flatten()) {
            self.publish(view);
        }
        if cancel_scan && self.scan_size.take().is_some() {
            (self.unchecked, self.recheck) = Default::default();
            self.send(Event::Scan(Scan::Cancelled));
        }
        waiting.into_iter().for_each(|done| done.send(()).unwrap_or_default());
    }

    /// True if they changed. An open file that no scan would read tells the others nothing.
    fn take_open_facts(&mut self, workspace: &Workspace, path: &Path) -> bool {
        let counts = self.index.contains(path) || workspace.belongs(path).is_some();
        let open = self.open.get(path).filter(|_| counts);
        open.is_some_and(|(kind, facts)| self.index.insert(path, *kind, facts.clone()))
    }

    /// Reads the settings and every file's facts. `None` if the root is gone.
    fn reload(&mut self) -> Option<View> {
        self.check_all();
        let folder = Arc::clone(&self.folder);
        let (place, root, scope) = (&folder.place, folder.root(), folder.scope());
        if place.has_moved() {
            self.send(Event::Moved);
        }
        self.index = Index::default();
        let view = View::load(place, &self.settings).inspect_err(|error| tracing::warn!("{error}")).ok()?;
        let workspace = &view.workspace;
        if scope == Scope::Workspace {
            tracing::info!("{}: {}", root.display(), workspace.target());
            self.scan_size = Some(0);
            self.send(Event::Scan(Scan::Running { percent: 0 }));
        }

        // Watching starts before reading, so that no change falls between the two.
        let client_watches_all = self.peer.watches_files && place.is_opened(Path::new(""));
        let tree = (scope == Scope::Workspace && !client_watches_all).then_some(root);
        let settings_folder = workspace.config_folder();
        let is_outside = scope != Scope::Workspace || settings_folder != root;
        let folder = (is_outside && scope != Scope::Nowhere).then_some(settings_folder);
        self.watcher = watcher::watch(tree, folder, self.folder.jobs.clone());

        match scope {
            Scope::Workspace | Scope::Project => {
                self.index = workspace.index(Default::default(), &Unwatched).unwrap_or_default();
            }
            Scope::Neighbours => {
                for entry in std::fs::read_dir(root).into_iter().flatten().flatten() {
                    self.read_again(workspace, entry.file_name().as_ref());
                }
            }
            Scope::Nowhere => {}
        }
        Some(view)
    }

    /// Brings a file, or all files of a folder, up to date with the disk. True if any facts changed.
    fn read_again(&mut self, workspace: &Workspace, path: &Path) -> bool {
        let root = workspace.root();
        let is_shallow = matches!(self.folder.scope(), Scope::Neighbours | Scope::Nowhere);
        if self.folder.scope() == Scope::Nowhere || is_shallow && path.components().count() > 1 {
            return false;
        }
        let mut files = BTreeSet::from([path.to_owned()]);
        if !root.join(path).is_file() && !is_shallow {
            files.extend(self.index.files_in(path).map(Path::to_owned));
            files.extend(workspace.files_in(path));
        }
        let mut changed = false;
        for file in files.into_iter().filter(|file| !self.open.contains_key(file)) {
            let absolute = root.join(&file);
            match absolute
                .is_file()
                .then(|| self.index.kind(&file).or_else(|| workspace.belongs(&file)))
                .flatten()
            {
                Some(kind) => {
                    let text = source::read(&absolute).ok().flatten().unwrap_or_default();
                    changed |= self.index.update(&file, kind, &text);
                }
                None if self.index.contains(&file) => changed |= !self.index.remove(&file).is_empty(),
                None => continue,
            }
            if self.folder.place.is_opened(&file) {
                self.unchecked.insert(file);
            }
        }
        changed
    }

    fn publish(&self, view: View) {
        self.index.project().prepare();
        self.views.send_replace(Arc::new(View { index: self.index.clone(), is_indexed: true, ..view }));
        self.send(Event::NewView);
    }

    fn check_batch(&mut self) {
        if self.folder.scope() != Scope::Workspace {
            return self.unchecked.clear();
        }
        let view = self.folder.view();
        let batch: Vec<_> = std::iter::from_fn(|| self.unchecked.pop_first()).take(BATCH).collect();
        batch.into_par_iter().with_max_len(1).filter(|path| !self.open.contains_key(path)).for_each(|path| {
            let (diagnostics, counts) = self.check(&view, &path).unwrap_or_default();
            let diagnostics =
                if self.settings.workspace_diagnostics { diagnostics } else { Diagnostics::default() };
            self.send(Event::Checked { path, diagnostics, counts });
        });
        if let Some(size) = self.scan_size {
            let percent = 100 * size.saturating_sub(self.unchecked.len()) / size.max(1);
            self.scan_size.take_if(|_| self.unchecked.is_empty());
            self.send(Event::Scan(self.scan_size.map_or(Scan::Done, |_| Scan::Running { percent })));
        }
    }

    /// `None` if the file is gone, binary, in a submodule, or a link to one that is checked under its own name.
    fn check(&self, view: &View, path: &Path) -> Option<(Diagnostics, Counts)> {
        let absolute = self.folder.root().join(path);
        let kind =
            self.index.kind(path).filter(|_| view.workspace.is_converted(path) && !absolute.is_symlink())?;
        let project = self.index.project();
        let input = view.workspace.input(path, kind, &project);
        let checked = source::read(&absolute).transpose()?.and_then(|text| {
            let analysis =
                contain_panic(|| hipify_analysis::analyze(&text, &input))?.map_err(|why| why.to_string())?;
            let positions = || Positions::of_file(&text, self.peer.counting);
            let diagnostics =
                Diagnostics::of_closed(&analysis.findings, positions, &self.folder.uri(path), self.peer);
            Ok((diagnostics, Counts::of_file(&analysis.findings, &text, kind)))
        });
        Some(checked.unwrap_or_else(|why| (Diagnostics::not_analysed(&why), Counts::NOT_ANALYSED)))
    }

    fn send(&self, event: Event) {
        self.events.send((Arc::clone(&self.folder), event)).ok();
    }
}
