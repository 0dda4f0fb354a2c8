//! What can be asked of the Rescue screen, and doing it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{RescueView, Theatre, Trainer, screen::Tab, theatre::Selection};
use crate::{
    app::{Screen, command::Command, notices::Notices, stage::Guide, widgets::TimelineCommand},
    rescue::{
        RescueSettings,
        dispatch::Method,
        training::{ClassifierSet, TrainingSettings},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum RescueCommand {
    SetSeed(u64),
    NewSeed,
    SetDispatcher(Method),
    /// Play this seed with this dispatcher, and its fire chief if it has one.
    Replay(Method, u64),
    SetRival(Option<Method>),
    SetFireChief(Option<Method>),
    /// Lets rules of this name decide whatever they were trained to.
    UseRules(String, Arc<ClassifierSet>),
    Tune(Box<RescueSettings>),
    Select(Option<Selection>),
    SaveRecording,
    SaveCity,
    SaveRules(Arc<ClassifierSet>),
    ExportRules(Arc<ClassifierSet>),
    TuneTraining(Box<TrainingSettings>),
    StartTraining,
    StopTraining,
    ResumeTraining,
    SaveTraining,
}

impl From<RescueCommand> for Command {
    fn from(command: RescueCommand) -> Self {
        Self::Rescue(command)
    }
}

pub fn apply_commands(
    mut commands: MessageReader<Command>,
    (screen, guide): (Res<Screen>, Option<Res<Guide>>),
    mut theatre: ResMut<Theatre>,
    mut view: ResMut<RescueView>,
) {
    let is_shown = *screen == Screen::Rescue;
    for command in commands.read() {
        match command.clone() {
            Command::PauseOrResumeAll if is_shown => theatre.control(TimelineCommand::PlayOrPause),
            Command::Timeline(command) if is_shown => theatre.control(command),
            Command::FitView if is_shown => view.viewport = default(),
            Command::Rescue(RescueCommand::SetSeed(seed)) => theatre.set_seed(seed),
            Command::Rescue(RescueCommand::NewSeed) => {
                let next = theatre.seed().wrapping_add(1);
                theatre.set_seed(next);
            }
            Command::Slide(steps) if is_shown && guide.is_none() => {
                let next = theatre.seed().saturating_add_signed(steps as i64);
                theatre.set_seed(next);
            }
            Command::Rescue(RescueCommand::StartTraining) => view.tab = Tab::Training,
            Command::Rescue(RescueCommand::Replay(method, seed)) => {
                theatre.set_whole_method(method);
                theatre.set_seed(seed);
                view.tab = Tab::Disaster;
            }
            Command::Rescue(RescueCommand::SetDispatcher(method)) => theatre.set_method(method),
            Command::Rescue(RescueCommand::SetRival(method)) => theatre.set_rival(method),
            Command::Rescue(RescueCommand::SetFireChief(method)) => theatre.set_fire_chief(method),
            Command::Rescue(RescueCommand::UseRules(name, rules)) => {
                theatre.use_rules(name, rules);
                view.tab = Tab::Disaster;
            }
            Command::Rescue(RescueCommand::Tune(settings)) => theatre.tune(*settings),
            Command::Rescue(RescueCommand::Select(selection)) => theatre.select(selection),
            _ => {}
        }
    }
}

pub fn run_trainer(
    mut commands: MessageReader<Command>,
    theatre: Res<Theatre>,
    mut trainer: ResMut<Trainer>,
    mut notices: ResMut<Notices>,
) {
    for command in commands.read() {
        let Command::Rescue(command) = command else { continue };
        match (command, theatre.scene()) {
            (RescueCommand::TuneTraining(settings), _) => trainer.settings = **settings,
            (RescueCommand::StartTraining, Some(city)) => _ = notices.report(trainer.start(city, theatre.seed())),
            (RescueCommand::ResumeTraining, Some(city)) => _ = notices.report(trainer.resume(city)),
            (RescueCommand::StopTraining, _) => trainer.stop(),
            _ => {}
        }
    }
    notices.report(trainer.catch_up());
}
