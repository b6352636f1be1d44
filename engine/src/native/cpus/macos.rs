//! What macOS says of the CPUs. It lets no thread be pinned, but puts urgent ones on large cores.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::fs::File;

use super::{Layout, Topology};

struct Unpinned;

impl Topology for Unpinned {
    fn siblings(&self, _cpu: usize) -> Vec<usize> {
        Vec::new()
    }

    fn small_cpus(&self) -> Vec<usize> {
        Vec::new()
    }

    fn lock(&self, _cpu: usize) -> Option<File> {
        None
    }
}

pub(super) fn topology() -> impl Topology {
    Unpinned
}

pub(super) fn allowed() -> Vec<usize> {
    Vec::new()
}

pub(super) fn available() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub(super) fn settle(_worker: usize, _cpu: Option<usize>) {
    // SAFETY: The call only sets a number of this thread.
    unsafe { libc::pthread_set_qos_class_self_np(libc::qos_class_t::QOS_CLASS_USER_INITIATED, 0) };
}

fn number(name: &CStr) -> Option<u64> {
    let (mut value, mut size) = (0_u64, size_of::<u64>());
    // SAFETY: The call writes at most `size` bytes to `value`, and sets nothing.
    let status = unsafe {
        libc::sysctlbyname(
            name.as_ptr(),
            (&raw mut value).cast(),
            &mut size,
            std::ptr::null_mut(),
            0,
        )
    };
    // Every Mac is little-endian, so a value of four bytes reads right too.
    (status == 0).then_some(value)
}

/// Level 0 is that of the largest cores.
pub(super) fn layout() -> Layout {
    let caches = [
        ("L1d", c"hw.perflevel0.l1dcachesize", c"hw.l1dcachesize"),
        ("L1i", c"hw.perflevel0.l1icachesize", c"hw.l1icachesize"),
        ("L2", c"hw.perflevel0.l2cachesize", c"hw.l2cachesize"),
        ("L3", c"hw.perflevel0.l3cachesize", c"hw.l3cachesize"),
    ];
    let cache = |(name, large, any): (&str, _, _)| {
        let bytes = number(large).or_else(|| number(any)).filter(|&bytes| bytes > 0)?;
        Some((name.to_owned(), bytes >> 10))
    };
    let cores = number(c"hw.physicalcpu").zip(number(c"hw.perflevel0.physicalcpu"));
    Layout {
        caches: caches.into_iter().filter_map(cache).collect(),
        small_cores: cores.map(|(all, large)| all.saturating_sub(large) as usize),
        ..Layout::default()
    }
}
