//! What Windows says of the CPUs. It has them in groups of up to 64, and may keep a process in one.
#![allow(unsafe_code)]

use std::fs::{File, OpenOptions};
use std::os::windows::fs::OpenOptionsExt;
use std::sync::LazyLock;

use windows_sys::Win32::System::SystemInformation as information;
use windows_sys::Win32::System::SystemInformation::{
    GROUP_AFFINITY, GetLogicalProcessorInformationEx, RelationAll,
    SYSTEM_LOGICAL_PROCESSOR_INFORMATION_EX as Record,
};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetCurrentThread, GetProcessAffinityMask, GetThreadGroupAffinity,
    SetThreadGroupAffinity,
};

use super::{Layout, Topology};

const GROUP: usize = 64;
const DELETE_ON_CLOSE: u32 = 0x0400_0000;

#[derive(Default)]
struct Processors {
    /// The CPUs of each core, and its class. The largest cores have the highest.
    cores: Vec<(Vec<usize>, u8)>,
    caches: Vec<(String, u64)>,
    nodes: usize,
}

static PROCESSORS: LazyLock<Processors> = LazyLock::new(read);

fn cpus(GROUP_AFFINITY { Mask: mask, Group: group, .. }: GROUP_AFFINITY) -> Vec<usize> {
    let bits = (0..usize::BITS as usize).filter(|bit| mask >> bit & 1 == 1);
    bits.map(|bit| GROUP * usize::from(group) + bit).collect()
}

fn read() -> Processors {
    let (mut length, mut all) = (0, Processors::default());
    // SAFETY: With no room, the call only tells how much it needs.
    unsafe { GetLogicalProcessorInformationEx(RelationAll, std::ptr::null_mut(), &mut length) };
    // A record may be shorter than its type, so there is room to read a whole one at the end.
    let mut bytes = vec![0_u64; (length as usize + size_of::<Record>()).div_ceil(8)];
    // SAFETY: The buffer has `length` bytes.
    if unsafe {
        GetLogicalProcessorInformationEx(RelationAll, bytes.as_mut_ptr().cast(), &mut length)
    } == 0
    {
        return all;
    }
    let mut offset = 0;
    while offset < length as usize {
        // SAFETY: A record starts here, inside the buffer, and any bytes are valid for its fields.
        let record = unsafe { bytes.as_ptr().byte_add(offset).cast::<Record>().read_unaligned() };
        // SAFETY: Both are plain numbers. Only the one that the record's kind names is used.
        let (core, cache) = unsafe { (record.Anonymous.Processor, record.Anonymous.Cache) };
        match record.Relationship {
            information::RelationProcessorCore => {
                all.cores.push((cpus(core.GroupMask[0]), core.EfficiencyClass));
            }
            information::RelationCache => {
                let kind = match cache.Type {
                    information::CacheData => "d",
                    information::CacheInstruction => "i",
                    _ => "",
                };
                let name = format!("L{}{kind}", cache.Level);
                if all.caches.iter().all(|known| known.0 != name) {
                    all.caches.push((name, u64::from(cache.CacheSize >> 10)));
                }
            }
            information::RelationNumaNode => all.nodes += 1,
            _ => {}
        }
        offset += (record.Size as usize).max(1);
    }
    all
}

pub(super) fn topology() -> impl Topology {
    &*PROCESSORS
}

/// All CPUs of all groups, unless the user has narrowed the process's mask.
pub(super) fn allowed() -> Vec<usize> {
    let (mut own, mut system, mut thread) = (0, 0, GROUP_AFFINITY::default());
    // SAFETY: The calls only fill these variables.
    unsafe {
        GetProcessAffinityMask(GetCurrentProcess(), &mut own, &mut system);
        GetThreadGroupAffinity(GetCurrentThread(), &mut thread);
    }
    if own != 0 && own != system {
        return cpus(GROUP_AFFINITY { Mask: own, ..thread });
    }
    PROCESSORS.cores.iter().flat_map(|core| core.0.clone()).collect()
}

pub(super) fn available() -> usize {
    allowed().len().max(1)
}

/// A worker with no CPU of its own is still sent to a group, so that all groups are used.
pub(super) fn settle(worker: usize, cpu: Option<usize>) {
    let allowed = allowed();
    let has_groups = allowed.iter().any(|cpu| cpu / GROUP != allowed[0] / GROUP);
    let Some(home) = cpu.or_else(|| has_groups.then(|| allowed[worker % allowed.len()])) else {
        return;
    };
    let is_home = |&&other: &&usize| cpu.map_or(other / GROUP == home / GROUP, |cpu| other == cpu);
    let mask = allowed.iter().filter(is_home).map(|cpu| 1_usize << (cpu % GROUP)).sum();
    let affinity = GROUP_AFFINITY { Mask: mask, Group: (home / GROUP) as u16, Reserved: [0; 3] };
    // SAFETY: The call only reads `affinity`.
    unsafe { SetThreadGroupAffinity(GetCurrentThread(), &affinity, std::ptr::null_mut()) };
}

pub(super) fn layout() -> Layout {
    let all = &*PROCESSORS;
    let small_cores = (!all.cores.is_empty()).then(|| all.small_cores().count());
    let numa_nodes = (all.nodes > 0).then_some(all.nodes);
    Layout { caches: all.caches.clone(), small_cores, numa_nodes, governor: None }
}

impl Processors {
    fn small_cores(&self) -> impl Iterator<Item = &Vec<usize>> {
        let largest = self.cores.iter().map(|core| core.1).max();
        self.cores.iter().filter(move |core| Some(core.1) < largest).map(|core| &core.0)
    }
}

impl Topology for &Processors {
    fn siblings(&self, cpu: usize) -> Vec<usize> {
        self.cores.iter().find(|core| core.0.contains(&cpu)).map_or(Vec::new(), |it| it.0.clone())
    }

    fn small_cpus(&self) -> Vec<usize> {
        self.small_cores().flatten().copied().collect()
    }

    /// A file that is open for one process alone, and goes with it.
    fn lock(&self, cpu: usize) -> Option<File> {
        let path = std::env::temp_dir().join(format!("quader-cpu-{cpu}.lock"));
        let mut options = OpenOptions::new();
        options
            .write(true)
            .create(true)
            .truncate(false)
            .share_mode(0)
            .custom_flags(DELETE_ON_CLOSE);
        options.open(path).ok()
    }
}
