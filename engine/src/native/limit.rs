//! The limits that the system sets on this process's memory.

use std::fmt;
use std::path::Path;
use std::sync::LazyLock;

/// What counts against a limit on address space and takes no memory: code, and the allocator's reserve.
const RESERVED: u64 = 16 << 20;

/// The bytes that a run may take: those `asked` for if the limit allows, or else half of what is free.
pub(super) fn grant(asked: Option<u64>) -> u64 {
    static FREE: LazyLock<u64> = LazyLock::new(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        Some(system.available_memory()).filter(|&free| free > 0).unwrap_or(1 << 30)
    });
    let most = MemoryLimit::get().map_or(u64::MAX, MemoryLimit::usable).min(isize::MAX as u64);
    asked.map_or_else(|| FREE.min(most) / 2, |asked| asked.min(most))
}

/// The tightest limit on this process's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryLimit {
    /// The most that the process may take.
    pub bytes: u64,
    name: &'static str,
}

impl MemoryLimit {
    /// `None` if there is none, or the system does not tell.
    pub fn get() -> Option<Self> {
        static LIMIT: LazyLock<Option<MemoryLimit>> =
            LazyLock::new(|| cfg!(target_os = "linux").then(|| tightest(Path::new("/")))?);
        *LIMIT
    }

    /// Whether memory counts against it that is only reserved.
    pub fn is_on_address_space(self) -> bool {
        self.name.contains("ulimit")
    }

    /// The most memory that a run can have. An eighth of the address space goes to the workers' stacks.
    pub fn usable(self) -> u64 {
        let reserved = if self.is_on_address_space() { RESERVED + self.bytes / 8 } else { 0 };
        self.bytes.saturating_sub(reserved).max(2 << 20)
    }
}

impl fmt::Display for MemoryLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the limit of {} MiB on {}", self.bytes >> 20, self.name)
    }
}

fn tightest(root: &Path) -> Option<MemoryLimit> {
    let read = |path: &Path| std::fs::read_to_string(path).unwrap_or_default();
    let mut limits = Vec::new();
    let mut add = |text: &str, name| {
        let bytes = text.split_whitespace().next().and_then(|number| number.parse().ok());
        // Version 1 of the control groups writes "none" as nearly 2^63.
        limits.extend(
            bytes.filter(|&bytes| bytes < 1 << 62).map(|bytes| MemoryLimit { bytes, name }),
        );
    };
    for line in read(&root.join("proc/self/limits")).lines() {
        if let Some(rest) = line.strip_prefix("Max address space") {
            add(rest, "address space (ulimit -v)");
        } else if let Some(rest) = line.strip_prefix("Max data size") {
            add(rest, "data (ulimit -d)");
        }
    }
    for line in read(&root.join("proc/self/cgroup")).lines() {
        let (mount, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        // Slurm limits a job, not its steps; a container sees its own group as the root.
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            add(&read(&root.join(mount).join(group).join(file)), "memory (control group)");
        }
    }
    limits.into_iter().min_by_key(|limit| limit.bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(files: &[(&str, &str)]) -> Option<String> {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files.iter().map(|(path, text)| (root.path().join(path), text)) {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        tightest(root.path()).map(|limit| limit.to_string())
    }

    #[test]
    fn the_tightest_limit_of_the_process_and_its_groups_counts() {
        let limits = "Max data size unlimited unlimited bytes\nMax address space 419430400 unlimited bytes\n";
        let own = ("proc/self/limits", limits);
        assert_eq!(found(&[own]).unwrap(), "the limit of 400 MiB on address space (ulimit -v)");
        let job = [
            own,
            ("proc/self/cgroup", "0::/job/step\n"),
            ("sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("sys/fs/cgroup/job/memory.max", "104857600\n"),
        ];
        assert_eq!(found(&job).unwrap(), "the limit of 100 MiB on memory (control group)");
        let old = |limit| {
            let group = ("proc/self/cgroup", "4:memory:/docker/1\n");
            found(&[group, ("sys/fs/cgroup/memory/memory.limit_in_bytes", limit)])
        };
        assert_eq!(old("52428800\n").unwrap(), "the limit of 50 MiB on memory (control group)");
        assert_eq!(old("9223372036854771712\n"), None);
    }
}
