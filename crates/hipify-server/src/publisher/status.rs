//! The notification behind the status bar.

use std::collections::BTreeSet;
use std::sync::Arc;

use hipify_workspace::Tally;
use serde::Serialize;

use crate::folder::Folder;
use crate::progress::Scan;

#[derive(PartialEq, Serialize)]
pub struct Status {
    target: String,
    automatic: usize,
    warnings: usize,
    errors: usize,
    /// The counts are whole only if this is `done`.
    scan: &'static str,
}

impl Status {
    pub fn new(folders: &[Arc<Folder>], tally: Tally, scans: impl Iterator<Item = Scan>) -> Self {
        let target = |folder: &Arc<Folder>| {
            let target = folder.view().workspace.target().clone();
            [format!("ROCm {}", target.rocm)].into_iter().chain(target.archs).collect::<Vec<_>>().join(" ")
        };
        let targets: BTreeSet<_> = folders.iter().map(target).collect();
        let scan = match scans.max().unwrap_or(Scan::Done) {
            Scan::Done => "done",
            Scan::Cancelled => "cancelled",
            Scan::Running { .. } => "running",
        };
        let Tally { fixable: automatic, warnings, errors, .. } = tally;
        Self { target: Vec::from_iter(targets).join(", "), automatic, warnings, errors, scan }
    }
}
