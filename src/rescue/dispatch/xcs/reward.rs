//! The rewards of the three tasks. The paper specifies none, so all of them are this program's.

use super::{TrainingSettings, TrainingTask};
use crate::rescue::dispatch::{Ending, FireView, JobReport};

/// The reward for the job in `report`, whose victim had `buriedness` and `cycles_to_live` at the decision.
///
/// A death earns 0, and a rescue earns in inverse proportion to the ambulance-cycles spent. `None` if the job was
/// given up, since that does not depend on the team size.
pub(super) fn compute_job_reward(
    settings: &TrainingSettings,
    buriedness: u32,
    cycles_to_live: u32,
    report: JobReport,
) -> Option<f32> {
    let ambulance_cycles = f64::from(report.effort.max(1));
    let reward = match report.ending {
        Ending::GivenUp => return None,
        Ending::Died | Ending::Burned => 0.0,
        Ending::Saved if settings.task == TrainingTask::Extended => {
            2500.0 / ambulance_cycles * libm::exp(-f64::from(cycles_to_live) / settings.reward_decay_cycles)
        }
        Ending::Saved => 100.0 * f64::from(buriedness) / ambulance_cycles,
    };
    Some(reward as f32)
}

/// The reward for sending `brigade_count` brigades to `fire`, whose area later became `reviewed_area_m2`.
///
/// It is 100 for an extinguished fire and 0 for one that has doubled. If there are other fires, it is reduced by up to
/// half, in proportion to the share of the spare brigades that this fire took.
pub(super) fn compute_fire_reward(fire: &FireView, brigade_count: u32, reviewed_area_m2: u32) -> f32 {
    let containment = (1.0 - reviewed_area_m2 as f32 / (2.0 * fire.area.max(1) as f32)).max(0.0);
    let withheld_share =
        if fire.fires > 1 { brigade_count.min(fire.spare) as f32 / fire.spare.max(1) as f32 } else { 0.0 };
    100.0 * containment * (1.0 - 0.5 * withheld_share)
}
