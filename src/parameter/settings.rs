//! The operations on a struct of settings, derived from its table of parameters.

use std::{borrow::Borrow, path::Path, vec};

use super::{FieldRef, Parameter, find_setting};
use crate::{
    Result,
    files::{Existing, write_file_atomically},
};

const COMMENT_LINE_WIDTH: usize = 100;

/// A struct whose fields can be read and changed by dotted keys, such as `mav.count`.
pub trait Settings: Clone + PartialEq + 'static {
    /// The identifier with which [`Self::to_ron`] begins.
    const FIRST_WORD: &'static str;
    /// The format version that [`Self::to_ron`] writes.
    const FORMAT_VERSION: u32 = 1;

    /// Every setting, in the order of its file.
    fn parameters() -> &'static [Parameter<Self>];

    /// The setting whose key is `key`, ignoring case. The error suggests the nearest key.
    fn parameter(key: &str) -> Result<&'static Parameter<Self>> {
        find_setting(Self::parameters(), |parameter| parameter.key, key)
    }

    /// Parses `value` and assigns it to the setting `key`. Constraints between settings are checked when they are used.
    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        Self::parameter(key)?.set(self, value)
    }

    /// Checks that each setting is within its range.
    fn check_ranges(&self) -> Result<()> {
        Self::parameters().iter().try_for_each(|parameter| parameter.check_range(self))
    }

    /// Each key with its value, in the syntax that [`Self::set`] reads.
    fn texts(&self) -> vec::IntoIter<(&'static str, String)> {
        let texts: Vec<_> = Self::parameters().iter().map(|parameter| (parameter.key, parameter.get(self))).collect();
        texts.into_iter()
    }

    /// The settings whose values differ in `other`, which may be passed by value or by reference.
    fn differences(&self, other: impl Borrow<Self>) -> vec::IntoIter<&'static Parameter<Self>> {
        let differing: Vec<_> =
            Self::parameters().iter().filter(|parameter| !parameter.is_equal_in(self, other.borrow())).collect();
        differing.into_iter()
    }

    /// The settings as a RON file, each under its help text as a comment.
    fn to_ron(&self) -> String {
        let mut lines = vec![
            "// A ruleswarm scene. A key that is left out takes its default.".to_owned(),
            format!("{}(", Self::FIRST_WORD),
            format!("    version: {},", Self::FORMAT_VERSION),
        ];
        let mut open_groups = Vec::new();
        for parameter in Self::parameters() {
            let mut groups: Vec<&str> = parameter.key.split('.').collect();
            let field_name = groups.pop().unwrap_or_default();
            switch_groups(&mut lines, &mut open_groups, &groups);

            let indent = format_indent(groups.len());
            let prefix = format!("{indent}// ");
            let style = textwrap::Options::new(COMMENT_LINE_WIDTH).initial_indent(&prefix).subsequent_indent(&prefix);
            lines.push(textwrap::fill(parameter.help, style));
            lines.push(format!("{indent}{field_name}: {},", format_ron_value(&parameter.field_ref(self), &indent)));
        }
        switch_groups(&mut lines, &mut open_groups, &[]);
        lines.join("\n") + "\n)\n"
    }

    /// Writes [`Self::to_ron`] to `path` atomically, replacing any file there.
    fn save(&self, path: &Path) -> Result<()> {
        write_file_atomically(path, Existing::Replace, |writer| writer.write_all(self.to_ron().as_bytes()))
    }
}

/// The indentation of a field inside `group_count` nested groups.
fn format_indent(group_count: usize) -> String {
    "    ".repeat(group_count + 1)
}

/// Appends the `lines` that close and open groups until `open_groups` equals `target_groups`.
fn switch_groups<'a>(lines: &mut Vec<String>, open_groups: &mut Vec<&'a str>, target_groups: &[&'a str]) {
    while !target_groups.starts_with(open_groups) {
        open_groups.pop();
        lines.push(format!("{}),", format_indent(open_groups.len())));
    }
    for group in &target_groups[open_groups.len()..] {
        lines.push(format!("{}{group}: (", format_indent(open_groups.len())));
        open_groups.push(group);
    }
}

/// `field` in RON syntax. A list has one item on each line, indented one level more than `indent`.
fn format_ron_value(field: &FieldRef, indent: &str) -> String {
    match field {
        FieldRef::Fraction(fraction) => format!("\"{fraction}\""),
        FieldRef::List(list) if !list.format_items().is_empty() => {
            let items: String = list.format_items().iter().map(|item| format!("{indent}    {item},\n")).collect();
            format!("[\n{items}{indent}]")
        }
        _ => field.to_string(),
    }
}
