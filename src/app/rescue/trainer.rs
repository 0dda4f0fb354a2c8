//! The training that runs behind the window, and keeps itself on disk.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use bevy::prelude::Resource;

use crate::{
    Error, Existing, Result,
    app::background::{Background, Task, locked},
    files::{FileLock, create_directory, create_timestamped_name},
    rescue::{
        CityScene,
        training::{self, Training, TrainingSettings},
    },
};

#[derive(Resource)]
pub struct Trainer {
    /// For the next training. Only their number of disasters applies to one that goes on.
    pub settings: TrainingSettings,
    training: Option<Training>,
    /// The cities of `training`, unless it came from a file.
    cities: Vec<CityScene>,
    /// Where `training` keeps itself, from the first time that it runs here.
    file: Option<PathBuf>,
    folder: PathBuf,
    work: Option<Task<Result<()>>>,
    autosave_error: Arc<Mutex<Option<Error>>>,
    latest: Arc<Mutex<Option<Training>>>,
    background: Background,
}

impl Trainer {
    pub fn new(folder: PathBuf, background: Background) -> Self {
        Self {
            settings: TrainingSettings::from_preset(training::TrainingTask::Extended),
            training: None,
            cities: Vec::new(),
            file: None,
            folder,
            work: None,
            autosave_error: Arc::default(),
            latest: Arc::default(),
            background,
        }
    }

    pub fn training(&self) -> Option<&Training> {
        self.training.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.work.is_some()
    }

    pub fn can_resume(&self) -> bool {
        self.training.as_ref().is_some_and(|training| {
            !training.is_finished() || training.learning_curve().len() < self.settings.episode_count as usize
        })
    }

    /// Where trainings keep themselves.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn open(&mut self, training: Training, source: &Path) {
        self.replace(training, Vec::new());
        // Someone's own file is never written to.
        self.file = (source.parent() == Some(&self.folder)).then(|| source.to_owned());
    }

    pub fn start(&mut self, city: &CityScene, seed: u64) -> Result<()> {
        let cities = vec![city.clone()];
        self.replace(Training::new(&cities, self.settings, seed)?, cities);
        self.resume(city)
    }

    /// A training that was running stops, and keeps itself as usual.
    fn replace(&mut self, training: Training, cities: Vec<CityScene>) {
        self.settings = training.rules().settings;
        (self.training, self.cities, self.file, self.work) = (Some(training), cities, None, None);
        self.latest = Arc::default();
    }

    pub fn stop(&self) {
        if let Some(work) = &self.work {
            work.cancel();
        }
    }

    pub fn resume(&mut self, open_city: &CityScene) -> Result<()> {
        let Some(mut training) = self.training.clone().filter(|_| self.work.is_none()) else { return Ok(()) };
        training.set_episode_count(self.settings.episode_count)?;
        if self.cities.is_empty() {
            self.cities = cities_of(&training, open_city)?;
        }
        let name = create_timestamped_name(&format!("{} {:?}", self.cities[0].name(), training.rules().settings.task));
        let file = self.file.get_or_insert_with(|| self.folder.join(name + ".ron")).clone();
        let (cities, autosave_error, latest) = (self.cities.clone(), self.autosave_error.clone(), self.latest.clone());
        let folder = self.folder.clone();
        self.work = Some(self.background.spawn(move |background, cancel| {
            create_directory(&folder)?;
            let _lock = FileLock::try_acquire(&file)?;
            let on_slice = |training: &Training, is_autosave_due| {
                *locked(&latest) = Some(training.clone());
                if is_autosave_due {
                    *locked(&autosave_error) = training.save(&file, Existing::Replace).err();
                }
                background.wake();
            };
            training.run_in_slices(&cities, cancel, |work| background.compute(work), on_slice)?;
            training.save(&file, Existing::Replace)
        }));
        Ok(())
    }

    pub fn catch_up(&mut self) -> Result<()> {
        // In this order, so that the last state is in by the time that the work is seen to end.
        let outcome = Task::finish(&mut self.work);
        if let Some(training) = locked(&self.latest).take() {
            self.training = Some(training);
        }
        outcome.map_or(Ok(()), Result::flatten)?;
        locked(&self.autosave_error).take().map_or(Ok(()), Err)
    }
}

/// The cities of a training from a file. Each is the open city or a built-in one.
fn cities_of(training: &Training, open_city: &CityScene) -> Result<Vec<CityScene>> {
    let open = |(name, _): &(String, _)| {
        let city = if name == open_city.name() { Ok(open_city.clone()) } else { CityScene::open(name.as_ref(), None) };
        city.map_err(|_| Error::Input(format!("open the city {name} to go on with this training")))
    };
    training.restore_cities(&training.rules().provenance.cities.iter().map(open).collect::<Result<Vec<_>>>()?)
}
