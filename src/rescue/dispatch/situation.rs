//! The inputs of a dispatcher's decisions: what the Ambulance Centre and the Fire Station know.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{city::BuildingId, rescue::disaster::PersonId};

/// The speed at which `planner` and the `-fire` baselines expect a fire to spread. The shipped `xcs-extended`
/// classifiers use the same. ResQ estimated lifetimes from a victim's own state alone.
pub const ASSUMED_FIRE_SPEED_M_PER_CYCLE: f64 = 1.5;

/// A person who needs an ambulance, as last reported to the Ambulance Centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Victim {
    /// The person's id, which is constant throughout a disaster.
    pub person: PersonId,
    /// The building that the victim is in.
    pub building: BuildingId,
    /// The map coordinates of `building`, in metres.
    pub position: Vec2,
    /// The remaining health points (HP), out of 10,000.
    pub hp: u32,
    /// The HP lost per cycle.
    pub damage: u32,
    /// The ambulance-cycles of digging needed to free the victim.
    pub buriedness: u32,
    /// The estimated cycle of death without a rescue, extrapolated from `hp` and `damage`.
    pub dies_at: u32,
    /// The distance in metres to the nearest building that is known to burn. `None` if no fire is known.
    pub fire_gap: Option<u32>,
    /// The cycles that the nearest free ambulance needs to reach the victim.
    pub travel: u32,
    /// The cycles for loading, driving to a refuge and unloading. It is 0 for a platoon, which needs only digging out.
    pub transport: u32,
}

impl Victim {
    /// The remaining lifetime, in cycles, that is assigned to a victim who is not doomed.
    pub const AMPLE_LIFE: u32 = 300;

    /// A copy whose [`Self::dies_at`] is lowered, if necessary, so that the digging must end before the nearest fire
    /// arrives. The fire is assumed to advance `speed_m_per_cycle` from `current_cycle`; a speed of 0 ignores it.
    #[must_use]
    pub fn minding_fire(self, current_cycle: u32, speed_m_per_cycle: f64) -> Self {
        if let Some(distance_m) = self.fire_gap
            && speed_m_per_cycle > 0.0
        {
            let ignition_cycle = current_cycle.saturating_add((f64::from(distance_m) / speed_m_per_cycle) as u32);
            Self { dies_at: self.dies_at.min(ignition_cycle.saturating_add(self.transport)), ..self }
        } else {
            self
        }
    }

    /// The cycles that `team_size` ambulances need to dig the victim out.
    pub fn digging(&self, team_size: u32) -> u32 {
        self.buriedness.div_ceil(team_size.max(1))
    }

    /// The cycles of travel, digging and transport that `team_size` ambulances need for the whole rescue.
    pub fn job_length(&self, team_size: u32) -> u32 {
        self.travel + self.digging(team_size) + self.transport
    }

    /// Person `index` in building `index`, with 1 cycle of travel and 3 of transport, and no known fire.
    #[cfg(test)]
    pub(super) fn new_for_test(index: usize, buriedness: u32, dies_at: u32) -> Self {
        Self {
            person: index.into(),
            building: index.into(),
            position: Vec2::ZERO,
            hp: 5000,
            damage: 30,
            buriedness,
            dies_at,
            fire_gap: None,
            travel: 1,
            transport: 3,
        }
    }
}

/// The input of one Fire Station decision: a cluster of burning buildings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FireView {
    /// The ground area, in square metres, of this fire's buildings that are worth extinguishing.
    pub area: u32,
    /// The number of known fires.
    pub fires: u32,
    /// The number of brigades not yet assigned. Smaller fires are assigned their brigades first.
    pub spare: u32,
}

/// The input of one Ambulance Centre decision.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    /// The cycle in which the orders are sent. Ambulances depart in the next cycle.
    pub cycle: u32,
    /// The last cycle of the disaster.
    pub last_cycle: u32,
    /// The number of operational ambulances.
    pub fleet: u32,
    /// The number of operational ambulances without a job.
    pub free: u32,
    /// For each ambulance with a job, the estimated cycles until it is free, in ascending order.
    pub busy_for: &'a [u32],
    /// The victims that have no team yet, and that a free ambulance can reach.
    pub victims: &'a [Victim],
}

impl Situation<'_> {
    /// Whether `victim` is estimated to die by [`Self::last_cycle`] without a rescue.
    pub fn is_doomed(&self, victim: &Victim) -> bool {
        victim.dies_at <= self.last_cycle
    }

    /// The last cycle in which `team_size` ambulances can be ordered to `victim` and finish before both its death and
    /// the end of the disaster. It can be negative.
    pub fn latest_start(&self, victim: &Victim, team_size: u32) -> i64 {
        i64::from(victim.dies_at.min(self.last_cycle)) - i64::from(victim.job_length(team_size))
    }

    /// The smallest team size that rescues `victim` with `margin_cycles` to spare. It can exceed [`Self::fleet`].
    /// `None` if no team size is sufficient.
    pub fn fewest_in_time(&self, victim: &Victim, margin_cycles: u32) -> Option<u32> {
        let end_cycle_without_digging = self.cycle + victim.travel + victim.transport + margin_cycles;
        let digging_cycles = victim.dies_at.min(self.last_cycle).checked_sub(end_cycle_without_digging)?;
        match (victim.buriedness, digging_cycles) {
            (0, _) => Some(1),
            (_, 0) => None,
            (buriedness, _) => Some(buriedness.div_ceil(digging_cycles)),
        }
    }

    /// Applies [`Victim::minding_fire`] with `speed_m_per_cycle` to every victim.
    pub fn victims_minding_fire(&self, speed_m_per_cycle: f64) -> Vec<Victim> {
        self.victims.iter().map(|victim| victim.minding_fire(self.cycle, speed_m_per_cycle)).collect()
    }

    /// The number of doomed victims that the whole fleet could save if it were sent now.
    pub fn savable_doomed(&self) -> u32 {
        self.victims.iter().filter(|victim| self.is_doomed(victim) && self.is_in_time(victim, self.fleet)).count()
            as u32
    }

    /// Whether `team_size` ambulances that are sent now are expected to rescue `victim` in time.
    pub fn is_in_time(&self, victim: &Victim, team_size: u32) -> bool {
        self.latest_start(victim, team_size) >= i64::from(self.cycle)
    }
}
