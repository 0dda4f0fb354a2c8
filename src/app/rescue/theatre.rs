//! Which disaster is on screen. Any change plays it anew in the background, which takes a moment.

use std::sync::Arc;

use bevy::prelude::Resource;

use super::replay::Replay;
use crate::{
    Error, Result,
    app::{
        background::{Background, Task},
        widgets::{Timeline, TimelineCommand},
    },
    rescue::{
        BUILT_IN_CITIES, CityScene, RescueSettings,
        disaster::PersonId,
        dispatch::Method,
        recording::Recording,
        training::{self, ClassifierSet},
    },
};

const CYCLES_A_SECOND: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Person(PersonId),
    Decision(usize),
}

/// A disaster that has been played, and again by the rival, with the scene that it came from unless it was a file.
type Staged = (Option<CityScene>, Replay, Option<Replay>);

#[derive(Resource)]
pub struct Theatre {
    pub timeline: Timeline,
    selection: Option<Selection>,
    /// `None` while a recording from a file is shown.
    scene: Option<CityScene>,
    /// As the user has set them; the scene catches up.
    settings: RescueSettings,
    seed: u64,
    method: Method,
    /// Plays the same disaster beside `method`.
    rival: Option<Method>,
    /// For both. With none, the fixed rules send the brigades.
    fire_chief: Option<Method>,
    /// The rules that were last opened or replayed from a checkpoint, which stay on offer.
    own_rules: Option<Method>,
    replay: Option<Arc<Replay>>,
    rival_replay: Option<Arc<Replay>>,
    staging: Option<Task<Result<Option<Staged>>>>,
    /// Whether the next replay goes on from the present cycle, so that two can be compared.
    keeps_place: bool,
    background: Background,
}

impl Theatre {
    pub fn new(seed: u64, background: Background) -> Self {
        Self {
            timeline: Timeline::new(CYCLES_A_SECOND),
            selection: None,
            scene: None,
            settings: RescueSettings::default(),
            seed,
            method: Method::load_shipped(training::TrainingTask::Extended),
            rival: None,
            fire_chief: None,
            own_rules: None,
            replay: None,
            rival_replay: None,
            staging: None,
            keeps_place: false,
            background,
        }
    }

    pub fn replay(&self) -> Option<&Arc<Replay>> {
        self.replay.as_ref()
    }

    /// The replay, and the rival's.
    pub fn replays(&self) -> [Option<&Arc<Replay>>; 2] {
        [self.replay.as_ref(), self.rival_replay.as_ref()]
    }

    pub fn rival(&self) -> Option<&Method> {
        self.rival.as_ref()
    }

    pub fn fire_chief(&self) -> Option<&Method> {
        self.fire_chief.as_ref()
    }

    pub fn own_rules(&self) -> Option<&Method> {
        self.own_rules.as_ref()
    }

    pub fn scene(&self) -> Option<&CityScene> {
        self.scene.as_ref()
    }

    pub fn settings(&self) -> &RescueSettings {
        &self.settings
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn method(&self) -> &Method {
        &self.method
    }

    /// The dispatcher together with the fire chief.
    pub fn whole_method(&self) -> Method {
        let pair = |chief: &Method| Method::WithFireChief(Box::new((self.method.clone(), chief.clone())));
        self.fire_chief.as_ref().map_or_else(|| self.method.clone(), pair)
    }

    /// Takes effect at the next change.
    pub fn set_whole_method(&mut self, method: Method) {
        (self.method, self.fire_chief) = match method {
            Method::WithFireChief(both) => (both.0, Some(both.1)),
            alone => (alone, None),
        };
    }

    /// Goes over to other settings, at the present cycle.
    pub fn adopt(&mut self, scene: CityScene, method: Option<Method>) {
        method.into_iter().for_each(|method| self.set_whole_method(method));
        (self.settings, self.scene) = (*scene.settings(), Some(scene));
        self.restage(true);
    }

    pub fn selection(&self) -> Option<Selection> {
        self.selection
    }

    pub fn is_staging(&self) -> bool {
        self.staging.is_some()
    }

    pub fn control(&mut self, command: TimelineCommand) {
        if command == TimelineCommand::PlayOrPause && !self.timeline.playing && self.timeline.has_rested(0.0) {
            self.timeline.apply(TimelineCommand::Seek(0));
        }
        self.timeline.apply(command);
    }

    /// Selecting a decision goes to its cycle.
    pub fn select(&mut self, selection: Option<Selection>) {
        self.selection = selection;
        if let (Some(Selection::Decision(index)), Some(replay)) = (selection, &self.replay) {
            self.timeline.apply(TimelineCommand::Seek(replay.recording.decisions[index].cycle as usize));
        }
    }

    pub fn open_city(&mut self, scene: CityScene) {
        self.settings = *scene.settings();
        self.scene = Some(scene);
        self.restage(false);
    }

    pub fn open_recording(&mut self, recording: Arc<Recording>) {
        (self.scene, self.seed, self.settings, self.keeps_place) = (None, recording.seed, recording.settings, false);
        self.staging = Some(self.background.spawn(|_, _| Ok(Some((None, Replay::new(recording), None)))));
    }

    pub fn set_seed(&mut self, seed: u64) {
        if self.scene.is_some() {
            self.seed = seed;
            self.restage(false);
        }
    }

    pub fn set_method(&mut self, method: Method) {
        self.method = method;
        self.restage(true);
    }

    pub fn set_rival(&mut self, rival: Option<Method>) {
        self.rival = rival;
        self.restage(true);
    }

    pub fn set_fire_chief(&mut self, chief: Option<Method>) {
        self.fire_chief = chief;
        self.restage(true);
    }

    pub fn use_rules(&mut self, name: String, rules: Arc<ClassifierSet>) {
        let is_for_fires = rules.settings.task == training::TrainingTask::Fire;
        let method = Method::Learned(name, rules);
        if is_for_fires {
            self.fire_chief = Some(method);
        } else {
            (self.method, self.own_rules) = (method.clone(), Some(method));
        }
        self.restage(false);
    }

    pub fn tune(&mut self, settings: RescueSettings) {
        self.settings = settings;
        self.restage(true);
    }

    fn restage(&mut self, keeps_place: bool) {
        let Some(scene) = self.scene.clone() else { return };
        let (settings, seed, method) = (self.settings, self.seed, self.method.clone());
        let (rival, chief) = (self.rival.clone(), self.fire_chief.clone());
        self.keeps_place = keeps_place && self.replay.is_some();
        self.staging = Some(self.background.spawn(move |_, cancel| {
            let scene = scene.with_settings(settings)?;
            let play = |mut method: Method| {
                if let Some(chief) = &chief {
                    method = method.with_fire_chief(chief.clone())?;
                }
                Ok::<_, Error>(scene.record(seed, &method, cancel).map(|recording| Replay::new(recording.into())))
            };
            let (replay, rival) = (play(method)?, rival.map(play).transpose()?.flatten());
            Ok(replay.map(|replay| (Some(scene), replay, rival)))
        }));
    }

    pub fn advance(&mut self, seconds: f32) -> Result<()> {
        if self.replay.is_none() && self.staging.is_none() && self.scene.is_none() {
            self.open_city(CityScene::open(BUILT_IN_CITIES[0].name.as_ref(), None)?);
        }
        self.timeline.advance(seconds);
        if self.replay.is_some() && self.timeline.has_rested(0.0) {
            self.timeline.playing = false;
        }
        match Task::finish(&mut self.staging).map(Result::flatten) {
            Some(Ok(Some((scene, replay, rival)))) => {
                self.rival_replay = rival.map(Arc::new);
                let (cycle, was_playing) = (self.timeline.step(), self.timeline.playing);
                self.timeline.rewind(replay.recording.last_cycle());
                self.timeline.apply(TimelineCommand::Seek(if self.keeps_place { cycle } else { 0 }));
                self.timeline.playing = was_playing || !self.keeps_place;
                (self.scene, self.replay, self.selection) = (scene, Some(Arc::new(replay)), None);
            }
            Some(Err(error)) => {
                self.settings = self.scene.as_ref().map_or(self.settings, |scene| *scene.settings());
                return Err(error);
            }
            Some(Ok(None)) | None => {}
        }
        Ok(())
    }
}
