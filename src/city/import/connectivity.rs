//! Connects a map's buildings and roads where its files leave that implicit, and reports what stays disconnected.

use std::{cmp::Reverse, collections::BinaryHeap};

use itertools::Itertools;
use rstar::{RTree, primitives::GeomWithData};
use typed_index_collections::{TiVec, ti_vec};

use super::notes::format_count;
use crate::city::{
    BuildingId, Components, NodeId, PersonKind, Road, Scenario, StreetMap, Streets, streets::round_to_mm,
};

/// The width of a road through a building.
const PASSAGE_WIDTH_MM: u32 = 4000;

/// An opening from the first building into the second.
pub type InnerDoor = [BuildingId; 2];

/// Adds roads through each building, or group of buildings joined by `inner_doors`, whose entrances lie on different
/// components of the road network. Returns a note if it added any.
pub fn add_passages(streets: &mut Streets, inner_doors: &[InnerDoor]) -> Option<String> {
    let road_components = streets.find_components();
    let groups = Components::new(streets.buildings.len(), inner_doors.iter().copied());
    let (mut first_components, mut is_junction) = (vec![None; groups.count()], vec![false; groups.count()]);
    for (id, building) in streets.buildings.iter_enumerated() {
        let group = groups.get_label(id);
        for component in building.entrances.iter().map(|&entrance| road_components.get_label(entrance)) {
            is_junction[group] |= *first_components[group].get_or_insert(component) != component;
        }
    }

    let inner_doors: Vec<InnerDoor> =
        inner_doors.iter().filter(|[a, b]| a != b).map(|&[a, b]| [a.min(b), a.max(b)]).unique().collect();
    let is_dead_end = find_dead_ends(streets, &inner_doors);
    let mut passage_nodes: TiVec<BuildingId, Option<NodeId>> = ti_vec![None; streets.buildings.len()];
    let mut links = Vec::new();
    for (id, building) in streets.buildings.iter_enumerated() {
        if is_junction[groups.get_label(id)] && !is_dead_end[id] {
            let node = streets.nodes.push_and_get_key(building.position_m);
            passage_nodes[id] = Some(node);
            links.extend(building.entrances.iter().map(|&entrance| [entrance, node]));
        }
    }
    links.extend(inner_doors.iter().filter_map(|&[a, b]| Some([passage_nodes[a]?, passage_nodes[b]?])));
    for ends in links {
        let length_mm = round_to_mm(streets.nodes[ends[0]].distance(streets.nodes[ends[1]]));
        streets.roads.push(Road::new(ends, length_mm, PASSAGE_WIDTH_MM, 1));
    }
    let passage_count = passage_nodes.iter().flatten().count();
    (passage_count > 0).then(|| {
        format!(
            "Routes pass through {} between roads that nothing else joins.",
            format_count(passage_count, "building")
        )
    })
}

/// Marks the buildings that no route passes through: those with at most one door that does not lead to a dead end.
fn find_dead_ends(streets: &Streets, inner_doors: &[InnerDoor]) -> TiVec<BuildingId, bool> {
    let mut neighbours: TiVec<BuildingId, Vec<BuildingId>> = ti_vec![Vec::new(); streets.buildings.len()];
    for &[a, b] in inner_doors {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut door_counts: TiVec<BuildingId, usize> = streets
        .buildings
        .iter_enumerated()
        .map(|(id, building)| building.entrances.len() + neighbours[id].len())
        .collect();
    let mut is_dead_end = ti_vec![false; streets.buildings.len()];
    let mut pending: Vec<BuildingId> = streets.buildings.keys().collect();
    while let Some(building) = pending.pop() {
        if door_counts[building] <= 1 && !std::mem::replace(&mut is_dead_end[building], true) {
            for &neighbour in &neighbours[building] {
                door_counts[neighbour] -= 1;
                pending.push(neighbour);
            }
        }
    }
    is_dead_end
}

/// Gives each building without an entrance the entrances of a building that it opens into. Of the `inner_doors` that
/// apply at each step, the first is used.
pub fn inherit_entrances(streets: &mut Streets, inner_doors: &[InnerDoor]) {
    let doors_into = inner_doors.iter().enumerate().map(|(index, &[_, outer])| (outer, index)).into_group_map();
    let mut pending: BinaryHeap<Reverse<usize>> = (0..inner_doors.len()).map(Reverse).collect();
    while let Some(Reverse(index)) = pending.pop() {
        let [inner, outer] = inner_doors[index];
        if streets.buildings[inner].entrances.is_empty() && !streets.buildings[outer].entrances.is_empty() {
            streets.buildings[inner].entrances = streets.buildings[outer].entrances.clone();
            pending.extend(doors_into.get(&inner).into_iter().flatten().copied().map(Reverse));
        }
    }
}

/// Gives each building without an entrance the nearest node that `is_eligible`, the lowest id on a tie. Returns the
/// number of such buildings.
pub fn assign_nearest_entrances(streets: &mut Streets, is_eligible: impl Fn(NodeId) -> bool) -> usize {
    let Streets { nodes, buildings, .. } = streets;
    let eligible = nodes.iter_enumerated().filter(|&(id, _)| is_eligible(id));
    let tree = RTree::bulk_load(eligible.map(|(id, position)| GeomWithData::new(position.to_array(), id)).collect());
    let mut building_count = 0;
    for building in buildings.iter_mut().filter(|building| building.entrances.is_empty()) {
        let distances = tree
            .nearest_neighbor_iter(building.position_m.to_array())
            .map(|entry| (nodes[entry.data].distance(building.position_m), entry.data));
        let mut distances = distances.peekable();
        let min_distance = distances.peek().map(|&(distance, _)| distance);
        let nearest = distances.take_while(|&(distance, _)| Some(distance) == min_distance).map(|(_, id)| id).min();
        building.entrances.extend(nearest);
        building_count += 1;
    }
    building_count
}

/// Returns notes on the buildings and people that are unreachable because the road network has several components.
pub fn describe_disconnection(map: &StreetMap, scenario: Option<&Scenario>) -> Vec<String> {
    let components = map.components();
    if components.count() == 1 {
        return Vec::new();
    }
    let scenario = scenario.cloned().unwrap_or_default();
    let list_nodes = |kind: PersonKind| {
        let people = scenario.people.iter().filter(move |&&(person_kind, _)| person_kind == kind);
        people.map(|&(_, location)| map.get_adjacent_node(location))
    };
    // Refuges drawn from the seed are on the largest component.
    let (origin, origin_nodes) = match &scenario.refuges[..] {
        [] => ("the main road network", map.nodes.keys().filter(|&node| components.is_in_largest(node)).collect_vec()),
        [refuge] => ("the refuge", vec![map.get_main_entrance(*refuge)]),
        refuges => ("any refuge", refuges.iter().map(|&refuge| map.get_main_entrance(refuge)).collect()),
    };
    let is_reachable = components.find_reachable(origin_nodes);
    let building_count = map.buildings.keys().filter(|&id| !is_reachable(map.get_main_entrance(id))).count();
    let civilian_count = list_nodes(PersonKind::Civilian).filter(|&node| !is_reachable(node)).count();
    let unreachable = match (format_count(building_count, "building"), civilian_count) {
        _ if building_count + civilian_count == 0 => "but every building can".to_owned(),
        (buildings, 0) => format!("and {buildings} cannot"),
        (buildings, _) => format!("and {buildings} with {} cannot", format_count(civilian_count, "civilian")),
    };
    let mut notes =
        vec![format!("The roads form {} pieces, {unreachable} be reached from {origin}.", components.count())];

    let platoon_count =
        PersonKind::PLATOONS.into_iter().flat_map(list_nodes).filter(|&node| !is_reachable(node)).count();
    if platoon_count > 0 {
        notes.push(format!("{} cannot reach {origin}.", format_count(platoon_count, "platoon")));
    }
    let has_ambulance = components.find_reachable(list_nodes(PersonKind::Ambulance));
    let unserved_count =
        list_nodes(PersonKind::Civilian).filter(|&node| is_reachable(node) && !has_ambulance(node)).count();
    if unserved_count > 0 && scenario.count_people(PersonKind::Ambulance) > 0 {
        let civilians = format_count(unserved_count, "civilian");
        notes.push(format!("The scenario's ambulances cannot reach {civilians} on another piece."));
    }
    notes
}
