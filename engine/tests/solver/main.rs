//! The planner and the kernels, against plain solvers and published counts.

mod apart;
mod best;
mod copies;
mod draws;
mod exact_cover;
mod first;
mod format;
mod geometry;
mod lengths;
mod multiplicities;
mod oracle;
mod proofs;
mod properties;
mod published;
mod random;
mod symmetric;

use std::ops::ControlFlow;
use std::sync::LazyLock;

use quader_engine::native::Machine;
use quader_engine::{
    Answer, Counting, Error, Event, Goal, Isa, Kernel, Listing, Options, Packing, Puzzle, Query,
    Symmetry,
};

static WORKERS: LazyLock<Machine> = LazyLock::new(|| Machine::unpinned(2).unwrap());

fn options(symmetry: Symmetry, kernel: Kernel, isa: Option<Isa>) -> Options {
    Options { symmetry, kernel, isa, ..Options::default() }
}

/// The answer and the events.
fn ask(
    puzzle: &Puzzle,
    goal: Goal,
    options: &Options,
    machine: &Machine,
) -> Result<(Answer, Vec<Event>), Error> {
    let (query, mut events) =
        (Query { puzzle: puzzle.clone(), goal, options: options.clone() }, Vec::new());
    let answer = quader_engine::run(&query, machine, &mut |event| {
        events.push(event);
        ControlFlow::Continue(())
    });
    Ok((answer?, events))
}

fn counted(puzzle: &Puzzle, goal: Counting, options: &Options) -> Result<Answer, Error> {
    Ok(ask(puzzle, Goal::Count(goal), options, &WORKERS)?.0)
}

/// The solutions and the total; `None` if the kernel or the CPU cannot take the puzzle.
fn try_count(puzzle: &Puzzle, options: &Options) -> Option<(u128, u128)> {
    match counted(puzzle, Counting::default(), options) {
        Err(Error::Unsupported(_)) => None,
        answer => Some(figures(&answer.unwrap())),
    }
}

fn figures(answer: &Answer) -> (u128, u128) {
    assert!(answer.end.is_complete(), "{:?}", answer.end);
    [&answer.count.solutions, &answer.count.total].map(|it| it.try_into().unwrap()).into()
}

fn count(puzzle: &Puzzle, symmetry: Symmetry) -> (u128, u128) {
    try_count(puzzle, &options(symmetry, Kernel::Auto, None)).unwrap()
}

/// With no `threads`, the calling thread does the work.
fn list(puzzle: &Puzzle, listing: Listing, options: &Options, threads: usize) -> Vec<Packing> {
    let machine =
        if threads == 0 { Machine::inline() } else { Machine::unpinned(threads).unwrap() };
    let events = ask(puzzle, Goal::List(listing), options, &machine).unwrap().1;
    solutions(events).map(|solution| solution.packing).collect()
}

fn solutions(events: Vec<Event>) -> impl Iterator<Item = quader_engine::Solution> {
    events
        .into_iter()
        .filter_map(|event| if let Event::Solution(it) = event { Some(it) } else { None })
}

/// The start of the plain listing, which a limit would change.
fn start_of_list(puzzle: &Puzzle, length: usize) -> Vec<Packing> {
    let (query, mut start) =
        (Query::new(puzzle.clone(), Goal::List(Listing::default())), Vec::new());
    let mut take = |event| {
        start.extend(solutions(vec![event]).map(|solution| solution.packing));
        if start.len() < length { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    quader_engine::run(&query, &*WORKERS, &mut take).unwrap();
    start
}

/// Every kernel but the reference, on every instruction set that it has code for.
fn kernels() -> Vec<(Kernel, Option<Isa>)> {
    let sets = |kernel: Kernel| match kernel.is_vectorised() {
        true => Isa::available().map(|isa| (kernel, Some(isa))).collect(),
        false => vec![(kernel, None)],
    };
    Kernel::ALL.iter().copied().filter(|&it| it != Kernel::Reference).flat_map(sets).collect()
}
