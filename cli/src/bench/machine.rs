//! Describes the processor and the build, and nothing that tells whose they are.

use std::fs;

use quader_engine::Isa;
use quader_engine::native::Layout;
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

use super::record::{Build, Cache, Machine};

pub fn describe() -> Machine {
    let Layout { caches, small_cores, numa_nodes, governor } = Layout::read();
    let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let (cpu_family, cpu_model) = family_and_model().unzip();
    let release = System::kernel_version()
        .map(|it| it.chars().take_while(|&c| c.is_ascii_digit() || c == '.').collect::<String>());
    Machine {
        cpu: model().unwrap_or_else(|| format!("unknown {}", std::env::consts::ARCH)),
        cores: System::physical_core_count().filter(|&cores| cores > 0).map(|cores| cores as u32),
        threads: quader_engine::native::Machine::available() as u32,
        caches: caches.into_iter().map(|(name, kib)| Cache { name, kib }).collect(),
        isa: Isa::best().to_string(),
        os: std::env::consts::OS.into(),
        cpu_family,
        cpu_model,
        small_cores: small_cores.map(|cores| cores as u32),
        memory_bytes: Some(System::new_with_specifics(memory).total_memory()).filter(|&it| it > 0),
        // What follows the number of a kernel that was built at home may name its builder.
        os_version: System::long_os_version()
            .zip(release)
            .map(|(name, it)| format!("{name}, {it}")),
        governor,
        numa_nodes: numa_nodes.map(|nodes| nodes as u32),
    }
}

/// The crate asks the CPU only in builds that may use SSE.
fn family_and_model() -> Option<(u32, u32)> {
    #[cfg(target_feature = "sse")]
    {
        let cpu = raw_cpuid::CpuId::new().get_feature_info()?;
        Some((cpu.family_id().into(), cpu.model_id().into()))
    }
    #[cfg(not(target_feature = "sse"))]
    None
}

pub fn build() -> Build {
    Build {
        quader: env!("CARGO_PKG_VERSION").into(),
        commit: Some(env!("QUADER_BUILD_COMMIT").to_owned()).filter(|commit| !commit.is_empty()),
        compiler: env!("QUADER_BUILD_COMPILER").into(),
        target: env!("QUADER_BUILD_TARGET").into(),
        opt_level: quader_engine::benchmark::OPT_LEVEL.into(),
        flags: env!("QUADER_BUILD_FLAGS").into(),
        features: env!("QUADER_BUILD_FEATURES").into(),
    }
}

/// The most memory that this process has had in use.
pub fn peak_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kib.parse::<u64>().ok()? << 10)
}

fn model() -> Option<String> {
    let names_only = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(names_only);
    Some(tidy(system.cpus().first()?.brand())).filter(|name| !name.is_empty())
}

/// Drops the marks, and the nominal clock, which would be mistaken for the measured one.
fn tidy(model: &str) -> String {
    let name = model.split('@').next().unwrap_or(model);
    let name =
        ["(R)", "(TM)", "(tm)"].iter().fold(name.to_owned(), |name, mark| name.replace(mark, " "));
    let is_filler = |word: &str| matches!(word, "CPU" | "Processor" | "processor");
    name.split_whitespace().filter(|word| !is_filler(word)).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn models_lose_their_marks_and_nominal_clock() {
        assert_eq!(super::tidy("Intel(R) Core(TM) i7-8700 CPU @ 3.20GHz"), "Intel Core i7-8700");
        assert_eq!(super::tidy("AMD Athlon(tm) XP 2000+\n"), "AMD Athlon XP 2000+");
    }
}
