//! The flights on screen as entities, which drawing, picking and the inspector read.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{playback::Playback, show::Show};
use crate::swarm::{CoverageMap, MavState, Reading, TickPoint};

/// How many steps a trail reaches back.
const TRAIL_STEPS: usize = 60;
/// A larger swarm gets sparser trails, to stay within about this many points.
const MOST_TRAIL_POINTS: usize = 6000;

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct MavId {
    /// The index of its act in the show.
    pub side: usize,
    pub index: usize,
}

#[derive(Component, Default)]
pub struct Body {
    pub place: [f32; 2],
    pub radius: f32,
    /// Eighths of a circle counter-clockwise from east.
    pub heading: u8,
    pub alive: bool,
    pub crashes_at_step: Option<usize>,
    /// `None` where all fly alike.
    pub role: Option<usize>,
}

#[derive(Component, Default)]
pub struct Sonar {
    pub range: f32,
    pub reading: Reading,
}

#[derive(Component)]
pub struct Surveillance {
    pub range: f32,
}

/// Where it has been, oldest first.
#[derive(Component, Default)]
pub struct Trail(pub Vec<[f32; 2]>);

/// All that there is to know of a MAV.
pub struct Mav<'a> {
    pub id: MavId,
    pub body: &'a Body,
    pub sonar: &'a Sonar,
    pub surveillance: &'a Surveillance,
    pub trail: &'a Trail,
}

#[derive(SystemParam)]
pub struct Mavs<'w, 's>(
    Query<'w, 's, (&'static MavId, &'static Body, &'static Sonar, &'static Surveillance, &'static Trail)>,
);

impl Mavs<'_, '_> {
    /// One side's MAVs, in order.
    pub fn of(&self, side: usize) -> Vec<Mav<'_>> {
        let all =
            self.0.iter().map(|(&id, body, sonar, surveillance, trail)| Mav { id, body, sonar, surveillance, trail });
        let mut mavs: Vec<Mav> = all.filter(|mav| mav.id.side == side).collect();
        mavs.sort_unstable_by_key(|mav| mav.id.index);
        mavs
    }
}

/// The ground under the entities.
#[derive(Resource, Default)]
pub struct Arena {
    /// For each side, the ground in view now and, on patrol, at the samples before.
    in_view: Vec<Vec<CoverageMap>>,
    /// The show that the entities belong to.
    show: Option<Arc<Show>>,
}

impl Arena {
    /// What a side's swarm sees at this moment, followed by what it has seen lately.
    pub fn in_view(&self, side: usize) -> &[CoverageMap] {
        self.in_view.get(side).map_or(&[], Vec::as_slice)
    }
}

/// Replaces the entities when the show changes.
pub fn populate(
    mut commands: Commands,
    playback: Res<Playback>,
    mut arena: ResMut<Arena>,
    mavs: Query<Entity, With<MavId>>,
) {
    if playback.current().map(Arc::as_ptr) == arena.show.as_ref().map(Arc::as_ptr) {
        return;
    }
    mavs.iter().for_each(|mav| commands.entity(mav).despawn());
    *arena = Arena { show: playback.current().cloned(), ..default() };
    let Some(show) = playback.current() else { return };

    for (side, act) in show.acts.iter().enumerate() {
        let (mav, flight, team) = (&act.scene.mav, &act.flight, act.flight.rules());
        for index in 0..mav.count as usize {
            let crashes_at_step = (0..=flight.step_count()).find(|&step| !flight.get_frame(step)[index].is_alive);
            commands.spawn((
                MavId { side, index },
                Body {
                    radius: mav.radius as f32,
                    crashes_at_step,
                    role: (team.len() > 1).then(|| team.role_of(index)),
                    ..default()
                },
                Sonar { range: mav.sonar_range as f32, ..default() },
                Surveillance { range: mav.surveillance_range as f32 },
                Trail::default(),
            ));
        }
    }
}

/// Moves the entities to the timeline's moment.
pub fn pose(
    playback: Res<Playback>,
    mut arena: ResMut<Arena>,
    mut mavs: Query<(&MavId, &mut Body, &mut Sonar, &mut Trail)>,
) {
    let Some(show) = playback.current() else { return };
    let (step, (next_step, progress)) = (playback.timeline.step(), playback.timeline.toward_next());
    let glide = |from: &MavState, to: &MavState| {
        let between = |from: i32, to: i32| from + ((to - from) as f32 * progress) as i32;
        TickPoint { x: between(from.position.x, to.position.x), y: between(from.position.y, to.position.y) }
    };
    let trail_stride = (show.featured().scene.mav.count as usize * TRAIL_STEPS).div_ceil(MOST_TRAIL_POINTS);

    for (id, mut body, mut sonar, mut trail) in &mut mavs {
        let flight = &show.acts[id.side].flight;
        let state = |step: usize| &flight.get_frame(step)[id.index];
        body.place = glide(state(step), state(next_step)).to_units();
        (body.heading, body.alive) = (state(step).heading, state(step).is_alive);
        sonar.reading = state(step).reading;

        let first = step.saturating_sub(TRAIL_STEPS).next_multiple_of(trail_stride);
        trail.0.clear();
        trail.0.extend(
            (first..=step).step_by(trail_stride).map(|step| state(step).position.to_units()).chain([body.place]),
        );
        trail.0.dedup();
    }
    let in_view = show.acts.iter().map(|act| {
        let living =
            act.flight.get_frame(step).iter().zip(act.flight.get_frame(next_step)).filter(|(state, _)| state.is_alive);
        let now = act.world.compute_coverage_map(living.map(|(from, to)| glide(from, to)));
        let every = act.scene.trial.sample_every as usize;
        let lately = (1..=step / every).rev().take(act.scene.ground.patrol as usize - 1).map(|sample| {
            act.world.compute_coverage_map(
                act.flight.get_frame(sample * every).iter().filter(|mav| mav.is_alive).map(|mav| mav.position),
            )
        });
        [now].into_iter().chain(lately).collect()
    });
    arena.in_view = in_view.collect();
}
