//! The thread that gathers a folder's facts and checks its closed files.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use hipify_analysis::{FileFacts, FileKind};
use hipify_workspace::{CONFIG_FILE, Index, Tally, Unwatched, contain_panic, source};
use rayon::prelude::*;
use tokio::sync::{oneshot, watch};

use super::{Folder, Job, Scope, View, watcher};
use crate::features::diagnostics::Diagnostics;
use crate::peer::Peer;
use crate::positions::Positions;
use crate::publisher::{Event, Events, Scan};
use crate::settings::EditorSettings;

/// Jobs are gathered until this long has passed without one, so that typing or a checkout is one update.
const QUIET: Duration = Duration::from_millis(100);
const LONGEST_DELAY: Duration = Duration::from_secs(1);
/// Closed files that are checked between two looks at the queue.
const BATCH: usize = 64;
/// A change to one of these may change which files count, and how.
const SETTINGS_FILES: [&str; 3] = [CONFIG_FILE, ".gitignore", ".ignore"];

pub fn spawn(
    folder: Arc<Folder>,
    settings: EditorSettings,
    peer: Peer,
    queue: Receiver<Job>,
    views: watch::Sender<Arc<View>>,
    events: Events,
) {
    std::thread::spawn(move || {
        static POOL: Once = Once::new();
        lower_priority();
        POOL.call_once(|| {
            drop(rayon::ThreadPoolBuilder::new().start_handler(|_| lower_priority()).build_global())
        });
        let (index, open, unchecked) = Default::default();
        Worker {
            folder,
            settings,
            peer,
            views,
            events,
            index,
            open,
            unchecked,
            scan_size: None,
            watcher: None,
        }
        .run(&queue);
    });
}

/// Only on Linux is a priority the thread's own.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(5).ok();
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
    /// Set while a scan of the whole folder shows its progress.
    scan_size: Option<usize>,
    watcher: Option<notify::RecommendedWatcher>,
}

/// The jobs of one round, merged.
#[derive(Default)]
struct Update {
    reload: bool,
    /// The last text of each document, or `None` if it was closed.
    buffers: HashMap<PathBuf, Option<(FileKind, Vec<u8>)>>,
    on_disk: BTreeSet<PathBuf>,
    cancel_scan: bool,
    waiting: Vec<oneshot::Sender<()>>,
}

impl Worker {
    fn run(mut self, queue: &Receiver<Job>) {
        let mut next = Some(Update { reload: true, ..Update::default() });
        while let Some(update) = next {
            self.apply(update);
            self.check_batch();
            next = self.gather(queue);
        }
    }

    /// Waits for jobs unless there are files to check. `None` once the folder is gone.
    fn gather(&mut self, queue: &Receiver<Job>) -> Option<Update> {
        let mut update = Update::default();
        let mut next = if self.unchecked.is_empty() { queue.recv().ok() } else { queue.try_recv().ok() };
        let start = Instant::now();
        while let Some(job) = next {
            match job {
                Job::Configure(settings) => (self.settings, update.reload) = (*settings, true),
                Job::Changed(path) if self.needs_reload(&path) => update.reload = true,
                Job::Changed(path) => {
                    update.on_disk.extend(path.strip_prefix(self.folder.root()).map(Path::to_owned))
                }
                Job::Edited(path, kind, text) => drop(update.buffers.insert(path, Some((kind, text)))),
                Job::Closed(path) => drop(update.buffers.insert(path, None)),
                Job::CancelScan => update.cancel_scan = true,
                Job::Settle(done) => update.waiting.push(done),
                Job::Stop => return None,
            }
            let may_wait =
                update.waiting.is_empty() && !update.cancel_scan && start.elapsed() < LONGEST_DELAY;
            next = if may_wait { queue.recv_timeout(QUIET).ok() } else { queue.try_recv().ok() };
        }
        Some(update)
    }

    fn needs_reload(&self, path: &Path) -> bool {
        let root = self.folder.root();
        let is_near = path.starts_with(root) || path.parent().is_some_and(|parent| root.starts_with(parent));
        // The undo records have an ignore file of their own.
        let is_hidden = || {
            self.folder.relative(path).parent().is_some_and(|parent| {
                parent.is_relative() && parent.iter().any(|name| name.as_encoded_bytes().starts_with(b"."))
            })
        };
        path == root || is_near && SETTINGS_FILES.iter().any(|name| path.ends_with(name)) && !is_hidden()
    }

    fn apply(&mut self, mut update: Update) {
        let mut view = update.reload.then(|| self.reload()).flatten();
        let current = self.folder.view();
        let workspace = view.as_ref().map_or(&current.workspace, |view| &view.workspace).clone();
        let mut facts_changed = false;
        let mut edited: Vec<_> = if update.reload { self.open.keys().cloned().collect() } else { Vec::new() };
        for (path, buffer) in update.buffers {
            if let Some((kind, text)) = buffer {
                let facts = contain_panic(|| FileFacts::of(&text, kind)).unwrap_or_default();
                self.open.insert(path.clone(), (kind, facts));
                edited.push(path);
            } else {
                self.open.remove(&path);
                update.on_disk.insert(path);
            }
        }
        for path in edited {
            if let Some((kind, facts)) = self.open.get(&path)
                && (self.index.contains(&path) || workspace.belongs(&path).is_some())
            {
                facts_changed |= self.index.insert(&path, *kind, facts.clone());
            }
        }
        for path in update.on_disk {
            facts_changed |= self.read_again(&workspace, &path);
        }

        if facts_changed && view.is_none() {
            view = View::load(self.folder.root(), &self.settings).ok();
        }
        if let Some(view) = view {
            self.publish(view);
        }
        if update.cancel_scan && self.scan_size.take().is_some() {
            self.unchecked.clear();
            self.send(Event::Scan(Scan::Cancelled));
        }
        update.waiting.into_iter().for_each(|done| done.send(()).unwrap_or_default());
    }

    /// Reads the settings and every file's facts. `None` if the root is gone.
    fn reload(&mut self) -> Option<View> {
        let (root, scope) = (self.folder.root(), self.folder.scope);
        self.unchecked.extend(self.index.files().map(|(path, _)| path.to_owned()));
        self.index = Index::default();
        let view = View::load(root, &self.settings).inspect_err(|error| tracing::warn!("{error}")).ok()?;
        let workspace = &view.workspace;
        if scope == Scope::Workspace {
            tracing::info!("{}: {}", root.display(), workspace.target());
            self.scan_size = Some(0);
            self.send(Event::Scan(Scan::Running { percent: 0 }));
        }

        // Watching starts before reading, so that no change falls between the two.
        let tree = (scope == Scope::Workspace && !self.peer.watches_files).then_some(root);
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
    fn read_again(&mut self, workspace: &hipify_workspace::Workspace, path: &Path) -> bool {
        let root = workspace.root();
        let is_shallow = matches!(self.folder.scope, Scope::Neighbours | Scope::Nowhere);
        if self.folder.scope == Scope::Nowhere || is_shallow && path.components().count() > 1 {
            return false;
        }
        let mut files = BTreeSet::from([path.to_owned()]);
        if !root.join(path).is_file() && !is_shallow {
            files.extend(
                self.index
                    .files()
                    .map(|(file, _)| file)
                    .filter(|file| file.starts_with(path))
                    .map(Path::to_owned),
            );
            files.extend(workspace.files_in(path));
        }
        let mut changed = false;
        for file in files.into_iter().filter(|file| !self.open.contains_key(file)) {
            let absolute = root.join(&file);
            match workspace.belongs(&file).filter(|_| absolute.is_file()) {
                Some(kind) => {
                    let text = source::read(&absolute).ok().flatten().unwrap_or_default();
                    changed |= self.index.update(&file, kind, &text);
                }
                None if self.index.contains(&file) => changed |= !self.index.remove(&file).is_empty(),
                None => continue,
            }
            self.unchecked.insert(file);
        }
        changed
    }

    fn publish(&mut self, view: View) {
        // Built here, so that the open documents never wait for it.
        self.index.project();
        self.views.send_replace(Arc::new(View { index: self.index.clone(), is_indexed: true, ..view }));
        self.send(Event::NewView);
        self.unchecked.extend(self.index.files().map(|(path, _)| path.to_owned()));
        self.scan_size = self.scan_size.and(Some(self.unchecked.len()));
    }

    fn check_batch(&mut self) {
        if self.folder.scope != Scope::Workspace {
            return self.unchecked.clear();
        }
        let view = self.folder.view();
        let batch: Vec<_> = std::iter::from_fn(|| self.unchecked.pop_first()).take(BATCH).collect();
        batch.into_par_iter().with_max_len(1).filter(|path| !self.open.contains_key(path)).for_each(|path| {
            let (diagnostics, tally) = self.check(&view, &path).unwrap_or_default();
            let diagnostics =
                if self.settings.workspace_diagnostics { diagnostics } else { Diagnostics::default() };
            self.send(Event::Checked { path, diagnostics, tally });
        });
        if let Some(size) = self.scan_size {
            let percent = 100 * size.saturating_sub(self.unchecked.len()) / size.max(1);
            self.scan_size.take_if(|_| self.unchecked.is_empty());
            self.send(Event::Scan(self.scan_size.map_or(Scan::Done, |_| Scan::Running { percent })));
        }
    }

    /// `None` if the file is gone, binary, or a link to one that is checked under its own name.
    fn check(&self, view: &View, path: &Path) -> Option<(Diagnostics, Tally)> {
        let absolute = self.folder.root().join(path);
        let kind =
            view.workspace.kind(path).filter(|_| self.index.contains(path) && !absolute.is_symlink())?;
        let project = self.index.project();
        let input = view.workspace.input(path, kind, &project);
        let checked = source::read(&absolute).transpose()?.and_then(|text| {
            let analysis =
                contain_panic(|| hipify_analysis::analyze(&text, &input))?.map_err(|why| why.to_string())?;
            let positions = || Positions::of_file(&text, self.peer.counting);
            let diagnostics = Diagnostics::of_closed(&analysis.findings, positions, &self.folder.uri(path));
            Ok((diagnostics, Tally::of_file(&analysis.findings)))
        });
        Some(checked.unwrap_or_else(|why| {
            (Diagnostics::not_analysed(&why), Tally { warnings: 1, ..Tally::default() })
        }))
    }

    fn send(&self, event: Event) {
        self.events.send((Arc::clone(&self.folder), event)).ok();
    }
}
