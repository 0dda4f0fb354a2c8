//! Opening and saving the Rescue screen's files.

use bevy::prelude::*;

use super::{RescueCommand, RescueView, Theatre, Trainer, screen::Tab};
use crate::{
    Existing::Replace,
    app::{
        background::Background,
        command::Command,
        file_dialogs::{Files, Opened, file_name},
    },
    document::Document,
    parameter::Settings,
};

pub fn take_opened(
    mut opened: MessageReader<Opened>,
    mut theatre: ResMut<Theatre>,
    mut trainer: ResMut<Trainer>,
    mut view: ResMut<RescueView>,
) {
    for Opened { path, opening } in opened.read() {
        match opening {
            Document::City(city) => theatre.open_city(city.clone()),
            Document::Recording(recording) => theatre.open_recording(recording.clone()),
            Document::Classifiers(rules) => theatre.use_rules(file_name(path), rules.clone()),
            Document::Training(training) => {
                trainer.open(training.clone(), path);
                view.tab = Tab::Training;
            }
            Document::Swarm(_) | Document::Experiment(_) | Document::SweepSet(_) | Document::Tour(_) => continue,
        }
        view.viewport = default();
    }
}

pub fn save(
    mut commands: MessageReader<Command>,
    (theatre, trainer): (Res<Theatre>, Res<Trainer>),
    (mut files, background): (ResMut<Files>, Res<Background>),
) {
    for command in commands.read() {
        let Command::Rescue(command) = command else { continue };
        match (command.clone(), theatre.replay().map(|replay| replay.recording.clone())) {
            (RescueCommand::SaveRecording, Some(recording)) => {
                let name = format!("{}-seed-{}-recording.ron", recording.city, recording.seed);
                files.save_as(&background, name, move |_, path| recording.save(path, Replace));
            }
            (RescueCommand::SaveCity, Some(recording)) => {
                let name = format!("{}.ron", recording.city);
                files.save_as(&background, name, move |_, path| recording.settings.save(path));
            }
            (RescueCommand::SaveRules(rules), _) => {
                files.save_as(&background, "rules.ron".into(), move |_, path| rules.save(path, Replace));
            }
            (RescueCommand::ExportRules(rules), _) => {
                files.save_as(&background, "rules.csv".into(), move |_, path| rules.export_csv(path, Replace));
            }
            (RescueCommand::SaveTraining, _) if let Some(training) = trainer.training().cloned() => {
                files.save_as(&background, "rules.training.ron".into(), move |_, path| training.save(path, Replace));
            }
            _ => {}
        }
    }
}
