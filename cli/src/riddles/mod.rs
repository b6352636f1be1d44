//! What the commands for hourglasses and for cryptarithms share.

pub mod flags;
pub mod list;
