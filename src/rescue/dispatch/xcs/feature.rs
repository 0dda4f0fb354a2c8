//! The quantities that a classifier's input encodes.

use crate::rescue::dispatch::{FireView, Situation, Victim};

/// A quantity in a classifier's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// The victim's HP divided by its damage: the paper's estimate of its remaining cycles.
    HpOverDamage,
    /// The Ambulance Centre's estimate of the victim's remaining cycles.
    CyclesToLive,
    /// The victim's buriedness.
    Buriedness,
    /// The current cycle: the paper's world time.
    Cycle,
    /// The smallest team that would save the victim, or `u32::MAX` if none would.
    MinTeamSize,
    /// The cycles of travel to the victim and from there to a refuge.
    TravelCycles,
    /// The number of ambulances without a job.
    FreeAmbulances,
    /// The number of doomed victims who can still be saved.
    WaitingVictims,
    /// The burning area of the fire that is worth spraying, in m².
    FireArea,
    /// The number of known fires.
    FireCount,
    /// The number of brigades that are not assigned to a fire.
    SpareBrigades,
}

impl Feature {
    /// The name shown to users.
    pub fn label(self) -> &'static str {
        match self {
            Self::HpOverDamage => "HP / damage",
            Self::CyclesToLive => "Cycles to live",
            Self::Buriedness => "Buriedness",
            Self::Cycle => "Cycle",
            Self::MinTeamSize => "Fewest in time",
            Self::TravelCycles => "Cycles of travel",
            Self::FreeAmbulances => "Free ambulances",
            Self::WaitingVictims => "Doomed, waiting",
            Self::FireArea => "Area, m²",
            Self::FireCount => "Fires",
            Self::SpareBrigades => "Spare brigades",
        }
    }

    /// The clause of a rule's description for `values`, such as "buried 25 or more" for "25 or more".
    pub(super) fn format_clause(self, values: &str) -> String {
        match self {
            Self::HpOverDamage | Self::CyclesToLive => format!("{values} cycles to live"),
            Self::Buriedness => format!("buried {values}"),
            Self::Cycle => format!("cycle {values}"),
            Self::MinTeamSize => format!("needs {values}"),
            Self::TravelCycles => format!("{values} cycles of travel"),
            Self::FreeAmbulances => format!("{values} free"),
            Self::WaitingVictims => format!("{values} waiting"),
            Self::FireArea => format!("{values} m² burning"),
            Self::FireCount => format!("{values} fires"),
            Self::SpareBrigades => format!("{values} brigades spare"),
        }
    }

    /// The feature's value for `victim`, when `savable_count` doomed victims can still be saved. 0 for a fire feature.
    pub(super) fn measure_victim(self, victim: &Victim, situation: &Situation, savable_count: u32) -> u32 {
        match self {
            // Observations are rounded, so an injured victim can be reported with a damage of 0.
            Self::HpOverDamage => victim.hp / victim.damage.max(1),
            Self::CyclesToLive if !situation.is_doomed(victim) => Victim::AMPLE_LIFE,
            Self::CyclesToLive => victim.dies_at.saturating_sub(situation.cycle),
            Self::Buriedness => victim.buriedness,
            Self::Cycle => situation.cycle,
            Self::MinTeamSize => situation.fewest_in_time(victim, 0).unwrap_or(u32::MAX),
            Self::TravelCycles => victim.travel + victim.transport,
            Self::FreeAmbulances => situation.free,
            Self::WaitingVictims => savable_count,
            Self::FireArea | Self::FireCount | Self::SpareBrigades => 0,
        }
    }

    /// The feature's value for `fire`. 0 for a victim feature.
    pub(super) fn measure_fire(self, fire: &FireView) -> u32 {
        match self {
            Self::FireArea => fire.area,
            Self::FireCount => fire.fires,
            Self::SpareBrigades => fire.spare,
            _ => 0,
        }
    }
}
