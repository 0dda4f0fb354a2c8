//! Messages to the user: errors and offers, which stay until dismissed, and confirmations, which fade.

use std::time::{Duration, Instant};

use bevy::prelude::Resource;
use egui::{Align2, Area, Button, Color32, Frame, Label, Panel, RichText, Sides, Ui, vec2};
use egui_phosphor::fill as icon;

use super::{
    command::{Command, Outbox},
    theme,
};
use crate::{Error, Result, evolve::store::AutosavedRun};

const CONFIRMATION_LASTS: Duration = Duration::from_secs(4);
const MOST_ERRORS: usize = 3;

#[derive(Resource, Default)]
pub struct Notices {
    errors: Vec<String>,
    offer: Option<AutosavedRun>,
    confirmation: Option<(String, Instant)>,
}

impl Notices {
    pub fn error(&mut self, error: &Error) {
        let message = error.to_string();
        self.errors.retain(|shown| *shown != message);
        self.errors.insert(0, message);
        self.errors.truncate(MOST_ERRORS);
    }

    /// The value, or else `None` and a notice of the error.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.inspect_err(|error| self.error(error)).ok()
    }

    pub fn confirm(&mut self, message: String) {
        self.confirmation = Some((message, Instant::now()));
    }

    /// Clears the view for a picture.
    pub fn hush(&mut self) {
        self.confirmation = None;
    }

    pub fn offer(&mut self, run: AutosavedRun) {
        self.offer = Some(run);
    }

    /// Whether a notice is waiting to fade.
    pub fn is_fading(&self) -> bool {
        self.confirmation.as_ref().is_some_and(|(_, since)| since.elapsed() <= CONFIRMATION_LASTS)
    }

    pub fn errors_ui(&mut self, ui: &mut Ui) {
        self.errors.retain(|message| !banner(ui, icon::WARNING, theme::danger(), message, |_| false));
    }

    pub fn ui(&mut self, ui: &mut Ui, outbox: &mut Outbox) {
        self.errors_ui(ui);
        self.offer.take_if(|run| {
            let message = format!("Your last run was kept: {}.", describe_kept_run(run));
            banner(ui, icon::CLOCK_COUNTER_CLOCKWISE, theme::accent(), &message, |ui| {
                let help = "Continue that run. File, Earlier runs has the others";
                outbox.button(ui, theme::primary("Resume it"), help, Command::Open(run.path.clone())).clicked()
            })
        });

        self.confirmation.take_if(|(_, since)| since.elapsed() > CONFIRMATION_LASTS);
        if let Some((message, _)) = &self.confirmation {
            Area::new("confirmation".into()).anchor(Align2::CENTER_TOP, vec2(0.0, 2.0)).show(ui.ctx(), |ui| {
                Frame::popup(ui.style())
                    .show(ui, |ui| ui.add(Label::new(format!("{}  {message}", icon::CHECK_CIRCLE)).extend()));
            });
        }
    }
}

/// A strip across the window. Returns whether it is done with, by `action` or by its own button.
fn banner(ui: &mut Ui, icon: &str, colour: Color32, message: &str, action: impl FnOnce(&mut Ui) -> bool) -> bool {
    let frame = theme::panel_frame().fill(theme::panel().lerp_to_gamma(colour, 0.16)).inner_margin(vec2(12.0, 6.0));
    let contents = |ui: &mut Ui| {
        let text = |ui: &mut Ui| {
            ui.label(RichText::new(icon).color(colour).size(16.0));
            ui.label(message);
        };
        Sides::new().shrink_left().wrap().show(ui, text, |ui| ui.add(Button::new("Dismiss")).clicked() | action(ui)).1
    };
    Panel::top(egui::Id::new(("banner", message))).resizable(false).frame(frame).show(ui, contents).inner
}

/// Such as "paper, seed 1, generation 57, 5 minutes ago".
pub fn describe_kept_run(run: &AutosavedRun) -> String {
    let age = indicatif::HumanDuration(run.modified_time.elapsed().unwrap_or_default());
    format!("{}, seed {}, generation {}, {age} ago", run.scene_description, run.seed, run.generation)
}
