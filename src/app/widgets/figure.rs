//! Shows a [`Figure`], and tells which of its marks is pointed at.

use egui::{Color32, CursorIcon, Pos2, Rect, RichText, Stroke, Ui, vec2};
use egui_plot::{
    BoxElem, BoxPlot, BoxSpread, FilledArea, Line, LineStyle, PlotPoint, PlotTransform, PlotUi, Points, Polygon, Text,
    VLine,
};
use itertools::Itertools;

use super::{
    Swatch, export_button, legend_toggle,
    plot::{plain_plot, pointer_tooltip},
};
use crate::{
    app::{
        command::Outbox,
        theme::{self, Fade},
    },
    figure::{Curve, CurvePoint, CurveStyle, Figure, HeatMap, MAX_BAND_COUNT, Marks, compute_five_number_summary},
    statistics::Estimate,
};

/// How near to a mark the pointer must be, in points.
const REACH: f32 = 24.0;
const MOST_IN_LEGEND: usize = 21;

/// A mark: a curve and its spot, a row and its value, or a heat map's column and row.
pub type Pick = [usize; 2];

pub struct FigureView<'a> {
    pub figure: &'a Figure,
    /// Its heading, and its name when exported.
    pub name: &'a str,
    /// The curve or row that stands out.
    pub highlighted: Option<usize>,
    /// What a click does; empty if nothing.
    pub click_help: &'a str,
    pub has_legend: bool,
}

impl FigureView<'_> {
    /// Returns the mark that was clicked.
    pub fn ui(&self, ui: &mut Ui, outbox: &mut Outbox) -> Option<Pick> {
        let figure = self.figure;
        let hidden = self.legend_ui(ui);
        // Rows read downward.
        let y_text = |y: f64| figure.y.format_tick(if figure.y.categories.is_empty() { y } else { y.abs() });
        let mut plot = plain_plot(ui, self.name, &figure.x, y_text, &figure.y).auto_bounds(true).reset();
        if let Some(last) = figure.x.categories.len().checked_sub(1) {
            plot = plot.include_x(-0.5).include_x(last as f64 + 0.5);
        }
        if let Marks::Curves(curves) = &figure.marks
            && figure.x.categories.is_empty()
        {
            let is_empty = curves.iter().all(|curve| curve.points.is_empty());
            plot = plot.include_x(0.0).set_margin_fraction(vec2(0.03, 0.06)).show_axes(!is_empty).show_grid(!is_empty);
        }
        if let Marks::Boxes(_) | Marks::Intervals(_) = figure.marks {
            plot = plot
                .include_y(0.5)
                .include_y(0.5 - figure.y.categories.len() as f64)
                .set_margin_fraction(vec2(0.04, 0.0));
        }
        let plot = plot.show(ui, |plot| match &figure.marks {
            Marks::Curves(curves) => self.draw_curves(plot, curves, &hidden),
            Marks::Boxes(rows) => self.draw_boxes(plot, rows),
            Marks::Intervals(means) => draw_intervals(plot, means),
            Marks::HeatMap(map) => draw_heat_map(plot, map),
        });
        export_button(ui, &plot, self.name, outbox, || figure.clone());

        let (pick, place, text) = self.pointed_at(plot.response.hover_pos()?, &plot.transform, &hidden)?;
        ui.painter_at(*plot.transform.frame()).circle_stroke(place, 6.0, (1.5, theme::ink()));
        pointer_tooltip(ui, &plot, |ui| {
            ui.label(text);
            if !self.click_help.is_empty() {
                ui.label(theme::note(self.click_help));
                ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            }
        });
        plot.response.clicked().then_some(pick)
    }

    /// Returns the names of the curves that are switched off.
    fn legend_ui(&self, ui: &mut Ui) -> Vec<String> {
        let id = ui.id().with((self.name, "hidden"));
        let mut hidden: Vec<String> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
            ui.label(theme::strong(self.name));
            let Marks::Curves(curves) = &self.figure.marks else { return };
            for (index, curve) in
                curves.iter().enumerate().filter(|_| self.has_legend && (2..=MOST_IN_LEGEND).contains(&curves.len()))
            {
                let swatch = match (curve.style, dashes(index, curve)) {
                    (CurveStyle::Dots, _) => Swatch::Dot,
                    (_, LineStyle::Solid) => Swatch::Line,
                    _ => Swatch::Dashes,
                };
                let mut shown = !hidden.contains(&curve.name);
                legend_toggle(ui, &mut shown, (swatch, theme::series(index)), &curve.name, &curve.name);
                hidden.retain(|name| *name != curve.name);
                hidden.extend((!shown).then(|| curve.name.clone()));
            }
        });
        ui.data_mut(|data| data.insert_temp(id, hidden.clone()));
        hidden
    }

    fn draw_curves(&self, plot: &mut PlotUi, curves: &[Curve], hidden: &[String]) {
        let shown = curves.iter().enumerate().filter(|(_, curve)| !hidden.contains(&curve.name)).collect_vec();
        for &(index, curve) in &shown {
            let is_dimmed = self.highlighted.is_some_and(|highlighted| highlighted != index);
            let strength = if is_dimmed { 0.45 } else { 1.0 };
            let colour = theme::series(index).faded(strength);
            let banded = curve.points.iter().filter_map(|spot| spot.band.map(|[low, high]| (spot.x, low, high)));
            let (xs, lows, highs): (Vec<f64>, Vec<f64>, Vec<f64>) = banded.multiunzip();
            if xs.len() > 1 && (shown.len() <= MAX_BAND_COUNT || self.highlighted == Some(index)) {
                plot.add(
                    FilledArea::new("", &xs, &lows, &highs).fill_color(theme::series(index).faded(0.18 * strength)),
                );
            }
            let points = curve.points.iter().map(|spot| [spot.x, spot.y]).collect_vec();
            if matches!(curve.style, CurveStyle::Dots | CurveStyle::LineWithDots) || points.len() == 1 {
                plot.points(Points::new("", points.clone()).color(colour).radius(3.0));
            }
            if curve.style != CurveStyle::Dots {
                plot.line(Line::new("", points).color(colour).width(1.8).style(dashes(index, curve)));
            }
        }
    }

    fn draw_boxes(&self, plot: &mut PlotUi, rows: &[Vec<f64>]) {
        for (row, values) in rows.iter().enumerate() {
            let Some([least, lower, median, upper, most]) = compute_five_number_summary(values) else { continue };
            let colour = if self.highlighted == Some(row) { theme::orange() } else { theme::accent() };
            let shape = BoxElem::new(-(row as f64), BoxSpread::new(least, lower, median, upper, most));
            let shape = shape.box_width(0.6).whisker_width(0.0).stroke((1.2, colour)).fill(colour.faded(0.18));
            plot.box_plot(BoxPlot::new("", vec![shape]).horizontal().allow_hover(false));
            let dots = values.iter().enumerate().map(|(index, &value)| dot(row, index, value)).collect_vec();
            plot.points(Points::new("", dots).color(theme::text().faded(0.7)).radius(2.0));
        }
    }

    /// The nearest mark, where it is, and what it says.
    fn pointed_at(&self, pointer: Pos2, transform: &PlotTransform, hidden: &[String]) -> Option<(Pick, Pos2, String)> {
        let Figure { x, y, marks } = self.figure;
        let on_screen = |[x, y]: [f64; 2]| transform.position_from_point(&PlotPoint::new(x, y));
        let places: Vec<(Pick, [f64; 2])> = match marks {
            Marks::Curves(curves) => (curves.iter().enumerate().filter(|(_, curve)| !hidden.contains(&curve.name)))
                .flat_map(|(index, curve)| {
                    curve.points.iter().enumerate().map(move |(at, spot)| ([index, at], [spot.x, spot.y]))
                })
                .collect(),
            Marks::Boxes(rows) => (rows.iter().enumerate())
                .flat_map(|(row, values)| {
                    values.iter().enumerate().map(move |(at, &value)| ([row, at], dot(row, at, value)))
                })
                .collect(),
            Marks::Intervals(means) => {
                means.iter().enumerate().map(|(row, mean)| ([row, 0], [mean.mean, -(row as f64)])).collect()
            }
            Marks::HeatMap(map) => {
                map.cells.iter().map(|cell| ([cell.column, cell.row], [cell.column as f64, cell.row as f64])).collect()
            }
        };
        let gap = |place: &[f64; 2]| on_screen(*place).distance(pointer);
        let (pick @ [first, second], place) = places.into_iter().min_by(|a, b| gap(&a.1).total_cmp(&gap(&b.1)))?;
        let text = match marks {
            Marks::Curves(curves) => {
                let CurvePoint { x: along, y: mean, band } = curves[first].points[second];
                let value = Estimate { mean, margin: band.map(|[low, high]| (high - low) / 2.0) };
                let along = x.format_tick(along);
                format!("{}\n{}: {along}\n{}: {value:.1}", curves[first].name, x.label, y.label)
            }
            Marks::Boxes(rows) => format!("{}\n{}: {:.1}", y.categories[first], x.label, rows[first][second]),
            Marks::Intervals(means) => format!("{}\n{}: {:.1}", y.categories[first], x.label, means[first]),
            Marks::HeatMap(map) => {
                let mean = &map.cells.iter().find(|cell| [cell.column, cell.row] == pick)?.value;
                let corner =
                    Rect::from_two_pos(on_screen(place.map(|at| at - 0.5)), on_screen(place.map(|at| at + 0.5)));
                let text = format!(
                    "{} {}, {} {}\n{}: {mean:.1}",
                    x.label, x.categories[first], y.label, y.categories[second], map.label
                );
                return corner.contains(pointer).then(|| (pick, corner.left_top() + vec2(10.0, 10.0), text));
            }
        };
        (gap(&place) <= REACH).then(|| (pick, on_screen(place), text))
    }
}

fn dashes(index: usize, curve: &Curve) -> LineStyle {
    match (index / theme::SERIES).max(usize::from(curve.style == CurveStyle::DashedLine)) {
        0 => LineStyle::Solid,
        round => LineStyle::Dashed { length: 9.0 / round as f32 },
    }
}

/// Where a row's `index`-th value is drawn. They are fanned out, so that each can be clicked.
fn dot(row: usize, index: usize, value: f64) -> [f64; 2] {
    const GOLDEN_RATIO: f64 = 0.618_034;
    [value, 0.4 * ((index as f64 * GOLDEN_RATIO + 0.5).fract() - 0.5) - row as f64]
}

fn draw_intervals(plot: &mut PlotUi, means: &[Estimate]) {
    plot.vline(VLine::new("", 0.0).color(theme::muted()));
    for (row, mean) in means.iter().enumerate() {
        let at = |x: f64| [x, -(row as f64)];
        plot.line(
            Line::new("", mean.interval().into_iter().flatten().map(at).collect_vec())
                .color(theme::accent())
                .width(2.0),
        );
        plot.points(Points::new("", vec![at(mean.mean)]).color(theme::accent()).radius(4.0));
    }
}

fn draw_heat_map(plot: &mut PlotUi, map: &HeatMap) {
    let has_room = plot.transform().dpos_dvalue_x() > 34.0 && plot.transform().dpos_dvalue_y().abs() > 14.0;
    for (cell, heat) in map.cells.iter().zip(map.normalise_means()) {
        let (x, y, value) = (cell.column as f64, cell.row as f64, &cell.value);
        let [red, green, blue] = HeatMap::compute_colour(heat);
        let corners = vec![[x - 0.5, y - 0.5], [x + 0.5, y - 0.5], [x + 0.5, y + 0.5], [x - 0.5, y + 0.5]];
        let edge = Stroke::new(1.0, theme::backdrop());
        plot.polygon(Polygon::new("", corners).fill_color(Color32::from_rgb(red, green, blue)).stroke(edge));
        if has_room {
            let text = RichText::new(format!("{:.1}", value.mean)).size(13.0);
            plot.text(Text::new("", PlotPoint::new(x, y), text).color(if heat > 0.55 {
                Color32::BLACK
            } else {
                Color32::WHITE
            }));
        }
    }
}
