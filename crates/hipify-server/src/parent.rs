//! Ends the server with the editor. Its input alone does not tell: another process may hold that open.

use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

const INTERVAL: Duration = Duration::from_secs(1);

/// Waits for the end of the process that `initialize` named. With none, it waits forever.
pub async fn ended(process_id: Option<u32>) {
    if let (Some(editor), Ok(mut system)) = (process_id.map(Pid::from_u32), System::new()) {
        // Started from outside a container, the server has no parent in sight, and ids mean other processes.
        let own = Pid::from_u32(std::process::id());
        if look_up(&mut system, own).and_then(Process::parent).is_some() {
            tokio::time::sleep(INTERVAL).await;
            while look_up(&mut system, editor)
                .is_some_and(|process| process.status() != ProcessStatus::Zombie)
            {
                tokio::time::sleep(INTERVAL).await;
            }
            return;
        }
    }
    std::future::pending().await
}

fn look_up(system: &mut System, pid: Pid) -> Option<&Process> {
    let details = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, details);
    system.process(pid)
}
