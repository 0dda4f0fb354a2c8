//! The present population, its front, and each role's progress.

use egui::Ui;
use itertools::Itertools;

use super::{SwarmCommand, evolution::Evolution};
use crate::{
    app::{command::Outbox, widgets::FigureView},
    evolve::Run,
    figure::{Curve, CurvePoint, CurveStyle, Figure},
};

/// A role's curve has about this many points.
const MOST_POINTS: usize = 200;
const FLY: &str = "Click to fly it.";

fn role_name(role: usize) -> String {
    format!("Role {}", role + 1)
}

/// Fitness against length.
pub fn members_ui(ui: &mut Ui, run: &Run, outbox: &mut Outbox) {
    let Some(latest) = run.history().last() else { return };
    let size = run.population().len() / latest.champion.rules.len();
    let curves = run.population().chunks(size).enumerate().map(|(role, members)| {
        let name = if latest.roles.is_empty() { "Members".to_owned() } else { role_name(role) };
        Curve::new(name, CurveStyle::Dots, members.iter().map(|one| [one.rules.len() as f64, one.raw_fitness * 100.0]))
    });
    let figure = Figure::from_curves(["rules", "Raw fitness, %"], curves.collect());
    let view =
        FigureView { figure: &figure, name: "Raw fitness, %", highlighted: None, click_help: FLY, has_legend: false };
    if let Some((_, team)) =
        view.ui(ui, outbox).and_then(|[role, index]| run.build_team_with_member(role * size + index))
    {
        outbox.send(SwarmCommand::FlyGuest(format!("A member of generation {}", latest.number), team, None));
    }
}

/// The best fresh score at each length, to choose from.
pub fn front_ui(ui: &mut Ui, evolution: &Evolution, outbox: &mut Outbox) {
    let front = evolution.fresh().front();
    let spots = front.iter().map(|one| CurvePoint {
        x: one.0.len() as f64,
        y: one.1.mean * 100.0,
        band: one.1.interval().map(|ends| ends.map(|end| end * 100.0)),
    });
    let figure = Figure::from_curves(
        ["rules", "Fresh score, %"],
        vec![Curve::new("The front", CurveStyle::LineWithDots, spots)],
    );
    let view =
        FigureView { figure: &figure, name: "Fresh score, %", highlighted: None, click_help: FLY, has_legend: false };
    if let Some([_, index]) = view.ui(ui, outbox) {
        let rules = &front[index].0;
        outbox.send(SwarmCommand::FlyGuest(format!("The best of length {}", rules.len()), rules.clone().into(), None));
    }
}

/// Each role's mean fitness by generation, in its colour.
pub fn roles_ui(ui: &mut Ui, run: &Run, outbox: &mut Outbox) {
    let specialised = &run.history()[run.history().partition_point(|generation| generation.roles.is_empty())..];
    // Means over stretches, since each generation flies other trials.
    let stretches = specialised.chunks((specialised.len() / MOST_POINTS * 4).max(4)).collect_vec();
    let curve = |role: usize| {
        let mean = |stretch: &&[crate::evolve::Generation]| {
            let sum: f64 = stretch.iter().map(|generation| generation.roles[role].mean_raw).sum();
            [stretch[0].number.into(), 100.0 * sum / stretch.len() as f64]
        };
        Curve::new(role_name(role), CurveStyle::Line, stretches.iter().map(mean))
    };
    let Some(first) = specialised.first() else {
        ui.weak(format!("The roles part after generation {}.", run.scene().evolution.specialise_after));
        return;
    };
    let figure =
        Figure::from_curves(["generation", "Mean raw fitness, %"], (0..first.roles.len()).map(curve).collect());
    FigureView {
        figure: &figure,
        name: "Each role's mean fitness, %",
        highlighted: None,
        click_help: "",
        has_legend: false,
    }
    .ui(ui, outbox);
}
