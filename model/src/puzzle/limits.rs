//! The largest puzzles that quader accepts. Anything beyond is refused before the search starts.

/// Cells in a target, and in one piece.
pub const CELLS: usize = 32_768;
/// The largest coordinate of a cell, positive or negative.
pub const COORDINATE: i32 = 32_768;
/// Entries in the list of pieces.
pub const PIECES: usize = 4_096;
/// Copies of all pieces together, each counted with its maximum.
pub const COPIES: u64 = 1_000_000;
/// Colours other than the neutral one.
pub const COLOURS: u8 = 63;
/// Placements of all pieces together.
pub const PLACEMENTS: usize = 4_000_000;
/// Cells of all placements together.
pub const PLACEMENT_CELLS: usize = 100_000_000;
/// Placements times the target's cells, which is the size in bits of the largest table.
pub const TABLE_BITS: u64 = 1 << 32;
/// Bytes in a puzzle file, once unpacked.
pub const FILE_BYTES: usize = 64 << 20;
/// Pieces in a packing that is taken apart.
pub const APART_PIECES: usize = 64;
/// Cells along any side of a packing that is taken apart.
pub const APART_SIDE: i32 = 1024;
