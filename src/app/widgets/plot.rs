//! What all plots have in common.

use egui::{Align2, Button, FontId, Ui, WidgetInfo, WidgetType, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, Plot, PlotResponse, PlotUi};

use crate::{
    app::{
        command::{Command, Outbox},
        theme,
    },
    figure::{Axis, Figure},
};

/// More points than this add nothing to a curve on screen.
const MOST_POINTS: usize = 400;
static NUMBERS: Axis = Axis { label: String::new(), categories: Vec::new() };

/// A plot in the theme, with no mouse control.
pub fn plain_plot<'a>(
    ui: &Ui,
    name: &str,
    x: &'a Axis,
    y_text: impl Fn(f64) -> String + 'a,
    y_axis: &'a Axis,
) -> Plot<'a> {
    let axis =
        |hints: AxisHints<'a>| hints.tick_label_color(theme::muted()).tick_label_font(FontId::proportional(11.0));
    let size = ui.available_size();
    let longest_name = y_axis.categories.iter().map(|name| name.chars().count()).max();
    let thickness = longest_name.map_or(34.0, |characters| (12.0 + 6.4 * characters as f32).min(size.x * 0.4));
    let x_text = |mark: GridMark, _: &_| x.format_tick(mark.value);
    Plot::new(name.to_owned())
        .custom_x_axes(vec![
            axis(AxisHints::new_x()).label(theme::note(&x.label)).formatter(x_text).label_spacing(20.0..=21.0),
        ])
        .custom_y_axes(vec![
            axis(AxisHints::new_y())
                .formatter(move |mark, _| y_text(mark.value))
                .label_spacing(8.0..=9.0)
                .min_thickness(thickness),
        ])
        .x_grid_spacer(move |input| marks(input, x, size.x / if x.categories.is_empty() { 70.0 } else { 50.0 }))
        .y_grid_spacer(move |input| {
            marks(input, y_axis, if longest_name.is_some() { size.y / 14.0 } else { (size.y / 22.0).min(7.0) })
        })
        .grid_color(theme::raised())
        .grid_spacing(1.0..=40.0)
        .set_margin_fraction(vec2(0.012, 0.05))
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
}

/// A plot from time 0 to at least `end`, zoomed along time together with the others on that `time` axis.
pub fn time_plot<'a>(ui: &Ui, name: &str, time: &'a Axis, end: f64, unit: &'a str) -> Plot<'a> {
    plain_plot(ui, name, time, move |value| format!("{}{unit}", NUMBERS.format_tick(value)), &NUMBERS)
        .include_x(0.0)
        .include_x(end.max(1.0))
        .link_axis(time.label.clone(), [true, false])
        .allow_zoom([true, false])
        .allow_drag([true, false])
}

/// At most about `most` marks, on multiples of 1, 2 or 5 times a power of ten, or on the axis's names.
fn marks(GridInput { bounds: (low, high), .. }: GridInput, axis: &Axis, most: f32) -> Vec<GridMark> {
    let is_named = !axis.categories.is_empty();
    let least_step =
        ((high - low) / f64::from(most.max(2.0))).max(if is_named || high - low > 3.0 { 1.0 } else { 0.01 });
    let power = 10f64.powf(least_step.log10().floor());
    let step_size =
        [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|&step| step >= least_step).unwrap_or(10.0 * power);
    let marks =
        ((low / step_size).ceil() as i64..=(high / step_size).floor() as i64).map(|index| index as f64 * step_size);
    marks
        .filter(|value| !is_named || axis.get_category(value.abs()).is_some())
        .map(|value| GridMark { value, step_size })
        .collect()
}

/// A small button in a plot's corner, which exports it under `name`.
pub fn export_button<R>(
    ui: &mut Ui,
    plot: &PlotResponse<R>,
    name: &str,
    outbox: &mut Outbox,
    figure: impl FnOnce() -> Figure,
) {
    let frame = plot.transform.frame();
    let (word, width) = if frame.width() > 280.0 { (" Export", 64.0) } else { ("", 28.0) };
    let corner = Align2::RIGHT_BOTTOM.anchor_size(frame.right_bottom() + vec2(0.0, 34.0), vec2(width, 18.0));
    let button =
        Button::new(theme::note(format!("{}{word}", egui_phosphor::fill::DOWNLOAD_SIMPLE))).frame_when_inactive(false);
    let response = ui.place(corner, button.small().wrap_mode(egui::TextWrapMode::Extend));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Export {name}")));
    if response.on_hover_text("Save this plot as an SVG figure or as CSV").clicked() {
        outbox.send(Command::ExportFigure(name.to_owned(), figure().into()));
    }
}

/// An even sample of the indices below `count` that are in view, always with the last of them.
pub fn visible_indices(plot: &PlotUi, count: usize) -> Vec<usize> {
    let Some(last) = count.checked_sub(1) else { return Vec::new() };
    let (from, to) = if plot.auto_bounds().x {
        (0, last)
    } else {
        let bounds = plot.plot_bounds();
        (bounds.min()[0] as usize, (bounds.max()[0].ceil() as usize).min(last))
    };
    // A power of two keeps the same points from frame to frame as the data grows.
    let stride = (to.saturating_sub(from) / MOST_POINTS + 1).next_power_of_two();
    (from / stride * stride..to).step_by(stride).chain([to]).collect()
}

/// The index below `count` that is nearest to the pointer, marked with a line.
pub fn hovered_x<R>(ui: &Ui, plot: &PlotResponse<R>, count: usize) -> Option<usize> {
    let x = plot.transform.value_from_position(plot.response.hover_pos()?).x;
    let index = (x.round() as usize).min(count.checked_sub(1)?);
    let frame = *plot.transform.frame();
    let line = plot.transform.position_from_point_x(index as f64);
    ui.painter_at(frame).vline(line, frame.y_range(), (1.0, theme::muted()));
    Some(index)
}

/// A tooltip that follows the pointer over a plot, without delay.
pub fn pointer_tooltip<R>(ui: &Ui, plot: &PlotResponse<R>, contents: impl FnOnce(&mut Ui)) {
    let tooltip =
        egui::Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), plot.response.id, egui::PopupAnchor::Pointer);
    tooltip.gap(14.0).show(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        contents(ui);
    });
}
