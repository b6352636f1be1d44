//! Exact covers from `.dlx` files, against a plain solver.

use quader_engine::{
    Counting, Error, Isa, Kernel, Listing, Options, Packing, Piece, Puzzle, Target, builtin, format,
};
use rand::prelude::*;
use rand_pcg::Pcg64;

/// An item and its colour.
type Entry = (usize, Option<u8>);

struct Problem {
    primary: usize,
    items: usize,
    options: Vec<Vec<Entry>>,
}

impl Problem {
    /// With `pieces`, each option has one of that many first items, and as many others as its like.
    fn random(random: &mut Pcg64, pieces: usize, colours: u8, options: usize) -> Self {
        let sizes = Vec::from_iter((0..pieces).map(|_| random.random_range(1..=3)));
        let (primary, items) = match sizes.iter().sum::<usize>() {
            0 => (random.random_range(1..=8), random.random_range(8..=14)),
            volume => {
                let mut slack = || random.random_range(0..3) / 2;
                (pieces + volume - slack(), pieces + volume + slack())
            }
        };
        let option = |_| {
            let piece = (pieces > 0).then(|| random.random_range(0..pieces));
            let size = piece.map_or_else(|| random.random_range(2..=5), |piece| sizes[piece]);
            let others = (pieces..items).choose_multiple(random, size);
            let entry = |item| {
                (
                    item,
                    Some(random.random_range(0..=colours)).filter(|&it| it > 0 && item >= primary),
                )
            };
            piece.into_iter().chain(others).map(entry).collect()
        };
        Self { primary, items, options: (0..options).map(option).collect() }
    }

    fn text(&self) -> String {
        let item = |item| format!("{}i{item} ", if item == self.primary { "| " } else { "" });
        let entry = |&(item, colour): &Entry| match colour {
            Some(colour) => format!("i{item}:{colour} "),
            None => format!("i{item} "),
        };
        let options = self.options.iter().map(|it| it.iter().map(entry).collect::<String>() + "\n");
        (0..self.items).map(item).chain(["\n".into()]).chain(options).collect()
    }

    fn solutions(&self) -> Vec<Vec<usize>> {
        let having = |item| {
            Vec::from_iter(
                (0..self.options.len()).filter(|&it| self.options[it].contains(&(item, None))),
            )
        };
        let having = Vec::from_iter((0..self.primary).map(having));
        let (mut solutions, mut stack) = (Vec::new(), vec![(Vec::new(), vec![None; self.items])]);
        while let Some((mut chosen, taken)) = stack.pop() {
            let Some(next) = taken[..self.primary].iter().position(Option::is_none) else {
                chosen.sort_unstable();
                solutions.push(chosen);
                continue;
            };
            let fits = |&(item, colour): &Entry| {
                taken[item].is_none_or(|other| colour.is_some() && colour == other)
            };
            for &option in having[next].iter().filter(|&&it| self.options[it].iter().all(fits)) {
                let mut taken = taken.clone();
                self.options[option].iter().for_each(|&(item, colour)| taken[item] = Some(colour));
                stack.push(([&chosen[..], &[option]].concat(), taken));
            }
        }
        solutions.sort_unstable();
        solutions
    }

    /// Gives the number of solutions.
    fn check(&self) -> usize {
        let (text, expected) = (self.text(), self.solutions());
        let puzzle = read(&text);
        for kernel in Kernel::NAMES.iter().map(|name| name.parse().unwrap()) {
            match count(&puzzle, kernel) {
                Err(Error::Unsupported(_)) if ![Kernel::Auto, Kernel::Bitset].contains(&kernel) => {
                }
                count => assert_eq!(count.unwrap(), expected.len() as u128, "{kernel}\n{text}"),
            }
        }
        let options = Options { isa: Some(Isa::Portable), ..Options::default() };
        let listed = crate::list(
            &puzzle,
            Listing { limit: Some(u64::MAX), ..Listing::default() },
            &options,
            0,
        );
        let mut found = Vec::from_iter(
            listed.iter().map(|it| Vec::from_iter(it.placed.iter().map(|it| it.piece))),
        );
        found.sort_unstable();
        assert_eq!(found, expected, "{text}");
        found.len()
    }
}

fn read(text: &str) -> Puzzle {
    format::read(text.as_bytes(), "test.dlx").unwrap().remove(0).puzzle.unwrap()
}

fn count(puzzle: &Puzzle, kernel: Kernel) -> Result<u128, Error> {
    let options = Options { kernel, ..Options::default() };
    Ok(crate::figures(&crate::counted(puzzle, Counting::default(), &options)?).1)
}

fn converted(puzzle: &Puzzle) -> Result<Puzzle, String> {
    let mut text = Vec::new();
    format::write_dlx(&mut text, puzzle).map_err(|error| error.to_string())?;
    Ok(read(str::from_utf8(&text).unwrap()))
}

#[test]
fn random_exact_covers_have_the_plain_solutions() {
    let (mut random, mut solvable) = (Pcg64::seed_from_u64(1), [0; 3]);
    for round in 0..300 {
        let (pieces, colours) = [(0, 0), (0, 2), (random.random_range(1..=4), 0)][round % 3];
        let options = random.random_range(0..40);
        solvable[round % 3] +=
            Problem::random(&mut random, pieces, colours, options).check().min(1);
    }
    assert!(solvable.iter().all(|&some| some > 30), "{solvable:?}");
}

/// These are large enough for tables that shrink more than once.
#[test]
fn large_coloured_covers_have_the_plain_solutions() {
    let mut random = Pcg64::seed_from_u64(2);
    for (letters, words) in [(6, 40), (16, 120)] {
        let word = |_| -> [u8; 3] { std::array::from_fn(|_| random.random_range(1..=letters)) };
        let words = Vec::from_iter((0..words).map(word));
        let option = |slot: usize, (number, word): (usize, &[u8; 3])| {
            // Slots go across and down in turn.
            let cell =
                |at| if slot.is_multiple_of(2) { 3 * (slot / 2) + at } else { 3 * at + slot / 2 };
            let cells = (0..3).map(|at| (6 + cell(at), Some(word[at])));
            cells.chain([(slot, None), (15 + number, None)]).collect()
        };
        let options =
            (0..6).flat_map(|slot| words.iter().enumerate().map(move |it| option(slot, it)));
        let problem = Problem { primary: 6, items: 15 + words.len(), options: options.collect() };
        assert!(problem.check() > 0);
    }
}

/// Options that a forced one rules out spread the others so thinly that their columns become lists.
#[test]
fn padded_covers_have_the_plain_counts() {
    let (mut random, mut solutions) = (Pcg64::seed_from_u64(5), 0);
    for _ in 0..12 {
        let problem = Problem::random(&mut random, 0, 3, 40);
        let padding = "i0 dead\n".repeat(100);
        let text = problem.text().replacen(
            '\n',
            if problem.primary < problem.items { "dead\r" } else { "| dead\r" },
            1,
        );
        let text = text.replace('\n', &format!("\n{padding}")).replace('\r', "\nforced dead\n");
        let expected = problem.solutions().len() as u128;
        assert_eq!(count(&read(&format!("forced {text}")), Kernel::Bitset).unwrap(), expected);
        solutions += expected;
    }
    assert!(solutions > 20, "{solutions}");
}

#[test]
fn eleven_queens_and_langford_pairs_have_their_published_counts() {
    let queen =
        |(x, y): (usize, usize)| [x, 11 + y, 22 + x + y, 53 + x - y].map(|it| (it, None)).into();
    let options = (0..121).map(|at| queen((at / 11, at % 11))).collect();
    let queens = Problem { primary: 22, items: 64, options };
    assert_eq!(count(&read(&queens.text()), Kernel::Auto).unwrap(), 2680);

    let pairs = |gap: usize| {
        (11..31 - gap).map(move |at| [gap, at, at + gap + 2].map(|it| (it, None)).into())
    };
    let langford = Problem { primary: 33, items: 33, options: (0..11).flat_map(pairs).collect() };
    for kernel in [Kernel::Auto, Kernel::Bitset] {
        assert_eq!(count(&read(&langford.text()), kernel).unwrap(), 2 * 17_792);
    }
}

#[test]
fn a_converted_puzzle_has_a_solution_for_each_packing() {
    assert_eq!(
        count(&converted(&builtin::puzzle("soma").unwrap()).unwrap(), Kernel::Auto).unwrap(),
        11_520
    );
    let (mut random, mut written) = (Pcg64::seed_from_u64(3), 0);
    for _ in 0..300 {
        let mut target = Target::cuboid(3, random.random_range(2..=3), 1).unwrap();
        let share = random.random_range(0..3);
        target.cells.iter_mut().for_each(|cell| cell.optional = random.random_ratio(share, 4));
        let piece = |length| {
            let bar = Piece::new("a bar", (0..length).map(|x| [x, 0, 0]));
            let ranges = [(1, 1), (0, 1), (0, 9), (0, 9), (2, 2), (1, 3)];
            let (min, max) = *ranges.choose(&mut random).unwrap();
            bar.copies(min, max)
        };
        let mut puzzle = Puzzle::new("bars", target, (1..=3).map(piece).collect());
        puzzle.max_holes = random.random_ratio(1, 4).then_some(1);
        let expected = count(&puzzle, Kernel::Reference).unwrap();
        match converted(&puzzle) {
            Ok(cover) => {
                assert_eq!(count(&cover, Kernel::Auto).unwrap(), expected, "{puzzle:?}");
                let is_plain = cover.exact_cover.is_some_and(|it| it.multiplicities.is_empty());
                assert!(
                    !is_plain || count(&puzzle, Kernel::Bitset).unwrap() == expected,
                    "{puzzle:?}"
                );
                written += usize::from(expected > 0);
            }
            Err(cause) => assert!(cause.starts_with("a .dlx file "), "{cause}"),
        }
    }
    assert!(written > 20, "{written}");
}

#[test]
fn a_bad_file_gets_its_line_and_cause() {
    for (text, message) in [
        ("| nothing\n", "x.dlx: the file has no items"),
        ("a | b | c", "x.dlx, line 1: the line of items has | twice"),
        ("\na b a", "x.dlx, line 2: the line of items has \"a\" twice"),
        ("a:1", "x.dlx, line 1: the name of item \"a:1\" may not have ':'"),
        ("a\n| note\nA", "x.dlx, line 3: \"A\" is not one of the items in line 1"),
        ("a\na a", "x.dlx, line 2: the option has \"a\" twice"),
        ("a | b\na:1", "x.dlx, line 2: \"a\" is primary, so it takes no colour"),
        ("a | b\na b:", "x.dlx, line 2: \"b:\" has no printable colour after its :"),
    ] {
        assert_eq!(format::read(text.as_bytes(), "x.dlx").unwrap_err().to_string(), message);
    }
}

#[test]
fn a_mangled_file_is_refused_or_survives_a_round_trip() {
    const FILE: &[u8] = b"| a note\nA B C | X Y\nA B X:0 Y\nA C X:1 Y:1\nY:1\nB X:1\nC Y:1\n";
    let (mut random, mut read) = (Pcg64::seed_from_u64(4), 0);
    for _ in 0..3000 {
        let mut bytes = FILE.to_vec();
        for _ in 0..random.random_range(1..4) {
            let (at, any) = (random.random_range(0..bytes.len()), random.random());
            let byte = *b"|: \n\r\tAX1".choose(&mut random).unwrap();
            let new = [None, Some(byte), Some(byte), Some(any)].choose(&mut random).copied();
            bytes.splice(at..at + random.random_range(0..2), new.flatten());
        }
        match format::read(&bytes, "test.dlx").and_then(|mut all| all.remove(0).puzzle) {
            Ok(puzzle) => {
                assert_eq!(converted(&puzzle).unwrap(), puzzle, "{}", bytes.escape_ascii());
                count(&puzzle, Kernel::Auto).unwrap();
                read += 1;
            }
            Err(error) => assert!(error.to_string().starts_with("test.dlx"), "{error}"),
        }
    }
    assert!((300..2700).contains(&read), "{read}");
}

#[test]
fn many_forced_options_change_no_solution() {
    let (mut random, mut solvable) = (Pcg64::seed_from_u64(4), 0);
    for round in 0..60 {
        let (chain, small) = (140, Problem::random(&mut random, 0, 2 * (round % 2), 30));
        let shifted = |option: &Vec<Entry>| option.iter().map(|it| (chain + it.0, it.1)).collect();
        let mut options: Vec<Vec<Entry>> = small.options.iter().map(shifted).collect();
        // Some of the forced options reach into the small problem.
        let mut forced = Vec::from_iter((0..chain).map(|item| vec![(item, None)]));
        for option in forced.iter_mut().step_by(60) {
            option.extend(options.choose(&mut random).unwrap().last());
        }
        options.extend(forced);
        // These options fall once the first is placed, which forces more.
        options[30].push((1, None));
        options.remove(31);
        options.extend((2..chain).step_by(3).map(|item| vec![(1, None), (item, None)]));
        let (primary, items) = (chain + small.primary, chain + small.items);
        solvable += Problem { primary, items, options }.check().min(1);
    }
    assert!((5..55).contains(&solvable), "{solvable}");
}

/// With a whole node for each forced row, these would take minutes.
#[test]
fn forced_rows_are_placed_at_once() {
    let options = (0..30_000).map(|item| vec![(item, None)]).collect();
    let puzzle = read(&Problem { primary: 30_000, items: 30_000, options }.text());
    assert_eq!(count(&puzzle, Kernel::Auto).unwrap(), 1);

    let fixed = |at| format!("piece P{at} box 1x1 fixed at {},{}\n", at % 100, at / 100);
    let fixed = String::from_iter((0..4000).map(fixed));
    // Sixty cells beside them, in a box of 3x20.
    let rows = ["#".repeat(103) + "\n", "#".repeat(100) + "\n"];
    let beside =
        format!("target\n{}{}{fixed}pieces pentominoes\n", rows[0].repeat(20), rows[1].repeat(20));
    // Lone dominoes keep all symmetries of that box.
    let lone = "##.".repeat(100);
    let empty = ".".repeat(300);
    let around = format!(
        "target\n{empty}{0}\n{lone}{0}{1}\n{empty}{0}\npiece D copies 200\n##\npieces pentominoes\n",
        "#".repeat(20),
        ".##".repeat(100)
    );
    for (text, solutions) in [(beside, 8), (around, 2)] {
        let puzzle =
            format::read(text.as_bytes(), "test.quader").unwrap().remove(0).puzzle.unwrap();
        let answer = crate::counted(&puzzle, Counting::default(), &Options::default()).unwrap();
        assert_eq!(crate::figures(&answer), (solutions, 8));
        for limit in [None, Some(100)] {
            let listing = Listing { limit, ..Listing::default() };
            let listed = crate::list(&puzzle, listing, &Options::default(), 0);
            assert_eq!(listed.len() as u128, solutions);
            let cells = |it: &Packing| it.placed.iter().map(|it| it.cells.len()).sum::<usize>();
            assert!(listed.iter().all(|it| cells(it) == puzzle.target.cells.len()));
        }
    }
}
