//! Measuring a population's fraction of wildcard genes, and converting it to another.

use rand::{Rng, RngExt};

use super::mutation::draw_specific_gene;
use crate::swarm::{Gene, Rule, RuleSet};

/// The fraction of the condition genes of `rule_sets` that are wildcards.
pub fn compute_wildcard_fraction<'a>(rule_sets: impl IntoIterator<Item = &'a RuleSet>) -> f64 {
    let (mut wildcard_count, mut rule_count) = (0, 0);
    for rules in rule_sets {
        wildcard_count += rules.iter().map(|rule| rule.wildcard_count()).sum::<u32>();
        rule_count += rules.len();
    }
    f64::from(wildcard_count) / (rule_count * Rule::SONARS) as f64
}

/// A copy of `rules` with the fewest expected gene changes that take the population's fraction of wildcards from
/// `current` to `target`.
pub fn convert_wildcards(rules: &RuleSet, current: f64, target: f64, rng: &mut impl Rng) -> RuleSet {
    let mut convert_gene = |gene| match gene {
        Gene::Wildcard if current > target && rng.random_bool((current - target) / current) => draw_specific_gene(rng),
        Gene::Clear | Gene::Blocked if current < target && rng.random_bool((target - current) / (1.0 - current)) => {
            Gene::Wildcard
        }
        unchanged => unchanged,
    };
    RuleSet::from_valid_rules(
        rules.iter().map(|rule| Rule::new(rule.condition().map(&mut convert_gene), rule.action())).collect(),
    )
}
