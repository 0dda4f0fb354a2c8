//! Encoding feature values as a classifier's input, and describing a condition in words.

use std::ops::Range;

use super::{Coding, TrainingSettings, TrainingTask, feature::Feature};
use crate::{
    error::InputError,
    parameter::Splits,
    xcs::{Classifier, Condition, Input},
};

/// The paper's condition has 8 bits for HP / damage, 7 for buriedness and 6 for world time.
const PAPER_HP_OVER_DAMAGE_BIT_COUNT: usize = 8;
const PAPER_BURIEDNESS_BIT_COUNT: usize = 7;
const PAPER_CYCLE_BIT_COUNT: usize = 6;

/// A feature has more ranges than its fixed number of bits can encode.
#[derive(Debug, thiserror::Error)]
#[error("ranges: {} has {available_bit_count} bits, and {splits} needs {required_bit_count}", feature.label())]
pub struct TooManyRangesError {
    feature: Feature,
    splits: String,
    available_bit_count: usize,
    required_bit_count: usize,
}

impl InputError for TooManyRangesError {}

impl Coding {
    /// The number of bits that encode the ranges between `split_count` splits.
    fn count_required_bits(self, split_count: usize) -> usize {
        match self {
            Self::Thermometer => split_count,
            Self::Binary | Self::Gray => split_count.bit_width() as usize,
        }
    }

    fn encode_range_index(self, range_index: Input) -> Input {
        match self {
            Self::Thermometer => (1 << range_index) - 1,
            Self::Binary => range_index,
            Self::Gray => range_index ^ (range_index >> 1),
        }
    }
}

/// The bits of the input that encode one feature.
#[derive(Clone, Debug)]
pub(super) struct FeatureField {
    pub feature: Feature,
    splits: Splits,
    pub bit_indices: Range<usize>,
    /// The code of each range, shifted to `bit_indices`.
    pub range_codes: Vec<Input>,
}

impl FeatureField {
    fn encode_value(&self, value: u32) -> Input {
        self.range_codes[self.splits.find_range_index(value)]
    }

    /// The values that `condition` matches, in words. `None` if it matches every value.
    fn describe_condition(&self, condition: &Condition) -> Option<String> {
        let mask = !Input::MAX.unbounded_shl(self.bit_indices.len() as u32) << self.bit_indices.start;
        let range_count = self.range_codes.len();
        let matched_indices: Vec<usize> =
            (0..range_count).filter(|&index| condition.matches_within(self.range_codes[index], mask)).collect();
        if matched_indices.is_empty() {
            return Some(format!("an impossible {}", self.feature.label().to_lowercase()));
        }
        if matched_indices.len() == range_count {
            return None;
        }
        let intervals: Vec<String> = matched_indices
            .chunk_by(|index, next_index| index + 1 == *next_index)
            .map(|indices| self.describe_interval(indices[0], indices[indices.len() - 1]))
            .collect();
        Some(self.feature.format_clause(&intervals.join(" or ")))
    }

    /// The values of the ranges `first_index..=last_index`, such as "25 to 44".
    fn describe_interval(&self, first_index: usize, last_index: usize) -> String {
        let start = first_index.checked_sub(1).map(|split_index| self.splits[split_index]);
        let end = self.splits.get(last_index).copied();
        match (start, end) {
            (Some(start), Some(end)) if start + 1 == end => start.to_string(),
            (Some(start), Some(end)) => format!("{start} to {}", end - 1),
            (Some(start), None) => format!("{start} or more"),
            (None, end) => format!("under {}", end.unwrap_or(0)),
        }
    }
}

/// The layout of a task's input: its features, and the bits of each.
#[derive(Clone, Debug)]
pub struct InputEncoding {
    pub(super) fields: Vec<FeatureField>,
}

impl InputEncoding {
    /// Fails if a list in `settings.ranges` needs more bits than the paper's classifier has for that feature.
    pub(super) fn new(settings: &TrainingSettings) -> Result<Self, TooManyRangesError> {
        let (ranges, coding) = (&settings.ranges, settings.coding);
        let features: &[(Feature, &Splits, Option<usize>)] = match settings.task {
            TrainingTask::Paper => &[
                (Feature::HpOverDamage, &ranges.cycles_to_live, Some(PAPER_HP_OVER_DAMAGE_BIT_COUNT)),
                (Feature::Buriedness, &ranges.buriedness, Some(PAPER_BURIEDNESS_BIT_COUNT)),
                (Feature::Cycle, &ranges.cycle, Some(PAPER_CYCLE_BIT_COUNT)),
            ],
            TrainingTask::Extended => &[
                (Feature::CyclesToLive, &ranges.cycles_to_live, None),
                (Feature::Buriedness, &ranges.buriedness, None),
                (Feature::MinTeamSize, &ranges.min_team_size, None),
                (Feature::TravelCycles, &ranges.travel_cycles, None),
                (Feature::FreeAmbulances, &ranges.free_ambulances, None),
                (Feature::WaitingVictims, &ranges.waiting_victims, None),
            ],
            TrainingTask::Fire => &[
                (Feature::FireArea, &ranges.fire_area_m2, None),
                (Feature::FireCount, &ranges.fire_count, None),
                (Feature::SpareBrigades, &ranges.spare_brigades, None),
            ],
        };

        let mut fields = Vec::new();
        let mut first_bit = 0;
        for &(feature, splits, fixed_bit_count) in features {
            let required_bit_count = coding.count_required_bits(splits.len());
            let bit_count = fixed_bit_count.unwrap_or(required_bit_count);
            if required_bit_count > bit_count {
                return Err(TooManyRangesError {
                    feature,
                    splits: splits.to_string(),
                    available_bit_count: bit_count,
                    required_bit_count,
                });
            }
            if bit_count > 0 {
                let range_indices = 0..=splits.len() as Input;
                fields.push(FeatureField {
                    feature,
                    splits: *splits,
                    bit_indices: first_bit..first_bit + bit_count,
                    range_codes: range_indices.map(|index| coding.encode_range_index(index) << first_bit).collect(),
                });
                first_bit += bit_count;
            }
        }
        Ok(Self { fields })
    }

    /// The length of an input.
    pub(super) fn bit_count(&self) -> usize {
        self.fields.last().map_or(0, |field| field.bit_indices.end)
    }

    /// The input for the feature values that `measure_feature` returns.
    pub(super) fn encode_input(&self, measure_feature: impl Fn(Feature) -> u32) -> Input {
        self.fields.iter().fold(0, |input, field| input | field.encode_value(measure_feature(field.feature)))
    }

    /// `classifier` in words, such as "under 70 cycles to live, buried 25 or more → send 4".
    pub fn describe_classifier(&self, classifier: &Classifier) -> String {
        let clauses: Vec<String> =
            self.fields.iter().filter_map(|field| field.describe_condition(&classifier.condition)).collect();
        let condition = if clauses.is_empty() { "always".to_owned() } else { clauses.join(", ") };
        format!("{condition} → send {}", decode_team_size(classifier.action))
    }
}

/// The number of ambulances or brigades that `action` sends.
pub(super) fn decode_team_size(action: u8) -> u32 {
    u32::from(action) + 1
}
