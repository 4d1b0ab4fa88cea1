//! Watches what the client does not: Neovim on Linux watches no files, and no editor looks outside its folders.

use std::path::Path;
use std::sync::mpsc::Sender;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::Job;

/// Sends each change under `tree`, and directly in `folder`, until it is dropped.
pub fn watch(tree: Option<&Path>, folder: Option<&Path>, jobs: Sender<Job>) -> Option<RecommendedWatcher> {
    let root = tree.or(folder)?.to_owned();
    let on_event = move |event: notify::Result<Event>| {
        let paths = match event {
            // Events were lost.
            Ok(event) if event.need_rescan() => vec![root.clone()],
            Ok(event) => event.paths,
            Err(_) => return,
        };
        paths.into_iter().for_each(|path| drop(jobs.send(Job::Changed(path))));
    };
    let warn =
        |error: &notify::Error| tracing::warn!("changes made outside the editor may go unseen: {error}");
    // Without the events for reading, with which a scan would flood the system's queue.
    let config = Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
    let mut watcher = RecommendedWatcher::new(on_event, config).inspect_err(warn).ok()?;
    for (path, mode) in [(folder, RecursiveMode::NonRecursive), (tree, RecursiveMode::Recursive)] {
        path.map(|path| watcher.watch(path, mode).inspect_err(warn));
    }
    Some(watcher)
}
