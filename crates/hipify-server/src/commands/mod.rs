//! The commands of `workspace/executeCommand`. The editors' own clients only call these and show the answers.

mod convert;
mod document;
mod open_file;
mod project;
mod undo;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use hipify_workspace::{Monitor, Phase, Problem};
use lsp_types::{MessageType, Range, Url};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::progress::Scan;
use crate::session::{Session, show};

pub const CONVERT_DOCUMENT: &str = "hipify.convertDocument";
pub const WRITE_SUPPORT_HEADER: &str = "hipify.writeSupportHeader";
const CONVERT_WORKSPACE: &str = "hipify.convertWorkspace";
const PREVIEW: &str = "hipify.previewConversion";
const UNDO: &str = "hipify.undoConversion";
const REMAINING_WORK: &str = "hipify.remainingWork";
const REPORT: &str = "hipify.report";
const LIST_TARGETS: &str = "hipify.listTargets";
const SET_TARGET: &str = "hipify.setTarget";

pub const COMMANDS: [&str; 9] = [
    CONVERT_DOCUMENT,
    WRITE_SUPPORT_HEADER,
    CONVERT_WORKSPACE,
    PREVIEW,
    UNDO,
    REMAINING_WORK,
    REPORT,
    LIST_TARGETS,
    SET_TARGET,
];

/// The one argument of any command.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Argument {
    uri: Option<Url>,
    range: Option<Range>,
    review: bool,
    other_encoding: bool,
    pieces: Option<usize>,
    rocm: Option<String>,
    arch: Option<Vec<String>>,
}

/// One run of a command.
#[derive(Clone)]
struct Run {
    session: Arc<Session>,
    is_cancelled: Arc<AtomicBool>,
    /// Set while it scans a folder.
    progress: Option<watch::Sender<Scan>>,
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
    let Argument { uri, range, review, other_encoding, pieces, rocm, arch } = argument;
    let file = || uri.as_ref().context("The command needs a `uri`.");
    Ok(match command {
        CONVERT_DOCUMENT => json!(document::convert(run, file()?, range).await?),
        WRITE_SUPPORT_HEADER => {
            let pieces = pieces.and_then(|position| run.session.offered(position));
            json!(document::write_support(run, file()?, pieces.context("This server made no such fix.")?)?)
        }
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
        LIST_TARGETS => project::targets(),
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
    problems.iter().for_each(|problem| tracing::warn!("{problem}"));
    match problems {
        [] => show(MessageType::INFO, summary),
        [only] => show(MessageType::WARNING, format!("{summary} Left as it was: {only}.")),
        [first, rest @ ..] => {
            let rest = count(rest.len(), "more file");
            show(MessageType::WARNING, format!("{summary} Left as it was: {first}. The log names {rest}."));
        }
    }
}
