//! `--limit` and `--timeout`.

use super::{DOMINOES, ENDLESS, Folder};

#[test]
fn a_limit_caps_the_solutions_and_changes_nothing_below_it() {
    let folder = Folder::with(&[]);
    for symmetry in ["full", "rotation", "none"] {
        let family = format!("batch pentominoes --choose 4 --box 4x5,2x2x5 --symmetry {symmetry}");
        let counts = folder.json(&family, 0);
        let limited = folder.json(&format!("{family} --limit 2"), 0);
        assert_eq!(limited.len(), 990);
        for (count, row) in counts.iter().zip(&limited) {
            let solutions = count["solutions"].as_u64().unwrap();
            assert_eq!(row["solutions"], solutions.min(2), "{row}");
            assert_eq!(row["status"], if solutions < 2 { "complete" } else { "limit" });
            assert_eq!(row["total"].as_u64(), count["total"].as_u64().filter(|_| solutions < 2));
        }
    }
}

#[test]
fn a_limit_ends_a_search_that_would_never_end() {
    let folder = Folder::with(&[("l.txt", "box 30x30\npiece copies 450\n##\n")]);
    assert_eq!(folder.rows("l.txt --limit 2", 0), ["l.txt | limit 2 null"]);
}

#[test]
fn a_big_puzzle_is_exact_on_either_side_of_its_limit() {
    let folder = Folder::with(&[]);
    let rows =
        |limit| folder.rows(&format!("pentominoes --box 4x15 --threads 3 --limit {limit}"), 0);
    assert_eq!(rows(200), ["pentominoes 4x15 | limit 200 null"]);
    assert_eq!(rows(368), ["pentominoes 4x15 | limit 368 null"]);
    assert_eq!(rows(369), ["pentominoes 4x15 | complete 368 1472"]);
}

#[test]
fn a_timeout_costs_only_its_own_row() {
    let folder = Folder::with(&[("endless.txt", ENDLESS), ("d.txt", DOMINOES)]);
    let rows = folder.rows("endless.txt d.txt --timeout 1 --threads 1", 3);
    assert_eq!(rows, ["endless.txt | incomplete null null", "d.txt | complete 2 3"]);
}
