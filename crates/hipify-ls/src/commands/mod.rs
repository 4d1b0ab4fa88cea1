//! One file for each subcommand.

pub mod check;
pub mod convert;
pub mod explain;
pub mod generate;
pub mod header;
pub mod report;
pub mod undo;

use hipify_workspace::{Overlays, Snapshot, Workspace};

use crate::paths::Paths;
use crate::terminal::{self, Progress};
use crate::{args, summary};

fn open(input: &args::Input) -> anyhow::Result<Workspace> {
    Ok(Workspace::of_paths(&input.paths, input.overrides())?)
}

/// Reads the workspace, and says what was passed over.
fn read(workspace: &Workspace) -> anyhow::Result<(&Snapshot<'_>, Paths)> {
    let snapshot = workspace.snapshot(Overlays::new(), &Progress::new())?;
    let paths = Paths::new(workspace.root());
    summary::report_notes(snapshot.notes(), &paths, "passed over");
    summary::report_notes(&snapshot.unrenamed().collect::<Vec<_>>(), &paths, "keeps its name");
    if hipify_workspace::is_unfinished(workspace.root()) {
        terminal::warning(
            "the last conversion or undo here was interrupted, or is still running; `hipify-ls convert --in-place` completes the conversion, and `hipify-ls undo` takes it back",
        );
    }
    if snapshot.is_empty() {
        terminal::warning(
            "no source or build files were found; hidden, ignored and excluded ones are not read",
        );
    }
    // The process ends soon, and freeing a large project piece by piece takes a noticeable time.
    Ok((Box::leak(Box::new(snapshot)), paths))
}
