//! The record of one dispatch decision.

use serde::{Deserialize, Serialize};

use crate::rescue::{
    disaster::PersonId,
    dispatch::{
        JobReport, Situation, Victim,
        xcs::{ClassifierSet, Explanation},
    },
};

/// One decision of the Ambulance Centre, with its inputs and its result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    pub cycle: u32,
    /// The chosen victim, as known to the centre in `cycle`.
    pub victim: Victim,
    /// The number of victims that the dispatcher chose from.
    #[serde(rename = "waiting")]
    pub waiting_victim_count: u32,
    /// The number of those that were doomed and savable.
    #[serde(rename = "savable")]
    pub savable_victim_count: u32,
    /// The number of operational ambulances.
    #[serde(rename = "fleet")]
    pub fleet_size: u32,
    #[serde(rename = "free")]
    pub free_ambulance_count: u32,
    /// The dispatcher's team size, capped at the fleet size and at the victim's buriedness, and at least 1.
    #[serde(rename = "wanted")]
    pub requested_team_size: u32,
    /// Each ambulance that was sent, with the cycle of its order. The first is the carrier.
    pub team: Vec<(PersonId, u32)>,
    /// `None` if the disaster ended before the job.
    pub report: Option<JobReport>,
}

impl Decision {
    /// The explanation of this decision by the `classifiers` that made it, in a disaster that ended with `last_cycle`.
    pub fn compute_explanation(&self, classifiers: &ClassifierSet, last_cycle: u32) -> Explanation {
        let situation = Situation {
            cycle: self.cycle,
            last_cycle,
            fleet: self.fleet_size,
            free: self.free_ambulance_count,
            busy_for: &[],
            victims: &[],
        };
        classifiers.explain_decision(&situation, &self.victim, self.savable_victim_count, self.report)
    }
}
