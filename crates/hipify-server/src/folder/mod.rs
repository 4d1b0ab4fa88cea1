//! A root with its settings and facts, kept up to date by a thread of its own.

mod place;
mod support_history;
mod update;
mod watcher;
mod worker;

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use hipify_analysis::FileKind;
use hipify_workspace::{Error, Index, Monitor, Overlays, Snapshot, SupportChange, Workspace};
use lsp_types::Url;
use tokio::sync::{oneshot, watch};

use crate::peer::Peer;
use crate::publisher::Events;
use crate::settings::EditorSettings;
pub use place::{Opened, Place, Scope};
pub use support_history::{Fix, Step};

/// What an analysis needs of the folder, at one moment.
pub struct View {
    pub workspace: Workspace,
    pub index: Index,
    /// False until the facts have been read for the first time.
    pub is_indexed: bool,
    /// While the settings are broken, diagnostics go by the defaults and nothing is converted.
    pub settings_error: Option<Error>,
}

impl View {
    fn load(place: &Place, settings: &EditorSettings) -> Result<Self, Error> {
        let (workspace, settings_error) = match place.workspace(settings) {
            Ok(workspace) => (workspace, None),
            Err(error) => (place.unconfigured()?, Some(error)),
        };
        Ok(Self { workspace, index: Index::default(), is_indexed: false, settings_error })
    }

    /// What a file is, by its name or because the project reads it.
    pub fn kind(&self, path: &Path) -> Option<FileKind> {
        self.workspace.kind(path).or_else(|| self.index.kind(path))
    }
}

pub type Written = oneshot::Sender<anyhow::Result<Option<SupportChange>>>;

/// Paths are relative to the root unless they say otherwise.
pub enum Job {
    Configure(Box<EditorSettings>),
    /// An absolute path of a file or folder that was made, changed or removed.
    Changed(PathBuf),
    Edited(PathBuf, FileKind, Vec<u8>),
    Closed(PathBuf),
    /// Writes what a fix needs to the support header, and answers with the change.
    Fixed(Fix, Written),
    /// While true, a workspace conversion is editing documents, which is no undo or redo of the user's.
    Converting(bool),
    /// A workspace conversion or its undo has taken the support header over.
    ForgetFixes,
    CancelScan,
    /// Answered once the view reflects all earlier jobs.
    Settle(oneshot::Sender<()>),
    Stop,
}

pub struct Folder {
    pub place: Place,
    view: watch::Receiver<Arc<View>>,
    jobs: mpsc::Sender<Job>,
}

impl Folder {
    pub fn start(
        place: Place,
        settings: &EditorSettings,
        peer: Peer,
        events: Events,
    ) -> Result<Arc<Self>, Error> {
        let first = View::load(&place, settings)?;
        let (views, view) = watch::channel(Arc::new(first));
        let (jobs, queue) = mpsc::channel();
        let folder = Arc::new(Self { place, view, jobs });
        worker::spawn(Arc::clone(&folder), settings.clone(), peer, queue, views, events);
        Ok(folder)
    }

    pub fn scope(&self) -> Scope {
        self.place.scope
    }

    /// Absolute, with links resolved.
    pub fn root(&self) -> &Path {
        &self.place.root
    }

    pub fn relative(&self, real_path: &Path) -> PathBuf {
        real_path.strip_prefix(self.root()).unwrap_or(real_path).to_owned()
    }

    pub fn uri(&self, path: &Path) -> Url {
        Url::from_file_path(self.place.spelled(path)).expect("a root is absolute")
    }

    pub fn view(&self) -> Arc<View> {
        Arc::clone(&self.view.borrow())
    }

    pub fn send(&self, job: Job) {
        // A stopped worker has no use for it.
        self.jobs.send(job).ok();
    }

    /// `path` is absolute, as the client spells it.
    pub fn changed(&self, path: &Path) {
        self.send(Job::Changed(self.place.real(path)));
    }

    pub async fn indexed(&self) {
        if !self.view().is_indexed {
            self.view.clone().wait_for(|view| view.is_indexed).await.ok();
        }
    }

    pub async fn settled(&self) {
        let (done, answer) = oneshot::channel();
        self.send(Job::Settle(done));
        answer.await.ok();
    }

    /// A workspace folder is walked afresh, so that no change that went unnoticed spoils a conversion.
    pub fn snapshot<'a>(
        &self,
        workspace: &'a Workspace,
        overlays: Overlays,
        monitor: &dyn Monitor,
    ) -> Result<Snapshot<'a>, Error> {
        match self.scope() {
            Scope::Workspace | Scope::Project => workspace.snapshot(overlays, monitor),
            Scope::Neighbours | Scope::Nowhere => {
                Ok(Snapshot::of_index(workspace, self.view().index.clone(), overlays))
            }
        }
    }
}
