//! The settings of a training. `parameters.rs` has their keys, valid ranges and help texts.

use serde::{Deserialize, Serialize};

use super::{encoding::InputEncoding, parameters::PARAMETERS};
use crate::{
    Result,
    parameter::{Parameter, Settings, Splits, Switch, choice},
    xcs::{Covering, Mutation, Replacement, XcsSettings},
};

choice! {
    /// The decision that a classifier system learns. Each task has a preset of the same name.
    TrainingTask {
        /// The team size for the victim that DAMAS chooses, from the paper's three inputs.
        Paper = "Paper",
        /// The next victim and its team size, from more inputs.
        Extended = "Extended",
        /// The number of brigades for a fire.
        Fire = "Fire",
    }
}

impl TrainingTask {
    /// The task whose preset is called `name`, ignoring ASCII case.
    pub(crate) fn from_preset_name(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "paper" => Some(Self::Paper),
            "extended" => Some(Self::Extended),
            "fire" => Some(Self::Fire),
            _ => None,
        }
    }

    /// A one-sentence description of a dispatcher trained for this task.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Paper => "The paper's classifier system (XCS) chooses how many ambulances go to damas's victim.",
            Self::Extended => "A classifier system (XCS) chooses which victim is next and how many ambulances go.",
            Self::Fire => "A classifier system (XCS) chooses how many brigades go to a fire.",
        }
    }
}

choice! {
    /// How the index of a feature's range is encoded as bits.
    Coding {
        /// Range `n` sets the lowest `n` bits, so one condition can match "at least" or "less than".
        Thermometer = "Thermometer",
        /// The index as a binary number.
        Binary = "Binary",
        /// The index in Gray code, so adjacent ranges differ in one bit.
        Gray = "Gray",
    }
}

/// The boundaries that divide each input feature into ranges. A feature without boundaries is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Ranges")]
pub struct FeatureRanges {
    /// `ranges.life`: the victim's remaining cycles. `Paper` uses HP / damage, and `Extended` the centre's estimate.
    #[serde(rename = "life")]
    pub cycles_to_live: Splits,
    /// `ranges.burial`: the victim's buriedness, for `Paper` and `Extended`.
    #[serde(rename = "burial")]
    pub buriedness: Splits,
    /// `ranges.time`: the current cycle, for `Paper`.
    #[serde(rename = "time")]
    pub cycle: Splits,
    /// `ranges.need`: the smallest team that would save the victim, for `Extended`.
    #[serde(rename = "need")]
    pub min_team_size: Splits,
    /// `ranges.trip`: the cycles of travel to the victim and from there to a refuge, for `Extended`.
    #[serde(rename = "trip")]
    pub travel_cycles: Splits,
    /// `ranges.free`: the number of ambulances without a job, for `Extended`.
    #[serde(rename = "free")]
    pub free_ambulances: Splits,
    /// `ranges.waiting`: the number of doomed victims who can still be saved, for `Extended`.
    #[serde(rename = "waiting")]
    pub waiting_victims: Splits,
    /// `ranges.area`: the burning area that is worth spraying, for `Fire`.
    #[serde(rename = "area")]
    pub fire_area_m2: Splits,
    /// `ranges.fires`: the number of known fires, for `Fire`.
    #[serde(rename = "fires")]
    pub fire_count: Splits,
    /// `ranges.spare`: the number of brigades that are not assigned to a fire, for `Fire`.
    #[serde(rename = "spare")]
    pub spare_brigades: Splits,
}

/// The settings of a training, and of the rules that it produces. Start from [`Self::from_preset`].
///
/// A field's documentation begins with its key for [`Settings::set`], `--set` and files, where that differs from its
/// name. `docs/training.md` lists the valid values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrainingSettings {
    /// The decision to learn.
    pub task: TrainingTask,
    /// `episodes`: the number of disasters to learn from.
    #[serde(rename = "episodes")]
    pub episode_count: u32,
    /// `check_every`: the number of disasters between checkpoints.
    #[serde(rename = "check_every")]
    pub checkpoint_interval: u32,
    /// `validation_seeds`: the number of disasters on which each checkpoint is validated.
    #[serde(rename = "validation_seeds")]
    pub validation_seed_count: u32,
    /// `explore`: the probability that a decision in training takes a random team size.
    #[serde(rename = "explore")]
    pub exploration_probability: f64,
    /// `explore_victims`: the probability that an exploring decision also takes a random victim, for `Extended`.
    #[serde(rename = "explore_victims")]
    pub victim_exploration_probability: f64,
    /// `largest_team`: the number of actions, which are the team sizes from 1 to this value.
    #[serde(rename = "largest_team")]
    pub max_team_size: u32,
    /// `trusted_after`: the experience that a classifier needs to contribute to predictions after training.
    #[serde(rename = "trusted_after")]
    pub min_experience: u32,
    /// `patience`: for `Extended`, the reward is multiplied by exp(−cycles to live / this value).
    #[serde(rename = "patience")]
    pub reward_decay_cycles: f64,
    /// `fire_speed`: the assumed speed at which a known fire approaches a victim. 0 ignores fires.
    #[serde(rename = "fire_speed")]
    pub fire_speed_m_per_cycle: f64,
    /// How each feature's range is encoded as bits.
    pub coding: Coding,
    /// The range boundaries of each feature.
    pub ranges: FeatureRanges,
    /// The settings of the classifier system.
    pub xcs: XcsSettings,
}

impl AsRef<XcsSettings> for TrainingSettings {
    fn as_ref(&self) -> &XcsSettings {
        &self.xcs
    }
}

impl AsMut<XcsSettings> for TrainingSettings {
    fn as_mut(&mut self) -> &mut XcsSettings {
        &mut self.xcs
    }
}

impl Settings for TrainingSettings {
    const FIRST_WORD: &'static str = "Training";

    fn parameters() -> &'static [Parameter<Self>] {
        &PARAMETERS
    }
}

impl TrainingSettings {
    /// The settings that trained the shipped rules for `task`.
    pub fn from_preset(task: TrainingTask) -> Self {
        let split_at = |values: &[u32]| Splits::try_from(values.to_vec()).expect("the values are ascending");
        let paper = Self {
            task,
            episode_count: 900,
            checkpoint_interval: 50,
            validation_seed_count: 30,
            exploration_probability: 0.2,
            victim_exploration_probability: 0.5,
            max_team_size: 8,
            min_experience: 1,
            reward_decay_cycles: 60.0,
            fire_speed_m_per_cycle: 0.0,
            coding: Coding::Thermometer,
            ranges: FeatureRanges {
                cycles_to_live: split_at(&[30, 50, 70, 100]),
                buriedness: split_at(&[25, 45]),
                cycle: split_at(&[150]),
                ..FeatureRanges::default()
            },
            xcs: XcsSettings::paper(),
        };
        let large_xcs = XcsSettings {
            population: 1000,
            wildcard_probability: 0.5,
            covering: Covering::EveryAction,
            mutation: Mutation::Niche,
            mutation_rate: 0.04,
            replacement: Replacement::Roulette,
            ga_subsumption: Switch::On,
            ..paper.xcs
        };
        match task {
            TrainingTask::Paper => paper,
            TrainingTask::Extended => Self {
                episode_count: 1800,
                checkpoint_interval: 150,
                validation_seed_count: 60,
                exploration_probability: 0.3,
                fire_speed_m_per_cycle: 1.5,
                max_team_size: 6,
                min_experience: 5,
                ranges: FeatureRanges {
                    cycles_to_live: split_at(&[20, 35, 50, 70, 100, 130, 170]),
                    buriedness: split_at(&[25, 45]),
                    min_team_size: split_at(&[2, 3, 4, 6]),
                    travel_cycles: split_at(&[5, 6, 8]),
                    waiting_victims: split_at(&[8, 20]),
                    ..FeatureRanges::default()
                },
                // Rewards for victims with many cycles to live are small, so a larger `error_threshold` would rate
                // every classifier for them as accurate.
                xcs: XcsSettings {
                    learning_rate: 0.03,
                    error_threshold: 0.2,
                    ga_subsumption: Switch::Off,
                    ..large_xcs
                },
                ..paper
            },
            TrainingTask::Fire => Self {
                episode_count: 600,
                min_experience: 5,
                ranges: FeatureRanges {
                    fire_area_m2: split_at(&[80, 160, 320, 640, 1500]),
                    fire_count: split_at(&[2, 4]),
                    spare_brigades: split_at(&[3, 6]),
                    ..FeatureRanges::default()
                },
                xcs: XcsSettings { population: 600, ..large_xcs },
                ..paper
            },
        }
    }

    /// Returns `self` if every value is in its valid range, and `ranges` fits the task's input.
    pub fn checked(self) -> Result<Self> {
        self.check_ranges()?;
        InputEncoding::new(&self)?;
        Ok(self)
    }
}
