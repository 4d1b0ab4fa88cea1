//! Progress and cancellation.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Gathering the facts of every file.
    Reading,
    Analysing,
}

/// Called from the worker threads, once for each file.
pub trait Monitor: Sync {
    fn progress(&self, _phase: Phase, _done: usize, _total: usize) {}

    /// Once true, the run ends with [`Error::Cancelled`].
    fn is_cancelled(&self) -> bool {
        false
    }
}

pub struct Unwatched;

impl Monitor for Unwatched {}

/// Maps `items` in parallel, keeping their order.
pub(crate) fn map_watched<I: Sync, T: Send>(
    items: &[I],
    phase: Phase,
    monitor: &dyn Monitor,
    work: impl Fn(&I) -> T + Sync,
) -> Result<Vec<T>> {
    let done = AtomicUsize::new(0);
    // Files differ widely in cost, so each is a task that an idle thread can take.
    let results = items.par_iter().with_max_len(1).map(|item| {
        let result = (!monitor.is_cancelled()).then(|| work(item))?;
        monitor.progress(phase, done.fetch_add(1, Ordering::Relaxed) + 1, items.len());
        Some(result)
    });
    let results: Vec<Option<T>> = results.collect();
    results.into_iter().collect::<Option<_>>().ok_or(Error::Cancelled)
}
