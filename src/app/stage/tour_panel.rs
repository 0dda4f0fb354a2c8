//! A tour's stop on screen.

use egui::{Align, Align2, FontId, Layout, Panel, Rect, RichText, Sense, Ui, pos2, vec2};
use itertools::Itertools;

use super::{Guide, footer_ui, quiet_button};
use crate::{
    app::{
        command::{Command, Outbox},
        rescue::RescueScreen,
        swarm::SwarmScreen,
        theme,
    },
    study::tour::{ComputedContent, ComputedDisasters},
};

impl Guide {
    pub fn ui(&self, ui: &mut Ui, (swarm, rescue): (&mut SwarmScreen, &mut RescueScreen), outbox: &mut Outbox) {
        footer_ui(ui, outbox, |ui, outbox| self.controls_ui(ui, outbox));
        let stop = &self.stops()[self.place];
        let Some(exhibit) = self.exhibit() else {
            theme::central_panel().show(ui, |ui| ui.centered_and_justified(|ui| ui.heading("Computing…")));
            return;
        };
        let (title, caption) =
            (exhibit.substitute_placeholders(&stop.title), exhibit.substitute_placeholders(&stop.caption));
        if let ComputedContent::Words = exhibit {
            theme::central_panel().show(ui, |ui| {
                ui.add_space(ui.available_height() * 0.24);
                ui.with_layout(Layout::top_down(Align::Center), |ui| {
                    ui.set_max_width(600.0);
                    ui.label(RichText::new(title).font(theme::strong_font(36.0)).color(theme::accent()));
                    ui.add_space(14.0);
                    ui.label(RichText::new(caption).size(21.0).line_height(Some(30.0)));
                });
            });
            return;
        }
        let frame = theme::panel_frame().inner_margin(vec2(20.0, 10.0));
        Panel::bottom(egui::Id::new(("caption", self.place))).resizable(false).frame(frame).show(ui, |ui| {
            ui.label(RichText::new(title).font(theme::strong_font(22.0)).color(theme::accent()));
            ui.label(RichText::new(caption).size(17.0));
        });
        theme::central_panel().show(ui, |ui| match exhibit {
            ComputedContent::Words => {}
            ComputedContent::Swarms(_) => swarm.arenas_ui(ui, outbox),
            ComputedContent::Disaster(played) => rescue.maps_ui(ui, Some(&played.names), outbox),
            ComputedContent::Lives(played) => lives_ui(ui, played),
        });
    }

    fn controls_ui(&self, ui: &mut Ui, outbox: &mut Outbox) {
        outbox.button(ui, quiet_button("← Back"), "The stop before", Command::Slide(-1));
        let (hold, help) = if self.is_paused {
            ("Go on by itself (Space)", "Move on in time")
        } else {
            ("Stay here (Space)", "Move on only when asked")
        };
        outbox.button(ui, quiet_button(hold), help, Command::HoldTour);
        if self.place + 1 < self.stops().len() {
            outbox.button(ui, quiet_button("Next →"), "The next stop", Command::Slide(1));
        } else {
            outbox.button(ui, quiet_button("The end"), "Leave the tour", Command::Present(false));
        }
        ui.label(theme::note(format!("{} of {}", self.place + 1, self.stops().len())).size(10.0));
        let (rail, _) = ui.allocate_exact_size(vec2((ui.available_width() - 12.0).max(0.0), 3.0), Sense::hover());
        let done = (self.place as f32 + self.progress()) / self.stops().len() as f32;
        ui.painter().rect_filled(rail, 1, theme::raised());
        ui.painter().rect_filled(rail.split_left_right_at_fraction(done).0, 1, theme::accent());
    }
}

/// Two large numbers, over a bar for each disaster.
fn lives_ui(ui: &mut Ui, played: &ComputedDisasters) {
    let lives = played.iter_survivor_differences().collect_vec();
    let figures = [
        (lives[played.median_index], "in that disaster".to_owned()),
        (lives.iter().sum(), format!("over {} disasters", lives.len())),
    ];
    ui.columns_const(|columns: &mut [Ui; 2]| {
        for (ui, (lives, place)) in columns.iter_mut().zip(figures) {
            ui.vertical_centered(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new(lives.abs().to_string()).font(theme::strong_font(72.0)).color(theme::green()));
                ui.label(
                    RichText::new(format!("{} alive {place}", if lives < 0.0 { "fewer" } else { "more" })).size(19.0),
                );
            });
        }
    });
    let room = ui.available_rect_before_wrap().shrink2(vec2(30.0, 26.0));
    let (low, high) = lives.iter().copied().chain([0.0, 1.0]).minmax().into_option().unwrap_or_default();
    let y = |lives: f64| egui::remap(lives as f32, low as f32..=high as f32, room.bottom()..=room.top());
    let pitch = room.width() / lives.len() as f32;
    for (rank, lives) in lives.iter().copied().sorted_by(f64::total_cmp).enumerate() {
        let is_median = rank == (played.iter_survivor_differences().count() - 1) / 2;
        let colour = if is_median {
            theme::ink()
        } else if lives < 0.0 {
            theme::danger()
        } else {
            theme::green()
        };
        let left = room.left() + pitch * rank as f32;
        ui.painter().rect_filled(Rect::from_two_pos(pos2(left, y(0.0)), pos2(left + pitch * 0.8, y(lives))), 0, colour);
        if is_median {
            let place = pos2(left + pitch, y(lives.max(0.0)) - 4.0);
            ui.painter().text(place, Align2::RIGHT_BOTTOM, "that disaster", FontId::proportional(13.0), theme::text());
        }
    }
    for mark in [low, 0.0, high] {
        let place = pos2(room.left() - 5.0, y(mark));
        ui.painter().text(place, Align2::RIGHT_CENTER, mark, FontId::proportional(13.0), theme::muted());
    }
    ui.painter().hline(room.x_range(), y(0.0), (1.0, theme::muted()));
    let note = format!(
        "One bar for each disaster: how many more are alive under {} than under {}",
        played.names[1], played.names[0]
    );
    ui.painter().text(
        room.center_bottom() + vec2(0.0, 6.0),
        Align2::CENTER_TOP,
        note,
        FontId::proportional(13.0),
        theme::muted(),
    );
}
