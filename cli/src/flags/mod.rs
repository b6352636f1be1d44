//! The flags that several commands share.

pub mod duration;
pub mod freedom;
pub mod listing;
pub mod make;
pub mod search;
pub mod source;
