//! The frame around the screens: which of them is drawn, with the menu bar, notices, keys and dialogs.

use bevy::{ecs::system::SystemParam, prelude::*, render::view::Msaa};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui::{Align2, Color32, LayerId, Order, Panel, Ui, UiBuilder};

use super::{
    Phase, Screen,
    command::{Command, Outbox},
    export::{FigureDialog, Filming},
    file_dialogs::Opened,
    help,
    keys::{self, Scope},
    layout::Layout,
    menu_bar::MenuBar,
    notices::Notices,
    preferences::Preferences,
    regions::Regions,
    rescue::RescueScreen,
    stage::{self, Guide, STAGE_SIZE, Stage},
    study::StudyScreen,
    swarm::SwarmScreen,
    theme::{self, Fade},
    title,
    what_if::WhatIf,
};
use crate::{
    document::Document,
    study::{Setup, Subject},
};

#[derive(Resource, Default)]
struct HelpIsOpen(bool);

/// Everything that is drawn.
#[derive(SystemParam)]
pub struct Shell<'w, 's> {
    screen: Res<'w, Screen>,
    swarm: SwarmScreen<'w, 's>,
    rescue: RescueScreen<'w, 's>,
    study: StudyScreen<'w>,
    what_if: ResMut<'w, WhatIf>,
    stage: Res<'w, Stage>,
    guide: Option<Res<'w, Guide>>,
    filming: Res<'w, Filming>,
    figure_dialog: ResMut<'w, FigureDialog>,
    layout: ResMut<'w, Layout>,
    preferences: Res<'w, Preferences>,
    notices: ResMut<'w, Notices>,
    outbox: ResMut<'w, Outbox>,
    help_is_open: Res<'w, HelpIsOpen>,
}

impl Shell<'_, '_> {
    pub fn ui(&mut self, ui: &mut Ui) {
        if !self.layout.prepare(ui.ctx()) {
            return;
        }
        self.layout.zoom_to_fit(ui.ctx(), self.stage.is_presenting.then_some(STAGE_SIZE));
        self.read_keys(ui);
        if self.stage.is_presenting {
            self.stage_ui(ui);
        } else {
            self.desk_ui(ui);
        }
        self.filming.ui(ui, &mut self.outbox);
        self.figure_dialog.ui(ui, &mut self.outbox);
    }

    fn read_keys(&mut self, ui: &Ui) {
        let (screen, is_presenting, is_touring) = (*self.screen, self.stage.is_presenting, self.guide.is_some());
        let has_dialog = self.filming.is_active() || self.figure_dialog.is_open();
        let is_active = |scope| match scope {
            Scope::Everywhere => true,
            _ if has_dialog => false,
            Scope::Presenting => is_presenting,
            Scope::Touring => is_touring,
            _ if is_touring => false,
            Scope::Desk => !is_presenting,
            Scope::Scenes => screen != Screen::Experiments,
            Scope::On(own) => own == screen,
            Scope::PresentingSwarm => is_presenting && screen == Screen::Swarm,
        };
        if is_presenting {
            // A slider that was clicked must not keep the clicker's keys.
            ui.memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
        }
        keys::read(ui, is_active, &mut self.outbox);
    }

    fn stage_ui(&mut self, ui: &mut Ui) {
        let outbox = &mut *self.outbox;
        if self.stage.is_blank {
            ui.painter().rect_filled(ui.max_rect(), 0, Color32::BLACK);
            return;
        }
        self.notices.errors_ui(ui);
        if let Some(guide) = &self.guide {
            return guide.ui(ui, (&mut self.swarm, &mut self.rescue), outbox);
        }
        let is_swarm = *self.screen == Screen::Swarm;
        stage::footer_ui(ui, outbox, |ui, outbox| {
            let (other, name) = if is_swarm { (Screen::Rescue, "To Rescue") } else { (Screen::Swarm, "To Swarm") };
            outbox.button(ui, stage::quiet_button(name), "Present the other scene", Command::Show(other));
            let hints = if is_swarm { SwarmScreen::STAGE_KEYS } else { RescueScreen::STAGE_KEYS };
            ui.label(theme::note(hints).size(10.0));
        });
        if is_swarm { self.swarm.stage_ui(ui, outbox) } else { self.rescue.stage_ui(ui, outbox) }
    }

    fn desk_ui(&mut self, ui: &mut Ui) {
        let (screen, outbox) = (*self.screen, &mut *self.outbox);
        accept_dropped_files(ui, outbox);
        let Self { swarm, rescue, study, what_if, .. } = self;
        MenuBar { screen, swarm, rescue, study, what_if, recent_files: &self.preferences.kept.recent_files }
            .ui(ui, outbox);
        self.notices.ui(ui, outbox);
        let regions = Regions::of(ui);
        if screen != Screen::Experiments {
            regions.left(Panel::left("settings")).show(ui, |ui| {
                what_if.switch_ui(ui, outbox);
                match (screen, what_if.shown()) {
                    (Screen::Swarm, shown) => match shown.and_then(|subject| what_if.present(subject)) {
                        Some(Setup::Evolution(tried)) => swarm.trial_settings_ui(ui, tried, outbox),
                        _ => swarm.settings_ui(ui, outbox),
                    },
                    (_, Some(Subject::Training)) => rescue.training_settings_ui(ui, outbox),
                    (_, shown) => rescue.settings_ui(ui, shown.is_none(), outbox),
                }
            });
        }
        match screen {
            Screen::Experiments => study.ui(ui, what_if, outbox),
            _ if what_if.shown().is_some() => what_if.ui(ui, regions, outbox),
            Screen::Swarm => swarm.ui(ui, regions, outbox),
            Screen::Rescue => rescue.ui(ui, regions, outbox),
        }
        if self.help_is_open.0 {
            help::ui(
                ui,
                screen,
                [SwarmScreen::ABOUT, RescueScreen::ABOUT, StudyScreen::ABOUT][screen as usize],
                outbox,
            );
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Screen>()
        .init_resource::<HelpIsOpen>()
        .add_systems(Update, apply_commands.before(Phase::Commands).after(Phase::Input));
}

/// The part that needs a real window.
pub fn drawing_plugin(app: &mut App) {
    let [red, green, blue, _] = theme::backdrop().to_array();
    app.insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
        // egui smooths its own edges.
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, Msaa::Off)))
        .add_systems(Update, title::retitle.after(Phase::Advance))
        .add_systems(EguiPrimaryContextPass, draw);
}

fn draw(mut contexts: EguiContexts, mut shell: Shell) {
    let Ok(ctx) = contexts.ctx_mut() else { return };
    let whole_window = UiBuilder::new().layer_id(LayerId::background()).max_rect(ctx.viewport_rect());
    shell.ui(&mut Ui::new(ctx.clone(), "window".into(), whole_window));
}

fn apply_commands(
    mut commands: MessageReader<Command>,
    (mut help, layout): (ResMut<HelpIsOpen>, Res<Layout>),
    (mut screen, mut opened): (ResMut<Screen>, MessageReader<Opened>),
    mut exit: MessageWriter<AppExit>,
) {
    for Opened { opening, .. } in opened.read() {
        *screen = match opening {
            Document::Swarm(_) => Screen::Swarm,
            Document::Experiment(_) | Document::SweepSet(_) => Screen::Experiments,
            Document::Tour(_) => *screen,
            Document::City(_) | Document::Recording(_) | Document::Classifiers(_) | Document::Training(_) => {
                Screen::Rescue
            }
        };
    }
    for command in commands.read() {
        match *command {
            Command::Show(shown) => *screen = shown,
            Command::ShowHelp(show) => help.0 = show,
            Command::SetTheme(theme) => layout.context().into_iter().for_each(|ctx| ctx.set_theme(theme)),
            Command::Quit => drop(exit.write(AppExit::Success)),
            _ => {}
        }
    }
}

fn accept_dropped_files(ui: &Ui, outbox: &mut Outbox) {
    let (dropped, is_hovering) = ui.input(|input| {
        (input.raw.dropped_files.last().map(|file| file.path().to_owned()), !input.raw.hovered_files.is_empty())
    });
    if let Some(path) = dropped {
        outbox.send(Command::Open(path));
    } else if is_hovering {
        let (painter, window) = (ui.ctx().layer_painter(LayerId::new(Order::Foreground, "drop".into())), ui.max_rect());
        painter.rect_filled(window, 0, theme::backdrop().faded(0.85));
        painter.text(window.center(), Align2::CENTER_CENTER, "Drop to open", theme::strong_font(24.0), theme::text());
    }
}
