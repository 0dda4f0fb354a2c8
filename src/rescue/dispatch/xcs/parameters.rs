//! The key, label, help text and valid range of each training setting.

use std::sync::LazyLock;

use super::TrainingSettings;
use crate::parameter::{Parameter, field};

#[rustfmt::skip]
pub static PARAMETERS: LazyLock<Vec<Parameter<TrainingSettings>>> = LazyLock::new(|| {
    let setting = Parameter::<TrainingSettings>::new;
    let training_parameters = [
        setting("episodes", "Disasters",
            "The number of disasters to learn from.",
            field!(Count(episode_count, 1..=100_000))),
        setting("check_every", "Check every",
            "The number of training disasters between checkpoints.",
            field!(Count(checkpoint_interval, 1..=100_000))),
        setting("validation_seeds", "Validation seeds",
            "The number of disasters on which each checkpoint is validated. They are never used for learning.",
            field!(Count(validation_seed_count, 1..=1000))),
        setting("explore", "Exploration",
            "The probability that a decision in training takes a random team size.",
            field!(Real(exploration_probability, 0.0..=1.0))),
        setting("explore_victims", "Victim exploration",
            "The probability that an exploring decision also takes a random victim (Extended).",
            field!(Real(victim_exploration_probability, 0.0..=1.0))),
        setting("largest_team", "Largest team",
            "The largest team size. The actions are the sizes from 1 to this value.",
            field!(Count(max_team_size, 1..=32))),
        setting("trusted_after", "Trusted after",
            "The experience (number of rewards received) that a classifier needs to be used after training.",
            field!(Count(min_experience, 0..=1000))),
        setting("patience", "Patience",
            "The reward's decay constant, in cycles. A rescue's reward is multiplied by exp(-L / patience), where L is \
             the number of cycles that the victim had to live (Extended).",
            field!(Real(reward_decay_cycles, 1.0..=10_000.0))),
        setting("fire_speed", "Fire's speed",
            "The assumed speed at which fire spreads, in metres per cycle. A victim is expected to die no later than \
             when the nearest known fire reaches it. 0 ignores fires.",
            field!(Real(fire_speed_m_per_cycle, 0.0..=100.0))),
        setting("coding", "Coding",
            "How the index of an input's range is encoded as bits. With Thermometer, one condition can match \
             \"at least\" a value.",
            field!(Choice(coding))),
        setting("ranges.life", "Life left",
            "The range boundaries for the victim's remaining cycles: HP divided by damage (Paper), or the Ambulance \
             Centre's estimate (Extended).",
            field!(Splits(ranges.cycles_to_live))),
        setting("ranges.burial", "Buriedness",
            "The range boundaries for the victim's buriedness (Paper, Extended).",
            field!(Splits(ranges.buriedness))),
        setting("ranges.time", "World time",
            "The range boundaries for the current cycle (Paper).",
            field!(Splits(ranges.cycle))),
        setting("ranges.need", "Fewest in time",
            "The range boundaries for the smallest team that would save the victim (Extended).",
            field!(Splits(ranges.min_team_size))),
        setting("ranges.trip", "Travel",
            "The range boundaries for the cycles of travel to the victim and from there to a refuge (Extended).",
            field!(Splits(ranges.travel_cycles))),
        setting("ranges.free", "Free ambulances",
            "The range boundaries for the number of ambulances without a job (Extended).",
            field!(Splits(ranges.free_ambulances))),
        setting("ranges.waiting", "Victims waiting",
            "The range boundaries for the number of victims who would die without help and can still be saved \
             (Extended).",
            field!(Splits(ranges.waiting_victims))),
        setting("ranges.area", "Fire's area",
            "The range boundaries for the fire's area that is worth spraying, in square metres (Fire).",
            field!(Splits(ranges.fire_area_m2))),
        setting("ranges.fires", "Fires",
            "The range boundaries for the number of known fires (Fire).",
            field!(Splits(ranges.fire_count))),
        setting("ranges.spare", "Spare brigades",
            "The range boundaries for the number of brigades that are not yet assigned to a fire (Fire).",
            field!(Splits(ranges.spare_brigades))),
    ];
    training_parameters.into_iter().chain(crate::xcs::list_parameters()).collect()
});
