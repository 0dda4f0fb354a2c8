//! The size, font and colours of an exported figure.

use plotters::prelude::*;

use super::{Curve, CurveStyle};

/// plotters rounds every coordinate to a whole backend unit, so a unit must be much smaller than a line's width.
const UNITS_PER_POINT: f64 = 8.0;
const POINTS_PER_MM: f64 = 72.0 / 25.4;
/// The ratio of the font size that plotters is given to the size that it renders.
pub(crate) const FONT_SCALE: f64 = 1.24;
/// A generous estimate of a character's width.
pub const CHARACTER_WIDTH_EM: f64 = 0.58;
/// The radius of a curve's dots.
pub const DOT_RADIUS_EM: f64 = 0.25;
/// The palette of Okabe and Ito, which is distinguishable with colour vision deficiency.
const COLOURS: [[u8; 3]; 7] =
    [[0, 114, 178], [213, 94, 0], [0, 158, 115], [204, 121, 167], [200, 160, 0], [86, 180, 233], [0, 0, 0]];
const GREYS: [u8; 2] = [0, 135];
/// In line widths. They distinguish curves after every colour has been used.
const DASH_PATTERNS: [Option<DashPattern>; 4] = [
    None,
    Some(DashPattern { dash_length: 5, gap_length: 3 }),
    Some(DashPattern { dash_length: 1, gap_length: 2 }),
    Some(DashPattern { dash_length: 10, gap_length: 3 }),
];

#[derive(Clone, Copy)]
pub struct DashPattern {
    pub dash_length: u32,
    pub gap_length: u32,
}

/// The appearance of one curve.
#[derive(Clone, Copy)]
pub struct CurveStroke {
    pub colour: RGBColor,
    /// In backend units. `None` for a solid line.
    pub dash_pattern: Option<DashPattern>,
}

/// The layout of an exported [`Figure`](super::Figure). The axis labels belong to the figure.
#[derive(Clone, Debug, PartialEq)]
pub struct FigureStyle {
    /// The text above the plot, which is wrapped to at most three lines. The default is empty.
    pub title: String,
    /// The width and the height in millimetres. The default is 160 by 95.
    pub size_mm: [f64; 2],
    /// The font size in points, to which margins and line widths are proportional. The default is 9.
    pub font_size_pt: f64,
    /// For x and then y, the lower and the upper limit of a numeric axis. `None`, the default, fits the data.
    pub limits: [[Option<f64>; 2]; 2],
    /// For x and then y, whether a numeric axis is logarithmic. Such an axis omits values that are not positive.
    pub logarithmic: [bool; 2],
    /// Whether to use greys and dash patterns instead of colours.
    pub greyscale: bool,
}

impl Default for FigureStyle {
    fn default() -> Self {
        Self {
            title: String::new(),
            size_mm: [160.0, 95.0],
            font_size_pt: 9.0,
            limits: [[None; 2]; 2],
            logarithmic: [false; 2],
            greyscale: false,
        }
    }
}

impl FigureStyle {
    /// Computes the width and the height in backend units.
    pub(crate) fn compute_backend_size(&self) -> [u32; 2] {
        self.size_mm.map(|side_mm| (side_mm * POINTS_PER_MM * UNITS_PER_POINT) as u32)
    }

    /// Converts `length_em`, a multiple of the font size, to backend units.
    pub(super) fn to_units(&self, length_em: f64) -> i32 {
        (length_em * self.font_size_pt * UNITS_PER_POINT) as i32
    }

    pub(super) fn create_font(&self, size_em: f64) -> TextStyle<'static> {
        ("sans-serif", f64::from(self.to_units(size_em)) * FONT_SCALE).into_font().color(&BLACK)
    }

    /// Creates the style of a line that shows data.
    pub(super) fn create_line_style(&self, colour: RGBColor) -> ShapeStyle {
        colour.stroke_width(self.to_units(0.13) as u32)
    }

    /// Creates the style of an axis or a reference line.
    pub(super) fn create_axis_style(&self) -> ShapeStyle {
        BLACK.stroke_width(self.to_units(0.07) as u32)
    }

    /// Returns the colour, or the grey, at `index` of the palette, which repeats.
    pub(super) fn get_colour(&self, index: usize) -> RGBColor {
        let [red, green, blue] =
            if self.greyscale { [GREYS[index % GREYS.len()]; 3] } else { COLOURS[index % COLOURS.len()] };
        RGBColor(red, green, blue)
    }

    /// Selects the colour and the dash pattern of `curve`, which is at `curve_index` in its figure.
    pub(super) fn select_stroke(&self, curve_index: usize, curve: &Curve) -> CurveStroke {
        let (index, palette_length) = if self.greyscale {
            (curve_index, GREYS.len())
        } else {
            (curve.palette_index.unwrap_or(curve_index), COLOURS.len())
        };
        let pattern_index = (index / palette_length).max(usize::from(curve.style == CurveStyle::DashedLine));
        let line_width = self.create_line_style(BLACK).stroke_width;
        let dash_pattern = DASH_PATTERNS[pattern_index % DASH_PATTERNS.len()].map(|pattern| DashPattern {
            dash_length: pattern.dash_length * line_width,
            gap_length: pattern.gap_length * line_width,
        });
        CurveStroke { colour: self.get_colour(index), dash_pattern }
    }
}
