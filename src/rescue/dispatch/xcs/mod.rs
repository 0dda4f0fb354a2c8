//! The XCS dispatcher: its settings, input encoding, classifier set, online learning and explanations.

mod checksum;
mod classifier_set;
mod classifier_table;
mod dispatcher;
mod encoding;
mod explanation;
mod feature;
mod parameters;
mod reward;
mod settings;

pub use classifier_set::{ClassifierSet, Provenance};
pub use dispatcher::XcsDispatcher;
pub use explanation::{Explanation, FeatureReading};
pub use settings::{Coding, FeatureRanges, TrainingSettings, TrainingTask};
