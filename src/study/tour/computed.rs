//! Computing the content of a stop.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    Tour,
    placeholders::{DISASTER_PLACEHOLDERS, list_swarm_placeholders},
    stop::{DispatcherPair, RuleSelection, StopContent, SwarmEntry},
};
use crate::{
    Cancel, Result,
    evolve::{Run, Scene},
    rescue::{CityScene, dispatch::Method},
    study::{
        comparison::Comparison,
        setup::{Measure, Setup},
    },
    swarm::{FRESH_TRIALS, Score, Team},
};

/// The indices of a stop's two dispatchers.
const LEFT: usize = 0;
const RIGHT: usize = 1;

/// One swarm of a stop, with its rules and their score.
#[derive(Clone, Debug)]
pub struct ComputedSwarm {
    /// Its label on screen.
    pub name: String,
    /// The scene in which it flies.
    pub scene: Scene,
    /// The rules that it flies.
    pub rules: Team,
    /// The fresh score of `rules` in `scene`.
    pub score: Score,
}

/// The disasters of a stop's two dispatchers. The left one has index 0, and the right one index 1.
#[derive(Clone, Debug)]
pub struct ComputedDisasters {
    /// Their labels on screen.
    pub names: [String; 2],
    /// The city of the disasters.
    pub city: CityScene,
    /// The dispatchers.
    pub methods: [Method; 2],
    /// The results of both on the shared seeds.
    pub comparison: Comparison,
    /// The index of the disaster with the median difference in civilians alive.
    pub median_index: usize,
    /// The seed of that disaster.
    pub median_seed: u64,
}

/// For each disaster of `comparison`, the civilians alive on the right minus those on the left.
fn subtract_survivor_counts(comparison: &Comparison) -> impl Iterator<Item = f64> {
    let pairs = comparison.get_tallies(LEFT).iter().zip(comparison.get_tallies(RIGHT));
    pairs.map(|(left, right)| f64::from(right.civilians_alive) - f64::from(left.civilians_alive))
}

impl ComputedDisasters {
    /// For each disaster, the number of civilians alive under the right dispatcher minus that under the left one.
    pub fn iter_survivor_differences(&self) -> impl Iterator<Item = f64> {
        subtract_survivor_counts(&self.comparison)
    }

    /// The values of [`DISASTER_PLACEHOLDERS`], in that order.
    fn format_placeholder_values(&self) -> [String; DISASTER_PLACEHOLDERS.len()] {
        let differences = self.iter_survivor_differences().collect_vec();
        let paired_difference = self.comparison.compute_paired_difference(RIGHT, LEFT, Measure::CiviliansAlive);
        [
            differences[self.median_index].to_string(),
            differences.iter().sum::<f64>().to_string(),
            format!("{:.1}", paired_difference.estimate_mean()),
            differences.iter().filter(|&&difference| difference > 0.0).count().to_string(),
            differences.len().to_string(),
            self.comparison.get_tallies(LEFT)[self.median_index].civilians.to_string(),
        ]
    }
}

/// The computed form of each variant of [`StopContent`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ComputedContent {
    /// Of [`StopContent::Words`].
    Words,
    /// Of [`StopContent::Swarms`].
    Swarms(Vec<ComputedSwarm>),
    /// Of [`StopContent::Disaster`].
    Disaster(Box<ComputedDisasters>),
    /// Of [`StopContent::Lives`].
    Lives(Box<ComputedDisasters>),
}

impl ComputedContent {
    /// `text` with each placeholder in braces replaced by its value.
    pub fn substitute_placeholders(&self, text: &str) -> String {
        let mut values = BTreeMap::new();
        match self {
            Self::Words => {}
            Self::Swarms(swarms) => {
                for (number, swarm) in (1..).zip(swarms) {
                    let [score_name, rule_count_name, survivors_name] = list_swarm_placeholders(number);
                    values.insert(score_name, format!("{:.0}%", swarm.score.mean * 100.0));
                    values.insert(rule_count_name, swarm.rules.rule_count().to_string());
                    values.insert(survivors_name, format!("{:.0}", swarm.score.survivors));
                }
            }
            Self::Disaster(disasters) | Self::Lives(disasters) => {
                let names = DISASTER_PLACEHOLDERS.map(str::to_owned);
                values.extend(names.into_iter().zip(disasters.format_placeholder_values()));
            }
        }
        let mut text = text.to_owned();
        for (name, value) in values {
            text = text.replace(&format!("{{{name}}}"), &value);
        }
        text
    }
}

impl Tour {
    /// Computes the `content` of a stop on the current rayon pool. `None` if cancelled.
    pub fn compute_content(&self, content: &StopContent, cancel: &Cancel) -> Result<Option<ComputedContent>> {
        Ok(match content {
            StopContent::Words => Some(ComputedContent::Words),
            StopContent::Swarms(entries) => {
                let swarms: Option<_> = entries.iter().map(|entry| self.compute_swarm(entry, cancel)).try_collect()?;
                swarms.map(ComputedContent::Swarms)
            }
            StopContent::Disaster(pair) => self.play_disasters(pair, cancel)?.map(ComputedContent::Disaster),
            StopContent::Lives(pair) => self.play_disasters(pair, cancel)?.map(ComputedContent::Lives),
        })
    }

    fn compute_swarm(&self, entry: &SwarmEntry, cancel: &Cancel) -> Result<Option<ComputedSwarm>> {
        let Setup::Evolution(scene) = self.create_swarm_experiment(entry).build_setups()?.swap_remove(0) else {
            unreachable!("the experiment's subject is Evolution")
        };
        let mut run = Run::new((*scene).clone(), self.seed)?;
        run.evolve(cancel, |_| ());
        // A run has no generation only if it was cancelled.
        let Some(generation) = run.history().last() else { return Ok(None) };
        let rules: Team = match (&entry.rules, &generation.typical) {
            (RuleSelection::Typical, Some(typical)) => typical.rules.clone().into(),
            (RuleSelection::Typical, None) => return Ok(None),
            (RuleSelection::Champion(_), _) => generation.champion.rules.clone(),
            (RuleSelection::Rules(rules), _) => rules.clone(),
        };
        let score = run.world_at(0).score_unless_cancelled(&rules, self.seed, FRESH_TRIALS, cancel);
        Ok(score.map(|score| ComputedSwarm { name: entry.name.clone(), scene: *scene, rules, score }))
    }

    fn play_disasters(&self, pair: &DispatcherPair, cancel: &Cancel) -> Result<Option<Box<ComputedDisasters>>> {
        // The command line may have changed the seed since the tour was validated.
        pair.check_seeds(self.seed)?;
        let [left, right] = self.create_disaster_experiments(pair);
        let (Setup::Disaster(city, left_method), Setup::Disaster(_, right_method)) =
            (left.build_setups()?.swap_remove(0), right.build_setups()?.swap_remove(0))
        else {
            unreachable!("the experiments' subject is Disaster")
        };
        let methods = [left_method, right_method];
        // Both setups share one city, so that it is generated once.
        let setups = methods.clone().map(|method| Setup::Disaster(city.clone(), method));
        let Some(comparison) = Comparison::run(&setups, self.seed, pair.disaster_count, cancel)? else {
            return Ok(None);
        };

        let differences = subtract_survivor_counts(&comparison).collect_vec();
        let mut indices = (0..differences.len()).collect_vec();
        indices.sort_by(|&first, &second| differences[first].total_cmp(&differences[second]));
        let median_index = indices[(indices.len() - 1) / 2];
        Ok(Some(Box::new(ComputedDisasters {
            names: [pair.left.0.clone(), pair.right.0.clone()],
            city: *city,
            methods,
            comparison,
            median_index,
            median_seed: self.seed + median_index as u64,
        })))
    }
}
