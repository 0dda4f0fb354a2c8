//! The Experiments screen.

mod builder;
mod lab;
mod points_panel;
mod results_panel;
mod screen;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use bevy::prelude::*;

use self::results_panel::ResultsView;
pub use self::{lab::Lab, screen::StudyScreen};
use super::{
    Phase,
    background::Background,
    command::{Command, Outbox},
    file_dialogs::{Files, Opened},
    notices::Notices,
    rescue::RescueCommand,
};
use crate::{
    Error, Existing,
    document::Document,
    evolve::{Run, store::SwarmDocument},
    figure::FigureStyle,
    files::format_file_stem,
    study::{REPORT_FILE, RunId, Setup},
};

#[derive(Clone, Debug, PartialEq)]
pub enum StudyCommand {
    /// Run the experiment that is being built.
    Run,
    ReproduceSwarmPaper,
    Stop,
    GoOn,
    /// Show a run of one of the sweeps on its own screen.
    OpenRun(usize, RunId),
    SaveExperiment,
    SaveReport,
    ViewReport,
}

impl From<StudyCommand> for Command {
    fn from(command: StudyCommand) -> Self {
        Self::Study(command)
    }
}

pub fn install(app: &mut App, folder: PathBuf, background: Background) {
    app.insert_resource(Lab::new(folder, background))
        .init_resource::<ResultsView>()
        .add_systems(Update, (take_opened_files, apply_commands, open_runs).chain().in_set(Phase::Commands));
}

fn take_opened_files(mut opened: MessageReader<Opened>, mut lab: ResMut<Lab>) {
    for Opened { opening, .. } in opened.read() {
        match opening {
            Document::Experiment(experiment) => lab.draft = experiment.clone(),
            Document::SweepSet(campaign) => lab.open(campaign.clone()),
            _ => {}
        }
    }
}

fn apply_commands(
    mut commands: MessageReader<Command>,
    (mut lab, mut notices): (ResMut<Lab>, ResMut<Notices>),
    (mut files, background): (ResMut<Files>, Res<Background>),
) {
    for command in commands.read() {
        let Command::Study(command) = command else { continue };
        match (command, lab.campaign().cloned()) {
            (StudyCommand::Run, _) => lab.begin_draft(),
            (StudyCommand::ReproduceSwarmPaper, _) => lab.begin_swarm_paper(),
            (StudyCommand::Stop, _) => lab.stop(),
            (StudyCommand::GoOn, _) => lab.go_on(),
            (StudyCommand::SaveExperiment, _) => {
                let draft = lab.draft.clone();
                files.save_as(&background, format_file_stem(&draft.title) + ".ron", move |_, path| {
                    draft.save(path, Existing::Replace)
                });
            }
            (StudyCommand::SaveReport, Some(campaign)) => {
                files.save_as(&background, "report".into(), move |_, folder| {
                    if folder.exists() {
                        return Err(
                            Error::Input("this exists already; name a new folder".to_owned()).at(folder.display())
                        );
                    }
                    campaign.save(folder, &FigureStyle::default())
                })
            }
            (StudyCommand::ViewReport, Some(campaign)) => files.work(&background, move |background| {
                campaign.save(campaign.directory(), &FigureStyle::default())?;
                let report = campaign.directory().join(REPORT_FILE);
                background
                    .idle(|| open::that(&report))
                    .map_err(|_| Error::Failed(format!("No browser opened. The report is {}", report.display())))
            }),
            _ => {}
        }
    }
    notices.report(lab.catch_up());
}

/// A sweep keeps only each run's measures, but its seed and settings make the whole run again.
fn open_runs(
    mut commands: MessageReader<Command>,
    (mut lab, mut notices): (ResMut<Lab>, ResMut<Notices>),
    (mut opened, mut outbox): (MessageWriter<Opened>, ResMut<Outbox>),
) {
    for command in commands.read() {
        if let &Command::Study(StudyCommand::OpenRun(sweep, id)) = command {
            lab.remake(sweep, id);
        }
    }
    let Some((setup, seed, run)) = lab.take_remade().and_then(|remade| notices.report(remade)) else { return };
    let mut open = |opening| _ = opened.write(Opened { path: PathBuf::new(), opening });
    match (setup, run) {
        (Setup::Disaster(city, method), _) => {
            open(Document::City(*city));
            outbox.send(RescueCommand::Replay(method, seed));
        }
        (Setup::Training(city, settings), _) => {
            open(Document::City(*city));
            [RescueCommand::SetSeed(seed), RescueCommand::TuneTraining(settings), RescueCommand::StartTraining]
                .into_iter()
                .for_each(|command| outbox.send(command));
        }
        (Setup::Evolution(_) | Setup::Flight(..), run) => {
            run.map(|run: Run| Document::Swarm(SwarmDocument::Run(run).into())).into_iter().for_each(open)
        }
    }
    outbox.send(super::what_if::WhatIfCommand::Show(false));
}
