//! Lays out a figure, and draws it with plotters.

use plotters::prelude::*;

use super::{
    Figure, FigureStyle, Marks,
    heading::draw_heading,
    marks::{DrawResult, draw_marks, list_axis_values},
    scale::AxisScale,
    style::CHARACTER_WIDTH_EM,
};

const GRID_COLOUR: RGBColor = RGBColor(228, 228, 228);

impl Figure {
    /// Renders the figure as an SVG document, whose physical size is [`FigureStyle::size_mm`]. Labels stay text.
    pub fn to_svg(&self, style: &FigureStyle) -> String {
        let [width, height] = style.compute_backend_size();
        let [width_mm, height_mm] = style.size_mm;
        let mut svg = String::new();
        self.draw_on_backend(SVGBackend::with_string(&mut svg, (width, height)), style)
            .expect("writing to a string cannot fail");
        let size_in_units = format!("width=\"{width}\" height=\"{height}\"");
        svg.replacen(&size_in_units, &format!("width=\"{width_mm}mm\" height=\"{height_mm}mm\""), 1)
    }

    /// Draws the figure on `backend`, whose size must be [`FigureStyle::compute_backend_size`].
    pub(crate) fn draw_on_backend<B: DrawingBackend>(&self, backend: B, style: &FigureStyle) -> DrawResult<B> {
        let area = backend.into_drawing_area();
        area.fill(&WHITE)?;
        let heading_height = draw_heading(&area, &self.marks, style)?;

        let (x_values, y_values) = list_axis_values(&self.marks);
        let x_scale = AxisScale::new(&self.x, &x_values, style.limits[0], style.logarithmic[0]);
        let mut y_scale = AxisScale::new(&self.y, &y_values, style.limits[1], style.logarithmic[1]);
        if let Marks::Boxes(_) | Marks::Intervals(_) = self.marks {
            y_scale = y_scale.into_reversed();
        }

        // Choose as many ticks as have room for their labels.
        let [width, height] = style.compute_backend_size().map(|side| side as i32);
        let y_tick_spacing_em = if self.y.categories.is_empty() { 2.2 } else { 1.0 };
        let plot_height = height - heading_height - style.to_units(3.6);
        let y_tick_count = (plot_height / style.to_units(y_tick_spacing_em)).max(2) as usize;
        let y_title_width_em = if self.y.label.is_empty() { 0.8 } else { 2.4 };
        let y_tick_width_em = CHARACTER_WIDTH_EM * y_scale.compute_max_label_length(y_tick_count) as f64;
        let y_axis_width = style.to_units(y_title_width_em + y_tick_width_em).min(width * 2 / 3);
        let x_tick_gap_em = if self.x.categories.is_empty() { 2.0 } else { 0.2 };
        let x_tick_spacing_em = CHARACTER_WIDTH_EM * x_scale.compute_max_label_length(12) as f64 + x_tick_gap_em;
        let x_tick_count = ((width - y_axis_width) / style.to_units(x_tick_spacing_em)).max(2) as usize;

        let mut chart = ChartBuilder::on(&area)
            .margin(style.to_units(0.4))
            .margin_top(heading_height)
            .margin_right(style.to_units(1.2))
            .x_label_area_size(style.to_units(3.2))
            .y_label_area_size(y_axis_width)
            .build_cartesian_2d(x_scale, y_scale)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .x_labels(x_tick_count)
            .y_labels(y_tick_count)
            .set_all_tick_mark_size(style.to_units(0.3))
            .bold_line_style(GRID_COLOUR.stroke_width(style.to_units(0.06) as u32))
            .axis_style(style.create_axis_style())
            .label_style(style.create_font(1.0))
            .x_desc(&self.x.label)
            .y_desc(&self.y.label)
            .draw()?;
        draw_marks(&mut chart, &self.marks, style)?;
        area.present()
    }
}
