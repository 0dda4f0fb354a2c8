//! The kinds of run that an experiment can have.

use crate::parameter::choice;

choice! {
    /// The kind of an experiment's runs.
    Subject {
        /// A swarm's evolution.
        Evolution = "Evolution",
        /// A classifier system's training.
        Training = "Training",
        /// A disaster with a dispatcher.
        Disaster = "Disaster",
    }
}

impl Subject {
    /// The name of the unit by which its runs advance, as in a CSV header.
    pub fn step_name(self) -> &'static str {
        match self {
            Self::Evolution => "generation",
            Self::Training => "disaster",
            Self::Disaster => "cycle",
        }
    }
}
