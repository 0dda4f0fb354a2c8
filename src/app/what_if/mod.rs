//! What if: the present settings against a baseline over many seeds, with named settings, undo and redo.

mod bench;
mod evidence;
mod panel;
mod shelf;
#[cfg(test)]
mod tests;

use std::path::Path;

use bevy::{ecs::system::SystemParam, prelude::*};

use self::bench::Bench;
use super::{
    Phase, Screen,
    background::Background,
    command::Command,
    file_dialogs::Opened,
    notices::Notices,
    rescue::{RescueView, Theatre, Trainer},
    swarm::{Evolution, Playback, SwarmView},
    widgets::History,
};
use crate::{
    document::Document,
    evolve::{Scene, store::SwarmDocument},
    study::{Setup, Subject},
};

#[derive(Clone, Debug, PartialEq)]
pub enum WhatIfCommand {
    /// Show it in place of the scene.
    Show(bool),
    /// On the Rescue screen, whether to try disasters or trainings.
    Try(Subject),
    /// Try these swarm settings, and leave the run as it is.
    TrySwarm(Box<Scene>),
    /// Make these the present settings, and the watched run's.
    Adopt(Setup),
    /// Make these the baseline, under this name.
    Pin(String, Setup),
    /// Keep the present settings under a name.
    Keep(String),
    Forget(usize),
}

impl From<WhatIfCommand> for Command {
    fn from(command: WhatIfCommand) -> Self {
        Self::WhatIf(command)
    }
}

#[derive(Resource)]
pub struct WhatIf {
    /// By [`Subject`].
    benches: [Bench; 3],
    is_open: bool,
    tries_training: bool,
    /// Whose settings the screen has at hand.
    subject: Option<Subject>,
    new_name: String,
    /// The settings that the watched run has had. Those that are only tried never reach it.
    run_history: History<Scene>,
}

impl WhatIf {
    /// The subject that is being tried on screen.
    pub fn shown(&self) -> Option<Subject> {
        self.subject.filter(|_| self.is_open)
    }

    /// How many seeds the present settings and the baseline have both run, while they are on screen.
    pub fn seeds_done(&self) -> Option<usize> {
        self.benches[self.shown()? as usize].entries.iter().take(2).map(|entry| entry.seeds).min()
    }

    /// The settings that a subject's screen has.
    pub fn present(&self, subject: Subject) -> Option<&Setup> {
        self.benches[subject as usize].history.present()
    }

    /// Whether the settings at hand can be undone (-1) or redone (1).
    pub fn can_travel(&self, steps: isize) -> bool {
        match self.subject {
            Some(Subject::Evolution) if !self.is_open => self.run_history.can_move(steps),
            subject => subject.is_some_and(|subject| self.benches[subject as usize].history.can_move(steps)),
        }
    }
}

pub fn install(app: &mut App, folder: &Path, background: &Background) {
    let bench = |subject| Bench::new(subject, folder, background.clone());
    let benches = [Subject::Evolution, Subject::Training, Subject::Disaster].map(bench);
    app.insert_resource(WhatIf {
        benches,
        is_open: false,
        tries_training: false,
        subject: None,
        new_name: String::new(),
        run_history: default(),
    })
    .add_systems(Update, apply_commands.in_set(Phase::Commands))
    .add_systems(Update, follow_settings.after(Phase::Advance));
}

/// The settings of both scenes.
#[derive(SystemParam)]
struct Scenes<'w> {
    evolution: ResMut<'w, Evolution>,
    theatre: ResMut<'w, Theatre>,
    trainer: ResMut<'w, Trainer>,
}

impl Scenes<'_> {
    fn present(&self, subject: Subject) -> Option<Setup> {
        let city = || self.theatre.scene().cloned().map(Box::new);
        match subject {
            Subject::Evolution => Some(Setup::Evolution(self.evolution.settings().clone().into())),
            Subject::Training => Some(Setup::Training(city()?, self.trainer.settings.into())),
            Subject::Disaster => Some(Setup::Disaster(city()?, self.theatre.whole_method())),
        }
    }

    fn adopt(&mut self, setup: Setup) {
        match setup {
            Setup::Evolution(scene) | Setup::Flight(scene, _) => self.evolution.tune(*scene),
            Setup::Training(city, settings) => {
                self.trainer.settings = *settings;
                self.theatre.adopt(*city, None);
            }
            Setup::Disaster(city, method) => self.theatre.adopt(*city, Some(method)),
        }
    }
}

fn apply_commands(
    (mut commands, mut opened): (MessageReader<Command>, MessageReader<Opened>),
    (mut what_if, mut scenes): (ResMut<WhatIf>, Scenes),
    (playback, swarm_view): (Res<Playback>, Res<SwarmView>),
) {
    for Opened { opening, .. } in opened.read() {
        let subjects: &[Subject] = match opening {
            Document::Swarm(document) if !matches!(**document, SwarmDocument::Rules(_)) => &[Subject::Evolution],
            Document::City(_) => &[Subject::Training, Subject::Disaster],
            _ => &[],
        };
        subjects.iter().for_each(|&subject| what_if.benches[subject as usize].expect_new_baseline());
        what_if.is_open &= !subjects.is_empty();
    }
    for command in commands.read() {
        let what_if = &mut *what_if;
        let Some(bench) = what_if.subject.map(|subject| &mut what_if.benches[subject as usize]) else { continue };
        match command.clone() {
            Command::Travel(steps) => match (bench.subject, what_if.is_open) {
                (Subject::Evolution, true) => drop(bench.history.travel(steps)),
                (Subject::Evolution, false) if playback.is_editing() && swarm_view.mission_editor.is_none() => {}
                (Subject::Evolution, false) => {
                    what_if.run_history.travel(steps).into_iter().for_each(|scene| scenes.evolution.tune(scene))
                }
                _ => bench.history.travel(steps).into_iter().for_each(|setup| scenes.adopt(setup)),
            },
            Command::WhatIf(WhatIfCommand::TrySwarm(scene)) => bench.observe(&Setup::Evolution(scene)),
            Command::WhatIf(WhatIfCommand::Show(is_open)) => what_if.is_open = is_open,
            Command::WhatIf(WhatIfCommand::Try(subject)) => what_if.tries_training = subject == Subject::Training,
            Command::WhatIf(WhatIfCommand::Adopt(setup)) => {
                bench.observe(&setup);
                scenes.adopt(setup);
            }
            Command::WhatIf(WhatIfCommand::Pin(name, setup)) => bench.pin(name, setup),
            Command::WhatIf(WhatIfCommand::Keep(name)) => bench.keep(name),
            Command::WhatIf(WhatIfCommand::Forget(index)) => bench.shelf.forget(index),
            Command::Present(_) => what_if.is_open = false,
            _ => {}
        }
    }
}

fn follow_settings(
    (screen, rescue_view, guide): (Res<Screen>, Res<RescueView>, Option<Res<super::stage::Guide>>),
    (mut what_if, scenes): (ResMut<WhatIf>, Scenes),
    mut last_settings: Local<Option<Scene>>,
    mut notices: ResMut<Notices>,
) {
    let trains = if what_if.is_open { what_if.tries_training } else { rescue_view.shows_training() };
    what_if.subject = match *screen {
        _ if guide.is_some() => None,
        Screen::Swarm => Some(Subject::Evolution),
        Screen::Rescue => Some(if trains { Subject::Training } else { Subject::Disaster }),
        Screen::Experiments => None,
    };
    let (shown, run_settings) = (what_if.shown(), scenes.evolution.settings());
    let has_run_changed = last_settings.replace(run_settings.clone()) != Some(run_settings.clone());
    what_if.run_history.observe(run_settings);
    for bench in &mut what_if.benches {
        let follows = bench.subject != Subject::Evolution || has_run_changed || bench.lacks_baseline();
        if let Some(setup) = scenes.present(bench.subject).filter(|_| follows && guide.is_none()) {
            bench.observe(&setup);
        }
        notices.report(bench.advance(shown == Some(bench.subject)));
    }
}
