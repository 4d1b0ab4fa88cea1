//! Shows the progress of scans in the editor.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use lsp_types::request::WorkDoneProgressCreate;
use serde_json::json;
use tokio::sync::watch;
use tower_lsp::Client;

use crate::session::Session;
use crate::transport;

/// In order of how much is left to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scan {
    Done,
    Cancelled,
    Running { percent: usize },
}

/// What the tokens of a root's background scans end with.
pub fn token_end(root: &Path) -> String {
    format!(" of {}", root.display())
}

/// Follows the scans that are sent to the result, until that is dropped. The user can cancel those
/// that run in the background of a root.
pub fn start(session: &Session, background_of: Option<&Path>) -> watch::Sender<Scan> {
    let (sender, scans) = watch::channel(Scan::Done);
    if session.peer.progress {
        tokio::spawn(follow(session.client.clone(), background_of.map(token_end), scans));
    }
    sender
}

async fn follow(client: Client, token_end: Option<String>, mut scans: watch::Receiver<Scan>) {
    static TOKENS: AtomicUsize = AtomicUsize::new(0);
    while scans.has_changed().is_ok()
        && scans.wait_for(|scan| matches!(scan, Scan::Running { .. })).await.is_ok()
    {
        let number = TOKENS.fetch_add(1, Ordering::Relaxed);
        let token = format!("scan {number}{}", token_end.as_deref().unwrap_or_default());
        if transport::request::<WorkDoneProgressCreate>(&client, json!({ "token": token })).await.is_err() {
            return;
        }
        let send = |value| transport::notify("$/progress", json!({ "token": token, "value": value }));
        let cancellable = token_end.is_some();
        send(
            json!({ "kind": "begin", "title": "Looking for CUDA", "cancellable": cancellable, "percentage": 0 }),
        );
        let mut shown = 0;
        while let Scan::Running { percent } = { *scans.borrow_and_update() } {
            if percent > shown {
                shown = percent;
                send(json!({ "kind": "report", "percentage": percent }));
            }
            if scans.changed().await.is_err() {
                break;
            }
        }
        send(json!({ "kind": "end" }));
    }
}
