//! Settings, addressed by dotted keys. Each is declared once, as a [`Parameter`], from which scene files, `--set`,
//! validation, the window's panels and the manual's tables are all derived.

mod choice;
mod descriptor;
mod field;
mod fraction;
mod inactive;
mod list;
mod lookup;
mod number_text;
mod settings;
mod splits;
#[cfg(test)]
mod tests;

pub use self::{
    choice::Switch,
    descriptor::Parameter,
    fraction::Fraction,
    list::{List, ListItem},
    settings::Settings,
    splits::Splits,
};
pub(crate) use self::{
    choice::choice,
    field::field,
    inactive::{InactivityRule, list_inactive_settings},
    lookup::{find_setting, parse_assignment},
    number_text::{normalise_number, parse_plain_number},
};
pub(crate) use self::{
    choice::{Alternative, ChoiceValue},
    descriptor::ChangeEffect,
    field::{Accessors, FieldMut, FieldRef},
    list::AnyList,
};
