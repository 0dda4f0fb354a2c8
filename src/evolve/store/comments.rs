//! The `//` comments among the rules of a rules file.

use std::fmt::Write;

use crate::swarm::Rule;

const COMMENT_PREFIX: &str = "//";

/// One comment, and its position among a team's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleComment {
    /// The number of rules before it, counted through all roles.
    pub preceding_rule_count: usize,
    /// Whether it is on the line of the preceding rule, rather than on its own line.
    pub is_inline: bool,
    /// Without the leading `//`.
    pub text: String,
}

/// The number of quoted rules in a line of RON without its comment.
fn count_rules(code: &str) -> usize {
    code.split('"').skip(1).step_by(2).filter(|quoted| quoted.parse::<Rule>().is_ok()).count()
}

/// The comments in `ron_text`, which holds `rule_count` rules, up to the first field after the last rule.
pub(super) fn extract_comments(ron_text: &str, rule_count: usize) -> Vec<RuleComment> {
    let (mut comments, mut preceding_rule_count) = (Vec::new(), 0);
    for line in ron_text.lines() {
        let (code, comment) = line.split_once(COMMENT_PREFIX).unwrap_or((line, ""));
        if preceding_rule_count >= rule_count && code.contains(char::is_alphabetic) {
            break;
        }
        let line_rule_count = count_rules(code);
        preceding_rule_count += line_rule_count;
        if !comment.trim().is_empty() {
            comments.push(RuleComment {
                preceding_rule_count,
                is_inline: line_rule_count > 0,
                text: comment.trim().to_owned(),
            });
        }
    }
    comments
}

/// `ron_text`, which has one rule on each line, with `comments` added. They must be in order of position.
pub(super) fn insert_comments(ron_text: &str, comments: &[RuleComment]) -> String {
    let (mut text, mut comments, mut preceding_rule_count) = (String::new(), comments.iter().peekable(), 0);
    let mut write_comments = |text: &mut String, rule_count: usize, indent: &str| {
        while let Some(comment) = comments.next_if(|comment| comment.preceding_rule_count <= rule_count) {
            let separator = if comment.is_inline { " ".to_owned() } else { format!("\n{indent}") };
            // A line break would end the comment, and the rest would be read as RON.
            let single_line = comment.text.replace(char::is_control, " ");
            write!(text, "{separator}{COMMENT_PREFIX} {single_line}").expect("writing to memory cannot fail");
        }
    };
    for line in ron_text.lines() {
        let (is_rule, indent) = (count_rules(line) > 0, &line[..line.len() - line.trim_start().len()]);
        if is_rule && preceding_rule_count == 0 {
            write_comments(&mut text, 0, indent);
        }
        if !text.is_empty() {
            text.push('\n');
        }
        text += line;
        if is_rule {
            preceding_rule_count += 1;
            write_comments(&mut text, preceding_rule_count, indent);
        }
    }
    text + "\n"
}
