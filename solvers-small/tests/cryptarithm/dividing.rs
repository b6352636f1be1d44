//! Remainders and long divisions, against division done the ordinary way.

use quader_solvers_small::cryptarithm::Puzzle;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::cryptarithm::parse;

/// The rows have `/` for a line break, and `:` for "divided by".
fn drawn(rows: &str) -> Puzzle {
    parse(&rows.replace('/', "\n")).unwrap_or_else(|error| panic!("{rows}: {error}"))
}

fn filled(puzzle: &Puzzle) -> Vec<String> {
    let answer = puzzle.solve(usize::MAX, &|| false).unwrap();
    let mut all: Vec<_> =
        answer.solutions().into_iter().map(|digits| puzzle.fill(digits)).collect();
    all.sort();
    all
}

#[test]
fn a_remainder_is_read_however_it_is_announced() {
    for result in ["D R E", "D r E", "DrE", "D RE", "D rem E", "D Rest E", "D (R E)", "D R: E"] {
        let puzzle = parse(&format!("AB / C = {result}")).unwrap();
        assert_eq!(puzzle.to_string(), "AB / C = D remainder E", "{result}");
    }
    for (text, standard) in [
        ("1? : A = 3R2", "1? / A = 3 remainder 2"),
        ("ARE / R = BR R A", "ARE / R = BR remainder A"),
        ("A B C / D = E F r G", "ABC / D = EF remainder G"),
        ("ABCD / C = DRE", "ABCD / C = DRE"),
        ("AB + C = D R E", "AB + C = DRE"),
    ] {
        assert_eq!(parse(text).unwrap().to_string(), standard);
    }
}

#[test]
fn a_remainder_is_less_than_the_divisor() {
    let divisions =
        (10..100).flat_map(|ab| (1..10).map(move |c| [ab / 10, ab % 10, c, ab / c, ab % c]));
    let differ = |all: &[u32; 5]| all[3] < 10 && (0..5).all(|i| !all[..i].contains(&all[i]));
    let spell = |[a, b, c, d, e]: [u32; 5]| format!("{a}{b} / {c} = {d} remainder {e}");
    let expected: Vec<_> = divisions.filter(differ).map(spell).collect();
    assert_eq!(filled(&parse("AB / C = D R E").unwrap()), expected);
    assert_eq!(filled(&parse("17 / 5 = 2 R 7").unwrap()), [""; 0]);
}

#[test]
fn a_long_division_is_read_as_each_country_lays_it_out() {
    let body = "/ FFN/ ---/  ENH/  ENV/  ---/    F";
    for rows in [
        format!("   KV/ ----/SE ) FKTH{body}"),
        format!("   KV R F/ ____/SE|FKTH{}", body.replace('-', "_").replace("    F", "")),
        format!("  K V/S E ⟌ F K T H{body}"),
        format!("SE ) FKTH ( KV{body}"),
        "FKTH : SE = KV Rest F/-FFN/ENH/-ENV".into(),
        "FKTH | SE/FFN  |---/---  | KV/ENH/ENV/---/F".into(),
    ] {
        let puzzle = drawn(&rows);
        assert_eq!(puzzle.to_string(), "FKTH / SE = KV remainder F | FFN | ENH - ENV", "{rows}");
        assert_eq!(filled(&puzzle), ["4729 / 63 = 75 remainder 4 | 441 | 319 - 315"]);
    }
}

#[test]
fn the_indents_of_a_skeleton_show_the_zeros_of_its_quotient() {
    // The division of the solitary 8, published with the one solution 10020316 / 124 = 80809.
    let rows = "       **8**/    --------/***)********/     ***/    ----/      ****/       ***/      ----/        ****/        ****/        ----";
    for mark in ["*", "x", "?"] {
        let expected = "10020316 / 124 = 80809 | 992 | 0 | 1003 - 992 | 0 | 1116 - 1116";
        assert_eq!(filled(&drawn(&rows.replace('*', mark))), [expected], "{mark}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_by_its_name() {
    for (rows, name) in [
        ("SE ) FKTH/FFN/---/ENH/ENV/---/F", "long division needs its quotient"),
        ("KVV/SE ) FKTH/FFN/---/ENH/ENV/---/F", "indent each row"),
        ("KV/SE ) FKTH/FFN/---/EN/ENH/ENV/---/F", "in a long division"),
        ("AB : C + F = D R E", "a remainder follows"),
        ("AB : C = D ... E", "write a remainder as"),
    ] {
        let error = parse(&rows.replace('/', "\n")).unwrap_err().to_string();
        assert!(error.contains(name), "{rows}: {error}");
    }
    assert!(parse("AB / C = D R E").unwrap().explain().is_err());
}

/// As it is done on paper, one place after another.
fn worked(dividend: u32, divisor: u32) -> String {
    let (quotient, remainder) = (dividend / divisor, dividend % divisor);
    let mut line = format!("{dividend} / {divisor} = {quotient} remainder {remainder}");
    let (mut left, mut has_begun) = (0, false);
    for digit in dividend.to_string().chars() {
        left = 10 * left + digit.to_digit(10).unwrap();
        let product = left / divisor * divisor;
        line += &match (has_begun, product) {
            (false, 0) => continue,
            (false, _) => format!(" | {product}"),
            (true, 0) => " | 0".into(),
            (true, _) => format!(" | {left} - {product}"),
        };
        (left, has_begun) = (left - product, true);
    }
    line
}

#[test]
fn random_skeletons_have_exactly_the_solutions_that_trying_all_finds() {
    let mut rng = Pcg64::seed_from_u64(3);
    let all: Vec<_> = (1000..3000).flat_map(|a| (2..40).map(move |b| worked(a, b))).collect();
    for _ in 0..60 {
        let line = &all[rng.random_range(0..all.len())];
        // The first place stays and the divisor is given, so that all solutions are in the list.
        let (dividend, rest) = line.split_at(line.find('=').unwrap());
        let mut hide =
            |c: char| if matches!(c, '1'..='9') && rng.random_bool(0.8) { '?' } else { c };
        let rest: String = rest.chars().map(&mut hide).collect();
        let puzzle = parse(&format!("{}???{}{rest}", &dividend[..1], &dividend[4..])).unwrap();
        let pattern = puzzle.to_string();
        let fits = |line: &&String| {
            line.len() == pattern.len()
                && line
                    .bytes()
                    .zip(pattern.bytes())
                    .all(|(a, b)| a == b || b == b'?' && a.is_ascii_digit())
        };
        let mut expected: Vec<_> = all.iter().filter(fits).cloned().collect();
        expected.sort();
        // Rows that subtract 0 fit the blanks as well, but the list leaves such rows out.
        let mut found = filled(&puzzle);
        found.retain(|line| !line.contains("- 0"));
        assert_eq!(found, expected, "{pattern}");
        let again = parse(&puzzle.rows().unwrap()).unwrap();
        assert_eq!(again.to_string(), pattern);
    }
}
