//! A platoon's subsumption architecture: in each cycle, the highest behaviour that applies selects the action.
//!
//! | level | behaviours | module |
//! |---|---|---|
//! | 3 | call for help, go to a refuge, request a clearing | this one |
//! | 2 | follow the centre's order | `ambulance`, `fire_brigade`, `police` |
//! | 1 | search buildings for civilians | `search` |
//! | 0 | the commands | [`Action`] |

mod ambulance;
mod fire_brigade;
mod navigator;
mod perception;
mod police;
mod role;
mod search;
mod state;

use self::{
    navigator::Destination, perception::Perception, role::PlatoonRole, search::BuildingSearch, state::PlatoonState,
};
use super::{
    behaviour::{Behaviour, BehaviourOutput, Intent},
    beliefs::Beliefs,
    configuration::TeamConfiguration,
    context::TeamContext,
    tokens::{PlatoonOrder, Readiness, Token},
};
use crate::{
    city::PersonKind,
    rescue::disaster::{PersonId, PlatoonAction, RadioPort, Senses, Station},
};

/// A platoon that has received nothing from its centre for more than this many cycles selects its own orders.
const CENTRE_TIMEOUT_CYCLES: u32 = 5;
/// The minimum interval between a platoon's clearing requests.
const CLEARING_REQUEST_INTERVAL_CYCLES: u32 = 8;
/// A centre has the capacity to receive one message from each of its platoons, as well as the other centres' messages.
const MAX_MESSAGES_PER_CYCLE: usize = 1;

pub struct Platoon {
    kind: PersonKind,
    /// The state that all levels share.
    state: PlatoonState,
    perception: Perception,
    /// Level 2.
    role: PlatoonRole,
    /// Level 1.
    search: BuildingSearch,
    intent: Intent,
    /// The sequence number of the last order that it received.
    sequence_number: u8,
    last_centre_message_cycle: u32,
    next_clearing_request_cycle: u32,
}

impl Platoon {
    pub fn new(id: PersonId, kind: PersonKind, configuration: &TeamConfiguration, beliefs: Beliefs) -> Self {
        let role = PlatoonRole::new(kind, configuration);
        Self {
            kind,
            state: PlatoonState::new(id, beliefs, role.get_routing_mode()),
            perception: Perception::new(kind),
            role,
            search: BuildingSearch::default(),
            intent: Intent::default(),
            sequence_number: 0,
            last_centre_message_cycle: configuration.map.rules().first_active_cycle,
            next_clearing_request_cycle: 0,
        }
    }

    /// Its address on the radio.
    pub fn station(&self) -> Station {
        Station::Platoon(self.kind, self.state.id)
    }

    /// Its intent in the last cycle.
    pub fn intent(&self) -> Intent {
        self.intent
    }

    /// One cycle of the platoon. Returns its action.
    pub fn run_cycle(&mut self, senses: Senses, port: RadioPort<Token>, context: &mut TeamContext) -> PlatoonAction {
        if senses.observe_self().hp == 0 {
            self.intent = Intent::default();
            return PlatoonAction::Rest;
        }

        // 1. Update the world model from the radio and from the senses.
        self.receive_messages(&port, context);
        self.perception.observe_surroundings(&mut self.state, senses, context);
        self.search.record_cries(&self.state.beliefs, senses, context);
        self.state.navigator.record_progress(senses, context);

        // 2. Select the action.
        let BehaviourOutput { behaviour, action } = self.select_behaviour(senses, context);
        self.intent = match action {
            PlatoonAction::Extinguish(building) => Intent(behaviour, Some(PlatoonOrder::FightFire(building))),
            _ => Intent(behaviour, self.state.order),
        };

        // 3. Send the status and the new facts.
        self.queue_status(senses, context);
        self.state.send_queue.send_messages(port, MAX_MESSAGES_PER_CYCLE);
        action
    }

    fn receive_messages(&mut self, port: &RadioPort<Token>, context: &TeamContext) {
        for (sender, message) in port.receive() {
            if let Station::Centre(_) = sender {
                self.last_centre_message_cycle = context.cycle;
            }
            for &token in message.tokens() {
                match token {
                    Token::Fact(fact) => {
                        self.state.beliefs.merge_fact(&context.map, fact);
                    }
                    Token::Order { recipient, sequence_number, order } if recipient == self.state.id => {
                        self.sequence_number = sequence_number;
                        self.role.accept_order(&mut self.state, order);
                    }
                    _ => {}
                }
            }
        }
    }

    /// Tries the behaviours from the highest level to the lowest.
    fn select_behaviour(&mut self, senses: Senses, context: &mut TeamContext) -> BehaviourOutput {
        self.state.readiness = Readiness::Busy;
        let output = self
            .call_for_help(senses)
            .or_else(|| self.seek_refuge(senses, context))
            .or_else(|| self.follow_order(senses, context))
            .or_else(|| self.search_buildings(senses, context))
            .unwrap_or_default();
        self.request_clearing(output, senses, context)
    }

    /// Level 3: a buried platoon waits. Its call for help is its victim report on itself, which perception has queued.
    fn call_for_help(&mut self, senses: Senses) -> Option<BehaviourOutput> {
        if senses.observe_self().buriedness == 0 {
            return None;
        }
        self.state.readiness = Readiness::Unavailable;
        Some(BehaviourOutput::new(Behaviour::CallForHelp, PlatoonAction::Rest))
    }

    /// Level 3: an injured platoon drops its orders and goes to a refuge. With a passenger, level 2 takes it there.
    fn seek_refuge(&mut self, senses: Senses, context: &mut TeamContext) -> Option<BehaviourOutput> {
        if senses.observe_self().damage == 0 || senses.passenger().is_some() {
            return None;
        }
        let action = self.state.travel_or_request_clearing(Destination::Refuge, senses, context)?;
        self.role.cancel_orders(&mut self.state);
        self.state.readiness = Readiness::Unavailable;
        Some(BehaviourOutput::new(Behaviour::SeekRefuge, action))
    }

    /// Level 3: if a behaviour found no open route in this cycle, requests a clearing. The platoon still performs
    /// `output` while it waits, unless that is to rest.
    fn request_clearing(&mut self, output: BehaviourOutput, senses: Senses, context: &TeamContext) -> BehaviourOutput {
        let Some(unreachable_node) = self.state.unreachable_node.take() else { return output };
        if context.cycle >= self.next_clearing_request_cycle {
            let current_node = context.map.get_adjacent_node(senses.location());
            self.state.send_queue.push_token(Token::ClearingRequest([current_node, unreachable_node]));
            self.next_clearing_request_cycle = context.cycle + CLEARING_REQUEST_INTERVAL_CYCLES;
        }
        match output.behaviour {
            Behaviour::Rest => BehaviourOutput::new(Behaviour::AskForClearing, PlatoonAction::Rest),
            _ => output,
        }
    }

    /// Level 2: follows the centre's order, or the platoon's own if the centre has timed out.
    fn follow_order(&mut self, senses: Senses, context: &mut TeamContext) -> Option<BehaviourOutput> {
        if self.state.order.is_none() && context.cycle > self.last_centre_message_cycle + CENTRE_TIMEOUT_CYCLES {
            self.state.order = self.role.select_autonomous_order(&self.state, senses, context);
        }
        self.role.execute_order(&mut self.state, senses, context)
    }

    /// Level 1.
    fn search_buildings(&mut self, senses: Senses, context: &mut TeamContext) -> Option<BehaviourOutput> {
        let Intent(previous_behaviour, _) = self.intent;
        let action = self.search.select_action(&mut self.state, previous_behaviour, senses, context)?;
        Some(BehaviourOutput::new(Behaviour::Search, action))
    }

    fn queue_status(&mut self, senses: Senses, context: &TeamContext) {
        let is_idle = self.state.order.is_none() && senses.passenger().is_none();
        let readiness = match self.state.readiness {
            Readiness::Busy if is_idle => Readiness::Free,
            readiness => readiness,
        };
        let node = context.map.get_adjacent_node(senses.location());
        self.state.send_queue.push_token(Token::Status { node, sequence_number: self.sequence_number, readiness });
    }
}
