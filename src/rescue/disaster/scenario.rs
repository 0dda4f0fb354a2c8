//! The placement of a disaster's refuges, centres, fires and people.

use rand::{Rng, RngExt, seq::SliceRandom};

use super::streams::{InitialStateStream, derive_placement_key};
use crate::{
    Key,
    city::{BuildingId, CastRole, City, Location, NodeId, PersonKind, Road, Scenario, StreetMap},
    rescue::settings::{Difficulty, Placement, RescueSettings},
};

/// A city without a scenario gets at most one centre per this many buildings.
const MIN_BUILDINGS_PER_CENTRE: usize = 10;
/// Each new refuge is the one of this many random buildings that is farthest from the other refuges.
const REFUGE_CANDIDATE_COUNT: usize = 4;

/// The number of items of `role` that a disaster has, if `city` has enough buildings.
pub fn compute_count(role: CastRole, city: &City, settings: &RescueSettings) -> usize {
    let stated_count = role.find_stated_count(&settings.cast, city.scenario.as_ref());
    let count = stated_count.unwrap_or_else(|| role.compute_default_count(city.map.buildings.len()));
    if role == CastRole::Fire && settings.difficulty == Difficulty::Easy { count.div_ceil(2) } else { count }
}

/// The scenario of the disaster of `seed`: that of `city`, if any, with items added or removed to match `settings`.
pub fn generate_scenario(city: &City, settings: &RescueSettings, seed: u64) -> Scenario {
    let base = city.scenario.clone().unwrap_or_default();
    let generator = ScenarioGenerator { city, settings, seed, base };
    // Each step avoids the buildings that the earlier steps have used.
    let mut scenario = Scenario { refuges: generator.select_refuges(), ..Scenario::default() };
    scenario.centres = generator.select_centres(&scenario);
    scenario.fires = generator.select_fires(&scenario);
    scenario.people = generator.position_people(&scenario);
    scenario
}

struct ScenarioGenerator<'a> {
    city: &'a City,
    settings: &'a RescueSettings,
    seed: u64,
    /// The city's scenario, or an empty one.
    base: Scenario,
}

impl ScenarioGenerator<'_> {
    fn compute_count(&self, role: CastRole) -> usize {
        compute_count(role, self.city, self.settings)
    }

    /// Whether the people and fires of `base` are used.
    fn is_placement_fixed(&self) -> bool {
        self.settings.placement == Placement::Fixed
    }

    /// New refuges are spread out, and on the largest connected part of the road network if possible.
    fn select_refuges(&self) -> Vec<BuildingId> {
        let map = &*self.city.map;
        let key = InitialStateStream::Refuges.derive_key(self.seed);
        let mut candidates = shuffle_buildings(
            map,
            key,
            self.base.iter_indestructible_buildings().chain(self.base.fires.iter().copied()),
        );
        let is_on_main_network =
            |&building: &BuildingId| map.components().is_in_largest(map.get_main_entrance(building));
        if candidates.iter().any(is_on_main_network) {
            candidates.retain(is_on_main_network);
        }
        resize_list(self.base.refuges.clone(), self.compute_count(CastRole::Refuge), key, |refuges| {
            remove_remote_candidate(&mut candidates, map, refuges)
        })
    }

    /// Centres are drawn only for a city without a scenario.
    fn select_centres(&self, scenario: &Scenario) -> Vec<(PersonKind, BuildingId)> {
        if self.city.scenario.is_some() {
            return self.base.centres.clone();
        }
        let map = &*self.city.map;
        let key = InitialStateStream::Centres.derive_key(self.seed);
        let candidates = shuffle_buildings(map, key, scenario.iter_indestructible_buildings());
        let max_count = map.buildings.len() / MIN_BUILDINGS_PER_CENTRE;
        PersonKind::PLATOONS.into_iter().zip(candidates.into_iter().rev()).take(max_count).collect()
    }

    fn select_fires(&self, scenario: &Scenario) -> Vec<BuildingId> {
        let key = InitialStateStream::Fires.derive_key(self.seed);
        let fires = if self.is_placement_fixed() { self.base.fires.clone() } else { Vec::new() };
        let mut candidates = shuffle_buildings(
            &self.city.map,
            key,
            scenario.iter_indestructible_buildings().chain(fires.iter().copied()),
        );
        resize_list(fires, self.compute_count(CastRole::Fire), key, |_| candidates.pop())
    }

    /// New civilians start in a building that is neither a refuge nor a centre, and new platoons at a node.
    fn position_people(&self, scenario: &Scenario) -> Vec<(PersonKind, Location)> {
        let map = &*self.city.map;
        let residential_buildings = shuffle_buildings(
            map,
            InitialStateStream::People.derive_key(self.seed),
            scenario.iter_indestructible_buildings(),
        );
        let start_roads = list_start_roads(map, &scenario.refuges);
        let base_people = if self.is_placement_fixed() { &self.base.people[..] } else { &[] };
        let mut people = Vec::new();
        for kind in PersonKind::PLATOONS.into_iter().chain([PersonKind::Civilian]) {
            let key = derive_placement_key(self.seed, kind);
            let mut rng = key.child(0).rng();
            let listed_people = base_people.iter().copied().filter(|&(listed_kind, _)| listed_kind == kind).collect();
            people.extend(resize_list(listed_people, self.compute_count(CastRole::Person(kind)), key, |_| {
                let location = if kind == PersonKind::Civilian && !residential_buildings.is_empty() {
                    Location::Building(residential_buildings[rng.random_range(0..residential_buildings.len())])
                } else {
                    Location::Node(sample_road_end(&start_roads, &mut rng))
                };
                Some((kind, location))
            }));
        }
        people
    }
}

/// The roads on which platoons may start: those connected to one of `refuges`, or all if there are none such.
fn list_start_roads<'a>(map: &'a StreetMap, refuges: &[BuildingId]) -> Vec<&'a Road> {
    let is_reachable = map.components().find_reachable(refuges.iter().map(|&refuge| map.get_main_entrance(refuge)));
    let roads: Vec<&Road> = map.roads.iter().filter(|road| is_reachable(road.ends[0])).collect();
    if roads.is_empty() { map.roads.iter().collect() } else { roads }
}

/// A random end of one of `roads`.
fn sample_road_end(roads: &[&Road], rng: &mut impl Rng) -> NodeId {
    roads[rng.random_range(0..roads.len())].ends[usize::from(rng.random::<bool>())]
}

/// Removes random items from `items`, or appends those of `create_item`, until there are `target_count` or
/// `create_item` returns `None`. `create_item` is passed the items so far.
fn resize_list<T>(
    mut items: Vec<T>,
    target_count: usize,
    key: Key,
    mut create_item: impl FnMut(&[T]) -> Option<T>,
) -> Vec<T> {
    if items.len() > target_count {
        items.shuffle(&mut key.rng());
        items.truncate(target_count);
    }
    while items.len() < target_count
        && let Some(item) = create_item(&items)
    {
        items.push(item);
    }
    items
}

/// The buildings of `map` other than `excluded`, in a random order that does not depend on `excluded`.
fn shuffle_buildings(map: &StreetMap, key: Key, excluded: impl Iterator<Item = BuildingId>) -> Vec<BuildingId> {
    let mut is_excluded = vec![false; map.buildings.len()];
    for building in excluded {
        is_excluded[building.index()] = true;
    }
    let mut buildings: Vec<BuildingId> = map.buildings.keys().collect();
    buildings.shuffle(&mut key.rng());
    buildings.retain(|building| !is_excluded[building.index()]);
    buildings
}

/// Removes and returns, of the last [`REFUGE_CANDIDATE_COUNT`] `candidates`, the one farthest from its nearest refuge.
fn remove_remote_candidate(
    candidates: &mut Vec<BuildingId>,
    map: &StreetMap,
    refuges: &[BuildingId],
) -> Option<BuildingId> {
    let compute_refuge_distance = |index: usize| {
        let position = map.buildings[candidates[index]].position_m;
        refuges.iter().map(|&refuge| map.buildings[refuge].position_m.distance(position)).fold(f32::MAX, f32::min)
    };
    let indices = candidates.len().saturating_sub(REFUGE_CANDIDATE_COUNT)..candidates.len();
    let index = indices.max_by(|&a, &b| compute_refuge_distance(a).total_cmp(&compute_refuge_distance(b)))?;
    Some(candidates.swap_remove(index))
}
