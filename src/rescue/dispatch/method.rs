//! The built-in dispatchers and trained classifiers as values, from which each disaster's dispatcher is created.

use std::{fmt, sync::Arc};

use super::{
    adapters::{CombinedDispatcher, FireAware},
    baselines::{FixedTeamSize, HandRule},
    dispatcher::Dispatcher,
    order_search::OrderSearch,
    xcs::{ClassifierSet, TrainingTask, XcsDispatcher},
};
use crate::{Cancel, Result, error::InputError, files::compute_checksum};

/// A built-in dispatch method, or trained classifiers. Every value of `--dispatcher` parses into one, and
/// [`Display`](fmt::Display) prints that name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// Sends the whole fleet to [DAMAS's victim](super::Situation::damas_victim).
    Damas,
    /// Sends this number of ambulances to DAMAS's victim.
    Fixed(u32),
    /// Sends the smallest team that finishes 16 cycles before the estimated death to DAMAS's victim.
    HandRule,
    /// Untrained classifiers, drawn from the seed, choose the team size for DAMAS's victim.
    RandomRules,
    /// Our version of ResQ Freiburg's method: a genetic algorithm orders the victims, and the whole fleet goes to each.
    /// The number multiplies the default search effort.
    Resq(u32),
    /// A genetic algorithm searches the order of the victims and their team sizes together.
    Planner,
    /// [`Self::Resq`], expecting a victim to die when a known fire reaches it.
    ResqFire,
    /// [`Self::HandRule`], expecting a victim to die when a known fire reaches it.
    HandRuleFire,
    /// A display name and trained classifiers; see [`Self::from_classifiers`]. Classifiers that were trained on fires
    /// choose the number of brigades, and dispatch the ambulances as [`Self::Damas`] does.
    Learned(String, Arc<ClassifierSet>),
    /// The method for the ambulances, and then the classifiers for the fire brigades; see [`Self::with_fire_chief`].
    WithFireChief(Box<(Method, Method)>),
}

/// The second method of `A+B` makes no fire decisions.
#[derive(Debug, thiserror::Error)]
#[error("{name} does not decide about fires; expected xcs-fire or a file of fire classifiers after the +")]
struct NotFireMethodError {
    name: String,
}

impl InputError for NotFireMethodError {}

impl Method {
    /// The method that decides by `classifiers`, without further learning. Reports and recordings call it `name`.
    pub fn from_classifiers(name: impl Into<String>, classifiers: impl Into<Arc<ClassifierSet>>) -> Self {
        Self::Learned(name.into(), classifiers.into())
    }

    /// The classifiers for `task` that ship with the program: `xcs-paper`, `xcs-extended` or `xcs-fire`.
    pub fn load_shipped(task: TrainingTask) -> Self {
        let name = match task {
            TrainingTask::Paper => "xcs-paper",
            TrainingTask::Extended => "xcs-extended",
            TrainingTask::Fire => "xcs-fire",
        };
        Self::from_classifiers(name, ClassifierSet::load_shipped(task))
    }

    /// Combines this method, for the ambulances, with `fire_method`, for the fire brigades.
    ///
    /// # Errors
    /// If `fire_method` is not a set of classifiers that were trained on fires.
    pub fn with_fire_chief(self, fire_method: Self) -> Result<Self> {
        match &fire_method {
            Self::Learned(_, classifiers) if classifiers.settings.task == TrainingTask::Fire => {
                Ok(Self::WithFireChief(Box::new((self, fire_method))))
            }
            _ => Err(NotFireMethodError { name: fire_method.to_string() }.into()),
        }
    }

    /// Creates a dispatcher for the disaster of `seed`.
    pub fn dispatcher(&self, seed: u64) -> Box<dyn Dispatcher + Send> {
        self.cancellable_dispatcher(seed, &Cancel::default())
    }

    /// As [`Self::dispatcher`], but a long search ends early once `cancel` is set. Discard that disaster's result.
    pub fn cancellable_dispatcher(&self, seed: u64, cancel: &Cancel) -> Box<dyn Dispatcher + Send> {
        match self {
            Self::Damas => Box::new(FixedTeamSize::WHOLE_FLEET),
            Self::Fixed(team_size) => Box::new(FixedTeamSize(*team_size)),
            Self::HandRule => Box::new(HandRule),
            Self::RandomRules => Box::new(XcsDispatcher::new_frozen(&ClassifierSet::generate_random(seed))),
            Self::Resq(effort) => Box::new(OrderSearch::new_resq(*effort, seed, cancel.clone())),
            Self::Planner => Box::new(OrderSearch::new_planner(seed, cancel.clone())),
            Self::ResqFire => Box::new(FireAware(OrderSearch::new_resq(1, seed, cancel.clone()))),
            Self::HandRuleFire => Box::new(FireAware(HandRule)),
            Self::Learned(_, classifiers) => Box::new(XcsDispatcher::new_frozen(classifiers)),
            Self::WithFireChief(methods) => {
                let (ambulance_method, fire_method) = &**methods;
                Box::new(CombinedDispatcher {
                    ambulance_dispatcher: ambulance_method.cancellable_dispatcher(seed, cancel),
                    fire_dispatcher: fire_method.dispatcher(seed),
                })
            }
        }
    }

    /// The classifiers that dispatch the ambulances in the disaster of `seed`. `None` if the method uses none for that.
    pub(crate) fn get_ambulance_classifiers(&self, seed: u64) -> Option<Arc<ClassifierSet>> {
        match self {
            Self::RandomRules => Some(Arc::new(ClassifierSet::generate_random(seed))),
            Self::Learned(_, classifiers) if classifiers.settings.task != TrainingTask::Fire => {
                Some(classifiers.clone())
            }
            Self::WithFireChief(methods) => {
                let (ambulance_method, _) = &**methods;
                ambulance_method.get_ambulance_classifiers(seed)
            }
            _ => None,
        }
    }

    /// The checksum of the trained classifiers, which sweeps save as `rules_checksum`. `None` if the method has none.
    pub(crate) fn compute_checksum(&self) -> Option<String> {
        match self {
            Self::Learned(_, classifiers) => Some(classifiers.compute_checksum()),
            Self::WithFireChief(methods) => {
                let (ambulance_method, fire_method) = &**methods;
                Some(compute_checksum(&[ambulance_method.compute_checksum(), fire_method.compute_checksum()]))
            }
            _ => None,
        }
    }

    /// A description of the method, in one or two sentences.
    pub fn summary(&self) -> String {
        let summary = match self {
            Self::Damas => {
                "All ambulances go to the victim whose rescue costs the fewest other lives. \
                 Our own version of DAMAS-Rescue, from our reading of its authors' abstract."
            }
            Self::Fixed(team_size) => &format!("Teams of {team_size} go to the victims that damas would choose."),
            Self::HandRule => {
                "The fewest ambulances that are in time go to damas's victim, the shallowest burial among equals."
            }
            Self::RandomRules => {
                "Untrained classifiers, drawn from the seed, choose the team for damas's victim: the paper's control."
            }
            Self::Resq(_) => {
                "A genetic algorithm orders the victims for most survivors, and all ambulances go to each. \
                 Our own version of ResQ Freiburg, the 2004 champion, from our reading of its authors' abstract."
            }
            Self::Planner => {
                "A genetic algorithm searches the order of the victims and the sizes of their teams together."
            }
            Self::ResqFire => "As resq, but a victim is expected to die when a known fire reaches it.",
            Self::HandRuleFire => "As hand-rule, but a victim is expected to die when a known fire reaches it.",
            Self::Learned(_, classifiers) => classifiers.settings.task.summary(),
            Self::WithFireChief(methods) => {
                let (ambulance_method, fire_method) = &**methods;
                &format!("{} {}", ambulance_method.summary(), fire_method.summary())
            }
        };
        summary.to_owned()
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damas => f.write_str("damas"),
            Self::Fixed(team_size) => write!(f, "fixed-{team_size}"),
            Self::HandRule => f.write_str("hand-rule"),
            Self::RandomRules => f.write_str("random-rules"),
            Self::Resq(1) => f.write_str("resq"),
            Self::Resq(effort) => write!(f, "resq-x{effort}"),
            Self::Planner => f.write_str("planner"),
            Self::ResqFire => f.write_str("resq-fire"),
            Self::HandRuleFire => f.write_str("hand-rule-fire"),
            Self::Learned(name, _) => f.write_str(name),
            Self::WithFireChief(methods) => {
                let (ambulance_method, fire_method) = &**methods;
                write!(f, "{ambulance_method}+{fire_method}")
            }
        }
    }
}
