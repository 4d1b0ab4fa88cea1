//! The workspace conversion: one plan, made partly by the editor and partly by the safe writer.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use hipify_analysis::support::Pieces;
use hipify_workspace::{FileChange, Monitor, Plan, Problem, SupportChange, Tally, Workspace};
use lsp_types::request::ShowMessageRequest;
use serde_json::json;

use super::open_file::{self, OpenFiles, editors_would_damage};
use super::{Run, blocking, conclude, count};
use crate::features::edits::{self, FileEdit, Manner};
use crate::folder::{Folder, Job, Scope};
use crate::positions::Positions;
use crate::transport;

/// Editors take 15 s for 1,000 files, and Neovim may run out of file descriptors halfway.
const MOST_CLOSED_FILES: usize = 100;

/// One folder's share of the conversion.
struct Part {
    folder: Arc<Folder>,
    plan: Plan,
    open: OpenFiles,
    /// The files that the server writes.
    on_disk: HashSet<PathBuf>,
}

#[derive(Default)]
pub struct Options {
    /// One file, which the user has already agreed to have written.
    pub only: Option<(Arc<Folder>, PathBuf)>,
    /// The client can show the conversion before it is made.
    pub review: bool,
    /// The editor does not open files as UTF-8, so it would count other columns in text that is not ASCII.
    pub other_encoding: bool,
}

pub async fn preview(run: &Run) -> Result<String> {
    Ok(diff(&plan(run, &Options::default()).await?))
}

pub async fn convert(run: &Run, options: Options) -> Result<()> {
    let lock = || run.session.conversion.try_lock().context("Another conversion is still under way.");
    let mut last_roots = lock()?;
    let mut parts = plan(run, &options).await?;
    let needs_consent = parts.iter().any(|part| !part.on_disk.is_empty());
    if needs_consent && options.only.is_none() {
        if options.review {
            transport::notify("hipify/review", json!({ "diff": diff(&parts) }));
        }
        // The question may never be answered.
        drop(last_roots);
        if !confirm(run, &parts).await? {
            return Ok(());
        }
        last_roots = lock()?;
    }

    // The user may have taken long to answer, and may have typed or converted meanwhile.
    if needs_consent || !parts.iter().all(|part| part.is_current(run)) {
        parts = plan(run, &options).await?;
    }
    if run.is_cancelled()
        || !parts.iter().all(|part| part.is_current(run) && (needs_consent || part.on_disk.is_empty()))
    {
        bail!("Files changed while the conversion was being planned, so nothing was converted. Try again.");
    }

    let manner = if options.review && !needs_consent { Manner::Previewed } else { Manner::Refactoring };
    let edits = parts.iter().flat_map(|part| part.editor_edits(run)).collect();
    if !edits::apply(&run.session, "Convert to HIP", edits, manner).await? {
        conclude("Nothing was converted.".into(), &[]);
        return Ok(());
    }
    let changed = parts.iter().filter(|part| !part.plan.is_empty()).map(|part| part.folder.root().to_owned());
    let changed: Vec<_> = changed.collect();
    if !changed.is_empty() {
        *last_roots = changed;
    }
    // Told from this thread, no undo that answers the message can find the lock still held.
    let (summary, problems) = blocking(move || write(parts)).await?;
    conclude(summary, &problems);
    Ok(())
}

async fn plan(run: &Run, options: &Options) -> Result<Vec<Part>> {
    let only = options.only.as_ref();
    let folders = only.map_or_else(|| run.session.working_folders(), |(folder, _)| vec![Arc::clone(folder)]);
    let mut parts = Vec::new();
    for folder in folders.iter().filter(|folder| folder.scope != Scope::Nowhere) {
        let only = only.map(|(_, path)| path.clone());
        let part = move |run: &Run, folder: &Arc<Folder>, workspace: &Workspace, open| {
            Part::new(run, folder, workspace, open, only.as_deref())
        };
        parts.push(open_file::with_folder(run, folder, part).await?);
    }
    if parts.is_empty() {
        bail!("Open a folder, or a file that has been saved.");
    }
    let closed =
        |part: &Part| part.plan.files.iter().filter(|file| !part.open.contains_key(&file.path)).count();
    let is_large = parts.iter().map(closed).sum::<usize>() > MOST_CLOSED_FILES;
    for part in &mut parts {
        part.divide(|file| is_large || options.other_encoding && !file.old.is_ascii())?;
    }
    Ok(parts)
}

impl Part {
    fn new(
        run: &Run,
        folder: &Arc<Folder>,
        workspace: &Workspace,
        open: OpenFiles,
        only: Option<&Path>,
    ) -> Result<Self> {
        let snapshot = folder.snapshot(workspace, open_file::overlays(&open), run)?;
        let mut plan = snapshot.plan(run)?;
        let is_wanted = |path: &Path| match (only, folder.scope) {
            (Some(only), _) => path == only,
            (None, Scope::Workspace) => run.session.owns(folder, path),
            (None, _) => open.contains_key(path),
        };
        let planned = plan.files.len();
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
            let pieces = plan.files.iter().fold(Pieces::NONE, |pieces, file| pieces | file.pieces);
            plan.support = SupportChange::adding(folder.root(), &snapshot.index().project(), pieces)?;
        }
        if only.is_some() || folder.scope != Scope::Workspace {
            // What is left in the neighbours is not this conversion's news.
            plan.tally = Tally::default();
        }
        Ok(Self { folder: Arc::clone(folder), plan, open, on_disk: HashSet::new() })
    }

    /// Chooses the files that the server writes. Of the closed ones, it takes at least those that it `must`.
    fn divide(&mut self, must: impl Fn(&FileChange) -> bool) -> Result<()> {
        // Renames and the edits that go with them land together, which only our writer can promise.
        let renames = self.plan.files.iter().any(|file| file.renamed_to.is_some());
        for file in &self.plan.files {
            let is_read_only =
                || self.folder.root().join(&file.path).metadata().is_ok_and(|it| it.permissions().readonly());
            let on_disk = match self.open.get(&file.path) {
                Some(open) if renames && !open.is_saved => {
                    bail!("Save {} first: files will be renamed.", file.path.display())
                }
                Some(open) => renames || open.text.is_none(),
                None => renames || must(file) || editors_would_damage(&file.old) || is_read_only(),
            };
            if on_disk {
                self.on_disk.insert(file.path.clone());
            }
        }
        Ok(())
    }

    fn is_current(&self, run: &Run) -> bool {
        open_file::are_current(&run.session, &self.folder, &self.open)
    }

    fn editor_edits(&self, run: &Run) -> Vec<FileEdit> {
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

fn diff(parts: &[Part]) -> String {
    let prefix = |part: &Part| part.folder.root().file_name().filter(|_| parts.len() > 1).map(PathBuf::from);
    let diffs: Vec<_> = parts.iter().map(|part| part.plan.diff(&prefix(part).unwrap_or_default())).collect();
    String::from_utf8_lossy(&diffs.concat()).into_owned()
}

async fn confirm(run: &Run, parts: &[Part]) -> Result<bool> {
    let total = count(parts.iter().map(|part| part.plan.files.len()).sum(), "file");
    let on_disk: Vec<_> = parts.iter().flat_map(|part| &part.on_disk).collect();
    let which =
        if let [only] = on_disk[..] { only.display().to_string() } else { count(on_disk.len(), "file") };
    let message = format!(
        "hipify-ls will write {which} straight to disk; its undo command takes that back. Convert {total} to HIP?"
    );
    let params =
        json!({ "type": 3, "message": message, "actions": [{ "title": "Convert" }, { "title": "Cancel" }] });
    let answer = transport::request::<ShowMessageRequest>(&run.session.client, params).await?;
    Ok(answer.is_some_and(|answer| answer.title == "Convert"))
}

/// Writes the server's files and the support header, and records all files for undo.
/// Gives the summary, and the files that stay as they were.
fn write(parts: Vec<Part>) -> Result<(String, Vec<Problem>)> {
    let (mut problems, mut converted, mut tallies) = (Vec::new(), 0, Vec::new());
    let mut header = String::new();
    for Part { folder, mut plan, on_disk, .. } in parts {
        let outcome = plan.write(|file| on_disk.contains(&file.path)).with_context(|| {
            match plan.files.len() - on_disk.len() {
                0 => "The conversion failed".to_owned(),
                edited => format!("The editor converted {}, but the rest failed", count(edited, "file")),
            }
        })?;
        let failed: HashSet<_> = outcome.failed.iter().map(|problem| &problem.path).collect();
        converted += plan.files.iter().filter(|file| !failed.contains(&file.path)).count();
        if let Some(support) = plan.support.filter(|support| !failed.contains(&support.path)) {
            header = format!(" {} holds what HIP lacks.", support.path.display());
        }
        outcome.written.iter().for_each(|path| folder.send(Job::Changed(folder.root().join(path))));
        tallies.push(plan.tally);
        problems.append(&mut plan.problems);
        problems.extend(outcome.failed);
    }
    let total: Tally = tallies.into_iter().sum();
    let done = match converted {
        0 => "Nothing is left to convert automatically.".to_owned(),
        files => format!("Converted {}.", count(files, "file")),
    };
    let left = match (total.errors, total.warnings) {
        (0, 0) => String::new(),
        (errors, warnings) => {
            format!(" Left: {}, {}.", count(errors, "error"), count(warnings, "warning"))
        }
    };
    // VS Code shows only the first line of a message until it is clicked.
    Ok((format!("{done}{left}{header}"), problems))
}
