//! The information that the team is given before the quake.

use std::sync::Arc;

use enum_map::EnumMap;

use crate::{
    city::{BuildingId, PersonKind},
    parameter::Switch,
    rescue::{TeamSettings, disaster::DisasterMap},
};

/// Everything that the team knows without observing it.
pub struct TeamConfiguration {
    /// The streets and the rules.
    pub map: Arc<DisasterMap>,
    pub refuges: Vec<BuildingId>,
    /// The kind of each platoon, in the order of their ids.
    pub platoon_kinds: Vec<PersonKind>,
    /// The last cycle of the disaster.
    pub last_cycle: u32,
    pub settings: TeamSettings,
}

impl TeamConfiguration {
    /// The number of platoons of each kind.
    pub fn count_platoons(&self) -> EnumMap<PersonKind, usize> {
        EnumMap::from_fn(|kind| self.platoon_kinds.iter().filter(|&&platoon_kind| platoon_kind == kind).count())
    }

    /// Whether platoons of `kind` do their own task. If not, they only search.
    pub(super) fn is_enabled(&self, kind: PersonKind) -> bool {
        match kind {
            PersonKind::Ambulance => self.settings.ambulances == Switch::On,
            PersonKind::FireBrigade => self.settings.fire_brigades == Switch::On,
            PersonKind::Police => self.settings.police == Switch::On,
            PersonKind::Civilian => false,
        }
    }
}
