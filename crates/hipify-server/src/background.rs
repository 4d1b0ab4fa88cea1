//! Keeps the work on closed files out of the user's way.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// More would finish a scan sooner, but each keeps some memory afterwards.
const MOST_THREADS: usize = 4;

/// Runs `work`, and what it does in parallel, on threads that give way to the open documents.
pub fn run<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
        let threads = rayon::current_num_threads().min(MOST_THREADS);
        let pool = ThreadPoolBuilder::new().num_threads(threads).start_handler(|_| lower_priority());
        pool.build().expect("threads can be started")
    });
    POOL.install(work)
}

/// Only on Linux is a priority the thread's own.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(10).ok();
}
