//! Every key, and where it works.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};

use super::{
    Screen,
    command::{Command, Outbox},
    export::Shot,
    rescue::RescueCommand,
    study::StudyCommand,
    swarm::{Headline, SwarmCommand},
    widgets::TimelineCommand,
};

/// Where a key works. The sheet lists them in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Everywhere,
    /// Not in a presentation.
    Desk,
    /// On the Swarm and the Rescue screen.
    Scenes,
    On(Screen),
    Presenting,
    PresentingSwarm,
    Touring,
}

pub struct Binding {
    pub scope: Scope,
    pub shortcut: KeyboardShortcut,
    command: Command,
    /// What the sheet calls it. Neighbours of one name share a line.
    pub name: &'static str,
}

const fn bind(scope: Scope, modifiers: Modifiers, key: Key, command: Command, name: &'static str) -> Binding {
    Binding { scope, shortcut: KeyboardShortcut::new(modifiers, key), command, name }
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CONTROL: Modifiers = Modifiers::COMMAND;
const SWARM: Scope = Scope::On(Screen::Swarm);
const RESCUE: Scope = Scope::On(Screen::Rescue);

#[rustfmt::skip]
pub static BINDINGS: &[Binding] = {
    use Command::*;
    use Scope::*;
    &[
        bind(Everywhere, CONTROL, Key::Q, Quit, "Quit"),
        bind(Desk, CONTROL, Key::O, Browse, "Open a file"),
        bind(Desk, CONTROL, Key::Num1, Show(Screen::Swarm), "Swarm, Rescue, Experiments"),
        bind(Desk, CONTROL, Key::Num2, Show(Screen::Rescue), "Swarm, Rescue, Experiments"),
        bind(Desk, CONTROL, Key::Num3, Show(Screen::Experiments), "Swarm, Rescue, Experiments"),
        bind(Desk, CONTROL, Key::P, Shoot(Shot::View), "Export the view as PNG"),
        bind(Desk, PLAIN, Key::F5, Present(true), "Present"),
        bind(Desk, PLAIN, Key::F1, ShowHelp(true), "This sheet"),
        bind(Scenes, PLAIN, Key::Space, PauseOrResumeAll, "Pause or resume everything"),
        bind(Scenes, PLAIN, Key::P, Timeline(TimelineCommand::PlayOrPause), "Play or pause"),
        bind(Scenes, PLAIN, Key::ArrowLeft, Timeline(TimelineCommand::Step(-1)), "Step back, forward"),
        bind(Scenes, PLAIN, Key::ArrowRight, Timeline(TimelineCommand::Step(1)), "Step back, forward"),
        bind(Scenes, CONTROL, Key::G, Shoot(Shot::Film), "Export as GIF"),
        bind(Scenes, PLAIN, Key::F, FitView, "Fit the view"),
        bind(Scenes, CONTROL, Key::Z, Travel(-1), "Undo"),
        bind(Scenes, CONTROL, Key::Y, Travel(1), "Redo"),
        bind(Scenes, CONTROL.plus(SHIFT), Key::Z, Travel(1), "Redo"),
        bind(SWARM, PLAIN, Key::E, Swarm(SwarmCommand::RunOrPause), "Run or pause evolution"),
        bind(SWARM, PLAIN, Key::G, Swarm(SwarmCommand::OneGeneration), "One generation"),
        bind(SWARM, CONTROL, Key::R, Swarm(SwarmCommand::Restart), "Restart with the same seed"),
        bind(SWARM, CONTROL, Key::N, Swarm(SwarmCommand::NewSeed), "Restart with a new seed"),
        bind(SWARM, PLAIN, Key::Delete, Swarm(SwarmCommand::DestroySelected), "Destroy the selected MAV"),
        bind(SWARM, CONTROL, Key::S, Swarm(SwarmCommand::SaveRun), "Save the run"),
        bind(RESCUE, CONTROL, Key::N, Rescue(RescueCommand::NewSeed), "Play the next seed"),
        bind(RESCUE, CONTROL, Key::S, Rescue(RescueCommand::SaveRecording), "Save the recording"),
        bind(RESCUE, CONTROL, Key::T, Rescue(RescueCommand::ResumeTraining), "Go on with the training"),
        bind(On(Screen::Experiments), CONTROL, Key::R, Study(StudyCommand::Run), "Run the experiment"),
        bind(On(Screen::Experiments), CONTROL, Key::S, Study(StudyCommand::SaveExperiment), "Save the experiment"),
        bind(Presenting, PLAIN, Key::PageUp, Slide(-1), "Back, forward"),
        bind(Presenting, PLAIN, Key::PageDown, Slide(1), "Back, forward"),
        bind(Presenting, PLAIN, Key::B, Blank, "Blank the screen"),
        bind(Presenting, PLAIN, Key::Period, Blank, "Blank the screen"),
        bind(Presenting, PLAIN, Key::Escape, Present(false), "Leave"),
        bind(PresentingSwarm, PLAIN, Key::W, Swarm(SwarmCommand::Nudge(Headline::Wildcards, 1)), "More, fewer wildcards"),
        bind(PresentingSwarm, SHIFT, Key::W, Swarm(SwarmCommand::Nudge(Headline::Wildcards, -1)), "More, fewer wildcards"),
        bind(PresentingSwarm, PLAIN, Key::S, Swarm(SwarmCommand::Nudge(Headline::Parsimony, 1)), "More, less parsimony"),
        bind(PresentingSwarm, SHIFT, Key::S, Swarm(SwarmCommand::Nudge(Headline::Parsimony, -1)), "More, less parsimony"),
        bind(PresentingSwarm, PLAIN, Key::C, Swarm(SwarmCommand::Nudge(Headline::Crossover, 1)), "The other crossover"),
        bind(Touring, PLAIN, Key::ArrowLeft, Slide(-1), "Back, forward in a tour"),
        bind(Touring, PLAIN, Key::ArrowRight, Slide(1), "Back, forward in a tour"),
        bind(Touring, PLAIN, Key::Space, HoldTour, "Stay at this stop"),
    ]
};

/// Sends the commands whose keys were pressed. Plain keys, and undoing, belong to a focused widget.
pub fn read(ui: &Ui, is_active: impl Fn(Scope) -> bool, outbox: &mut Outbox) {
    let is_typing = ui.ctx().egui_wants_keyboard_input();
    // egui lets a shortcut match with Shift held as well, so those that need it go first.
    let with_shift = |shift: bool| BINDINGS.iter().filter(move |binding| binding.shortcut.modifiers.shift == shift);
    for Binding { scope, shortcut, command, .. } in with_shift(true).chain(with_shift(false)) {
        let is_free = !is_typing || shortcut.modifiers.command && !matches!(command, Command::Travel(_));
        if is_active(*scope) && is_free && ui.input_mut(|input| input.consume_shortcut(shortcut)) {
            outbox.send(command.clone());
        }
    }
}

pub fn key_name(ui: &Ui, command: &Command) -> Option<String> {
    BINDINGS
        .iter()
        .find(|binding| binding.command == *command)
        .map(|binding| ui.ctx().format_shortcut(&binding.shortcut))
}
