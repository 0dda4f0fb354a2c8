//! Keys that identify random streams, so that no result depends on the order in which work is done.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

/// 64 well-mixed bits that identify one random stream and, through [`Key::child`], a tree of others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Key(pub u64);

/// The use of a random stream, which keeps it independent of a seed's other streams. Saved runs depend on these numbers.
#[derive(Clone, Copy, Debug)]
pub enum StreamPurpose {
    /// Random rules, mating and mutation.
    Breeding = 0,
    /// The trials or disasters that are learned from.
    Training = 1,
    /// The trials that score a population again after its mission changed.
    Rescoring = 2,
    /// Changing a population's wildcards.
    Converting = 3,
    /// Trials that selection never sees.
    Fresh = 4,
    /// A generated city's layout.
    Layout = 5,
    /// A disaster's initial state.
    InitialState = 6,
    /// Each person's injuries and other random outcomes.
    Person = 7,
    /// A dispatcher's random decisions.
    Learning = 8,
    /// The disasters that evaluate a training's checkpoints.
    Validation = 9,
    /// The trials of rule sets that the user inserts into a population.
    Inserting = 10,
    /// The trials that evaluate edits to a rule set.
    Simplifying = 11,
}

impl Key {
    /// The root of all streams that `seed` gives for `purpose`.
    pub(crate) fn new(seed: u64, purpose: StreamPurpose) -> Self {
        Self(seed).child(0).child(purpose as u64)
    }

    /// The key of this stream's `index`-th branch: output `index` of SplitMix64.
    #[inline(always)]
    #[must_use]
    pub fn child(self, index: u64) -> Self {
        let mut bits = self.0.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ (bits >> 31))
    }

    /// A sequential generator seeded with this key. Its output is the same on every platform.
    pub fn rng(self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.0)
    }
}
