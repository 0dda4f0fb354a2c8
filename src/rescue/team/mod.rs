//! The rescue team: platoons with a subsumption architecture, and three centres that give them orders by radio.
//!
//! The team is given only a [`TeamConfiguration`]. Everything else reaches an agent through its senses or its radio.

mod ambulance_centre;
mod behaviour;
mod beliefs;
mod centre;
mod configuration;
mod context;
mod fire_priority;
mod fire_station;
mod platoon;
mod police_station;
mod send_queue;
mod tokens;

use self::{
    ambulance_centre::AmbulanceCentre, beliefs::Beliefs, centre::Centre, context::TeamContext,
    fire_station::FireStation, platoon::Platoon, police_station::PoliceStation,
};
pub use self::{
    ambulance_centre::Decision,
    behaviour::{Behaviour, Intent},
    configuration::TeamConfiguration,
    tokens::{Fact, PlatoonOrder, Token, VictimLocation, VictimReport},
};
use super::{
    disaster::{PersonId, PlatoonAction, Radio, Senses, Station},
    dispatch::Dispatcher,
};
use crate::city::PersonKind;

/// All platoons and centres.
pub struct RescueTeam {
    context: TeamContext,
    /// In the order of their ids.
    platoons: Vec<Platoon>,
    ambulance_centre: AmbulanceCentre,
    fire_station: FireStation,
    police_station: PoliceStation,
}

impl RescueTeam {
    /// A team whose agents have observed nothing yet.
    pub fn new(configuration: TeamConfiguration) -> Self {
        let initial_beliefs = Beliefs::new(&configuration.map);
        let create_platoon =
            |(index, &kind)| Platoon::new(PersonId::new(index), kind, &configuration, initial_beliefs.clone());
        let create_centre = |kind| Centre::new(kind, &configuration, initial_beliefs.clone());
        Self {
            platoons: configuration.platoon_kinds.iter().enumerate().map(create_platoon).collect(),
            ambulance_centre: AmbulanceCentre::new(create_centre(PersonKind::Ambulance)),
            fire_station: FireStation::new(create_centre(PersonKind::FireBrigade)),
            police_station: PoliceStation::new(create_centre(PersonKind::Police), &configuration),
            context: TeamContext::new(configuration),
        }
    }

    /// Runs every agent for `cycle`, and returns each platoon's action. `senses` and the result have one item for each
    /// platoon, in the order of their ids.
    ///
    /// Messages are delivered in the next cycle, so the order in which the agents run gives none of them more
    /// knowledge.
    pub fn select_actions<'a>(
        &mut self,
        cycle: u32,
        senses: impl Iterator<Item = Senses<'a>>,
        radio: &mut Radio<Token>,
        dispatcher: &mut dyn Dispatcher,
    ) -> Vec<PlatoonAction> {
        let context = &mut self.context;
        context.cycle = cycle;

        // Each centre reads the previous cycle's reports, and sends orders.
        self.ambulance_centre.run_cycle(radio.open_port(Station::Centre(PersonKind::Ambulance)), context, dispatcher);
        self.fire_station.run_cycle(radio.open_port(Station::Centre(PersonKind::FireBrigade)), context, dispatcher);
        self.police_station.run_cycle(radio.open_port(Station::Centre(PersonKind::Police)), context);

        // Each platoon reads the previous cycle's orders, observes, selects its action and reports.
        let mut actions = Vec::with_capacity(self.platoons.len());
        for (platoon, senses) in self.platoons.iter_mut().zip(senses) {
            let port = radio.open_port(platoon.station());
            actions.push(platoon.run_cycle(senses, port, context));
        }
        actions
    }

    /// Each platoon's intent in the last cycle, in the order of their ids.
    pub fn iter_intents(&self) -> impl Iterator<Item = Intent> + '_ {
        self.platoons.iter().map(Platoon::intent)
    }

    /// The Ambulance Centre's decisions so far.
    pub fn decisions(&self) -> &[Decision] {
        self.ambulance_centre.decisions()
    }

    /// The facts that the Ambulance Centre learned in the last cycle.
    pub fn new_centre_facts(&self) -> &[Fact] {
        self.ambulance_centre.new_facts()
    }
}
