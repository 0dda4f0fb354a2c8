//! Detects coordinates in the wrong unit, by the size of a map's buildings.

use std::ops::RangeInclusive;

use crate::{
    city::{Building, Streets},
    error::InputError,
};

/// A map is rejected if the side of a square with its median building's area is outside this range.
const ALLOWED_SIDE_M: RangeInclusive<f64> = 1.0..=300.0;
/// Outside this range, the map gets a note.
const TYPICAL_SIDE_M: RangeInclusive<f64> = 3.0..=100.0;
/// A side of about 200 m, in degrees.
const MAX_SIDE_DEGREES: f64 = 0.002;

/// The unit of coordinates that a map format prescribes.
#[derive(Clone, Copy, Debug, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum CoordinateUnit {
    Metres,
    Millimetres,
}

#[derive(Debug, thiserror::Error)]
pub enum UnitError {
    #[error("most of the buildings' outlines enclose no area")]
    ZeroArea,
    #[error(
        "the map is {} wide and its median building {} m across, so its coordinates look like {}; convert them to \
         {expected_unit}",
        format_width(*.width_m), format_side(*.side_m), guess_unit(*.expected_unit, *.side_m)
    )]
    ImplausibleSize { expected_unit: CoordinateUnit, width_m: f32, side_m: f64 },
}

impl InputError for UnitError {}

/// Rejects `streets` whose median building has an implausible size. Returns a note if the size is only atypical.
pub fn check_unit(streets: &Streets, expected_unit: CoordinateUnit) -> Result<Option<String>, UnitError> {
    let mut areas_m2: Vec<f64> = streets.buildings.iter().map(Building::compute_outline_area_m2).collect();
    areas_m2.sort_by(f64::total_cmp);
    let Some(side_m) = areas_m2.get(areas_m2.len() / 2).map(|area_m2| area_m2.sqrt()) else { return Ok(None) };
    if TYPICAL_SIDE_M.contains(&side_m) {
        Ok(None)
    } else if ALLOWED_SIDE_M.contains(&side_m) {
        Ok(Some(format!(
            "The median building is {side_m:.1} m across; check that the coordinates are in {expected_unit}."
        )))
    } else if side_m == 0.0 {
        Err(UnitError::ZeroArea)
    } else {
        Err(UnitError::ImplausibleSize { expected_unit, width_m: streets.compute_max_corner().max_element(), side_m })
    }
}

/// Guesses the actual unit of a map whose median building measures `side_m` when read in `expected_unit`.
fn guess_unit(expected_unit: CoordinateUnit, side_m: f64) -> &'static str {
    match expected_unit {
        CoordinateUnit::Metres if side_m < MAX_SIDE_DEGREES => "degrees of longitude and latitude",
        CoordinateUnit::Metres if side_m < 1.0 => "kilometres",
        CoordinateUnit::Metres => "millimetres or centimetres",
        CoordinateUnit::Millimetres if side_m < 1.0 => "metres or centimetres",
        CoordinateUnit::Millimetres => "a smaller unit",
    }
}

fn format_width(width_m: f32) -> String {
    if width_m < 1.0 { "under a metre".to_owned() } else { format!("{width_m:.0} m") }
}

/// Formats `side_m` with at least two significant digits, up to nine decimals.
fn format_side(side_m: f64) -> String {
    let decimal_count = (1.0 - side_m.log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{side_m:.decimal_count$}")
}
