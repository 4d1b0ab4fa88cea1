//! One project's share of a workspace conversion, and who writes which of its files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use hipify_analysis::support::Pieces;
use hipify_workspace::{FileChange, Plan, Problem, SupportChange, Tally, Workspace};

use crate::commands::Run;
use crate::commands::open_file::{self, OpenFiles, editors_would_damage};
use crate::features::edits::FileEdit;
use crate::folder::{Folder, Scope};
use crate::positions::Positions;

pub struct Part {
    pub folder: Arc<Folder>,
    pub plan: Plan,
    pub open: OpenFiles,
    /// The files that the server writes.
    pub on_disk: HashSet<PathBuf>,
}

impl Part {
    pub fn new(
        run: &Run,
        folder: &Arc<Folder>,
        workspace: &Workspace,
        open: OpenFiles,
        only: Option<&Path>,
    ) -> Result<Self> {
        let snapshot = folder.snapshot(workspace, open_file::overlays(&open), run)?;
        let mut plan = snapshot.plan(run)?;
        let is_wanted = |path: &Path| match (only, folder.scope()) {
            (Some(only), _) => path == only,
            (None, Scope::Workspace) => run.session.owns(folder, path),
            (None, _) => open.contains_key(path),
        };
        let planned = plan.files.len();
        plan.problems.extend_from_slice(snapshot.notes());
        plan.problems.retain(|problem| is_wanted(&problem.path));
        plan.files.retain(|file| is_wanted(&file.path));
        let would_be_damaged =
            |file: &mut FileChange| open.get(&file.path).is_some_and(|it| it.is_misread && !it.is_saved);
        let why = "it has unsaved changes, and the editor did not read it in its own encoding";
        let left_out = plan.files.extract_if(.., would_be_damaged).map(|file| Problem::new(&file.path, why));
        plan.problems.extend(left_out);
        if plan.files.len() < planned {
            if workspace.settings().rename_files {
                bail!(
                    "With `rename-files`, a project is converted whole. Run `hipify-ls convert --in-place`."
                );
            }
            plan.support =
                SupportChange::adding(folder.root(), &snapshot.index().project(), pieces(&plan.files))?;
        }
        if only.is_some() || folder.scope() != Scope::Workspace {
            // What is left in the neighbours is not this conversion's news.
            plan.tally = Tally::default();
        }
        Ok(Self { folder: Arc::clone(folder), plan, open, on_disk: HashSet::new() })
    }

    /// Chooses the files that the server writes. Of the closed ones, it takes at least those that it `must`.
    pub fn divide(&mut self, editor_can_edit: bool, must: impl Fn(&FileChange) -> bool) -> Result<()> {
        // Renames and the edits that go with them land together, which only our writer can promise.
        let renames = self.plan.files.iter().any(|file| file.renamed_to.is_some());
        for file in &self.plan.files {
            let is_read_only =
                || self.folder.root().join(&file.path).metadata().is_ok_and(|it| it.permissions().readonly());
            let on_disk = match self.open.get(&file.path) {
                Some(open) if renames && !open.is_saved => {
                    bail!("Save {} first: files will be renamed.", file.path.display())
                }
                Some(open) if !editor_can_edit && !open.is_saved => {
                    bail!("Save {} first: it will be converted on disk.", file.path.display())
                }
                _ if renames || !editor_can_edit => true,
                Some(open) => open.text.is_none(),
                None => must(file) || editors_would_damage(&file.old) || is_read_only(),
            };
            if on_disk {
                self.on_disk.insert(file.path.clone());
            }
        }
        Ok(())
    }

    pub fn is_current(&self, run: &Run) -> bool {
        open_file::are_current(&run.session, &self.folder, &self.open)
    }

    pub fn editor_edits(&self, run: &Run) -> Vec<FileEdit> {
        let edit = |file: &FileChange| {
            let open = self.open.get(&file.path);
            FileEdit {
                uri: open.map_or_else(|| self.folder.uri(&file.path), |open| open.uri.clone()),
                version: open.map(|open| open.version),
                edits: Positions::of_file(&file.old, run.session.peer.counting).text_edits(&file.edits),
            }
        };
        self.plan.files.iter().filter(|file| !self.on_disk.contains(&file.path)).map(edit).collect()
    }
}

/// What these files need of the support header.
pub fn pieces(files: &[FileChange]) -> Pieces {
    files.iter().fold(Pieces::NONE, |pieces, file| pieces | file.pieces)
}
