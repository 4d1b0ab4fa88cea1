//! Which root serves a folder or a file that the editor opens. It is the one that the command line finds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hipify_workspace::{CONFIG_FILE, Error, Workspace, project_root};

use crate::settings::EditorSettings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// Holds workspace folders: their closed files get diagnostics, and the workspace command converts them.
    Workspace,
    /// A project that holds open files from outside the workspace. All of it is read for facts.
    Project,
    /// Holds such files and may be as wide as the home folder, so only the files directly in it are read.
    Neighbours,
    /// Stands in for a root when there is no workspace and a buffer has no name.
    Nowhere,
}

/// A workspace folder.
#[derive(Clone, PartialEq)]
pub struct Opened {
    pub real: PathBuf,
    /// As the client spells it, which may lead through links.
    pub spelled: PathBuf,
}

#[derive(Clone, PartialEq)]
pub struct Place {
    pub scope: Scope,
    /// Absolute, with links resolved.
    pub root: PathBuf,
    /// The workspace folders at or under the root. Empty in other scopes.
    pub opened: Vec<Opened>,
}

impl Place {
    /// Workspace folders of one project share a place, and so a support header and an undo record.
    pub fn of_workspace(folders: &[Opened]) -> Vec<Self> {
        let mut by_root = BTreeMap::<_, Vec<_>>::new();
        for folder in folders {
            let root = project_root(&folder.real).unwrap_or_else(|| folder.real.clone());
            by_root.entry(root).or_default().push(folder.clone());
        }
        by_root.into_iter().map(|(root, opened)| Self { scope: Scope::Workspace, root, opened }).collect()
    }

    /// For a file from outside the workspace.
    pub fn around(file: &Path) -> Self {
        let folder = file.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(file);
        match project_root(folder) {
            Some(root) => Self { scope: Scope::Project, root, opened: Vec::new() },
            None => Self { scope: Scope::Neighbours, root: folder.to_owned(), opened: Vec::new() },
        }
    }

    pub fn nowhere() -> Self {
        Self { scope: Scope::Nowhere, root: dunce::canonicalize("/").unwrap_or_default(), opened: Vec::new() }
    }

    /// Whether its workspace folders now have other roots, as when a `hipify.toml` comes or goes.
    pub fn has_moved(&self) -> bool {
        Self::of_workspace(&self.opened).iter().any(|place| place != self)
    }

    /// Whether its settings may make a source of a file that is none by its name.
    pub fn may_add_kinds(&self) -> bool {
        self.scope == Scope::Workspace || self.root.join(CONFIG_FILE).is_file()
    }

    /// For going on while the settings are broken.
    pub fn unconfigured(&self) -> Result<Workspace, Error> {
        let whole = Workspace::unconfigured(&self.root)?;
        Ok(if self.opened.is_empty() { whole } else { whole.selecting(&self.folders()) })
    }

    fn folders(&self) -> Vec<PathBuf> {
        self.opened.iter().map(|folder| folder.real.clone()).collect()
    }

    pub fn workspace(&self, settings: &EditorSettings) -> Result<Workspace, Error> {
        let overrides = settings.overrides.clone().map_err(Error::Invalid)?;
        if self.opened.is_empty() {
            Workspace::open(&self.root, overrides)
        } else if self.has_moved() {
            Ok(Workspace::open(&self.root, overrides)?.selecting(&self.folders()))
        } else {
            Workspace::of_paths(&self.folders(), overrides)
        }
    }

    /// Whether a path, relative to the root, lies in a workspace folder.
    pub fn is_opened(&self, path: &Path) -> bool {
        let absolute = self.root.join(path);
        self.opened.iter().any(|folder| absolute.starts_with(&folder.real))
    }

    /// The client's name for a path that is relative to the root.
    pub fn spelled(&self, path: &Path) -> PathBuf {
        let real = self.root.join(path);
        let inside = |folder: &Opened| Some(folder.spelled.join(real.strip_prefix(&folder.real).ok()?));
        self.opened.iter().find_map(inside).unwrap_or_else(|| real.clone())
    }

    /// The reverse of [`Self::spelled`], but absolute.
    pub fn real(&self, spelled: &Path) -> PathBuf {
        let inside = |folder: &Opened| Some(folder.real.join(spelled.strip_prefix(&folder.spelled).ok()?));
        self.opened.iter().find_map(inside).unwrap_or_else(|| spelled.to_owned())
    }
}
