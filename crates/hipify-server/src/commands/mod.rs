//! The commands of `workspace/executeCommand`. The editors' own clients only call these and show the answers.

mod convert;
mod document;
mod open_file;
mod project;
mod undo;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use hipify_workspace::{Monitor, Phase, Problem};
use lsp_types::{CodeAction, MessageType, Range, Url};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::{MutexGuard, watch};

use crate::folder::{Folder, Step};
use crate::progress::Scan;
use crate::session::{Session, show};
pub use convert::{LastConversion, record_save};

pub const APPLY_ACTION: &str = "hipify.applyAction";
pub const CONVERT_DOCUMENT: &str = "hipify.convertDocument";
pub const WRITE_SUPPORT_HEADER: &str = "hipify.writeSupportHeader";
const CONVERT_WORKSPACE: &str = "hipify.convertWorkspace";
const PREVIEW: &str = "hipify.previewConversion";
const UNDO: &str = "hipify.undoConversion";
const REMAINING_WORK: &str = "hipify.remainingWork";
const REPORT: &str = "hipify.report";
const READS_FILE: &str = "hipify.readsFile";
const LIST_TARGETS: &str = "hipify.listTargets";
const SET_TARGET: &str = "hipify.setTarget";

pub const COMMANDS: [&str; 11] = [
    APPLY_ACTION,
    CONVERT_DOCUMENT,
    WRITE_SUPPORT_HEADER,
    CONVERT_WORKSPACE,
    PREVIEW,
    UNDO,
    REMAINING_WORK,
    REPORT,
    READS_FILE,
    LIST_TARGETS,
    SET_TARGET,
];

/// The one argument of any command.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Argument {
    uri: Option<Url>,
    range: Option<Range>,
    ranges: Vec<Range>,
    review: bool,
    other_encoding: bool,
    pieces: Option<usize>,
    step: Option<Step>,
    action: Option<CodeAction>,
    rocm: Option<String>,
    arch: Option<Vec<String>>,
}

/// The result of a workspace conversion, or of its undo.
#[derive(Default, Serialize)]
pub struct Changed {
    files: usize,
    /// The server renames files on disk, so the client must move their tabs.
    renamed: Vec<Rename>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Rename {
    old_uri: Url,
    new_uri: Url,
}

impl Rename {
    fn new(folder: &Folder, old: &Path, new: &Path) -> Self {
        Self { old_uri: folder.uri(old), new_uri: folder.uri(new) }
    }
}

/// One run of a command.
#[derive(Clone)]
pub struct Run {
    session: Arc<Session>,
    is_cancelled: Arc<AtomicBool>,
    /// Set while it scans a folder.
    progress: Option<watch::Sender<Scan>>,
}

impl Run {
    fn lock_conversion(&self) -> Result<MutexGuard<'_, LastConversion>> {
        let lock = self.session.conversion.try_lock().ok();
        lock.context(
            "A conversion is still under way. If the editor shows its preview, apply or discard that first.",
        )
    }
}

impl Monitor for Run {
    fn progress(&self, phase: Phase, done: usize, total: usize) {
        let scan = Scan::Running { percent: if phase == Phase::Analysing { 100 * done / total } else { 0 } };
        if let Some(progress) = &self.progress {
            progress.send_if_modified(|shown| std::mem::replace(shown, scan) != scan);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// A cancelled request is dropped wherever it waits. The command is a task of its own, which is only
/// asked to stop, so that it never ends between the editor's half of a conversion and ours.
pub async fn execute(session: Arc<Session>, command: String, argument: Argument) -> Result<Value> {
    let run = Run { session, is_cancelled: Arc::default(), progress: None };
    let _cancel = CancelOnDrop(Arc::clone(&run.is_cancelled));
    tokio::spawn(async move { dispatch(&run, &command, argument).await }).await?
}

async fn dispatch(run: &Run, command: &str, argument: Argument) -> Result<Value> {
    run.session.find_roots();
    if command == WRITE_SUPPORT_HEADER {
        return Ok(json!(document::write_offered_support(run, argument).await?));
    }
    let Argument { uri, range, mut ranges, review, other_encoding, action, rocm, arch, .. } = argument;
    ranges.extend(range);
    let file = || uri.as_ref().context("The command needs a `uri`.");
    Ok(match command {
        APPLY_ACTION => {
            json!(document::apply_action(run, action.context("The command needs an `action`.")?).await?)
        }
        CONVERT_DOCUMENT => json!(document::convert(run, file()?, &ranges).await?),
        CONVERT_WORKSPACE => {
            json!(convert::convert(run, convert::Options { only: None, review, other_encoding }).await?)
        }
        PREVIEW => json!(match &uri {
            Some(uri) => document::preview(run, uri).await?,
            None => convert::preview(run).await?,
        }),
        UNDO => json!(undo::undo(run).await?),
        REMAINING_WORK => project::remaining_work(run).await?,
        REPORT => json!(project::report(run, uri.as_ref()).await?),
        READS_FILE => json!(project::reads_file(run, file()?).await),
        LIST_TARGETS => project::targets(run, uri.as_ref()),
        SET_TARGET => json!(project::set_target(run, uri.as_ref(), rocm.as_deref(), arch.as_deref())?),
        _ => anyhow::bail!("{command} is not a command of hipify-ls"),
    })
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await?
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Tells the user how a command ended, and which files it left as they were.
fn conclude(summary: String, problems: &[Problem]) {
    match first_of(problems) {
        None => show(MessageType::INFO, summary),
        Some(first) => show(MessageType::WARNING, format!("{summary} Left as it was: {first}")),
    }
}

/// Tells the user what writing files has cost them, such as a hard link.
fn show_notes(notes: &[Problem]) {
    first_of(notes).into_iter().for_each(|first| show(MessageType::WARNING, first));
}

/// Logs them all, and gives the sentences for a message.
fn first_of(problems: &[Problem]) -> Option<String> {
    problems.iter().for_each(|problem| tracing::warn!("{problem}"));
    let (first, rest) = problems.split_first()?;
    Some(match rest.len() {
        0 => format!("{first}."),
        more => format!("{first}. The log names {}.", count(more, "more file")),
    })
}
