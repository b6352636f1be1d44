//! Exact covers whose items have multiplicities, against a search of all subsets.

use std::collections::BTreeMap;

use quader_engine::{ByCopies, Counting, Listing, Merge, Options, Puzzle, Shard, format, json};
use rand::prelude::*;
use rand_pcg::Pcg64;

use crate::properties::seeds;
use crate::{counted, figures, list};

/// The primary items have ranges. A colour of zero is none.
struct Problem {
    ranges: Vec<[usize; 2]>,
    items: usize,
    options: Vec<Vec<(usize, u8)>>,
}

impl Problem {
    /// With `pieces`, the first two items share out the options, and only they have multiplicities.
    fn random(random: &mut Pcg64, pieces: bool) -> Self {
        let ranges = [[1, 1], [1, 1], [2, 2], [1, 2], [0, 1], [0, 3], [1, 9], [2, 4]];
        let primary = random.random_range(if pieces { 6..10 } else { 1..6 });
        let range =
            |item| if pieces && item > 1 { [1, 1] } else { *ranges.choose(random).unwrap() };
        let (ranges, items) =
            (Vec::from_iter((0..primary).map(range)), primary + random.random_range(0..4));
        let count = random.random_range(4..if pieces { 30 } else { 16 });
        let option = |number: usize| {
            let size = if pieces { 1 + number % 2 } else { random.random_range(1..=3) };
            let chosen = (if pieces { 2 } else { 0 }..items).choose_multiple(random, size);
            let colour =
                |item| (item, if item < primary || pieces { 0 } else { random.random_range(0..3) });
            pieces.then_some(number % 2).into_iter().chain(chosen).map(colour).collect()
        };
        Self { ranges, items, options: (0..count).map(option).collect() }
    }

    fn puzzle(&self) -> Puzzle {
        let item = |item: usize| match self.ranges.get(item) {
            Some([least, most]) => format!("{least}:{most}|i{item} "),
            None => format!("{}i{item} ", if item == self.ranges.len() { "| " } else { "" }),
        };
        let entry = |&(item, colour): &(usize, u8)| {
            format!("i{item}{} ", ["", ":a", ":b"][usize::from(colour)])
        };
        let options = self.options.iter().map(|it| String::from_iter(it.iter().map(entry)) + "\n");
        read(&String::from_iter((0..self.items).map(item).chain(["\n".into()]).chain(options)))
    }

    fn solutions(&self) -> Vec<Vec<usize>> {
        let colours = |set: &[usize], item| {
            Vec::from_iter(
                set.iter()
                    .flat_map(|&it| &self.options[it])
                    .filter(|it| it.0 == item)
                    .map(|it| it.1),
            )
        };
        let fits = |set: &Vec<usize>| {
            (0..self.items).all(|item| match (colours(set, item), self.ranges.get(item)) {
                (all, Some(range)) => all.len() <= range[1],
                (all, None) => all.len() < 2 || all.iter().all(|&it| it > 0 && it == all[0]),
            })
        };
        let mut sets = vec![Vec::new()];
        for option in (0..self.options.len())
            .filter(|&it| self.options[it].iter().any(|it| it.0 < self.ranges.len()))
        {
            let grown =
                Vec::from_iter(sets.iter().map(|set| [&set[..], &[option]].concat()).filter(fits));
            sets.extend(grown);
        }
        sets.retain(|set| {
            (0..self.ranges.len()).all(|item| colours(set, item).len() >= self.ranges[item][0])
        });
        sets.sort_unstable();
        sets
    }
}

fn read(text: &str) -> Puzzle {
    format::read(text.as_bytes(), "test.dlx").unwrap().remove(0).puzzle.unwrap()
}

#[test]
fn counts_lists_splits_and_shards_match_the_subsets() {
    let mut solvable = [0; 2];
    for seed in seeds(300) {
        let problem = Problem::random(&mut Pcg64::seed_from_u64(seed), seed % 2 == 1);
        let (puzzle, expected, options) =
            (problem.puzzle(), problem.solutions(), Options::default());
        solvable[seed as usize % 2] += usize::from(!expected.is_empty());
        assert_eq!(
            figures(&counted(&puzzle, Counting::default(), &options).unwrap()).1,
            expected.len() as u128,
            "seed {seed}"
        );

        let listing = Listing { seed: (seed % 3 == 0).then_some(seed), ..Listing::default() };
        let listed = list(&puzzle, listing, &options, 0);
        let mut found = Vec::from_iter(
            listed.iter().map(|it| Vec::from_iter(it.placed.iter().map(|it| it.piece))),
        );
        found.sort_unstable();
        assert_eq!(found, expected, "seed {seed}");

        let mut sizes = BTreeMap::new();
        expected.iter().for_each(|set| *sizes.entry(set.len() as u32).or_default() += 1_u8);
        let by_size = Options { by_copies: Some(ByCopies::All), ..Options::default() };
        assert_eq!(
            counted(&puzzle, Counting::default(), &by_size).unwrap().by_copies,
            Some(sizes),
            "seed {seed}"
        );

        // Shards cut even a small search into units.
        let mut merge = Merge::new();
        for index in 0..3 {
            let goal =
                Counting { shard: Some(Shard::new(index, 3).unwrap()), ..Counting::default() };
            merge.add("shard", json::line(&counted(&puzzle, goal, &options).unwrap()).as_bytes());
        }
        assert_eq!(figures(&merge.finish().unwrap().0).1, expected.len() as u128, "seed {seed}");

        let mut text = Vec::new();
        format::write_dlx(&mut text, &puzzle).unwrap();
        assert_eq!(read(str::from_utf8(&text).unwrap()).exact_cover, puzzle.exact_cover);
    }
    assert!(solvable.iter().all(|&some| some > 15), "{solvable:?}");
}

/// Five queens guard the chessboard in 4,860 ways (A002564 in the OEIS). The search is long enough
/// for many units, and for smaller tables.
#[test]
fn five_queens_guard_the_board_in_the_published_number_of_ways() {
    let sees = |a: i32, b: i32| {
        let (x, y) = (a % 8 - b % 8, a / 8 - b / 8);
        x == 0 || y == 0 || x.abs() == y.abs()
    };
    let items = String::from_iter((0..64).map(|cell| format!(" 1:5|c{cell}")));
    let option = |queen| {
        String::from_iter((0..64).filter(|&it| sees(queen, it)).map(|it| format!(" c{it}")))
    };
    let options = String::from_iter((0..64).map(|queen| format!("\nq{}", option(queen))));
    assert_eq!(
        crate::count(&read(&format!("5|q{items}{options}")), quader_engine::Symmetry::None).1,
        4860
    );
}

#[test]
fn a_bad_multiplicity_gets_its_line_and_cause() {
    for (text, cause) in [
        ("0|a", "the multiplicity in \"0|a\" must allow at least one option"),
        ("3:2|a", "the multiplicity in \"3:2|a\" has its larger number first"),
        ("1-2|a", "the multiplicity in \"1-2|a\" must be written as in 2|name or 1:3|name"),
        ("2| a", "the multiplicity in \"2|\" has no item right after its |"),
        ("a | 2|b", "\"b\" is secondary, so it takes no multiplicity"),
    ] {
        let error = format::read(text.as_bytes(), "x.dlx").unwrap_err();
        assert_eq!(error.to_string(), format!("x.dlx, line 1: {cause}"));
    }
}
