//! The buildings and roads at one cycle, both as they are and as the Ambulance Centre believes.

use std::sync::Arc;

use bevy::prelude::Resource;
use typed_index_collections::{TiVec, ti_vec};

use super::replay::Replay;
use crate::{
    city::{BuildingId, RoadId, RoadState},
    rescue::{
        disaster::{Fieryness, PersonId},
        team::{Fact, VictimReport},
    },
};

/// Whose picture of the city is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Perspective {
    #[default]
    Truth,
    Centre,
}

/// One picture of the city.
#[derive(Default)]
pub struct Picture {
    pub fires: TiVec<BuildingId, Fieryness>,
    pub roads: TiVec<RoadId, RoadState>,
}

/// The moment of the replay, and of the rival's.
#[derive(Resource, Default)]
pub struct Moments(pub [Moment; 2]);

#[derive(Default)]
pub struct Moment {
    pub truth: Picture,
    pub belief: Picture,
    pub searched: TiVec<BuildingId, bool>,
    pub sightings: TiVec<PersonId, Option<VictimReport>>,
    /// The replay that all this is of, and how many of its frames have been taken in.
    pub replay: Option<Arc<Replay>>,
    frames: usize,
}

impl Moment {
    pub fn picture(&self, perspective: Perspective) -> &Picture {
        if perspective == Perspective::Truth { &self.truth } else { &self.belief }
    }

    pub fn is_of(&self, replay: &Arc<Replay>) -> bool {
        self.replay.as_ref().is_some_and(|own| Arc::ptr_eq(own, replay))
    }

    /// Goes to the end of `cycle`. Going back starts over, which is quick, since frames hold only changes.
    pub fn go_to(&mut self, replay: &Arc<Replay>, cycle: usize) {
        let recording = &replay.recording;
        if !self.is_of(replay) || cycle + 1 < self.frames {
            let (buildings, roads) = (recording.streets.buildings.len(), recording.streets.roads.len());
            let picture = |road: RoadState| Picture {
                fires: ti_vec![Fieryness::Untouched; buildings],
                roads: ti_vec![road; roads],
            };
            *self = Self {
                truth: picture(RoadState::Seen(0)),
                belief: picture(RoadState::Unknown),
                searched: ti_vec![false; buildings],
                sightings: ti_vec![None; recording.person_kinds.len()],
                replay: Some(replay.clone()),
                frames: 0,
            };
        }
        for frame in &recording.frames[self.frames..=cycle] {
            frame.fire_changes.iter().for_each(|&(building, fieryness)| self.truth.fires[building] = fieryness);
            frame
                .debris_changes
                .iter()
                .for_each(|&(road, debris)| self.truth.roads[road] = RoadState::from_debris(debris));
            for &fact in &frame.learned_facts {
                match fact {
                    Fact::Victim(sighting) => self.sightings[sighting.person] = Some(sighting),
                    Fact::Fire(building, fieryness, _) => self.belief.fires[building] = fieryness,
                    Fact::Road(road, state)
                        if state.supersedes(self.belief.roads[road], &recording.streets.roads[road]) =>
                    {
                        self.belief.roads[road] = state;
                    }
                    Fact::Searched(building) => self.searched[building] = true,
                    Fact::Road(..) | Fact::Passable(_) => {}
                }
            }
        }
        self.frames = cycle + 1;
    }
}
