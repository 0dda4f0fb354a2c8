//! A plot as data, with export to SVG and CSV.
//!
//! A [`Figure`] holds the axes and the values. A [`FigureStyle`] holds the page size, the font size and the axis limits.
//!
//! ```
//! use ruleswarm::figure::{Curve, CurveStyle, Figure, FigureStyle};
//!
//! let curve = Curve::new("champion", CurveStyle::Line, [[0.0, 0.31], [10.0, 0.52], [20.0, 0.58]]);
//! let figure = Figure::from_curves(["generation", "score"], vec![curve]);
//! let svg = figure.to_svg(&FigureStyle { size_mm: [85.0, 60.0], ..FigureStyle::default() });
//! assert!(svg.contains(r#"width="85mm""#));
//! ```

mod csv;
mod draw;
mod heading;
mod marks;
mod model;
mod scale;
mod style;

pub use self::{
    model::{Axis, Curve, CurvePoint, CurveStyle, Figure, HeatMap, HeatMapCell, Marks},
    style::FigureStyle,
};
pub(crate) use self::{
    model::{MAX_BAND_COUNT, compute_five_number_summary},
    style::FONT_SCALE,
};
