//! A disaster, its team and their radio, simulated cycle by cycle.

use super::{
    disaster::{Disaster, DisasterCity, PlatoonAction, Radio},
    dispatch::Dispatcher,
    settings::RescueSettings,
    team::{RescueTeam, TeamConfiguration, Token},
};
use crate::parameter::Switch;

/// One disaster in progress. It passes the platoons' senses to the team, and the team's actions to the disaster.
pub struct Episode {
    disaster: Disaster,
    team: RescueTeam,
    radio: Radio<Token>,
    last_cycle: u32,
}

impl Episode {
    /// The disaster of `seed` in `city`, at cycle 0.
    pub fn new(city: &DisasterCity, settings: &RescueSettings, seed: u64) -> Self {
        let disaster = Disaster::new(city, settings, seed);
        let configuration = TeamConfiguration {
            map: city.map().clone(),
            refuges: disaster.initial_state().scenario.refuges.clone(),
            platoon_kinds: disaster
                .people()
                .iter()
                .map(|person| person.kind)
                .filter(|&kind| kind.is_platoon())
                .collect(),
            last_cycle: settings.cycles,
            settings: settings.team,
        };
        let is_radio_enabled = settings.team.radio == Switch::On;
        let radio = Radio::new(city.map().rules().radio, configuration.count_platoons(), is_radio_enabled);
        Self { disaster, team: RescueTeam::new(configuration), radio, last_cycle: settings.cycles }
    }

    /// Simulates the next cycle and returns `true`. After the last cycle, does nothing and returns `false`.
    pub fn run_cycle(&mut self, dispatcher: &mut dyn Dispatcher) -> bool {
        if self.disaster.cycle() >= self.last_cycle {
            return false;
        }
        let actions = self.select_actions(dispatcher);
        self.finish_cycle(&actions);
        true
    }

    /// Runs the team for the next cycle. Returns each platoon's action, or none before the first active cycle.
    pub(super) fn select_actions(&mut self, dispatcher: &mut dyn Dispatcher) -> Vec<PlatoonAction> {
        let cycle = self.disaster.cycle() + 1;
        if cycle < self.disaster.map().rules().first_active_cycle {
            return Vec::new();
        }
        self.team.select_actions(cycle, self.disaster.iter_senses(), &mut self.radio, dispatcher)
    }

    /// Simulates the next cycle with `actions`, and delivers the messages that the team sent while selecting them.
    pub(super) fn finish_cycle(&mut self, actions: &[PlatoonAction]) {
        self.disaster.run_cycle(actions);
        self.radio.deliver_messages();
    }

    /// The ground truth.
    pub fn disaster(&self) -> &Disaster {
        &self.disaster
    }

    #[cfg(test)]
    pub(super) fn disaster_mut(&mut self) -> &mut Disaster {
        &mut self.disaster
    }

    /// The platoons and centres.
    pub fn team(&self) -> &RescueTeam {
        &self.team
    }

    /// The messages in transit.
    #[cfg(test)]
    pub fn radio(&self) -> &Radio<Token> {
        &self.radio
    }
}
