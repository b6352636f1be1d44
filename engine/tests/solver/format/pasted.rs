//! Shapes as people paste them from web pages, chats, spreadsheets and programs.

use super::{assert_error, count, normalised, parts, piece_cells};

#[track_caller]
fn assert_same(clean: &str, forms: &[&str]) {
    let cells = |rows: &str| {
        let file = format!("piece F\n{rows}\n");
        let problem = quader_engine::format::read(file.as_bytes(), rows).unwrap().remove(0);
        normalised(&piece_cells(&problem.into_parts().unwrap().pieces[0]))
    };
    forms.iter().for_each(|form| assert_eq!(cells(form), cells(clean), "{form}"));
}

const F: &str = ".##\n##.\n.#.";

#[test]
fn any_usual_pair_of_symbols_draws_a_shape() {
    for (filled, empty) in [
        ("F", "."),
        ("f", "_"),
        ("O", "."),
        ("o", "-"),
        ("*", "."),
        ("@", "·"),
        ("#", "·"),
        ("#", "-"),
        ("#", "–"),
        ("■", "□"),
        ("█", "░"),
        ("█", " "),
        ("⬛", "⬜"),
        ("⬛\u{fe0f}", "⬜\u{fe0f}"),
        ("🟩", "⬜"),
        ("🟩", "⬛"),
        ("●", "○"),
        ("□", "."),
        ("1", "0"),
        ("X", " "),
        ("F", "\u{a0}"),
        ("\\*", "\\_"),
        ("[]", "  "),
        ("[x]", "[ ]"),
        ("X ", ". "),
        ("# ", "  "),
        ("1 ", "0 "),
        ("1,", "0,"),
        ("1, ", "0, "),
        ("1;", "0;"),
        ("1\t", "0\t"),
        ("x\t", "\t"),
        ("1\t", "\t"),
        ("#,", ","),
        ("\"#\",", "\"\","),
        ("TRUE\t", "FALSE\t"),
        ("1.0,", "0.0,"),
        ("■ ", "□ "),
    ] {
        let symbol = |c| match c {
            '#' => filled,
            '.' => empty,
            _ => "\n",
        };
        assert_same(F, &[&String::from_iter(F.chars().map(symbol))]);
    }
}

#[test]
fn what_stands_around_the_rows_is_passed_over() {
    assert_same(
        F,
        &[
            "```\n.##\n##.\n.#.\n```",
            "\"\"\"\n    .##\n    ##.\n    .#.\n\"\"\"",
            "> .##\n> ##.\n> .#.",
            "`.##`\n`##.`\n`.#.`",
            ".##<br>\n##.<br>\n.#.",
            "\".##\",\n\"##.\",\n\".#.\"",
            ".##/##./.#.",
            "|   | # | # |\n|---|---|---|\n| # | # |   |\n|   | # |   |",
            "| | | |\n|:-:|:-:|:-:|\n|0|1|1|\n|1|1|0|\n|0|1|0|",
            "| . | # | # |\n| # | # | . |\n| . | # | . |",
            "+---+\n|.##|\n|##.|\n|.#.|\n+---+",
            "+-+-+-+\n| |#|#|\n+-+-+-+\n|#|#| |\n+-+-+-+\n| |#| |\n+-+-+-+",
            "┌───┐\n│ ##│\n│## │\n│ # │\n└───┘",
            "----\n--##\n-##-\n--#-\n----",
            "0000\n0011\n0110\n0010",
        ],
    );
    let clean = "box 2x3\npiece D copies 3\n##\n";
    for file in [
        "```quader\nbox 2x3\npiece D copies 3\n##\n```",
        "box 2x3,,,\n,,,\npiece,D,copies,3\n#,#,,",
        "box\t2x3\t\t\npiece\tD\tcopies\t3\n1\t1\t\t",
    ] {
        assert_eq!(parts(file), parts(clean), "{file}");
    }
}

#[test]
fn lists_hold_cells_or_rows() {
    assert_same(
        F,
        &[
            "cells (1,0) (2,0) (0,1) (1,1) (1,2)",
            "cells (1, 0), (2, 0), (0, 1), (1, 1), (1, 2)",
            "cells [[1,0,0],[2,0,0],[0,1,0],[1,1,0],[1,2,0]]",
            "cells 1,0; 2,0; 0,1; 1,1; 1,2",
            "cells [\n  (1, 0), (2, 0),\n  (0, 1), (1, 1), (1, 2),\n]",
            "cells\n1,0\n2,0\n0,1\n1,1\n1,2",
            "(1,0) (2,0) (0,1) (1,1) (1,2)",
            "F = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}",
            "[\".##\", \"##.\", \".#.\"]",
            "[\n  ' ##',\n  '## ',\n  ' # ',\n]",
            "[0, 1, 1, 0]\n[1, 1, 0, 0]\n[0, 1, 0, 0]",
            "[[0. 1. 1. 0.]\n [1. 1. 0. 0.]\n [0. 1. 0. 0.]]",
            "np.array([[False, True, True],\n  [True, True, False],\n  [False, True, False]], dtype=bool)",
        ],
    );
    assert_same("##.\n.##", &["[[1,1,0],[0,1,1]]"]);
    assert_same(
        "##|#.\n#.|..",
        &[
            "[[[1,1],[1,0]], [[1,0],[0,0]]]",
            "Layer 1:\n##\n#.\n\nLayer 2:\n#.",
            "z=0\n##\n#.\nz=1\n#.",
            "##\n#.\n===\n#.",
            "1 1 | 1 0\n1 0 | 0 0",
            "1,1,|,1,0\n1,0,|,0,0",
        ],
    );
}

#[test]
fn the_rest_of_the_file_settles_solid_shapes() {
    let clean = parts("target\n###\n###\npiece A\n##\n#.\npiece B\n###");
    for file in [
        "target\n111\n111\npiece A\n11\n10\npiece B\n111",
        "target\n# # #\n# # #\npiece A\n# #\n# .\npiece B\n# # #",
    ] {
        assert_eq!(parts(file), clean, "{file}");
    }
}

#[test]
fn a_form_with_two_readings_is_refused_with_both() {
    for (rows, line, readings) in [
        ("XO\nXX", 2, "filled cell or an empty one"),
        ("##\n#0", 3, "filled cell or an empty one"),
        ("12\n10", 3, "filled cell or an empty one"),
        ("AAB\nABB", 2, "Letters for several pieces"),
        ("11\n10\npiece\n12", 2, "a plain cell or colour 1"),
        ("# #\n# #", 2, "an empty cell, part two layers or mean nothing"),
        ("## ##\n#  #", 2, "an empty cell, part two layers"),
        ("  🟩\n🟩🟩🟩", 2, "an empty cell"),
        ("—#\n###", 2, "one empty cell or for two"),
        ("##\n___\n##", 3, "an empty row or a line between layers"),
        ("##-\n---\n-##", 3, "an empty row or a line between layers"),
        ("1\n##\n##\n2\n##\n#.", 2, "that of a layer, or a coloured cell"),
        ("##\n---\n2\n##", 4, "that of a layer, or a coloured cell"),
        ("1\n110\n011\n2\n100", 2, "that of a layer, or a coloured cell"),
        ("1 | 2\n## | #.", 2, "that of a layer, or a coloured cell"),
        ("##\n// layer 2\n##", 4, "a layer's heading"),
        ("Layer 2\n##\nLayer 1\n##", 4, "in order"),
        ("1,2,3\n#,#,#\n#,,", 2, "count the columns or rows, or be colours"),
        ("1\t#\t#\n2\t#\t", 2, "count the columns or rows, or be colours"),
        (",0,1\n0,1,1\n1,1,0", 2, "count the columns or rows, or be colours or cells"),
        ("##\n~~~\n##", 4, "between layers"),
        ("0,0\n1,0\n1,1", 2, "a matrix or the coordinates"),
        ("[[1,1],[1,0]]", 2, "a mask or a list of cells"),
    ] {
        assert_error(format!("piece\n{rows}"), &format!("test, line {line}: "), readings);
    }
    for colours in ["1.\n##", "##\n1", "1\n2", "1\n12"] {
        assert!(
            piece_cells(&parts(format!("piece\n{colours}"))[0].pieces[0])
                .iter()
                .any(|it| it.1 == 1)
        );
    }
}

#[test]
fn a_lettered_dissection_is_a_whole_puzzle() {
    let clean = parts("target\n###\n###\npiece A\n##.\n#..\npiece B\n..#\n.##");
    for file in [
        "AAB\nABB",
        "A A B\nA B B",
        "A,A,B\r\nA,B,B",
        "```\nAAB\nABB\n```",
        "|A|A|B|\n|-|-|-|\n|A|B|B|",
    ] {
        assert_eq!(parts(file), clean, "{file}");
    }
    for file in ["🟥🟥🟦\n🟥🟦🟦", "112\n122", "10\t10\t11\n10\t11\t11", "puzzle p\nxxo\nxoo"]
    {
        assert_eq!(count(&parts(file)[0]), (1, 4), "{file}");
    }
    let layers = parts("AA | AB\nC. | CB").remove(0);
    assert_eq!(Vec::from_iter(layers.pieces.iter().map(|piece| piece.cells.len())), [3, 2, 2]);
    assert_eq!(parts("grid hexagons\n A A\nB . C\n B C")[0].pieces.len(), 3);
    for (file, line, cause) in [
        ("ABA\nBBB", 1, "one piece or several"),
        ("DEMO\nAABB", 1, "a title, or pieces of one cell"),
        ("Soma\nAAB\nABB", 1, "\"Soma\" is unknown"),
        ("Tip\nbox 2x2", 1, "\"Tip\" is unknown"),
        ("AAB\npiece\n#", 1, "belongs to no shape"),
        ("A,A,Notes\nB,B,done", 1, "\"A,A,Notes\" is unknown"),
        ("110\n220", 1, "a piece or an empty cell"),
        ("##\n#.", 1, "belongs to no shape"),
    ] {
        assert_error(file, &format!("test, line {line}: "), cause);
    }
}
