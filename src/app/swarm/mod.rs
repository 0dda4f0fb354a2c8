//! The Swarm screen.

mod appraisal;
mod arena_paint;
mod arena_panel;
mod carry_over_dialog;
mod commands;
mod drafts;
mod editor;
mod entities;
mod evolution;
mod files;
mod fresh_scores;
mod glyph;
mod headline_settings;
mod inspector;
mod keeper;
mod mission_editor;
mod mission_paint;
mod playback;
mod plot_figures;
mod plot_notes;
mod plots;
mod population_plots;
mod rule_list;
mod rule_text;
mod rules_panel;
mod run_bar;
mod screen;
mod settings_panel;
mod show;
mod stage;
#[cfg(test)]
mod tests;
mod worker;

use bevy::prelude::*;

use self::drafts::Drafts;
pub use self::{
    appraisal::Appraisal,
    commands::SwarmCommand,
    evolution::Evolution,
    headline_settings::Headline,
    playback::Playback,
    screen::{SwarmScreen, SwarmView},
};
use super::{Phase, Screen, background::Background, notices::Notices};
use crate::evolve::{Run, store::AutosaveDirectory};

pub fn install(app: &mut App, run: Run, background: Background, recovery: AutosaveDirectory) {
    // Evolution waits until its screen has been seen, and then goes on behind any other.
    let has_been_shown = |screen: Res<Screen>, mut shown: Local<bool>| {
        *shown |= *screen == Screen::Swarm;
        *shown
    };
    let while_shown = (play, entities::populate, entities::pose).chain().run_if(resource_equals(Screen::Swarm));
    app.insert_resource(Playback::new(background.clone()))
        .insert_resource(Appraisal::new(background.clone()))
        .insert_resource(Evolution::new(run, background, recovery))
        .init_resource::<SwarmView>()
        .init_resource::<Drafts>()
        .init_resource::<entities::Arena>()
        .add_systems(
            Update,
            (files::take_opened, commands::apply_commands, drafts::apply_commands, commands::appraise, files::save)
                .chain()
                .in_set(Phase::Commands),
        )
        .add_systems(Update, (evolve.run_if(has_been_shown), while_shown).chain().in_set(Phase::Advance));
}

fn evolve(
    mut evolution: ResMut<Evolution>,
    (playback, view): (Res<Playback>, Res<SwarmView>),
    mut notices: ResMut<Notices>,
) {
    notices.report(evolution.take_in_generations());
    notices.report(evolution.checkpoint());
    if view.series.shows_front() {
        notices.report(evolution.score_front());
    }
    notices.report(evolution.score_champions(playback.current().and_then(|show| show.generation())));
}

fn play(time: Res<Time>, evolution: Res<Evolution>, mut playback: ResMut<Playback>, mut notices: ResMut<Notices>) {
    notices.report(playback.advance(time.delta_secs(), evolution.run()));
}
