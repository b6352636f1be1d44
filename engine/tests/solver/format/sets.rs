//! Sets by expression, against the OEIS.

use quader_engine::{Freedom, Grid, builtin};

use super::{assert_error, parts};

fn names(expression: &str) -> String {
    let pieces = builtin::set(expression).unwrap().pieces;
    Vec::from_iter(pieces.iter().map(|piece| piece.name.repeat(piece.max as usize))).join(" ")
}

#[test]
fn complete_sets_have_their_published_sizes() {
    for (pattern, grid, sizes) in [
        // A000105, A000988, A000162, A000228, A006535, A000577 and A006534.
        ("N-ominoes", Grid::Cubes, &[1, 1, 2, 5, 12, 35, 108, 369, 1285, 4655][..]),
        ("one-sided-N-ominoes", Grid::Cubes, &[1, 1, 2, 7, 18, 60, 196, 704]),
        ("N-cubes", Grid::Cubes, &[1, 1, 2, 8, 29, 166, 1023]),
        ("N-hexes", Grid::Hexagons, &[1, 1, 3, 7, 22, 82, 333]),
        ("one-sided-N-hexes", Grid::Hexagons, &[1, 1, 3, 10, 33, 147]),
        ("N-iamonds", Grid::Triangles, &[1, 1, 1, 3, 4, 12, 24, 66, 160, 448]),
        ("one-sided-N-iamonds", Grid::Triangles, &[1, 1, 1, 4, 6, 19, 43, 120]),
    ] {
        for (cells, &size) in (1..).zip(sizes) {
            let set = builtin::set(&pattern.replace('N', &cells.to_string())).unwrap();
            assert_eq!((set.grid, set.pieces.len()), (grid, size), "{}", set.name);
            assert!(set.pieces.iter().all(|piece| piece.cells.len() == cells));
        }
    }
}

#[test]
fn small_sets_have_greek_names_too() {
    for (name, number) in [
        ("Dominoes", "2-ominoes"),
        ("pentominos", "5-ominoes"),
        ("tromino", "3-ominoes"),
        ("tricubes", "3-cubes"),
        ("pentacubes", "5-cubes"),
        ("tetrahexes", "4-hexes"),
        ("hexiamonds", "6-iamonds"),
    ] {
        assert_eq!(builtin::set(name).unwrap().pieces, builtin::set(number).unwrap().pieces);
    }
}

#[test]
fn pieces_are_picked_and_added_by_name() {
    assert_eq!(names("pentominoes:Y,l"), "Y L");
    let bent = |set| builtin::set(set).unwrap().pieces[0].cells.iter().any(|cell| cell.at.y > 0);
    assert_eq!(["trominoes:L", "3-ominoes:i", "tricubes:V"].map(bent), [true, false, true]);
    assert_eq!(names("tetrominoes:S,Z,j"), "SS J");
    assert_eq!(names("one-sided-tetrominoes:S,Z,Z',J,L'"), "SS Z JJ");
    assert_eq!(names("one-sided-pentominoes:F,F',X"), "F F' X");
    assert_eq!(names("tetrominoes:I,O + pentominoes:I,X"), "I4 O I5 X");
    assert_eq!(names("pentominoes:Y,Y,L+5-ominoes:Y"), "YYY L");
    assert_eq!(builtin::set("tetrominoes+tetracubes").unwrap().pieces.len(), 8);
}

#[test]
fn a_pieces_line_takes_an_expression() {
    let puzzle = parts("pieces one-sided-tetrominoes + pentominoes:Y, L copies any").remove(0);
    let one_sided = puzzle.pieces.iter().filter(|piece| piece.freedom == Freedom::OneSided);
    assert_eq!((puzzle.pieces.len(), one_sided.count()), (9, 7));
    assert!(puzzle.pieces.iter().all(|piece| piece.has_any_copies()));
    assert_eq!(parts("pieces 4-hexes\nbox 4x7")[0].grid, Grid::Hexagons);
    assert_error("grid hexagons\npieces soma", "test, line 2: ", "not of cubes");
    assert_error(
        "box 4x7\npieces tetrahexes",
        "test, line 2: ",
        "`grid hexagons` must come before",
    );
}

#[test]
fn a_faulty_expression_is_refused_with_its_cause() {
    for (expression, cause) in [
        ("11-ominoes", "too large"),
        ("8-cubes+99999999999999999999-cubes", "too large"),
        ("0-hexes", "empty"),
        ("octiamonds", "write 8-iamonds"),
        ("pentominoes:Q", "no piece \"Q\"; it has F,I,L"),
        ("soma+nothing", "\"nothing\" is no piece set"),
        ("soma+4-hexes", "mixes the grids"),
        ("one-sided-soma", "only flat sets"),
    ] {
        assert_error(format!("pieces {expression}"), "test, line 1: ", cause);
    }
}
