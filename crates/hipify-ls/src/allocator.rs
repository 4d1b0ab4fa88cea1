//! The memory allocator. With the system's, page faults take a fifth of a conversion's time.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Trades a little speed for an idle process that holds little memory.
pub fn tune_for_a_long_life() {
    // Freed memory is returned only during later work, so little may be waiting. With no delay at all, every
    // keystroke would fault its pages in again.
    const DELAY_IN_MILLISECONDS: std::ffi::c_long = 3;
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, DELAY_IN_MILLISECONDS);
    #[cfg(target_os = "linux")]
    rustix::thread::disable_transparent_huge_pages(true).ok();
}
