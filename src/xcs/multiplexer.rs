//! The Boolean multiplexer, the standard benchmark problem for XCS.

use std::{
    sync::LazyLock,
    time::{Duration, Instant},
};

use rand::{Rng, RngExt};
use serde::Serialize;

use super::{Input, Xcs, XcsSettings};
use crate::{
    Key, Result, StreamPurpose,
    cancel::WorkCounter,
    error::InputError,
    parameter::{Parameter, Settings, list_inactive_settings},
};

const TRIALS_PER_PROGRESS_UPDATE: u32 = 250;
/// Up to this input length, a test uses every input.
const MAX_EXHAUSTIVE_TEST_BITS: usize = 11;
/// The number of inputs in a test of a longer multiplexer.
const RANDOM_TEST_INPUT_COUNT: usize = 10_000;

/// A multiplexer problem of one size, with the settings of the XCS that learns it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Multiplexer {
    address_bits: usize,
    trials_between_tests: u32,
    /// The settings of the XCS. [`Self::new`] sets the defaults for the problem's size.
    pub xcs: XcsSettings,
}

/// The result of [`Multiplexer::learn`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MultiplexerResult {
    /// The number of trials before the first test without errors, or `None` if there was no such test.
    pub trials_to_solve: Option<u32>,
    /// The total number of trials.
    pub trials: u32,
    /// The fraction of the last test's inputs that were classified correctly.
    pub accuracy: f64,
    /// The time spent on trials, excluding tests, in seconds.
    pub learning_seconds: f64,
    /// The final number of macroclassifiers.
    pub classifiers: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("a multiplexer has 6, 11, 20, 37 or 70 bits, not {bit_count}")]
struct MultiplexerSizeError {
    bit_count: usize,
}

impl InputError for MultiplexerSizeError {}

impl AsRef<XcsSettings> for Multiplexer {
    fn as_ref(&self) -> &XcsSettings {
        &self.xcs
    }
}

impl AsMut<XcsSettings> for Multiplexer {
    fn as_mut(&mut self) -> &mut XcsSettings {
        &mut self.xcs
    }
}

impl Settings for Multiplexer {
    const FIRST_WORD: &'static str = "Multiplexer";

    fn parameters() -> &'static [Parameter<Self>] {
        static PARAMETERS: LazyLock<Vec<Parameter<Multiplexer>>> = LazyLock::new(super::list_parameters);
        &PARAMETERS
    }
}

impl Multiplexer {
    /// The problem with inputs of `bit_count` bits, which must be 6, 11, 20, 37 or 70.
    pub fn new(bit_count: usize) -> Result<Self> {
        let (address_bits, population, wildcard_probability, trials_between_tests) = match bit_count {
            6 => (2, 400, 0.33, 100),
            11 => (3, 800, 0.33, 250),
            20 => (4, 2000, 0.5, 1000),
            37 => (5, 5000, 0.65, 5000),
            70 => (6, 30_000, 0.8, 25_000),
            _ => return Err(MultiplexerSizeError { bit_count }.into()),
        };
        // At the default rate of 0.04, long conditions remain too specific for the population to converge.
        let mutation_rate = if bit_count <= 11 { 0.04 } else { 0.01 };
        Ok(Self {
            address_bits,
            trials_between_tests,
            xcs: XcsSettings { population, wildcard_probability, mutation_rate, ..XcsSettings::default() },
        })
    }

    fn count_input_bits(&self) -> usize {
        self.address_bits + (1 << self.address_bits)
    }

    /// The correct action for `input`: the data bit that its address bits select. Bit 0 of `input` is the most
    /// significant address bit.
    pub fn answer(&self, input: Input) -> u8 {
        let address = (input as u8).reverse_bits() >> (8 - self.address_bits);
        (input >> (self.address_bits + usize::from(address)) & 1) as u8
    }

    /// Trains an empty XCS until a test has no errors, or for `max_trial_count` trials. A trial has a random input, a
    /// random action and a reward of 1 or 0. A test selects the action with the higher prediction; a tie is an error.
    pub fn learn(&self, seed: u64, max_trial_count: u32) -> MultiplexerResult {
        self.learn_with_progress(seed, max_trial_count, &WorkCounter::default())
    }

    /// One message for each setting that differs from this size's default and has no effect, with the reason.
    pub(crate) fn list_warnings(&self) -> Vec<String> {
        let defaults = Self::new(self.count_input_bits()).expect("`new` accepted this size before");
        list_inactive_settings(self, &defaults, &self.xcs.list_inactivity_rules())
    }

    /// As [`Self::learn`], counting the trials on `work`.
    pub(crate) fn learn_with_progress(&self, seed: u64, max_trial_count: u32, work: &WorkCounter) -> MultiplexerResult {
        let test_inputs = self.generate_test_inputs(seed);
        let mut rng = Key::new(seed, StreamPurpose::Training).rng();
        let mut xcs = Xcs::new(self.xcs, self.count_input_bits(), 2);
        let (mut trial_count, mut learning_time, mut is_solved) = (0, Duration::ZERO, false);
        while trial_count < max_trial_count && !is_solved {
            let batch_size = self.trials_between_tests.min(max_trial_count - trial_count);
            let start_time = Instant::now();
            self.run_trials(&mut xcs, batch_size, &mut rng, work);
            learning_time += start_time.elapsed();
            trial_count += batch_size;
            is_solved = test_inputs.iter().all(|&input| self.is_classified_correctly(&xcs, input));
        }
        let correct_count = test_inputs.iter().filter(|&&input| self.is_classified_correctly(&xcs, input)).count();
        MultiplexerResult {
            trials_to_solve: is_solved.then_some(trial_count),
            trials: trial_count,
            accuracy: correct_count as f64 / test_inputs.len() as f64,
            learning_seconds: learning_time.as_secs_f64(),
            classifiers: xcs.classifiers().count(),
        }
    }

    fn generate_test_inputs(&self, seed: u64) -> Vec<Input> {
        let bit_count = self.count_input_bits();
        if bit_count <= MAX_EXHAUSTIVE_TEST_BITS {
            return (0..1 << bit_count).collect();
        }
        let mut rng = Key::new(seed, StreamPurpose::Fresh).rng();
        (0..RANDOM_TEST_INPUT_COUNT).map(|_| rng.random()).collect()
    }

    /// Trains `xcs` for `trial_count` exploration trials.
    fn run_trials(&self, xcs: &mut Xcs, trial_count: u32, rng: &mut impl Rng, work: &WorkCounter) {
        for first_trial in (0..trial_count).step_by(TRIALS_PER_PROGRESS_UPDATE as usize) {
            let chunk_size = (trial_count - first_trial).min(TRIALS_PER_PROGRESS_UPDATE);
            for _ in 0..chunk_size {
                let (input, action) = (rng.random(), u8::from(rng.random::<bool>()));
                let ticket = xcs.commit(input, action, rng);
                xcs.reward(ticket, f32::from(action == self.answer(input)), rng);
            }
            work.add_completed(chunk_size.into());
        }
    }

    fn is_classified_correctly(&self, xcs: &Xcs, input: Input) -> bool {
        let (predictions, correct_action) = (xcs.predict(input, 0).0, usize::from(self.answer(input)));
        predictions[correct_action].unwrap_or(0.0) > predictions[1 - correct_action].unwrap_or(0.0)
    }
}
