//! The interface between the centres and a dispatcher.

use serde::{Deserialize, Serialize};

use super::situation::{FireView, Situation};

/// A dispatcher's decision: a victim and a team size.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// An index into [`Situation::victims`].
    pub victim: usize,
    /// The number of ambulances to send. The centre caps it at [`Situation::fleet`].
    pub team: u32,
}

/// The outcome of a rescue job, according to the reports that reached the Ambulance Centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// A civilian reached a refuge alive, or a platoon was dug out.
    Saved,
    /// The victim died before the rescue was complete.
    Died,
    /// The victim's building caught fire before the rescue was complete.
    Burned,
    /// The ambulances found no route to the victim.
    GivenUp,
}

/// The result of a finished rescue job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JobReport {
    /// The job's outcome.
    pub ending: Ending,
    /// The cycle in which the Ambulance Centre learned the outcome.
    pub cycle: u32,
    /// The ambulance-cycles spent on the job.
    pub effort: u32,
}

/// Makes the Ambulance Centre's decisions, and optionally the Fire Station's.
pub trait Dispatcher {
    /// Chooses the next victim and its team size. It is called when at least one free ambulance can reach a victim. If
    /// it returns `None`, the free ambulances search buildings.
    fn decide(&mut self, situation: &Situation) -> Option<Choice>;

    /// Receives the `report` of the job that a [`Choice`] started. `decision_index` counts this disaster's choices from
    /// 0.
    #[expect(unused_variables, reason = "the default ignores the report")]
    fn job_ended(&mut self, decision_index: usize, report: JobReport) {}

    /// Chooses the number of brigades to send to `fire`. If it returns `None`, the Fire Station's fixed rule decides.
    #[expect(unused_variables, reason = "the default makes no decision")]
    fn brigades_for(&mut self, fire: &FireView) -> Option<u32> {
        None
    }

    /// Receives a fire's [area](FireView::area) at least 10 cycles after [`Self::brigades_for`] made a decision about
    /// it. `decision_index` counts this disaster's fire decisions from 0.
    #[expect(unused_variables, reason = "the default ignores the area")]
    fn fire_reviewed(&mut self, decision_index: usize, area_m2: u32) {}
}
