//! What `solve` prints on the grids other than cubes.

use super::Scratch;

#[test]
fn each_grid_is_printed_in_the_rows_that_it_is_typed_in() {
    for (file, expected) in [
        (
            "triangles\ntarget\n^v^\nv\npiece A no-turn\nv^\npiece B no-turn\n^\nv",
            "/B\\A A\\\n\\B/",
        ),
        (
            "hexagons\ntarget\n # +\n# . #\npiece A no-turn\n #\n#\npiece B fixed at 1,1\n#",
            " A .\nA   B",
        ),
        ("spheres\ntarget\n## | #\npiece A no-turn\n##\npiece B\n#", "A A\n B"),
        ("spheres\ntarget\n## | #\n##\npiece A box 2x2\npiece B\n#", "A A | B\nA A |"),
    ] {
        let printed = Scratch::with(&format!("grid {file}")).stdout("solve p.txt");
        assert_eq!(printed, format!("solution 1\n{expected}\n\n"), "{file}");
    }
}
