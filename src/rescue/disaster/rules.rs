//! The parameters of the rules, which the disaster obeys and the team is given.

use crate::city::TravelRates;

/// The speeds, ranges, capacities and limits of a disaster.
///
/// The models of collapse, injury and fire are fixed; see `quake`, `person`, `health` and `fire`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DisasterRules {
    /// The first cycle in which the platoons' actions are performed. At least 1.
    pub first_active_cycle: u32,
    /// At least 100, the unit of route costs.
    pub platoon_speed_mm_per_cycle: u32,
    pub civilian_speed_mm_per_cycle: u32,
    /// The area of debris that one police platoon removes. At least 1.
    pub clearing_rate_mm2_per_cycle: u64,
    /// The range within which roads, buildings and their occupants are seen, through walls.
    pub sight_range_m: f32,
    /// The range within which a civilian's cry is heard.
    pub hearing_range_m: f32,
    /// The growth of the range from which a fire is seen, for each cycle since its ignition.
    pub fire_visibility_m_per_cycle: f32,
    /// The maximum distance from a fire brigade's node to the centre of the building that it sprays.
    pub hose_range_m: f32,
    /// The maximum distance over which a building radiates heat.
    pub radiation_range_m: f32,
    /// The water that a fire brigade carries, in litres.
    pub tank_capacity_litres: u32,
    pub spray_rate_litres_per_cycle: u32,
    /// The water that a fire brigade receives while it rests in a refuge.
    pub refill_rate_litres_per_cycle: u32,
    pub radio: RadioLimits,
}

/// The capacity of the radio.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RadioLimits {
    /// The maximum serialised size of a message.
    pub max_message_bytes: usize,
    /// The maximum number of messages that a platoon sends, and that it receives, in a cycle.
    pub platoon_message_limit: usize,
    /// A centre's limit is this many messages for each of its platoons, and at least `platoon_message_limit`.
    pub centre_messages_per_platoon: usize,
}

impl DisasterRules {
    /// The RoboCup Rescue Simulation League's rules of 2004. A cycle is one minute.
    pub const ROBOCUP_2004: Self = Self {
        first_active_cycle: 4,
        platoon_speed_mm_per_cycle: 333_000, // 20 km/h
        civilian_speed_mm_per_cycle: 50_000, // 3 km/h
        clearing_rate_mm2_per_cycle: 20_000_000,
        sight_range_m: 10.0,
        hearing_range_m: 30.0,
        fire_visibility_m_per_cycle: 10.0,
        hose_range_m: 30.0,
        radiation_range_m: 50.0,
        tank_capacity_litres: 15_000,
        spray_rate_litres_per_cycle: 1000,
        refill_rate_litres_per_cycle: 1000,
        radio: RadioLimits { max_message_bytes: 256, platoon_message_limit: 4, centre_messages_per_platoon: 2 },
    };

    /// The rates from which a platoon's route costs are computed.
    pub const fn to_travel_rates(self) -> TravelRates {
        TravelRates {
            speed_mm_per_cycle: self.platoon_speed_mm_per_cycle,
            clearing_rate_mm2_per_cycle: self.clearing_rate_mm2_per_cycle,
        }
    }
}
