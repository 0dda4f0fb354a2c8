//! What a platoon sees and hears. [`Senses`] has only private fields, so its methods are all that the team can learn.

use fixedbitset::FixedBitSet;

use super::{Disaster, Fieryness, FireEvent, Person, PersonId};
use crate::{
    city::{BuildingId, Location, PersonKind, RoadId},
    rescue::settings::Sight,
};

/// The state of a person, as an observer sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PersonObservation {
    pub person: PersonId,
    pub kind: PersonKind,
    pub hp: u32,
    /// The HP lost in the last cycle.
    pub damage: u32,
    pub buriedness: u32,
}

/// An observer's position in the disaster's list of fire events.
#[derive(Default)]
pub struct FarFireCursor {
    next_event_index: usize,
    /// The buildings whose fieryness has changed, but which were still too far away to be seen.
    pending: Vec<BuildingId>,
    /// The same buildings as a set.
    is_pending: FixedBitSet,
}

/// What one platoon senses at the end of the last cycle.
#[derive(Clone, Copy)]
pub struct Senses<'a> {
    disaster: &'a Disaster,
    id: PersonId,
    observer: &'a Person,
}

impl Disaster {
    /// The senses of each platoon, in the order of their ids. This is the team's only access to the disaster.
    pub fn iter_senses(&self) -> impl Iterator<Item = Senses<'_>> {
        let platoons = self.people.iter_enumerated().take(self.platoon_count);
        platoons.map(|(id, observer)| Senses { disaster: self, id, observer })
    }
}

impl<'a> Senses<'a> {
    /// The platoon's location.
    pub fn location(self) -> Location {
        self.observer.location
    }

    /// The platoon's own state, which is exact whatever the `sight` setting.
    pub fn observe_self(self) -> PersonObservation {
        self.observe_with_sight(self.id, Sight::Exact)
    }

    /// The litres of water in the platoon's tank.
    pub fn water_litres(self) -> u32 {
        self.observer.water_litres
    }

    /// The person whom the platoon carries.
    pub fn passenger(self) -> Option<PersonObservation> {
        self.observer.passenger.map(|passenger| self.observe_person(passenger))
    }

    /// The roads that the platoon entered in the last cycle, in order.
    pub fn roads_entered(self) -> &'a [RoadId] {
        &self.observer.track.roads
    }

    /// The visible roads, each with the width of its debris in millimetres.
    pub fn observe_roads(self) -> impl Iterator<Item = (RoadId, u32)> + 'a {
        let current_road = if let Location::Road(road, _) = self.location() { Some(road) } else { None };
        let visible = self.disaster.map.get_visible_set(self.location()).map_or(&[][..], |visible| &visible.roads);
        visible.iter().copied().chain(current_road).map(|road| (road, self.disaster.debris_mm[road]))
    }

    /// The visible buildings, each with its fieryness and its occupants.
    pub fn observe_buildings(
        self,
    ) -> impl Iterator<Item = (BuildingId, Fieryness, impl Iterator<Item = PersonObservation> + 'a)> + 'a {
        let visible = self.disaster.map.get_visible_set(self.location()).map_or(&[][..], |visible| &visible.buildings);
        visible.iter().map(move |&building| {
            (building, self.disaster.fires.get_fieryness(building), self.observe_people_in(building))
        })
    }

    /// The occupants of the building that the platoon is in, including the platoon. None if it is outdoors.
    pub fn observe_occupants(self) -> impl Iterator<Item = PersonObservation> + 'a {
        self.location().building().into_iter().flat_map(move |building| self.observe_people_in(building))
    }

    /// The civilians whose cries the platoon hears. A cry does not reveal its position.
    pub fn hear_cries(self) -> impl Iterator<Item = PersonId> + 'a {
        let position = self.disaster.map.get_position(self.location());
        let range_m = self.disaster.map.rules().hearing_range_m;
        let cries = self.disaster.cries.iter();
        cries.filter(move |cry| position.distance_squared(cry.position) <= range_m * range_m).map(|cry| cry.person)
    }

    /// Calls `on_change` for each visible fire whose fieryness has changed since it was last reported through `cursor`.
    /// The range from which a fire is visible grows with its age.
    pub fn observe_far_fires(self, cursor: &mut FarFireCursor, mut on_change: impl FnMut(BuildingId, Fieryness)) {
        let Disaster { map, fires, cycle, .. } = self.disaster;
        let FarFireCursor { next_event_index, pending, is_pending } = cursor;
        is_pending.grow(map.buildings.len());
        for &FireEvent { building, .. } in &fires.events()[*next_event_index..] {
            if fires.get_ignition(building).is_some() && !is_pending.put(building.index()) {
                pending.push(building);
            }
        }
        *next_event_index = fires.events().len();

        let position = map.get_position(self.location());
        let visibility_m_per_cycle = map.rules().fire_visibility_m_per_cycle;
        pending.retain(|&building| {
            let is_visible = fires.get_ignition(building).is_some_and(|ignition| {
                let range_m = visibility_m_per_cycle * (cycle - ignition.cycle) as f32;
                position.distance_squared(ignition.position) <= range_m * range_m
            });
            if is_visible {
                is_pending.remove(building.index());
                on_change(building, fires.get_fieryness(building));
            }
            !is_visible
        });
    }

    fn observe_people_in(self, building: BuildingId) -> impl Iterator<Item = PersonObservation> + 'a {
        self.disaster.occupants[building].iter().map(move |&person| self.observe_person(person))
    }

    fn observe_person(self, person: PersonId) -> PersonObservation {
        self.observe_with_sight(person, self.disaster.sight)
    }

    fn observe_with_sight(self, person: PersonId, sight: Sight) -> PersonObservation {
        let Person { kind, health, buriedness, .. } = &self.disaster.people[person];
        let (hp, damage) = match sight {
            Sight::Exact => (health.hp(), health.damage()),
            // A positive HP is never rounded to 0, which would mean dead.
            Sight::Rounded => {
                (round_to_multiple(health.hp(), 1000).max(health.hp().min(1)), round_to_multiple(health.damage(), 10))
            }
        };
        PersonObservation { person, kind: *kind, hp, damage, buriedness: *buriedness }
    }
}

/// The multiple of `step` that is nearest to `value`; a tie rounds up.
fn round_to_multiple(value: u32, step: u32) -> u32 {
    (value + step / 2) / step * step
}
