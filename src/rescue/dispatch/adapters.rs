//! Dispatchers that wrap other dispatchers.

use super::{
    dispatcher::{Choice, Dispatcher, JobReport},
    situation::{ASSUMED_FIRE_SPEED_M_PER_CYCLE, FireView, Situation},
};

/// Gives the inner ambulance dispatcher death cycles that take known fires into account.
pub struct FireAware<D>(pub D);

impl<D: Dispatcher> Dispatcher for FireAware<D> {
    fn decide(&mut self, situation: &Situation) -> Option<Choice> {
        let victims = &situation.victims_minding_fire(ASSUMED_FIRE_SPEED_M_PER_CYCLE);
        self.0.decide(&Situation { victims, ..*situation })
    }
}

/// Delegates the Ambulance Centre's decisions to one dispatcher, and the Fire Station's to another.
pub struct CombinedDispatcher {
    pub ambulance_dispatcher: Box<dyn Dispatcher + Send>,
    pub fire_dispatcher: Box<dyn Dispatcher + Send>,
}

impl Dispatcher for CombinedDispatcher {
    fn decide(&mut self, situation: &Situation) -> Option<Choice> {
        self.ambulance_dispatcher.decide(situation)
    }

    fn job_ended(&mut self, decision_index: usize, report: JobReport) {
        self.ambulance_dispatcher.job_ended(decision_index, report);
    }

    fn brigades_for(&mut self, fire: &FireView) -> Option<u32> {
        self.fire_dispatcher.brigades_for(fire)
    }

    fn fire_reviewed(&mut self, decision_index: usize, area_m2: u32) {
        self.fire_dispatcher.fire_reviewed(decision_index, area_m2);
    }
}
