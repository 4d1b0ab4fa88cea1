//! The open documents and the folders that they belong to.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Context;
use dashmap::DashMap;
use dashmap::mapref::one::RefMut;
use hipify_analysis::FileKind;
use hipify_analysis::support::Pieces;
use lsp_types::{MessageType, ShowMessageParams, TextDocumentContentChangeEvent, TextDocumentItem, Url};
use tokio::sync::Notify;
use tower_lsp::Client;

use crate::commands::LastConversion;
use crate::document::{Document, Key, kind_of_language};
use crate::folder::{Folder, Job, Opened, Place, Scope};
use crate::peer::Peer;
use crate::publisher::{Event, Events};
use crate::settings::EditorSettings;
use crate::transport;

/// No guard of a document or of the state is held across an await.
pub struct Session {
    pub client: Client,
    pub peer: Peer,
    pub documents: DashMap<Key, Document>,
    /// Signalled when a document needs new diagnostics.
    pub stale: Notify,
    /// Held from a conversion's last plan to its end: a second set of the same edits would garble files.
    pub conversion: tokio::sync::Mutex<LastConversion>,
    events: Events,
    state: Mutex<State>,
}

struct State {
    settings: EditorSettings,
    opened: Vec<Opened>,
    folders: Vec<Arc<Folder>>,
    /// The most urgent is last.
    stale: Vec<Key>,
    /// What code actions have offered to put in the support header. Commands name them by position.
    offers: Vec<Pieces>,
}

impl Session {
    pub fn new(client: Client, peer: Peer, settings: EditorSettings, events: Events) -> Self {
        let state = Mutex::new(State {
            settings,
            opened: Vec::new(),
            folders: Vec::new(),
            stale: Vec::new(),
            offers: Vec::new(),
        });
        Self {
            client,
            peer,
            documents: DashMap::new(),
            stale: Notify::new(),
            conversion: Default::default(),
            events,
            state,
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn settings(&self) -> EditorSettings {
        self.state().settings.clone()
    }

    pub fn configure(&self, settings: EditorSettings) {
        if std::mem::replace(&mut self.state().settings, settings.clone()) != settings {
            self.folders().iter().for_each(|folder| folder.send(Job::Configure(settings.clone().into())));
        }
    }

    pub fn folders(&self) -> Vec<Arc<Folder>> {
        self.state().folders.clone()
    }

    /// The workspace's folders or, if it has none, those of the open files.
    pub fn working_folders(&self) -> Vec<Arc<Folder>> {
        let (workspace, loose): (Vec<_>, Vec<_>) =
            self.folders().into_iter().partition(|it| it.scope() == Scope::Workspace);
        if workspace.is_empty() { loose } else { workspace }
    }

    /// The innermost root of workspace folders that holds a path.
    pub fn owner(&self, real_path: &Path) -> Option<Arc<Folder>> {
        let holds = |folder: &&Arc<Folder>| {
            folder.scope() == Scope::Workspace && real_path.starts_with(folder.root())
        };
        self.state()
            .folders
            .iter()
            .filter(holds)
            .max_by_key(|folder| folder.root().as_os_str().len())
            .cloned()
    }

    /// Whether a path lies in one of `folder`'s workspace folders, and not in another project nested there.
    pub fn owns(&self, folder: &Arc<Folder>, path: &Path) -> bool {
        folder.place.is_opened(path)
            && self.owner(&folder.root().join(path)).is_some_and(|owner| Arc::ptr_eq(&owner, folder))
    }

    pub fn change_folders(&self, added: &[Url], removed: &[Url]) {
        let removed: Vec<_> = removed.iter().filter_map(|uri| uri.to_file_path().ok()).collect();
        self.state().opened.retain(|folder| !removed.contains(&folder.spelled));
        for spelled in added.iter().filter_map(|uri| uri.to_file_path().ok()) {
            match dunce::canonicalize(&spelled) {
                Ok(real) => self.state().opened.push(Opened { real, spelled }),
                Err(error) => {
                    show(
                        MessageType::ERROR,
                        format!("Cannot read the folder {}: {error}", spelled.display()),
                    );
                }
            }
        }
        self.find_roots();
    }

    /// Gives each workspace folder the root that it has now. Does nothing if all have kept theirs.
    pub fn find_roots(&self) {
        let places = Place::of_workspace(&self.state().opened);
        let (kept, dropped): (Vec<_>, Vec<_>) = (self.folders().into_iter())
            .filter(|folder| folder.scope() == Scope::Workspace)
            .partition(|folder| places.contains(&folder.place));
        if dropped.is_empty() && kept.len() == places.len() {
            return;
        }
        self.drop_folders(|folder| folder.scope() == Scope::Workspace && !places.contains(&folder.place));
        for place in places {
            if let Err(error) = self.folder_at(place) {
                show(MessageType::ERROR, format!("Cannot read the folder {error}"));
            }
        }
        for mut document in self.documents.iter_mut() {
            if let Ok(folder) = self.folder_at(self.place_for(document.real_path().as_deref())) {
                document.folder.send(Job::Closed(document.path.clone()));
                document.move_to(folder);
                self.send(&document.folder, Event::Opened(document.path.clone(), document.uri.clone()));
                self.mark_stale(document.key().clone());
            }
        }
        self.drop_idle_folders();
        // Files of nested folders may have a new owner.
        for folder in kept.iter().filter(|_| !dropped.is_empty()) {
            folder.send(Job::Changed(folder.root().to_owned()));
        }
    }

    fn folder_at(&self, place: Place) -> Result<Arc<Folder>, hipify_workspace::Error> {
        let mut state = self.state();
        if let Some(known) = state.folders.iter().find(|folder| folder.place == place) {
            return Ok(Arc::clone(known));
        }
        let folder = Folder::start(place, &state.settings, self.peer, self.events.clone())?;
        state.folders.push(Arc::clone(&folder));
        Ok(folder)
    }

    fn place_for(&self, real_path: Option<&Path>) -> Place {
        match real_path {
            Some(path) => self.owner(path).map_or_else(|| Place::around(path), |owner| owner.place.clone()),
            None => {
                let first = self.folders().into_iter().find(|folder| folder.scope() == Scope::Workspace);
                first.map_or_else(Place::nowhere, |folder| folder.place.clone())
            }
        }
    }

    fn drop_folders(&self, is_dropped: impl Fn(&Arc<Folder>) -> bool) {
        let dropped: Vec<_> = self.folders().into_iter().filter(is_dropped).collect();
        self.state().folders.retain(|folder| !dropped.iter().any(|it| Arc::ptr_eq(it, folder)));
        for folder in dropped {
            folder.send(Job::Stop);
            self.send(&folder, Event::Dropped);
        }
    }

    fn drop_idle_folders(&self) {
        let is_used = |folder: &Arc<Folder>| {
            self.documents.iter().any(|document| Arc::ptr_eq(&document.folder, folder))
        };
        self.drop_folders(|folder| folder.scope() != Scope::Workspace && !is_used(folder));
    }

    pub fn document(&self, uri: &Url) -> anyhow::Result<RefMut<'_, Key, Document>> {
        self.documents.get_mut(&Key::of(uri)).context("This is not an open CUDA, C, C++ or build file.")
    }

    pub fn open(&self, item: TextDocumentItem) {
        let key = Key::of(&item.uri);
        let real_path = key.real_path();
        let place = self.place_for(real_path.as_deref());
        // A client may send every file, since only the server knows what the settings make of it.
        let kind = real_path.as_deref().and_then(FileKind::of).or(kind_of_language(&item.language_id));
        if kind.is_none() && !place.may_add_kinds() {
            return;
        }
        match self.folder_at(place) {
            Ok(folder) => {
                let document = Document::new(item, real_path.as_deref(), folder, self.peer.counting);
                self.send(&document.folder, Event::Opened(document.path.clone(), document.uri.clone()));
                self.documents.insert(key.clone(), document);
                self.mark_stale(key);
            }
            Err(error) => tracing::warn!("cannot serve {}: {error}", item.uri),
        }
    }

    pub fn change(&self, uri: &Url, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        let Ok(mut document) = self.document(uri) else {
            return tracing::debug!("a change to {uri}, which is not open");
        };
        document.change(version, changes);
        self.mark_stale(document.key().clone());
    }

    pub fn close(&self, uri: &Url) {
        if let Some((_, document)) = self.documents.remove(&Key::of(uri)) {
            self.send(&document.folder, Event::Closed(document.uri));
            document.folder.send(Job::Closed(document.path));
            self.drop_idle_folders();
        }
    }

    /// Notices the open documents whose files have gone or come back.
    pub fn look_for_files(&self, folder: &Arc<Folder>) {
        for mut document in self.documents.iter_mut() {
            if Arc::ptr_eq(&document.folder, folder) && document.look_for_file() {
                self.mark_stale(document.key().clone());
            }
        }
    }

    pub fn mark_stale(&self, key: Key) {
        let mut state = self.state();
        state.stale.retain(|other| *other != key);
        state.stale.push(key);
        self.stale.notify_one();
    }

    pub fn take_stale(&self) -> Option<Key> {
        self.state().stale.pop()
    }

    /// Waits until the facts of `folder` take in every edit so far.
    pub async fn settle(&self, folder: &Arc<Folder>) {
        self.look_for_files(folder);
        let documents = self.documents.iter_mut().filter(|document| Arc::ptr_eq(&document.folder, folder));
        documents.for_each(|mut document| document.share_text());
        folder.settled().await;
    }

    pub fn offer(&self, pieces: Pieces) -> usize {
        let offers = &mut self.state().offers;
        offers.iter().position(|offer| *offer == pieces).unwrap_or_else(|| {
            offers.push(pieces);
            offers.len() - 1
        })
    }

    pub fn offered(&self, position: usize) -> Option<Pieces> {
        self.state().offers.get(position).copied()
    }

    fn send(&self, folder: &Arc<Folder>, event: Event) {
        self.events.send((Arc::clone(folder), event)).ok();
    }
}

pub fn show(typ: MessageType, message: String) {
    transport::notify("window/showMessage", ShowMessageParams { typ, message });
}
