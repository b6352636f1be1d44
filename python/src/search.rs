//! Counts, lists and designs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use pyo3::prelude::*;
use quader::render::batch::{Printer, Style};
use quader::render::count::SymmetryRow;
use quader_engine::design::{Design, Goal};
use quader_engine::family::{Family, Recurrence};
use quader_engine::internal::MemoryLimit;
use quader_engine::{Batch, BigUint, Cancel, Error, Options, Plan, Progress, Puzzle, Workers};

use crate::background::{self, Feed};
use crate::error::{duration, number, refusal};
use crate::puzzle::{Model, written};
use crate::solution::Found;

/// A search recurses at most once for each cell, and so many fit any Python thread's stack.
const FEW_CELLS: usize = 128;

/// How to search.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Search {
    symmetry: String,
    take_apart: bool,
    min_level: Option<i128>,
    memory: Option<i128>,
    threads: Option<i128>,
}

impl Search {
    fn read(self) -> PyResult<(Options, Threads)> {
        let Self { symmetry, take_apart, min_level, memory, threads } = self;
        let mut options = Options::default();
        let unknown = |cause| refusal(format!("symmetry is {symmetry:?}; {cause}"));
        (options.symmetry, options.unbounded) = (symmetry.parse().map_err(unknown)?, true);
        options.take_apart = take_apart || min_level.is_some();
        options.min_level = number("min_level", min_level.unwrap_or(1), 1)?;
        if let Some(memory) = memory {
            options.memory = MemoryLimit::grant(number("memory, in bytes,", memory, 1 << 20)?);
        }
        Ok((options, Threads::new(threads)?))
    }
}

#[derive(Clone, Copy)]
struct Threads(Option<usize>);

impl Threads {
    fn new(asked: Option<i128>) -> PyResult<Self> {
        if asked.is_some_and(|threads| threads > Workers::LIMIT as i128) {
            return Err(refusal(format!("threads must be at most {}", Workers::LIMIT)));
        }
        asked.map(|threads| number("threads", threads, 1)).transpose().map(Self)
    }

    fn get(self) -> usize {
        self.0.unwrap_or_else(|| Workers::available().min(Workers::LIMIT))
    }

    /// Unpinned, as the program that calls has threads of its own.
    fn start(self) -> PyResult<Workers> {
        Workers::unpinned(self.get()).map_err(refusal)
    }
}

fn fault(puzzle: &Puzzle) -> impl Fn(Error) -> PyErr {
    move |error| refusal(format!("{}: {error}", puzzle.name))
}

/// The solutions, the total, why there are none, the levels with the undecided solutions, and the
/// split by symmetry as JSON.
type Counted =
    (BigUint, BigUint, Option<String>, Option<(BTreeMap<u32, u64>, u64)>, Option<String>);

fn count_all(
    (puzzle, options, by_symmetry): (&Puzzle, &Options, bool),
    checkpoint: Option<&Path>,
    workers: &Workers,
    cancel: &Cancel,
    progress: impl FnMut(Progress),
) -> Result<Counted, Error> {
    let make_plan = || Plan::cancellable(puzzle, options, cancel);
    let plan = make_plan()?;
    let impossible = plan.impossible().map(String::from);
    let count = match checkpoint {
        Some(path) => plan.count_with_checkpoint(path, workers, cancel, progress),
        None => plan.count_with_progress(workers, cancel, progress),
    };
    let count = Some(count?).filter(|count| count.complete).ok_or(Error::Cancelled)?;
    let split =
        by_symmetry.then(|| make_plan()?.by_symmetry(&count, workers, cancel)).transpose()?;
    let rows = split.map(|all| Vec::from_iter(all.into_iter().map(SymmetryRow::from)));
    Ok((
        count.big_solutions,
        count.big_total,
        impossible,
        count.apart.map(|levels| (levels.iter().collect(), levels.undecided())),
        rows.map(|rows| serde_json::to_string(&rows).expect("rows are plain data")),
    ))
}

/// The count, if it is done before threads would have started.
#[pyfunction]
pub fn count_briefly(
    py: Python,
    model: &Model,
    search: Search,
    by_symmetry: bool,
) -> PyResult<Option<Counted>> {
    let ((options, _), puzzle) = (search.read()?, &*model.0);
    let items = puzzle.exact_cover.as_ref().map_or(0, |cover| cover.primary_items().len());
    if puzzle.target.cells.len() + items > FEW_CELLS {
        return Ok(None);
    }
    let count = |cancel: &Cancel| {
        count_all((puzzle, &options, by_symmetry), None, &Workers::inline(), cancel, drop)
    };
    match background::briefly(py, count)? {
        Err(Error::Cancelled) => Ok(None),
        counted => counted.map(Some).map_err(fault(puzzle)),
    }
}

#[derive(IntoPyObject)]
enum CountEvent {
    Progress(f64),
    Done(Counted),
}

/// Gives the share that is done from time to time, and then the count.
#[pyfunction]
pub fn count(
    model: &Model,
    search: Search,
    by_symmetry: bool,
    checkpoint: Option<PathBuf>,
) -> PyResult<Feed> {
    let ((options, threads), puzzle) = (search.read()?, Arc::clone(&model.0));
    Feed::start(move |cancel, give| {
        let mut told: Option<Instant> = None;
        let progress = |progress: Progress| {
            if told.is_none_or(|told| told.elapsed() > background::TICK) {
                told = Some(Instant::now());
                give(CountEvent::Progress(progress.share));
            }
        };
        let question = (&*puzzle, &options, by_symmetry);
        let counted =
            count_all(question, checkpoint.as_deref(), &threads.start()?, cancel, progress);
        give(CountEvent::Done(counted.map_err(fault(&puzzle))?));
        Ok(())
    })
}

/// Gives the solutions but for the first `skip`.
#[pyfunction]
pub fn solve(
    model: &Model,
    search: Search,
    seed: Option<i128>,
    symmetric: bool,
    skip: u64,
) -> PyResult<Feed> {
    let ((options, threads), puzzle) = (search.read()?, Arc::clone(&model.0));
    let seed = seed.map(|seed| number("seed", seed, 0)).transpose()?;
    if [options.take_apart, seed.is_some(), symmetric].iter().filter(|&&asked| asked).count() > 1 {
        return Err(refusal("take_apart, seed and symmetric do not go together"));
    }
    Feed::start(move |cancel, give| {
        let mut met = 0;
        let mut give = |number, packing, separation| {
            met += 1;
            // What a cancelled search still hands over may be out of order.
            !cancel.is_cancelled()
                && (met <= skip
                    || give(Found { puzzle: Arc::clone(&puzzle), number, packing, separation }))
        };
        let (threads, fault) = (threads.get(), fault(&puzzle));
        let plan = Plan::cancellable(&puzzle, &options, cancel).map_err(&fault)?;
        if options.take_apart {
            let mut judged = plan.solutions_that_come_apart(threads, cancel).map_err(&fault)?;
            judged.all(|it| give(it.number, it.packing, it.separation));
            return match judged.seen().undecided {
                0 => Ok(()),
                left => Err(refusal(format!("the list may lack {left} that need more memory"))),
            };
        }
        let packings: Box<dyn Iterator<Item = _>> = if symmetric {
            Box::new(plan.symmetric_solutions(threads, cancel).map_err(&fault)?.map(Ok))
        } else {
            Box::new(plan.first_solutions(seed, threads, cancel))
        };
        for (number, packing) in (1..).zip(packings) {
            if !give(number, packing.map_err(&fault)?, None) {
                break;
            }
        }
        Ok(())
    })
}

/// How to vary each puzzle.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Variation {
    boxes: Vec<String>,
    choose: Option<i128>,
    leave: bool,
    optional: bool,
}

/// Gives the lines of `batch --json`, a few at a time, but for the first `skip`.
#[pyfunction]
pub fn batch(
    models: Vec<Bound<Model>>,
    search: Search,
    variation: Variation,
    limit: Option<i128>,
    timeout: Option<f64>,
    checkpoint: Option<PathBuf>,
    skip: usize,
) -> PyResult<Feed> {
    let (mut batch, mut family) = (Batch::default(), Family::default());
    let threads;
    (batch.options, threads) = search.read()?;
    let Variation { boxes, choose, leave, optional } = variation;
    family.boxes = boxes.iter().map(|it| it.parse().map_err(refusal)).collect::<PyResult<_>>()?;
    family.choose = choose.map(|pieces| number("choose", pieces, 1)).transpose()?;
    (family.leave, family.optional) = (leave, optional);
    batch.limit = limit.map(|limit| number("limit", limit, 1)).transpose()?;
    batch.timeout = duration("timeout", timeout)?;
    // A checkpoint must meet all its rows, and has the finished ones at once.
    let mut known = if checkpoint.is_some() { skip } else { 0 };
    (batch.checkpoint, family.skip) = (checkpoint, skip - known);
    let puzzles = Vec::from_iter(models.iter().map(|model| Arc::clone(&model.get().0)));
    Feed::start(move |cancel, give| {
        let puzzles = puzzles.into_iter().map(|puzzle| Ok(Arc::unwrap_or_clone(puzzle)));
        let mut printer = Printer::new(Style::Json, batch.options.take_apart);
        let ran = batch.run_family(&family, puzzles, &threads.start()?, cancel, |rows| {
            let new = rows.get(known..).unwrap_or_default();
            known = known.saturating_sub(rows.len());
            give(written(|out| printer.write(out, new.iter()))?);
            Ok::<(), Box<dyn std::error::Error>>(())
        });
        ran.map(drop).map_err(refusal)
    })
}

/// The coefficients, the first term that they give, the further terms that agree, and the formula.
#[pyfunction]
pub fn recurrence<'py>(
    py: Python<'py>,
    terms: Vec<BigUint>,
    offset: i128,
) -> PyResult<Bound<'py, PyAny>> {
    let offset = number("offset", offset, 0)?;
    let found = background::wait_for(py, move |_| Ok(Recurrence::find(&terms, offset)))?;
    let parts =
        |it: Recurrence| (it.coefficients.clone(), it.from, it.confirmed_by, it.to_string());
    found.map(parts).into_pyobject(py)
}

/// What to invent, by the names of `quader.design`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Brief<'py> {
    parts: i128,
    goal: String,
    holes: i128,
    sizes: Option<(i128, i128)>,
    pieces: Option<Bound<'py, Model>>,
    limit: i128,
    seed: i128,
    time: Option<f64>,
    steps: Option<i128>,
    threads: Option<i128>,
}

#[pyfunction]
pub fn design(py: Python, target: &Model, brief: Brief) -> PyResult<Vec<Found>> {
    let goal = match &*brief.goal {
        "unique" => Goal::Unique,
        "level" => Goal::Level,
        other => return Err(refusal(format!("goal is {other:?}; expected unique or level"))),
    };
    let (base, set) = (Puzzle::clone(&target.0), brief.pieces.as_ref().map(|set| &set.get().0));
    base.require_shapes().map_err(refusal)?;
    if set.is_some_and(|set| !base.grid.includes(set.grid)) {
        return Err(refusal("the pieces are of another grid than the target"));
    }
    let sizes =
        |(least, most)| PyResult::Ok(number("sizes", least, 1)?..=number("sizes", most, least)?);
    let mut design = Design::new(base, goal, number("parts", brief.parts, 1)?);
    design.holes = number("holes", brief.holes, 0)?;
    design.sizes = brief.sizes.map(sizes).transpose()?.or(set.map(|_| 1..=usize::MAX));
    design.set = set.map(|set| set.pieces.clone());
    design.limit = number("limit", brief.limit, 1)?;
    design.seed = number("seed", brief.seed, 0)?;
    design.time = duration("time", brief.time)?;
    design.steps = brief.steps.map(|steps| number("steps", steps, 0)).transpose()?;
    let threads = Threads::new(brief.threads)?;
    background::wait_for(py, move |cancel| {
        let inventions = design.run(&threads.start()?, cancel, |_| {}).map_err(refusal)?;
        let found = inventions.into_iter().map(|it| {
            let found = Found {
                puzzle: it.puzzle.into(),
                number: 1,
                packing: it.packing,
                separation: None,
            };
            found.with_moves(cancel)
        });
        Ok(found.collect())
    })
}
