//! Whether a packing can be taken apart, and so put together, by slides and quarter turns.
//!
//! Only the placed pieces exist: the target is no obstacle, so a box must be a piece. A *move*
//! slides some of the pieces along one axis by a whole number of cells. A *separation* is a move
//! that could go on for ever; each of the two parts is then treated alone. The *level* is the
//! fewest moves up to and including the first separation. [`TakeApart`] only slides. A query
//! also turns pieces, as [`Options::moves`](crate::Options::moves) says.
//!
//! ```
//! use quader_engine::apart::{TakeApart, Verdict};
//! use quader_engine::{Packing, Piece, Placed, Puzzle, Target};
//!
//! let cube = Piece::new("cube", [[0, 0, 0]]).copies(3, 3);
//! let row = Puzzle::new("row", Target::cuboid(3, 1, 1)?, vec![cube]);
//! let packing = Packing::new((0..3).map(|x| Placed::new(0, vec![[x, 0, 0].into()])).collect());
//!
//! let Verdict::Apart(separation) = TakeApart::new(&row)?.moves(&packing)? else { panic!() };
//! assert_eq!(separation.level(), 1);
//! // Three pieces need two separations.
//! assert_eq!(separation.all_moves().filter(|(_, slide)| slide.distance.is_none()).count(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod brick;
mod groups;
mod judge;
mod levels;
mod links;
mod lock;
mod rating;
mod search;
mod separation;
mod shapes;
mod states;
mod take_apart;
mod turns;

pub use judge::Verdict;
pub use levels::Levels;
pub use quader_model::moves::{
    Insertion, Lock, Move, QuarterTurn, Separation, WithTurns, build_order,
};
pub(crate) use rating::{Rater, Rating};
pub(crate) use search::Failure;
pub use take_apart::TakeApart;
pub(crate) use take_apart::{check_puzzle, check_twins};
pub use turns::MOST_IN_ALL_GROUPS;
pub(crate) use turns::{Allowance, Turner};

/// The lines along which pieces slide on `grid`.
fn axes(grid: crate::Grid) -> Result<&'static [quader_model::moves::Axis], crate::Error> {
    quader_model::moves::Axis::of(grid).ok_or_else(|| {
        crate::Error::Unsupported(format!(
            "cannot take apart a puzzle on the grid `{grid}`: pieces slide only on cubes, prisms and triangles"
        ))
    })
}
