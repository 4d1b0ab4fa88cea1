//! The memory allocator. With the system's, page faults take a fifth of a conversion's time.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Freed memory is otherwise returned only during later work, which an idle server does not have.
pub fn return_freed_memory_at_once() {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
}
