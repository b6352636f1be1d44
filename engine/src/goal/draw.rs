//! Draws packings, each with the same chance: it counts them, picks ranks, and finds the packings there.

use std::time::Duration;

use num_bigint::BigUint;
use quader_search::kernel::{is_among, packings_at};
use quader_search::tree::{Branching, Fork, Node};
use quader_search::{Halt, RowId, Tables, Worker};
use rand::{Rng, RngCore, SeedableRng};
use rand_pcg::Pcg64;

use super::first::MOST_SOLUTIONS;
use crate::error::{Error, Result};
use crate::plan::{Listed, Lottery, Plan};
use crate::run::Context;
use crate::run::executor::{Delivery, Tasks};

/// A count that was planned to take seconds, and takes this long, was misjudged.
const PATIENCE: Duration = Duration::from_secs(120);
/// After so many packings in a row whose solutions were drawn before, few solutions are left.
const REPEATS: u32 = 24;
/// Without a limit, each round draws so many times as many as the one before.
const GROWTH: u64 = 16;
/// The units are counted in about so many stretches, and a draw lists one of them.
const STRETCHES: usize = 128;
/// One round draws packings with no more cells in all.
const ROUND_CELLS: u64 = 1 << 22;

/// How drawing ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drawn {
    /// The count takes too long, or too much memory.
    Nothing,
    /// There is no packing.
    All,
    /// Any further solutions are left to a listing.
    Some,
}

/// Gives `give` up to `limit` solutions that are not yet `listed`. They depend on the seed and the plan alone.
pub(super) fn draw(
    (context, plan): (&Context, &Plan),
    (seed, limit): (u64, Option<u64>),
    listed: &mut Listed,
    give: &mut dyn FnMut(&[RowId]),
) -> Result<Drawn> {
    let wanted = limit.unwrap_or(u64::MAX).min(MOST_SOLUTIONS);
    let Some(lottery) = Lottery::new(plan, wanted, context.cancel) else {
        return Ok(Drawn::Nothing);
    };
    let context = &context.for_work(&lottery.work)?;
    let tables = &context.tables(plan, &lottery.work);
    let mut urn =
        Urn { lottery: &lottery, tables, random: Pcg64::seed_from_u64(seed), stretches: None };
    let (mut found, mut repeats) = (0, 0);
    let most = (ROUND_CELLS / plan.cover().cell_count().max(1) as u64).max(1);
    let mut size = limit.filter(|&limit| limit <= MOST_SOLUTIONS).unwrap_or(1);
    if lottery
        .work
        .parts()
        .iter()
        .all(|part| part.method.shares_states() && !part.method.only_counts())
    {
        // A round costs such a kernel a pass, whatever its size.
        size = 2 * size + u64::from(REPEATS);
    }
    while found < wanted && repeats < REPEATS {
        let patient = context.within(PATIENCE);
        let packings = match urn.round(&context.with(&patient), size.min(most)) {
            Ok(None) | Err(Error::Cancelled) => return Ok(Drawn::Nothing),
            round => round?.unwrap_or_default(),
        };
        if packings.is_empty() {
            return Ok(Drawn::All);
        }
        for packing in packings {
            if found == wanted || repeats == REPEATS {
                break;
            }
            match listed.admit(plan, packing) {
                Some(rows) => {
                    give(rows);
                    (found, repeats) = (found + 1, 0);
                }
                None => repeats += 1,
            }
        }
        size = (size * GROWTH).min(2 * (wanted - found) + u64::from(REPEATS));
    }
    Ok(Drawn::Some)
}

/// Units that are counted together.
struct Stretch {
    units: Vec<u32>,
    packings: BigUint,
}

struct Urn<'a> {
    lottery: &'a Lottery<'a>,
    tables: &'a Tables<'a>,
    random: Pcg64,
    /// Known once they are counted.
    stretches: Option<Vec<Stretch>>,
}

impl Urn<'_> {
    /// So many packings of the whole puzzle, or none if it has none. `None` if the memory is short.
    fn round(&mut self, context: &Context, size: u64) -> Result<Option<Vec<Vec<RowId>>>> {
        let Some(first) = self.lottery.work.parts().first() else { return Ok(Some(Vec::new())) };
        let mut turns = Vec::new();
        let (mut random, symmetries) = (self.random.clone(), self.lottery.symmetries());
        // Each draw takes its numbers in one go, so that it is the same in a round of any size.
        let mut pick = |all: &BigUint| {
            let draw = |_| {
                turns.push(random.random_range(0..symmetries as u32) as usize);
                below(all, &mut random)
            };
            Vec::from_iter((0..size).filter(|_| *all > BigUint::ZERO).map(draw))
        };
        let found = if first.method.only_counts() {
            Some(self.by_counts(context, &mut pick)?)
        } else if first.method.shares_states() {
            let packings =
                packings_at(&first.cover, self.tables.means(0), &mut pick, context.cancel)?;
            packings.map(|all| all.into_iter().map(|rows| (0, rows)).collect())
        } else {
            Some(self.by_lists(context, &mut pick)?)
        };
        self.random = random;
        let whole = |((part, rows), turn): ((usize, Vec<RowId>), usize)| {
            self.lottery.packing(part, &rows, turn)
        };
        Ok(found.map(|found| found.into_iter().zip(turns).map(whole).collect()))
    }

    /// Goes down the tree of the only part, and counts each choice.
    fn by_counts(&self, context: &Context, pick: Pick) -> Result<Vec<(usize, Vec<RowId>)>> {
        let (cover, worker) = (&*self.lottery.work.parts()[0].cover, &mut Worker::new(self.tables));
        let mut count = |rows: &[RowId]| {
            Error::if_thrown(context.cancel)?;
            Ok::<_, Error>(worker.count(0, &[rows], context.cancel, &mut ())?.packings())
        };
        let mut found = Vec::new();
        for mut rank in pick(&count(&[])?) {
            let mut node = Node::root(cover);
            while let Fork::Choose(mut rows) = node.fork(cover, Branching::FirstCell) {
                let mut chosen = rows.pop().expect("a node with a packing has a choice");
                for row in rows {
                    if is_among(&mut rank, &count(&[&node.placed[..], &[row]].concat())?) {
                        chosen = row;
                        break;
                    }
                }
                node = node.after(cover, &[chosen]);
            }
            found.push((0, node.placed));
        }
        Ok(found)
    }

    /// Counts stretches of units, and lists those that hold a rank.
    fn by_lists(&mut self, context: &Context, pick: Pick) -> Result<Vec<(usize, Vec<RowId>)>> {
        let (work, tables) = (&self.lottery.work, self.tables);
        if self.stretches.is_none() {
            let (all, part) = (Vec::from_iter(0..work.units().len() as u32), |&unit: &u32| {
                work.units()[unit as usize].part
            });
            let jobs = all.chunk_by(|a, b| part(a) == part(b));
            let jobs = jobs.flat_map(|units| units.chunks(all.len().div_ceil(STRETCHES)));
            self.stretches =
                Some(on_workers(context, tables, jobs.collect(), &|worker, units: &[u32]| {
                    let (part, placed) = work.job(units);
                    let packings = worker.count(part, &placed, context.cancel, &mut ())?.packings();
                    Ok(Stretch { units: units.to_vec(), packings })
                })?);
        }
        let stretches = self.stretches.as_deref().unwrap_or_default();
        let weight = |it: &Stretch| work.parts()[work.job(&it.units).0].total_weight;
        let shares = Vec::from_iter(stretches.iter().map(|it| &it.packings * weight(it)));
        // For each stretch, the ranks within it and the numbers of their draws.
        let mut wanted = vec![Vec::new(); stretches.len()];
        for (draw, mut rank) in pick(&shares.iter().sum()).into_iter().enumerate() {
            let index = shares.iter().position(|share| is_among(&mut rank, share)).unwrap_or(0);
            let rank =
                u64::try_from(rank / weight(&stretches[index])).map_err(|_| Error::Overflow)?;
            wanted[index].push((rank, draw));
        }
        let jobs = stretches.iter().zip(wanted).filter(|job| !job.1.is_empty()).collect();
        let found = on_workers(context, tables, jobs, &|worker,
                                                        (stretch, mut wanted): (
            &Stretch,
            Vec<(u64, usize)>,
        )| {
            let ((part, placed), mut found, mut rank) = (work.job(&stretch.units), Vec::new(), 0);
            wanted.sort_unstable_by(|a, b| b.cmp(a));
            worker.list(part, &placed, context.cancel, &mut |rows| {
                while let Some((_, draw)) = wanted.pop_if(|next| next.0 == rank) {
                    found.push((draw, part, rows.to_vec()));
                }
                rank += 1;
            })?;
            Ok(found)
        })?;
        let mut found = found.concat();
        found.sort_unstable();
        Ok(found.into_iter().map(|(_, part, rows)| (part, rows)).collect())
    }
}

/// Gives ranks below a number of packings.
type Pick<'a> = &'a mut dyn FnMut(&BigUint) -> Vec<BigUint>;

/// The results of `work` for each job, in their order.
fn on_workers<T: Send, R: Send>(
    context: &Context,
    tables: &Tables,
    jobs: Vec<T>,
    work: &(dyn Fn(&mut Worker, T) -> Result<R, Halt> + Sync),
) -> Result<Vec<R>> {
    let mut results = Vec::new();
    let tasks = Tasks {
        all: &mut jobs.into_iter().enumerate(),
        start: &|| Worker::new(tables),
        perform: &|worker, (index, job), _, send| Ok(work(worker, job).map(|it| send((index, it)))?),
        delivery: Delivery::AT_ONCE,
    };
    context.execute(tasks, &mut |ready| {
        results.extend(ready);
        Ok(())
    })?;
    Error::if_thrown(context.cancel)?;
    results.sort_by_key(|result| result.0);
    Ok(results.into_iter().map(|result| result.1).collect())
}

/// Any number below `end`, each with the same chance.
fn below(end: &BigUint, random: &mut Pcg64) -> BigUint {
    let digits = end.bits().div_ceil(32);
    loop {
        let number = BigUint::new((0..digits).map(|_| random.next_u32()).collect());
        let number = number >> (32 * digits - end.bits());
        if number < *end {
            return number;
        }
    }
}
