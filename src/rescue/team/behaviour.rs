//! The behaviours of a platoon's subsumption architecture.

use serde::{Deserialize, Serialize};

use super::tokens::PlatoonOrder;
use crate::rescue::disaster::PlatoonAction;

/// A behaviour that can control a platoon for a cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Behaviour {
    CallForHelp,
    SeekRefuge,
    AskForClearing,
    GoToVictim,
    Dig,
    Carry,
    GoToFire,
    Extinguish,
    Refill,
    GoToDebris,
    Clear,
    Search,
    #[default]
    Rest,
}

impl Behaviour {
    /// Its subsumption level: 3 for self-preservation, 2 for orders, 1 for the search and 0 for a bare command.
    pub fn level(self) -> u8 {
        match self {
            Self::CallForHelp | Self::SeekRefuge | Self::AskForClearing => 3,
            Self::Search => 1,
            Self::Rest => 0,
            _ => 2,
        }
    }

    /// A phrase for display.
    pub fn description(self) -> &'static str {
        match self {
            Self::CallForHelp => "Buried, and calling for help",
            Self::SeekRefuge => "Hurt, and going to a refuge",
            Self::AskForClearing => "Blocked, and asking for a clearing",
            Self::GoToVictim => "Driving to a victim",
            Self::Dig => "Digging a victim out",
            Self::Carry => "Carrying a victim to a refuge",
            Self::GoToFire => "Driving to a fire",
            Self::Extinguish => "Putting out a fire",
            Self::Refill => "Refilling its tank",
            Self::GoToDebris => "Driving to debris",
            Self::Clear => "Clearing a road",
            Self::Search => "Searching buildings",
            Self::Rest => "Resting",
        }
    }
}

/// The behaviour that controlled a platoon in one cycle, and the platoon's order. While a fire brigade extinguishes,
/// the order names the building that it sprays. Recordings store it as a tuple.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intent(pub Behaviour, pub Option<PlatoonOrder>);

/// The action that a behaviour selects.
#[derive(Default)]
pub struct BehaviourOutput {
    pub behaviour: Behaviour,
    pub action: PlatoonAction,
}

impl BehaviourOutput {
    pub fn new(behaviour: Behaviour, action: PlatoonAction) -> Self {
        Self { behaviour, action }
    }
}
