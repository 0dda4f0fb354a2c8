//! Opening and saving the Swarm screen's files.

use bevy::prelude::*;

use super::{Evolution, Playback, SwarmCommand, SwarmView, drafts::Drafts, playback::Subject, show::Billing};
use crate::{
    app::{
        background::Background,
        command::Command,
        draft,
        file_dialogs::{Files, Opened, file_name},
        notices::Notices,
        preferences::Preferences,
    },
    document::Document,
    evolve::{
        Run,
        store::{RulesFile, SwarmDocument, save_generations},
    },
    parameter::Settings,
};

pub fn take_opened(
    mut opened: MessageReader<Opened>,
    (mut evolution, mut playback, mut view): (ResMut<Evolution>, ResMut<Playback>, ResMut<SwarmView>),
    mut notices: ResMut<Notices>,
    mut drafts: ResMut<Drafts>,
) {
    for Opened { path, opening } in opened.read() {
        let Document::Swarm(document) = opening else { continue };
        let run = match &**document {
            SwarmDocument::Scene(scene) => Run::new(scene.clone(), evolution.run().seed()),
            SwarmDocument::Run(run) => Ok(run.clone()),
            SwarmDocument::Rules(file) => {
                let origin = file.origin.as_ref().map(|origin| Box::new((origin.scene.clone(), origin.seed)));
                playback.show(Subject::Guest { name: file_name(path), rules: file.rules.clone(), origin });
                drafts.opened_file = Some(file.clone());
                continue;
            }
        };
        if let Some(run) = notices.report(run) {
            view.series.suit(run.scene());
            evolution.replace(run, Some(path));
            playback.show(Subject::Latest);
            playback.start_over();
        }
    }
}

/// Saves things as they are at the click, however long the dialog stays open.
pub fn save(
    mut commands: MessageReader<Command>,
    (evolution, playback): (Res<Evolution>, Res<Playback>),
    drafts: Res<Drafts>,
    preferences: Res<Preferences>,
    (mut files, background): (ResMut<Files>, Res<Background>),
) {
    let run = evolution.run();
    let name = |what: &str| format!("seed-{}-{what}", run.seed());
    for command in commands.read() {
        match (command, playback.current()) {
            (Command::Swarm(SwarmCommand::SaveRun), _) => {
                let run = run.clone();
                files.save_as(&background, name("run.ron"), move |_, path| run.save(path));
            }
            (Command::Swarm(SwarmCommand::SaveGenerations), _) => {
                let run = run.clone();
                files.save_as(&background, name("generations.csv"), move |_, path| save_generations(&run, path));
            }
            (Command::Swarm(SwarmCommand::SaveScene), _) => {
                let scene = evolution.settings().clone().checked().unwrap_or_else(|_| run.scene().clone());
                files.save_as(&background, "scene.ron".into(), move |_, path| scene.save(path));
            }
            (Command::Swarm(SwarmCommand::SaveRules), Some(show)) => {
                let (run, show) = (run.clone(), show.clone());
                let (team, draft) = (show.featured().flight.rules(), &preferences.kept.own_rules);
                let remarks = match playback.is_editing() && draft::build_team(draft) == *team {
                    true => draft::list_remarks(draft),
                    false => drafts.get_file_remarks(team).to_vec(),
                };
                files.save_as(&background, name("rules.ron"), move |background, path| {
                    let (act, rules) = (show.featured(), show.featured().flight.rules().clone());
                    match (show.billing, show.guest_score) {
                        (Billing::Guest { seed }, Some(score)) => {
                            RulesFile::from_scored_rules(rules, score, act.scene.clone(), seed)
                        }
                        _ => background
                            .compute(|| run.champion_of(show.generation()?))
                            .map_or(rules.into(), RulesFile::from),
                    }
                    .with_comments(remarks)
                    .save(path)
                });
            }
            _ => {}
        }
    }
}
