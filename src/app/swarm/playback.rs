//! Which flight is on screen, and where in it we are.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::Resource;

use super::{
    entities::MavId,
    show::{Billing, Part, Show},
};
use crate::{
    Key, Result, StreamPurpose,
    app::{
        background::{Background, Task},
        widgets::Timeline,
    },
    evolve::{Run, Scene},
    study::tour::ComputedSwarm,
    swarm::{FRESH_TRIALS, Intervention, Team, TickPoint},
};

const STEPS_A_SECOND: f32 = 22.0;
/// How long the last frame of a flight stays before the next begins.
const REST_SECONDS: f32 = 1.0;
/// The champions that a clicker steps through, before the latest.
const MILESTONES: [u32; 4] = [0, 10, 50, 200];

/// Whose flights to show.
#[derive(Clone)]
pub enum Subject {
    Latest,
    Champion {
        generation: u32,
        scoring_trial: Option<u32>,
    },
    /// Rules from a file or from the population. Without a scene and a seed of their own, they have the run's.
    Guest {
        name: String,
        rules: Team,
        origin: Option<Box<(Scene, u64)>>,
    },
    /// The rules that are being edited.
    Own(Team),
    /// Swarms that have nothing to do with the run.
    LineUp(Vec<Part>),
}

#[derive(Resource)]
pub struct Playback {
    pub timeline: Timeline,
    pub selected: Option<MavId>,
    /// The MAV that is being dragged. The flight waits for it.
    pub lifted: Option<MavId>,
    subject: Subject,
    show: Option<Arc<Show>>,
    /// Whether the next show is due without waiting for this one to end.
    is_outdated: bool,
    recording: Option<Task<Option<Show>>>,
    /// What is to be done to the show, each with the side that it is done to.
    interventions: VecDeque<(usize, Intervention)>,
    /// Whether `recording` is this show with one of those, and so goes on from the present step.
    is_amending: bool,
    /// Counts flights, so that each has another start.
    flights: u64,
    background: Background,
}

impl Playback {
    pub fn new(background: Background) -> Self {
        Self {
            timeline: Timeline::new(STEPS_A_SECOND),
            selected: None,
            lifted: None,
            subject: Subject::Latest,
            show: None,
            is_outdated: true,
            recording: None,
            interventions: VecDeque::new(),
            is_amending: false,
            flights: 0,
            background,
        }
    }

    pub fn current(&self) -> Option<&Arc<Show>> {
        self.show.as_ref()
    }

    pub fn follows_latest(&self) -> bool {
        matches!(self.subject, Subject::Latest)
    }

    pub fn is_editing(&self) -> bool {
        matches!(self.subject, Subject::Own(_))
    }

    /// Flies `subject` from now on.
    pub fn show(&mut self, subject: Subject) {
        (self.subject, self.is_outdated, self.recording, self.is_amending) = (subject, true, None, false);
        self.interventions.clear();
        self.timeline.playing = true;
    }

    pub fn show_line_up(&mut self, contenders: Vec<ComputedSwarm>) {
        let part = |ComputedSwarm { name, scene, rules, .. }| Part { title: name, is_baseline: false, scene, rules };
        self.show(Subject::LineUp(contenders.into_iter().map(part).collect()));
    }

    /// Goes round the champions of a few generations and the latest.
    pub fn step_through_milestones(&mut self, steps: isize, run: &Run) {
        let reached = MILESTONES.partition_point(|&generation| generation + 1 < run.next_generation());
        let place = match self.subject {
            Subject::Champion { generation, .. } => MILESTONES.partition_point(|&milestone| milestone < generation),
            _ => reached,
        };
        let next = MILESTONES[..reached].get((place as isize + steps).rem_euclid(reached as isize + 1) as usize);
        self.show(next.map_or(Subject::Latest, |&generation| Subject::Champion { generation, scoring_trial: None }));
    }

    /// For when the run is replaced.
    pub fn start_over(&mut self) {
        self.show_latest_unless_editing();
        (self.show, self.selected, self.flights) = (None, None, 0);
    }

    pub fn show_latest_unless_editing(&mut self) {
        self.show(if self.is_editing() { self.subject.clone() } else { Subject::Latest });
    }

    /// Puts a MAV down at `place`, or destroys it, at the present step. The others answer from there on.
    pub fn intervene(&mut self, mav: MavId, place: Option<TickPoint>) {
        self.lifted = None;
        self.interventions.push_back((
            mav.side,
            Intervention { step: self.timeline.step() as u32, mav_index: mav.index, destination: place },
        ));
    }

    pub fn advance(&mut self, seconds: f32, run: &Run) -> Result<()> {
        if self.lifted.is_none() && !self.is_amending && self.interventions.is_empty() {
            self.timeline.advance(seconds);
        }
        // A change to the world shows at once, and so does a run's last champion.
        let due_scene = match self.subject {
            Subject::Own(_) | Subject::Guest { origin: None, .. } => Some(run.scene().clone()),
            Subject::Latest => run.history().last().map(|latest| run.scene_at(latest.number)),
            _ => None,
        };
        if let (Some(scene), Some(show)) = (due_scene, &self.show) {
            let is_behind_the_end = self.follows_latest()
                && run.is_finished()
                && self.timeline.playing
                && show.generation() != Some(run.next_generation() - 1);
            self.is_outdated |=
                self.recording.is_none() && (is_behind_the_end || !show.featured().scene.has_same_mission(&scene));
        }
        if let Some(outcome) = Task::finish(&mut self.recording) {
            let was_amending = std::mem::take(&mut self.is_amending);
            if let Some(show) = outcome.inspect_err(|_| self.timeline.playing = false)? {
                if !was_amending {
                    self.timeline.rewind(show.steps());
                    self.interventions.clear();
                }
                self.selected
                    .take_if(|mav| show.acts.get(mav.side).is_none_or(|act| mav.index >= act.scene.mav.count as usize));
                self.show = Some(Arc::new(show));
                // So that its fresh score is asked for, even if nothing else moves.
                self.background.wake();
            }
        }
        if self.recording.is_some() {
            return Ok(());
        }
        if let (Some((side, intervention)), Some(show)) = (self.interventions.pop_front(), self.show.clone()) {
            self.recording =
                Some(self.background.spawn(move |_, cancel| Show::clone(&show).after(side, intervention, cancel)));
            self.is_amending = true;
        } else if (self.is_outdated || self.timeline.playing && self.timeline.has_rested(REST_SECONDS))
            && let Some((parts, billing, key)) = self.plan(run)
        {
            let record = move |background: &Background, cancel: &_| {
                background.compute(|| Show::record(parts, billing, key, cancel))
            };
            (self.recording, self.is_outdated, self.flights) =
                (Some(self.background.spawn(record)), false, self.flights + 1);
        }
        Ok(())
    }

    /// What to fly next. `None` while the run has yet to make it.
    fn plan(&self, run: &Run) -> Option<(Vec<Part>, Billing, Key)> {
        let fresh_key = Key::new(run.seed(), StreamPurpose::Fresh).child(self.flights % u64::from(FRESH_TRIALS));
        let champion_of = |generation: u32, scoring_trial: Option<u32>| {
            let champion = &run.history().get(generation as usize)?.champion;
            let key =
                scoring_trial.and_then(|trial| champion.derive_trial_keys().nth(trial as usize)).unwrap_or(fresh_key);
            let billing = Billing::Champion { generation, scoring_trial };
            Some((
                format!("Champion of generation {generation}"),
                champion.rules.clone(),
                run.scene_at(generation),
                billing,
                key,
            ))
        };
        let guest = |name: &str, rules: &Team, (scene, seed)| {
            (name.to_owned(), rules.clone(), scene, Billing::Guest { seed }, fresh_key)
        };
        let present = (run.scene().clone(), run.seed());
        let (title, rules, scene, billing, key) = match &self.subject {
            Subject::LineUp(parts) => return Some((parts.clone(), Billing::Guest { seed: run.seed() }, fresh_key)),
            Subject::Latest => champion_of(run.history().last()?.number, None)?,
            Subject::Champion { generation, scoring_trial } => champion_of(*generation, *scoring_trial)?,
            Subject::Guest { name, rules, origin } => guest(name, rules, origin.as_deref().cloned().unwrap_or(present)),
            Subject::Own(rules) => guest("Your rules", rules, present),
        };
        let baseline = run.history().first()?.typical.iter().map(|typical| Part {
            title: "Typical of generation 0".to_owned(),
            is_baseline: true,
            scene: scene.clone(),
            rules: typical.rules.clone().into(),
        });
        Some((
            baseline.chain([Part { title, is_baseline: false, scene: scene.clone(), rules }]).collect(),
            billing,
            key,
        ))
    }
}
