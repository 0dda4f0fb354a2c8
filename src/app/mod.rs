//! The window. Only this module sees Bevy or egui.
//!
//! Panels read state and emit [`command::Command`]s; systems apply those between frames.

mod background;
mod command;
mod draft;
mod egui_repairs;
mod export;
mod file_dialogs;
mod help;
mod keys;
mod layout;
mod menu_bar;
mod notices;
mod power;
mod preferences;
mod regions;
mod rescue;
mod shell;
mod stage;
mod startup_fault;
mod study;
mod swarm;
#[cfg(test)]
mod test_window;
mod theme;
mod title;
mod what_if;
mod widgets;

use std::path::{Path, PathBuf};

use bevy::{app::TerminalCtrlCHandlerPlugin, log::LogPlugin, prelude::*, window::WindowResizeConstraints};
use bevy_egui::EguiPlugin;

use self::{background::Background, layout::Layout, notices::Notices, preferences::Preferences};
use crate::{
    Cancel, Error, Result,
    document::Document,
    evolve::{Run, Scene, store::AutosaveDirectory},
    files,
};

/// What the window opens on.
pub struct Start {
    /// With nothing, the paper scene evolves and the last run is offered back.
    pub opened: Option<(PathBuf, Document)>,
    pub seed: u64,
    pub threads: Option<usize>,
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Screen {
    #[default]
    Swarm,
    Rescue,
    Experiments,
}

/// The order of a frame's work, before the panels are drawn.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// Commands and opened files arrive.
    Input,
    Commands,
    Advance,
}

/// Opens the window, and returns when it closes.
pub fn run(start: Start) -> Result<()> {
    let home = files::get_data_directory();
    let mut layout = Layout::open(home.join("layout.ron"));
    let size = layout.window_size();
    let mut app = startup_fault::explain(|| with_window(size))?;
    let wake = power::waker(&mut app);

    // Bevy's own handler would not wake a sleeping window.
    let quit = Cancel::default();
    let (on_signal, wake_on_signal) = (quit.clone(), wake.clone());
    ctrlc::set_handler(move || {
        on_signal.cancel();
        wake_on_signal();
    })
    .map_err(|cause| Error::Failed(cause.to_string()))?;

    let background = Background::new(start.threads, wake)?;
    add_screens(&mut app, start, background.clone(), (&home, layout));
    app.add_plugins((EguiPlugin::default(), egui_repairs::plugin, shell::drawing_plugin, power::plugin));
    app.add_systems(First, move |mut exit: MessageWriter<AppExit>| {
        if quit.is_cancelled() {
            exit.write(AppExit::Success);
        }
    });
    let exit = app.run();
    background.wind_down();
    match exit {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => {
            Err(Error::Failed("the graphics driver failed; the next start offers the run back".into()))
        }
    }
}

fn with_window([width, height]: [f32; 2]) -> App {
    let window = Window {
        title: "ruleswarm".to_owned(),
        name: Some("ruleswarm".to_owned()),
        resolution: (width.clamp(960.0, 8192.0) as u32, height.clamp(600.0, 8192.0) as u32).into(),
        resize_constraints: WindowResizeConstraints { min_width: 960.0, min_height: 600.0, ..default() },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { filter: "error,rfd=off".to_owned(), ..default() })
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins);
    app
}

/// Everything but the window itself, so that tests can drive it.
fn add_screens(app: &mut App, start: Start, background: Background, (home, layout): (&Path, Layout)) {
    let (recovery, mut notices) = (AutosaveDirectory::new(home.join("runs")), Notices::default());
    let mut preferences = Preferences::open(home, &mut notices);
    start.opened.iter().for_each(|(path, _)| preferences.note_recent(path));
    if let Some(last) = recovery.list_runs().into_iter().next().filter(|_| start.opened.is_none()) {
        notices.offer(last);
    }
    app.insert_resource(notices)
        .insert_resource(preferences)
        .insert_resource(layout)
        .insert_resource(background.clone())
        .configure_sets(Update, (Phase::Input, Phase::Commands, Phase::Advance).chain())
        .add_systems(Update, preferences::keep.after(Phase::Advance))
        .add_plugins((command::plugin, file_dialogs::plugin, shell::plugin, export::plugin, stage::plugin));
    let paper = Run::new(Scene::default(), start.seed).expect("the defaults are sound");
    rescue::install(app, start.seed, home.join("trainings"), background.clone());
    study::install(app, home.join("sweeps"), background.clone());
    what_if::install(app, &home.join("settings"), &background);
    swarm::install(app, paper, background, recovery);
    if let Some((path, opening)) = start.opened {
        app.world_mut().write_message(file_dialogs::Opened { path, opening });
    }
}
