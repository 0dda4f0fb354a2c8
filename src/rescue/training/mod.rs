//! Training a classifier system (XCS) to dispatch ambulances or fire brigades.
//!
//! A [`Training`] learns from one disaster, or episode, after another. At intervals it validates its rules on other
//! disasters and keeps them as a [`Checkpoint`]. The best checkpoint's [`ClassifierSet`] is the result.
//!
//! ```
//! use ruleswarm::{Cancel, Existing};
//! use ruleswarm::rescue::{CityScene, dispatch::Method, training::{Training, TrainingSettings, TrainingTask}};
//!
//! let cities = [CityScene::open("harbour".as_ref(), None)?];
//! let mut settings = TrainingSettings::from_preset(TrainingTask::Paper);
//! settings.episode_count = 4; // The preset has 900.
//! settings.validation_seed_count = 2;
//!
//! let mut training = Training::new(&cities, settings, 1)?;
//! training.train(&cities, &Cancel::default(), |_| ())?;
//! let best = training.find_best_checkpoint().expect("a finished training has a checkpoint");
//! # let directory = tempfile::tempdir().unwrap();
//! # let path = directory.path().join("my-rules.ron");
//! best.rules.save(&path, Existing::Keep)?;
//!
//! let method = Method::from_classifiers("my-rules", best.rules.clone());
//! let tally = cities[0].play(1, &mut *method.dispatcher(1));
//! println!("{} civilians saved", tally.civilians_saved);
//! # Ok::<(), ruleswarm::Error>(())
//! ```

mod checkpoint;
mod cities;
mod error;
mod feasibility;
mod file;
mod state;

pub use checkpoint::{Checkpoint, Performance};
pub(crate) use feasibility::find_missing_precondition;
pub use state::Training;

pub use super::dispatch::xcs::{ClassifierSet, Coding, FeatureRanges, Provenance, TrainingSettings, TrainingTask};
pub(crate) use super::dispatch::xcs::{Explanation, FeatureReading, XcsDispatcher};
