//! Vectors, masks and bit planes, which the kernels are written over.

pub mod contacts;
pub mod mask;
pub mod planes;
pub mod simd;
pub mod transpose;
