//! The platoons' actions: their preconditions and effects.

use super::{Disaster, PersonId};
use crate::city::{BuildingId, Location, PersonKind, RoadId, Route};

/// What a platoon does in one cycle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum PlatoonAction {
    /// Does nothing. A fire brigade in a refuge refills its tank.
    #[default]
    Rest,
    /// Follows the route until it ends, a road is blocked, or the distance of one cycle is covered.
    Move(Route),
    /// Reduces by 1 the buriedness of a person at the ambulance's location.
    Rescue(PersonId),
    /// Takes on board a civilian at the ambulance's location whose buriedness is 0.
    Load(PersonId),
    /// Leaves the passenger at the ambulance's location.
    Unload,
    /// Sprays water on a building within the fire brigade's hose range.
    Extinguish(BuildingId),
    /// Removes debris from a road that the police platoon is on, or at an end of.
    Clear(RoadId),
}

impl Disaster {
    /// Performs `actions` in the order of the platoons' ids. Dead and buried platoons cannot act.
    pub(super) fn perform_actions(&mut self, actions: &[PlatoonAction]) {
        for (index, action) in actions.iter().take(self.platoon_count).enumerate() {
            let id = PersonId::new(index);
            if self.people[id].can_act() {
                self.perform_action(id, action);
            }
        }
    }

    fn perform_action(&mut self, id: PersonId, action: &PlatoonAction) {
        match (self.people[id].kind, action) {
            (_, PlatoonAction::Move(route)) => self.move_person(id, route, self.map.rules().platoon_speed_mm_per_cycle),
            (PersonKind::Ambulance, &PlatoonAction::Rescue(victim)) => self.dig_out_victim(id, victim),
            (PersonKind::Ambulance, &PlatoonAction::Load(victim)) => self.load_victim(id, victim),
            (PersonKind::Ambulance, PlatoonAction::Unload) => self.unload_passenger(id),
            (PersonKind::FireBrigade, &PlatoonAction::Extinguish(building)) => self.spray_building(id, building),
            (PersonKind::FireBrigade, PlatoonAction::Rest) => self.refill_tank(id),
            (PersonKind::Police, &PlatoonAction::Clear(road)) => self.clear_road(id, road),
            _ => {}
        }
    }

    /// Whether `victim` exists, is at the location of `ambulance`, and is not a passenger.
    fn can_reach(&self, ambulance: PersonId, victim: PersonId) -> bool {
        let location = self.people[ambulance].location;
        self.people.get(victim).is_some_and(|victim| victim.location == location && victim.carrier.is_none())
    }

    fn dig_out_victim(&mut self, ambulance: PersonId, victim: PersonId) {
        if self.can_reach(ambulance, victim) {
            self.people[victim].buriedness = self.people[victim].buriedness.saturating_sub(1);
        }
    }

    fn load_victim(&mut self, ambulance: PersonId, victim: PersonId) {
        let can_load = self.can_reach(ambulance, victim)
            && self.people[ambulance].passenger.is_none()
            && self.people[victim].kind == PersonKind::Civilian
            && self.people[victim].buriedness == 0;
        if can_load {
            self.remove_occupant(victim);
            self.evacuees.retain(|evacuee| evacuee.civilian != victim);
            self.people[ambulance].passenger = Some(victim);
            self.people[victim].carrier = Some(ambulance);
        }
    }

    fn unload_passenger(&mut self, ambulance: PersonId) {
        if let Some(passenger) = self.people[ambulance].passenger.take() {
            self.people[passenger].carrier = None;
            self.add_occupant(passenger);
        }
    }

    fn spray_building(&mut self, brigade: PersonId, building: BuildingId) {
        let brigade = &mut self.people[brigade];
        if let Location::Node(node) = brigade.location
            && building < self.map.buildings.len()
            && self.map.get_exposure(building).spray_nodes.contains(&node)
        {
            let water_litres = brigade.water_litres.min(self.map.rules().spray_rate_litres_per_cycle);
            brigade.water_litres -= water_litres;
            self.fires.add_water(building, water_litres);
        }
    }

    fn refill_tank(&mut self, brigade: PersonId) {
        if self.is_in_refuge(self.people[brigade].location) {
            let rules = self.map.rules();
            let water_litres = &mut self.people[brigade].water_litres;
            *water_litres = rules.tank_capacity_litres.min(*water_litres + rules.refill_rate_litres_per_cycle);
        }
    }

    fn clear_road(&mut self, police: PersonId, road_id: RoadId) {
        let Some(road) = self.map.roads.get(road_id) else { return };
        let is_adjacent = match self.people[police].location {
            Location::Node(node) => road.ends.contains(&node),
            Location::Road(current_road, _) => current_road == road_id,
            Location::Building(_) => false,
        };
        if is_adjacent {
            self.debris_mm[road_id] =
                road.compute_remaining_debris(self.debris_mm[road_id], self.map.rules().clearing_rate_mm2_per_cycle);
        }
    }
}
