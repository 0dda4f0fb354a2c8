//! One MAV's mind: what it senses, and which rule answers.

use egui::{Align2, Button, RichText, Ui, UiBuilder, vec2};

use super::{
    SwarmCommand,
    entities::Mav,
    glyph::{as_genes, glyph_line},
    show::Act,
};
use crate::app::{command::Outbox, theme, widgets::callout};

pub fn ui(ui: &mut Ui, (act, step): (&Act, usize), mav: &Mav, outbox: &mut Outbox) {
    callout(ui, theme::muted(), |ui| {
        let (team, index) = (act.flight.rules(), mav.id.index);
        let name = match (act.is_baseline, team.len()) {
            (true, _) => format!("MAV {} of generation 0", index + 1),
            (false, 1) => format!("MAV {}", index + 1),
            (false, _) => format!("MAV {} (role {})", index + 1, team.role_of(index) + 1),
        };
        ui.spacing_mut().item_spacing.y = 2.0;
        if let Some(step) = mav.body.crashes_at_step.filter(|_| !mav.body.alive) {
            ui.colored_label(theme::danger(), format!("{name} was lost at step {step}."));
            return;
        }
        let corner = Align2::RIGHT_TOP.anchor_size(ui.max_rect().right_top() + vec2(0.0, 16.0), vec2(60.0, 20.0));
        let destroy = Button::new(RichText::new("Destroy").small());
        outbox.button(
            &mut ui.new_child(UiBuilder::new().max_rect(corner)),
            destroy,
            "Only in this flight",
            SwarmCommand::DestroySelected,
        );

        let reading = mav.sonar.reading;
        glyph_line(
            ui,
            Some(as_genes(reading)),
            RichText::new(format!("{name} senses")).color(theme::yellow()),
            reading.to_string(),
        );
        let Some(rule) = act.flight.find_winning_rule(step, index).map(|winner| team[team.role_of(index)][winner])
        else {
            let threshold = act.scene.mav.match_threshold;
            return glyph_line(
                ui,
                None,
                "No rule fires, so it hovers".into(),
                format!("none matches {threshold} of 8"),
            );
        };
        let tie = match act.flight.find_tied_rules(step, index).len() {
            1 => String::new(),
            tied => format!(", 1 of {tied} tied"),
        };
        let action = RichText::new(format!("Winner: {}", rule.action().describe()));
        glyph_line(ui, Some(rule.condition()), action, format!("matches {}/8{tie}", rule.matches(reading)));
    });
}
