//! The labels, marks and tooltip on the plots of a run.

use egui::{Align2, CursorIcon, FontId, Grid, Rect, Ui, pos2, vec2};
use egui_plot::{LineStyle, PlotPoint, PlotResponse, PlotUi, VLine};

use super::{SwarmCommand, plots::Plots};
use crate::{
    app::{
        theme::{
            self, Fade, accent as best_colour, orange as change_colour, percent, pink as mean_colour,
            yellow as fresh_colour,
        },
        widgets::{hovered_x, pointer_tooltip},
    },
    evolve::Generation,
};

/// How near to a change's mark the pointer must be for the tooltip to list it, in points.
const MARK_REACH: f32 = 6.0;

impl Plots<'_> {
    pub(super) fn label_references(&self, ui: &Ui, plot: &PlotResponse<()>) {
        let Some(references) = self.evolution.fresh().references().values().next_back() else { return };
        let frame = *plot.transform.frame();
        let most = if frame.width() < 200.0 { "the most" } else { "the most they could cover" };
        for (level, name) in [(references.ceiling, most), (references.standing_still, "standing still")] {
            let y = plot.transform.position_from_point(&PlotPoint::new(0.0, level * 100.0)).y;
            let text = format!("{name}: {}", percent(level, 0));
            let anchor = if y - 14.0 > frame.top() { Align2::RIGHT_BOTTOM } else { Align2::RIGHT_TOP };
            let text = ui.painter().layout_no_wrap(text, FontId::proportional(11.0), theme::muted());
            let place =
                anchor.anchor_size(pos2(frame.right() - 12.0, y), text.size() + vec2(0.0, 4.0)).shrink2(vec2(0.0, 2.0));
            ui.painter_at(frame).rect_filled(place, 2, theme::panel().faded(0.8));
            ui.painter_at(frame).galley(place.min, text, theme::muted());
        }
    }

    pub(super) fn mark_generations(&self, plot: &mut PlotUi) {
        for change in self.evolution.run().list_significant_changes() {
            plot.vline(
                VLine::new("", change.generation)
                    .color(change_colour())
                    .width(1.0)
                    .style(LineStyle::Dashed { length: 3.0 }),
            );
        }
        if let Some(generation) = self.on_screen {
            plot.vline(VLine::new("", generation).color(theme::text().faded(0.35)).width(1.0));
        }
    }

    /// Names the changes along the bottom, the latest first, as far as there is room.
    pub(super) fn label_changes(&self, ui: &Ui, plot: &PlotResponse<()>) {
        let frame = *plot.transform.frame();
        let mut taken = Rect::NOTHING;
        for change in self.evolution.run().list_significant_changes().rev().take(30) {
            let text =
                ui.painter().layout_no_wrap(change.edit.to_string(), FontId::proportional(11.0), change_colour());
            let x = plot.transform.position_from_point_x(change.generation.into());
            let (anchor, gap) = if x + text.size().x + 4.0 < frame.right() {
                (Align2::LEFT_BOTTOM, 4.0)
            } else {
                (Align2::RIGHT_BOTTOM, -4.0)
            };
            let place = anchor.anchor_size(pos2(x + gap, frame.bottom() - 3.0), text.size());
            if frame.contains_rect(place) && !taken.intersects(place.expand(4.0)) {
                ui.painter().galley(place.min, text, change_colour());
                taken = taken.union(place);
            }
        }
    }

    pub(super) fn interact(&mut self, ui: &Ui, plot: PlotResponse<()>) {
        let Some(index) = hovered_x(ui, &plot, self.history().len()) else { return };
        if plot.response.clicked() {
            self.outbox.send(SwarmCommand::Fly { generation: index as u32, scoring_trial: None });
        }
        let reach = f64::from(MARK_REACH) / plot.transform.dpos_dvalue_x();
        pointer_tooltip(ui, &plot, |ui| self.tooltip_ui(ui, &self.history()[index], reach));
        plot.response.on_hover_cursor(CursorIcon::PointingHand);
    }

    fn tooltip_ui(&self, ui: &mut Ui, generation: &Generation, reach: f64) {
        ui.label(theme::strong(format!("Generation {}", generation.number)));
        let both = |raw, adjusted| format!("{} raw, {} adjusted", percent(raw, 1), percent(adjusted, 1));
        let fresh = self.evolution.fresh().of_champion(generation.number);
        Grid::new("generation").min_row_height(14.0).spacing(vec2(10.0, 3.0)).show(ui, |ui| {
            for (colour, name, value) in [
                (
                    fresh_colour(),
                    "Fresh score",
                    fresh.map_or("not flown yet".to_owned(), |score| percent(score.mean, 1)),
                ),
                (best_colour(), "Best", both(generation.best_raw, generation.best_adjusted)),
                (mean_colour(), "Mean", both(generation.mean_raw, generation.mean_adjusted)),
                (
                    theme::text(),
                    "Rules",
                    format!("champion {}, mean {:.1}", generation.champion.rules.rule_count(), generation.mean_rules),
                ),
            ] {
                ui.colored_label(colour, name);
                ui.label(value);
                ui.end_row();
            }
        });
        for change in self
            .evolution
            .run()
            .list_significant_changes()
            .filter(|change| f64::from(change.generation.abs_diff(generation.number)) <= reach)
        {
            ui.colored_label(change_colour(), format!("From {}: {}", change.generation, change.edit));
        }
        ui.label(theme::note("Click to fly its champion.\nCtrl+scroll zooms; a double click resets."));
    }
}
