//! The Rescue screen.

mod city_paint;
mod commands;
mod decisions_panel;
mod entities;
mod files;
mod inspector;
mod legend;
mod map_panel;
mod moment;
mod palette;
mod people_paint;
mod plots;
mod replay;
mod rules_panel;
mod screen;
mod settings_panel;
mod stage;
#[cfg(test)]
mod tests;
mod theatre;
mod trainer;
mod training_panel;
mod why_panel;

use std::path::PathBuf;

use bevy::prelude::*;

pub use self::{
    commands::RescueCommand,
    screen::{RescueScreen, RescueView},
    theatre::Theatre,
    trainer::Trainer,
};
use super::{Phase, Screen, background::Background, notices::Notices};

pub fn install(app: &mut App, seed: u64, kept_trainings: PathBuf, background: Background) {
    let while_shown = (advance, entities::populate, entities::pose).chain().run_if(resource_equals(Screen::Rescue));
    app.insert_resource(Theatre::new(seed, background.clone()))
        .insert_resource(Trainer::new(kept_trainings, background))
        .init_resource::<RescueView>()
        .init_resource::<moment::Moments>()
        .add_systems(
            Update,
            (files::take_opened, commands::apply_commands, commands::run_trainer, files::save)
                .chain()
                .in_set(Phase::Commands),
        )
        .add_systems(Update, while_shown.in_set(Phase::Advance));
}

fn advance(time: Res<Time>, mut theatre: ResMut<Theatre>, mut notices: ResMut<Notices>) {
    notices.report(theatre.advance(time.delta_secs()));
}
