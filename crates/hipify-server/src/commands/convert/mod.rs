//! The workspace conversion: one plan, made partly by the editor and partly by the safe writer.

mod part;
mod record;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use hipify_workspace::{FileChange, Monitor, Problem, Tally, Workspace};
use lsp_types::request::ShowMessageRequest;
use serde_json::json;

use super::{Changed, Rename, Run, blocking, conclude, count, open_file, show_notes};
use crate::features::edits::{self, Manner};
use crate::folder::{Folder, Job, Scope};
use crate::transport;
use part::Part;
pub use record::{LastConversion, record_save};

/// Editors take 15 s for 1,000 files, and Neovim may run out of file descriptors halfway.
const MOST_CLOSED_FILES: usize = 100;

#[derive(Default)]
pub struct Options {
    /// One file, which the user has already agreed to have written.
    pub only: Option<(Arc<Folder>, PathBuf)>,
    /// The client can show the conversion before it is made.
    pub review: bool,
    /// The editor does not open files as UTF-8, so it would count other columns in text that is not ASCII.
    pub other_encoding: bool,
}

/// Keeps a folder from writing the support header itself, for as long as it lives.
struct Converting(Arc<Folder>);

impl Converting {
    fn new(folder: &Arc<Folder>) -> Self {
        folder.send(Job::Converting(true));
        Self(Arc::clone(folder))
    }
}

impl Drop for Converting {
    fn drop(&mut self) {
        self.0.send(Job::Converting(false));
    }
}

pub async fn preview(run: &Run) -> Result<String> {
    Ok(diff(&plan(run, &Options::default()).await?))
}

/// `None` if the user said no.
pub async fn convert(run: &Run, options: Options) -> Result<Option<Changed>> {
    let mut last = run.lock_conversion()?;
    for folder in run.session.working_folders().into_iter().filter(|_| options.only.is_none()) {
        blocking(move || Ok(hipify_workspace::finish_interrupted(folder.root())?)).await?;
    }
    let mut parts = plan(run, &options).await?;
    let needs_consent = parts.iter().any(|part| !part.on_disk.is_empty());
    if needs_consent && options.only.is_none() {
        if options.review {
            transport::notify("hipify/review", json!({ "diff": diff(&parts) }));
        }
        // The question may never be answered.
        drop(last);
        if !confirm(run, &parts).await? {
            return Ok(None);
        }
        last = run.lock_conversion()?;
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
    let _converting: Vec<_> = parts.iter().map(|part| Converting::new(&part.folder)).collect();
    let edits = parts.iter().flat_map(|part| part.editor_edits(run)).collect();
    if !edits::apply(&run.session, "Convert to HIP", edits, manner).await? {
        if !options.review {
            conclude("Nothing was converted.".into(), &[]);
        }
        return Ok(None);
    }

    let planned = parts.iter().map(|part| part.plan.files.len()).sum();
    let tally = |parts: &[Part]| parts.iter().map(|part| part.plan.tally).sum::<Tally>();
    let mut left = Tally { fixable: 0, ..tally(&parts) };
    let could_untick = manner == Manner::Previewed && run.session.peer.annotated_edits;
    let differs = last.take_in(&run.session, &mut parts, could_untick)?;
    let done = blocking(move || write(parts)).await?;
    if differs && let Ok(rest) = plan(run, &options).await {
        left = tally(&rest);
    }
    run.session.folders().iter().for_each(|folder| run.session.look_for_files(folder));
    // Told from this thread, no undo that answers the message can find the lock still held.
    conclude(summary(&done, planned, left), &done.problems);
    Ok(Some(done.changed))
}

async fn plan(run: &Run, options: &Options) -> Result<Vec<Part>> {
    let only = options.only.as_ref();
    let folders = only.map_or_else(|| run.session.working_folders(), |(folder, _)| vec![Arc::clone(folder)]);
    let mut parts = Vec::new();
    for folder in folders.iter().filter(|folder| folder.scope() != Scope::Nowhere) {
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
        let must = |file: &FileChange| is_large || options.other_encoding && !file.old.is_ascii();
        part.divide(run.session.peer.applies_edits, must)?;
    }
    Ok(parts)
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
        "Convert {total} to HIP? hipify-ls will write {which} straight to disk; its undo command takes that back."
    );
    let params =
        json!({ "type": 3, "message": message, "actions": [{ "title": "Convert" }, { "title": "Cancel" }] });
    let answer = transport::request::<ShowMessageRequest>(&run.session.client, params).await?;
    Ok(answer.is_some_and(|answer| answer.title == "Convert"))
}

/// What a conversion has done.
#[derive(Default)]
struct Done {
    changed: Changed,
    support_header: Option<PathBuf>,
    /// The files that stay as they were.
    problems: Vec<Problem>,
}

/// Writes the server's files and the support header, and records all files for undo.
fn write(parts: Vec<Part>) -> Result<Done> {
    let mut done = Done::default();
    for Part { folder, mut plan, on_disk, .. } in parts {
        if !plan.is_empty() {
            folder.send(Job::ForgetFixes);
        }
        let outcome = plan.write(|file| on_disk.contains(&file.path)).with_context(|| {
            match plan.files.len() - on_disk.len() {
                0 => "The conversion failed".to_owned(),
                edited => format!("The editor converted {}, but the rest failed", count(edited, "file")),
            }
        })?;
        let failed: HashSet<_> = outcome.failed.iter().map(|problem| &problem.path).collect();
        for file in plan.files.iter().filter(|file| !failed.contains(&file.path)) {
            done.changed.files += 1;
            done.changed
                .renamed
                .extend(file.renamed_to.iter().map(|new| Rename::new(&folder, &file.path, new)));
        }
        if let Some(support) = plan.support.filter(|support| !failed.contains(&support.path)) {
            done.support_header = Some(support.path);
        }
        outcome.written.iter().for_each(|path| folder.send(Job::Changed(folder.root().join(path))));
        done.problems.append(&mut plan.problems);
        done.problems.extend(outcome.failed);
        show_notes(&outcome.notes);
    }
    Ok(done)
}

/// One line, since VS Code shows no more of a message until it is clicked.
fn summary(done: &Done, planned: usize, left: Tally) -> String {
    let mut summary = match done.changed.files {
        0 if planned > 0 => "Nothing was converted.".to_owned(),
        0 => "Nothing is left to convert automatically.".to_owned(),
        files if files < planned => format!("Converted {files} of {}.", count(planned, "file")),
        files => format!("Converted {}.", count(files, "file")),
    };
    let kinds = [(left.fixable, "automatic change"), (left.errors, "error"), (left.warnings, "warning")];
    let left: Vec<_> =
        kinds.iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(*number, noun)).collect();
    if !left.is_empty() {
        summary += &format!(" Left: {}.", left.join(", "));
    }
    if let Some(header) = &done.support_header {
        summary += &format!(" {} holds what HIP lacks.", header.display());
    }
    summary
}
