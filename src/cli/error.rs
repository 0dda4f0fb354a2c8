//! The errors that the commands themselves detect.

use std::{fmt, path::PathBuf};

use super::output::quote_path;
use crate::{Error, error::InputError, files::FileKind};

/// An argument is invalid, or does not apply to its input. The exit code is 2.
#[derive(Debug, thiserror::Error)]
pub enum ArgumentError {
    /// clap's message already quotes the path.
    #[error("this is a Windows path, and this system has no drive letters")]
    WindowsPath,
    #[error("{key} is an option, not a setting; write --{key} {value}")]
    OptionAsSetting { key: String, value: String },
    #[error("--seed: {seed_count} seeds from {first_seed} exceed the largest seed, {}", u64::MAX)]
    SeedOverflow { first_seed: u64, seed_count: u32 },
    #[error("--tolerance: must be from 0 to 1, not {0}")]
    Tolerance(f64),
    #[error("there is no built-in scene {name:?}; {suggestion}")]
    UnknownScene { name: String, suggestion: String },
    #[error("expected a scene, but this is {found}; `ruleswarm {command}` takes it")]
    SceneOfOtherCommand { found: &'static str, command: &'static str },
    #[error("--dispatcher: name at least two to compare, not {0}")]
    TooFewDispatchers(usize),
    #[error("city: {0} is listed twice; remove one")]
    DuplicateCity(String),
    /// Holds one message for each city.
    #[error("{}", .0.join("\n"))]
    DispatchersCannotDiffer(Vec<String>),
    #[error("--set: a training that is resumed keeps its settings; only --episodes can change")]
    SettingOfResumedTraining,
    #[error("--seed and --set cannot change a recording")]
    OverrideOfRecording,
    #[error("--seed and --set cannot change a sweep that has started")]
    OverrideOfSweep,
    #[error("--set cannot change trained rules")]
    SettingOfTrainedRules,
    #[error("--set: a tour's settings are in its file")]
    SettingOfTour,
    #[error("--set: a rule set has no settings; open a scene with --set, and then the rule set from the window")]
    SettingOfRuleSet,
    #[error("--seed: cannot change the seed of a saved run, which is {0}")]
    SeedOfRun(u64),
}

impl InputError for ArgumentError {}

/// Writing to an output path would destroy something. The exit code is 2.
#[derive(Debug, thiserror::Error)]
pub enum OutputPathError {
    #[error("{} is a directory; name a file", .0.display())]
    Directory(PathBuf),
    #[error("{} is not a regular file; choose another name", .0.display())]
    SpecialFile(PathBuf),
    #[error("{} holds a {kind}; choose another name", path.display())]
    OtherKind { path: PathBuf, kind: FileKind },
    #[error("{} is an input of this command; choose another name", .0.display())]
    Input(PathBuf),
    #[error("{} exists already; choose another name, or replace it with --force", .0.display())]
    ExistingFile(PathBuf),
    #[error(
        "{} exists already; choose another directory, continue its run with --resume, or replace it with --force",
        .0.display()
    )]
    ExistingRun(PathBuf),
    #[error("{} has changed since ruleswarm wrote it; move it elsewhere, or replace it with --force", .0.display())]
    EditedFile(PathBuf),
}

impl InputError for OutputPathError {}

/// Why the window cannot open.
#[derive(Debug, thiserror::Error)]
pub enum NoWindowError {
    #[error("this build leaves out the gui feature")]
    NoGuiFeature,
    #[error("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)")]
    NoDisplay,
}

/// The outcome of saving a result in the data directory, as a clause of a [`CommandError`]'s message.
#[derive(Debug)]
pub enum FallbackSave {
    Saved(PathBuf),
    Failed(Error),
}

impl From<Result<PathBuf, Error>> for FallbackSave {
    fn from(result: Result<PathBuf, Error>) -> Self {
        result.map_or_else(Self::Failed, Self::Saved)
    }
}

impl fmt::Display for FallbackSave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Saved(path) => write!(f, "the result is kept in {}", path.display()),
            Self::Failed(error) => write!(f, "the result could not be kept in the data directory either: {error}"),
        }
    }
}

/// A command was stopped, or failed although its input is valid. The exit code is 1.
#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    #[error("cannot open the window: {0}")]
    NoWindow(NoWindowError),
    #[error("cannot install the signal handler: {0}")]
    SignalHandler(ctrlc::Error),
    #[error("{cause}; {fallback}")]
    Save { cause: Error, fallback: FallbackSave },
    #[error("stopped before generation {generation}; continue with: ruleswarm evolve --resume {}", quote_path(path))]
    EvolutionStopped { generation: u32, path: PathBuf },
    #[error("stopped before the final scoring; continue with: ruleswarm evolve --resume {}", quote_path(path))]
    FinalScoringStopped { path: PathBuf },
    #[error("stopped at {rule_count} rules; {fallback}")]
    SimplifyStopped { rule_count: usize, fallback: FallbackSave },
    #[error("stopped before all missions were flown")]
    TransferStopped,
    #[error("stopped with {finished_count} of {run_count} runs done; the same command continues from there")]
    SweepStopped { finished_count: usize, run_count: usize },
    #[error("stopped before all disasters were played")]
    ComparisonStopped,
    #[error("stopped after {episode_count} disasters; continue with the same cities and --out, and --resume")]
    TrainingStopped { episode_count: usize },
    #[error("stopped; the same command continues from there")]
    RescuePaperStopped,
}

impl From<CommandError> for Error {
    fn from(error: CommandError) -> Self {
        Self::Failed(error.to_string())
    }
}
