//! The merging kernel against the reference and published counts.

use num_bigint::BigUint;
use rand::prelude::*;
use rand_pcg::Pcg64;

use super::job::Job;
use super::list::FrontLister;
use super::{MERGING, count_layers, trial};
use crate::kernel::{REFERENCE, SPARSE};
use crate::method::{Crew, Lister, Means, Method, Stage};
use crate::testing::{self, available, means};
use crate::{Cancel, CellId, Cover, Position, Quota, RowId};

struct Threads(usize);

impl Crew for Threads {
    fn size(&self) -> usize {
        self.0
    }

    fn each(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| {
            (0..count).for_each(|index| _ = scope.spawn(move || task(index)))
        });
    }
}

fn best() -> Means<'static> {
    means(available().last().unwrap())
}

fn box_of([x, y, z]: [i32; 3]) -> Vec<Position> {
    (0..x * y * z).map(|cell| [cell % x, cell / x % y, cell / (x * y)].into()).collect()
}

/// Any number of copies of each shape, in every orientation.
fn tiling(shapes: &[Vec<[i32; 3]>], positions: Vec<Position>) -> Cover {
    let quota = |shape: &Vec<_>| Quota {
        min: 0,
        max: (positions.len() / shape.len()) as u32,
        size: shape.len() as u32,
    };
    let quotas = shapes.iter().map(quota).collect();
    testing::cover_of(shapes, positions, quotas)
}

fn dominoes(size: [i32; 3]) -> Cover {
    tiling(&testing::shapes(2, 2), box_of(size))
}

/// A few small shapes with all sorts of quotas, in a box that lacks some cells.
fn random_tiling(random: &mut Pcg64) -> Cover {
    random_tiling_of(&[[3, 6, 1], [4, 4, 1], [4, 5, 1], [2, 3, 3], [2, 9, 1]], random)
}

fn random_tiling_of(sizes: &[[i32; 3]], random: &mut Pcg64) -> Cover {
    let mut positions = box_of(*sizes.choose(random).unwrap());
    positions.retain(|_| random.random_ratio(11, 12));
    let all: Vec<_> = (1..=4).flat_map(|cells| testing::shapes(cells, 2)).collect();
    let count = random.random_range(1..=4);
    let shapes: Vec<_> = all.choose_multiple(random, count).cloned().collect();
    let mut cover = tiling(&shapes, positions);
    for quota in &mut cover.quotas {
        let few = random.random_range(1..=3);
        (quota.min, quota.max) = match random.random_range(0..5) {
            0 => (few, few),
            1 => (few - 1, few + 1),
            2 if quota.size > 1 => (few.min(quota.max), quota.max),
            _ if quota.size > 1 => (0, quota.max),
            _ => (0, few),
        };
    }
    cover
}

/// The packings that a half turn maps onto themselves: each row is joined with its image.
fn folded(cover: &Cover) -> Cover {
    let mut folded = Cover::new(cover.positions.clone(), cover.quotas.clone(), None);
    for row in cover.ids().map(|id| cover.row(id)) {
        let last = cover.cell_count() as CellId - 1;
        let image: Vec<_> = row.cells.iter().rev().map(|cell| last - cell).collect();
        let mut both = [row.cells, &image].concat();
        both.sort_unstable();
        if image == row.cells {
            folded.push(row.piece, 1, image);
        } else if row.cells < &image[..] && both.is_sorted_by(|a, b| a < b) {
            folded.push(row.piece, 2, both);
        }
    }
    folded
}

fn finish(mut job: Job) -> BigUint {
    while !job.is_done() {
        job.advance(&Cancel::new()).unwrap();
    }
    job.packings
}

fn count(cover: &Cover, means: Means, units: &[&[RowId]]) -> BigUint {
    finish(Job::new(cover, means, units))
}

fn published(digits: &str) -> BigUint {
    digits.parse().unwrap()
}

#[test]
fn random_covers_agree_with_the_reference() {
    let (mut random, mut solvable) = (Pcg64::seed_from_u64(13), 0);
    for round in 0..320 {
        let cover = match round % 8 {
            0 => testing::random_cover(&mut random),
            1 | 2 => folded(&random_tiling(&mut random)),
            _ => random_tiling(&mut random),
        };
        let expected = BigUint::from(testing::count(REFERENCE, &cover));
        solvable += usize::from(expected != BigUint::ZERO);
        // Units on a cell in the middle, whose rows are not the first that the front meets.
        let middle = cover.cell_count() as CellId / 2;
        let is_unit = |&id: &RowId| {
            let row = cover.row(id);
            row.cells.contains(&middle) && row.copies <= cover.quotas[row.piece].max
        };
        let rows: Vec<_> = cover.ids().filter(is_unit).collect();
        let units: Vec<_> = rows.chunks(1).collect();
        let isa = available().choose(&mut random).unwrap();
        for memory in [1 << 26, random.random_range(5_000..10_000)] {
            let means = Means { memory, ..means(isa) };
            assert_eq!(count(&cover, means, &[&[]]), expected, "round {round}");
            assert_eq!(count(&cover, means, &units), expected, "round {round}, in units");
        }
    }
    assert!(solvable > 60, "{solvable}");
}

fn listed(method: &dyn Method, cover: &Cover, means: Means, units: &[&[RowId]]) -> Vec<Vec<RowId>> {
    let mut packings = Vec::new();
    let mut lister = method.lister(cover, means).unwrap();
    let tally = lister.list(units, &Cancel::new(), &mut |rows| packings.push(rows.to_vec()));
    assert_eq!(tally.unwrap().packings, packings.len() as u128);
    packings
}

#[test]
fn random_covers_are_listed_in_full_and_in_one_order_with_any_memory() {
    let sorted = |mut packings: Vec<Vec<RowId>>| {
        packings.iter_mut().for_each(|packing| packing.sort_unstable());
        packings.sort_unstable();
        packings
    };
    let (mut random, mut solvable) = (Pcg64::seed_from_u64(15), 0);
    for round in 0..120 {
        let cover = match round % 4 {
            0 => testing::random_cover(&mut random),
            _ => random_tiling_of(&[[3, 5, 1], [4, 4, 1], [2, 2, 3]], &mut random),
        };
        let expected = sorted(listed(SPARSE, &cover, best(), &[&[]]));
        solvable += usize::from(!expected.is_empty());
        let found = listed(MERGING, &cover, best(), &[&[]]);
        // From no room for a pass, to room for the notes of a few cells.
        for memory in [0, 12_000, 40_000] {
            let mut again = Vec::new();
            let mut lister = FrontLister { cover: &cover, means: Means { memory, ..best() } };
            lister.list(&[&[]], &Cancel::new(), &mut |rows| again.push(rows.to_vec())).unwrap();
            assert_eq!(again, found, "round {round}, {memory} bytes");
        }
        assert_eq!(sorted(found), expected, "round {round}");
        let units: Vec<_> = expected.iter().take(3).map(|it| &it[round % it.len()..]).collect();
        let below = |method| sorted(listed(method, &cover, best(), &units));
        assert_eq!(below(MERGING), below(SPARSE), "round {round}, in units");
    }
    assert!(solvable > 25, "{solvable}");
}

#[test]
fn a_listing_sweeps_again_for_the_notes_that_had_no_room() {
    let cover = testing::pentominoes_in([3, 20]);
    let [ample, short] = [1 << 26, 400_000].map(|memory| {
        let mut lister = FrontLister { cover: &cover, means: Means { memory, ..best() } };
        lister.list(&[&[]], &Cancel::new(), &mut |_| {}).unwrap()
    });
    assert_eq!((ample.packings, short.packings), (8, 8));
    assert!(short.nodes > ample.nodes, "{short:?} {ample:?}");
}

/// The reference is too slow where there are states enough for guards. A pass by layers has none.
#[test]
fn guards_orders_and_halves_change_no_count() {
    let (mut random, mut solvable) = (Pcg64::seed_from_u64(14), 0);
    for round in 0..40 {
        let cover = random_tiling_of(&[[7, 7, 1], [6, 8, 1], [3, 3, 4]], &mut random);
        let layers = vec![0; cover.cell_count()];
        let expected = count_layers(&cover, &layers, best(), &Cancel::new()).unwrap();
        solvable += usize::from(expected != [BigUint::ZERO]);
        // Short memory has no room for a second worker.
        for memory in [2 << 20, 1 << 28] {
            let means = Means { crew: &Threads(1 + round % 3), memory, ..best() };
            assert_eq!([count(&cover, means, &[&[]])], expected[..], "round {round}");
        }
    }
    assert!(solvable > 10, "{solvable}");
}

#[test]
fn guards_and_threads_keep_the_published_counts() {
    let tetrominoes = tiling(&testing::shapes(4, 2), box_of([8, 8, 1]));
    for (threads, isa) in (1..).zip(available()) {
        let means = Means { crew: &Threads(threads + 1), ..means(isa) };
        assert_eq!(count(&tetrominoes, means, &[&[]]), published("19077209438"));
    }
    let means = Means { crew: &Threads(2), ..best() };
    assert_eq!(count(&testing::pentominoes_in([3, 20]), means, &[&[]]), published("8"));
}

#[test]
fn short_memory_is_kept_to_and_changes_no_count() {
    let tetrominoes = tiling(&testing::shapes(4, 2), box_of([8, 8, 1]));
    let pentominoes = testing::pentominoes_in([4, 15]);
    let with_room_for_two = tiling(&testing::shapes(4, 2), box_of([10, 10, 1]));
    for (cover, memory, expected) in [
        (tetrominoes, 600_000, "19077209438"),
        (pentominoes, 300_000, "1472"),
        (with_room_for_two, 36_000_000, "72713560548906621"),
    ] {
        let means = Means { crew: &Threads(2), memory, ..best() };
        let (mut job, mut restarts, mut before) = (Job::new(&cover, means, &[&[]]), 0, 0);
        while !job.is_done() {
            job.advance(&Cancel::new()).unwrap();
            assert!(job.bytes() <= memory);
            restarts += usize::from(job.bytes() == 0 && before > memory / 4);
            before = job.bytes();
        }
        assert!(restarts > 0);
        assert_eq!(job.packings, published(expected));
    }
}

#[test]
fn counts_pass_128_bits() {
    let fibonacci = (0..1000).fold([0_u8, 1].map(BigUint::from), |[a, b], _| [b.clone(), a + b]);
    assert_eq!(count(&dominoes([2, 1000, 1]), best(), &[&[]]), fibonacci[1]);
    let expected = published("2444888770250892795802079170816");
    assert_eq!(count(&dominoes([16, 16, 1]), best(), &[&[]]), expected);
}

#[test]
fn fronts_may_be_wider_than_any_word() {
    // Bars of n cells tile n by n + 3 in five ways: all across, or with one square of them along.
    for n in [9, 12, 20] {
        let bar: Vec<_> = (0..n).map(|x| [x, 0, 0]).collect();
        let cover = tiling(&[bar], box_of([n, n + 3, 1]));
        assert_eq!(count(&cover, best(), &[&[]]), published("5"));
    }
}

#[test]
fn a_job_goes_on_from_any_saved_stage() {
    let cover = dominoes([10, 10, 1]);
    for memory in [1 << 26, 14_000] {
        let new = || Job::new(&cover, Means { memory, ..best() }, &[&[]]);
        let mut job = new();
        for stage in 0.. {
            if stage % 7 == 0 {
                let mut words = Vec::new();
                job.save(&mut |more| words.extend_from_slice(more));
                assert!(new().resumed(&mut words[..words.len() - 1].iter().copied()).is_none());
                let before = (job.share(), job.nodes);
                // A stage that no longer fits is refused, and the job in hand goes on.
                job = new().resumed(&mut words.into_iter()).unwrap_or_else(|| {
                    assert!(memory < 1 << 26);
                    job
                });
                assert_eq!((job.share(), job.nodes), before);
            }
            if job.is_done() {
                break;
            }
            job.advance(&Cancel::new()).unwrap();
        }
        assert_eq!((job.share(), job.packings), (1.0, published("258584046368")));
    }
}

#[test]
fn a_step_that_is_cancelled_halfway_loses_nothing() {
    /// Cancels while its workers are at work.
    struct Cancelling(std::sync::Mutex<Cancel>);
    impl Crew for Cancelling {
        fn size(&self) -> usize {
            2
        }
        fn each(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
            let cancel = self.0.lock().unwrap().clone();
            std::thread::scope(|scope| {
                scope.spawn(|| cancel.cancel());
                (0..count).for_each(task);
            });
        }
    }
    let (cover, crew) = (dominoes([4, 4, 6]), Cancelling(Default::default()));
    let mut job = Job::new(&cover, Means { crew: &crew, ..best() }, &[&[]]);
    while !job.is_done() {
        let cancel = Cancel::new();
        *crew.0.lock().unwrap() = cancel.clone();
        if job.advance(&cancel).is_err() {
            job.advance(&Cancel::new()).unwrap();
        }
    }
    assert_eq!(job.packings, published("932814464901633"));
}

#[test]
fn each_layer_counts_as_the_target_that_ends_there() {
    let mut random = Pcg64::seed_from_u64(18);
    for _ in 0..60 {
        let cover = random_tiling(&mut random);
        let layers: Vec<_> = cover.positions.iter().map(|at| (at.y + 3 * at.z) as usize).collect();
        let counts = count_layers(&cover, &layers, best(), &Cancel::new()).unwrap();
        assert_eq!(counts.len(), layers[layers.len() - 1] + 1);
        for (layer, found) in counts.into_iter().enumerate() {
            let cells = layers.partition_point(|&own| own <= layer);
            let mut start =
                Cover::new(cover.positions[..cells].to_vec(), cover.quotas.clone(), None);
            for row in cover.ids().map(|id| cover.row(id)) {
                if row.cells.iter().all(|&cell| usize::from(cell) < cells) {
                    start.push(row.piece, 1, row.cells.iter().copied());
                }
            }
            assert_eq!(found, testing::count(REFERENCE, &start).into());
        }
    }
}

#[test]
fn the_trial_foretells_the_nodes_of_a_sweep() {
    let tetrominoes = tiling(&testing::shapes(4, 2), box_of([8, 8, 1]));
    for cover in [dominoes([16, 16, 1]), dominoes([10, 200, 1]), dominoes([4, 4, 6]), tetrominoes] {
        let search = &mut *MERGING.search(&cover, best());
        let nodes = search.count_watched(&[&[]], &Cancel::new(), &mut ()).unwrap().1;
        let ratio =
            trial::rough_nanos(&cover, &Cancel::new()) as f64 / trial::RECORD_NANOS / nodes as f64;
        assert!((0.25..4.0).contains(&ratio), "{ratio}");
    }
}

#[test]
fn a_closer_trial_knows_the_guards_and_when_it_has_lost() {
    let t = vec![[0, 0, 0], [1, 0, 0], [2, 0, 0], [1, 1, 0]];
    let (cover, cancel) = (tiling(&[t], box_of([24, 24, 1])), &Cancel::new());
    let search = &mut *MERGING.search(&cover, best());
    let nanos = search.count_watched(&[&[]], cancel, &mut ()).unwrap().1 as u128 * 32;
    assert!(trial::rough_nanos(&cover, cancel) > 30 * nanos);
    let closer = trial::merging_nanos(&cover, 30 * nanos, cancel).unwrap();
    assert!((nanos / 5..5 * nanos).contains(&closer), "{closer} against {nanos}");
    assert_eq!(trial::merging_nanos(&cover, nanos / 10, cancel), None);
}
