//! The rules that are flying, under their roles, each with how often it fires.

use egui::{Align, Color32, Label, Layout, Rect, ScrollArea, Sense, Sides, Ui, UiBuilder, vec2};
use itertools::Itertools;

use super::{
    glyph::{GLYPH_SIZE, glyph_line},
    show::Show,
};
use crate::{
    app::theme::{self, Fade, percent},
    study::RoleContribution,
    swarm::Rule,
};

const ROW_HEIGHT: f32 = 36.0;
const GLYPH_HELP: &str = "The MAV faces up. Orange: that sonar should detect something. Grey: it should not. A dot: \
    either will do (a wildcard). The rule that matches best wins, even if it does not match exactly.";

#[derive(Clone, Copy)]
enum Row {
    Role(usize),
    /// A role's rule, or the want of one, with its share of that role's decisions.
    Rule(usize, Option<usize>, f64),
}

/// `focus` is the selected MAV's role, and the rule that it follows.
pub fn ui(ui: &mut Ui, show: &Show, contributions: &[RoleContribution], focus: Option<(usize, Option<usize>)>) {
    let team = show.featured().flight.rules();
    let count = match (team.rule_count(), team.len()) {
        (1, _) => "1 rule".to_owned(),
        (rules, 1) => format!("{rules} rules"),
        (rules, roles) => format!("{rules} rules in {roles} roles"),
    };
    Sides::new().show(
        ui,
        |ui| (ui.label(theme::strong(count)) | ui.weak(egui_phosphor::fill::INFO)).on_hover_text(GLYPH_HELP),
        |ui| ui.label(theme::note("how often it fires")).on_hover_text("Its share of the decisions in this flight."),
    );
    let rows_of = |(role, shares): (usize, &Vec<f64>)| {
        let busiest_first = shares.iter().enumerate().sorted_by(|(_, a), (_, b)| b.total_cmp(a));
        let unmatched = Some(1.0 - shares.iter().sum::<f64>()).filter(|&share| share > 1e-9);
        let rules = busiest_first.map(|(rule, &share)| Row::Rule(role, Some(rule), share)).collect_vec();
        (team.len() > 1)
            .then_some(Row::Role(role))
            .into_iter()
            .chain(rules)
            .chain(unmatched.map(|share| Row::Rule(role, None, share)))
    };
    let shown = show.firing.iter().enumerate().filter(|&(role, _)| focus.is_none_or(|(own, _)| own == role));
    let rows = shown.flat_map(rows_of).collect_vec();
    ui.spacing_mut().item_spacing.y = 2.0;
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_rows(
        ui,
        ROW_HEIGHT,
        rows.len(),
        |ui, visible| {
            for &row in &rows[visible] {
                let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
                match row {
                    Row::Role(role) => {
                        role_row(ui, rect, [role, team.role_of(role + 1)], contributions.get(role));
                        response.on_hover_text(
                            "How many points the team's fresh score changes by if this role's rules are replaced.",
                        );
                    }
                    Row::Rule(role, rule, share) => {
                        let is_winning = rule.is_some() && focus == Some((role, rule));
                        rule_row(ui, rect, rule.map(|rule| team[role][rule]), (share, theme::series(role)), is_winning);
                        response.on_hover_text(GLYPH_HELP);
                    }
                }
            }
        },
    );
}

fn role_row(ui: &mut Ui, rect: Rect, [role, next]: [usize; 2], contribution: Option<&RoleContribution>) {
    ui.painter().rect_filled(rect, 4, theme::series(role).faded(0.12));
    let mut inside = ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(6.0, 2.0))));
    inside.spacing_mut().item_spacing.y = 0.0;
    inside.label(theme::strong(format!("Role {}", role + 1)).color(theme::series(role)));
    let text = contribution.map_or("…".to_owned(), |one| {
        let [still, alike] = [one.if_standing_still, one.if_copying_next_role].map(|change| change.mean * 100.0);
        format!("{still:+.1} if it stood still, {alike:+.1} as role {}", next + 1)
    });
    inside.add(Label::new(theme::note(text)).truncate());
}

/// A rule, or the want of one, over a bar as long as its share.
fn rule_row(ui: &mut Ui, rect: Rect, rule: Option<Rule>, (share, colour): (f64, Color32), is_winning: bool) {
    let (_, text_part) = rect.split_left_right_at_x(rect.left() + GLYPH_SIZE + 6.0);
    ui.painter().rect_filled(text_part.split_left_right_at_fraction(share as f32).0, 3, colour.faded(0.14));
    if is_winning {
        ui.painter().rect_stroke(rect, 4, (1.0, theme::yellow()), egui::StrokeKind::Inside);
    }
    let inside = UiBuilder::new().max_rect(rect.shrink(2.0));
    let (action, text) =
        rule.map_or(("hover".into(), "no rule matches".into()), |rule| (rule.action().describe(), rule.to_string()));
    glyph_line(&mut ui.new_child(inside.clone()), rule.map(Rule::condition), action.into(), text);
    let mut right = ui.new_child(inside.layout(Layout::right_to_left(Align::Center)));
    right.add_space(4.0);
    right.label(if share > 0.0 && share < 0.005 { "<1%".to_owned() } else { percent(share, 0) });
}
