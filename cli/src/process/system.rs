//! The calls into the C library that no safe crate offers.
#![allow(unsafe_code)]

/// Whether the program was started with `signal` ignored, as by `nohup` or by `&` in a script.
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: All zeros are a valid `sigaction`, and without a new action the call only fills it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

pub fn prepare() {
    // A file that passes `ulimit -f` is then an error like a full disk, after which we clean up.
    // SAFETY: Ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };

    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if quader_engine::native::MemoryLimit::get().is_some_and(|it| it.is_on_address_space()) {
        // By default glibc reserves 64 MiB of address space for each thread.
        // SAFETY: The call only sets a number of the allocator.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

/// Keeps the allocator from hoarding much beside `bytes` that are in use. Left alone, it holds on to
/// large blocks, and what one thread has freed serves no other.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn spare_memory(bytes: u64) {
    let is_rationed =
        quader_engine::native::MemoryLimit::get().is_some_and(|it| it.is_on_address_space());
    let arenas = if is_rationed { 1 } else { (bytes >> 28).clamp(1, 4096) };
    // SAFETY: The calls only set numbers of the allocator.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, arenas as i32);
        libc::mallopt(libc::M_MMAP_THRESHOLD, (bytes >> 8).clamp(1 << 17, 1 << 25) as i32);
        libc::mallopt(libc::M_TRIM_THRESHOLD, (bytes >> 6).min(1 << 26) as i32);
    }
}
