//! Getting pictures, films and figures out of the window.

mod camera;
mod encode;
mod figure_dialog;
mod preview;

use bevy::prelude::*;

pub use self::{
    camera::{Filming, Shot},
    figure_dialog::{FigureCommand, FigureDialog},
};
use super::Phase;

pub fn plugin(app: &mut App) {
    app.init_resource::<FigureDialog>()
        .init_resource::<Filming>()
        .add_systems(Update, (figure_dialog::apply_commands, camera::start).in_set(Phase::Commands))
        .add_systems(Update, camera::shoot.in_set(Phase::Input));
}
