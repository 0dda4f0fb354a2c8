//! Parent selection, ranking and survivor selection.

use std::cmp::Ordering;

use itertools::Itertools;
use rand::{Rng, RngExt, seq::SliceRandom};

use crate::evolve::{EvolutionSettings, Goal, Individual, Survival};

/// Parent selection: a list of parent indices in which consecutive pairs mate, each pair producing two children.
/// Fitness has no influence: every parent occurs equally often, to within one, and the pairing is random.
pub fn draw_mating_order(parent_count: usize, offspring_count: usize, rng: &mut impl Rng) -> Vec<usize> {
    let mate_count = offspring_count.next_multiple_of(2);
    let mut order: Vec<usize> = (0..parent_count).cycle().take(mate_count.next_multiple_of(parent_count)).collect();
    for permutation in order.chunks_mut(parent_count) {
        permutation.shuffle(rng);
    }
    order.truncate(mate_count);
    order
}

/// The candidates for survival: `offspring`, preceded under [`Survival::Plus`] by `parents`.
pub fn collect_candidates<'a>(
    parents: &'a [Individual],
    offspring: &'a [Individual],
    survival: Survival,
) -> Vec<&'a Individual> {
    match survival {
        Survival::Plus => parents.iter().chain(offspring).collect(),
        Survival::Comma => offspring.iter().collect(),
    }
}

/// Binary tournament selection: each of `settings.parents` survivors is the better of two `candidates`, drawn with
/// replacement.
pub fn select_by_tournament(
    candidates: &[&Individual],
    settings: &EvolutionSettings,
    rng: &mut impl Rng,
) -> Vec<Individual> {
    let ranking = CandidateRanking::new(candidates, settings);
    let mut draw_index = || rng.random_range(0..candidates.len() as u32) as usize;
    let mut survivors = Vec::with_capacity(settings.parents as usize);
    for _ in 0..settings.parents {
        let winner = std::cmp::max_by(draw_index(), draw_index(), |&a, &b| ranking.compare_candidates(a, b));
        survivors.push(candidates[winner].clone());
    }
    survivors
}

/// Truncation selection: the best `count` of `candidates`, best first. Equal candidates keep their order.
pub fn select_by_truncation(candidates: &[&Individual], count: usize, settings: &EvolutionSettings) -> Vec<Individual> {
    let ranking = CandidateRanking::new(candidates, settings);
    let best_first = (0..candidates.len()).sorted_by(|&a, &b| ranking.compare_candidates(b, a));
    best_first.take(count).map(|index| candidates[index].clone()).collect()
}

/// The member of a non-empty `population` with the best adjusted fitness. Ties go to the oldest.
pub fn find_fittest(population: &[Individual], parsimony: f64) -> &Individual {
    population.iter().max_by(|a, b| a.compare_fitness(b, parsimony)).expect("population is not empty")
}

/// Non-dominated sorting by length and raw fitness: the rank of each candidate's Pareto front, from 0. Within a front,
/// a longer rule set has a strictly higher raw fitness.
pub fn compute_front_ranks(candidates: &[&Individual]) -> Vec<usize> {
    let shortest_then_fittest = (0..candidates.len()).sorted_by(|&a, &b| {
        let (a, b) = (candidates[a], candidates[b]);
        a.rules.len().cmp(&b.rules.len()).then(b.compare_fitness(a, 0.0))
    });
    let mut ranks = vec![0; candidates.len()];
    let mut best_fitness_by_front: Vec<f64> = Vec::new();
    for index in shortest_then_fittest {
        let fitness = candidates[index].raw_fitness;
        let rank = best_fitness_by_front.partition_point(|&best| best >= fitness);
        match best_fitness_by_front.get_mut(rank) {
            Some(best) => *best = fitness,
            None => best_fitness_by_front.push(fitness),
        }
        ranks[index] = rank;
    }
    ranks
}

/// The order that survivor selection uses: by front under [`Goal::Front`], and then by adjusted fitness.
struct CandidateRanking<'a> {
    candidates: &'a [&'a Individual],
    front_ranks: Option<Vec<usize>>,
    parsimony: f64,
}

impl<'a> CandidateRanking<'a> {
    fn new(candidates: &'a [&'a Individual], settings: &EvolutionSettings) -> Self {
        let front_ranks = (settings.goal == Goal::Front).then(|| compute_front_ranks(candidates));
        Self { candidates, front_ranks, parsimony: settings.parsimony.value() }
    }

    /// `Greater` if the candidate at index `a` is better than the one at index `b`.
    fn compare_candidates(&self, a: usize, b: usize) -> Ordering {
        let front_order = self.front_ranks.as_ref().map_or(Ordering::Equal, |ranks| ranks[b].cmp(&ranks[a]));
        front_order.then_with(|| self.candidates[a].compare_fitness(self.candidates[b], self.parsimony))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Key, parameter::Fraction, swarm::RuleSet};

    fn create_individual(raw_fitness: f64, rule_count: usize, born: u32) -> Individual {
        let rules = RuleSet::parse(vec!["######## fly 0"; rule_count]).unwrap();
        Individual { raw_fitness, born, trials: 1, key: Key(0), rules }
    }

    #[test]
    fn mating_order_contains_every_parent_equally_often() {
        for (parent_count, offspring_count) in [(100, 100), (10, 25), (7, 4), (3, 100)] {
            let order = draw_mating_order(parent_count, offspring_count, &mut Key(1).rng());
            let expected = offspring_count / parent_count..=offspring_count.div_ceil(parent_count);
            for parent in 0..parent_count {
                let count = order[..offspring_count].iter().filter(|&&mate| mate == parent).count();
                assert!(expected.contains(&count), "parent {parent}: expected {expected:?}, found {count}");
            }
        }
    }

    #[test]
    fn mating_order_pairs_parents_uniformly() {
        // How often each parent is the mate of parent 0.
        let mut mate_counts = [0; 4];
        for seed in 0..3000 {
            let order = draw_mating_order(4, 4, &mut Key(seed).rng());
            mate_counts[order[order.iter().position(|&mate| mate == 0).unwrap() ^ 1]] += 1;
        }
        assert!(mate_counts[1..].iter().all(|count| (900..1100).contains(count)), "{mate_counts:?}");
    }

    #[test]
    fn tournament_selects_each_rank_as_the_maximum_of_two_draws() {
        let individuals = [0.1, 0.2, 0.3, 0.4].map(|fitness| create_individual(fitness, 1, 0));
        let settings = EvolutionSettings { parents: 40_000, ..EvolutionSettings::default() };
        for (survival, expected) in
            [(Survival::Plus, [0.0625, 0.1875, 0.3125, 0.4375]), (Survival::Comma, [0.0, 0.0, 0.25, 0.75])]
        {
            let candidates = collect_candidates(&individuals[..2], &individuals[2..], survival);
            let survivors = select_by_tournament(&candidates, &settings, &mut Key(1).rng());
            for (individual, expected) in individuals.iter().zip(expected) {
                let actual = survivors.iter().filter(|&survivor| survivor == individual).count() as f64 / 40_000.0;
                assert!((actual - expected).abs() < 0.01, "{survival:?}: expected {expected}, found {actual}");
            }
        }
    }

    #[test]
    fn front_rank_is_zero_only_for_non_dominated_candidates() {
        let individuals = [(0.3, 1), (0.2, 1), (0.5, 3), (0.4, 4), (0.5, 5), (0.6, 9), (0.1, 9)]
            .map(|(fitness, rule_count)| create_individual(fitness, rule_count, 0));
        assert_eq!(compute_front_ranks(&individuals.each_ref()), [0, 1, 0, 1, 1, 0, 2]);
    }

    #[test]
    fn truncation_ranks_by_adjusted_fitness_then_age_with_full_penalties_last() {
        // Each rule costs a tenth of the raw fitness.
        let parsimony = Fraction::new(1.0, 120.0);
        let expected = [
            create_individual(0.4, 1, 1),
            create_individual(0.4, 1, 2),
            create_individual(0.5, 4, 0),
            create_individual(0.0, 9, 0),
            create_individual(0.9, 11, 0),
            create_individual(0.2, 11, 0),
            create_individual(0.9, 12, 0),
        ];
        let settings = EvolutionSettings { parsimony, ..Default::default() };
        let reversed: Vec<&Individual> = expected.iter().rev().collect();
        assert_eq!(select_by_truncation(&reversed, expected.len(), &settings), expected);
        assert!((expected[2].adjusted_fitness(parsimony.value()) - 0.3).abs() < 1e-12);
    }
}
