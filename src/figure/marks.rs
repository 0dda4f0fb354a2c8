//! Draws the data of a figure between its axes.

use itertools::Itertools;
use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{
    Curve, CurveStyle, FigureStyle, HeatMap, MAX_BAND_COUNT, Marks, compute_five_number_summary,
    scale::AxisScale,
    style::{DOT_RADIUS_EM, DashPattern},
};
use crate::statistics::Estimate;

/// Half of the height of a box, as a fraction of the distance between rows.
const BOX_HALF_HEIGHT: f64 = 0.3;

pub type DrawResult<B, T = ()> = Result<T, DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;
type Chart<'a, B> = ChartContext<'a, B, Cartesian2d<AxisScale<'a>, AxisScale<'a>>>;
/// x and y in the units of the axes.
type DataPoint = (f64, f64);

/// Lists the values that the x axis, and those that the y axis, must cover to show `marks`.
pub fn list_axis_values(marks: &Marks) -> (Vec<f64>, Vec<f64>) {
    let (mut x_values, mut y_values) = (Vec::new(), Vec::new());
    match marks {
        Marks::Curves(curves) => {
            let points = curves.iter().flat_map(|curve| &curve.points);
            x_values.extend(points.clone().map(|point| point.x));
            y_values.extend(points.clone().map(|point| point.y));
            if should_draw_bands(curves) {
                y_values.extend(points.filter_map(|point| point.band).flatten());
            }
        }
        Marks::Boxes(samples) => x_values = samples.concat(),
        Marks::Intervals(estimates) => {
            x_values.extend(estimates.iter().flat_map(|estimate| estimate.interval().unwrap_or([estimate.mean; 2])));
            x_values.push(0.0);
        }
        Marks::HeatMap(_) => {}
    }
    (x_values, y_values)
}

pub fn draw_marks<B: DrawingBackend>(chart: &mut Chart<B>, marks: &Marks, style: &FigureStyle) -> DrawResult<B> {
    match marks {
        Marks::Curves(curves) => draw_curves(chart, curves, style),
        Marks::Boxes(samples) => draw_boxes(chart, samples, style),
        Marks::Intervals(estimates) => draw_intervals(chart, estimates, style),
        Marks::HeatMap(map) => draw_heat_map(chart, map, style),
    }
}

fn should_draw_bands(curves: &[Curve]) -> bool {
    curves.iter().filter(|curve| curve.points.iter().any(|point| point.band.is_some())).count() <= MAX_BAND_COUNT
}

fn is_visible<B: DrawingBackend>(chart: &Chart<B>, (x, y): DataPoint) -> bool {
    chart.as_coord_spec().x_spec().contains_value(x) && chart.as_coord_spec().y_spec().contains_value(y)
}

/// Clips the polyline through `points` to the axes of `chart`, and returns its visible parts.
fn clip_polyline<B: DrawingBackend>(chart: &Chart<B>, points: &[DataPoint]) -> Vec<Vec<DataPoint>> {
    let (x_scale, y_scale) = (chart.as_coord_spec().x_spec(), chart.as_coord_spec().y_spec());
    let mut polylines: Vec<Vec<DataPoint>> = Vec::new();
    for &[(mut from_x, mut from_y), (mut to_x, mut to_y)] in points.array_windows() {
        // A horizontal or vertical segment may start at 0, which is not on a logarithmic axis.
        if from_y == to_y {
            (from_x, to_x) = (x_scale.clamp_value(from_x), x_scale.clamp_value(to_x));
        } else if from_x == to_x {
            (from_y, to_y) = (y_scale.clamp_value(from_y), y_scale.clamp_value(to_y));
        }
        let x_fractions = x_scale.find_visible_fractions(from_x, to_x);
        let y_fractions = y_scale.find_visible_fractions(from_y, to_y);
        let start_fraction = x_fractions.start.max(y_fractions.start);
        let end_fraction = x_fractions.end.min(y_fractions.end);
        let [start, end] = [start_fraction, end_fraction].map(|fraction| {
            (x_scale.interpolate_value(from_x, to_x, fraction), y_scale.interpolate_value(from_y, to_y, fraction))
        });
        if start_fraction > end_fraction || start == end {
            continue;
        }
        match polylines.last_mut() {
            Some(polyline) if polyline.last() == Some(&start) => polyline.push(end),
            _ => polylines.push(vec![start, end]),
        }
    }
    polylines
}

fn draw_curves<B: DrawingBackend>(chart: &mut Chart<B>, curves: &[Curve], style: &FigureStyle) -> DrawResult<B> {
    if should_draw_bands(curves) {
        for (index, curve) in curves.iter().enumerate() {
            draw_band(chart, curve, style.select_stroke(index, curve).colour)?;
        }
    }
    for (index, curve) in curves.iter().enumerate() {
        let stroke = style.select_stroke(index, curve);
        let points = curve.points.iter().map(|point| (point.x, point.y)).collect_vec();
        if let CurveStyle::Dots | CurveStyle::LineWithDots = curve.style {
            draw_dots(chart, &points, style.to_units(DOT_RADIUS_EM), stroke.colour.filled())?;
        }
        if curve.style == CurveStyle::Dots {
            continue;
        }
        let line_style = style.create_line_style(stroke.colour);
        for polyline in clip_polyline(chart, &points) {
            match stroke.dash_pattern {
                Some(DashPattern { dash_length, gap_length }) => {
                    chart.draw_series(DashedLineSeries::new(polyline, dash_length, gap_length, line_style))?
                }
                None => chart.draw_series(LineSeries::new(polyline, line_style))?,
            };
        }
    }
    Ok(())
}

fn draw_band<B: DrawingBackend>(chart: &mut Chart<B>, curve: &Curve, colour: RGBColor) -> DrawResult<B> {
    let (mut vertices, mut upper_vertices) = (Vec::new(), Vec::new());
    for point in &curve.points {
        if let Some([low, high]) = point.band
            && chart.as_coord_spec().x_spec().contains_value(point.x)
        {
            vertices.push((point.x, low));
            upper_vertices.push((point.x, high));
        }
    }
    vertices.extend(upper_vertices.into_iter().rev());
    chart.draw_series([Polygon::new(vertices, colour.mix(0.18))])?;
    Ok(())
}

/// Draws a dot of `radius`, in backend units, at each of `points` that is visible.
fn draw_dots<B: DrawingBackend>(
    chart: &mut Chart<B>,
    points: &[DataPoint],
    radius: i32,
    fill: ShapeStyle,
) -> DrawResult<B> {
    let visible_points = points.iter().copied().filter(|&point| is_visible(chart, point)).collect_vec();
    chart.draw_series(visible_points.into_iter().map(|point| Circle::new(point, radius, fill)))?;
    Ok(())
}

fn draw_boxes<B: DrawingBackend>(chart: &mut Chart<B>, samples: &[Vec<f64>], style: &FigureStyle) -> DrawResult<B> {
    let colour = style.get_colour(0);
    for (row, values) in samples.iter().enumerate() {
        let Some([min, lower_quartile, median, upper_quartile, max]) = compute_five_number_summary(values) else {
            continue;
        };
        let y = row as f64;
        let (top, bottom) = (y - BOX_HALF_HEIGHT, y + BOX_HALF_HEIGHT);
        let corners = [(lower_quartile, top), (upper_quartile, bottom)];
        chart.draw_series([Rectangle::new(corners, colour.mix(0.25).filled())])?;
        let lines =
            [[(min, y), (lower_quartile, y)], [(upper_quartile, y), (max, y)], [(median, top), (median, bottom)]];
        chart.draw_series(lines.map(|ends| PathElement::new(ends, style.create_line_style(colour))))?;
        let points = values.iter().map(|&value| (value, y)).collect_vec();
        draw_dots(chart, &points, style.to_units(0.16), colour.mix(0.6).filled())?;
    }
    Ok(())
}

fn draw_intervals<B: DrawingBackend>(
    chart: &mut Chart<B>,
    estimates: &[Estimate],
    style: &FigureStyle,
) -> DrawResult<B> {
    let colour = style.get_colour(0);
    let zero_line = [(0.0, -0.5), (0.0, estimates.len() as f64 - 0.5)];
    chart.draw_series([PathElement::new(zero_line, style.create_axis_style())])?;
    for (row, estimate) in estimates.iter().enumerate() {
        let y = row as f64;
        if let Some([low, high]) = estimate.interval() {
            chart.draw_series([PathElement::new([(low, y), (high, y)], style.create_line_style(colour))])?;
        }
        chart.draw_series([Circle::new((estimate.mean, y), style.to_units(0.28), colour.filled())])?;
    }
    Ok(())
}

/// Draws each cell of `map`, with its mean as text if that fits.
fn draw_heat_map<B: DrawingBackend>(chart: &mut Chart<B>, map: &HeatMap, style: &FigureStyle) -> DrawResult<B> {
    for (cell, intensity) in map.cells.iter().zip(map.normalise_means()) {
        let (x, y) = (cell.column as f64, cell.row as f64);
        let [red, green, blue] =
            if style.greyscale { [(40.0 + 200.0 * intensity) as u8; 3] } else { HeatMap::compute_colour(intensity) };
        let corners = [(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)];
        chart.draw_series([Rectangle::new(corners, RGBColor(red, green, blue).filled())])?;

        let (left, top) = chart.backend_coord(&(x - 0.5, y + 0.5));
        let (right, bottom) = chart.backend_coord(&(x + 0.5, y - 0.5));
        if right - left > style.to_units(2.8) && bottom - top > style.to_units(1.0) {
            let text_colour = if intensity > 0.55 { &BLACK } else { &WHITE };
            let font = style.create_font(1.0).color(text_colour).pos(Pos::new(HPos::Center, VPos::Center));
            chart.draw_series([Text::new(format!("{:.1}", cell.value.mean), (x, y), font)])?;
        }
    }
    Ok(())
}
