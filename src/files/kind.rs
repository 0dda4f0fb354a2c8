//! The kinds of RON file.

use serde::Deserialize;
use strum::VariantArray;

use crate::error::InputError;

pub(super) const MEGABYTE: u64 = 1 << 20;

/// A kind of RON file. It displays as the noun that messages use for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::Display)]
pub enum FileKind {
    #[strum(to_string = "scene")]
    Swarm,
    #[strum(to_string = "rule set")]
    Rules,
    #[strum(to_string = "run")]
    Run,
    #[strum(to_string = "city")]
    City,
    #[strum(to_string = "recording")]
    Recording,
    #[strum(to_string = "set of classifiers")]
    Classifiers,
    #[strum(to_string = "training")]
    Training,
    #[strum(to_string = "plan of an experiment")]
    Experiment,
    #[strum(to_string = "run of a sweep")]
    Outcome,
    #[strum(to_string = "tour")]
    Tour,
    #[strum(to_string = "file of preferences")]
    Preferences,
}

impl FileKind {
    /// The identifier with which a file of this kind begins. These are part of the released formats.
    pub const fn first_word(self) -> &'static str {
        match self {
            Self::Swarm => "Swarm",
            Self::Rules => "Rules",
            Self::Run => "Run",
            Self::City => "City",
            Self::Recording => "Recording",
            Self::Classifiers => "Classifiers",
            Self::Training => "Training",
            Self::Experiment => "Experiment",
            Self::Outcome => "Outcome",
            Self::Tour => "Tour",
            Self::Preferences => "Preferences",
        }
    }

    /// The kind whose first word begins `text`, after any white space, comments and RON attributes.
    pub(super) fn from_text(text: &str) -> Option<Self> {
        /// Deserialises from any bare identifier.
        #[derive(Deserialize)]
        #[serde(field_identifier)]
        enum Identifier {
            Any(String),
        }
        let Identifier::Any(word) = Identifier::deserialize(&mut ron::Deserializer::from_str(text).ok()?).ok()?;
        Self::VARIANTS.iter().copied().find(|kind| kind.first_word() == word)
    }

    /// The size above which a file of this kind is neither read nor written.
    pub fn max_size_bytes(self) -> u64 {
        match self {
            Self::Swarm | Self::City | Self::Experiment | Self::Tour => MEGABYTE,
            // The largest team has 2,000,000 rules, and the largest population 1,000,000 classifiers.
            Self::Rules | Self::Preferences | Self::Classifiers | Self::Outcome => 256 * MEGABYTE,
            Self::Run | Self::Recording | Self::Training => 4096 * MEGABYTE,
        }
    }
}

/// A file exceeds [`FileKind::max_size_bytes`].
#[derive(Debug, thiserror::Error)]
#[error("a {kind} file may be at most {max_megabytes} MB")]
pub(super) struct SizeLimitError {
    kind: FileKind,
    max_megabytes: u64,
}

impl SizeLimitError {
    pub fn new(kind: FileKind) -> Self {
        Self { kind, max_megabytes: kind.max_size_bytes() / MEGABYTE }
    }
}

impl InputError for SizeLimitError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn first_words_are_the_released_ones() {
        let first_words: Vec<&str> = FileKind::VARIANTS.iter().map(|kind| kind.first_word()).collect();
        let expected = "Swarm Rules Run City Recording Classifiers Training Experiment Outcome Tour Preferences";
        assert_eq!(first_words.join(" "), expected);
    }

    #[test]
    fn from_text_skips_comments_and_attributes() {
        for &kind in FileKind::VARIANTS {
            let text = format!("// Run(\n#![enable(implicit_some)]\n /* Tour( */ {} (version: 1)", kind.first_word());
            assert_eq!(FileKind::from_text(&text), Some(kind));
        }
    }

    #[test]
    fn from_text_rejects_other_words() {
        for text in ["", "swarm()", "Swarms()", "\"Swarm\"", "(version: 1)"] {
            assert_eq!(FileKind::from_text(text), None, "{text}");
        }
    }
}
