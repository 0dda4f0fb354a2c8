//! The quantities by which runs are compared.

use serde::{Deserialize, Serialize};

use super::subject::Subject;
use crate::rescue::Tally;

/// A quantity that a run yields. Files and CSV columns name it in snake case. A share is stored from 0 to 1, and
/// displayed in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// The share of the ground in view, in trials that no search has used.
    FreshScore,
    /// The champion's share of the ground in view, in the trials that selected it.
    RawFitness,
    /// The population's mean raw fitness.
    MeanRawFitness,
    /// The number of rules of the champion, or of a flight's team.
    RuleCount,
    /// The population's mean number of rules.
    MeanRuleCount,
    /// The number of MAVs alive at the end of a trial.
    Survivors,
    /// The share of the civilians who are alive. Undefined if there are no civilians.
    AliveShare,
    /// The number of civilians saved, as in a [`Tally`].
    CiviliansSaved,
    /// A disaster's score.
    Score,
    /// The number of classifiers in a training's checkpoint.
    Classifiers,
    /// The number of civilians alive. Only a [`Comparison`](crate::study::Comparison) of disasters has it.
    CiviliansAlive,
}

impl Measure {
    /// Its display name, without a unit.
    pub fn name(self) -> &'static str {
        match self {
            Self::FreshScore => "Fresh score",
            Self::RawFitness => "Champion's raw fitness",
            Self::MeanRawFitness => "Mean raw fitness",
            Self::RuleCount => "Champion's rules",
            Self::MeanRuleCount => "Mean rules",
            Self::Survivors => "MAVs surviving",
            Self::AliveShare | Self::CiviliansAlive => "Civilians alive",
            Self::CiviliansSaved => "Civilians saved",
            Self::Score => "Score",
            Self::Classifiers => "Classifiers",
        }
    }

    fn is_share(self) -> bool {
        matches!(self, Self::FreshScore | Self::RawFitness | Self::MeanRawFitness | Self::AliveShare)
    }

    /// Its display name with the unit of [`Self::to_display_units`].
    pub fn format_label(self) -> String {
        format!("{}{}", self.name(), if self.is_share() { ", %" } else { "" })
    }

    /// Converts a stored `value` to the unit of tables and plots: a share becomes a percentage.
    pub fn to_display_units(self, value: f64) -> f64 {
        if self.is_share() { value * 100.0 } else { value }
    }

    /// Its CSV column, which is also its JSON key.
    pub fn column_name(self) -> String {
        <&str>::from(self).to_owned()
    }

    /// Its value in `tally`. `None` if it is undefined there, or is not a measure of disasters.
    pub(crate) fn read_tally(self, tally: &Tally) -> Option<f64> {
        match self {
            Self::Score => Some(tally.score),
            Self::AliveShare => (tally.civilians > 0).then(|| tally.alive_share()),
            Self::CiviliansAlive => Some(tally.civilians_alive.into()),
            Self::CiviliansSaved => Some(tally.civilians_saved.into()),
            _ => None,
        }
    }
}

impl Subject {
    /// The measures that its runs record. The first is the primary one, which decides which setup is better.
    pub fn measures(self) -> &'static [Measure] {
        use Measure::*;
        match self {
            Self::Evolution => &[FreshScore, RuleCount, RawFitness, MeanRawFitness, MeanRuleCount, Survivors],
            Self::Training => &[AliveShare, Classifiers, Score],
            Self::Disaster => &[AliveShare, CiviliansSaved, Score],
        }
    }
}
