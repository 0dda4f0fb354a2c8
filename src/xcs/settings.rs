//! The parameters of an XCS. The default values are Butz and Wilson's, for rewards of 0 or 1, but with tournament
//! selection and uniform crossover.

use serde::{Deserialize, Serialize};

use crate::parameter::{InactivityRule, Parameter, Switch, choice, field};

choice! {
    /// When a classifier is created to match an input. The chosen action is always covered.
    Covering {
        /// For each action that the match set lacks.
        EveryAction = "EveryAction" as "Every action",
        /// For one random action, if the match set is empty or its total prediction is below half the population's
        /// mean.
        WeakMatch = "WeakMatch" as "Weak match",
    }
}

choice! {
    /// When the genetic algorithm runs in an action set.
    GaTrigger {
        /// When the mean time since it last ran there exceeds `ga_age`.
        Age = "Age",
        /// After each reward, with probability `ga_probability`.
        Chance = "Chance",
    }
}

choice! {
    /// How the genetic algorithm selects a parent from an action set.
    Selection {
        /// With a probability proportional to fitness.
        Roulette = "Roulette",
        /// The fittest of `tournament_size` random microclassifiers.
        Tournament = "Tournament",
        /// The fittest entrant, where each microclassifier enters with probability `tournament_share`.
        Proportional = "Proportional",
    }
}

choice! {
    /// Which symbols the conditions of two children swap.
    Crossover {
        /// Those before one cut point.
        OnePoint = "OnePoint" as "One-point",
        /// Those between two cut points.
        TwoPoint = "TwoPoint" as "Two-point",
        /// Each, with probability 0.5.
        Uniform = "Uniform",
    }
}

choice! {
    /// How mutation changes a child's condition.
    Mutation {
        /// Each mutated symbol toggles between `#` and the input's bit.
        Niche = "Niche",
        /// Each mutated symbol becomes either of the other two.
        Free = "Free",
        /// As `Niche`, but at most one symbol, or the action, changes.
        OnePoint = "OnePoint" as "One-point",
    }
}

choice! {
    /// Which classifier is deleted when the population exceeds its size limit.
    Replacement {
        /// A random one, with a probability proportional to its deletion vote.
        Roulette = "Roulette",
        /// The least fit.
        Elitist = "Elitist",
    }
}

/// The parameters of an XCS, with Butz and Wilson's symbols. `docs/training.md` gives their ranges, under `xcs`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Xcs")]
pub struct XcsSettings {
    /// The maximum number of microclassifiers (N).
    pub population: u32,
    /// The probability that each symbol of a covering classifier is `#` (P#).
    pub wildcard_probability: f64,
    /// The trigger of covering.
    pub covering: Covering,
    /// The prediction of a covering classifier (p_I).
    pub initial_prediction: f64,
    /// The error of a covering classifier (ε_I). Its first update overwrites it.
    pub initial_error: f64,
    /// The fitness of a covering classifier (F_I).
    pub initial_fitness: f64,
    /// The step size of updates (β).
    pub learning_rate: f64,
    /// The error below which accuracy is 1, in units of reward (ε₀).
    pub error_threshold: f64,
    /// The accuracy at an error just above `error_threshold` (α).
    pub accuracy_drop: f64,
    /// The exponent with which accuracy decreases as error increases (ν).
    pub error_exponent: u32,
    /// The trigger of the genetic algorithm.
    pub ga_trigger: GaTrigger,
    /// The threshold of [`GaTrigger::Age`], in decisions (θ_GA).
    pub ga_age: u32,
    /// The probability of [`GaTrigger::Chance`].
    pub ga_probability: f64,
    /// The parent selection method.
    pub selection: Selection,
    /// The number of entrants in [`Selection::Tournament`].
    pub tournament_size: u32,
    /// The entry probability in [`Selection::Proportional`].
    pub tournament_share: f64,
    /// The crossover operator.
    pub crossover: Crossover,
    /// The probability that two children are crossed (χ).
    pub crossover_rate: f64,
    /// The mutation operator.
    pub mutation: Mutation,
    /// The mutation probability of each symbol and of the action or, with [`Mutation::OnePoint`], of each child (μ).
    pub mutation_rate: f64,
    /// The deletion method.
    pub replacement: Replacement,
    /// The experience above which low fitness increases a deletion vote (θ_del).
    pub deletion_age: u32,
    /// The fraction of the mean fitness below which a fitness is low (δ).
    pub feeble_share: f64,
    /// Whether a parent can subsume its child.
    pub ga_subsumption: Switch,
    /// Whether a classifier can subsume others in its action set.
    pub set_subsumption: Switch,
    /// The experience above which a classifier can subsume another (θ_sub).
    pub subsumption_age: u32,
}

impl Default for XcsSettings {
    fn default() -> Self {
        Self {
            population: 800,
            wildcard_probability: 0.33,
            covering: Covering::EveryAction,
            initial_prediction: 0.0,
            initial_error: 0.0,
            initial_fitness: 0.01,
            learning_rate: 0.2,
            error_threshold: 0.01,
            accuracy_drop: 0.1,
            error_exponent: 5,
            ga_trigger: GaTrigger::Age,
            ga_age: 25,
            ga_probability: 0.2,
            selection: Selection::Proportional,
            tournament_size: 8,
            tournament_share: 0.4,
            crossover: Crossover::Uniform,
            crossover_rate: 0.8,
            mutation: Mutation::Niche,
            mutation_rate: 0.04,
            replacement: Replacement::Roulette,
            deletion_age: 20,
            feeble_share: 0.1,
            ga_subsumption: Switch::On,
            set_subsumption: Switch::Off,
            subsumption_age: 20,
        }
    }
}

impl XcsSettings {
    /// The conditions under which each setting has no effect.
    pub(crate) fn list_inactivity_rules(&self) -> Vec<InactivityRule> {
        let create_rule = InactivityRule::new;
        let ga_keys = &[
            "xcs.selection",
            "xcs.tournament_size",
            "xcs.tournament_share",
            "xcs.crossover",
            "xcs.crossover_rate",
            "xcs.mutation",
            "xcs.mutation_rate",
            "xcs.ga_subsumption",
        ];
        let is_ga_off = self.ga_trigger == GaTrigger::Chance && self.ga_probability == 0.0;
        let is_subsumption_off = self.ga_subsumption == Switch::Off && self.set_subsumption == Switch::Off;
        vec![
            create_rule(&["xcs.initial_error"], true, "a classifier's first reward replaces its error"),
            create_rule(ga_keys, is_ga_off, "xcs.ga_probability is 0"),
            create_rule(&["xcs.ga_age"], self.ga_trigger != GaTrigger::Age, "xcs.ga_trigger is not Age"),
            create_rule(&["xcs.ga_probability"], self.ga_trigger != GaTrigger::Chance, "xcs.ga_trigger is not Chance"),
            create_rule(
                &["xcs.tournament_size"],
                self.selection != Selection::Tournament,
                "xcs.selection is not Tournament",
            ),
            create_rule(
                &["xcs.tournament_share"],
                self.selection != Selection::Proportional,
                "xcs.selection is not Proportional",
            ),
            create_rule(&["xcs.crossover"], self.crossover_rate == 0.0, "xcs.crossover_rate is 0"),
            create_rule(&["xcs.mutation"], self.mutation_rate == 0.0, "xcs.mutation_rate is 0"),
            create_rule(
                &["xcs.deletion_age", "xcs.feeble_share"],
                self.replacement != Replacement::Roulette,
                "xcs.replacement is not Roulette",
            ),
            create_rule(
                &["xcs.subsumption_age"],
                is_subsumption_off,
                "xcs.ga_subsumption and xcs.set_subsumption are Off",
            ),
        ]
    }

    /// The values in the rescue paper's parameter table.
    pub fn paper() -> Self {
        Self {
            population: 100,
            wildcard_probability: 0.2,
            covering: Covering::WeakMatch,
            initial_error: 100.0,
            initial_fitness: 0.0,
            learning_rate: 0.1,
            error_threshold: 0.5,
            ga_trigger: GaTrigger::Chance,
            selection: Selection::Tournament,
            crossover: Crossover::OnePoint,
            crossover_rate: 1.0,
            mutation: Mutation::OnePoint,
            mutation_rate: 0.02,
            replacement: Replacement::Elitist,
            ga_subsumption: Switch::Off,
            ..Self::default()
        }
    }
}

/// The parameter table of any settings type `T` that holds [`XcsSettings`] under the key `xcs`.
#[rustfmt::skip]
pub fn list_parameters<T: AsRef<XcsSettings> + AsMut<XcsSettings>>() -> Vec<Parameter<T>> {
    let create_parameter = Parameter::<T>::new;
    vec![
        create_parameter("xcs.population", "Population",
            "The maximum number of classifiers, with each counted by its numerosity (N).",
            field!(Count(AsRef => population, 10..=100_000))),
        create_parameter("xcs.wildcard_probability", "# probability",
            "The probability that each symbol of a covering classifier's condition is # (P#).",
            field!(Real(AsRef => wildcard_probability, 0.0..=1.0))),
        create_parameter("xcs.covering", "Covering",
            "When a classifier is created to match the input. EveryAction: one for each action that the match set \
             lacks. WeakMatch: one for a random action, if the match set is empty or its total prediction is below \
             half the population's mean. The chosen action is always covered.",
            field!(Choice(AsRef => covering))),
        create_parameter("xcs.initial_prediction", "First prediction",
            "The initial prediction of a covering classifier.",
            field!(Real(AsRef => initial_prediction, 0.0..=10_000.0))),
        create_parameter("xcs.initial_error", "First error",
            "The initial error of a covering classifier. The first update overwrites it, so it has no effect on \
             learning.",
            field!(Real(AsRef => initial_error, 0.0..=10_000.0))),
        create_parameter("xcs.initial_fitness", "First fitness",
            "The initial fitness of a covering classifier.",
            field!(Real(AsRef => initial_fitness, 0.0..=1.0))),
        create_parameter("xcs.learning_rate", "Update rate",
            "The step size with which a reward updates a classifier's estimates (beta). For its first 1/beta rewards, \
             a classifier uses plain means instead.",
            field!(Real(AsRef => learning_rate, 0.001..=1.0))),
        create_parameter("xcs.error_threshold", "Minimum error",
            "The prediction error below which a classifier has accuracy 1 (epsilon 0).",
            field!(Real(AsRef => error_threshold, 0.000_001..=10_000.0))),
        create_parameter("xcs.accuracy_drop", "Accuracy drop",
            "The accuracy of a classifier whose error is just above that threshold (alpha).",
            field!(Real(AsRef => accuracy_drop, 0.001..=1.0))),
        create_parameter("xcs.error_exponent", "Error exponent",
            "The exponent with which accuracy decreases as the error increases (nu).",
            field!(Count(AsRef => error_exponent, 1..=20))),
        create_parameter("xcs.ga_trigger", "GA trigger",
            "When the genetic algorithm (GA) runs in an action set: after a minimum time (Age), or at random \
             (Chance).",
            field!(Choice(AsRef => ga_trigger))),
        create_parameter("xcs.ga_age", "GA age",
            "Under Age, the GA runs when the action set's mean number of decisions since its last GA exceeds this \
             (theta GA).",
            field!(Count(AsRef => ga_age, 0..=100_000))),
        create_parameter("xcs.ga_probability", "GA probability",
            "Under Chance, the probability that the GA runs after a reward.",
            field!(Real(AsRef => ga_probability, 0.0..=1.0))),
        create_parameter("xcs.selection", "Selection",
            "How the GA selects a parent: in proportion to fitness (Roulette), by a tournament of fixed size \
             (Tournament), or by a tournament among a fraction of the action set (Proportional).",
            field!(Choice(AsRef => selection))),
        create_parameter("xcs.tournament_size", "Tournament size",
            "Under Tournament, the number of entrants.",
            field!(Count(AsRef => tournament_size, 1..=1000))),
        create_parameter("xcs.tournament_share", "Tournament share",
            "Under Proportional, the fraction of the action set that enters the tournament (tau).",
            field!(Real(AsRef => tournament_share, 0.01..=1.0))),
        create_parameter("xcs.crossover", "Crossover",
            "The crossover operator for the conditions of two children.",
            field!(Choice(AsRef => crossover))),
        create_parameter("xcs.crossover_rate", "Crossover rate",
            "The probability that two children are crossed (chi).",
            field!(Real(AsRef => crossover_rate, 0.0..=1.0))),
        create_parameter("xcs.mutation", "Mutation",
            "Niche toggles each mutated symbol between # and the input's bit. Free changes it to either other symbol. \
             OnePoint is as Niche, but changes at most one symbol or the action.",
            field!(Choice(AsRef => mutation))),
        create_parameter("xcs.mutation_rate", "Mutation rate",
            "The mutation probability of each symbol and of the action or, under OnePoint, of each child (mu).",
            field!(Real(AsRef => mutation_rate, 0.0..=1.0))),
        create_parameter("xcs.replacement", "Replacement",
            "Which classifier is deleted when the population is full. Roulette: a random one, weighted toward large \
             action sets and low fitness. Elitist: the least fit.",
            field!(Choice(AsRef => replacement))),
        create_parameter("xcs.deletion_age", "Deletion age",
            "Under Roulette replacement, the experience above which low fitness increases the probability of deletion \
             (theta del).",
            field!(Count(AsRef => deletion_age, 0..=100_000))),
        create_parameter("xcs.feeble_share", "Feeble share",
            "Under Roulette replacement, the fraction of the population's mean fitness below which a fitness is low \
             (delta).",
            field!(Real(AsRef => feeble_share, 0.0..=1.0))),
        create_parameter("xcs.ga_subsumption", "GA subsumption",
            "Whether an accurate, experienced parent subsumes a child that is no more general: the parent's \
             numerosity increases instead.",
            field!(Choice(AsRef => ga_subsumption))),
        create_parameter("xcs.set_subsumption", "Set subsumption",
            "Whether the most general accurate, experienced classifier of an action set subsumes the more specific \
             ones.",
            field!(Choice(AsRef => set_subsumption))),
        create_parameter("xcs.subsumption_age", "Subsumption age",
            "The experience above which a classifier can subsume another (theta sub).",
            field!(Count(AsRef => subsumption_age, 0..=100_000))),
    ]
}
