//! Squares, vectors, sets of squares and board shapes. Nothing here knows any rule.

mod bits;
mod geometry;
pub(crate) mod placement;
mod side;

pub(crate) use bits::{Bits, SquareSet, Words};
pub(crate) use geometry::{Geometry, MAX_SIDE, Square, Vector, Wrap};
pub(crate) use side::PerSide;
pub use side::Side;
