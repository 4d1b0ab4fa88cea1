//! Sends diagnostics, one file at a time, and always those of the open documents first.

mod status;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hipify_workspace::{CONFIG_FILE, Error};
use lsp_types::{MessageType, Url};
use tokio::sync::{mpsc, watch};

use crate::document::Key;
use crate::features::diagnostics::Diagnostics;
use crate::folder::{Folder, Scope};
use crate::positions::Positions;
use crate::progress::{self, Scan};
use crate::session::{Session, show};
pub use status::Counts;
use status::Status;

/// A small project's facts come this soon, which spares its first diagnostics a correction.
const WAIT_FOR_FACTS: Duration = Duration::from_millis(6);

pub type Events = mpsc::UnboundedSender<(Arc<Folder>, Event)>;

/// What happened in a folder. Paths are relative to its root.
pub enum Event {
    /// Its settings or facts changed.
    NewView,
    /// A closed file has these findings.
    Checked {
        path: PathBuf,
        diagnostics: Diagnostics,
        counts: Counts,
    },
    /// The file of an open document was written, renamed or deleted.
    OpenFileTouched,
    Opened(PathBuf, Url),
    Closed(Url),
    Scan(Scan),
    /// Its workspace folders have other roots now.
    Moved,
    Dropped,
}

/// What the editor shows for one file.
struct Shown {
    uri: Url,
    /// Of an open document.
    version: Option<i32>,
    digest: Option<u64>,
    counts: Counts,
    folder: Arc<Folder>,
}

struct Publisher {
    session: Arc<Session>,
    /// Closed files that add nothing to the status are left out.
    shown: HashMap<Key, Shown>,
    /// The sums of `shown`, by root and scope.
    totals: HashMap<(PathBuf, Scope), Counts>,
    /// By root.
    scans: HashMap<PathBuf, watch::Sender<Scan>>,
    settings_errors: HashMap<PathBuf, (String, Option<Url>)>,
    status: Option<Status>,
}

pub async fn run(session: Arc<Session>, mut events: mpsc::UnboundedReceiver<(Arc<Folder>, Event)>) {
    let deadline = tokio::time::Instant::now() + WAIT_FOR_FACTS;
    for folder in session.folders() {
        tokio::time::timeout_at(deadline, folder.indexed()).await.ok();
    }

    let (shown, totals, scans, settings_errors) = Default::default();
    let mut publisher =
        Publisher { session: Arc::clone(&session), shown, totals, scans, settings_errors, status: None };
    loop {
        if let Some(key) = session.take_stale() {
            publisher.publish_document(&key);
        } else {
            if events.is_empty() {
                publisher.publish_status();
            }
            tokio::select! {
                biased;
                () = session.stale.notified() => {}
                Some((folder, event)) = events.recv() => publisher.handle(&folder, event),
            }
        }
        // The client's messages come first, so a burst of edits is analysed once.
        tokio::task::yield_now().await;
    }
}

impl Publisher {
    fn publish_document(&mut self, key: &Key) {
        let session = Arc::clone(&self.session);
        let Some(mut document) = session.documents.get_mut(key) else { return };
        // An empty list would wipe the mark on broken settings.
        if document.path.ends_with(CONFIG_FILE) {
            return;
        }
        let folder = Arc::clone(&document.folder);
        let kind = document.kind(&folder.view()).ok();
        let (diagnostics, mut counts) = match (&*document.analysis(), kind) {
            (Ok(analysis), Some(kind)) => (
                Diagnostics::of_open(&analysis.findings, &document.positions, &document.uri, session.peer),
                Counts::of_file(&analysis.findings, document.text(), kind),
            ),
            (Ok(_), None) => Default::default(),
            (Err(why), _) => (Diagnostics::not_analysed(why), Counts::NOT_ANALYSED),
        };
        if folder.scope() == Scope::Workspace && document.has_file && !folder.place.is_opened(&document.path)
        {
            counts = Counts::default();
        }
        let (uri, version, digest) = (document.uri.clone(), Some(document.version), diagnostics.digest());
        let old = self.set_shown(key, Some(Shown { uri, version, digest, counts, folder }));
        if old.is_none_or(|old| (old.version, old.digest) != (version, digest)) {
            diagnostics.publish(&document.uri, version);
        }
        document.share_text();
    }

    fn set_shown(&mut self, key: &Key, new: Option<Shown>) -> Option<Shown> {
        let mut replace = |folder: &Folder, old, new| {
            self.totals.entry((folder.root().to_owned(), folder.scope())).or_default().replace(old, new);
        };
        let old = self.shown.remove(key);
        if let Some(old) = &old {
            replace(&old.folder, old.counts, Counts::default());
        }
        if let Some(new) = new {
            replace(&new.folder, Counts::default(), new.counts);
            self.shown.insert(key.clone(), new);
        }
        old
    }

    fn handle(&mut self, folder: &Arc<Folder>, event: Event) {
        let is_live = || self.session.folders().iter().any(|live| Arc::ptr_eq(live, folder));
        match event {
            Event::Opened(path, uri) => {
                // Through a link, the same file may have been listed under another name.
                let listed = Key::of(&folder.uri(&path));
                if listed != Key::of(&uri) {
                    self.clear_closed(&listed);
                }
            }
            Event::Closed(uri) => self.clear_closed(&Key::of(&uri)),
            Event::Dropped => {
                let own = self.shown.iter().filter(|(_, shown)| Arc::ptr_eq(&shown.folder, folder));
                own.map(|(key, _)| key.clone())
                    .collect::<Vec<_>>()
                    .iter()
                    .for_each(|key| self.clear_closed(key));
                self.scans.remove(folder.root());
                self.show_settings_error(folder.root(), None);
            }
            _ if !is_live() => {}
            Event::OpenFileTouched => self.session.look_for_files(folder),
            Event::Moved => self.session.find_roots(),
            Event::NewView => {
                let documents = self.session.documents.iter_mut();
                for mut document in documents.filter(|document| Arc::ptr_eq(&document.folder, folder)) {
                    document.look_for_file();
                    self.session.mark_stale(document.key().clone());
                }
                self.show_settings_error(folder.root(), folder.view().settings_error.as_ref());
            }
            Event::Checked { path, diagnostics, counts } => {
                self.publish_closed(folder, &path, &diagnostics, counts)
            }
            Event::Scan(scan) => {
                let start = || progress::start(&self.session, Some(folder.root()));
                self.scans.entry(folder.root().to_owned()).or_insert_with(start).send_replace(scan);
                self.publish_status();
            }
        }
    }

    fn publish_closed(
        &mut self,
        folder: &Arc<Folder>,
        path: &Path,
        diagnostics: &Diagnostics,
        counts: Counts,
    ) {
        let uri = folder.uri(path);
        let key = Key::of(&uri);
        if !self.session.owns(folder, path) || self.session.documents.contains_key(&key) {
            return;
        }
        let digest = diagnostics.digest();
        let shown = (counts != Counts::default() || digest.is_some()).then(|| Shown {
            uri: uri.clone(),
            version: None,
            digest,
            counts,
            folder: Arc::clone(folder),
        });
        if self.set_shown(&key, shown).and_then(|old| old.digest) != digest {
            diagnostics.publish(&uri, None);
        }
    }

    fn clear_closed(&mut self, key: &Key) {
        if !self.session.documents.contains_key(key)
            && let Some(shown) = self.set_shown(key, None)
            && (shown.digest.is_some() || shown.version.is_some())
        {
            Diagnostics::default().publish(&shown.uri, None);
        }
    }

    fn show_settings_error(&mut self, root: &Path, error: Option<&Error>) {
        let message = error.map(Error::to_string);
        if self.settings_errors.get(root).map(|(shown, _)| shown) == message.as_ref() {
            return;
        }
        if let Some((_, Some(uri))) = self.settings_errors.remove(root) {
            Diagnostics::default().publish(&uri, None);
        }
        let Some(message) = message else { return };
        let mut marked = None;
        if let Some(Error::Config { path, message, span }) = error
            && let Ok(uri) = Url::from_file_path(path)
        {
            let positions =
                Positions::of_file(&std::fs::read(path).unwrap_or_default(), self.session.peer.counting);
            Diagnostics::broken_settings(positions.range(&span.clone().unwrap_or_default()), message)
                .publish(&uri, None);
            marked = Some(uri);
        }
        show(MessageType::ERROR, format!("Nothing is converted until the settings are mended. {message}"));
        self.settings_errors.insert(root.to_owned(), (message, marked));
    }

    fn publish_status(&mut self) {
        if self.session.peer.status {
            let folders = self.session.working_folders();
            let total =
                |folder: &Arc<Folder>| self.totals.get(&(folder.root().to_owned(), folder.scope())).copied();
            let scans = folders.iter().map(|folder| match self.scans.get(folder.root()) {
                Some(scan) => *scan.borrow(),
                None if folder.view().is_indexed && folder.scope() != Scope::Workspace => Scan::Done,
                None => Scan::Running { percent: 0 },
            });
            let status = Status::new(&folders, folders.iter().filter_map(total), scans);
            if self.status.as_ref() != Some(&status) {
                crate::transport::notify("hipify/status", &status);
                self.status = Some(status);
            }
        }
    }
}
