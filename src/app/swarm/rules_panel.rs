//! The panel on the right: how good the flying rule set is, its rules, and one MAV's mind.

use egui::{Button, Label, Panel, RichText, Sides, Ui};
use egui_phosphor::fill as icon;

use super::{
    SwarmCommand,
    appraisal::Appraisal,
    editor,
    entities::Mav,
    evolution::Evolution,
    inspector,
    playback::Playback,
    rule_list,
    show::{Billing, Show},
};
use crate::app::{
    command::Outbox,
    draft::{self, Draft},
    theme::{self, percent},
};

/// A survivor of many races has flown more than anyone would look through.
const MOST_TRIALS_LISTED: u32 = 100;

pub struct RulesPanel<'a> {
    pub evolution: &'a Evolution,
    pub show: &'a Show,
    pub playback: &'a Playback,
    pub appraisal: &'a Appraisal,
    pub own_rules: &'a Draft,
    pub selected: Option<Mav<'a>>,
    pub outbox: &'a mut Outbox,
}

impl RulesPanel<'_> {
    pub fn ui(&mut self, ui: &mut Ui) {
        let (show, step, is_editing) = (self.show, self.playback.timeline.step(), self.playback.is_editing());
        ui.spacing_mut().item_spacing.y = 4.0;
        self.score_ui(ui);
        if !is_editing {
            self.trials_ui(ui);
        }
        ui.separator();
        theme::footer(Panel::bottom("inspector")).show(ui, |ui| {
            match &self.selected {
                Some(mav) => inspector::ui(ui, (&show.acts[mav.id.side], step), mav, self.outbox),
                None => drop(ui.label(theme::note("Click a MAV to see what it senses, or drag it."))),
            }
            ui.horizontal_wrapped(|ui| self.buttons_ui(ui));
        });
        let (flight, featured) =
            (&show.featured().flight, self.selected.as_ref().filter(|mav| mav.id.side + 1 == show.acts.len()));
        let focus = featured.map(|mav| {
            (
                flight.rules().role_of(mav.id.index),
                flight.find_winning_rule(step, mav.id.index).filter(|_| mav.body.alive),
            )
        });
        if is_editing {
            editor::ui(ui, self.own_rules, (show, focus), self.outbox);
        } else {
            rule_list::ui(ui, show, self.appraisal.contributions(), focus);
        }
    }

    fn buttons_ui(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let (outbox, team) = (&mut *self.outbox, self.show.featured().flight.rules());
        let mut button = |label: String, help: &str, command| {
            outbox.button(ui, Button::new(RichText::new(label).small()), help, command)
        };
        if self.playback.is_editing() {
            let help = "They replace the least fit rule set from the next generation on. The run records it";
            button("Put into the population".into(), help, SwarmCommand::InsertOwnRules);
            button("Save…".into(), "Save the rules that are on", SwarmCommand::SaveRules);
        } else {
            let help = "Change these rules by hand, and see the score follow";
            button(format!("{} Edit a copy", icon::PENCIL_SIMPLE), help, SwarmCommand::EditCopy(team.clone()));
            let (label, help) = match draft::is_empty(self.own_rules) {
                true => ("Write your own", "Start from no rules"),
                false => ("Your rules", "Go on with those that you last edited"),
            };
            button(label.into(), help, SwarmCommand::SetOwnRules(self.own_rules.clone()));
            ui.end_row();
        }
        let mut button = |label: &str, help: &str, command| {
            outbox.button(ui, Button::new(RichText::new(label).small()), help, command)
        };
        let label = if self.appraisal.is_simplifying() { "Stop simplifying" } else { "Simplify" };
        button(
            label,
            "Drop and generalise rules while the fresh score holds, and fly before and after",
            SwarmCommand::Simplify,
        );
        button("In other missions", "A table of how these rules carry over", SwarmCommand::ShowCarryOver(true));
    }

    fn score_ui(&mut self, ui: &mut Ui) {
        let (show, act) = (self.show, self.show.featured());
        let score = show
            .generation()
            .map_or(show.guest_score.as_ref(), |generation| self.evolution.fresh().of_champion(generation));
        Sides::new().shrink_left().show(
            ui,
            |ui| ui.add(Label::new(theme::strong(&act.title)).truncate()),
            |ui| {
                if !self.playback.follows_latest() {
                    let latest = Button::new(RichText::new("To latest").small());
                    self.outbox.button(ui, latest, "Fly each new champion again", SwarmCommand::FollowLatest);
                }
            },
        );
        let row = ui.horizontal(|ui| {
            let mean = score.map_or_else(|| "…".to_owned(), |score| percent(score.mean, 1));
            ui.label(RichText::new(mean).font(theme::strong_font(28.0)).color(theme::yellow()));
            if let Some(score) = score {
                let margin = theme::format_margin(score.margin, ", ");
                ui.label(theme::note(format!(
                    "fresh score{margin}\n{:.1} of {} survive",
                    score.survivors, act.scene.mav.count
                )));
            }
        });
        row.response.on_hover_text(format!(
            "The mean share of the ground's worth in view, over {} flights that evolution never saw, with its 95% interval.",
            score.map_or(0, |score| score.trials)
        ));
    }

    /// Lets the user swap fresh flights for the very trials behind the champion's raw fitness.
    fn trials_ui(&mut self, ui: &mut Ui) {
        let show = self.show;
        let flight_score = percent(show.featured().world.compute_mean_score(&[show.featured().flight.outcome()]), 1);
        let Billing::Champion { generation, scoring_trial: chosen } = show.billing else {
            ui.label(theme::note(format!("This flight scores {flight_score}.")));
            return;
        };
        let champion = &self.evolution.run().history()[generation as usize].champion;
        let name = |trial: Option<u32>| {
            trial.map_or("Fresh flights".to_owned(), |trial| {
                format!("Scoring trial {} of {}", trial + 1, champion.trials)
            })
        };
        ui.horizontal(|ui| {
            let choice =
                egui::ComboBox::from_id_salt("trial").width(150.0).selected_text(name(chosen)).show_ui(ui, |ui| {
                    for scoring_trial in
                        [None].into_iter().chain((0..champion.trials.min(MOST_TRIALS_LISTED)).map(Some))
                    {
                        if ui.selectable_label(scoring_trial == chosen, name(scoring_trial)).clicked() {
                            self.outbox.send(SwarmCommand::Fly { generation, scoring_trial });
                        }
                    }
                });
            let raw = percent(champion.raw_fitness, 1);
            choice.response.on_hover_text(format!(
                "Replay exactly one of the trials whose mean is this champion's raw fitness of {raw}."
            ));
            ui.label(theme::note(format!("this one: {flight_score}")))
                .on_hover_text("The score of the flight on screen.");
        });
    }
}
