//! Draws a figure's title and legend. They are above the plot, so that they hide no data.

use plotters::{
    coord::Shift,
    element::DashedPathElement,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{
    Curve, CurveStyle, FigureStyle, Marks,
    marks::DrawResult,
    style::{CHARACTER_WIDTH_EM, CurveStroke, DOT_RADIUS_EM, DashPattern},
};

const MAX_TITLE_LINE_COUNT: usize = 3;
const MARGIN_EM: f64 = 0.8;
const TITLE_FONT_SIZE_EM: f64 = 1.2;
const TITLE_LINE_HEIGHT_EM: f64 = 1.7;
const LEGEND_LINE_HEIGHT_EM: f64 = 1.3;

/// Draws the title of `style` and the legend of `marks` at the top of `area`. Returns their height in backend units.
pub fn draw_heading<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    marks: &Marks,
    style: &FigureStyle,
) -> DrawResult<B, i32> {
    let mut writer = HeadingWriter { area, style, x: style.to_units(MARGIN_EM), y: style.to_units(1.0) };
    writer.draw_title()?;
    match marks {
        Marks::HeatMap(map) => writer.draw_text(&map.label, 1.0, 0.0)?,
        Marks::Curves(curves) if curves.len() > 1 => writer.draw_legend(curves)?,
        _ => writer.y -= style.to_units(LEGEND_LINE_HEIGHT_EM),
    }
    Ok(writer.y + style.to_units(1.1))
}

/// Draws at a cursor, whose `x` and `y` are in backend units. `y` is the middle of the current line.
struct HeadingWriter<'a, B: DrawingBackend> {
    area: &'a DrawingArea<B, Shift>,
    style: &'a FigureStyle,
    x: i32,
    y: i32,
}

impl<B: DrawingBackend> HeadingWriter<'_, B> {
    /// Draws `text` at `indent_em` to the right of the cursor, and does not move the cursor.
    fn draw_text(&self, text: &str, font_size_em: f64, indent_em: f64) -> DrawResult<B> {
        let font = self.style.create_font(font_size_em).pos(Pos::new(HPos::Left, VPos::Center));
        self.area.draw_text(text, &font, (self.x + self.style.to_units(indent_em), self.y))
    }

    fn draw_title(&mut self) -> DrawResult<B> {
        let style = self.style;
        let text_width = style.compute_backend_size()[0] as i32 - 2 * style.to_units(MARGIN_EM);
        let line_length = (text_width / style.to_units(TITLE_FONT_SIZE_EM * CHARACTER_WIDTH_EM)).max(1) as usize;
        let lines = textwrap::wrap(&style.title, line_length);
        for line in lines.iter().filter(|line| !line.is_empty()).take(MAX_TITLE_LINE_COUNT) {
            self.draw_text(line, TITLE_FONT_SIZE_EM, 0.0)?;
            self.y += style.to_units(TITLE_LINE_HEIGHT_EM);
        }
        Ok(())
    }

    /// Draws an entry for each of `curves`, in lines that take at most half of the figure's height.
    fn draw_legend(&mut self, curves: &[Curve]) -> DrawResult<B> {
        let style = self.style;
        let margin = style.to_units(MARGIN_EM);
        let [width, height] = style.compute_backend_size().map(|side| side as i32);
        for (index, curve) in curves.iter().enumerate() {
            let entry_width = style.to_units(3.4 + CHARACTER_WIDTH_EM * curve.name.chars().count() as f64);
            if self.x > margin && self.x + entry_width > width {
                self.x = margin;
                self.y += style.to_units(LEGEND_LINE_HEIGHT_EM);
            }
            if self.y > height / 2 {
                return self.draw_text(&format!("and {} more", curves.len() - index), 1.0, 0.0);
            }
            self.draw_swatch(curve, style.select_stroke(index, curve))?;
            self.draw_text(&curve.name, 1.0, 2.4)?;
            self.x += entry_width;
        }
        Ok(())
    }

    /// Draws a sample of `curve`, 2 em wide, at the cursor.
    fn draw_swatch(&self, curve: &Curve, stroke: CurveStroke) -> DrawResult<B> {
        let Self { area, style, x, y } = *self;
        if curve.style == CurveStyle::Dots {
            let centre = (x + style.to_units(1.0), y);
            return area.draw(&Circle::new(centre, style.to_units(DOT_RADIUS_EM), stroke.colour.filled()));
        }
        let ends = [(x, y), (x + style.to_units(2.0), y)];
        let line_style = style.create_line_style(stroke.colour);
        match stroke.dash_pattern {
            Some(DashPattern { dash_length, gap_length }) => {
                area.draw(&DashedPathElement::new(ends, dash_length, gap_length, line_style))
            }
            None => area.draw(&PathElement::new(ends, line_style)),
        }
    }
}
