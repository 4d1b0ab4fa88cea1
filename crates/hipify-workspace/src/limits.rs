//! Staying within what the machine grants. A cluster's login node has many cores, but limits each user's
//! memory and threads, and a failed allocation would end the whole run.

use std::sync::{Condvar, LazyLock, Mutex, PoisonError, mpsc};
use std::thread;

use rayon::{ThreadBuilder, ThreadPoolBuilder};

/// A thread's stack, its allocator's regions, and the analysis of one ordinary file.
const MEMORY_PER_THREAD: usize = 128 << 20;
/// What the analysis needs at its peak. In a table of one-digit numbers, each byte is a token.
const MEMORY_PER_TOKEN: usize = 48;
/// Files up to this size fit into [`MEMORY_PER_THREAD`].
const ORDINARY_FILE: usize = 1 << 20;
/// What large files may take together where nothing limits the process.
const USUAL_BUDGET: usize = 4 << 30;

static MEMORY_LIMIT: LazyLock<Option<usize>> =
    LazyLock::new(|| memory_limits().into_iter().filter_map(|limit| limit.try_into().ok()).min());
static RESERVED: Mutex<usize> = Mutex::new(0);
static RELEASED: Condvar = Condvar::new();

/// Starts rayon's global pool with one thread for each core, or with as many as the limits allow.
pub fn start_threads() {
    let asked = std::env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let wanted = asked.filter(|count| *count > 0).unwrap_or_else(cores).min(affordable_threads());

    // The global pool can be built only once, so its threads are started first, and counted.
    let start = |_| {
        let (sender, work) = mpsc::channel::<ThreadBuilder>();
        thread::Builder::new().spawn(move || work.recv().map(ThreadBuilder::run)).ok().map(|_| sender)
    };
    let mut threads: Vec<_> = (0..wanted).map_while(start).collect();
    if threads.len() < wanted {
        // The user's other programs need threads too.
        threads.truncate(threads.len() / 2);
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads.len().max(1));
    let built = if threads.is_empty() {
        pool.use_current_thread().build_global()
    } else {
        pool.spawn_handler(|work| {
            threads[work.index()].send(work).map_err(|_| std::io::ErrorKind::Other.into())
        })
        .build_global()
    };
    built.expect("the pool is started once, on threads that already run");
}

/// Runs `work` on many files with more threads than cores, since each flush and rename waits for the disk.
pub(crate) fn with_threads_for_disk<T: Send>(files: usize, work: impl FnOnce() -> T + Send) -> T {
    const FILES_PER_THREAD: usize = 16;
    const MOST_THREADS: usize = 32;
    let present = rayon::current_num_threads();
    let wanted =
        (files / FILES_PER_THREAD).min(MOST_THREADS).min(affordable_threads().saturating_sub(present));
    match (wanted > present).then(|| ThreadPoolBuilder::new().num_threads(wanted).build()) {
        Some(Ok(pool)) => pool.install(work),
        _ => work(),
    }
}

fn affordable_threads() -> usize {
    MEMORY_LIMIT.map_or(usize::MAX, |limit| limit / 2 / MEMORY_PER_THREAD)
}

/// At most `wanted`, and less under a tight limit: how much text may keep its tokens between two passes.
pub(crate) fn affordable_text(wanted: usize) -> usize {
    MEMORY_LIMIT.map_or(wanted, |limit| wanted.min(limit / 4 / MEMORY_PER_TOKEN))
}

/// Fails, with the reason, if the analysis of `text` can never fit.
pub(crate) fn admit(text: &[u8]) -> Result<(), String> {
    match *MEMORY_LIMIT {
        Some(limit) if memory_for_large(text).is_some_and(|needed| needed > limit / 2) => Err(format!(
            "too large for this process's limit of {} MiB of memory; raise the limit, or `exclude` the file",
            limit >> 20
        )),
        _ => Ok(()),
    }
}

/// `None` for an ordinary file.
fn memory_for_large(text: &[u8]) -> Option<usize> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
    let starts_token =
        |pair: &&[u8]| !(pair[1].is_ascii_whitespace() || is_word(pair[0]) && is_word(pair[1]));
    (text.len() > ORDINARY_FILE)
        .then(|| text.len() + text.windows(2).filter(starts_token).count() * MEMORY_PER_TOKEN)
}

/// Memory that is set aside for the analysis of one file, until this is dropped.
pub(crate) struct Reservation(usize);

impl Reservation {
    /// Waits until other large files leave room. `None` for an ordinary file.
    pub fn for_text(text: &[u8]) -> Option<Self> {
        let needed = memory_for_large(text)?;
        let budget = MEMORY_LIMIT.map_or(USUAL_BUDGET, |limit| limit / 2);
        let reserved = RESERVED.lock().unwrap_or_else(PoisonError::into_inner);
        let reserved = RELEASED.wait_while(reserved, |reserved| *reserved > 0 && *reserved + needed > budget);
        *reserved.unwrap_or_else(PoisonError::into_inner) += needed;
        Some(Self(needed))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        *RESERVED.lock().unwrap_or_else(PoisonError::into_inner) -= self.0;
        RELEASED.notify_all();
    }
}

/// Those of `ulimit`, and those of the control groups in which containers and batch jobs run.
#[cfg(target_os = "linux")]
fn memory_limits() -> Vec<u64> {
    use rustix::process::{Resource, getrlimit};
    use std::{fs, path::Path};

    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default();
    let group_limit = |group: &Path| {
        let limit = fs::read_to_string(Path::new("/sys/fs/cgroup").join(group).join("memory.max")).ok()?;
        limit.trim().parse().ok()
    };
    let own = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    own.into_iter().chain(Path::new(group).ancestors().map(group_limit)).flatten().collect()
}

#[cfg(not(target_os = "linux"))]
fn memory_limits() -> Vec<u64> {
    Vec::new()
}
