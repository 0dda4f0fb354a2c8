//! What the user can ask for. Buttons, menus and keys all emit these.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use egui::{Button, Response, Theme, Ui, WidgetInfo, WidgetType};

use super::{
    Phase, Screen,
    export::{FigureCommand, Shot},
    keys::key_name,
    rescue::RescueCommand,
    study::StudyCommand,
    swarm::SwarmCommand,
    what_if::WhatIfCommand,
    widgets::TimelineCommand,
};
use crate::figure::Figure;

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Command {
    /// Ask for a file, and open it.
    Browse,
    BrowseForFolder,
    Open(PathBuf),
    Show(Screen),
    /// Pause everything that moves, or set it all going again.
    PauseOrResumeAll,
    Timeline(TimelineCommand),
    FitView,
    /// Undo (-1) or redo (1).
    Travel(isize),
    Swarm(SwarmCommand),
    Rescue(RescueCommand),
    Study(StudyCommand),
    WhatIf(WhatIfCommand),
    /// Open the dialog for a plot of this name.
    ExportFigure(String, Arc<Figure>),
    Figure(FigureCommand),
    Shoot(Shot),
    StopShooting,
    Present(bool),
    StartTour,
    /// A clicker's back (-1) and forward (1).
    Slide(isize),
    HoldTour,
    Blank,
    SetTheme(Theme),
    ShowHelp(bool),
    Quit,
}

/// The commands of one frame, on their way from the panels to the systems.
#[derive(Resource, Default)]
pub struct Outbox(Vec<Command>);

impl Outbox {
    pub fn send(&mut self, command: impl Into<Command>) {
        self.0.push(command.into());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A button that sends `command`, with `help` and the command's key in its tooltip.
    pub fn button(&mut self, ui: &mut Ui, button: Button, help: &str, command: impl Into<Command>) -> Response {
        let command = command.into();
        let tooltip = key_name(ui, &command).map_or_else(|| help.to_owned(), |key| format!("{help} ({key})"));
        self.send_on_click(ui.add(button).on_hover_text(tooltip), command)
    }

    /// A button that shows only an icon; `name` is its tooltip and its name for screen readers.
    pub fn icon_button(&mut self, ui: &mut Ui, icon: &str, name: &str, command: impl Into<Command>) {
        let response = self.button(ui, Button::new(icon), name, command);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    }

    pub fn menu_item(&mut self, ui: &mut Ui, label: &str, command: impl Into<Command>) {
        let command = command.into();
        let button = Button::new(label).shortcut_text(key_name(ui, &command).unwrap_or_default());
        self.send_on_click(ui.add(button), command);
    }

    fn send_on_click(&mut self, response: Response, command: Command) -> Response {
        if response.clicked() {
            self.send(command);
        }
        response
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Outbox>().add_message::<Command>().add_systems(Update, deliver.in_set(Phase::Input));
}

fn deliver(mut outbox: ResMut<Outbox>, mut commands: MessageWriter<Command>) {
    commands.write_batch(outbox.0.drain(..));
}
