//! Shows the progress of a folder's scans.

use std::path::Path;
use std::sync::Arc;

use lsp_types::request::WorkDoneProgressCreate;
use serde_json::json;
use tokio::sync::watch;

use crate::session::Session;
use crate::transport;

/// In order of how much is left to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scan {
    Done,
    Cancelled,
    Running { percent: usize },
}

/// What the tokens of a root's scans end with.
pub fn token(root: &Path) -> String {
    format!(" of {}", root.display())
}

/// Follows the scans that are sent to the result, until that is dropped.
pub fn start(session: Arc<Session>, root: &Path) -> watch::Sender<Scan> {
    let (sender, scans) = watch::channel(Scan::Done);
    if session.peer.progress {
        tokio::spawn(follow(session, token(root), scans));
    }
    sender
}

async fn follow(session: Arc<Session>, name: String, mut scans: watch::Receiver<Scan>) {
    for number in 1.. {
        if scans.wait_for(|scan| matches!(scan, Scan::Running { .. })).await.is_err() {
            return;
        }
        let token = format!("scan {number}{name}");
        if transport::request::<WorkDoneProgressCreate>(&session.client, json!({ "token": token }))
            .await
            .is_err()
        {
            return;
        }
        let send = |value| transport::notify("$/progress", json!({ "token": token, "value": value }));
        send(json!({ "kind": "begin", "title": "Looking for CUDA", "cancellable": true, "percentage": 0 }));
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
        if scans.has_changed().is_err() {
            return;
        }
    }
}
