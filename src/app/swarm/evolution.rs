//! The run on screen, and the controls over it.
//!
//! The window owns the run. A worker evolves a copy ahead of it and is replaced whenever the
//! run changes, so a pause is instant and a change lands on the very next generation.

use std::path::Path;

use bevy::prelude::Resource;

use super::{
    fresh_scores::FreshScores,
    keeper::Keeper,
    worker::{Pace, Worker},
};
use crate::{
    Result,
    app::background::Background,
    evolve::{Run, Scene, store::AutosaveDirectory},
    parameter::{ChangeEffect, Parameter, Settings},
    swarm::{Team, TickPoint},
};

/// How many generations "run on" adds.
pub const RUN_ON: u32 = 200;

#[derive(Clone, Copy, PartialEq)]
enum Drive {
    Paused,
    Running,
    /// Pause once this generation is made.
    Until(u32),
}

#[derive(Resource)]
pub struct Evolution {
    run: Run,
    /// As the user has set them. They differ from the run's if they need a restart or are refused.
    settings: Scene,
    /// Where they would have the MAVs start, or why they cannot be taken.
    verdict: std::result::Result<Vec<TickPoint>, String>,
    drive: Drive,
    pace: Pace,
    worker: Option<Worker>,
    fresh: FreshScores,
    keeper: Keeper,
    background: Background,
}

impl Evolution {
    pub fn new(run: Run, background: Background, recovery: AutosaveDirectory) -> Self {
        Self {
            settings: run.scene().clone(),
            verdict: Ok(starting_places(&run)),
            drive: first_drive(&run),
            pace: Pace::default(),
            worker: None,
            fresh: FreshScores::default(),
            keeper: Keeper::new(recovery),
            background,
            run,
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn settings(&self) -> &Scene {
        &self.settings
    }

    /// Why the settings could not be taken.
    pub fn refusal(&self) -> Option<&str> {
        self.verdict.as_ref().err().map(String::as_str)
    }

    pub fn starting_places(&self) -> &[TickPoint] {
        self.verdict.as_deref().unwrap_or_default()
    }

    /// The settings that wait for a restart.
    pub fn awaiting_restart(&self) -> impl Iterator<Item = &'static Parameter<Scene>> + use<> {
        self.settings.differences(self.run.scene()).filter(|parameter| parameter.effect == ChangeEffect::Restart)
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn fresh(&self) -> &FreshScores {
        &self.fresh
    }

    pub fn recovery(&self) -> &AutosaveDirectory {
        self.keeper.recovery()
    }

    pub fn is_flat_out(&self) -> bool {
        self.is_running() && self.pace() == Pace::FLAT_OUT
    }

    pub fn is_running(&self) -> bool {
        self.drive == Drive::Running
    }

    /// Such as "Generation 42 of 200, paused".
    pub fn status(&self) -> String {
        let Some(latest) = self.run.history().last() else { return "Starting".to_owned() };
        let state = match self.drive {
            _ if self.run.is_finished() => ", finished",
            Drive::Running => "",
            Drive::Paused | Drive::Until(_) => ", paused",
        };
        format!("Generation {} of {}{state}", latest.number, self.run.scene().evolution.generations.max(latest.number))
    }

    pub fn set_running(&mut self, running: bool) {
        self.drive = if running && !self.run.is_finished() { Drive::Running } else { Drive::Paused };
        self.worker = None;
    }

    /// Runs on past the end if the run is finished.
    pub fn run_or_pause(&mut self) {
        self.extend_if_finished(RUN_ON);
        self.set_running(!self.is_running());
    }

    pub fn one_generation(&mut self) {
        self.extend_if_finished(1);
        if let Drive::Paused | Drive::Running = self.drive {
            (self.drive, self.worker) = (Drive::Until(self.run.next_generation()), None);
        }
    }

    fn extend_if_finished(&mut self, generations: u32) {
        if self.run.is_finished() {
            let mut scene = self.run.scene().clone();
            scene.evolution.generations = (self.run.next_generation() - 1 + generations).min(Scene::MAX_GENERATIONS);
            self.settings.evolution.generations = scene.evolution.generations;
            self.run.change_scene(scene).expect("only the end moved, within its limit");
        }
    }

    pub fn set_pace(&mut self, pace: Pace) {
        self.pace = pace;
        if let Some(worker) = &self.worker {
            worker.set_pace(pace);
        }
    }

    /// Takes the settings that a run in progress can take, unless they cannot be run.
    pub fn tune(&mut self, settings: Scene) {
        self.settings = settings.clone();
        let mut live = settings.clone();
        let present = self.run.scene().clone();
        let outcome = settings.checked().and_then(|_| {
            self.awaiting_restart().try_for_each(|parameter| parameter.set(&mut live, &parameter.get(&present)))?;
            self.run.change_scene(live)
        });
        self.verdict = outcome.map(|()| starting_places(&self.run)).map_err(|error| error.to_string());
        self.note_change();
    }

    /// Makes the generation that does it, even if the run is paused or finished.
    pub fn convert_wildcards(&mut self) {
        self.run.convert_wildcards();
        self.carry_out();
    }

    /// Likewise. Returns the generation whose parents they join.
    pub fn insert(&mut self, rules: Team) -> Result<u32> {
        self.run.insert(rules)?;
        self.carry_out();
        Ok(self.run.next_generation())
    }

    /// Makes the generation that takes the pending changes, even if the run is paused or finished.
    pub fn carry_out(&mut self) {
        if !self.is_running() {
            self.one_generation();
        }
        self.note_change();
    }

    fn note_change(&mut self) {
        self.worker = None;
        self.keeper.note_change();
    }

    /// Switches to another run, opened from `source` or new. The one that it replaces is kept.
    pub fn replace(&mut self, run: Run, source: Option<&Path>) {
        (self.settings, self.verdict, self.drive) = (run.scene().clone(), Ok(starting_places(&run)), first_drive(&run));
        (self.worker, self.fresh) = (None, FreshScores::default());
        let replaced = std::mem::replace(&mut self.run, run);
        self.keeper.switch(replaced, source);
    }

    /// Records what the worker has made, and starts or stops it as needed.
    pub fn take_in_generations(&mut self) -> Result<()> {
        if let Some(worker) = &self.worker {
            if let Some((generations, population)) = worker.collect() {
                self.run.append_generations(generations, population);
                self.keeper.note_change();
            }
            worker.health().inspect_err(|_| self.set_running(false))?;
        }
        let last_generation = match self.drive {
            // Even a paused run needs something to show.
            Drive::Paused if self.run.history().is_empty() => 0,
            Drive::Paused => return Ok(()),
            Drive::Running => self.run.scene().evolution.generations,
            Drive::Until(generation) => generation.min(self.run.scene().evolution.generations),
        };
        if self.run.next_generation() > last_generation {
            self.set_running(false);
        } else if self.worker.is_none() {
            self.worker = Some(Worker::start(&self.background, self.run.create_evolver(), last_generation, self.pace));
        }
        Ok(())
    }

    /// Goes on fresh-scoring champions, that of `on_screen` first.
    pub fn score_champions(&mut self, on_screen: Option<u32>) -> Result<()> {
        self.fresh.update(&self.run, on_screen, &self.background)
    }

    pub fn score_front(&mut self) -> Result<()> {
        self.fresh.update_front(&self.run, &self.background)
    }

    /// Keeps a copy of the run if one is due.
    pub fn checkpoint(&mut self) -> Result<()> {
        self.keeper.checkpoint(&self.run)
    }

    pub fn awaits_checkpoint(&self) -> bool {
        self.keeper.awaits_checkpoint()
    }
}

fn starting_places(run: &Run) -> Vec<TickPoint> {
    run.world_at(run.next_generation()).start_positions().to_vec()
}

/// A new run sets off at once; a saved one waits for the user.
fn first_drive(run: &Run) -> Drive {
    if run.history().is_empty() { Drive::Running } else { Drive::Paused }
}

impl Drop for Evolution {
    /// However the window ends, by its button, a signal, a driver's failure or a panic, this runs.
    fn drop(&mut self) {
        self.worker = None;
        self.keeper.close(&self.run);
    }
}
