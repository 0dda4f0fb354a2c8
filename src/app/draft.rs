//! Rules that are being written by hand.

use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{
    Result,
    evolve::store::{RuleComment, RulesFile},
    files::{create_directory, create_timestamped_name},
    swarm::{Rule, RuleSet, Team},
};

/// One line of a role: a rule, a remark, or both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "SavedLine", into = "SavedLine")]
pub struct Line {
    pub rule: Option<Rule>,
    /// Whether `rule` flies. False if there is none.
    pub is_on: bool,
    pub remark: String,
}

/// A [`Line`] in the preferences. Format 1 has no remarks.
#[derive(Serialize, Deserialize)]
struct SavedLine(Option<Rule>, bool, #[serde(default, skip_serializing_if = "String::is_empty")] String);

impl From<SavedLine> for Line {
    fn from(SavedLine(rule, is_on, remark): SavedLine) -> Self {
        Self { rule, is_on: is_on && rule.is_some(), remark }
    }
}

impl From<Line> for SavedLine {
    fn from(Line { rule, is_on, remark }: Line) -> Self {
        Self(rule, is_on, remark)
    }
}

impl From<Rule> for Line {
    fn from(rule: Rule) -> Self {
        Self { rule: Some(rule), is_on: true, remark: String::new() }
    }
}

/// What starts a remark, or switches a rule off.
pub const COMMENT_PREFIX: &str = "//";

impl Line {
    /// Reads the text after a line's leading `//`: a rule that is switched off, a remark, or both.
    pub fn parse_comment(comment: &str) -> Self {
        let (rule_text, remark) = comment.split_once(COMMENT_PREFIX).unwrap_or((comment, ""));
        match trim_rule_text(rule_text).parse() {
            Ok(rule) => Self { rule: Some(rule), is_on: false, remark: remark.trim().to_owned() },
            Err(_) => Self { rule: None, is_on: false, remark: comment.trim().to_owned() },
        }
    }

    /// Its rule and its remark, without the `//` that a line that does not fly starts with.
    pub fn format_content(&self) -> String {
        let remark = (!self.remark.is_empty()).then(|| self.remark.clone());
        self.rule.map(|rule| rule.to_string()).into_iter().chain(remark).join(" // ")
    }
}

/// `text` without the quotes and commas that a line pasted from a file has.
pub fn trim_rule_text(text: &str) -> &str {
    text.trim_matches([' ', '\t', '"', ','])
}

/// One role's lines.
pub type Rules = Vec<Line>;
/// The same for each role.
pub type Draft = Vec<Rules>;

/// The rules that are switched on. A role with none stands still, as it would with no rule at all.
pub fn build_team(draft: &Draft) -> Team {
    let build_role = |lines: &Rules| {
        let rules = lines.iter().filter(|line| line.is_on).filter_map(|line| line.rule).collect_vec();
        RuleSet::try_from(rules).unwrap_or_else(|_| RuleSet::standing_still())
    };
    Team::try_from(draft.iter().map(build_role).collect_vec()).unwrap_or_else(|_| RuleSet::standing_still().into())
}

/// The remarks and the switched-off rules, as comments among the rules of [`build_team`].
pub fn list_remarks(draft: &Draft) -> Vec<RuleComment> {
    let (mut remarks, mut preceding_rule_count) = (Vec::new(), 0);
    for lines in draft {
        for line in lines {
            preceding_rule_count += usize::from(line.is_on);
            let text = if line.is_on { line.remark.clone() } else { line.format_content() };
            if !text.is_empty() {
                remarks.push(RuleComment { preceding_rule_count, is_inline: line.is_on, text });
            }
        }
        // The rule by which an empty role stands still.
        preceding_rule_count += usize::from(!lines.iter().any(|line| line.is_on));
    }
    remarks
}

/// The inverse of [`build_team`] and [`list_remarks`]. A comment between two roles stays with the first.
pub fn build_draft(team: &Team, remarks: &[RuleComment]) -> Draft {
    let (mut draft, mut remarks, mut rule_count) = (Draft::new(), remarks.iter().peekable(), 0);
    let mut append_remarks = |lines: &mut Rules, rule_count: usize| {
        while let Some(remark) = remarks.next_if(|remark| remark.preceding_rule_count <= rule_count) {
            match lines.last_mut() {
                Some(line) if remark.is_inline => line.remark.clone_from(&remark.text),
                _ => lines.push(Line::parse_comment(&remark.text)),
            }
        }
    };
    for rules in team.iter() {
        let mut lines = Rules::new();
        append_remarks(&mut lines, rule_count);
        for &rule in rules.iter() {
            lines.push(rule.into());
            rule_count += 1;
            append_remarks(&mut lines, rule_count);
        }
        draft.push(lines);
    }
    draft
}

pub fn is_empty(draft: &Draft) -> bool {
    draft.iter().all(Vec::is_empty)
}

/// Saves a draft under a new name in `directory`, before another replaces it.
pub fn set_aside(draft: &Draft, directory: &Path) -> Result<()> {
    let file = RulesFile::from(build_team(draft)).with_comments(list_remarks(draft));
    let path = directory.join(create_timestamped_name(&format!("{} rules", file.rules.rule_count())) + ".ron");
    create_directory(directory).and_then(|()| file.save(&path))
}
