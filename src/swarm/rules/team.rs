//! A team: one rule set for each role.

use std::{fmt, ops::Deref, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{rule::Rule, rule_set::RuleSet};
use crate::{Error, Result, error::InputError};

/// One rule set for each of one or more roles. MAV `i` has role `i % len()`, so with one role all MAVs have the same
/// rules. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Team(Arc<[RuleSet]>);

#[derive(Debug, thiserror::Error)]
enum TeamError {
    #[error("a team has 1 to {max} roles, not {0}", max = Team::MAX_ROLES)]
    RoleCount(usize),
    #[error("list either rules, or one list of rules for each role; found {rule_count} outside any role's list")]
    MixedEntries { rule_count: usize },
}

impl InputError for TeamError {}

impl Team {
    /// The maximum number of roles, which equals the maximum of `mav.count`.
    pub const MAX_ROLES: usize = 2000;

    /// The total number of rules in all roles.
    pub fn rule_count(&self) -> usize {
        self.iter().map(|rules| rules.len()).sum()
    }

    /// The role of the MAV with index `mav_index`.
    pub fn role_of(&self, mav_index: usize) -> usize {
        mav_index % self.len()
    }

    /// A copy of this team in which `role` has `rules`.
    #[must_use]
    pub fn with_role(&self, role: usize, rules: &RuleSet) -> Self {
        let roles = self.iter().enumerate().map(|(index, current)| if index == role { rules } else { current });
        Self(roles.cloned().collect())
    }

    /// The caller guarantees that the number of `roles` is from 1 to [`Self::MAX_ROLES`].
    pub(crate) fn from_valid_roles(roles: impl IntoIterator<Item = RuleSet>) -> Self {
        Self(roles.into_iter().collect())
    }

    fn try_from_entries(entries: Vec<TeamEntry>) -> Result<Self> {
        let (mut rules, mut roles) = (Vec::new(), Vec::new());
        for entry in entries {
            match entry {
                TeamEntry::Rule(rule) => rules.push(rule),
                TeamEntry::Role(role) => roles.push(role),
            }
        }
        if roles.is_empty() {
            RuleSet::try_from(rules).map(Self::from)
        } else if rules.is_empty() {
            Self::try_from(roles)
        } else {
            Err(TeamError::MixedEntries { rule_count: rules.len() }.into())
        }
    }
}

impl Deref for Team {
    type Target = [RuleSet];

    fn deref(&self) -> &[RuleSet] {
        &self.0
    }
}

impl AsRef<[RuleSet]> for Team {
    fn as_ref(&self) -> &[RuleSet] {
        self
    }
}

/// A rule set is a team of one role.
impl AsRef<[RuleSet]> for RuleSet {
    fn as_ref(&self) -> &[RuleSet] {
        std::slice::from_ref(self)
    }
}

impl From<RuleSet> for Team {
    fn from(rules: RuleSet) -> Self {
        Self::from_valid_roles([rules])
    }
}

impl TryFrom<Vec<RuleSet>> for Team {
    type Error = Error;

    fn try_from(roles: Vec<RuleSet>) -> Result<Self> {
        match roles.len() {
            1..=Self::MAX_ROLES => Ok(Self::from_valid_roles(roles)),
            role_count => Err(TeamError::RoleCount(role_count).into()),
        }
    }
}

/// Writes one rule on each line, under a heading for each role if there are several.
impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (role_number, rules) in (1..).zip(self.iter()) {
            if self.len() > 1 {
                writeln!(f, "Role {role_number}")?;
            }
            for rule in rules.iter() {
                writeln!(f, "  {rule}")?;
            }
        }
        Ok(())
    }
}

/// One role is a list of rules, and several roles are a list of such lists.
impl Serialize for Team {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match &self[..] {
            [rules] => rules.serialize(serializer),
            roles => roles.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Team {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::try_from_entries(Vec::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// One element of a serialised team. `#[serde(untagged)]` would discard the error of an invalid rule.
enum TeamEntry {
    Rule(Rule),
    Role(RuleSet),
}

impl<'de> Deserialize<'de> for TeamEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct EntryVisitor;

        impl<'de> de::Visitor<'de> for EntryVisitor {
            type Value = TeamEntry;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a rule in quotes, or a role's list of them")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<TeamEntry, E> {
                text.parse().map(TeamEntry::Rule).map_err(E::custom)
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> std::result::Result<TeamEntry, A::Error> {
                RuleSet::deserialize(de::value::SeqAccessDeserializer::new(list)).map(TeamEntry::Role)
            }
        }
        deserializer.deserialize_any(EntryVisitor)
    }
}
