//! Counts, listings, shards, checkpoints and batches that take their solutions apart.

use std::collections::BTreeMap;

use quader_engine::apart::Levels;
use quader_engine::{
    Batch, Cancel, Error, Merge, Options, Outcome, Piece, Plan, Puzzle, Shard, Symmetry, Target,
};

use super::plain::CUBES;
use super::{cells_of, cuboid, shell};
use crate::{WORKERS, count, random};

fn options(symmetry: Symmetry, min_level: u32) -> Options {
    let mut options = Options::default();
    (options.symmetry, options.take_apart, options.min_level) = (symmetry, true, min_level);
    options
}

fn plan(puzzle: &Puzzle, min_level: u32) -> Plan {
    Plan::new(puzzle, &options(Symmetry::Full, min_level)).unwrap()
}

fn spread(levels: Option<Levels>) -> Vec<(u32, u64)> {
    levels.unwrap().iter().collect()
}

/// A box with two windows in its lid, for a bar and a corner.
fn windows() -> Puzzle {
    let mut walls = shell([3, 2, 2], [0, 0, 0]);
    walls.retain(|&cell| cell != [0, 0, 2].into() && cell != [1, 0, 2].into());
    let mut target = Target::new([walls.clone(), cuboid([3, 2, 2], [0, 0, 0])].concat());
    target.cells[walls.len()..].iter_mut().for_each(|cell| cell.optional = true);
    let bar = Piece::new("bar", [[0, 0, 0], [1, 0, 0]]);
    let corner = Piece::new("corner", [[0, 0, 0], [1, 0, 0], [0, 1, 0]]);
    Puzzle::new("windows", target, vec![Piece::new("box", walls), bar, corner])
}

/// The level of each solution by the plain search, in the order of the listing.
fn plain_levels(puzzle: &Puzzle, symmetry: Symmetry) -> Vec<Option<u32>> {
    let plan = Plan::new(puzzle, &options(symmetry, 1)).unwrap();
    let assemblies = plan.solutions(1, &Cancel::new()).unwrap().map(|packing| cells_of(&packing));
    assemblies
        .map(|assembly| (assembly.len() > 1).then(|| CUBES.level(&assembly)).flatten())
        .collect()
}

fn plain_spread(levels: &[Option<u32>], min_level: u32) -> Vec<(u32, u64)> {
    let mut spread = BTreeMap::new();
    let kept = levels.iter().flatten().filter(|&&level| level >= min_level);
    kept.for_each(|&level| *spread.entry(level).or_insert(0) += 1);
    spread.into_iter().collect()
}

#[test]
fn random_puzzles_keep_their_counts_and_get_the_plain_levels() {
    for (seed, symmetry) in
        (0..150).zip([Symmetry::Full, Symmetry::Rotation, Symmetry::None].into_iter().cycle())
    {
        let puzzle = random::mixed(seed);
        let plain = count(&puzzle, symmetry);
        if plain.0 < 100 {
            let plan = Plan::new(&puzzle, &options(symmetry, 1)).unwrap();
            let found = plan.count(&WORKERS, &Cancel::new()).unwrap();
            assert_eq!((found.solutions, found.total), plain, "seed {seed}");
            assert_eq!(
                spread(found.apart),
                plain_spread(&plain_levels(&puzzle, symmetry), 1),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn every_way_of_running_gives_the_plain_levels() {
    let (puzzle, cancel) = (windows(), Cancel::new());
    let levels = plain_levels(&puzzle, Symmetry::Full);
    assert!(levels.contains(&None) && plain_spread(&levels, 1).len() > 1, "{levels:?}");
    let folder = tempfile::tempdir().unwrap();
    for min_level in [1, 2] {
        let (plan, expected) = (|| plan(&puzzle, min_level), plain_spread(&levels, min_level));
        assert_eq!(spread(plan().count(&WORKERS, &cancel).unwrap().apart), expected);

        let mut merge = Merge::new();
        for shard in (0..3).map(|index| Shard::new(index, 3).unwrap()) {
            let result = plan().count_shard(shard, None, &WORKERS, &cancel, |_| {}).unwrap();
            merge.add("shard", result.unwrap().to_string().as_bytes());
        }
        assert_eq!(spread(merge.finish().unwrap().apart), expected);

        // The second run has half of the checkpoint, and the third all of it.
        let path = folder.path().join(min_level.to_string());
        for run in 0..3 {
            let mut first = None;
            let progress = |now: quader_engine::Progress| _ = first.get_or_insert(now.done);
            let count = plan().count_with_checkpoint(&path, &WORKERS, &cancel, progress).unwrap();
            assert_eq!((spread(count.apart), first > Some(0)), (expected.clone(), run > 0));
            let saved = std::fs::read_to_string(&path).unwrap();
            let lines: Vec<_> = saved.split_inclusive('\n').collect();
            std::fs::write(&path, lines[..lines.len() / (if run == 0 { 2 } else { 1 })].concat())
                .unwrap();
        }

        let mut listing = plan().solutions_that_come_apart(2, &cancel).unwrap();
        let listed = listing.by_ref().map(|judged| {
            let separation = judged.separation.unwrap();
            assert_eq!(CUBES.replay(&cells_of(&judged.packing), &separation).len(), 3);
            (judged.number, Some(separation.level()))
        });
        let wanted = (1..).zip(levels.clone()).filter(|&(_, level)| level >= Some(min_level));
        assert_eq!(listed.collect::<Vec<_>>(), wanted.collect::<Vec<_>>());
        assert_eq!(listing.seen().solutions, levels.len() as u64);
    }
    let stuck = plan(&puzzle, 1).stuck_solutions(2, &cancel).unwrap();
    let wanted =
        (1..).zip(&levels).filter(|(_, level)| level.is_none()).map(|(number, _)| (number, 2));
    assert!(stuck.map(|judged| (judged.number, judged.lock.unwrap().pieces.len())).eq(wanted));
}

#[test]
fn stored_work_of_another_question_is_refused() {
    let (mut puzzle, cancel, file) = (windows(), Cancel::new(), tempfile::tempdir().unwrap());
    let resume = |plan: Plan| {
        plan.count_with_checkpoint(&file.path().join("saved"), &WORKERS, &cancel, |_| {})
    };
    resume(plan(&puzzle, 1)).unwrap();
    assert!(resume(plan(&puzzle, 2)).is_err());
    assert!(resume(Plan::new(&puzzle, &Options::default()).unwrap()).is_err());

    let shard = Shard::new(0, 1).unwrap();
    let result = plan(&puzzle, 1).count_shard(shard, None, &WORKERS, &cancel, |_| {}).unwrap();
    let mut merge = Merge::new();
    merge.add("edited", result.unwrap().to_string().replace("[[1,", "[[1,9").as_bytes());
    assert!(merge.finish().unwrap_err().to_string().contains("checksum"));

    puzzle.pieces[0].groups.push(quader_engine::Group::new(1, None));
    assert!(resume(plan(&puzzle, 1)).is_err());
}

#[test]
fn a_batch_stops_at_so_many_solutions_that_come_apart() {
    let expected = plain_spread(&plain_levels(&windows(), Symmetry::Full), 1);
    let apart: u64 = expected.iter().map(|entry| entry.1).sum();
    let folder = tempfile::tempdir().unwrap();
    // The last is read back from its checkpoint.
    for limit in [2, apart, apart + 1, apart + 1] {
        let (mut batch, mut outcomes) = (Batch::default(), Vec::new());
        (batch.options, batch.limit) = (options(Symmetry::Full, 1), Some(limit));
        batch.checkpoint = Some(folder.path().join(limit.to_string()));
        let report = |rows: &[quader_engine::Row]| {
            outcomes.extend(rows.iter().map(|row| row.outcome.clone()));
            Ok::<(), Error>(())
        };
        batch.run([Ok(windows())].into_iter(), &WORKERS, &Cancel::new(), report).unwrap();
        match outcomes.remove(0) {
            Outcome::TakenApart { apart: levels, .. } if limit > apart => {
                assert_eq!(spread(Some(levels)), expected)
            }
            outcome => assert_eq!((outcome, limit <= apart), (Outcome::AtLeast(limit), true)),
        }
    }
}

#[test]
fn a_puzzle_that_may_use_too_many_pieces_is_refused_at_once() {
    let cubes = |most| Piece::new("cube", [[0, 0, 0]]).copies(0, most);
    let pieces =
        |most| vec![Piece::new("bar", cuboid([10, 1, 1], [0, 0, 0])).copies(0, 9), cubes(most)];
    let plan = |most| {
        Plan::new(
            &Puzzle::new("many", Target::cuboid(10, 9, 1).unwrap(), pieces(most)),
            &options(Symmetry::Full, 1),
        )
    };
    assert!(plan(62).is_ok());
    assert!(matches!(plan(63), Err(Error::Unsupported(cause)) if cause.contains("65 pieces")));
}
