//! Level 2 of the subsumption architecture, which differs between the kinds of platoon.

use super::{
    ambulance::{self, Ambulance},
    fire_brigade::{self, FireBrigade},
    police,
    state::PlatoonState,
};
use crate::{
    city::{PersonKind, RoutingMode},
    rescue::{
        disaster::Senses,
        team::{
            behaviour::BehaviourOutput, configuration::TeamConfiguration, context::TeamContext, tokens::PlatoonOrder,
        },
    },
};

/// A platoon's task, with the state that only this task needs.
pub enum PlatoonRole {
    Ambulance(Ambulance),
    FireBrigade(FireBrigade),
    Police,
    /// The settings disable this platoon's kind, so it has no level 2.
    SearchOnly,
}

impl PlatoonRole {
    pub fn new(kind: PersonKind, configuration: &TeamConfiguration) -> Self {
        match (kind, configuration.is_enabled(kind)) {
            (PersonKind::Ambulance, true) => Self::Ambulance(Ambulance::default()),
            (PersonKind::FireBrigade, true) => Self::FireBrigade(FireBrigade::default()),
            (PersonKind::Police, true) => Self::Police,
            _ => Self::SearchOnly,
        }
    }

    /// Police route through blocked roads, and clear them on the way.
    pub fn get_routing_mode(&self) -> RoutingMode {
        match self {
            Self::Police => RoutingMode::Clearing,
            _ => RoutingMode::OpenRoads,
        }
    }

    /// Stores an `order` from the centre. It replaces the current order, except that an ambulance finishes its job
    /// first.
    pub fn accept_order(&mut self, state: &mut PlatoonState, order: Option<PlatoonOrder>) {
        match self {
            Self::Ambulance(ambulance) if state.order.is_some() => ambulance.next_order = order,
            _ => state.order = order,
        }
    }

    pub fn cancel_orders(&mut self, state: &mut PlatoonState) {
        state.order = None;
        if let Self::Ambulance(ambulance) = self {
            ambulance.next_order = None;
        }
    }

    /// The order that the platoon gives itself when it has no contact with its centre.
    pub fn select_autonomous_order(
        &self,
        state: &PlatoonState,
        senses: Senses,
        context: &mut TeamContext,
    ) -> Option<PlatoonOrder> {
        match self {
            Self::Ambulance(_) => ambulance::select_autonomous_order(state, senses, context),
            Self::FireBrigade(_) => fire_brigade::select_autonomous_order(state, senses, context),
            Self::Police => Some(PlatoonOrder::ClearNearestLongRoad),
            Self::SearchOnly => None,
        }
    }

    /// Selects this cycle's action for `state.order`. `None` if there is none, so that level 1 applies.
    pub fn execute_order(
        &mut self,
        state: &mut PlatoonState,
        senses: Senses,
        context: &mut TeamContext,
    ) -> Option<BehaviourOutput> {
        match self {
            Self::Ambulance(ambulance) => ambulance.execute_order(state, senses, context),
            Self::FireBrigade(brigade) => brigade.execute_order(state, senses, context),
            Self::Police => police::execute_order(state, senses, context),
            Self::SearchOnly => None,
        }
    }
}
