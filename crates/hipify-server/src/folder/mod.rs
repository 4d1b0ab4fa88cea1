//! A root with its settings and facts, kept up to date by a thread of its own.

mod update;
mod watcher;
mod worker;

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use hipify_analysis::FileKind;
use hipify_workspace::{CONFIG_FILE, Error, Index, Monitor, Overlays, Snapshot, Workspace};
use lsp_types::Url;
use tokio::sync::{oneshot, watch};

use crate::peer::Peer;
use crate::publisher::Events;
use crate::settings::EditorSettings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// A workspace folder: its closed files get diagnostics, and the workspace command converts them.
    Workspace,
    /// Holds open files from outside the workspace, and has a `hipify.toml`. All of it is read for facts.
    Project,
    /// Holds such files and may be as wide as the home folder, so only the files directly in it are read.
    Neighbours,
    /// Stands in for a root when there is no workspace and a buffer has no name.
    Nowhere,
}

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
    fn load(root: &Path, settings: &EditorSettings) -> Result<Self, Error> {
        let (workspace, settings_error) = match open(root, settings) {
            Ok(workspace) => (workspace, None),
            Err(error) => (Workspace::unconfigured(root)?, Some(error)),
        };
        Ok(Self { workspace, index: Index::default(), is_indexed: false, settings_error })
    }
}

pub fn open(root: &Path, settings: &EditorSettings) -> Result<Workspace, Error> {
    Workspace::open(root, settings.overrides.clone().map_err(Error::Invalid)?)
}

/// Paths are relative to the root unless they say otherwise.
pub enum Job {
    Configure(Box<EditorSettings>),
    /// An absolute path of a file or folder that was made, changed or removed.
    Changed(PathBuf),
    Edited(PathBuf, FileKind, Vec<u8>),
    Closed(PathBuf),
    CancelScan,
    /// Answered once the view reflects all earlier jobs.
    Settle(oneshot::Sender<()>),
    Stop,
}

pub struct Folder {
    pub scope: Scope,
    root: PathBuf,
    /// The root as the client spells it, which may lead through links.
    spelled: PathBuf,
    view: watch::Receiver<Arc<View>>,
    jobs: mpsc::Sender<Job>,
}

impl Folder {
    pub fn start(
        path: &Path,
        scope: Scope,
        settings: &EditorSettings,
        peer: Peer,
        events: Events,
    ) -> Result<Arc<Self>, Error> {
        let first = View::load(path, settings)?;
        let root = first.workspace.root().to_owned();
        let (views, view) = watch::channel(Arc::new(first));
        let (jobs, queue) = mpsc::channel();
        let folder = Arc::new(Self { scope, root, spelled: path.to_owned(), view, jobs });
        worker::spawn(Arc::clone(&folder), settings.clone(), peer, queue, views, events);
        Ok(folder)
    }

    /// The root and scope for a file from outside the workspace.
    pub fn around(file: &Path) -> (&Path, Scope) {
        let mut folders = file.ancestors().skip(1);
        match folders.clone().find(|folder| folder.join(CONFIG_FILE).is_file()) {
            Some(project) => (project, Scope::Project),
            None => (folders.find(|folder| folder.is_dir()).unwrap_or(file), Scope::Neighbours),
        }
    }

    /// Absolute, with links resolved.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn relative(&self, real_path: &Path) -> PathBuf {
        real_path.strip_prefix(&self.root).unwrap_or(real_path).to_owned()
    }

    pub fn uri(&self, path: &Path) -> Url {
        Url::from_file_path(self.spelled.join(path)).expect("a root is absolute")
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
        let path = path.strip_prefix(&self.spelled).map_or(path.to_owned(), |inside| self.root.join(inside));
        self.send(Job::Changed(path));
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
        match self.scope {
            Scope::Workspace | Scope::Project => workspace.snapshot(overlays, monitor),
            Scope::Neighbours | Scope::Nowhere => {
                Ok(Snapshot::of_index(workspace, self.view().index.clone(), overlays))
            }
        }
    }
}
