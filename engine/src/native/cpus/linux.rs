//! What Linux says of the CPUs, under `/sys`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use core_affinity::CoreId;

use super::{Layout, Topology};

/// A core below this share of the fastest is small. The favoured cores of one design differ by
/// less than a tenth, and small designs by a quarter or more.
const SMALL_BELOW_PERCENT: u64 = 85;

pub(super) fn topology() -> impl Topology {
    Devices(Path::new("/sys/devices"))
}

/// The CPUs of the affinity mask. The scheduler put this process on one that is likely to be idle,
/// so that comes first.
pub(super) fn allowed() -> Vec<usize> {
    let mask = core_affinity::get_core_ids().unwrap_or_default();
    let mut allowed: Vec<usize> = mask.iter().map(|cpu| cpu.id).collect();
    let current = current_cpu().unwrap_or(0);
    allowed.sort_by_key(|&cpu| (cpu < current, cpu));
    allowed
}

pub(super) fn available() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub(super) fn settle(_worker: usize, cpu: Option<usize>) {
    _ = cpu.map(|id| core_affinity::set_for_current(CoreId { id }));
}

pub(super) fn layout() -> Layout {
    let devices = Devices(Path::new("/sys/devices"));
    let read =
        |file: &str| Some(fs::read_to_string(devices.folder(0).join(file)).ok()?.trim().to_owned());
    let cache = |index| {
        let fact = |name| read(&format!("cache/index{index}/{name}"));
        let kind = match &*fact("type")? {
            "Data" => "d",
            "Instruction" => "i",
            _ => "",
        };
        Some((format!("L{}{kind}", fact("level")?), fact("size")?.strip_suffix('K')?.parse().ok()?))
    };
    let nodes = read_list(&devices.0.join("system/node/online")).len();
    Layout {
        caches: (0..).map_while(cache).collect(),
        small_cores: read(SIBLINGS).map(|_| {
            devices.small_cpus().into_iter().filter(|&cpu| devices.core(cpu) == cpu).count()
        }),
        numa_nodes: (nodes > 0).then_some(nodes),
        governor: read("cpufreq/scaling_governor"),
    }
}

fn current_cpu() -> Option<usize> {
    // The CPU is field 39; the name in field 2 may hold spaces.
    let status = fs::read_to_string("/proc/thread-self/stat").ok()?;
    status.rsplit_once(')')?.1.split_whitespace().nth(36)?.parse().ok()
}

/// The folder `/sys/devices`.
struct Devices<'a>(&'a Path);

impl Topology for Devices<'_> {
    fn is_known(&self, cpu: usize) -> bool {
        self.folder(cpu).join(SIBLINGS).exists()
    }

    /// An advisory lock on the CPU's own folder works across users, leaves no file, and ends with
    /// the process.
    fn lock(&self, cpu: usize) -> Option<File> {
        File::open(self.folder(cpu)).ok().filter(|folder| folder.try_lock().is_ok())
    }

    fn siblings(&self, cpu: usize) -> Vec<usize> {
        read_list(&self.folder(cpu).join(SIBLINGS))
    }

    /// Intel's hybrids list their small cores. Arm's state capacities. AMD's differ in top clock.
    fn small_cpus(&self) -> Vec<usize> {
        let listed = ["cpu_atom/cpus", "cpu_lowpower/cpus"].map(|it| read_list(&self.0.join(it)));
        let online = read_list(&self.0.join("system/cpu/online"));
        let slow_by = |file| {
            let speed = |&cpu: &usize| {
                let text = fs::read_to_string(self.folder(cpu).join(file)).ok()?;
                Some((cpu, text.trim().parse::<u64>().ok()?))
            };
            let speeds: BTreeMap<_, _> = online.iter().map_while(speed).collect();
            let limit = speeds.values().max().map_or(0, |best| best / 100 * SMALL_BELOW_PERCENT);
            speeds.into_iter().filter(|&(_, speed)| speed < limit).map(|(cpu, _)| cpu).collect()
        };
        let by_speed = ["cpu_capacity", "cpufreq/cpuinfo_max_freq"].into_iter().map(slow_by);
        [listed.concat()].into_iter().chain(by_speed).find(|it| !it.is_empty()).unwrap_or_default()
    }
}

impl Devices<'_> {
    fn folder(&self, cpu: usize) -> PathBuf {
        self.0.join(format!("system/cpu/cpu{cpu}"))
    }
}

const SIBLINGS: &str = "topology/thread_siblings_list";

/// The numbers in a file such as `0-3,8`; none if it is missing.
fn read_list(path: &Path) -> Vec<usize> {
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some(first.parse().ok()?..=last.parse().ok()?)
    };
    let text = fs::read_to_string(path).unwrap_or_default();
    text.trim().split(',').filter_map(range).flatten().collect()
}

#[cfg(all(test, unix))]
mod tests {
    use tempfile::TempDir;

    use super::super::Claim;
    use super::*;

    fn write(root: &TempDir, path: &str, text: &str) {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("{text}\n")).unwrap();
    }

    /// Gives each CPU's `file` its word of `values`.
    fn write_each(root: &TempDir, file: &str, values: &str) {
        for (cpu, value) in values.split(' ').enumerate() {
            write(root, &format!("system/cpu/cpu{cpu}/{file}"), value);
        }
    }

    fn machine(siblings: &str) -> TempDir {
        let root = tempfile::tempdir().unwrap();
        write_each(&root, SIBLINGS, siblings);
        write(&root, "system/cpu/online", &format!("0-{}", siblings.split(' ').count() - 1));
        root
    }

    fn ids(claims: &[Claim]) -> Vec<usize> {
        claims.iter().map(|claim| claim.cpu).collect()
    }

    #[test]
    fn physical_cores_come_before_their_siblings() {
        for (siblings, order) in [("0-1 0-1 2-3 2-3", [0, 2, 1]), ("0,2 1,3 0,2 1,3", [0, 1, 2])] {
            let root = machine(siblings);
            assert_eq!(ids(&Devices(root.path()).claim(&[0, 1, 2, 3], 3)), order);
        }
    }

    #[test]
    fn a_run_keeps_off_the_cores_of_another_while_it_can() {
        let root = machine("0-1 0-1 2-3 2-3");
        let devices = Devices(root.path());
        let first = devices.claim(&[0], 1);
        // CPU 0 is outside this run's mask, and still makes its sibling a poor choice.
        let second = devices.claim(&[1, 2, 3], 1);
        let third = devices.claim(&[0, 1, 2, 3], 3);
        assert_eq!([ids(&first), ids(&second), ids(&third)], [vec![0], vec![2], vec![1, 3]]);
        assert!(devices.claim(&[0, 1, 2, 3], 1).is_empty());
        drop(second);
        assert_eq!(ids(&devices.claim(&[0, 1, 2, 3], 1)), [2]);
    }

    #[test]
    fn small_cores_come_after_large_ones_and_before_siblings() {
        let marks: [fn(&TempDir); 3] = [
            |root| write(root, "cpu_atom/cpus", "0-1"),
            |root| write_each(root, "cpu_capacity", "446 446 1024 1024 1024 1024"),
            |root| {
                write_each(root, "cpu_capacity", "1024 1024 1024 1024 1024 1024");
                let kilohertz = "3300000 3300000 4900000 4900000 5100000 5100000";
                write_each(root, "cpufreq/cpuinfo_max_freq", kilohertz);
            },
        ];
        for mark in marks {
            let root = machine("0 1 2-3 2-3 4-5 4-5");
            mark(&root);
            let devices = Devices(root.path());
            let cpus = devices.describe(&devices.claim(&[0, 1, 2, 3, 4, 5], 5));
            let found: Vec<_> = cpus.iter().map(|cpu| (cpu.id, cpu.core, cpu.small)).collect();
            let large = |id, core| (id, core, false);
            assert_eq!(found, [large(2, 2), large(4, 4), (0, 0, true), (1, 1, true), large(3, 2)]);
        }
    }

    #[test]
    fn nothing_is_pinned_where_the_numbering_is_unknown_or_cpus_are_short() {
        let root = machine("0 1");
        assert!(Devices(root.path()).claim(&[0, 1, 7], 1).is_empty());
        assert!(Devices(root.path()).claim(&[0, 1], 3).is_empty());
        assert!(Devices(&root.path().join("missing")).claim(&[0, 1], 2).is_empty());
    }
}
