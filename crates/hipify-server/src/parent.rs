//! Ends the server with the editor. Its input alone does not tell: another process may hold that open.

use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

const INTERVAL: Duration = Duration::from_secs(1);

/// Waits for the end of the process that `initialize` named. With none, it waits forever.
pub async fn ended(process_id: Option<u32>) {
    let watched = process_id.and_then(|id| Some((Pid::from_u32(id), System::new().ok()?)));
    let Some((pid, mut system)) = watched else { return std::future::pending().await };
    loop {
        tokio::time::sleep(INTERVAL).await;
        let details = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, details);
        if system.process(pid).is_none_or(|process| process.status() == ProcessStatus::Zombie) {
            return;
        }
    }
}
