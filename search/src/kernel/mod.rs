//! The kernels. Each is a [`Method`](crate::Method), and keeps all that is particular to it in its folder.

mod bitset;
mod classic;
mod merging;
mod reference;
mod sliced;
mod sparse;
mod sweep;

pub use bitset::BITSET;
pub use classic::CLASSIC;
pub use merging::{MERGING, count_layers, merging_nanos};
pub use reference::REFERENCE;
pub use sliced::SLICED;
pub use sparse::SPARSE;
pub use sweep::SWEEP;
