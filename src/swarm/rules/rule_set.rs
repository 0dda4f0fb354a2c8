//! The set of rules that controls one MAV.

use std::{ops::Deref, sync::Arc};

use serde::{Deserialize, Serialize};

use super::rule::{Action, Gene, Reading, Rule};
use crate::error::InputError;

/// From 1 to [`RuleSet::MAX_RULES`] rules. Their order has no effect. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "Vec<Rule>")]
pub struct RuleSet(Arc<[Rule]>);

#[derive(Debug, thiserror::Error)]
#[error("a rule set holds 1 to {max} rules, not {rule_count}", max = RuleSet::MAX_RULES)]
struct RuleCountError {
    rule_count: usize,
}

impl InputError for RuleCountError {}

impl RuleSet {
    /// The maximum number of rules in a set.
    pub const MAX_RULES: usize = 1000;

    /// Parses one rule from each of `texts`.
    ///
    /// ```
    /// let rules = ruleswarm::swarm::RuleSet::parse(["0####### fly 0", "1####### hover -90"])?;
    /// assert_eq!(rules[1].to_string(), "1####### hover 270");
    /// # Ok::<(), ruleswarm::Error>(())
    /// ```
    pub fn parse(texts: impl IntoIterator<Item: AsRef<str>>) -> crate::Result<Self> {
        let rules = texts.into_iter().map(|text| text.as_ref().parse()).collect::<Result<Vec<Rule>, _>>()?;
        Self::try_from(rules)
    }

    /// The single rule `######## hover 0`, with which a MAV never moves.
    pub fn standing_still() -> Self {
        Self::from_valid_rules(vec![Rule::new([Gene::Wildcard; Rule::SONARS], Action::default())])
    }

    /// The caller guarantees that the length of `rules` is from 1 to [`Self::MAX_RULES`].
    pub(crate) fn from_valid_rules(rules: Vec<Rule>) -> Self {
        Self(rules.into())
    }

    /// Whether `other` shares this set's allocation, which is faster to test than equality.
    pub(in crate::swarm) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The length in genes, which the parsimony penalty is proportional to.
    pub fn genes(&self) -> usize {
        self.len() * Rule::GENES
    }

    /// The indices of the rules that tie for the best match with `reading`, sorted by action. The simulation breaks the
    /// tie by drawing one of them uniformly at random. Empty if no rule matches at least `threshold` sonars.
    pub fn best_matches(&self, reading: Reading, threshold: u32) -> Vec<usize> {
        let best_match = self.iter().map(|rule| rule.matches(reading)).fold(threshold, u32::max);
        let mut tied_indices: Vec<usize> =
            (0..self.len()).filter(|&index| self[index].matches(reading) == best_match).collect();
        tied_indices.sort_by_key(|&index| self[index].action());
        tied_indices
    }
}

impl Deref for RuleSet {
    type Target = [Rule];

    fn deref(&self) -> &[Rule] {
        &self.0
    }
}

impl TryFrom<Vec<Rule>> for RuleSet {
    type Error = crate::Error;

    fn try_from(rules: Vec<Rule>) -> crate::Result<Self> {
        match rules.len() {
            1..=Self::MAX_RULES => Ok(Self(rules.into())),
            rule_count => Err(RuleCountError { rule_count }.into()),
        }
    }
}

impl Serialize for RuleSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self[..].serialize(serializer)
    }
}
