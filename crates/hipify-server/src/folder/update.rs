//! Jobs that arrive close together, merged, so that typing or a checkout is one update.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use hipify_analysis::FileKind;
use hipify_workspace::CONFIG_FILE;
use tokio::sync::oneshot;

use super::{Fix, Job, Written};
use crate::settings::EditorSettings;

/// An update is due once this long has passed without a job, or its first job is [`LONGEST_DELAY`] old.
const QUIET: Duration = Duration::from_millis(100);
const LONGEST_DELAY: Duration = Duration::from_secs(1);

/// A change to one of these may change which files count, and how.
const SETTINGS_FILES: [&str; 3] = [CONFIG_FILE, ".gitignore", ".ignore"];

#[derive(Default)]
pub struct Update {
    pub reload: bool,
    pub settings: Option<EditorSettings>,
    /// The last text of each document, or `None` if it was closed.
    pub buffers: HashMap<PathBuf, Option<(FileKind, Vec<u8>)>>,
    pub on_disk: BTreeSet<PathBuf>,
    pub fixes: Vec<(Fix, Written)>,
    pub converting: Option<bool>,
    pub forget_fixes: bool,
    pub cancel_scan: bool,
    pub stop: bool,
    pub waiting: Vec<oneshot::Sender<()>>,
    /// When the first and the last job came.
    span: Option<(Instant, Instant)>,
}

impl Update {
    pub fn add(&mut self, job: Job, root: &Path) {
        let now = Instant::now();
        self.span = Some((self.span.map_or(now, |(first, _)| first), now));
        match job {
            Job::Configure(settings) => (self.settings, self.reload) = (Some(*settings), true),
            Job::Changed(path) if path == root || holds_settings(&path, root) => self.reload = true,
            Job::Changed(path) => self.on_disk.extend(path.strip_prefix(root).map(Path::to_owned)),
            Job::Edited(path, kind, text) => drop(self.buffers.insert(path, Some((kind, text)))),
            Job::Closed(path) => drop(self.buffers.insert(path, None)),
            Job::Fixed(fix, written) => self.fixes.push((fix, written)),
            Job::Converting(is_converting) => self.converting = Some(is_converting),
            Job::ForgetFixes => self.forget_fixes = true,
            Job::CancelScan => self.cancel_scan = true,
            Job::Settle(done) => self.waiting.push(done),
            Job::Stop => self.stop = true,
        }
    }

    /// `None` while it is empty.
    pub fn due(&self) -> Option<Instant> {
        let (first, last) = self.span?;
        let is_urgent = self.cancel_scan || !self.waiting.is_empty() || !self.fixes.is_empty();
        Some(if is_urgent { first } else { (last + QUIET).min(first + LONGEST_DELAY) })
    }
}

fn holds_settings(path: &Path, root: &Path) -> bool {
    let Some(folder) = path.parent().filter(|_| SETTINGS_FILES.iter().any(|name| path.ends_with(name)))
    else {
        return false;
    };
    match folder.strip_prefix(root) {
        // No scan enters a hidden folder, such as that of the undo records.
        Ok(inside) => !inside.iter().any(|name| name.as_encoded_bytes().starts_with(b".")),
        Err(_) => root.starts_with(folder),
    }
}
