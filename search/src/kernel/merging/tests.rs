//! The merging kernel against the reference and published counts.

use num_bigint::BigUint;
use rand::prelude::*;
use rand_pcg::Pcg64;

use super::job::Job;
use super::list::FrontLister;
use super::{MERGING, count_layers, packings_at, trial};
use crate::kernel::{REFERENCE, SPARSE};
use crate::method::{Crew, Lister, Means, Method, Stage};
use crate::testing::{
    self, available, box_of, dominoes, folded, means, random_tiling, random_tiling_of, tiling,
};
use crate::{Cancel, CellId, Cover, Disk, Halt, RowId, Scratch};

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

fn finish(mut job: Job) -> BigUint {
    while !job.is_done() {
        job.advance(&Cancel::new()).unwrap();
    }
    job.counts.packings()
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
        assert_eq!(job.counts.packings(), published(expected));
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
                let before = (job.share(), job.counts.nodes);
                // A stage that no longer fits is refused, and the job in hand goes on.
                job = new().resumed(&mut words.into_iter()).unwrap_or_else(|| {
                    assert!(memory < 1 << 26);
                    job
                });
                assert_eq!((job.share(), job.counts.nodes), before);
            }
            if job.is_done() {
                break;
            }
            job.advance(&Cancel::new()).unwrap();
        }
        assert_eq!((job.share(), job.counts.packings()), (1.0, published("258584046368")));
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
    assert_eq!(job.counts.packings(), published("932814464901633"));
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
        let nodes = search.count_watched(&[&[]], &Cancel::new(), &mut ()).unwrap().nodes;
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
    let nanos = search.count_watched(&[&[]], cancel, &mut ()).unwrap().nodes as u128 * 32;
    assert!(trial::rough_nanos(&cover, cancel) > 30 * nanos);
    let closer = trial::merging_nanos(&cover, 30 * nanos, cancel).unwrap();
    assert!((nanos / 5..5 * nanos).contains(&closer), "{closer} against {nanos}");
    assert_eq!(trial::merging_nanos(&cover, nanos / 10, cancel), None);
}

/// Files in memory, each with room for so many bytes.
struct Drive(usize, std::sync::atomic::AtomicUsize);

impl Disk for Drive {
    fn file(&self) -> std::io::Result<Box<dyn Scratch>> {
        self.1.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        Ok(match self.0 {
            usize::MAX => Box::new(std::io::Cursor::new(Vec::new())),
            bytes => Box::new(std::io::Cursor::new(vec![0; bytes].into_boxed_slice())),
        })
    }

    fn complaint(&self, _: &std::io::Error) -> String {
        "full".into()
    }
}

#[test]
fn states_on_disk_change_no_count_and_outlast_saving() {
    let tetrominoes = tiling(&testing::shapes(4, 2), box_of([8, 8, 1]));
    for (cover, memory, expected) in [
        (tetrominoes, 400_000, "19077209438"),
        (dominoes([16, 16, 1]), 200_000, "2444888770250892795802079170816"),
        (dominoes([4, 4, 6]), 300_000, "932814464901633"),
    ] {
        let drive = Drive(usize::MAX, 0.into());
        let new = || {
            Job::new(
                &cover,
                Means { memory, disk: Some(&drive), crew: &Threads(2), ..best() },
                &[&[]],
            )
        };
        let mut job = new();
        for _ in 0..cover.cell_count() / 2 {
            job.advance(&Cancel::new()).unwrap();
        }
        let mut words = Vec::new();
        job.save(&mut |more| words.extend_from_slice(more));
        assert_eq!(finish(new().resumed(&mut words.into_iter()).unwrap()), published(expected));
        assert_eq!(finish(job), published(expected));
        assert!(drive.1.into_inner() > 0);
    }
}

#[test]
fn a_full_disk_ends_the_count() {
    let (cover, drive) = (dominoes([16, 16, 1]), Drive(100, 0.into()));
    let mut job = Job::new(&cover, Means { memory: 200_000, disk: Some(&drive), ..best() }, &[&[]]);
    let halt = (0..300).find_map(|_| job.advance(&Cancel::new()).err());
    assert_eq!(halt, Some(Halt::Disk("full".into())));
}

#[test]
fn true_symmetries_spare_states_and_false_ones_are_ignored() {
    let (mut random, mut spared) = (Pcg64::seed_from_u64(21), 0);
    for round in 0..24 {
        let size = [[7, 7, 1], [3, 3, 5], [6, 9, 1]][round % 3];
        let shapes: Vec<_> = (2..=4).flat_map(|cells| testing::shapes(cells, 2)).collect();
        let mut cover =
            tiling(&Vec::from_iter(shapes.choose_multiple(&mut random, 3).cloned()), box_of(size));
        cover.quotas[0].min = random.random_range(0..3);
        if round % 4 == 3 {
            cover = cover.rest(&[], &[cover.ids().choose(&mut random).unwrap()]).0;
        }
        let counts =
            |cover: &Cover| MERGING.search(cover, best()).count(&[&[]], &Cancel::new()).unwrap();
        let plain = counts(&cover);
        let mirror =
            |cell: i32| (cell / size[0] * size[0] + size[0] - 1 - cell % size[0]) as CellId;
        cover.symmetries = vec![(0..cover.cell_count() as i32).map(mirror).collect()];
        let folded = counts(&cover);
        assert_eq!(folded.packings, plain.packings, "round {round}");
        spared += usize::from(folded.nodes < plain.nodes);
    }
    assert!(spared > 3, "{spared}");
}

#[test]
fn the_ranks_name_each_packing_once() {
    let (mut random, mut solvable) = (Pcg64::seed_from_u64(22), 0);
    for round in 0..100 {
        let cover = random_tiling_of(&[[3, 4, 1], [3, 5, 1], [2, 2, 3]], &mut random);
        let mut expected = listed(SPARSE, &cover, best(), &[&[]]);
        let all = &mut |all: &BigUint| (0..u32::try_from(all).unwrap()).map(Into::into).collect();
        let mut found = packings_at(&cover, best(), all, &Cancel::new()).unwrap().unwrap();
        for packings in [&mut expected, &mut found] {
            packings.iter_mut().for_each(|packing| packing.sort_unstable());
            packings.sort_unstable();
        }
        assert_eq!(found, expected, "round {round}");
        solvable += usize::from(!found.is_empty());
    }
    assert!(solvable > 20, "{solvable}");
}

#[test]
fn a_rank_names_the_same_packing_when_the_notes_need_several_passes() {
    let cover = dominoes([16, 16, 1]);
    let [ample, short] = [1 << 30, 0].map(|memory| {
        let third = &mut |all: &BigUint| vec![all / 3_u8];
        packings_at(&cover, Means { memory, ..best() }, third, &Cancel::new()).unwrap().unwrap()
    });
    assert_eq!((ample[0].len(), &ample), (128, &short));
}
