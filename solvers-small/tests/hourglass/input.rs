//! Reading times and making puzzles of them.

use quader_solvers_small::hourglass::{
    Answer, Minutes, Options, ParseMinutesError, Puzzle, PuzzleError, solve,
};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

fn puzzle(glasses: &str, target: &str) -> Result<Puzzle, PuzzleError> {
    let glasses: Vec<_> = glasses.split_whitespace().map(|glass| glass.parse().unwrap()).collect();
    Puzzle::new(&glasses, target.parse().unwrap())
}

#[test]
fn times_are_read_exactly() {
    for (text, shown) in [
        ("40", "40"),
        ("2.5", "2.5"),
        ("2,50", "2.5"),
        (" 7 / 2 ", "3.5"),
        ("+.1", "0.1"),
        ("0,125", "0.125"),
        ("1.500", "1.5"),
        ("4,", "4"),
        ("2/6", "1/3"),
        ("-0", "0"),
        ("1:30", "1.5"),
        ("1:02:20", "187/3"),
        ("90s", "1.5"),
        ("1m30", "1.5"),
        ("1 Min 20 sec", "4/3"),
        ("1,5h", "90"),
        ("7'30\"", "7.5"),
        ("2½", "2.5"),
        ("1.000000000000000001", "1.000000000000000001"),
    ] {
        assert_eq!(text.parse::<Minutes>().unwrap().to_string(), shown);
    }
}

#[test]
fn bad_times_are_refused_with_the_cause() {
    use ParseMinutesError::*;
    for (texts, cause) in [
        (&["", ".", "four", "1e3", "1/", "/2", "1/2/3", "1.5/2", "4,7,9", "--4"][..], Malformed),
        (&["4:7", "1:60", "1:", "s", "30s1m", "1m1m", "4 7", "1:00:00:00"], Malformed),
        (&["-4", "−2.5", "-7/2"], Negative),
        (&["1/0", "0/0"], ZeroDenominator),
        (&["1,009", "100,000"], AmbiguousComma),
        (&["1000000000000000000", "0.0000000000000000001"], TooManyDigits),
    ] {
        for text in texts {
            assert_eq!(text.parse::<Minutes>(), Err(cause.clone()), "{text}");
        }
    }
}

#[test]
fn random_text_is_refused_or_survives_a_round_trip() {
    let parts = ["0", "1", "7", "999999999", "000000000", ".", ",", "/", "-", "+", " ", "−", "½"];
    let mut rng = Pcg64::seed_from_u64(3);
    let mut read = 0;
    for _ in 0..20_000 {
        let length = rng.random_range(0..7);
        let text: String = (0..length).map(|_| *parts.choose(&mut rng).unwrap()).collect();
        if let Ok(minutes) = text.parse::<Minutes>() {
            assert_eq!(minutes.to_string().parse(), Ok(minutes), "{text}");
            read += 1;
        }
    }
    assert!(read > 1000);
}

#[test]
fn bad_puzzles_are_refused_with_the_cause() {
    assert_eq!(puzzle("", "1"), Err(PuzzleError::NoGlasses));
    assert_eq!(puzzle("4 0", "1"), Err(PuzzleError::ZeroCapacity(1)));
    assert_eq!(puzzle(&"1 ".repeat(13), "1"), Err(PuzzleError::TooManyGlasses(13)));
    assert_eq!(puzzle("1/10000000019 1/10000000033", "1"), Err(PuzzleError::TooFine));
    assert_eq!(puzzle("999999999999999999", "0.5"), Err(PuzzleError::TooFine));
}

#[test]
fn fractions_give_the_plan_of_whole_numbers_scaled() {
    let answer = solve(&puzzle("2/3 7/6", "1,5").unwrap(), &Options::default(), &|| false).unwrap();
    let Answer::Plan(plan) = answer else { panic!("{answer:?}") };
    let times: Vec<_> = plan.timeline.iter().map(|moment| moment.time.to_string()).collect();
    assert_eq!(times, ["0", "2/3", "7/6", "4/3", "1.5"]);
}
