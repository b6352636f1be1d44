//! BurrTools' `.xmpuzzle` format: XML, usually gzipped.

mod orientation;
mod read;
mod separation;
mod solutions;
mod space;
mod voxel;
mod write;
mod xml;

pub(super) use read::read;
pub use solutions::SolutionWriter;
pub use write::write_xmpuzzle;

/// What BurrTools writes for "none", as a target or as a limit on holes.
const NONE: u32 = u32::MAX;

/// The name that is written for the shape of a target.
const TARGET: &str = "target";

/// The `state` of a problem whose assemblies were all counted.
const FINISHED: u32 = 2;

/// Whether ranges let the pieces' total volume vary. Only then does BurrTools heed `maxHoles`.
fn volume_varies(pieces: &[crate::Piece]) -> bool {
    pieces.iter().any(|piece| piece.min < piece.max)
}
