//! The logic that the three centres share: receiving and relaying tokens, and tracking the status of their platoons.

use std::iter;

use super::{
    beliefs::Beliefs,
    configuration::TeamConfiguration,
    context::TeamContext,
    send_queue::SendQueue,
    tokens::{Fact, PlatoonOrder, Readiness, Token},
};
use crate::{
    city::{Location, NodeId, PersonKind},
    rescue::disaster::{Message, PersonId, RadioPort, Station},
};

/// A platoon that has sent no status for more than this many cycles is assumed to be dead.
const HEARTBEAT_TIMEOUT_CYCLES: u32 = 2;

/// A platoon's state, as known to its centre.
pub struct PlatoonStatus {
    pub id: PersonId,
    /// The node in its last status.
    pub node: NodeId,
    /// Its last order, until it reports that it has finished it.
    pub order: Option<PlatoonOrder>,
    /// The sequence number of its last order.
    sequence_number: u8,
    is_operational: bool,
    last_status_cycle: Option<u32>,
}

impl PlatoonStatus {
    /// The status of a platoon that has not reported yet.
    fn new(id: PersonId) -> Self {
        Self {
            id,
            node: NodeId::new(0),
            order: None,
            sequence_number: 0,
            is_operational: false,
            last_status_cycle: None,
        }
    }

    /// Whether it is able to follow orders.
    pub fn is_operational(&self) -> bool {
        self.is_operational
    }

    /// Whether it is operational and has no order.
    pub fn is_free(&self) -> bool {
        self.is_operational && self.order.is_none()
    }

    /// Applies the fields of a [`Token::Status`] that was received in `cycle`.
    fn apply_status(&mut self, node: NodeId, sequence_number: u8, readiness: Readiness, cycle: u32) {
        self.node = node;
        self.last_status_cycle = Some(cycle);
        self.is_operational = readiness != Readiness::Unavailable;
        // A status with an earlier sequence number was sent before the current order arrived.
        if sequence_number == self.sequence_number && readiness != Readiness::Busy {
            self.order = None;
        }
    }
}

pub struct Centre {
    /// The kind of its platoons.
    kind: PersonKind,
    pub beliefs: Beliefs,
    /// Its platoons, sorted by id. Empty if the settings disable their kind.
    pub platoons: Vec<PlatoonStatus>,
    /// The facts that it learned in this cycle.
    pub new_facts: Vec<Fact>,
    /// The clearing requests that it received in this cycle. Only the Police Station collects them.
    pub clearing_requests: Vec<[NodeId; 2]>,
    send_queue: SendQueue,
    max_messages_per_cycle: usize,
}

impl Centre {
    pub fn new(kind: PersonKind, configuration: &TeamConfiguration, beliefs: Beliefs) -> Self {
        let mut platoons = Vec::new();
        for (index, &platoon_kind) in configuration.platoon_kinds.iter().enumerate() {
            if platoon_kind == kind && configuration.is_enabled(kind) {
                platoons.push(PlatoonStatus::new(PersonId::new(index)));
            }
        }
        Self {
            kind,
            beliefs,
            platoons,
            new_facts: Vec::new(),
            clearing_requests: Vec::new(),
            send_queue: SendQueue::default(),
            max_messages_per_cycle: compute_message_limit(kind, configuration),
        }
    }

    /// Updates the beliefs and the platoons' statuses from the previous cycle's messages, and queues the tokens to
    /// relay.
    pub fn receive_messages(&mut self, port: &RadioPort<Token>, context: &TeamContext) {
        self.new_facts.clear();
        self.clearing_requests.clear();
        for (sender, message) in port.receive() {
            for &token in message.tokens() {
                self.receive_token(token, *sender, context);
            }
        }
        for platoon in &mut self.platoons {
            if platoon.last_status_cycle.is_some_and(|cycle| context.cycle > cycle + HEARTBEAT_TIMEOUT_CYCLES) {
                platoon.is_operational = false;
                platoon.order = None;
            }
        }
    }

    #[inline]
    fn receive_token(&mut self, token: Token, sender: Station, context: &TeamContext) {
        let is_from_platoon = matches!(sender, Station::Platoon(..));
        match token {
            Token::Fact(fact) => {
                if self.beliefs.merge_fact(&context.map, fact) {
                    self.new_facts.push(fact);
                    if is_from_platoon || self.is_relevant_to_platoons(fact) {
                        self.send_queue.push_token(token);
                    }
                }
            }
            Token::Status { node, sequence_number, readiness } => {
                if let Station::Platoon(_, id) = sender
                    && let Ok(index) = self.platoons.binary_search_by_key(&id, |platoon| platoon.id)
                {
                    self.platoons[index].apply_status(node, sequence_number, readiness, context.cycle);
                }
            }
            Token::ClearingRequest(ends) if self.kind == PersonKind::Police => self.clearing_requests.push(ends),
            Token::ClearingRequest(_) if is_from_platoon => self.send_queue.push_token(token),
            Token::ClearingRequest(_) | Token::Order { .. } => {}
        }
    }

    /// Whether to relay `fact` from another centre. Only ambulances need victim reports.
    fn is_relevant_to_platoons(&self, fact: Fact) -> bool {
        !matches!(fact, Fact::Victim(_)) || self.kind == PersonKind::Ambulance
    }

    /// The last reported location of each free platoon.
    pub fn iter_free_locations(&self) -> impl Iterator<Item = Location> {
        self.platoons.iter().filter(|platoon| platoon.is_free()).map(|platoon| Location::Node(platoon.node))
    }

    /// Queues `order` for the platoon at `platoon_index`.
    pub fn issue_order(&mut self, platoon_index: usize, order: PlatoonOrder) {
        let platoon = &mut self.platoons[platoon_index];
        platoon.order = Some(order);
        platoon.sequence_number = platoon.sequence_number.wrapping_add(1);
        let PlatoonStatus { id, sequence_number, order, .. } = *platoon;
        self.send_queue.push_token(Token::Order { recipient: id, sequence_number, order });
    }

    /// Queues a request to the Police Station to clear a route between `ends`.
    pub fn request_clearing(&mut self, ends: [NodeId; 2]) {
        self.send_queue.push_token(Token::ClearingRequest(ends));
    }

    /// Sends the queued tokens. If there are none, it sends an empty message as a heartbeat.
    pub fn send_messages(&mut self, port: RadioPort<Token>) {
        if self.send_queue.is_empty() {
            let heartbeat = Message::new(port.limits());
            port.send_messages(iter::once(heartbeat));
        } else {
            self.send_queue.send_messages(port, self.max_messages_per_cycle);
        }
    }
}

/// The number of messages per cycle from the centre of `kind` that all of its receivers have the capacity for.
///
/// Another centre's platoons use half of that centre's capacity, and two centres share the other half.
fn compute_message_limit(kind: PersonKind, configuration: &TeamConfiguration) -> usize {
    let platoon_counts = configuration.count_platoons();
    let platoon_limit = configuration.map.rules().radio.platoon_message_limit;
    let other_kinds = PersonKind::PLATOONS.into_iter().filter(|&other| other != kind);
    other_kinds.map(|other| (platoon_counts[other] / 2).min(platoon_limit).max(1)).min().unwrap_or(1)
}
