//! A condition-action rule with its learned estimates.

use serde::{Deserialize, Serialize};

use super::Condition;

/// A macroclassifier: `numerosity` identical microclassifiers. The symbols in parentheses are Butz and Wilson's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Classifier {
    /// The inputs that the classifier matches (C).
    pub condition: Condition,
    /// The index of the action that it proposes, from 0 (A).
    pub action: u8,
    /// The estimated reward (p).
    pub prediction: f32,
    /// The estimated absolute error of `prediction` (ε).
    pub error: f32,
    /// Its estimated fraction of the total accuracy of the action sets that contain it (F).
    pub fitness: f32,
    /// The number of rewards that have updated it (exp).
    pub experience: u32,
    /// The number of microclassifiers that it represents (n).
    pub numerosity: u32,
    /// The estimated size of the action sets that contain it, in microclassifiers (as).
    pub set_size: f32,
    /// The time, in decisions, at which the genetic algorithm last ran in one of those action sets (ts).
    pub last_bred: u32,
}

impl Classifier {
    /// The fitness of one microclassifier, F / n.
    pub(super) fn compute_micro_fitness(&self) -> f32 {
        self.fitness / self.numerosity as f32
    }
}

#[cfg(test)]
impl Classifier {
    /// An inexperienced classifier for action 0.
    pub(super) fn from_condition_text(condition: &str, fitness: f32) -> Self {
        Self {
            condition: condition.parse().unwrap(),
            action: 0,
            prediction: 0.0,
            error: 0.0,
            fitness,
            experience: 0,
            numerosity: 1,
            set_size: 1.0,
            last_bred: 0,
        }
    }
}
