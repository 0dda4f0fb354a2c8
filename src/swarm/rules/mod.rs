//! The rules that control a MAV, their text form, and the sets and teams that they are grouped in.

mod parser;
mod rule;
mod rule_set;
mod team;

pub use self::{
    parser::RuleError,
    rule::{Action, Gene, Reading, Rule},
    rule_set::RuleSet,
    team::Team,
};
