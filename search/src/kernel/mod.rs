//! The kernels. Each is a [`Method`](crate::Method), and keeps all that is particular to it in its folder.

mod bitset;
mod classic;
mod deferring;
mod determinant;
mod merging;
mod reference;
mod sliced;
mod sparse;
mod sweep;

pub use bitset::BITSET;
pub use classic::CLASSIC;
pub use deferring::{DEFERRING, deferring_nanos};
pub use determinant::DETERMINANT;
pub use merging::{
    MERGING, Outlook, count_layers, is_among, merging_nanos, merging_outlook, packings_at,
};
pub use reference::REFERENCE;
pub use sliced::SLICED;
pub use sparse::SPARSE;
pub use sweep::SWEEP;
