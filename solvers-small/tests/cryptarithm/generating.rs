//! Riddles from word lists.

use std::collections::BTreeSet;

use quader_solvers_small::cryptarithm::{Grade, Riddle, Selection, WordList};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::cryptarithm::{options, solve};

fn riddles(words: &[&str], addends: usize, base: u8) -> Vec<(String, Grade)> {
    let mut found = Vec::new();
    let terms = Some(addends);
    let all = Selection { base, terms, grades: Vec::new(), sample: None, is_for_sheet: false };
    let take = &mut |Riddle { puzzle, grade }| {
        found.extend((puzzle.matches('+').count() + 1 == addends).then_some((puzzle, grade)));
        Ok(())
    };
    assert!(WordList::new(words).generate(all, &|| false, take).unwrap().1);
    found
}

/// With the addends in the order of the alphabet.
fn sorted(sum: &str) -> String {
    let (addends, total) = sum.split_once(" = ").unwrap();
    let mut addends: Vec<_> = addends.split(" + ").collect();
    addends.sort_unstable();
    format!("{} = {total}", addends.join(" + "))
}

#[test]
fn the_riddles_are_exactly_the_sums_that_the_solver_finds_unique() {
    let mut rng = Pcg64::seed_from_u64(6);
    for (base, letters, lengths, count, addends) in [
        (10, 11, 1..=5, 30, 2),
        (10, 10, 5..=6, 16, 2),
        (7, 6, 5..=8, 24, 2),
        (10, 7, 2..=4, 12, 3),
        (10, 3, 1..=2, 8, 4),
        (4, 4, 1..=3, 9, 5),
        (2, 2, 1..=12, 30, 2),
        (3, 3, 19..=20, 3, 2),
        (16, 5, 1..=3, 18, 2),
    ] {
        let mut word = || -> String {
            let length = rng.random_range(lengths.clone());
            (0..length).map(|_| char::from(b'A' + rng.random_range(0..letters))).collect()
        };
        let mut words: BTreeSet<_> = (0..count).map(|_| word()).collect();
        // Too long for the weights of its letters to be compared.
        words.extend(["A".repeat(20), "B".repeat(20)].into_iter().filter(|_| base == 3));
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let mut sides: Vec<Vec<&str>> = vec![Vec::new()];
        for _ in 0..addends {
            let longer =
                sides.iter().flat_map(|side| words.iter().map(move |w| [side, &[*w][..]].concat()));
            sides = longer.filter(|side| side.is_sorted()).collect();
        }
        let sums = sides
            .iter()
            .flat_map(|side| words.iter().map(|w| format!("{} = {w}", side.join(" + "))));
        let is_unique = |sum: &String| solve(sum, &options(base, false, &[])).unwrap().count == 1;
        let mut expected: Vec<_> = sums.filter(is_unique).collect();
        let mut found: Vec<_> =
            riddles(&words, addends, base).iter().map(|r| sorted(&r.0)).collect();
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "base {base}");
        assert!(!found.is_empty(), "base {base}, {addends} addends");
    }
}

#[test]
fn a_longer_derivation_has_a_higher_grade() {
    let grade = |words: [&str; 3]| {
        let found = riddles(&words, 2, 10).into_iter();
        found.filter(|(sum, _)| words.iter().all(|word| sum.contains(word))).map(|r| r.1).next()
    };
    assert_eq!(grade(["TO", "GO", "OUT"]), Some(Grade::Easy));
    assert_eq!(grade(["CROSS", "ROADS", "DANGER"]).map(|grade| grade > Grade::Easy), Some(true));
}

#[test]
fn a_list_holds_each_word_once_and_nothing_else() {
    let list = WordList::new(&["to", "TO", "don't", "b4", "fünf", "FU\u{308}NF", "🍎🍌", "a?"]);
    assert_eq!((list.count(), &list.skipped[..]), (3, &[2, 3, 7][..]));
}
