//! Counts and solutions.

use num_bigint::BigUint;
use quader_solvers_small::cryptarithm::{Error, Options, Puzzle, Request};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::cryptarithm::plain::{self, Tree};
use crate::cryptarithm::random::Maker;
use crate::cryptarithm::{known, options, parse, solve, sorted_solutions};

fn count(text: &str) -> u64 {
    solve(text, &Options::default()).unwrap_or_else(|error| panic!("{text}: {error}")).count
}

#[test]
fn known_puzzles_have_their_published_counts() {
    assert_eq!(known().count(), 26);
    for (text, expected) in known() {
        assert_eq!(count(text), expected, "{text}");
    }
}

fn compare_with_brute_force(
    makers: impl Iterator<Item = Maker>,
    make: impl Fn(&mut Maker) -> Tree,
) {
    let (mut puzzles, mut solvable) = (0, 0);
    for mut maker in makers {
        puzzles += 1;
        let tree = make(&mut maker);
        let options = maker.options(&tree);
        let (expected, answer) =
            (plain::solutions(&tree, &options), solve(&tree.typed(), &options));
        let answer = answer.unwrap_or_else(|error| panic!("{tree}: {error}"));
        assert_eq!(sorted_solutions(&answer), expected, "{tree} {options:?}");
        assert_eq!(answer.count, expected.len() as u64);
        solvable += u64::from(answer.count > 0);
    }
    assert!(solvable > puzzles / 5 && solvable < puzzles, "{solvable} were solvable");
}

#[test]
fn random_sums_agree_with_brute_force() {
    compare_with_brute_force((0..150).map(Maker::new), Maker::sum);
}

#[test]
fn random_systems_agree_with_brute_force() {
    compare_with_brute_force((0..200).map(Maker::new), Maker::system);
}

#[test]
fn random_puzzles_with_blanks_agree_with_brute_force() {
    for make in [Maker::sum, Maker::product, Maker::system] {
        compare_with_brute_force((0..25).map(Maker::small), |maker| {
            let tree = make(maker);
            maker.with_blanks(tree)
        });
    }
}

#[test]
fn blanks_may_be_equal() {
    // 37 * 3, 23 * 7, 19 * 9, 57 * 3 and 47 * 3.
    assert_eq!(count("?? * ? = 1?1"), 5);
    assert_eq!(count("A + ? = 1?"), 45);
}

#[test]
fn long_multiplications_agree_with_trying_all_factors() {
    let mut rng = Pcg64::seed_from_u64(5);
    let rows = |a: u32, b: u32| {
        format!("{a} * {b} = {} | {} = {}", a * (b % 10), a * (b / 10), a * b).into_bytes()
    };
    let all: Vec<_> = (10..1000).flat_map(|a| (10..100).map(move |b| rows(a, b))).collect();
    for _ in 0..30 {
        let mut shown = rows(rng.random_range(10..1000), rng.random_range(10..100));
        shown
            .iter_mut()
            .filter(|c| c.is_ascii_digit() && rng.random_bool(0.8))
            .for_each(|c| *c = b'?');
        let fits = |rows: &&Vec<u8>| {
            rows.len() == shown.len()
                && rows.iter().zip(&shown).all(|(&c, &s)| c == s || s == b'?' && c.is_ascii_digit())
        };
        let expected = all.iter().filter(fits).count() as u64;
        let text = String::from_utf8(shown).unwrap();
        assert_eq!(count(&text), expected, "{text}");
    }
}

#[test]
fn operators_bind_as_in_algebra() {
    for truth in [
        "2^3^2=512",
        "-2^2=0-4",
        "2*3^2=18",
        "2^-2=1/4",
        "8-3-2=3",
        "8/4/2=1",
        "1+2*3=7",
        "[1+2]*3=9=3^2",
        "0^0=1",
        "(8/27)^(2/3)=4/9",
        "(-8)^(1/3)=-2",
        "(-1)^(-3/5)=-1",
    ] {
        assert_eq!(count(truth), 1, "{truth}");
    }
    for falsehood in ["7/2=3", "1=1=2", "2^(1/2)=1", "(-4)^(1/2)=-2", "(-1)^(1/2)=-1", "0^-1=0"] {
        assert_eq!(count(falsehood), 0, "{falsehood}");
    }
}

#[test]
fn arithmetic_is_exact_at_any_length() {
    let [a, b, c] = ["A", "B", "C"].map(|letter| letter.repeat(3000));
    // Pairs of different digits from 1 up with a sum below 10.
    assert_eq!(count(&format!("{a}+{b}={c}")), 32);
    assert_eq!(count(&format!("{a}+{b}={c}+1")), 0);
    // 2 * 3 and 2 * 4, either way round.
    assert_eq!(count(&format!("{a}*B={c}")), 4);
    // The sides differ by the prime that filters assignments.
    assert_eq!(count(&format!("{a}*B={c}+4294967291")), 0);
    assert_eq!(count("A*99999999999999999999=199999999999999999998"), 1);
    assert_eq!(count(&format!("{}=A000", ["A"; 1000].join("+"))), 9);
}

#[test]
fn a_long_sum_that_uses_every_digit_of_a_large_base_is_solved() {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut letter_of: Vec<char> = ('A'..='Z').collect();
    letter_of.shuffle(&mut rng);
    let [a, b] = [(); 2]
        .map(|()| (0..40).fold(BigUint::from(1u8), |n, _| n * 26u8 + rng.random_range(0..26u8)));
    let spell = |n: &BigUint| {
        n.to_radix_be(26).iter().map(|&d| letter_of[usize::from(d)]).collect::<String>()
    };
    let text = format!("{}+{}={}", spell(&a), spell(&b), spell(&(&a + &b)));
    let puzzle = Puzzle::parse(&text, &options(26, false, &[])).unwrap();
    let digit_of = |letter| letter_of.iter().position(|l| l == letter).unwrap() as u8;
    let planted: Vec<_> = puzzle.letters.iter().map(digit_of).collect();
    assert_eq!(sorted_solutions(&puzzle.solve(usize::MAX, &|| false).unwrap()), [planted]);
}

#[test]
fn options_change_the_rules() {
    let count = |text, options| solve(text, &options).unwrap().count;
    assert_eq!(count("SEND+MORE=MONEY", options(10, true, &[])), 25);
    assert_eq!(count("SEND+MORE=MONEY", options(10, true, &[('m', 1)])), 1);
    assert_eq!(count("A+A=10", options(36, false, &[('A', 18)])), 1);
    assert_eq!(count("A+A=10", options(35, false, &[])), 0);
    for bad in [
        options(1, false, &[]),
        options(37, false, &[]),
        options(10, false, &[('Z', 1)]),
        options(10, false, &[('A', 10)]),
        options(10, false, &[('A', 1), ('A', 2)]),
    ] {
        assert!(matches!(solve("A=B", &bad), Err(Error::Options(_))), "{bad:?}");
    }
}

#[test]
fn plain_causes_of_no_solution_are_named() {
    for (text, given, cause) in [
        ("ABCDEF+GHIJK=A", &[][..], "11 different letters, but only 10 digits"),
        ("AA+BB+CC+DD+EE=FF+GG+HH+II+JJ", &[], "all 10 letters start a word"),
        ("A/0=B", &[], "division by zero at column 2"),
        ("A+B/(C-C)=D", &[], "division by zero at column 4"),
        ("A+0^(1-2)=D", &[], "division by zero at column 4"),
        ("A/B=C", &[('B', 0)], "division by zero at column 2"),
        ("AB=C", &[('A', 0)], "A starts a word"),
        ("A+B=C", &[('A', 2), ('B', 2)], "A and B are both given as 2"),
    ] {
        let answer = solve(text, &options(10, false, given)).unwrap();
        assert_eq!(answer.count, 0);
        assert!(answer.obstacle.as_ref().is_some_and(|o| o.contains(cause)), "{text}: {answer:?}");
    }
}

#[test]
fn huge_powers_are_decided_or_refused_at_their_place() {
    assert_eq!(count("AA^BBBBBBBBB=C"), 0);
    // 1 to any power, which leaves 9 * 8 * 7 ways, or a power 0^(C^D), where D is then not 0.
    assert_eq!(count("A^B^C^D=1"), 504 + 8 * 8 * 7);
    for (text, column) in
        [("A^99999999999999999999=B", 2), ("9^9^9^9=A", 2), ("2^AAAAAAA=2^AAAAAAA", 2)]
    {
        let Err(Error::TooLarge(at, message)) = solve(text, &Options::default()) else {
            panic!("{text} was not refused");
        };
        assert_eq!(at.column, column, "{text}");
        assert!(message.contains("exponent"), "{message}");
    }
}

#[test]
fn all_solutions_are_counted_however_few_are_kept() {
    let answer = parse("ABC+DEF=GHIJ").unwrap().solve(2, &|| false).unwrap();
    assert_eq!((answer.count, answer.solutions().len()), (96, 2));
}

#[test]
fn a_stopped_search_gives_no_count() {
    let puzzle = Puzzle::parse("ABCDEFGH+IJKLMNOP=QRSTUVWX", &options(36, false, &[])).unwrap();
    assert!(matches!(puzzle.solve(0, &|| true), Err(Error::TimeLimit(_))));
}

#[test]
fn a_request_in_json_gets_its_report_in_json() {
    let request = r#"{"puzzle": "A + ? = 1B", "options": {"given": [["a", 2]]}, "limit": 1}"#;
    let report = serde_json::from_str::<Request>(request).unwrap().answer(&|| false).unwrap();
    let expected =
        r#"{"puzzle":"A + ? = 1B","base":10,"count":2,"solutions":[{"?1":8,"A":2,"B":0}]}"#;
    assert_eq!(serde_json::to_string(&report).unwrap(), expected);
}
