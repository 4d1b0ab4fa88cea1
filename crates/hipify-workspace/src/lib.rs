//! Settings, walking, the conversion plan, safe writes and reports. Knows nothing of LSP or terminals.
//!
//! A [`Workspace`] is a root with its settings. A [`Snapshot`] is its files and their facts at one
//! moment, from which come a scan, a [`Plan`] or a report. All of these block, and run on rayon's pool.
//! Paths are relative to the root unless they say otherwise.
//!
//! ```no_run
//! use hipify_workspace::{Config, Unwatched, Workspace};
//!
//! let workspace = Workspace::open("project".as_ref(), Config::default())?;
//! let snapshot = workspace.snapshot(Default::default(), &Unwatched)?;
//! let plan = snapshot.plan(&Unwatched)?;
//! let outcome = plan.write(|_| true)?;
//! println!("{} files written", outcome.written.len());
//! hipify_workspace::undo(workspace.root())?;
//! # Ok::<(), hipify_workspace::Error>(())
//! ```

mod config;
mod diff;
mod error;
mod git;
mod headers;
mod hip_code;
mod index;
mod layout;
mod limits;
mod lines;
mod monitor;
mod out_dir;
mod plan;
mod rename;
mod report;
mod root;
mod snapshot;
pub mod source;
mod standalone;
mod subfolder;
mod tally;
mod target;
mod walk;
mod workspace;
mod write;

pub use config::{CONFIG_FILE, Config, Language, Level, ModeSetting, StyleSetting, WarpSetting};
pub use diff::PlacedDiff;
pub use error::{Error, Problem, Result};
pub use headers::HeaderPlan;
pub use hip_code::is_hip_code;
pub use index::Index;
pub use limits::start_threads;
pub use lines::{Excerpt, Lines, Position};
pub use monitor::{Monitor, Phase, Unwatched};
pub use out_dir::ConvertedCopy;
pub use plan::{FileChange, Plan, SupportChange};
pub use report::Report;
pub use root::project_root;
pub use snapshot::{Analyzed, Overlays, Scan, Snapshot};
pub use source::{SourceFile, contain_panic};
pub use tally::Tally;
pub use target::{Arch, Release, Target, TargetSource};
pub use workspace::{Workspace, resolve};
pub use write::{
    Outcome, Undone, finish_interrupted, force_undo, forget_undo, is_unfinished, replace_file, rewrite_file,
    undo, undo_root,
};
pub use write::{Recorded, Resaved, last_changes, mark_resaved, mark_restored};
