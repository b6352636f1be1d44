//! Explanations.

use quader_solvers_small::cryptarithm::{
    Error, Explanation, Grade, Options, Puzzle, Request, Riddle, Selection, StepKind, Unknown,
    WordList,
};

use crate::cryptarithm::random::Maker;
use crate::cryptarithm::{known, options, parse, proof, sorted_solutions};

/// The solutions come from the search, which other tests compare with brute force.
fn check(puzzle: &Puzzle, options: &Options, explanation: &Explanation) -> Result<usize, String> {
    let solutions = sorted_solutions(&puzzle.solve(usize::MAX, &|| false).unwrap());
    proof::check(puzzle, options, explanation, &solutions)
}

/// Whether the explanation is finished. A finished one must be a proof.
fn proves(text: &str, options: &Options) -> bool {
    let puzzle = Puzzle::parse(text, options).unwrap();
    let explanation = puzzle.explain().unwrap();
    let finished = explanation.steps.last().unwrap().kind != StepKind::Stopped;
    if finished {
        let longest = check(&puzzle, options, &explanation)
            .unwrap_or_else(|it| panic!("{text} {options:?}: {it}"));
        assert!(longest <= 3 || !puzzle.is_easy(), "{text} is called easy");
    }
    finished
}

#[test]
fn known_sums_are_proved_by_their_stated_reasons() {
    for (text, count) in known().filter(|(text, _)| !text.contains(['*', '/', '^'])) {
        assert!(proves(text, &Options::default()) || count > 100, "{text}");
    }
    assert!(proves("ABCD*4=DCBA", &Options::default()));
    assert!(proves("ABC+D=A", &options(3, false, &[])));
    assert!(proves("AB+C=DE", &options(10, false, &[('A', 0)])));
}

#[test]
fn random_sums_are_proved_by_their_stated_reasons() {
    let finished = (0..500).filter(|&seed| {
        let mut maker = Maker::new(seed);
        let sum = maker.sum();
        proves(&sum.to_string(), &maker.options(&sum))
    });
    assert!(finished.count() > 480);
}

#[test]
fn products_and_blanks_are_proved_by_their_stated_reasons() {
    for text in [
        "TWO*TWO=THREE",
        "A*1000=B000",
        "??*?=1?1",
        "A*B+C=CC",
        "?7+A?=A00",
        "?1? * 3?2 = ?3? | 3?2? | ?2?5 = 1?8?30",
        "AB * B0A = AB | 0 | BC = BCAB",
    ] {
        assert!(proves(text, &Options::default()), "{text}");
    }
    for mut maker in (0..60).map(Maker::small) {
        let product = maker.product();
        let product = maker.with_blanks(product);
        assert!(proves(&product.typed(), &maker.options(&product)));
    }
}

#[test]
fn several_equations_are_proved_by_their_stated_reasons() {
    let fruit = "A+A+A=18; A+B+B=14; B-C=2";
    for text in [fruit, "A*B=24; A-B=5", "AB+BA=CC; A-B=3; C+2*B=11", "A+B=C=D-1; A*B=D+1"] {
        assert!(proves(text, &Options::default()), "{text}");
    }
    let steps = parse(fruit).unwrap().explain().unwrap().steps;
    assert!(
        steps
            .iter()
            .any(|step| step.text == "In equation 1, A + A + A = 18, so 3×A = 18. So A = 6."),
        "{steps:?}"
    );
    for mut maker in (0..100).map(Maker::small) {
        let sums = [maker.sum(), maker.sum()];
        let (text, options) = (format!("{}; {}", sums[0], sums[1]), maker.options(&sums[0]));
        proves(&text, &options);
    }
}

#[test]
fn derivations_with_cases_are_shortened() {
    for (text, most) in [("CROSS+ROADS=DANGER", 100), ("FORTY+TEN+TEN=SIXTY", 25)] {
        let steps = parse(text).unwrap().explain().unwrap().steps.len();
        assert!(steps <= most, "{text} takes {steps} steps");
    }
}

#[test]
fn a_long_multiplication_is_shown_in_its_rows() {
    let explanation = parse("A? * 12 = ?4 | A? = ??4").unwrap().explain().unwrap();
    assert_eq!(explanation.board, "    A ?\n×   1 2\n-------\n    ? 4\n  A ?\n-------\n  ? ? 4");
}

#[test]
fn the_proof_checker_rejects_flawed_explanations() {
    let puzzle = parse("SEND+MORE=MONEY").unwrap();
    let complaint = |spoil: fn(&mut Explanation)| {
        let mut explanation = puzzle.explain().unwrap();
        spoil(&mut explanation);
        check(&puzzle, &Options::default(), &explanation).unwrap_err()
    };
    assert!(complaint(|e| e.steps.swap(2, 3)).starts_with("uses a fact not yet derived"));
    assert!(complaint(|e| e.steps[2].derives[0].values = vec![7]).starts_with("removes a true"));
    assert!(complaint(|e| e.steps[3].columns.clear()).contains("does not follow"));
}

#[test]
fn the_proof_checker_rejects_true_conclusions_with_poor_reasons() {
    let puzzle = parse("APPLE+PEAR=GRAPE").unwrap();
    for (reason, poorer) in [
        ("E + R = E + 10×c1, so R = 10×c1", "R = 10×c1"),
        ("As c3 is 0 or 1, 2×P is 9 or 10", "As c3 is 0 to 9, 2×P is 1 to 10"),
        ("As c3 is 0 or 1, 2×P is 9 or 10. ", ""),
        ("We know that c4 is 0 or 1. ", ""),
        ("The digit 0 is taken by R. ", ""),
        ("The digit 0 is taken by R", "The digit 0 is taken by P"),
        ("says that A = G − 1", "says that A = G"),
        ("gives E + 6 = (G − 1), so", "gives E + 7 = (G − 1), so"),
        ("Rearranged, A = G − 1", "Rearranged, A = G + 1"),
        ("R ends in 0", "R is even"),
    ] {
        let mut explanation = puzzle.explain().unwrap();
        explanation.steps.iter_mut().for_each(|it| it.text = it.text.replace(reason, poorer));
        let verdict = check(&puzzle, &Options::default(), &explanation);
        assert!(verdict.is_err_and(|it| it.contains("does not follow")), "{reason}");
    }
}

#[test]
fn generated_easy_riddles_list_at_most_three_cases_and_join_at_most_two_columns() {
    let words = "ein eins neun nein rein reis eis see tee ei nie sie esel ente nest rest test tante \
        sonne nase hase lesen essen tasse to go out see sea eat tea tree sees test too so on no one";
    let (terms, grades) = (Some(2), vec![Grade::Easy]);
    let easy = Selection { base: 10, terms, grades, sample: None, is_for_sheet: false };
    let mut count = 0;
    let check = &mut |Riddle { puzzle, .. }| {
        assert!(proves(&puzzle, &Options::default()) && parse(&puzzle)?.is_easy());
        let steps = parse(&puzzle)?.explain()?.steps;
        assert!(steps.iter().all(|it| it.kind == StepKind::Carries || it.columns.len() <= 2));
        count += 1;
        Ok(())
    };
    WordList::read(words).0.generate(easy, &|| false, check).unwrap();
    assert!(count >= 15, "{count}");
    assert!(!parse("MELON+PLUM=ORANGE").unwrap().is_easy());
}

#[test]
fn send_more_money_starts_in_the_classic_order_and_shows_each_digit_with_the_carries() {
    let steps = parse("SEND+MORE=MONEY").unwrap().explain().unwrap().steps;
    let mut order = String::new();
    for step in &steps[2..] {
        let before = order.len();
        for fact in &step.derives {
            if let (Unknown::Letter(letter), [digit]) = (fact.unknown, &fact.values[..]) {
                order += &format!("{letter}{digit} ");
            }
        }
        assert_eq!(step.board.is_some(), order.len() > before, "{step:?}");
    }
    assert!(order.starts_with("M1 O0 S9 R8 ") && steps.len() <= 18, "{order}");
    let rows = ["   1 c3 c2 c1     carries", "      S  E  N  D", "+     1  O  R  E"];
    assert!(steps[2].board.as_ref().unwrap().starts_with(&rows.join("\n")));
}

#[test]
fn pictures_that_stand_alone_may_be_whole_numbers() {
    for (text, expected) in [
        ("🍎+🍎+🍎=30; 🍎+🍌+🍌=18; 🍌-🥥=2", &[10, 4, 2][..]),
        ("🍎+🍌=300; 🍌+🥥=250; 🍎+🥥=190; 🍎+🍌*🥥=?", &[120, 180, 70, 12720]),
        ("🍎*🍎=144; 🍎/🍌=3", &[12, 4]),
        ("2*🍎+3*🍌=60; 3*🍎-🍌=24", &[12, 12]),
        ("🍎+🍎=21", &[]),
        ("🍎+🍎=20; 🍎+🍌=5", &[]),
        ("🍎+🍎=20; 🍎+🍌=15; 🍌+🍌=12", &[]),
        ("🍎+🍎=20; 🍌+🍌=0; 🍌/🍌=🍎", &[]),
        ("A+A+A=30", &[]),
    ] {
        let request = Request { puzzle: text.into(), limit: 1, ..Request::default() };
        let report = request.answer(&|| false).unwrap();
        let values = Vec::from_iter(report.solutions().flat_map(|it| Vec::from_iter(it.values())));
        assert_eq!(
            (&values[..], report.answer.count),
            (expected, expected.len().min(1) as u64),
            "{text}"
        );
    }
}

#[test]
fn a_sum_without_solutions_ends_in_a_contradiction() {
    let last = parse("AB+AB=A").unwrap().explain().unwrap().steps.pop().unwrap();
    assert_eq!((last.kind, last.depth), (StepKind::Contradiction, 0));
}

#[test]
fn a_sum_with_very_many_solutions_says_where_it_stops() {
    let steps = parse("A+B+C+D=E+F+G+H").unwrap().explain().unwrap().steps;
    assert_eq!(steps.iter().position(|step| step.kind == StepKind::Stopped), Some(steps.len() - 1));
}

#[test]
fn other_puzzles_are_not_explained() {
    for text in ["A*B*C=D", "A/B=C", "A=B+1;B=C^2", &format!("{0}={0}", "A".repeat(65))] {
        assert!(matches!(parse(text).unwrap().explain(), Err(Error::NotExplained(_))), "{text}");
    }
}
