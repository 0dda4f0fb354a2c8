//! The plots of a run as figures to export, with every generation and in the screen's colours.

use super::{evolution::Evolution, plots::Curves};
use crate::{
    evolve::Generation,
    figure::{Curve, CurvePoint, CurveStyle, Figure},
};

// Places in a figure's palette.
const BLUE: usize = 0;
const ORANGE: usize = 1;
const GREEN: usize = 2;
const PINK: usize = 3;
const YELLOW: usize = 4;
const BLACK: usize = 6;

/// Of a team, the mean of its roles, which is what the population's lengths compare with.
pub fn champion_length(generation: &Generation) -> f64 {
    generation.champion.rules.rule_count() as f64 / generation.champion.rules.len() as f64
}

/// `value` gives each generation's height and its band.
fn curve(
    history: &[Generation],
    name: &str,
    look: CurveStyle,
    value: impl Fn(&Generation) -> (f64, Option<[f64; 2]>),
) -> Curve {
    let spot = |generation: &Generation| CurvePoint {
        x: generation.number.into(),
        y: value(generation).0,
        band: value(generation).1,
    };
    Curve::new(name, look, history.iter().map(spot))
}

pub fn fitness_figure(evolution: &Evolution, shown: &Curves) -> Figure {
    let (history, scores) = (evolution.run().history(), evolution.fresh());
    let fresh =
        history.iter().filter_map(|one| Some([one.number.into(), scores.of_champion(one.number)?.mean * 100.0]));
    let spread = |one: &Generation| [-1.0, 1.0].map(|side| (one.mean_raw + side * one.spread_raw) * 100.0);
    let line = |name, look, value: fn(&Generation) -> f64| curve(history, name, look, |one| (value(one) * 100.0, None));
    let curves = [
        (
            shown.mean,
            curve(history, "Mean, raw (± 1 s.d.)", CurveStyle::Line, |one| (one.mean_raw * 100.0, Some(spread(one)))),
            PINK,
        ),
        (shown.best, line("Best, raw", CurveStyle::Line, |one| one.best_raw), BLUE),
        (shown.adjusted, line("Mean, adjusted", CurveStyle::DashedLine, |one| one.mean_adjusted), PINK),
        (shown.adjusted, line("Best, adjusted", CurveStyle::DashedLine, |one| one.best_adjusted), BLUE),
        (shown.fresh, Curve::new("Fresh score", CurveStyle::Line, fresh), YELLOW),
    ];
    let curves =
        curves.into_iter().filter(|(is_shown, ..)| *is_shown).map(|(_, curve, hue)| curve.with_palette_index(hue));

    let end = history.len().saturating_sub(1) as f64;
    let levels = [
        ("Standing still", scores.reference_steps(end, |one| one.standing_still)),
        ("The most", scores.reference_steps(end, |one| one.ceiling)),
    ];
    let top = levels[1].1.iter().map(|&[_, y]| y).fold(0.0, f64::max);
    let changes = evolution.run().list_significant_changes().map(|change| {
        Curve::new(change.edit.to_string(), CurveStyle::DashedLine, [0.0, top].map(|y| [change.generation.into(), y]))
            .with_palette_index(ORANGE)
    });
    let levels = levels
        .into_iter()
        .zip([BLACK, GREEN])
        .map(|((name, steps), hue)| Curve::new(name, CurveStyle::DashedLine, steps).with_palette_index(hue));
    Figure::from_curves(["generation", "ground in view, %"], curves.chain(levels).chain(changes).collect())
}

pub fn length_figure(history: &[Generation], shown: &Curves) -> Figure {
    let range = |one: &Generation| Some([one.fewest_rules.into(), one.most_rules.into()]);
    let curves = [
        shown.mean_length.then(|| {
            curve(history, "Mean (within the range)", CurveStyle::Line, |one| (one.mean_rules, range(one)))
                .with_palette_index(PINK)
        }),
        shown.champion_length.then(|| {
            curve(history, "Champion", CurveStyle::Line, |one| (champion_length(one), None)).with_palette_index(BLUE)
        }),
    ];
    Figure::from_curves(["generation", "rules"], curves.into_iter().flatten().collect())
}
