//! Decides which CPUs a run pins its workers to, from what the system says of them.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "linux.rs")]
mod system;

use std::fs::File;

/// A CPU that a worker is pinned to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    /// The system's number for it. On Windows, each processor group has 64 numbers.
    pub id: usize,
    /// The lowest number among it and its SMT siblings.
    pub core: usize,
    /// Whether the machine has a larger kind of core.
    pub small: bool,
}

/// How the processors of this machine are laid out, as far as the system tells.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The name and the KiB of each cache of the first core.
    pub caches: Vec<(String, u64)>,
    /// The cores that are not of the largest kind.
    pub small_cores: Option<usize>,
    /// The groups of cores that have memory of their own.
    pub numa_nodes: Option<usize>,
    /// The rule by which Linux sets the clock.
    pub governor: Option<String>,
}

impl Layout {
    /// Asks the system.
    pub fn read() -> Self {
        system::layout()
    }
}

/// A CPU that no other quader process will pin a worker to while this lives.
pub(crate) struct Claim {
    pub cpu: usize,
    _lock: File,
}

pub(crate) fn available() -> usize {
    system::available()
}

/// Claims up to `wanted` CPUs. Claims none if this process may use too few, since the scheduler
/// balances a surplus better, or if the system does not say which CPUs share a core.
pub(crate) fn claim(wanted: usize) -> Vec<Claim> {
    system::topology().claim(&system::allowed(), wanted)
}

pub(crate) fn describe(claims: &[Claim]) -> Vec<Cpu> {
    system::topology().describe(claims)
}

/// Makes this thread worker number `worker`, on its `cpu` if it has one. A refusal is no error:
/// the worker then runs wherever the system puts it.
pub(crate) fn settle(worker: usize, cpu: Option<usize>) {
    system::settle(worker, cpu);
}

/// What a system has to tell of its CPUs.
trait Topology {
    fn is_known(&self, cpu: usize) -> bool {
        !self.siblings(cpu).is_empty()
    }

    /// The CPUs of its core, itself included.
    fn siblings(&self, cpu: usize) -> Vec<usize>;

    fn small_cpus(&self) -> Vec<usize>;

    /// A lock that keeps other runs off `cpu`, if none has it.
    fn lock(&self, cpu: usize) -> Option<File>;

    /// Takes idle large cores, then idle small ones, then the siblings of busy ones.
    fn claim(&self, allowed: &[usize], wanted: usize) -> Vec<Claim> {
        if wanted > allowed.len() || !allowed.iter().all(|&cpu| self.is_known(cpu)) {
            return Vec::new();
        }
        let lock = |cpu| Some(Claim { cpu, _lock: self.lock(cpu)? });
        let lock_if_idle = |&cpu: &usize| {
            let core: Option<Vec<_>> = self.siblings(cpu).into_iter().map(lock).collect();
            core?.into_iter().find(|claim| claim.cpu == cpu)
        };
        let (mut order, mut claims) = (allowed.to_vec(), Vec::new());
        // A run that wants every CPU has no choice, and saves reading hundreds of files.
        if wanted < allowed.len() {
            let small = self.small_cpus();
            order.sort_by_key(|cpu| small.contains(cpu));
            claims.extend(order.iter().filter_map(lock_if_idle).take(wanted));
        }
        let missing = wanted - claims.len();
        claims.extend(order.into_iter().filter_map(lock).take(missing));
        claims
    }

    fn core(&self, cpu: usize) -> usize {
        self.siblings(cpu).into_iter().min().unwrap_or(cpu)
    }

    fn describe(&self, claims: &[Claim]) -> Vec<Cpu> {
        let small = self.small_cpus();
        let describe = |id| Cpu { id, core: self.core(id), small: small.contains(&id) };
        claims.iter().map(|claim| describe(claim.cpu)).collect()
    }
}
