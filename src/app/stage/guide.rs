//! Leads a tour. It borrows the scenes' screens, and puts back what they showed.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use super::Stage;
use crate::{
    Result,
    app::{
        Screen,
        background::{Background, Task},
        command::Command,
        file_dialogs::Opened,
        notices::Notices,
        rescue::{RescueView, Theatre},
        swarm::{Playback, SwarmView},
        widgets::TimelineCommand,
    },
    document::Document,
    study::tour::{ComputedContent, Stop, Tour},
};

/// A disaster ends this long before its stop does.
const CLOSING_SECONDS: f32 = 5.0;

/// What the scenes' screens show.
#[derive(Default)]
struct Scenery(Screen, Option<(Playback, Theatre)>, SwarmView, RescueView);

#[derive(Resource)]
pub struct Guide {
    tour: Tour,
    /// For each stop. They are computed ahead, in order.
    computed: Arc<[OnceLock<ComputedContent>]>,
    task: Option<Task<Result<()>>>,
    pub place: usize,
    /// How long the stop has been on screen; `None` until it is ready.
    elapsed: Option<f32>,
    pub is_paused: bool,
    borrowed: Scenery,
}

impl Guide {
    pub fn stops(&self) -> &[Stop] {
        &self.tour.stops
    }

    /// The present stop's exhibit, once it is on screen.
    pub fn exhibit(&self) -> Option<&ComputedContent> {
        self.elapsed.and(self.computed[self.place].get())
    }

    /// The share of the stop's time that has passed.
    pub fn progress(&self) -> f32 {
        (self.elapsed.unwrap_or(0.0) / self.stops()[self.place].duration_seconds).min(1.0)
    }

    pub fn is_moving(&self) -> bool {
        !self.is_paused && self.progress() < 1.0
    }

    fn go(&mut self, steps: isize) {
        if let Some(place) = self.place.checked_add_signed(steps).filter(|&place| place < self.stops().len()) {
            (self.place, self.elapsed) = (place, None);
        }
    }
}

type Screens<'w> =
    (ResMut<'w, Screen>, ResMut<'w, Playback>, ResMut<'w, Theatre>, ResMut<'w, SwarmView>, ResMut<'w, RescueView>);

impl Scenery {
    fn swap(&mut self, (screen, playback, theatre, swarm_view, rescue_view): &mut Screens) {
        std::mem::swap(&mut self.0, screen);
        if let Some(players) = &mut self.1 {
            std::mem::swap(&mut players.0, playback);
            std::mem::swap(&mut players.1, theatre);
        }
        std::mem::swap(&mut self.2, swarm_view);
        std::mem::swap(&mut self.3, rescue_view);
    }
}

pub fn begin_and_end(
    (mut commands, mut opened): (Commands, MessageReader<Opened>),
    (guide, mut stage): (Option<ResMut<Guide>>, ResMut<Stage>),
    mut screens: Screens,
    background: Res<Background>,
) {
    let next = opened
        .read()
        .filter_map(|file| if let Document::Tour(tour) = &file.opening { Some(tour.clone()) } else { None })
        .last();
    if let Some(mut guide) = guide.filter(|_| !stage.is_presenting || next.is_some()) {
        guide.borrowed.swap(&mut screens);
        commands.remove_resource::<Guide>();
    }
    let Some(tour) = next else { return };
    let computed: Arc<[OnceLock<ComputedContent>]> = tour.stops.iter().map(|_| OnceLock::new()).collect();
    let (plan, results) = (tour.clone(), computed.clone());
    let task = background.spawn(move |background, cancel| {
        for (stop, result) in plan.stops.iter().zip(&*results) {
            let Some(computed) = background.compute(|| plan.compute_content(&stop.content, cancel))? else { break };
            result.get_or_init(|| computed);
            background.wake();
        }
        Ok(())
    });
    let players = (Playback::new(background.clone()), Theatre::new(tour.seed, background.clone()));
    let mut borrowed = Scenery(Screen::Swarm, Some(players), default(), default());
    borrowed.swap(&mut screens);
    commands.insert_resource(Guide {
        tour,
        computed,
        task: Some(task),
        place: 0,
        elapsed: None,
        is_paused: false,
        borrowed,
    });
    stage.is_presenting = true;
}

pub fn lead(
    (mut commands, time): (MessageReader<Command>, Res<Time>),
    (guide, mut stage, mut notices): (Option<ResMut<Guide>>, ResMut<Stage>, ResMut<Notices>),
    (mut screen, mut playback, mut theatre, ..): Screens,
    background: Res<Background>,
) {
    let Some(mut guide) = guide else { return commands.clear() };
    if let Some(Err(error)) = Task::finish(&mut guide.task).map(Result::flatten) {
        notices.error(&error);
        stage.is_presenting = false;
    }
    for command in commands.read() {
        match *command {
            Command::Slide(steps) => guide.go(steps),
            Command::HoldTour => guide.is_paused ^= true,
            _ => {}
        }
    }
    let (seconds, is_held) = (guide.stops()[guide.place].duration_seconds, guide.is_paused || stage.is_blank);
    if let Some(elapsed) = guide.elapsed.as_mut().filter(|_| !is_held) {
        *elapsed += time.delta_secs();
        if *elapsed >= seconds {
            guide.go(1);
        }
    }
    let (None, Some(computed)) = (guide.elapsed, guide.computed[guide.place].get()) else { return };
    *playback = Playback::new(background.clone());
    match computed {
        ComputedContent::Swarms(contenders) => playback.show_line_up(contenders.clone()),
        ComputedContent::Disaster(played) => {
            *theatre = Theatre::new(played.median_seed, background.clone());
            theatre.set_rival(Some(played.methods[1].clone()));
            theatre.adopt(played.city.clone(), Some(played.methods[0].clone()));
            let cycles_a_second = played.city.settings().cycles as f32
                / (guide.stops()[guide.place].duration_seconds - CLOSING_SECONDS).max(1.0);
            let speed = cycles_a_second / theatre.timeline.steps_a_second();
            theatre.control(TimelineCommand::SetSpeed(speed));
        }
        ComputedContent::Words | ComputedContent::Lives(_) => playback.timeline.playing = false,
    }
    *screen = if let ComputedContent::Disaster(_) = computed { Screen::Rescue } else { Screen::Swarm };
    guide.elapsed = Some(0.0);
}
