//! Editing the rules that are written by hand, with undo.

use bevy::prelude::*;

use super::{Evolution, Playback, SwarmCommand, SwarmView, playback::Subject};
use crate::{
    app::{
        Screen,
        background::Background,
        command::Command,
        draft::{self, Draft, build_draft, build_team},
        file_dialogs::Files,
        notices::Notices,
        preferences::Preferences,
        what_if::WhatIf,
        widgets::History,
    },
    evolve::store::{RuleComment, RulesFile},
    swarm::Team,
};

#[derive(Resource, Default)]
pub struct Drafts {
    pub history: History<Draft>,
    /// The rule file that was opened last.
    pub opened_file: Option<RulesFile>,
}

impl Drafts {
    /// The remarks of `team`, if it came from a file.
    pub fn get_file_remarks(&self, team: &Team) -> &[RuleComment] {
        self.opened_file.as_ref().filter(|file| file.rules == *team).map_or(&[], |file| &file.comments)
    }
}

pub fn apply_commands(
    mut commands: MessageReader<Command>,
    (mut drafts, mut preferences): (ResMut<Drafts>, ResMut<Preferences>),
    (mut evolution, mut playback, mut notices): (ResMut<Evolution>, ResMut<Playback>, ResMut<Notices>),
    (screen, what_if, view): (Res<Screen>, Res<WhatIf>, Res<SwarmView>),
    (mut files, background): (ResMut<Files>, Res<Background>),
) {
    let (earlier_rules, own) = (preferences.earlier_rules(), &mut preferences.kept.own_rules);
    for command in commands.read() {
        let is_in_view = playback.is_editing()
            && view.mission_editor.is_none()
            && *screen == Screen::Swarm
            && what_if.shown().is_none();
        drafts.history.observe(own);
        let edited = match command {
            Command::Swarm(SwarmCommand::SetOwnRules(draft)) => Some(draft.clone()),
            Command::Swarm(SwarmCommand::EditCopy(team)) => {
                let copy = build_draft(team, drafts.get_file_remarks(team));
                if !draft::is_empty(own) && *own != copy {
                    let (earlier, folder) = (own.clone(), earlier_rules.clone());
                    files.work(&background, move |_| draft::set_aside(&earlier, &folder));
                    notices.confirm("Ctrl+Z or File, Earlier rules brings back what you had".to_owned());
                }
                Some(copy)
            }
            Command::Travel(steps) if is_in_view => drafts.history.travel(*steps),
            Command::Swarm(SwarmCommand::InsertOwnRules) => {
                if let Some(generation) = notices.report(evolution.insert(build_team(own))) {
                    notices.confirm(format!("Your rules join the parents of generation {generation}"));
                }
                None
            }
            _ => None,
        };
        if let Some(draft) = edited {
            drafts.history.observe(&draft);
            playback.show(Subject::Own(build_team(&draft)));
            *own = draft;
        }
    }
}
