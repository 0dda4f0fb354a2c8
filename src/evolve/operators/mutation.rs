//! Random rules, and the mutation of a rule set's genes and length.

use rand::{Rng, RngExt};

use crate::{
    evolve::EvolutionSettings,
    swarm::{Action, Gene, Rule},
};

/// `Blocked` or `Clear`, with equal probability.
pub(super) fn draw_specific_gene(rng: &mut impl Rng) -> Gene {
    if rng.random() { Gene::Blocked } else { Gene::Clear }
}

/// A random rule, in which each condition gene is a wildcard with probability `wildcard_ratio`.
pub fn generate_random_rule(wildcard_ratio: f64, rng: &mut impl Rng) -> Rule {
    let condition =
        std::array::from_fn(|_| if rng.random_bool(wildcard_ratio) { Gene::Wildcard } else { draw_specific_gene(rng) });
    Rule::new(condition, Action { turn: rng.random_range(0..8), flies: rng.random() })
}

/// Mutates each gene of a sequence of children with the same probability.
///
/// It draws the geometrically distributed gap to the next mutated gene, which needs far fewer random numbers than one
/// draw for each gene. A gap continues from one child into the next.
pub struct GeneMutator {
    /// ln(1 − mutation rate).
    log_unchanged_probability: f64,
    wildcard_ratio: f64,
    /// Counted from the first gene of the next child.
    next_gene_index: usize,
}

impl GeneMutator {
    pub fn new(mutation_rate: f64, wildcard_ratio: f64, rng: &mut impl Rng) -> Self {
        let log_unchanged_probability = libm::log1p(-mutation_rate);
        let mut mutator = Self { log_unchanged_probability, wildcard_ratio, next_gene_index: 0 };
        mutator.next_gene_index = mutator.draw_gap(rng);
        mutator
    }

    /// Mutates the genes of the next child, `rules`.
    pub fn mutate_genes(&mut self, rules: &mut [Rule], rng: &mut impl Rng) {
        while let Some(rule) = rules.get_mut(self.next_gene_index / Rule::GENES) {
            match self.next_gene_index % Rule::GENES {
                sonar @ ..Rule::SONARS => {
                    rule.set_gene(sonar, self.mutate_condition_gene(rule.condition()[sonar], rng))
                }
                action_gene => rule.flip_action_gene(action_gene),
            }
            self.next_gene_index = (self.next_gene_index + 1).saturating_add(self.draw_gap(rng));
        }
        self.next_gene_index -= rules.len() * Rule::GENES;
    }

    /// The number of unchanged genes before the next mutated one.
    fn draw_gap(&self, rng: &mut impl Rng) -> usize {
        if self.log_unchanged_probability == 0.0 {
            return usize::MAX;
        }
        (libm::log1p(-rng.random::<f64>()) / self.log_unchanged_probability) as usize
    }

    /// The mutated value of `gene`. The transition probabilities make `wildcard_ratio` the stationary fraction of
    /// wildcards. Up to a ratio of 0.5 the value always changes; above it, a wildcard sometimes remains one.
    fn mutate_condition_gene(&self, gene: Gene, rng: &mut impl Rng) -> Gene {
        let wildcards_per_specific_gene = self.wildcard_ratio / (1.0 - self.wildcard_ratio);
        let sample: f64 = rng.random();
        match gene {
            Gene::Wildcard if sample * wildcards_per_specific_gene < 1.0 => draw_specific_gene(rng),
            Gene::Wildcard => Gene::Wildcard,
            _ if sample < wildcards_per_specific_gene => Gene::Wildcard,
            Gene::Clear => Gene::Blocked,
            Gene::Blocked => Gene::Clear,
        }
    }
}

/// Removes a rule with probability `settings.resize_rate`, and independently inserts a random one with the same
/// probability, each only if the length stays within `settings.rules`.
pub fn mutate_length(rules: &mut Vec<Rule>, settings: &EvolutionSettings, rng: &mut impl Rng) {
    // At rate 0 no random number is consumed, so this operator does not affect the others' draws.
    let mut draw_event = || settings.resize_rate > 0.0 && rng.random_bool(settings.resize_rate);
    let (should_remove, should_insert) = (draw_event(), draw_event());
    if should_remove && settings.rules.allow(rules.len() - 1) {
        rules.remove(rng.random_range(0..rules.len()));
    }
    if should_insert && settings.rules.allow(rules.len() + 1) {
        rules.insert(rng.random_range(0..=rules.len()), generate_random_rule(settings.wildcard_ratio, rng));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Key, evolve::operators::wildcards::compute_wildcard_fraction, swarm::RuleSet};

    fn generate_random_rules(count: usize, wildcard_ratio: f64) -> Vec<Rule> {
        let mut rng = Key(1).rng();
        (0..count).map(|_| generate_random_rule(wildcard_ratio, &mut rng)).collect()
    }

    /// Mutates a copy of `rules`, as a sequence of children of three rules each.
    fn mutate_copy(rules: &[Rule], mutation_rate: f64, wildcard_ratio: f64, seed: u64) -> Vec<Rule> {
        let (mut rules, mut rng) = (rules.to_vec(), Key(seed).rng());
        let mut mutator = GeneMutator::new(mutation_rate, wildcard_ratio, &mut rng);
        for child in rules.chunks_mut(3) {
            mutator.mutate_genes(child, &mut rng);
        }
        rules
    }

    #[test]
    fn gene_mutation_changes_every_gene_at_the_mutation_rate() {
        let before = generate_random_rules(50_000, 0.3);
        for (rate, tolerance) in [(0.0, 0.0), (0.001, 0.0005), (0.2, 0.007), (1.0, 0.0)] {
            let after = mutate_copy(&before, rate, 0.3, 2);
            for gene in 0..Rule::GENES {
                let is_changed =
                    |(old, new): &(&Rule, &Rule)| new.splice_genes(gene + 1, **old) != new.splice_genes(gene, **old);
                let actual = before.iter().zip(&after).filter(is_changed).count() as f64 / 50_000.0;
                assert!((actual - rate).abs() <= tolerance, "gene {gene}: expected {rate}, found {actual}");
            }
        }
    }

    #[test]
    fn length_mutation_follows_the_resize_rate_within_the_limits() {
        let settings = EvolutionSettings { resize_rate: 0.3, ..EvolutionSettings::default() };
        let mut rng = Key(1).rng();
        // The frequencies of one rule fewer, the same length, and one rule more.
        for (length, expected) in [(5, [0.21, 0.58, 0.21]), (1, [0.0, 0.7, 0.3]), (200, [0.21, 0.79, 0.0])] {
            let mut frequencies = [0.0f64; 3];
            for mut child in std::iter::repeat_n(generate_random_rules(length, 0.0), 20_000) {
                mutate_length(&mut child, &settings, &mut rng);
                frequencies[child.len() + 1 - length] += 1.0 / 20_000.0;
            }
            for (frequency, expected) in frequencies.iter().zip(expected) {
                assert!((frequency - expected).abs() < 0.01, "{frequencies:?}");
            }
        }
    }

    #[test]
    fn wildcard_ratio_holds_in_random_and_repeatedly_mutated_rules() {
        for (ratio, tolerance) in [(0.0, 0.0), (0.2, 0.01), (0.5, 0.01), (0.8, 0.01), (1.0, 0.0)] {
            let mut mutated_rules = generate_random_rules(5000, 0.4);
            for seed in 2..62 {
                mutated_rules = mutate_copy(&mutated_rules, 0.5, ratio, seed);
            }
            for rules in [generate_random_rules(5000, ratio), mutated_rules] {
                let actual = compute_wildcard_fraction([&RuleSet::from_valid_rules(rules)]);
                assert!((actual - ratio).abs() <= tolerance, "expected {ratio}, found {actual}");
            }
        }
    }
}
