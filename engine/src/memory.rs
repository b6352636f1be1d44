//! The limits that the system sets on this process's memory.

use std::fmt;
use std::path::Path;
use std::sync::LazyLock;

/// What the program takes besides its searches' states: code, stacks, the puzzle and its placements.
const OVERHEAD: u64 = 32 << 20;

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
        static LIMIT: LazyLock<Option<MemoryLimit>> = LazyLock::new(|| {
            cfg!(all(feature = "files", target_os = "linux")).then(|| tightest(Path::new("/")))?
        });
        *LIMIT
    }

    /// Whether memory counts against it that is only reserved.
    pub fn is_on_address_space(self) -> bool {
        self.name.contains("ulimit")
    }

    /// So many of the `asked` bytes as this process's searches can spend.
    pub fn grant(asked: u64) -> u64 {
        Self::get().map_or(asked, |limit| asked.min(limit.for_searches()))
    }

    /// What searches can spend. The rest is for allocators, which reserve more than they use.
    fn for_searches(self) -> u64 {
        (self.bytes.saturating_sub(OVERHEAD) / 2).max(1 << 20)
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

#[cfg(all(test, feature = "files"))]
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
