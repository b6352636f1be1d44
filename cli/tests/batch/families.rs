//! `--box`, `--choose` and `--pieces`.

use super::Folder;

#[test]
fn every_box_of_a_set_gets_a_row() {
    let expected =
        ["tetracubes 2x2x8 | complete 112 1792", "tetracubes 2x4x4 | complete 695 11120"];
    let folder = Folder::with(&[("rod.txt", "piece\n#.#\n")]);
    assert_eq!(folder.rows("--pieces tetracubes --box all", 0), expected);
    assert_eq!(folder.rows("tetracubes --box 2x2x8,2x4x4", 0), expected);
    assert_eq!(folder.rows("rod.txt --box all", 1), ["rod.txt | error null null"]);
    let rings = folder.rows("--pieces tetracubes --box all --wrap x", 1);
    assert_eq!(rings, ["tetracubes | error null null"]);
}

#[test]
fn four_pentominoes_fill_4x5_in_the_published_50_ways() {
    let folder = Folder::with(&[]);
    let rows = folder.json("batch --pieces pentominoes --choose 4 --box 4x5", 0);
    let solutions: u64 = rows.iter().map(|row| row["solutions"].as_u64().unwrap()).sum();
    assert_eq!((rows.len(), solutions), (495, 50));
    assert_eq!(folder.rows("soma --choose 8", 1), ["soma | error null null"]);
}

#[test]
fn each_choice_gets_its_own_boxes() {
    let folder = Folder::with(&[("s.txt", "piece D copies 2\n##\npiece M\n#\n")]);
    let expected = [
        "s.txt D*2 1x4 | complete 1 1",
        "s.txt D*2 2x2 | complete 1 2",
        "s.txt D+M 1x3 | complete 1 2",
    ];
    assert_eq!(folder.rows("--pieces s.txt --choose 2 --box all", 0), expected);
}

#[test]
fn one_set_meets_many_targets() {
    let targets = "puzzle Cube\nbox 3x3x3\npuzzle Slab\nbox 3x9\n";
    let folder = Folder::with(&[("t.txt", targets), ("in", r#"{"name": "c", "box": "3x3x3"}"#)]);
    let expected = [
        "t.txt: Cube | complete 240 11520",
        "t.txt: Slab | complete 0 0",
        "c | complete 240 11520",
    ];
    assert_eq!(folder.rows("--pieces soma t.txt in", 0), expected);
}

#[test]
fn sets_by_expression_have_their_published_counts() {
    let folder = Folder::with(&[]);
    for (args, solutions) in [
        ("pentominoes:Y --copies any --box 5x10", 4),
        ("one-sided-pentominoes --box 3x30", 46),
        ("hexiamonds --box 6x6", 156),
        ("4-hexes --box 4x7", 9),
        ("dominoes --box 1x3 --optional", 1),
    ] {
        assert_eq!(folder.json(&format!("count --pieces {args}"), 0)[0]["solutions"], solutions);
        assert_eq!(folder.json(&format!("batch --pieces {args}"), 0)[0]["solutions"], solutions);
    }
    let [_, note] = folder.run("show pentominoes --one-sided", 0);
    assert!(note.contains("one-sided-pentominoes has both hands of each, 18 pieces"), "{note}");
}

#[test]
fn ranges_give_a_row_for_each_size() {
    let folder = Folder::with(&[]);
    let totals = |boxes: &str| {
        let rows = folder.json(&format!("batch dominoes --copies any --box {boxes}"), 0);
        let row = |row: &serde_json::Value| format!("{}={}", row["name"], row["total"]);
        Vec::from_iter(rows.iter().map(row)).join(" ").replace("dominoes ", "").replace('"', "")
    };
    assert_eq!(totals("2x1..5"), "2x1=1 2x2=2 2x3=3 2x4=5 2x5=8");
    assert_eq!(totals("2..3x3-4"), "2x3=3 2x4=5 3x3=0 3x4=11");
    assert_eq!(totals("2nx2n:1..3,2x2x2"), "2x2=2 4x4=36 6x6=6728 2x2x2=9");
    assert_eq!(totals("nxn+1:1..3,2x(2n-1):1..2"), "1x2=1 2x3=3 3x4=11 2x1=1 2x3=3");
    for boxes in
        ["2xn-1:1..3", "2xn1:1..3", "2x5..1", "2x0..3", "2x1..99999", "nxn", "2x3:1..4", "1..4"]
    {
        folder.run(&format!("batch soma --box {boxes}"), 2);
    }
}

const CALENDAR: &str = "target\n111111\n111111\n2222222\n2222222\n2222222\n2222222\n222\n\
                        piece box 2x3\npieces pentominoes:L,N,P,U,V,Y,Z";

#[test]
fn the_real_dates_of_the_calendar_puzzle_have_24405_solutions() {
    let folder = Folder::with(&[("day", CALENDAR)]);
    let rows = folder.json("batch day --leave", 0);
    assert_eq!((rows.len(), &rows[31 * 2 + 13]["name"]), (372, &"day 3/14".into()));
    let days = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let real = rows.chunks(31).zip(days).flat_map(|(month, days)| &month[..days]);
    assert_eq!(real.map(|row| row["solutions"].as_u64().unwrap()).sum::<u64>(), 24_405);
    assert_eq!(folder.rows("soma --leave", 1), ["soma | error null null"]);
}

#[test]
fn l_trominoes_fill_a_5x5_board_only_round_the_published_nine_cells() {
    let folder = Folder::with(&[]);
    let family = "trominoes:L --copies any --leave --only solvable --box";
    let rows = folder.json(&format!("batch {family} 5x5"), 0);
    let row = |row: &serde_json::Value| format!("{}={}", row["name"], row["total"]);
    let found = Vec::from_iter(rows.iter().map(row)).join(" ").replace("trominoes:L 5x5 ", "");
    assert_eq!(found.replace('"', ""), "1=8 3=16 5=8 11=16 13=32 15=16 21=8 23=16 25=8");
    assert_eq!(folder.rows(&format!("{family} all"), 1), ["trominoes:L | error null null"]);
}

#[test]
fn a_range_counted_together_agrees_with_its_rows_counted_singly() {
    let folder = Folder::with(&[]);
    for family in [
        "dominoes --copies any --box 2..3x1..9",
        "3-ominoes --copies 0-3 --box 3..7x3",
        "tetrominoes:L --copies any --box 2x2x2n:1..3",
        "pentominoes:L,P --copies 0-1 --optional --box 2x2..7",
    ] {
        let singly = folder.rows(&format!("{family} --limit 1000000"), 0);
        assert_eq!(folder.rows(family, 0), singly);
    }
}

#[test]
fn a_family_ends_with_its_totals_whatever_rows_it_shows() {
    let folder = Folder::with(&[]);
    let family = "dominoes --copies any --box 3x1..4,2x2";
    let totals = "total: 5 puzzles, 3 solvable, 1 unique; 8 solutions, 16 packings\n";
    assert!(folder.run(&format!("batch {family}"), 0)[0].ends_with(totals));
    assert_eq!(folder.run(&format!("batch {family} --csv --only unique"), 0)[1], totals);
    assert_eq!(folder.rows(&format!("{family} --only solvable"), 0).len(), 3);
    let unique = ["gone | error null null", "dominoes 2x2 | complete 1 2"];
    assert_eq!(folder.rows(&format!("gone {family} --only unique --limit 2"), 1), unique);
}

#[test]
fn a_sequence_comes_as_a_b_file_with_its_recurrence() {
    let folder = Folder::with(&[]);
    let family = "batch dominoes --copies any --symmetry none --recurrence";
    let [file, _] = folder.run(&format!("{family} --box 2x3..200 --b-file"), 0);
    let lines: Vec<_> = file.lines().collect();
    // The 201st Fibonacci number is past 128 bits.
    let last = "200 453973694165307953197296969697410619233826";
    assert_eq!([lines[0], lines[1], lines[197]], ["3 3", "4 5", last]);
    let recurrence =
        "# solutions: a(n) = a(n-1) + a(n-2) for n >= 5, confirmed by 194 further terms";
    assert_eq!(lines[198..], [recurrence]);

    // OEIS A005178.
    let found = &folder.json(&format!("{family} --box 4x1..12"), 0)[12]["total_recurrence"];
    assert_eq!(found["coefficients"], serde_json::json!([1, 5, 1, -1]));
    assert!(folder.run(&format!("{family} --box 4x1..9"), 0)[0].contains("no linear recurrence"));
    let [file, error] = folder.run("batch soma gone soma --b-file", 1);
    assert!(file == "1 240\n" && error.contains("ends before term 2"), "{file}{error}");
}

#[test]
fn the_symmetric_solutions_are_counted_and_listed() {
    // Of the five ways to fill 2x4 with dominoes, three have both mirrors, and two are one solution.
    let (folder, puzzle) = (Folder::with(&[]), "dominoes --copies any --box 2x4");
    let split = &folder.json(&format!("count {puzzle} --by-symmetry"), 0)[0]["by_symmetry"];
    let row = |row: &serde_json::Value| {
        ["order", "solutions", "total"].map(|key| row[key].as_u64().unwrap())
    };
    let rows = Vec::from_iter(split.as_array().unwrap().iter().map(row));
    assert_eq!(rows, [[1, 0, 0], [2, 1, 2], [4, 3, 3]]);
    assert_eq!(split[1]["generators"][0], "reflection along x");
    assert_eq!(folder.run(&format!("solve {puzzle} --symmetric"), 0)[1], "4 symmetric solutions\n");
}

#[test]
fn sequences_hold_the_counts_that_a_level_leaves() {
    let folder = Folder::with(&[]);
    let family = "batch --pieces tetracubes --box 2x2x8,2x4x4 --b-file";
    assert_eq!(folder.run(&format!("{family} --min-level 2"), 0)[0], "1 0\n2 0\n");
    assert_eq!(folder.run(&format!("{family} --take-apart"), 0)[0], "1 112\n2 695\n");
}

#[test]
fn no_law_comes_from_a_range_that_is_too_short_for_its_pieces() {
    let bars = "piece I copies any\n########\npiece M copies any\n#\n";
    let folder = Folder::with(&[("bars", bars)]);
    let law = |family: &str| {
        let [out, _] =
            folder.run(&format!("batch {family} --b-file --recurrence --symmetry none"), 0);
        out.lines().last().unwrap().to_owned()
    };
    assert!(law("--pieces bars --box 1x1..7").ends_with("too short for these pieces"));
    assert!(law("--pieces bars --box 1x1..20").contains("a(n) = a(n-1) + a(n-8)"));
    // Fibonacci's law would end where the dominoes run out.
    assert!(law("dominoes --copies 0-20 --box 2x1..12").contains("no linear recurrence"));
}

#[test]
fn totals_at_a_limit_are_true_bounds() {
    let family = "batch --pieces tromino:L --copies any --box 5x5 --leave --limit 1";
    let [out, _] = Folder::with(&[]).run(family, 0);
    assert!(out.ends_with("at least 9 solutions, at least 9 packings\n"), "{out}");
}

#[test]
fn counts_past_53_bits_also_come_as_text() {
    let folder = Folder::with(&[]);
    for command in ["count", "batch"] {
        let rows =
            folder.json(&format!("{command} dominoes --copies any --box 2x100 --symmetry none"), 0);
        for key in ["solutions_exact", "total_exact"] {
            assert_eq!(rows[0][key], "573147844013817084101");
        }
    }
}

#[test]
fn all_boxes_can_be_kept_to_the_flat_ones() {
    let rows = Folder::with(&[]).rows("dominoes --copies 4 --box flat --symmetry none", 0);
    assert_eq!(rows, ["dominoes 1x8 | complete 1 1", "dominoes 2x4 | complete 5 5"]);
}

#[test]
fn other_pieces_leave_the_fixed_ones_in_place() {
    let frame = "box 4x3\npiece Bar fixed\n####\npiece O copies 2\n##\n##\n";
    let folder = Folder::with(&[("frame", frame)]);
    for command in ["count", "batch"] {
        let rows = folder
            .json(&format!("{command} frame --pieces dominoes --copies 4 --symmetry none"), 0);
        assert_eq!(rows[0]["total"], 5);
    }
}

#[test]
fn one_way_to_leave_cells_open_can_be_solved() {
    let folder = Folder::with(&[("days", "target\n111\n222\npiece D copies 2\n##\n")]);
    assert_eq!(folder.json("solve days --leave 1/1 --symmetry none", 0).len(), 2);
    assert_eq!(folder.json("solve days --leave 1/3", 0).len(), 1);
    assert_eq!(folder.json("count dominoes --copies 4 --box 3x3 --leave 5", 0)[0]["total"], 2);
    assert!(folder.run("count days --leave 4/1", 2)[1].contains("from 1/1 to 3/3"));
}
