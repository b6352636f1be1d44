//! The planner and the kernels, against plain solvers and published counts.

mod apart;
mod exact_cover;
mod first;
mod geometry;
mod lengths;
mod oracle;
mod properties;
mod published;
mod random;
mod symmetric;

use std::sync::LazyLock;

use quader_engine::{Cancel, Count, Error, Isa, Kernel, Options, Plan, Puzzle, Symmetry, Workers};

static WORKERS: LazyLock<Workers> = LazyLock::new(|| Workers::unpinned(2).unwrap());

fn options(symmetry: Symmetry, kernel: Kernel, isa: Option<Isa>) -> Options {
    let mut options = Options::default();
    (options.symmetry, options.kernel, options.isa) = (symmetry, kernel, isa);
    options
}

/// `None` if the kernel or the CPU cannot take the puzzle.
fn try_count(puzzle: &Puzzle, options: &Options) -> Option<Count> {
    match Plan::new(puzzle, options) {
        Err(Error::Unsupported(_)) => None,
        plan => Some(plan.unwrap().count(&WORKERS, &Cancel::new()).unwrap()),
    }
}

fn count(puzzle: &Puzzle, symmetry: Symmetry) -> (u128, u128) {
    let count = try_count(puzzle, &options(symmetry, Kernel::Auto, None)).unwrap();
    assert!(count.complete);
    (count.solutions, count.total)
}

/// Every kernel but the reference, on every instruction set that it has code for.
fn kernels() -> Vec<(Kernel, Option<Isa>)> {
    let sets = [Isa::Portable, Isa::Avx2, Isa::Avx512].into_iter().filter(|isa| isa.is_available());
    let vectored = sets.flat_map(|isa| {
        [Kernel::Sweep, Kernel::Sliced, Kernel::Sparse].map(|kernel| (kernel, Some(isa)))
    });
    vectored
        .chain([Kernel::Auto, Kernel::Classic, Kernel::Merging].map(|kernel| (kernel, None)))
        .collect()
}
