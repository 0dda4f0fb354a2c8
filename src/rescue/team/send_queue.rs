//! An agent's queue of tokens that have not been sent yet.

use std::{collections::VecDeque, iter};

use enum_map::{Enum, EnumMap};

use super::tokens::{Fact, Token};
use crate::rescue::disaster::{Message, RadioLimits, RadioPort};

/// Fire reports beyond this backlog, which takes a platoon about 100 cycles to send, are dropped to bound memory.
const MAX_QUEUED_FIRE_REPORTS: usize = 4096;

/// The classes of token, from the highest priority to the lowest.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
enum Priority {
    OrderOrStatus,
    Victim,
    ClearingRequest,
    Road,
    Fire,
    Searched,
}

impl Priority {
    fn from_token(token: &Token) -> Self {
        match token {
            Token::Order { .. } | Token::Status { .. } => Self::OrderOrStatus,
            Token::Fact(Fact::Victim(_)) => Self::Victim,
            Token::ClearingRequest(_) => Self::ClearingRequest,
            Token::Fact(Fact::Road(..) | Fact::Passable(_)) => Self::Road,
            Token::Fact(Fact::Fire(..)) => Self::Fire,
            Token::Fact(Fact::Searched(_)) => Self::Searched,
        }
    }
}

/// A priority queue of tokens, first in and first out within each priority.
#[derive(Default)]
pub struct SendQueue {
    queues: EnumMap<Priority, VecDeque<Token>>,
}

impl SendQueue {
    pub fn push_token(&mut self, token: Token) {
        let priority = Priority::from_token(&token);
        let queue = &mut self.queues[priority];
        if priority != Priority::Fire || queue.len() < MAX_QUEUED_FIRE_REPORTS {
            queue.push_back(token);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.queues.values().all(VecDeque::is_empty)
    }

    /// Packs the tokens by priority into at most `max_message_count` messages, and sends them. The rest stay queued.
    pub fn send_messages(&mut self, port: RadioPort<Token>, max_message_count: usize) {
        let limits = port.limits();
        port.send_messages(iter::from_fn(|| self.pack_message(limits)).take(max_message_count));
    }

    /// Removes as many tokens as fit into one message. `None` if there are none.
    fn pack_message(&mut self, limits: RadioLimits) -> Option<Message<Token>> {
        let mut message = Message::new(limits);
        for queue in self.queues.values_mut() {
            while let Some(&token) = queue.front()
                && message.push(token)
            {
                queue.pop_front();
            }
        }
        (!message.tokens().is_empty()).then_some(message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        city::{BuildingId, NodeId},
        rescue::disaster::DisasterRules,
    };

    #[test]
    fn send_queue_packs_messages_by_priority() {
        let searched_tokens = (1000..1100).map(|index| Token::Fact(Fact::Searched(BuildingId::new(index))));
        let request = Token::ClearingRequest([NodeId::new(1), NodeId::new(2)]);
        let mut queue = SendQueue::default();
        for token in searched_tokens.clone().chain([request]) {
            queue.push_token(token);
        }

        let mut messages: Vec<Vec<Token>> = Vec::new();
        while let Some(message) = queue.pack_message(DisasterRules::ROBOCUP_2004.radio) {
            messages.push(message.tokens().to_vec());
        }
        // The request takes 3 of the 256 bytes, and each building takes 4.
        assert_eq!(messages.iter().map(Vec::len).collect::<Vec<_>>(), [64, 37]);
        assert_eq!(messages.concat(), iter::once(request).chain(searched_tokens).collect::<Vec<_>>());
    }
}
