//! The data of a figure.

use itertools::Itertools;
use plotters::style::colors::colormaps::ViridisRGB;
use statrs::statistics::{Data, OrderStatistics};

use crate::statistics::Estimate;

/// If more curves than this have a band, the bands would hide each other, and none is drawn.
pub(crate) const MAX_BAND_COUNT: usize = 7;

/// The axes and the data of a plot.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis.
    pub y: Axis,
    /// The data, and the type of plot.
    pub marks: Marks,
}

impl Figure {
    /// A plot of `curves` over two numeric axes, whose `axis_labels` are for x and then y.
    pub fn from_curves(axis_labels: [&str; 2], curves: Vec<Curve>) -> Self {
        let [x, y] = axis_labels.map(Axis::new_numeric);
        Self { x, y, marks: Marks::Curves(curves) }
    }

    /// A plot with one row for each name and estimate in `rows`, which shows the mean and its confidence interval.
    pub fn from_intervals(x_label: &str, rows: &[(String, Estimate)]) -> Self {
        let (categories, estimates): (Vec<_>, _) = rows.iter().cloned().unzip();
        Self {
            x: Axis::new_numeric(x_label),
            y: Axis::new_categorical("", categories),
            marks: Marks::Intervals(estimates),
        }
    }
}

/// A numeric or categorical axis.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis {
    /// The text beside the axis. It may be empty.
    pub label: String,
    /// The names at the coordinates 0, 1, 2 and so on. Empty for a numeric axis.
    pub categories: Vec<String>,
}

impl Axis {
    /// A numeric axis with `label`.
    pub fn new_numeric(label: impl Into<String>) -> Self {
        Self { label: label.into(), categories: Vec::new() }
    }

    /// An axis with `label`, and with `categories` at the coordinates 0, 1, 2 and so on.
    pub fn new_categorical(label: impl Into<String>, categories: impl IntoIterator<Item = String>) -> Self {
        Self { label: label.into(), categories: categories.into_iter().collect() }
    }

    /// Formats the label of a tick at `coordinate`: its category, or else the number.
    pub(crate) fn format_tick(&self, coordinate: f64) -> String {
        // Single precision drops the rounding error in the last digits, and adding zero drops the sign of -0.
        self.get_category(coordinate).map_or_else(|| (coordinate as f32 + 0.0).to_string(), str::to_owned)
    }

    /// Returns the category at `coordinate`, if that is the index of one.
    pub(crate) fn get_category(&self, coordinate: f64) -> Option<&str> {
        let is_index = coordinate >= 0.0 && coordinate.fract() == 0.0;
        if is_index { self.categories.get(coordinate as usize).map(String::as_str) } else { None }
    }
}

/// The data of a figure, by type of plot.
#[derive(Clone, Debug, PartialEq)]
pub enum Marks {
    /// A line or scatter plot. It has a legend if there are several curves.
    Curves(Vec<Curve>),
    /// A horizontal box plot, with one sample of x values for each category of the y axis.
    Boxes(Vec<Vec<f64>>),
    /// One mean with its confidence interval for each category of the y axis, and a reference line at x = 0.
    Intervals(Vec<Estimate>),
    /// A grid of coloured cells over two categorical axes.
    HeatMap(HeatMap),
}

/// The marks that represent a curve's points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CurveStyle {
    /// A line through the points.
    Line,
    /// A dashed line through the points.
    DashedLine,
    /// A dot at each point.
    Dots,
    /// A line through the points, and a dot at each.
    LineWithDots,
}

/// A point of a [`Curve`]. An `[x, y]` converts to a point without a band.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurvePoint {
    /// The value on the x axis, or the index of a category.
    pub x: f64,
    /// The value on the y axis.
    pub y: f64,
    /// The lower and upper y of the shaded band around the curve, such as a confidence interval.
    pub band: Option<[f64; 2]>,
}

impl CurvePoint {
    /// The point at `x` whose y is the mean of `estimate`, and whose band is its confidence interval.
    pub fn from_estimate(x: f64, estimate: Estimate) -> Self {
        Self { x, y: estimate.mean, band: estimate.interval() }
    }
}

impl From<[f64; 2]> for CurvePoint {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y, band: None }
    }
}

/// One data series.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// The name in the legend, and in the `series` column of the CSV.
    pub name: String,
    /// The marks that represent the points.
    pub style: CurveStyle,
    /// The index of its colour in the palette. `None` uses the curve's index in the figure.
    pub palette_index: Option<usize>,
    /// The points, in the order in which a line joins them.
    pub points: Vec<CurvePoint>,
}

impl Curve {
    /// The series `name` through `points`, drawn in `style`.
    pub fn new(name: impl Into<String>, style: CurveStyle, points: impl IntoIterator<Item: Into<CurvePoint>>) -> Self {
        Self { name: name.into(), style, palette_index: None, points: points.into_iter().map(Into::into).collect() }
    }

    /// The same curve in the colour at `index` of the palette. From 0, the colours are blue, orange, green, pink,
    /// yellow, light blue and black.
    #[must_use]
    pub fn with_palette_index(self, index: usize) -> Self {
        Self { palette_index: Some(index), ..self }
    }
}

/// An estimate for pairs of categories on the two axes.
#[derive(Clone, Debug, PartialEq)]
pub struct HeatMap {
    /// The name of the quantity that the colours show.
    pub label: String,
    /// The cells that have a value. The others stay blank.
    pub cells: Vec<HeatMapCell>,
}

/// One cell of a [`HeatMap`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeatMapCell {
    /// The index of its category on the x axis.
    pub column: usize,
    /// The index of its category on the y axis.
    pub row: usize,
    /// The estimate whose mean determines the colour.
    pub value: Estimate,
}

impl HeatMap {
    /// Iterates over the cells' means, scaled so that the minimum is 0 and the maximum 1. Equal means all give 0.5.
    pub(crate) fn normalise_means(&self) -> impl Iterator<Item = f64> {
        let means = self.cells.iter().map(|cell| cell.value.mean);
        let (min, max) = means.clone().minmax().into_option().unwrap_or_default();
        means.map(move |mean| if max > min { (mean - min) / (max - min) } else { 0.5 })
    }

    /// Computes the RGB colour of `intensity`, from 0 to 1, in the viridis colour map.
    pub(crate) fn compute_colour(intensity: f64) -> [u8; 3] {
        let colour = ViridisRGB::get_color(intensity);
        [colour.0, colour.1, colour.2]
    }
}

/// Computes the minimum, the three quartiles and the maximum of `values`. Returns `None` if there are none.
pub(crate) fn compute_five_number_summary(values: &[f64]) -> Option<[f64; 5]> {
    let mut data = Data::new(values.to_vec());
    (!values.is_empty()).then(|| [0.0, 0.25, 0.5, 0.75, 1.0].map(|probability| data.quantile(probability)))
}
