//! The whole app without a window or a GPU, driven through egui_kittest on a hand-cranked clock.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use bevy::{ecs::system::SystemState, prelude::*, time::TimeUpdateStrategy};
use egui_kittest::{Harness, kittest::Queryable};

use super::{
    Start,
    background::Background,
    command::{Command, Outbox},
    layout::Layout,
    shell::Shell,
};
use crate::{
    document::Document,
    evolve::{Run, store::SwarmDocument},
};

pub struct TestWindow(pub Harness<'static, App>);

impl TestWindow {
    /// Opens on `run`, or as with no argument, keeping runs under `home`.
    pub fn open(run: Option<Run>, home: &Path) -> Self {
        let mut app = App::new();
        app.add_plugins(MinimalPlugins).insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
        let opened = run.map(|run| ("run.ron".into(), Document::Swarm(Box::new(SwarmDocument::Run(run)))));
        let start = Start { opened, seed: 1, threads: None };
        let layout = Layout::open(home.join("layout.ron"));
        super::add_screens(&mut app, start, Background::new(None, || ()).unwrap(), (home, layout));
        let frame = move |ui: &mut egui::Ui, app: &mut App| {
            app.update();
            SystemState::<Shell>::new(app.world_mut()).get_mut(app.world_mut()).unwrap().ui(ui);
        };
        let mut window = Self(Harness::builder().with_size([1280.0, 800.0]).build_ui_state(frame, app));
        window.settle();
        window
    }

    pub fn resource<T: Resource>(&self) -> &T {
        self.0.state().world().resource()
    }

    /// Lets what was just done take effect and be drawn.
    pub fn settle(&mut self) {
        self.0.run_steps(4);
    }

    pub fn send(&mut self, command: impl Into<Command>) {
        self.0.state_mut().world_mut().resource_mut::<Outbox>().send(command);
        self.settle();
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.0.get_by_label_contains(label).click();
        self.settle();
    }

    pub fn click_at(&mut self, pos: egui::Pos2) {
        self.drag(egui::PointerButton::Primary, pos, pos);
    }

    pub fn drag(&mut self, button: egui::PointerButton, from: egui::Pos2, to: egui::Pos2) {
        for (pos, pressed) in [(from, true), (to, false)] {
            self.0.hover_at(pos);
            self.0.event(egui::Event::PointerButton { pos, button, pressed, modifiers: egui::Modifiers::NONE });
        }
        self.settle();
    }

    pub fn press(&mut self, key: egui::Key) {
        self.0.key_press(key);
        self.settle();
    }

    /// Replaces the contents of a text or number field.
    #[track_caller]
    pub fn type_into(&mut self, label: &str, text: &str) {
        self.0.get_by_label(label).focus();
        self.settle();
        self.0.event(egui::Event::Text(text.to_owned()));
        self.press(egui::Key::Enter);
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// Draws frames until `text` is on screen. The deadline only turns a hang into a failure.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !self.shows(text) {
            assert!(Instant::now() < deadline, "{text:?} never appeared");
            std::thread::sleep(Duration::from_millis(2));
            self.0.step();
        }
        // A panel that has just appeared takes a frame to find its size.
        self.0.run_steps(2);
    }
}
