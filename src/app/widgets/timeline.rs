//! Playing a recording: play, pause, step, speed and scrubber.

use egui::{Align, ComboBox, Layout, Rect, Slider, Ui, WidgetInfo, vec2};
use egui_phosphor::fill as icon;

use crate::app::{
    command::{Command, Outbox},
    theme,
};

const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimelineCommand {
    PlayOrPause,
    Step(isize),
    Seek(usize),
    SetSpeed(f32),
}

impl From<TimelineCommand> for Command {
    fn from(command: TimelineCommand) -> Self {
        Self::Timeline(command)
    }
}

/// A place in a recording, and how it moves.
pub struct Timeline {
    pub playing: bool,
    /// In steps. Past `end` it counts the time spent resting on the last frame.
    position: f32,
    end: usize,
    speed: f32,
    steps_a_second: f32,
}

impl Timeline {
    pub fn new(steps_a_second: f32) -> Self {
        Self { playing: true, position: 0.0, end: 0, speed: 1.0, steps_a_second }
    }

    /// Goes to the start of a recording whose last step is `end`.
    pub fn rewind(&mut self, end: usize) {
        (self.position, self.end) = (0.0, end);
    }

    pub fn advance(&mut self, seconds: f32) {
        if self.playing {
            self.position += seconds * self.speed * self.steps_a_second;
        }
    }

    pub fn end(&self) -> usize {
        self.end
    }

    pub fn steps_a_second(&self) -> f32 {
        self.steps_a_second
    }

    /// The last whole step.
    pub fn step(&self) -> usize {
        (self.position as usize).min(self.end)
    }

    /// The step after that, and how far toward it things have glided. Paused, they stand on a step.
    pub fn toward_next(&self) -> (usize, f32) {
        ((self.step() + 1).min(self.end), if self.playing { self.position.fract() } else { 0.0 })
    }

    /// Whether it has rested on the last frame for `seconds` of play at normal speed.
    pub fn has_rested(&self, seconds: f32) -> bool {
        self.position >= self.end as f32 + seconds * self.steps_a_second * self.speed.min(1.0)
    }

    pub fn apply(&mut self, command: TimelineCommand) {
        match command {
            TimelineCommand::PlayOrPause => self.playing = !self.playing,
            TimelineCommand::Step(steps) => self.apply(TimelineCommand::Seek(self.step().saturating_add_signed(steps))),
            TimelineCommand::Seek(step) => (self.position, self.playing) = (step.min(self.end) as f32, false),
            TimelineCommand::SetSpeed(speed) => self.speed = speed,
        }
    }

    /// The controls on one line; `what` is played and counted in `unit`s. Returns the scrubber's rail.
    pub fn ui(&self, ui: &mut Ui, what: &str, unit: &str, outbox: &mut Outbox) -> Rect {
        let controls = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let (symbol, verb) = if self.playing { (icon::PAUSE, "Pause") } else { (icon::PLAY, "Play") };
            outbox.icon_button(ui, symbol, &format!("{verb} the {what}"), TimelineCommand::PlayOrPause);
            outbox.icon_button(ui, icon::SKIP_BACK, "Step back", TimelineCommand::Step(-1));
            outbox.icon_button(ui, icon::SKIP_FORWARD, "Step forward", TimelineCommand::Step(1));
            ui.add_space(4.0);
            let rest = |ui: &mut Ui| {
                self.speed_ui(ui, outbox);
                let count = theme::note(format!("{unit} {} of {}", self.step(), self.end));
                ui.add_sized(vec2(108.0, 22.0), egui::Label::new(count));
                self.scrubber_ui(ui, unit, outbox)
            };
            ui.with_layout(Layout::right_to_left(Align::Center), rest).inner
        };
        ui.horizontal(controls).inner
    }

    fn speed_ui(&self, ui: &mut Ui, outbox: &mut Outbox) {
        let speeds = ComboBox::from_id_salt("speed").width(62.0).selected_text(format!("{}×", self.speed));
        let response = speeds.show_ui(ui, |ui| {
            for speed in SPEEDS {
                if ui.selectable_label(speed == self.speed, format!("{speed}×")).clicked() {
                    outbox.send(TimelineCommand::SetSpeed(speed));
                }
            }
        });
        response.response.on_hover_text("Playing speed");
    }

    fn scrubber_ui(&self, ui: &mut Ui, unit: &str, outbox: &mut Outbox) -> Rect {
        ui.spacing_mut().slider_width = ui.available_width();
        let mut step = self.step();
        let response = ui.add(Slider::new(&mut step, 0..=self.end).show_value(false).smart_aim(false));
        response.widget_info(|| WidgetInfo::slider(true, step as f64, unit));
        if response.changed() {
            outbox.send(TimelineCommand::Seek(step));
        }
        theme::slider_rail(response.rect)
    }
}
