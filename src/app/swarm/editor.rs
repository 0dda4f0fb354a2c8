//! Writing rules by hand.

use egui::{Align, Button, ComboBox, Layout, RichText, ScrollArea, Sides, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::fill as icon;
use itertools::Itertools;

use super::{
    SwarmCommand,
    glyph::editable_glyph,
    rule_text::{self, MATCHING_HELP, TEXT_HELP},
    show::Show,
};
use crate::{
    app::{
        command::Outbox,
        draft::{Draft, Rules},
        theme,
        widgets::{tabs, typed_value},
    },
    swarm::{Action, Gene, Rule, RuleSet, Team},
};

const ROW_HEIGHT: f32 = 50.0;

/// `focus` is the selected MAV's role, and the rule that it follows among those that are on.
pub fn ui(ui: &mut Ui, present: &Draft, (show, focus): (&Show, Option<(usize, Option<usize>)>), outbox: &mut Outbox) {
    let mut draft = present.iter().cloned().pad_using(1, |_| Rules::new()).collect_vec();
    let (before, state) = (draft.clone(), ui.id().with("editor"));
    let (mut role, mut as_text) = ui.data(|data| data.get_temp(state)).unwrap_or((0usize, false));
    role = focus.map_or(role, |(own, _)| own).min(draft.len() - 1);
    ui.horizontal(|ui| roles_ui(ui, &mut draft, &mut role));
    let rules = &mut draft[role];
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if ui.button("Clear").on_hover_text("Remove every rule. Ctrl+Z brings them back").clicked() {
            rules.clear();
        }
        if ui.add_enabled(rules.len() < RuleSet::MAX_RULES, Button::new("Add a rule")).clicked() {
            rules.insert(0, Rule::new([Gene::Wildcard; 8], Action { turn: 0, flies: true }).into());
        }
    };
    let was_text = as_text;
    Sides::new().show(ui, |ui| tabs(ui, &mut as_text, [(false, "Glyphs"), (true, "Text")]), buttons);
    ui.data_mut(|data| data.insert_temp(state, (role, as_text)));
    if as_text {
        rule_text::ui(ui, rules, !was_text);
    } else {
        let winner = focus.filter(|&(own, _)| own == role).and_then(|(_, winner)| winner);
        rows_ui(ui, rules, show.firing.get(role).map_or(&[], Vec::as_slice), winner);
    }
    if draft != before {
        outbox.send(SwarmCommand::SetOwnRules(draft));
    }
}

fn roles_ui(ui: &mut Ui, draft: &mut Draft, role: &mut usize) {
    ui.spacing_mut().item_spacing.x = 4.0;
    if draft.len() > 1 {
        let name = |role: usize| RichText::new(format!("Role {}", role + 1)).color(theme::series(role));
        ComboBox::from_id_salt("role").width(80.0).show_index(ui, role, draft.len(), name);
        if ui.small_button("Remove role").clicked() {
            draft.remove(*role);
            *role = role.saturating_sub(1);
        }
    } else {
        ui.label(theme::note("Every MAV flies by these."));
    }
    let add = ui.add_enabled(draft.len() < Team::MAX_ROLES, Button::new("Add a role").small());
    if add.on_hover_text("Start another role from a copy of this one. The MAVs take the roles in turn").clicked() {
        draft.push(draft[*role].clone());
        *role = draft.len() - 1;
    }
}

fn rows_ui(ui: &mut Ui, rules: &mut Rules, shares: &[f64], winner: Option<usize>) {
    ui.label(theme::note(format!(
        "Click a sonar: orange detects something, grey is clear, a dot is either. {MATCHING_HELP}"
    )));
    ui.spacing_mut().item_spacing.y = 8.0;
    let mut removed = None;
    // Remarks on their own lines show only in the text.
    let rule_lines = rules.iter().enumerate().filter_map(|(index, line)| Some((index, line.rule?))).collect_vec();
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, rule_lines.len(), |ui, rows| {
        for row_index in rows {
            let (index, mut rule) = rule_lines[row_index];
            let flown_as = rules[index].is_on.then(|| rules[..index].iter().filter(|line| line.is_on).count());
            let is_on = &mut rules[index].is_on;
            let share = flown_as.and_then(|place| shares.get(place).copied());
            let row =
                ui.push_id(index, |ui| ui.horizontal(|ui| row_ui(ui, row_index + 1, (&mut rule, is_on), share)).inner);
            rules[index].rule = Some(rule);
            if winner.is_some() && winner == flown_as {
                ui.painter().rect_stroke(
                    row.response.rect.expand(2.0),
                    4,
                    (1.0, theme::yellow()),
                    egui::StrokeKind::Inside,
                );
            }
            removed = removed.or(row.inner.then_some(index));
        }
    });
    removed.map(|index| rules.remove(index));
}

/// Returns whether the rule is to be removed.
fn row_ui(ui: &mut Ui, number: usize, (rule, is_on): (&mut Rule, &mut bool), share: Option<f64>) -> bool {
    ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
    ui.multiply_opacity(if *is_on { 1.0 } else { 0.5 });
    let (mut condition, mut action) = (rule.condition(), rule.action());
    editable_glyph(ui, ROW_HEIGHT, &format!("Sonars of rule {number}"), &mut condition);
    let lines = |ui: &mut Ui| {
        let (typed, is_removed) = from_the_right(ui, |ui| {
            let remove = ui.add(Button::new(icon::TRASH).frame_when_inactive(false)).on_hover_text("Remove it");
            remove.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Remove rule {number}")));
            let switch = ui.add(egui::Checkbox::without_text(is_on)).on_hover_text("Switch it on or off");
            switch.widget_info(|| {
                WidgetInfo::selected(WidgetType::Checkbox, true, *is_on, format!("Rule {number} is on"))
            });
            (
                typed_value(ui, &format!("Text of rule {number}"), TEXT_HELP, rule, ui.available_width()),
                remove.clicked(),
            )
        });
        from_the_right(ui, |ui| {
            let share = theme::note(share.map(|share| theme::percent(share, 0)).unwrap_or_default());
            ui.add_sized(vec2(36.0, 22.0), egui::Label::new(share))
                .on_hover_text("Its share of the decisions in this flight.");
            let list = ComboBox::from_id_salt("action").width(ui.available_width()).height(440.0).truncate();
            list.selected_text(action.describe()).show_ui(ui, |ui| {
                for (flies, turn) in [true, false].into_iter().cartesian_product([0, 1, 7, 2, 6, 3, 5, 4]) {
                    ui.selectable_value(&mut action, Action { turn, flies }, Action { turn, flies }.describe());
                }
            });
        });
        (typed, is_removed)
    };
    let (typed, is_removed) = ui.vertical(lines).inner;
    *rule = typed.unwrap_or(Rule::new(condition, action));
    is_removed
}

fn from_the_right<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 22.0), Layout::right_to_left(Align::Center), contents).inner
}
