//! Showing the scenes to an audience: the presentation mode, and tours.

mod guide;
#[cfg(test)]
mod tests;
mod tour_panel;

use bevy::{
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, WindowMode},
};
use egui::{Button, Panel, RichText, Sides, Ui};

pub use self::guide::Guide;
use super::{
    Phase, Screen,
    command::{Command, Outbox},
    theme,
};

/// The points that a presentation is laid out in. The zoom makes them fill the screen.
pub const STAGE_SIZE: egui::Vec2 = egui::vec2(720.0, 540.0);

#[derive(Resource, Default)]
pub struct Stage {
    pub is_presenting: bool,
    /// The screen is dark, so that the audience looks at the speaker.
    pub is_blank: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .add_systems(Update, (apply_commands, guide::begin_and_end, guide::lead).chain().in_set(Phase::Commands))
        .add_systems(Update, fill_screen.after(Phase::Commands));
}

fn apply_commands(mut commands: MessageReader<Command>, mut stage: ResMut<Stage>, mut screen: ResMut<Screen>) {
    for command in commands.read() {
        match *command {
            Command::Present(is_presenting) => *stage = Stage { is_presenting, is_blank: false },
            Command::Blank => stage.is_blank ^= true,
            Command::Slide(_) => stage.is_blank = false,
            _ => {}
        }
    }
    if stage.is_presenting && *screen == Screen::Experiments {
        *screen = Screen::Swarm;
    }
}

fn fill_screen(
    stage: Res<Stage>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut was_presenting: Local<bool>,
) {
    if std::mem::replace(&mut *was_presenting, stage.is_presenting) != stage.is_presenting {
        window.mode = if stage.is_presenting {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }
}

/// The strip along the bottom, with `controls` on the left and the way out on the right.
pub fn footer_ui(ui: &mut Ui, outbox: &mut Outbox, controls: impl FnOnce(&mut Ui, &mut Outbox)) {
    let frame = theme::panel_frame().inner_margin(egui::vec2(12.0, 2.0));
    Panel::bottom("stage footer").resizable(false).show_separator_line(false).frame(frame).show(ui, |ui| {
        let leave = |ui: &mut Ui| ui.add(quiet_button("Leave (Esc)")).clicked();
        if Sides::new().shrink_left().truncate().show(ui, |ui| controls(ui, outbox), leave).1 {
            outbox.send(Command::Present(false));
        }
    });
}

/// A button that the audience will not notice.
pub fn quiet_button(label: &str) -> Button<'static> {
    Button::new(RichText::new(label).size(10.0).color(theme::muted())).frame_when_inactive(false)
}
