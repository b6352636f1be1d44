//! Files at and past the limits.

use quader_engine::limits;

use super::{assert_error, gzip, parts};

#[test]
fn shapes_and_piece_lists_end_at_their_limits() {
    let row = "#".repeat(limits::CELLS);
    assert_eq!(parts(format!("target\n{row}"))[0].target.cells.len(), limits::CELLS);
    assert_error(format!("target\n{row}\n#"), "test, line 3: ", "limit is 32768");
    assert_error("box 4294967295x4294967295x4294967295", "test, line 1: ", "limit is 32768");
    let xml = format!(
        r#"<puzzle><shapes><voxel x="32768" y="2" z="1">{row}{row}</voxel></shapes></puzzle>"#
    );
    assert_error(xml, "test, line 1: ", "limit is 32768");

    let pieces = "piece A box 1x1\n".repeat(limits::PIECES);
    assert_eq!(parts(format!("box 1x1\n{pieces}"))[0].pieces.len(), limits::PIECES);
    let more = pieces + "piece A box 1x1";
    assert_error(format!("box 1x1\n{more}"), "test, line 4098: ", "limit is 4096");
    assert_error(format!("{more}\nbox 1x1"), "test: ", "limit is 4096");
    assert_eq!(parts(more)[0].pieces.len(), limits::PIECES + 1, "a set may be larger");
    assert_error("box 1x1\npiece box 1x1 copies 0-4294967295", "test: ", "limit is 1000000");
}

#[test]
fn a_small_file_cannot_unpack_without_end() {
    let endless = gzip(&vec![b' '; 1 << 20]).repeat(2000);
    assert_error(endless, "test: ", &format!("limit is {} MiB", limits::FILE_BYTES >> 20));
}

#[test]
fn a_small_file_cannot_claim_all_memory() {
    let shape = format!(r#"<voxel x="32" y="32" z="32">{}</voxel>"#, "#".repeat(32_768));
    let uses = r#"<shape id="0"/>"#.repeat(4000);
    let xml = format!(
        "<puzzle><shapes>{shape}</shapes><problems>\n\
         <problem><shapes>{uses}</shapes></problem></problems></puzzle>"
    );
    assert_error(xml, "test, line 2: ", "too many cells in all");
    assert_error(
        "puzzle\nbox 32x32x32\n".repeat(4000),
        "test, line 978: ",
        "too many cells in all",
    );
}
