//! The window's title, which tells how the work on screen is going.

use bevy::{prelude::*, window::PrimaryWindow};

use super::{
    Screen,
    rescue::{Theatre, Trainer},
    stage::Guide,
    study::Lab,
    swarm::{Appraisal, Evolution},
    what_if::WhatIf,
};
use crate::study::{SweepSet, what_if::MAX_SEED_COUNT};

pub fn retitle(
    (screen, evolution, theatre): (Res<Screen>, Res<Evolution>, Res<Theatre>),
    (guide, lab, trainer): (Option<Res<Guide>>, Res<Lab>, Res<Trainer>),
    (what_if, appraisal): (Res<WhatIf>, Res<Appraisal>),
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let title = match (guide, *screen, theatre.replay().map(|replay| &replay.recording)) {
        (Some(guide), ..) => format!("tour, stop {} of {}", guide.place + 1, guide.stops().len()),
        _ if let Some(seeds) = what_if.seeds_done() => format!("what if, {seeds} of {MAX_SEED_COUNT} seeds"),
        (_, Screen::Swarm, _) if appraisal.is_simplifying() => "simplifying".to_owned(),
        (_, Screen::Experiments, _) => match lab.campaign().map(SweepSet::count_runs) {
            Some(crate::study::RunCounts { finished: done, total: all }) => {
                format!("experiments, {done} of {all} runs")
            }
            None => "experiments".to_owned(),
        },
        (_, Screen::Rescue, _) if let Some(training) = trainer.training().filter(|_| trainer.is_running()) => {
            format!("training, disaster {} of {}", training.learning_curve().len(), trainer.settings.episode_count)
        }
        (_, Screen::Rescue, Some(shown)) => {
            format!("{}, seed {}, {}, cycle {}", shown.city, shown.seed, shown.dispatcher, theatre.timeline.step())
        }
        _ => format!("seed {}, {}", evolution.run().seed(), evolution.status().to_lowercase()),
    };
    let title = format!("ruleswarm: {title}");
    if window.title != title {
        window.title = title;
    }
}
