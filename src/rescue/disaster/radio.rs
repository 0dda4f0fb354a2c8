//! The radio: a limited number of messages of limited size, received one cycle after they are sent.
//!
//! A platoon receives from its centre and from the platoons of its kind. A centre receives from its platoons and from
//! the other centres.

use enum_map::EnumMap;
use serde::Serialize;

use super::{PersonId, RadioLimits};
use crate::city::PersonKind;

/// A list of tokens whose size, serialised with postcard, is within the radio's limit.
#[derive(Clone, Debug)]
pub struct Message<T> {
    tokens: Vec<T>,
    free_bytes: usize,
}

impl<T> Message<T> {
    /// An empty message that can hold `limits.max_message_bytes`.
    pub fn new(limits: RadioLimits) -> Self {
        Self { tokens: Vec::new(), free_bytes: limits.max_message_bytes }
    }

    /// The tokens, in the order in which they were pushed.
    pub fn tokens(&self) -> &[T] {
        &self.tokens
    }
}

impl<T: Serialize + Copy> Message<T> {
    /// Appends `token` if it fits. Returns whether it did.
    pub fn push(&mut self, token: T) -> bool {
        let byte_count =
            postcard::serialize_with_flavor(&token, postcard::ser_flavors::Size::default()).unwrap_or(usize::MAX);
        let fits = byte_count <= self.free_bytes;
        if fits {
            self.tokens.push(token);
            self.free_bytes -= byte_count;
        }
        fits
    }
}

/// A sender or receiver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Station {
    Platoon(PersonKind, PersonId),
    Centre(PersonKind),
}

impl Station {
    /// The kind of the platoon, or of the platoons that the centre commands.
    pub fn kind(self) -> PersonKind {
        let (Self::Platoon(kind, _) | Self::Centre(kind)) = self;
        kind
    }
}

/// The messages that the stations of one kind sent in one cycle, each with its sender.
struct Channel<T> {
    from_centre: Vec<(Station, Message<T>)>,
    from_platoons: Vec<(Station, Message<T>)>,
}

impl<T> Default for Channel<T> {
    fn default() -> Self {
        Self { from_centre: Vec::new(), from_platoons: Vec::new() }
    }
}

/// The messages of the previous cycle, which can be received, and those of the current cycle.
pub struct Radio<T> {
    limits: RadioLimits,
    is_enabled: bool,
    platoon_counts: EnumMap<PersonKind, usize>,
    incoming: EnumMap<PersonKind, Channel<T>>,
    outgoing: EnumMap<PersonKind, Channel<T>>,
    cycle: usize,
}

impl<T> Radio<T> {
    /// A radio for `platoon_counts` platoons of each kind. Unless `is_enabled`, it drops every message.
    pub fn new(limits: RadioLimits, platoon_counts: EnumMap<PersonKind, usize>, is_enabled: bool) -> Self {
        Self {
            limits,
            is_enabled,
            platoon_counts,
            incoming: EnumMap::default(),
            outgoing: EnumMap::default(),
            cycle: 0,
        }
    }

    /// The maximum number of messages that `station` sends, and that it receives, in a cycle.
    fn compute_message_limit(&self, station: Station) -> usize {
        let RadioLimits { platoon_message_limit, centre_messages_per_platoon, .. } = self.limits;
        match station {
            Station::Platoon(..) => platoon_message_limit,
            Station::Centre(kind) => platoon_message_limit.max(centre_messages_per_platoon * self.platoon_counts[kind]),
        }
    }

    /// Ends the cycle: the messages sent in it replace those that can be received.
    pub fn deliver_messages(&mut self) {
        std::mem::swap(&mut self.incoming, &mut self.outgoing);
        for channel in self.outgoing.values_mut() {
            channel.from_centre.clear();
            channel.from_platoons.clear();
        }
        self.cycle += 1;
    }

    /// Every message of the previous cycle, with its sender.
    #[cfg(test)]
    pub fn iter_messages(&self) -> impl Iterator<Item = &(Station, Message<T>)> {
        self.incoming.values().flat_map(|channel| channel.from_centre.iter().chain(&channel.from_platoons))
    }

    /// The messages that `receiver` receives, up to its limit. The centres' messages come first. For a platoon, the
    /// order of the other platoons' messages rotates with its id and the cycle.
    pub fn receive_messages(&self, receiver: Station) -> impl Iterator<Item = &(Station, Message<T>)> {
        let is_centre_audible = move |&centre_kind: &PersonKind| match receiver {
            Station::Platoon(kind, _) => centre_kind == kind,
            Station::Centre(kind) => centre_kind != kind,
        };
        let from_centres = PersonKind::PLATOONS
            .into_iter()
            .filter(is_centre_audible)
            .flat_map(|kind| &self.incoming[kind].from_centre);

        let from_platoons = &self.incoming[receiver.kind()].from_platoons;
        let rotation = if let Station::Platoon(_, id) = receiver { id.index() + self.cycle } else { 0 };
        let (tail, head) = from_platoons.split_at(rotation % from_platoons.len().max(1));
        let from_other_platoons = head.iter().chain(tail).filter(move |(sender, _)| *sender != receiver);

        from_centres.chain(from_other_platoons).take(self.compute_message_limit(receiver))
    }

    /// The access of `station` to the radio, for one cycle.
    pub fn open_port(&mut self, station: Station) -> RadioPort<'_, T> {
        RadioPort { radio: self, station }
    }
}

/// One station's access to the radio, for one cycle. Sending consumes it.
pub struct RadioPort<'a, T> {
    radio: &'a mut Radio<T>,
    station: Station,
}

impl<T> RadioPort<'_, T> {
    /// The limits of the radio.
    pub fn limits(&self) -> RadioLimits {
        self.radio.limits
    }

    /// The messages that this station receives, each with its sender.
    pub fn receive(&self) -> impl Iterator<Item = &(Station, Message<T>)> {
        self.radio.receive_messages(self.station)
    }

    /// Sends `messages`, of which it takes no more than the station's limit.
    pub fn send_messages(self, messages: impl Iterator<Item = Message<T>>) {
        let limit = if self.radio.is_enabled { self.radio.compute_message_limit(self.station) } else { 0 };
        let queue = match self.station {
            Station::Platoon(kind, _) => &mut self.radio.outgoing[kind].from_platoons,
            Station::Centre(kind) => &mut self.radio.outgoing[kind].from_centre,
        };
        queue.extend(messages.take(limit).map(|message| (self.station, message)));
    }
}
