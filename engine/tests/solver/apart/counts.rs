//! Counts, listings, shards, checkpoints and batches that take their solutions apart.

use std::collections::BTreeMap;

use quader_engine::apart::Levels;
use quader_engine::{
    Batch, Counting, End, Error, Event, Goal, Listing, Merge, Only, Options, Piece, Puzzle, Shard,
    Symmetry, Target, json,
};

use super::plain::CUBES;
use super::{cells_of, cuboid, shell};
use crate::{WORKERS, ask, count, counted, figures, list, random, solutions};

fn options(symmetry: Symmetry, min_level: u32) -> Options {
    Options { symmetry, take_apart: true, min_level, ..Options::default() }
}

fn shard(puzzle: &Puzzle, options: &Options, index: u32, count: u32) -> String {
    let goal = Counting { shard: Shard::new(index, count).ok(), ..Counting::default() };
    json::line(&counted(puzzle, goal, options).unwrap())
}

fn saving(path: std::path::PathBuf) -> Counting {
    Counting { checkpoint: Some(path), ..Counting::default() }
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
    let query = options(symmetry, 1);
    let listed = |only| {
        ask(puzzle, Goal::List(Listing { only, ..Listing::default() }), &query, &WORKERS).unwrap().1
    };
    let mut all = Vec::from_iter(
        [Only::All, Only::Stuck].into_iter().flat_map(|only| solutions(listed(only))),
    );
    all.sort_by_key(|solution| solution.number);
    let plain = list(puzzle, Listing::default(), &Options { symmetry, ..Options::default() }, 0);
    assert_eq!(all.len(), plain.len());
    let assemblies = all.into_iter().map(|solution| cells_of(&solution.packing));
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
            let found = counted(&puzzle, Counting::default(), &options(symmetry, 1)).unwrap();
            assert_eq!(figures(&found), plain, "seed {seed}");
            assert_eq!(
                spread(found.count.apart),
                plain_spread(&plain_levels(&puzzle, symmetry), 1),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn every_way_of_running_gives_the_plain_levels() {
    let puzzle = windows();
    let levels = plain_levels(&puzzle, Symmetry::Full);
    assert!(levels.contains(&None) && plain_spread(&levels, 1).len() > 1, "{levels:?}");
    let folder = tempfile::tempdir().unwrap();
    for min_level in [1, 2] {
        let (options, expected) =
            (&options(Symmetry::Full, min_level), plain_spread(&levels, min_level));
        assert_eq!(
            spread(counted(&puzzle, Counting::default(), options).unwrap().count.apart),
            expected
        );

        let mut merge = Merge::new();
        (0..3).for_each(|index| merge.add("shard", shard(&puzzle, options, index, 3).as_bytes()));
        assert_eq!(spread(merge.finish().unwrap().0.count.apart), expected);

        // The second run has half of the checkpoint, and the third all of it.
        let path = folder.path().join(min_level.to_string());
        for run in 0..3 {
            let (answer, events) =
                ask(&puzzle, Goal::Count(saving(path.clone())), options, &WORKERS).unwrap();
            let has_resumed = matches!(events[0], Event::Resumed(progress) if progress.done > 0);
            assert_eq!((spread(answer.count.apart), has_resumed), (expected.clone(), run > 0));
            let saved = std::fs::read_to_string(&path).unwrap();
            let lines: Vec<_> = saved.split_inclusive('\n').collect();
            std::fs::write(&path, lines[..lines.len() / (if run == 0 { 2 } else { 1 })].concat())
                .unwrap();
        }

        let (answer, events) =
            ask(&puzzle, Goal::List(Listing::default()), options, &WORKERS).unwrap();
        let listed = solutions(events).map(|judged| {
            let separation = judged.separation.unwrap();
            assert_eq!(CUBES.replay(&cells_of(&judged.packing), &separation).len(), 3);
            (judged.number, Some(separation.level()))
        });
        let wanted = (1..).zip(levels.clone()).filter(|&(_, level)| level >= Some(min_level));
        assert_eq!(listed.collect::<Vec<_>>(), wanted.collect::<Vec<_>>());
        assert_eq!(answer.count.solutions, levels.len().into());
    }
    let stuck = Goal::List(Listing { only: Only::Stuck, ..Listing::default() });
    let stuck = solutions(ask(&puzzle, stuck, &Options::default(), &WORKERS).unwrap().1);
    let wanted =
        (1..).zip(&levels).filter(|(_, level)| level.is_none()).map(|(number, _)| (number, 2));
    assert!(stuck.map(|judged| (judged.number, judged.lock.unwrap().pieces.len())).eq(wanted));
}

#[test]
fn stored_work_of_another_question_is_refused() {
    let (mut puzzle, file, first) =
        (windows(), tempfile::tempdir().unwrap(), options(Symmetry::Full, 1));
    let resume =
        |puzzle: &Puzzle, options| counted(puzzle, saving(file.path().join("saved")), options);
    resume(&puzzle, &first).unwrap();
    let others = [options(Symmetry::Full, 2), Options::default()];
    assert!(others.iter().all(|options| resume(&puzzle, options).is_err()));

    let mut merge = Merge::new();
    merge.add("edited", shard(&puzzle, &first, 0, 1).replace("[[1,", "[[1,9").as_bytes());
    assert!(merge.finish().unwrap_err().to_string().contains("checksum"));

    puzzle.pieces[0].groups.push(quader_engine::Group::new(1, None));
    assert!(resume(&puzzle, &first).is_err());
}

#[test]
fn a_batch_stops_at_so_many_solutions_that_come_apart() {
    let expected = plain_spread(&plain_levels(&windows(), Symmetry::Full), 1);
    let apart: u64 = expected.iter().map(|entry| entry.1).sum();
    let folder = tempfile::tempdir().unwrap();
    // The last is read back from its checkpoint.
    for limit in [2, apart, apart + 1, apart + 1] {
        let checkpoint = Some(folder.path().join(limit.to_string()));
        let goal = Goal::Batch(Batch { limit: Some(limit), checkpoint, ..Batch::default() });
        let (_, events) = ask(&windows(), goal, &options(Symmetry::Full, 1), &WORKERS).unwrap();
        let [Event::Rows(rows)] = &events[..] else { panic!("{events:?}") };
        if limit > apart {
            assert_eq!(spread(rows[0].count.apart.clone()), expected);
        } else {
            assert_eq!((&rows[0].end, rows[0].found()), (&End::Limit, limit.into()));
        }
    }
}

#[test]
fn a_puzzle_that_may_use_too_many_pieces_is_refused_at_once() {
    let cubes = |most| Piece::new("cube", [[0, 0, 0]]).copies(0, most);
    let pieces =
        |most| vec![Piece::new("bar", cuboid([10, 1, 1], [0, 0, 0])).copies(0, 9), cubes(most)];
    let plan = |most| {
        let puzzle = Puzzle::new("many", Target::cuboid(10, 9, 1).unwrap(), pieces(most));
        ask(&puzzle, Goal::Describe, &options(Symmetry::Full, 1), &WORKERS)
    };
    assert!(plan(62).is_ok());
    assert!(matches!(plan(63), Err(Error::Unsupported(cause)) if cause.contains("65 pieces")));
}
