//! The hourglass solver against known answers and against plain brute force.

mod input;
mod plain;

use quader_solvers_small::hourglass::{
    Answer, Minimize, Minutes, Obstacle, Options, Plan, Puzzle, Request, solve,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

fn options(prep: bool, minimize: Minimize, memory_limit: usize) -> Options {
    Options { prep, minimize, memory_limit }
}

fn ample(prep: bool, minimize: Minimize) -> Options {
    options(prep, minimize, Options::default().memory_limit)
}

fn answer(glasses: &[u64], target: u64, options: &Options) -> Answer {
    let glasses: Vec<Minutes> = glasses.iter().map(|&glass| glass.into()).collect();
    solve(&Puzzle::new(&glasses, target.into()).unwrap(), options, &|| false).unwrap()
}

fn plan(glasses: &[u64], target: u64, options: &Options) -> Plan {
    match answer(glasses, target, options) {
        Answer::Plan(plan) => plan,
        other => panic!("{glasses:?} for {target}: {other:?}"),
    }
}

/// The waits and preparation of the best plan, found by following it tick by tick.
fn best(glasses: &[u64], target: u64, prep: bool, minimize: Minimize) -> Option<(u64, u64)> {
    match answer(glasses, target, &ample(prep, minimize)) {
        Answer::Plan(plan) => {
            assert!(plan.shortest);
            Some(plain::follow(glasses, target, &plan))
        }
        Answer::Impossible(_) => None,
        Answer::Undecided => panic!("{glasses:?} for {target} is undecided"),
    }
}

fn random_glasses(rng: &mut Pcg64, most: usize, largest: u64) -> Vec<u64> {
    (0..rng.random_range(1..=most)).map(|_| rng.random_range(1..=largest)).collect()
}

#[test]
fn every_known_answer_is_reproduced() {
    let rows: Vec<_> = include_str!("known.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 324);
    for row in rows {
        let cells: Vec<_> = row.split('\t').collect();
        let number = |column: usize| cells[column].parse::<u64>().unwrap();
        let glasses: Vec<_> = cells[0].split(' ').map(|glass| glass.parse().unwrap()).collect();
        for (minimize, column) in [(Minimize::Steps, 4), (Minimize::Prep, 6)] {
            let known = (cells[3] == "yes").then(|| (number(column), number(column + 1)));
            assert_eq!(best(&glasses, number(1), cells[2] == "yes", minimize), known, "{row}");
        }
    }
}

#[test]
fn best_plans_equal_those_of_brute_force() {
    let mut rng = Pcg64::seed_from_u64(1);
    for (cases, most, largest, longest) in [(40, 2, 20, 100), (20, 3, 11, 30), (5, 4, 6, 12)] {
        for _ in 0..cases {
            let glasses = random_glasses(&mut rng, most, largest);
            for (prep, minimize) in
                [(false, Minimize::Steps), (true, Minimize::Steps), (true, Minimize::Prep)]
            {
                let known = plain::best_for_each_target(&glasses, longest, prep, minimize);
                for (target, known) in (0..).zip(known) {
                    let found = best(&glasses, target, prep, minimize);
                    assert_eq!(found, known, "{glasses:?} for {target}, {prep}, {minimize:?}");
                }
            }
        }
    }
}

#[test]
fn a_stopped_search_decides_nothing() {
    let puzzle = Puzzle::new(&[4.into(), 7.into()], 9.into()).unwrap();
    let answer = solve(&puzzle, &ample(false, Minimize::Steps), &|| true);
    assert!(matches!(answer, Ok(Answer::Undecided)));
}

#[test]
fn a_memory_limit_never_gives_a_wrong_answer() {
    let mut rng = Pcg64::seed_from_u64(2);
    let (mut constructed, mut undecided) = (0, 0);
    for _ in 0..600 {
        let glasses = random_glasses(&mut rng, 4, 30);
        let (target, prep) = (rng.random_range(1..100), rng.random());
        let limit = [0, 8_000, 16_000][rng.random_range(0..3)];
        let truth = best(&glasses, target, prep, Minimize::Steps);
        match answer(&glasses, target, &options(prep, Minimize::Steps, limit)) {
            Answer::Plan(plan) => {
                let (found, truth) = (plain::follow(&glasses, target, &plan), truth.unwrap());
                assert!(if plan.shortest { found == truth } else { found >= truth });
                assert!(prep || found.1 == 0);
                constructed += usize::from(!plan.shortest);
            }
            Answer::Impossible(obstacle) => {
                assert_eq!(truth, None);
                let prepared = best(&glasses, target, true, Minimize::Steps);
                assert_eq!(obstacle.prep_would_help(), prepared.is_some());
            }
            Answer::Undecided => {
                assert!(!prep);
                undecided += 1;
            }
        }
    }
    assert!(constructed > 100 && undecided > 10, "{constructed} and {undecided}");
}

#[test]
fn a_bezout_plan_may_need_every_glass() {
    // No two of these have 1 as their greatest common divisor.
    for target in 1..40 {
        let plan = plan(&[6, 10, 15], target, &options(true, Minimize::Steps, 0));
        assert!(!plan.shortest);
        plain::follow(&[6, 10, 15], target, &plan);
    }
}

#[test]
fn the_largest_glasses_get_a_bezout_plan_in_short_form() {
    // With a = 2k - 1 and b = 2k + 1, 1 = k * a - (k - 1) * b.
    let k = 499_999_999_999_999_999;
    let plan = plan(&[2 * k - 1, 2 * k + 1], 1, &options(true, Minimize::Steps, 100_000));
    assert_eq!((plan.waits, plan.shortest), (u128::from(2 * k - 1), false));
    assert_eq!(plan.prep_time.numerator(), u128::from(k - 1) * u128::from(2 * k + 1));
    assert_eq!(plan.timeline.len(), 3);
}

#[test]
fn long_targets_get_shortest_plans_in_little_memory() {
    let small = options(false, Minimize::Steps, 100_000);
    // 75 * 997 + 25 * 1009, and 99 waits last at most 99,891.
    let hundred = plan(&[997, 1009], 100_000, &small);
    assert!(hundred.shortest);
    assert_eq!(plain::follow(&[997, 1009], 100_000, &hundred), (100, 0));

    let sevens = 10u64.pow(16);
    let endless = plan(&[4, 7], 7 * sevens + 4, &small);
    assert_eq!((endless.waits, endless.shortest), (u128::from(sevens) + 1, true));
}

#[test]
fn each_obstacle_is_named() {
    let obstacle = |glasses: &[u64], target| answer(glasses, target, &Options::default());
    assert_eq!(obstacle(&[6, 10], 3), Answer::Impossible(Obstacle::NotAMultipleOf(2.into())));
    assert_eq!(obstacle(&[7, 4], 1), Answer::Impossible(Obstacle::EndsBefore(4.into())));
    assert_eq!(obstacle(&[4, 7], 5), Answer::Impossible(Obstacle::Exhausted));
}

#[test]
fn a_long_shortest_plan_is_put_into_short_form() {
    let plan = plan(&[103, 203], 1, &ample(true, Minimize::Steps));
    let known = plain::best_for_each_target(&[103, 203], 1, true, Minimize::Steps)[1];
    assert_eq!(Some(plain::follow(&[103, 203], 1, &plan)), known);
    assert!(plan.waits > 100 && plan.timeline.len() < 10, "{plan:?}");
}

#[test]
fn plans_for_numbers_of_any_size_pass_their_replay() {
    let mut rng = Pcg64::seed_from_u64(4);
    for _ in 0..500 {
        let largest = 10u64.pow(rng.random_range(1..=18));
        let glasses = random_glasses(&mut rng, 5, largest);
        let gcd = glasses.iter().fold(0, |gcd, &glass| num_integer::gcd(gcd, glass));
        let longest = 10u64.pow(rng.random_range(1..=18));
        let target = rng.random_range(0..=longest) / gcd * gcd;
        let plan = plan(&glasses, target, &options(true, Minimize::Steps, 20_000));
        let end = plan.timeline.last().unwrap().time;
        assert_eq!(end.numerator() - plan.prep_time.numerator(), target.into());
    }
}

#[test]
fn many_glasses_need_little_memory_for_a_short_plan() {
    let primes = [3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
    for minimize in [Minimize::Steps, Minimize::Prep] {
        let plan = plan(&primes, 1, &options(true, minimize, 50_000_000));
        assert!(plan.shortest);
        assert_eq!(plain::follow(&primes, 1, &plan), (3, 5));
    }
}

#[test]
fn searching_few_glasses_at_a_time_misses_no_plan() {
    for (glasses, longest, prep, minimize) in [
        ([5, 7, 8, 10, 11], 16, false, Minimize::Steps),
        ([2, 2, 2, 4, 5], 3, true, Minimize::Steps),
        ([2, 2, 2, 4, 5], 3, true, Minimize::Prep),
    ] {
        let known = plain::best_for_each_target(&glasses, longest, prep, minimize);
        for (target, known) in (0..).zip(known) {
            assert_eq!(best(&glasses, target, prep, minimize), known, "{glasses:?} for {target}");
        }
    }
}

#[test]
fn generated_riddles_are_all_targets_that_take_so_many_waits_and_a_trick() {
    let generate = |glasses: [&str; 2], prep| {
        let (glasses, options) = (glasses.map(String::from).into(), ample(prep, Minimize::Steps));
        let (found, _) = Request { glasses, target: None, options }.generate(4, None).unwrap();
        Vec::from_iter(found.iter().map(|riddle| riddle.puzzle.target().numerator()))
    };
    for prep in [false, true] {
        let known = plain::best_for_each_target(&[4, 7], 40, prep, Minimize::Steps);
        let takes_four = |&target: &u128| known[target as usize].is_some_and(|best| best.0 == 4);
        let is_tricky =
            |&target: &u128| (0..=4).all(|sevens| 7 * sevens + 4 * (4 - sevens) != target);
        let targets = generate(["4", "7"], prep);
        assert_eq!(targets, Vec::from_iter((1..=40).filter(takes_four).filter(is_tricky)));
        assert!(targets.contains(&9) && !targets.contains(&28));
    }
    assert_eq!(generate(["3", "3"], false), [12], "where none needs a trick, all are given");
}
