//! A recording, with what is worked out from it once for showing.

use std::sync::Arc;

use geo::TriangulateEarcut;
use glam::Vec2;
use typed_index_collections::TiVec;

use crate::{
    city::{BuildingId, PersonKind},
    rescue::{
        disaster::PersonId,
        recording::{PersonState, Recording},
    },
};

/// What became of someone who was in trouble.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// A civilian was brought to a refuge, or a platoon dug out.
    Rescued(usize),
    Died(usize),
}

pub struct Replay {
    pub recording: Arc<Recording>,
    pub size: Vec2,
    /// Indices into each outline, three to a triangle.
    pub building_triangles: TiVec<BuildingId, Vec<u32>>,
    pub paving_triangles: Vec<Vec<u32>>,
    pub fates: TiVec<PersonId, Option<Fate>>,
}

fn triangles(outline: &[Vec2]) -> Vec<u32> {
    if outline.len() < 3 {
        return Vec::new();
    }
    let ring = outline.iter().map(|corner| corner.as_dvec2().to_array()).collect();
    // The polygon repeats its first corner at the end.
    let indices = geo::Polygon::new(ring, Vec::new()).earcut_triangulation().triangle_indices;
    indices.into_iter().map(|index| (index % outline.len()) as u32).collect()
}

impl Replay {
    pub fn new(recording: Arc<Recording>) -> Self {
        let streets = &recording.streets;
        Self {
            size: streets.compute_size(),
            building_triangles: streets.buildings.iter().map(|building| triangles(&building.outline_m)).collect(),
            paving_triangles: streets.road_polygons_m.iter().map(|outline| triangles(outline)).collect(),
            fates: recording.person_kinds.keys().map(|person| fate(&recording, person)).collect(),
            recording,
        }
    }

    pub fn figure(&self, cycle: usize, person: PersonId) -> &PersonState {
        &self.recording.frames[cycle].people[person]
    }

    /// Such as "Ambulance 3".
    pub fn name(&self, person: PersonId) -> String {
        let kinds = &self.recording.person_kinds;
        let number = kinds.raw[..=person.index()].iter().filter(|&&kind| kind == kinds[person]).count();
        format!("{} {number}", kinds[person].name())
    }
}

fn fate(recording: &Recording, person: PersonId) -> Option<Fate> {
    let figures = || recording.frames.iter().map(|frame| &frame.people[person]);
    let is_rescue = |(before, now): (&PersonState, &PersonState)| match recording.person_kinds[person] {
        PersonKind::Civilian => before.carrier.is_some() && now.carrier.is_none(),
        _ => before.buriedness > 0 && now.buriedness == 0,
    };
    let death = figures().position(|figure| figure.hp == 0).map(Fate::Died);
    death.or_else(|| figures().zip(figures().skip(1)).position(is_rescue).map(|cycle| Fate::Rescued(cycle + 1)))
}
