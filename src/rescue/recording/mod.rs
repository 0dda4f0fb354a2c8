//! A complete record of one disaster, which can be saved and replayed.

mod frame;
mod validation;

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};
use typed_index_collections::{TiVec, ti_vec};

pub use self::frame::{DisasterFrame, PersonState};
use super::{
    disaster::{PersonId, Tally},
    dispatch::{Method, xcs::ClassifierSet},
    scene::CityScene,
    settings::RescueSettings,
    team::Decision,
};
use crate::{
    Cancel, Result,
    city::{BuildingId, PersonKind, Streets},
    files::{self, Existing, FormatVersion, PROGRAM},
};

/// Every cycle of one disaster. It includes the streets, so replaying it needs neither the map nor the simulation.
///
/// ```
/// use ruleswarm::{Cancel, Existing, rescue::{CityScene, Recording, dispatch::Method}};
///
/// let scene = CityScene::open("harbour".as_ref(), None)?;
/// let recording = scene.record(1, &Method::Damas, &Cancel::default()).expect("it is not cancelled");
///
/// # let directory = tempfile::tempdir().unwrap();
/// let path = directory.path().join("harbour-1.ron");
/// recording.save(&path, Existing::Keep)?;
/// for (cycle, tally) in Recording::open(&path)?.iter_tallies().enumerate() {
///     println!("cycle {cycle}: {} civilians alive", tally.civilians_alive);
/// }
/// # Ok::<(), ruleswarm::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    version: FormatVersion<{ files::FileKind::Recording.latest_version() }>,
    /// The name and version of the program that recorded it.
    pub(crate) program: String,
    /// The name of the city.
    pub city: String,
    /// The seed of the disaster.
    pub seed: u64,
    /// The name of the dispatcher, as [`Method`] displays it.
    pub dispatcher: String,
    /// The dispatcher's classifiers, if it has any.
    #[serde(rename = "rules")]
    pub(crate) classifier_set: Option<Arc<ClassifierSet>>,
    pub(crate) settings: RescueSettings,
    /// See [`CityScene::notes`].
    pub(crate) notes: Vec<String>,
    pub(crate) streets: Streets,
    #[serde(rename = "kinds")]
    pub(crate) person_kinds: TiVec<PersonId, PersonKind>,
    pub(crate) refuges: Vec<BuildingId>,
    pub(crate) centres: Vec<(PersonKind, BuildingId)>,
    pub(crate) brokenness: TiVec<BuildingId, u8>,
    /// The Ambulance Centre's decisions, in chronological order.
    pub(crate) decisions: Vec<Decision>,
    /// One for each cycle, from cycle 0. Never empty.
    pub(crate) frames: Vec<DisasterFrame>,
}

impl CityScene {
    /// Plays the disaster of `seed` with the dispatcher `method`, and records every cycle. Returns `None` if `cancel`
    /// is cancelled first.
    pub fn record(&self, seed: u64, method: &Method, cancel: &Cancel) -> Option<Recording> {
        let mut dispatcher = method.cancellable_dispatcher(seed, cancel);
        let mut episode = self.start_episode(seed);
        let mut recorded_debris_mm = ti_vec![0; episode.disaster().debris_mm().len()];
        let mut frames = vec![DisasterFrame::from_episode(&episode, &mut recorded_debris_mm)];
        while episode.run_cycle(&mut *dispatcher) {
            frames.push(DisasterFrame::from_episode(&episode, &mut recorded_debris_mm));
            cancel.continue_unless_cancelled()?;
            cancel.work_counter().add_completed(1);
        }
        let disaster = episode.disaster();
        let initial_state = disaster.initial_state();
        Some(Recording {
            version: FormatVersion,
            program: PROGRAM.to_owned(),
            city: self.name().to_owned(),
            seed,
            dispatcher: method.to_string(),
            classifier_set: method.get_ambulance_classifiers(seed),
            settings: *self.settings(),
            notes: self.notes(),
            streets: Streets::clone(disaster.map()),
            person_kinds: disaster.people().iter().map(|person| person.kind).collect(),
            refuges: initial_state.scenario.refuges.clone(),
            centres: initial_state.scenario.centres.clone(),
            brokenness: initial_state.brokenness.clone(),
            decisions: episode.team().decisions().to_vec(),
            frames,
        })
    }
}

impl Recording {
    /// Reads the recording at `path`.
    ///
    /// # Errors
    /// If the file cannot be read, is not a recording, or refers to a person or location that it does not contain.
    pub fn open(path: &Path) -> Result<Self> {
        files::open_file(path, files::FileKind::Recording, |recording: Self| {
            recording.validate()?;
            Ok(recording)
        })
    }

    /// Writes the recording to `path`, atomically.
    ///
    /// # Errors
    /// If the file cannot be written, or exists and `existing` forbids replacing it.
    pub fn save(&self, path: &Path, existing: Existing) -> Result<()> {
        files::save_file(path, existing, files::FileKind::Recording, 2, self)
    }

    /// The number of the last cycle.
    pub fn last_cycle(&self) -> usize {
        self.frames.len() - 1
    }

    /// The tally at the end of each cycle, from cycle 0 to [`Self::last_cycle`].
    pub fn iter_tallies(&self) -> impl ExactSizeIterator<Item = Tally> + DoubleEndedIterator {
        self.frames.iter().map(|frame| frame.tally)
    }
}
