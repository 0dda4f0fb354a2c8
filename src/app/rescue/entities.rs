//! The people on screen as entities, which drawing and picking read.

use std::collections::HashMap;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    moment::{Moments, Perspective},
    replay::Replay,
    screen::RescueView,
    theatre::Theatre,
};
use crate::{
    city::{Location, PersonKind},
    rescue::{disaster::PersonId, team::VictimLocation},
};

#[derive(Component, Clone, Copy)]
pub struct Identity {
    /// 0 in the replay, and 1 in the rival's.
    pub side: usize,
    pub id: PersonId,
    pub kind: PersonKind,
}

/// A person as the chosen perspective has it.
#[derive(Component, Clone, Copy, Default)]
pub struct Appearance {
    pub is_known: bool,
    pub position: Vec2,
    /// How many others stand in the same place before it; they are drawn around it.
    pub crowding: u32,
    pub hp: u32,
    pub is_buried: bool,
    pub is_carried: bool,
}

#[derive(SystemParam)]
pub struct People<'w, 's>(Query<'w, 's, (&'static Identity, &'static Appearance)>);

impl People<'_, '_> {
    /// Everyone on one side, in the order of their ids.
    pub fn on(&self, side: usize) -> Vec<(Identity, Appearance)> {
        let mut people: Vec<_> = self
            .0
            .iter()
            .filter(|(identity, _)| identity.side == side)
            .map(|(identity, appearance)| (*identity, *appearance))
            .collect();
        people.sort_unstable_by_key(|(identity, _)| identity.id);
        people
    }
}

/// Replaces the entities when the replay changes, and brings the city to the timeline's cycle.
pub fn populate(
    mut commands: Commands,
    theatre: Res<Theatre>,
    mut moments: ResMut<Moments>,
    people: Query<(Entity, &Identity)>,
) {
    for (side, (replay, moment)) in theatre.replays().into_iter().zip(&mut moments.0).enumerate() {
        let old = people.iter().filter(|(_, identity)| identity.side == side);
        if replay.is_none_or(|replay| !moment.is_of(replay)) {
            old.for_each(|(person, _)| commands.entity(person).despawn());
            *moment = default();
        }
        let Some(replay) = replay else { continue };
        if !moment.is_of(replay) {
            for (id, &kind) in replay.recording.person_kinds.iter_enumerated() {
                commands.spawn((Identity { side, id, kind }, Appearance::default()));
            }
        }
        moment.go_to(replay, theatre.timeline.step());
    }
}

pub fn pose(
    theatre: Res<Theatre>,
    moments: Res<Moments>,
    view: Res<RescueView>,
    mut people: Query<(&Identity, &mut Appearance)>,
) {
    let (cycle, (next_cycle, progress)) = (theatre.timeline.step(), theatre.timeline.toward_next());
    let mut crowds: HashMap<(usize, Location), u32> = HashMap::new();
    for (&Identity { side, id, kind }, mut appearance) in
        people.iter_mut().sort_by_key::<&Identity, _>(|identity| identity.id)
    {
        let (Some(replay), moment) = (theatre.replays()[side], &moments.0[side]) else { continue };
        let figure = replay.figure(cycle, id);
        // The centre hears where its own platoons are, and of others only when they are victims.
        let is_true = view.perspective == Perspective::Truth || kind == PersonKind::Ambulance;
        let (place, hp, buried) = if is_true {
            (Some(figure.location), figure.hp, figure.buriedness)
        } else {
            moment.sightings[id].map_or((None, 0, 0), |sighting| match sighting.location {
                VictimLocation::In(building) | VictimLocation::Safe(Some(building)) => {
                    (Some(Location::Building(building)), sighting.hp, sighting.buriedness)
                }
                VictimLocation::Taken | VictimLocation::Safe(None) => (None, 0, 0),
            })
        };
        let Some(place) = place else {
            *appearance = Appearance::default();
            continue;
        };
        let is_carried = is_true && figure.carrier.is_some();
        let is_moving = is_true && progress > 0.0 && replay.figure(next_cycle, id).location != place;
        let (position, crowding) = if is_moving {
            (glide(replay, figure.carrier.unwrap_or(id), cycle, progress), 0)
        } else {
            let crowd = crowds.entry((side, place)).or_default();
            *crowd += u32::from(!is_carried);
            (replay.recording.streets.get_position(place), crowd.saturating_sub(1))
        };
        *appearance = Appearance { is_known: true, position, crowding, hp, is_buried: buried > 0, is_carried };
    }
}

/// The point `progress` of the way along what someone travels in the cycle after `cycle`.
fn glide(replay: &Replay, person: PersonId, cycle: usize, progress: f32) -> Vec2 {
    let (streets, from, to) =
        (&replay.recording.streets, replay.figure(cycle, person), replay.figure(cycle + 1, person));
    let via = to.passed_nodes.iter().map(|&node| streets.nodes[node]);
    let way: Vec<Vec2> = [streets.get_position(from.location)]
        .into_iter()
        .chain(via)
        .chain([streets.get_position(to.location)])
        .collect();
    let mut left = progress * way.array_windows().map(|[a, b]| a.distance(*b)).sum::<f32>();
    for &[a, b] in way.array_windows() {
        if left <= a.distance(b) {
            return a.move_towards(b, left);
        }
        left -= a.distance(b);
    }
    streets.get_position(to.location)
}
