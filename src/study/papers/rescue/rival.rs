//! The dispatchers against which the trained rules are compared.

use crate::rescue::{dispatch::Method, training::TrainingTask};

/// The largest fixed team size among the rivals.
pub(super) const MAX_FIXED_TEAM_SIZE: u32 = 5;

/// A dispatcher that the experiment tests without training it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rival {
    Damas,
    /// With the team size.
    Fixed(u32),
    RandomRules,
    HandRule,
    Resq,
    Planner,
    XcsPaper,
    XcsExtended,
    XcsExtendedWithFire,
}

impl Rival {
    /// Every rival, in the order of the report and of the saved progress.
    pub fn list_all() -> Vec<Self> {
        let mut rivals = vec![Self::Damas];
        rivals.extend((1..=MAX_FIXED_TEAM_SIZE).map(Self::Fixed));
        rivals.extend([
            Self::RandomRules,
            Self::HandRule,
            Self::Resq,
            Self::Planner,
            Self::XcsPaper,
            Self::XcsExtended,
            Self::XcsExtendedWithFire,
        ]);
        rivals
    }

    pub fn to_method(self) -> Method {
        match self {
            Self::Damas => Method::Damas,
            Self::Fixed(team_size) => Method::Fixed(team_size),
            Self::RandomRules => Method::RandomRules,
            Self::HandRule => Method::HandRule,
            Self::Resq => Method::Resq(1),
            Self::Planner => Method::Planner,
            Self::XcsPaper => Method::load_shipped(TrainingTask::Paper),
            Self::XcsExtended => Method::load_shipped(TrainingTask::Extended),
            Self::XcsExtendedWithFire => Method::load_shipped(TrainingTask::Extended)
                .with_fire_chief(Method::load_shipped(TrainingTask::Fire))
                .expect("the rules of the Fire task dispatch fire brigades"),
        }
    }
}
