//! The state that all of a platoon's behaviours share.

use super::navigator::{Destination, Navigator};
use crate::{
    Key,
    city::{NodeId, RoutingMode},
    rescue::{
        disaster::{PersonId, PersonObservation, PlatoonAction, Senses},
        team::{
            beliefs::Beliefs,
            context::TeamContext,
            send_queue::SendQueue,
            tokens::{Fact, PlatoonOrder, Readiness, Token, VictimLocation, VictimReport},
        },
    },
};

pub struct PlatoonState {
    pub id: PersonId,
    pub beliefs: Beliefs,
    pub navigator: Navigator,
    pub send_queue: SendQueue,
    pub order: Option<PlatoonOrder>,
    /// The readiness for this cycle's status. It is reset to `Busy` before the behaviours run.
    pub readiness: Readiness,
    /// The first node to which a behaviour found no open route in this cycle.
    pub unreachable_node: Option<NodeId>,
}

impl PlatoonState {
    pub fn new(id: PersonId, beliefs: Beliefs, routing_mode: RoutingMode) -> Self {
        Self {
            id,
            beliefs,
            navigator: Navigator::new(routing_mode),
            send_queue: SendQueue::default(),
            order: None,
            readiness: Readiness::Free,
            unreachable_node: None,
        }
    }

    /// Merges a `fact` that the platoon observed itself, and queues it for sending if it is new.
    pub fn report_fact(&mut self, fact: Fact, context: &TeamContext) {
        if self.beliefs.merge_fact(&context.map, fact) {
            self.send_queue.push_token(Token::Fact(fact));
        }
    }

    /// As [`Self::report_fact`], for a victim that was observed at `location` at the end of the previous cycle.
    pub fn report_victim(&mut self, observation: PersonObservation, location: VictimLocation, context: &TeamContext) {
        let report = VictimReport {
            person: observation.person,
            cycle: context.cycle - 1,
            location,
            hp: observation.hp,
            damage: observation.damage,
            buriedness: observation.buriedness,
        };
        self.report_fact(Fact::Victim(report), context);
    }

    /// The next action on the route to `destination`. `None` if no route is known.
    pub fn travel_to(
        &mut self,
        destination: Destination,
        senses: Senses,
        context: &mut TeamContext,
    ) -> Option<PlatoonAction> {
        self.navigator.select_move(destination, senses.location(), &self.beliefs.roads, context)
    }

    /// As [`Self::travel_to`], but if no route is known, it sets `unreachable_node` so that level 3 requests a
    /// clearing.
    pub fn travel_or_request_clearing(
        &mut self,
        destination: Destination,
        senses: Senses,
        context: &mut TeamContext,
    ) -> Option<PlatoonAction> {
        let action = self.travel_to(destination, senses, context);
        if action.is_none() && self.unreachable_node.is_none() {
            self.unreachable_node = match destination {
                Destination::Node(node) => Some(node),
                Destination::Building(building) | Destination::HoseRange(building) => {
                    Some(context.map.get_main_entrance(building))
                }
                Destination::Refuge => context.find_nearest_refuge_entrance(senses.location()),
            };
        }
        action
    }

    /// A weight from 1 to 2 that is a hash of the platoon's id and `target_id`. It makes platoons at the same location
    /// choose different targets.
    pub fn compute_tie_break_weight(&self, target_id: u32) -> f32 {
        let Key(hash) = Key(self.id.raw().into()).child(target_id.into());
        1.0 + (hash >> 56) as f32 / 256.0
    }
}
