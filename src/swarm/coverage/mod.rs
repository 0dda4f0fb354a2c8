//! Coverage: the value of the ground cells whose centres are within `mav.surveillance_range` of a living MAV.
//!
//! The ground is a bitmap with one bit for each cell, into which a precomputed disc is ORed for each MAV. The bitmap is
//! stored in *strips* that are 64 cells wide, with one word for each row, so a disc is a few vectors of words.

mod axis;
mod bitmap;
mod cell_values;
mod grid;
mod map;
mod shape_stack;

pub use self::map::CoverageMap;
pub(super) use self::{
    bitmap::{CoverageBitmap, Footprint},
    grid::CoverageGrid,
    shape_stack::ShapeStack,
};
