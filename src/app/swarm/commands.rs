//! What can be asked of the Swarm screen, and doing it.

use bevy::prelude::*;

use super::{
    Evolution, Headline, Playback, SwarmView, appraisal::Appraisal, entities::MavId, playback::Subject, worker::Pace,
};
use crate::{
    app::{Screen, command::Command, draft::Draft, export::Shot, notices::Notices, stage::Guide},
    evolve::{Run, Scene},
    swarm::{Team, TickPoint},
};

#[derive(Clone, Debug, PartialEq)]
pub enum SwarmCommand {
    RunOrPause,
    OneGeneration,
    Restart,
    NewSeed,
    RestartWithSeed(u64),
    SetPace(Pace),
    /// Take these settings, as far as a run in progress can.
    Tune(Box<Scene>),
    /// The same, and see that it shows at once: convert the wildcards, and run on.
    TuneOnStage(Box<Scene>),
    /// Move a headline setting to its next value up (1) or down (-1), on stage.
    Nudge(Headline, isize),
    ConvertWildcards,
    /// Fly each new champion.
    FollowLatest,
    /// Fly one generation's champion, in fresh trials or in one of those that scored it.
    Fly {
        generation: u32,
        scoring_trial: Option<u32>,
    },
    /// Fly rules under a name, in a scene of their own or in the run's.
    FlyGuest(String, Team, Option<Box<Scene>>),
    Simplify,
    ShowCarryOver(bool),
    DrawMission(bool),
    EditCopy(Team),
    /// Edit these rules by hand, and fly them.
    SetOwnRules(Draft),
    InsertOwnRules,
    Select(Option<MavId>),
    /// Hold the flight while a MAV is dragged.
    Lift(MavId),
    /// Put a MAV down at a place, or destroy it.
    Intervene(MavId, Option<TickPoint>),
    DestroySelected,
    SaveRun,
    SaveScene,
    SaveRules,
    SaveGenerations,
}

impl From<SwarmCommand> for Command {
    fn from(command: SwarmCommand) -> Self {
        Self::Swarm(command)
    }
}

pub fn apply_commands(
    mut commands: MessageReader<Command>,
    (mut evolution, mut playback, mut view): (ResMut<Evolution>, ResMut<Playback>, ResMut<SwarmView>),
    (screen, guide): (Res<Screen>, Option<Res<Guide>>),
    mut notices: ResMut<Notices>,
) {
    for command in commands.read() {
        match command {
            Command::PauseOrResumeAll | Command::Timeline(_) | Command::FitView | Command::Slide(_)
                if *screen != Screen::Swarm => {}
            Command::PauseOrResumeAll => {
                let resume = !evolution.is_running() && !playback.timeline.playing;
                playback.timeline.playing = resume;
                evolution.set_running(resume);
            }
            Command::Timeline(command) => playback.timeline.apply(*command),
            Command::Slide(steps) if guide.is_none() => playback.step_through_milestones(*steps, evolution.run()),
            Command::FitView => view.viewport = default(),
            Command::Present(true) => {
                playback.selected = None;
                playback.show_latest_unless_editing();
            }
            Command::Shoot(Shot::Film) => playback.selected = None,
            &Command::Swarm(SwarmCommand::DrawMission(is_drawing)) => {
                view.mission_editor = is_drawing.then(default);
                let run = evolution.run();
                if !is_drawing && !run.scene_at(run.next_generation().saturating_sub(1)).has_same_mission(run.scene()) {
                    evolution.carry_out();
                    playback.show_latest_unless_editing();
                }
            }
            Command::Swarm(command) => drop(notices.report(apply(command, &mut evolution, &mut playback))),
            _ => {}
        }
    }
}

fn apply(command: &SwarmCommand, evolution: &mut Evolution, playback: &mut Playback) -> crate::Result<()> {
    use SwarmCommand::*;
    match *command {
        RunOrPause => evolution.run_or_pause(),
        OneGeneration => evolution.one_generation(),
        Restart => return apply(&RestartWithSeed(evolution.run().seed()), evolution, playback),
        NewSeed => return apply(&RestartWithSeed(evolution.run().seed().wrapping_add(1)), evolution, playback),
        RestartWithSeed(seed) => {
            evolution.replace(Run::new(evolution.settings().clone(), seed)?, None);
            playback.start_over();
        }
        SetPace(pace) => evolution.set_pace(pace),
        Tune(ref settings) => evolution.tune(Scene::clone(settings)),
        TuneOnStage(ref settings) => {
            let has_new_ratio = settings.evolution.wildcard_ratio != evolution.settings().evolution.wildcard_ratio;
            evolution.tune(Scene::clone(settings));
            if !evolution.is_running() {
                evolution.run_or_pause();
            }
            if has_new_ratio {
                evolution.convert_wildcards();
            }
            playback.show(Subject::Latest);
        }
        Nudge(headline, steps) => {
            return apply(
                &TuneOnStage(headline.nudged(evolution.settings().clone(), steps).into()),
                evolution,
                playback,
            );
        }
        ConvertWildcards => evolution.convert_wildcards(),
        FollowLatest => playback.show(Subject::Latest),
        Fly { generation, scoring_trial } => playback.show(Subject::Champion { generation, scoring_trial }),
        FlyGuest(ref name, ref rules, ref scene) => {
            let origin = scene.as_deref().map(|scene| Box::new((scene.clone(), evolution.run().seed())));
            playback.show(Subject::Guest { name: name.clone(), rules: rules.clone(), origin })
        }
        Select(mav) => playback.selected = mav,
        Lift(mav) => (playback.lifted, playback.selected) = (Some(mav), Some(mav)),
        Intervene(mav, place) => playback.intervene(mav, place),
        DestroySelected => playback.selected.into_iter().for_each(|mav| playback.intervene(mav, None)),
        // These have systems of their own.
        SetOwnRules(_) | EditCopy(_) | InsertOwnRules | Simplify | ShowCarryOver(_) | DrawMission(_) => {}
        SaveRun | SaveScene | SaveRules | SaveGenerations => {}
    }
    Ok(())
}

pub fn appraise(
    mut commands: MessageReader<Command>,
    (mut appraisal, mut playback, mut notices): (ResMut<Appraisal>, ResMut<Playback>, ResMut<Notices>),
    evolution: Res<Evolution>,
) {
    let (show, seed) = (playback.current().cloned(), evolution.run().seed());
    let act = show.as_ref().map(|show| show.featured());
    for command in commands.read() {
        match (command, act) {
            (Command::Swarm(SwarmCommand::Simplify), Some(act)) => appraisal.simplify_or_stop(act, seed),
            (Command::Swarm(SwarmCommand::ShowCarryOver(true)), Some(act)) => appraisal.carry_over(act, seed),
            (Command::Swarm(SwarmCommand::ShowCarryOver(false)), _) => appraisal.carry_over = None,
            _ => {}
        }
    }
    if let Some(before_and_after) = notices.report(appraisal.catch_up(act, seed)).flatten() {
        playback.show(Subject::LineUp(before_and_after));
    }
}
