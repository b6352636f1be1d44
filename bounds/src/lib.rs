//! Weighs the cells of a cover, which proves that it has no packing or bounds its best one.
//!
//! This crate is for quader's own crates only, and may change in any release. Use `quader-engine`.
//!
//! Floating-point numbers only ever propose weights. What follows from them is worked out in integers.

#![allow(missing_docs, reason = "plain fields and getters of an internal crate")]

pub mod best;
mod linear;
pub mod proof;

pub use linear::span;
