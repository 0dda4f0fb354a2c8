//! The random streams of a disaster. Each purpose has its own, so that changing one setting shifts no other draw.

use crate::{Key, StreamPurpose, city::PersonKind};

/// A random stream of the initial state. The discriminants are part of the keys, so changing one changes every result.
#[derive(Clone, Copy)]
pub(super) enum InitialStateStream {
    Construction = 0,
    Epicentre = 1,
    Collapse = 2,
    Debris = 3,
    Refuges = 4,
    Centres = 5,
    Fires = 6,
    People = 7,
}

impl InitialStateStream {
    pub fn derive_key(self, seed: u64) -> Key {
        Key::new(seed, StreamPurpose::InitialState).child(self as u64)
    }
}

/// The key from which the start locations of the people of `kind` are drawn.
pub(super) fn derive_placement_key(seed: u64, kind: PersonKind) -> Key {
    InitialStateStream::People.derive_key(seed).child(get_stream_index(kind))
}

/// The key of the injuries and cries of the person who has `index` among those of `kind`.
pub(super) fn derive_person_key(seed: u64, kind: PersonKind, index: usize) -> Key {
    Key::new(seed, StreamPurpose::Person).child(get_stream_index(kind)).child(index as u64)
}

/// Explicit, so that adding or reordering kinds changes no result.
fn get_stream_index(kind: PersonKind) -> u64 {
    match kind {
        PersonKind::Ambulance => 0,
        PersonKind::FireBrigade => 1,
        PersonKind::Police => 2,
        PersonKind::Civilian => 3,
    }
}
