//! Rule discovery (RUN GA): the genetic algorithm that runs in an action set.

use rand::{Rng, RngExt, seq::IndexedRandom};

use super::{
    Classifier, Condition, Crossover, GaTrigger, Input, Mutation, Selection, XcsSettings,
    population::ClassifierPopulation,
};
use crate::parameter::Switch;

/// The fraction of its parents' fitness that a child starts with.
const INHERITED_FITNESS_FRACTION: f32 = 0.1;
/// Below this mutation rate, rounding it to 16 bits would change it by more than 0.5%.
const MIN_RATE_FOR_16_BIT_DRAWS: f64 = 200.0 / 65_536.0;

/// The genetic operators, for conditions of `bit_count` symbols and for `action_count` actions.
pub(super) struct GeneticAlgorithm<'a> {
    pub settings: &'a XcsSettings,
    pub bit_count: usize,
    pub action_count: u8,
}

/// The parts of a child that mutation changes.
struct MutationSites {
    symbol_mask: Input,
    includes_action: bool,
}

impl GeneticAlgorithm<'_> {
    /// RUN GA: if the trigger fires at `time`, breeds two children from `action_set`, the non-empty list of slots that
    /// matched `input`, and inserts them.
    pub fn run_if_triggered(
        &self,
        population: &mut ClassifierPopulation,
        action_set: &[usize],
        input: Input,
        time: u32,
        rng: &mut impl Rng,
    ) {
        let is_triggered = match self.settings.ga_trigger {
            GaTrigger::Age => is_mean_age_above(self.settings.ga_age, &population.slots, action_set, time),
            GaTrigger::Chance => rng.random_bool(self.settings.ga_probability),
        };
        if !is_triggered {
            return;
        }
        for &slot in action_set {
            population.slots[slot].last_bred = time;
        }

        let parent_slots: [usize; 2] = std::array::from_fn(|_| self.select_parent(&population.slots, action_set, rng));
        let children = self.create_children(parent_slots.map(|slot| population.slots[slot]), rng);
        for mut child in children {
            self.apply_mutation(&mut child, input, rng);
            self.insert_child(population, child, parent_slots);
        }
        population.delete_excess_classifiers(time, self.settings, rng);
    }

    /// SELECT OFFSPRING: the slot of one parent from `action_set`. If the selection has no winner, a random slot.
    fn select_parent(&self, slots: &[Classifier], action_set: &[usize], rng: &mut impl Rng) -> usize {
        let settings = self.settings;
        let winner = match settings.selection {
            Selection::Roulette => select_by_roulette(slots, action_set, rng),
            Selection::Tournament => select_by_tournament(slots, action_set, settings.tournament_size, rng),
            Selection::Proportional => {
                select_by_proportional_tournament(slots, action_set, settings.tournament_share as f32, rng)
            }
        };
        winner.unwrap_or_else(|| *action_set.choose(rng).expect("action_set is not empty"))
    }

    /// Copies `parents` as inexperienced microclassifiers, and crosses the copies with probability χ.
    fn create_children(&self, parents: [Classifier; 2], rng: &mut impl Rng) -> [Classifier; 2] {
        let children = parents.map(|parent| Classifier {
            fitness: INHERITED_FITNESS_FRACTION * parent.compute_micro_fitness(),
            experience: 0,
            numerosity: 1,
            ..parent
        });
        if rng.random_bool(self.settings.crossover_rate) { self.apply_crossover(children, rng) } else { children }
    }

    /// APPLY CROSSOVER: swaps symbols between the conditions of `children`, and gives both the mean of their p, ε and
    /// F. Each keeps its action.
    fn apply_crossover(&self, children: [Classifier; 2], rng: &mut impl Rng) -> [Classifier; 2] {
        let mut draw_prefix_mask = || !Input::MAX.unbounded_shl(rng.random_range(0..=self.bit_count as u32));
        let swap_mask = match self.settings.crossover {
            Crossover::OnePoint => draw_prefix_mask(),
            Crossover::TwoPoint => draw_prefix_mask() ^ draw_prefix_mask(),
            Crossover::Uniform => rng.random(),
        };
        let merge_bits = |recipient: Input, donor: Input| recipient & !swap_mask | donor & swap_mask;
        let [first, second] = children;
        [(first, second), (second, first)].map(|(recipient, donor)| Classifier {
            condition: Condition::new(
                merge_bits(recipient.condition.value, donor.condition.value),
                merge_bits(recipient.condition.care_mask, donor.condition.care_mask),
                self.bit_count,
            ),
            prediction: first.prediction.midpoint(second.prediction),
            error: first.error.midpoint(second.error),
            fitness: first.fitness.midpoint(second.fitness),
            ..recipient
        })
    }

    /// APPLY MUTATION: changes symbols and the action of `child` at rate μ. Except with [`Mutation::Free`], a symbol
    /// toggles between `#` and the bit of `input`, so that the child still matches `input`.
    fn apply_mutation(&self, child: &mut Classifier, input: Input, rng: &mut impl Rng) {
        let MutationSites { symbol_mask, includes_action } = self.draw_mutation_sites(rng);
        let Condition { care_mask, value, .. } = child.condition;
        child.condition = match self.settings.mutation {
            Mutation::Free => {
                // One random bit for each symbol selects between the two other symbols.
                let random_bits: Input = rng.random();
                let new_care_mask = care_mask ^ (symbol_mask & !(care_mask & random_bits));
                Condition::new(value ^ (symbol_mask & random_bits), new_care_mask, self.bit_count)
            }
            Mutation::Niche | Mutation::OnePoint => {
                Condition::new(value | input & !care_mask, care_mask ^ symbol_mask, self.bit_count)
            }
        };
        if includes_action && self.action_count > 1 {
            child.action = (child.action + rng.random_range(1..self.action_count)) % self.action_count;
        }
    }

    fn draw_mutation_sites(&self, rng: &mut impl Rng) -> MutationSites {
        let rate = self.settings.mutation_rate;
        if self.settings.mutation != Mutation::OnePoint {
            let symbol_mask = draw_bernoulli_mask(self.bit_count, rate, rng);
            return MutationSites { symbol_mask, includes_action: rng.random_bool(rate) };
        }
        // The action is the site at index `bit_count`, after the symbols.
        match rng.random_bool(rate).then(|| rng.random_range(0..=self.bit_count)) {
            Some(index) if index < self.bit_count => MutationSites { symbol_mask: 1 << index, includes_action: false },
            Some(_) => MutationSites { symbol_mask: 0, includes_action: true },
            None => MutationSites { symbol_mask: 0, includes_action: false },
        }
    }

    /// Inserts `child`, unless GA subsumption is on and a parent DOES SUBSUME it: then that parent's n increases.
    fn insert_child(&self, population: &mut ClassifierPopulation, child: Classifier, parent_slots: [usize; 2]) {
        if self.settings.ga_subsumption == Switch::On {
            for slot in parent_slots {
                if population.slots[slot].does_subsume(&child, self.settings) {
                    population.increase_numerosity(slot, 1, self.settings);
                    return;
                }
            }
        }
        population.insert_classifier(child, self.settings);
    }
}

/// Whether `time` − ts, averaged over the microclassifiers of `action_set`, is above `threshold` θ_GA.
#[inline]
fn is_mean_age_above(threshold: u32, slots: &[Classifier], action_set: &[usize], time: u32) -> bool {
    let (mut total_numerosity, mut total_age) = (0, 0);
    for &slot in action_set {
        let classifier = &slots[slot];
        total_numerosity += u64::from(classifier.numerosity);
        total_age += u64::from(classifier.numerosity) * u64::from(time.saturating_sub(classifier.last_bred));
    }
    total_age > u64::from(threshold) * total_numerosity
}

/// A slot of `action_set`, with a probability proportional to its fitness.
fn select_by_roulette(slots: &[Classifier], action_set: &[usize], rng: &mut impl Rng) -> Option<usize> {
    let mut choice_point = rng.random::<f32>() * action_set.iter().map(|&slot| slots[slot].fitness).sum::<f32>();
    for &slot in action_set {
        choice_point -= slots[slot].fitness;
        if choice_point < 0.0 {
            return Some(slot);
        }
    }
    None
}

/// The slot of the fittest of `tournament_size` microclassifiers, drawn from `action_set` with replacement.
fn select_by_tournament(
    slots: &[Classifier],
    action_set: &[usize],
    tournament_size: u32,
    rng: &mut impl Rng,
) -> Option<usize> {
    let total_numerosity: u32 = action_set.iter().map(|&slot| slots[slot].numerosity).sum();
    let draw_entrant = |_| {
        let mut micro_index = rng.random_range(0..total_numerosity);
        for &slot in action_set {
            if micro_index < slots[slot].numerosity {
                return Some(slot);
            }
            micro_index -= slots[slot].numerosity;
        }
        None
    };
    let entrants = (0..tournament_size).filter_map(draw_entrant);
    entrants.max_by(|&a, &b| slots[a].compute_micro_fitness().total_cmp(&slots[b].compute_micro_fitness()))
}

/// The slot of the fittest entrant, where each microclassifier of `action_set` enters with `entry_probability` τ.
///
/// Classifiers are visited in descending order of fitness, so the first entrant wins, usually after few draws.
fn select_by_proportional_tournament(
    slots: &[Classifier],
    action_set: &[usize],
    entry_probability: f32,
    rng: &mut impl Rng,
) -> Option<usize> {
    // Fitness and slot packed into one nonzero integer, whose maximum needs no branch. Positive floats have the same
    // order as their bit patterns.
    let compute_rank =
        |&slot: &usize| u64::from(slots[slot].compute_micro_fitness().to_bits()) << 32 | (slot as u64 + 1);
    let mut previous_rank = u64::MAX;
    loop {
        let lower_ranks = action_set.iter().map(compute_rank).map(|rank| if rank < previous_rank { rank } else { 0 });
        let rank = lower_ranks.fold(0, u64::max);
        if rank == 0 {
            return None;
        }
        let slot = rank as u32 as usize - 1;
        if (0..slots[slot].numerosity).any(|_| rng.random::<f32>() < entry_probability) {
            return Some(slot);
        }
        previous_rank = rank;
    }
}

/// A mask in which each of the lowest `bit_count` bits is set with `probability`. Up to 3 higher bits may be set too.
fn draw_bernoulli_mask(bit_count: usize, probability: f64, rng: &mut impl Rng) -> Input {
    let mut mask: Input = 0;
    if probability < MIN_RATE_FOR_16_BIT_DRAWS {
        for _ in 0..bit_count {
            mask = mask << 1 | Input::from(rng.random_bool(probability));
        }
        return mask;
    }
    // Each 64-bit random number is split into four 16-bit draws.
    let threshold = (probability * 65_536.0) as u32;
    for _ in 0..bit_count.div_ceil(4) {
        let random_bits: u64 = rng.random();
        let mut nibble = 0;
        for shift in [0, 16, 32, 48] {
            nibble = nibble << 1 | Input::from(u32::from((random_bits >> shift) as u16) < threshold);
        }
        mask = mask << 4 | nibble;
    }
    mask
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Key, StreamPurpose};

    /// Asserts that each event that `draw_events` reports occurs at its `expected` frequency, within 0.01.
    #[track_caller]
    fn assert_frequencies<const N: usize>(expected: [f64; N], mut draw_events: impl FnMut() -> [bool; N]) {
        const DRAW_COUNT: u32 = 40_000;
        let mut frequencies = [0.0; N];
        for _ in 0..DRAW_COUNT {
            for (frequency, has_occurred) in frequencies.iter_mut().zip(draw_events()) {
                *frequency += f64::from(has_occurred) / f64::from(DRAW_COUNT);
            }
        }
        for (frequency, expected) in frequencies.iter().zip(expected) {
            assert!((frequency - expected).abs() < 0.01, "{frequencies:?}");
        }
    }

    fn get_symbols<const N: usize>(classifier: &Classifier) -> [u8; N] {
        classifier.condition.to_string().into_bytes().try_into().unwrap()
    }

    #[test]
    fn selection_frequencies_match_each_method() {
        let slots = [0.2, 0.7, 0.1].map(|fitness| Classifier::from_condition_text("#", fitness));
        let mut rng = Key::new(1, StreamPurpose::Learning).rng();
        for (selection, expected) in [
            (Selection::Roulette, [0.2, 0.7, 0.1]),
            (Selection::Tournament, [3.0 / 9.0, 5.0 / 9.0, 1.0 / 9.0]),
            // With probability 1/8 there is no entrant, and a random slot is selected.
            (Selection::Proportional, [0.25, 0.5, 0.125].map(|probability| probability + 0.125 / 3.0)),
        ] {
            let settings =
                XcsSettings { selection, tournament_size: 2, tournament_share: 0.5, ..XcsSettings::default() };
            let algorithm = GeneticAlgorithm { settings: &settings, bit_count: 1, action_count: 1 };
            assert_frequencies(expected, || {
                let winner = algorithm.select_parent(&slots, &[0, 1, 2], &mut rng);
                [0, 1, 2].map(|slot| slot == winner)
            });
        }
    }

    #[test]
    fn crossover_swaps_each_symbol_at_the_frequency_of_its_cut_points() {
        let parents = ["1111", "####"].map(|condition| Classifier::from_condition_text(condition, 0.5));
        let mut rng = Key::new(1, StreamPurpose::Learning).rng();
        for (crossover, expected) in [
            (Crossover::OnePoint, [0.8, 0.6, 0.4, 0.2]),
            (Crossover::TwoPoint, [0.32, 0.48, 0.48, 0.32]),
            (Crossover::Uniform, [0.5; 4]),
        ] {
            let settings = XcsSettings { crossover, crossover_rate: 1.0, ..XcsSettings::default() };
            let algorithm = GeneticAlgorithm { settings: &settings, bit_count: 4, action_count: 1 };
            assert_frequencies(expected, || {
                let [first, second] =
                    algorithm.create_children(parents, &mut rng).map(|child| get_symbols::<4>(&child));
                assert!(first.iter().zip(&second).all(|(a, b)| a != b));
                first.map(|symbol| symbol == b'#')
            });
        }
    }

    #[test]
    fn mutation_changes_each_site_at_its_rate() {
        let mut rng = Key::new(1, StreamPurpose::Learning).rng();
        // The events: 1 to #, 1 to 0, # to the input's 1, # to 0, and a change of action.
        for (mutation, expected) in [
            (Mutation::Niche, [0.3, 0.0, 0.3, 0.0, 0.3]),
            (Mutation::Free, [0.15, 0.15, 0.15, 0.15, 0.3]),
            (Mutation::OnePoint, [0.1, 0.0, 0.1, 0.0, 0.1]),
        ] {
            let settings = XcsSettings { mutation, mutation_rate: 0.3, ..XcsSettings::default() };
            let algorithm = GeneticAlgorithm { settings: &settings, bit_count: 2, action_count: 4 };
            assert_frequencies(expected, || {
                let mut child = Classifier::from_condition_text("1#", 0.5);
                algorithm.apply_mutation(&mut child, 0b11, &mut rng);
                let [first, second] = get_symbols(&child);
                [first == b'#', first == b'0', second == b'1', second == b'0', child.action != 0]
            });
        }
    }
}
