//! One role's rules as lines of text.

use egui::{ScrollArea, TextEdit, Ui};
use itertools::Itertools;

use crate::{
    app::{
        draft::{COMMENT_PREFIX, Line, Rules, trim_rule_text},
        theme,
    },
    swarm::RuleSet,
};

pub const TEXT_HELP: &str = "One rule a line: eight sonars, counter-clockwise from straight ahead (1 detects something, 0 is \
    clear, # either), then fly or hover, and a left turn in degrees. // starts a remark, or switches a rule off.";
pub const MATCHING_HELP: &str = "The rule that matches best fires, even with a few sonars wrong; a tie is drawn.";

/// The text stays as it is typed, unless the rules change some other way.
pub fn ui(ui: &mut Ui, rules: &mut Rules, takes_focus: bool) {
    ui.label(theme::note(format!("{TEXT_HELP} {MATCHING_HELP}")));
    let id = ui.id().with("rule text");
    let line = |line: &Line| format!("{}{}\n", if line.is_on { "" } else { "// " }, line.format_content());
    let typed = ui.data_mut(|data| data.remove_temp::<(String, Rules)>(id)).filter(|(_, meant)| meant == rules);
    let mut text: String = typed.map_or_else(|| rules.iter().map(line).collect(), |(text, _)| text);
    let field = TextEdit::multiline(&mut text).id(id).font(egui::FontId::monospace(13.0)).desired_width(f32::INFINITY);
    let field = field.desired_rows(6).hint_text("Type rules here, such as\n0####### fly 0");
    let field = ScrollArea::vertical().max_height(ui.available_height() - 56.0).show(ui, |ui| ui.add(field)).inner;
    ui.ctx().accesskit_node_builder(id, |node| node.set_label("Rules as text"));
    if takes_focus {
        field.request_focus();
    }
    let (sound, faults) = parse(&text);
    *rules = sound;
    if let Some(fault) = faults.first() {
        ui.label(theme::note(fault).color(theme::danger()));
    }
    ui.data_mut(|data| data.insert_temp(id, (text, rules.clone())));
}

/// The valid lines, and an error message for each of the others.
fn parse(text: &str) -> (Rules, Vec<String>) {
    let read = |(number, line): (usize, &str)| {
        let (code, comment) = line.split_once(COMMENT_PREFIX).unwrap_or((line, ""));
        match (trim_rule_text(code), comment.trim()) {
            ("", "") => None,
            ("", comment) => Some(Ok(Line::parse_comment(comment))),
            (rule_text, remark) => Some(match rule_text.parse() {
                Ok(rule) => Ok(Line { rule: Some(rule), is_on: true, remark: remark.to_owned() }),
                Err(error) => Err(format!("Line {number} is left out. {error}")),
            }),
        }
    };
    let (mut rules, mut faults): (Rules, Vec<String>) = (1..).zip(text.lines()).filter_map(read).partition_result();
    let first_surplus_index = rules.iter().positions(|line| line.rule.is_some()).nth(RuleSet::MAX_RULES);
    if let Some(index) = first_surplus_index {
        rules.truncate(index);
        faults.insert(0, format!("All after the first {} rules are left out.", RuleSet::MAX_RULES));
    }
    (rules, faults)
}
