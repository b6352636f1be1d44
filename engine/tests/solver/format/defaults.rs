//! What version 2 takes for granted, and that version 1 keeps its meaning.

use quader_engine::{Counting, End, Freedom, Options, Puzzle};

use super::json::as_json;
use super::writers::{as_text, as_xmpuzzle};
use super::{count, parts};

/// These two are never to be changed. Their counts are those of release 0.1.0.
const TEXT: &str = include_str!("stored/version-1.quader");
const JSON: &str = include_str!("stored/version-1.json");

/// The packings, which every writer must keep.
#[track_caller]
fn totals(puzzles: &[Puzzle]) -> Vec<u128> {
    let totals = |all: &[Puzzle]| Vec::from_iter(all.iter().map(|it| count(it).1));
    assert_eq!(parts(as_json(puzzles)), puzzles);
    assert_eq!(totals(&parts(as_text(puzzles))), totals(puzzles));
    for one in puzzles.chunks(1).filter(|one| one[0].pieces[0].freedom != Freedom::Fixed) {
        assert_eq!(totals(&parts(as_xmpuzzle(one).unwrap())), totals(one));
    }
    totals(puzzles)
}

#[test]
fn files_of_version_1_keep_their_meaning() {
    assert_eq!(totals(&parts(TEXT)), [0, 3, 6, 1, 1, 8]);
    assert_eq!(totals(&parts(JSON)), [1, 2, 2]);
    let stated_last = format!("{}quader 1", &TEXT["quader 1".len()..]);
    assert_eq!(parts(stated_last), parts(TEXT));
}

#[test]
fn other_files_get_the_new_defaults() {
    let text = TEXT.split("puzzle underscores").next().unwrap();
    for version in ["", "quader 2"] {
        assert_eq!(totals(&parts(text.replace("quader 1", version))), [2, 4, 1, 2]);
    }
    let json = JSON.replace(r#""version":1,"#, "").replace("[[1,1],[1,0]]", "[[2,2],[2,3]]");
    assert_eq!(totals(&parts(json)), [2, 1, 1]);
}

#[test]
fn colours_that_keep_a_piece_out_are_the_reason() {
    let reason = |file: &str| {
        let end =
            crate::counted(&parts(file)[0], Counting::default(), &Options::default()).unwrap().end;
        if let End::Impossible(reason) = end { reason } else { panic!("{end:?}") }
    };
    for (file, colours) in [
        ("quader 1\ntarget\n12\n21\npiece D copies 2\n12", "1 of a piece may not lie on colour 1"),
        ("colour none\ntarget\n11\npiece\n11", "1 of a piece may not lie on colour 1"),
        ("colour 1 on 1\ntarget\n22\npiece\n22", "2 of a piece may not lie on colour 2"),
        ("target\n112\npiece copies any\n1", "1 of a piece may not lie on colour 2"),
    ] {
        assert!(reason(file).ends_with(colours), "{}", reason(file));
    }
    assert!(!reason("target\n11\n11\npiece\n2222").contains("colour"));
}

#[test]
fn only_equal_pieces_without_names_are_merged() {
    let copies = |file: &str| {
        let pieces = parts(file).remove(0).pieces.into_iter();
        Vec::from_iter(pieces.map(|piece| (piece.name, piece.min, piece.max)))
    };
    let file = "piece\n##\npiece D\n##\npiece copies 0-2\n#\n#\npiece group 1\n##\npiece\n1#";
    let expected = [("A", 1, 3), ("D", 1, 1), ("C", 1, 1), ("E", 1, 1)];
    assert_eq!(copies(file), expected.map(|(name, min, max)| (name.into(), min, max)));
    assert!(parts("piece copies any\n##\npiece copies any\n##")[0].pieces[0].has_any_copies());
}

#[test]
fn merged_pieces_part_again_if_they_may_no_longer_turn() {
    let merged = parts("box 2x3\npiece\n##\npiece\n#\n#\npiece\n#\n#").remove(0);
    assert_eq!(count(&merged).1, 3);
    let json = as_json(std::slice::from_ref(&merged));
    let mut changed = merged;
    changed.change_pieces(|mut piece| {
        piece.freedom = Freedom::NoTurn;
        piece
    });
    // The lying domino is above the two upright ones, or below them.
    assert_eq!(count(&changed).1, 2);
    assert_eq!(parts(json.replacen('{', r#"{"freedom": "no-turn", "#, 1)), [changed]);
}
