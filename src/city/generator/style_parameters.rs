//! The dimensions that distinguish the street patterns.

use std::ops::Range;

use super::Style;

/// The parameters of the generator that depend on the [`Style`].
pub struct StyleParameters {
    /// A block is subdivided while it is deeper than this, or longer than `max_block_length_m`.
    pub max_block_depth_m: f32,
    pub max_block_length_m: f32,
    /// The tangent of the maximum angle by which a street deviates from the perpendicular.
    pub max_skew: f32,
    pub avenue_width_m: f32,
    pub street_width_m: f32,
    pub alley_width_m: f32,
    /// The width of a lot along its street.
    pub frontage_m: Range<f32>,
    /// The probability that a block, or a lot, has no building.
    pub vacancy_probability: f64,
}

impl StyleParameters {
    pub fn new(style: Style) -> Self {
        match style {
            Style::Grid => Self {
                max_block_depth_m: 47.0,
                max_block_length_m: 115.0,
                max_skew: 0.015,
                avenue_width_m: 9.0,
                street_width_m: 6.0,
                alley_width_m: 4.0,
                frontage_m: 7.0..13.0,
                vacancy_probability: 0.03,
            },
            Style::Winding => Self {
                max_block_depth_m: 56.0,
                max_block_length_m: 85.0,
                max_skew: 0.3,
                avenue_width_m: 6.0,
                street_width_m: 4.0,
                alley_width_m: 3.0,
                frontage_m: 10.0..21.0,
                vacancy_probability: 0.07,
            },
        }
    }

    /// Selects the width of the street that subdivides a block whose bounding box has the area `box_area_m2`.
    pub fn select_street_width_m(&self, box_area_m2: f32) -> f32 {
        match box_area_m2 {
            ..14_000.0 => self.alley_width_m,
            14_000.0..90_000.0 => self.street_width_m,
            _ => self.avenue_width_m,
        }
    }
}
