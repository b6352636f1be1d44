//! Describes the processor and the build, and nothing that tells whose they are.

use std::fs;

use quader_engine::Isa;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::record::{Build, Cache, Machine};

pub fn describe() -> Machine {
    Machine {
        cpu: model().unwrap_or_else(|| format!("unknown {}", std::env::consts::ARCH)),
        cores: System::physical_core_count().filter(|&cores| cores > 0).map(|cores| cores as u32),
        threads: quader_engine::native::Machine::available() as u32,
        caches: (0..).map_while(cache).collect(),
        isa: Isa::best().to_string(),
        os: std::env::consts::OS.into(),
    }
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
    let status = read("/proc/self/status")?;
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

fn cache(index: u32) -> Option<Cache> {
    let fact = |name| read(&format!("/sys/devices/system/cpu/cpu0/cache/index{index}/{name}"));
    let kind = match &*fact("type")? {
        "Data" => "d",
        "Instruction" => "i",
        _ => "",
    };
    let kib = fact("size")?.strip_suffix('K')?.parse().ok()?;
    Some(Cache { name: format!("L{}{kind}", fact("level")?), kib })
}

fn read(path: &str) -> Option<String> {
    Some(fs::read_to_string(path).ok()?.trim().to_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn models_lose_their_marks_and_nominal_clock() {
        assert_eq!(super::tidy("Intel(R) Core(TM) i7-8700 CPU @ 3.20GHz"), "Intel Core i7-8700");
        assert_eq!(super::tidy("AMD Athlon(tm) XP 2000+\n"), "AMD Athlon XP 2000+");
    }
}
