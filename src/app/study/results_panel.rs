//! The middle of the Experiments screen: the results as they fill in.

use std::path::PathBuf;

use bevy::prelude::Resource;
use egui::{ComboBox, Grid, RichText, ScrollArea, Ui};

use super::StudyCommand;
use crate::{
    app::{
        command::Outbox,
        theme,
        widgets::{FigureView, Pick, tabs},
    },
    figure::Figure,
    study::{Claim, Measure, RunId, SweepResults, SweepSet},
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Chart {
    #[default]
    Boxes,
    Curves,
    Means,
    HeatMap,
}

/// Everything that a figure depends on besides the runs.
#[derive(Clone, Default, PartialEq)]
struct Choice {
    /// The campaign that the rest is about.
    folder: PathBuf,
    /// `None` for a paper's claims.
    sweep: Option<usize>,
    chart: Chart,
    measure: usize,
    factors: [usize; 2],
}

#[derive(Resource, Default)]
pub struct ResultsView {
    choice: Choice,
    pub selected_point: Option<usize>,
    /// With the choice and the number of runs that it shows.
    figure: Option<(Choice, usize, Figure)>,
}

impl ResultsView {
    /// The sweep on screen, with its index and the measure shown.
    pub fn shown<'a>(&mut self, campaign: &'a SweepSet) -> Option<(usize, &'a SweepResults, Measure)> {
        if self.choice.folder != campaign.directory() {
            let sweep = (!campaign.is_swarm_paper()).then_some(0);
            // Means read best across several factors, and box plots show each run.
            let chart = if campaign.sweeps[0].results().grid().factors.len() > 1 { Chart::Means } else { Chart::Boxes };
            *self = Self {
                choice: Choice { folder: campaign.directory().to_owned(), sweep, chart, ..Choice::default() },
                ..Self::default()
            };
        }
        let results = campaign.sweeps[self.choice.sweep?].results();
        Some((self.choice.sweep?, results, results.experiment().subject.measures()[self.choice.measure]))
    }

    pub fn ui(&mut self, ui: &mut Ui, campaign: &SweepSet, outbox: &mut Outbox) {
        if campaign.is_swarm_paper() {
            let before = self.choice.sweep;
            let names = ["Crossover", "Wildcards", "Parsimony", "Survival"]
                .into_iter()
                .enumerate()
                .map(|(index, name)| (Some(index), name));
            ui.horizontal(|ui| {
                tabs(ui, &mut self.choice.sweep, [(None, "The paper's claims")].into_iter().chain(names))
            });
            self.selected_point.take_if(|_| before != self.choice.sweep);
            ui.separator();
        }
        let Some((sweep, results, _)) = self.shown(campaign) else { return claims_ui(ui, &campaign.judge_claims()) };
        ui.horizontal_wrapped(|ui| self.choice.ui(ui, results));

        let (choice, done) = (&self.choice, results.count_runs().finished);
        self.figure.take_if(|(drawn, runs, _)| drawn != choice || *runs != done);
        let (.., figure) = self.figure.get_or_insert_with(|| (choice.clone(), done, choice.figure(results)));
        let by_point = matches!(choice.chart, Chart::Boxes | Chart::Curves);
        let click_help = if choice.chart == Chart::Boxes {
            "Click to open this run."
        } else {
            "Click to list its runs on the right."
        };
        let name = results.experiment().subject.measures()[choice.measure].format_label();
        let view = FigureView {
            figure,
            name: &name,
            highlighted: self.selected_point.filter(|_| by_point),
            click_help,
            has_legend: true,
        };
        if let Some(pick) = view.ui(ui, outbox) {
            self.selected_point = choice.point_at(results, figure, pick);
            if let (Chart::Boxes, Some(record)) = (choice.chart, results.iter_point_records(pick[0]).nth(pick[1])) {
                outbox.send(StudyCommand::OpenRun(sweep, RunId { point: pick[0], seed: record.seed }));
            }
        }
    }
}

impl Choice {
    fn ui(&mut self, ui: &mut Ui, results: &SweepResults) {
        let (factors, measures) = (&results.grid().factors, results.experiment().subject.measures());
        let charts = [
            (Chart::Boxes, "Box plots", 0),
            (Chart::Curves, "Curves", 0),
            (Chart::Means, "Means", 1),
            (Chart::HeatMap, "Heat map", 2),
        ];
        let charts = charts.into_iter().filter(|&(.., needed)| factors.len() >= needed);
        if charts.clone().all(|(chart, ..)| chart != self.chart) {
            self.chart = Chart::Boxes;
        }
        tabs(ui, &mut self.chart, charts.map(|(chart, name, _)| (chart, name)));
        // A drop-down list does not wrap by itself.
        if ui.max_rect().width() < 600.0 {
            ui.end_row();
        }
        ui.weak("of");
        ComboBox::from_id_salt("measure")
            .show_index(ui, &mut self.measure, measures.len(), |index| measures[index].name());

        if self.factors[0] == self.factors[1] || self.factors.iter().any(|&factor| factor >= factors.len()) {
            let longest = (0..factors.len()).max_by_key(|&factor| factors[factor].values.len()).unwrap_or(0);
            self.factors = [longest, usize::from(longest == 0 && factors.len() > 1)];
        }
        let axes = match self.chart {
            Chart::Means if factors.len() > 1 => 1,
            Chart::HeatMap => 2,
            _ => 0,
        };
        for (axis, word) in ["by", "and"].into_iter().enumerate().take(axes) {
            let before = self.factors[axis];
            ui.weak(word);
            ComboBox::from_id_salt(word)
                .show_index(ui, &mut self.factors[axis], factors.len(), |index| &factors[index].descriptor.label);
            if self.factors[0] == self.factors[1] {
                self.factors[1 - axis] = before;
            }
        }
    }

    fn figure(&self, results: &SweepResults) -> Figure {
        let measure = results.experiment().subject.measures()[self.measure];
        match self.chart {
            Chart::Boxes => results.plot_boxes(measure),
            Chart::Curves => results.plot_curves(measure),
            Chart::Means => results.plot_means(measure, self.factors[0]),
            Chart::HeatMap => results.plot_heat_map(measure, self.factors),
        }
    }

    fn point_at(&self, results: &SweepResults, figure: &Figure, [first, second]: Pick) -> Option<usize> {
        match (self.chart, &figure.marks) {
            (Chart::Means, crate::figure::Marks::Curves(curves)) => {
                Some(results.grid().list_lines(self.factors[0])[first][curves[first].points[second].x as usize])
            }
            (Chart::HeatMap, _) => results.iter_cell_points(self.factors, [first, second]).next(),
            _ => Some(first),
        }
    }
}

fn claims_ui(ui: &mut Ui, claims: &[Claim]) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.label(theme::note(
            "Each claim of Bassett and De Jong (2000) against our runs so far, with differences and their 95% intervals. \
             Raw fitness is the paper's measure; a fresh score comes from flights that evolution never saw.",
        ));
        Grid::new("claims").num_columns(2).spacing([14.0, 10.0]).striped(true).show(ui, |ui| {
            for Claim { claim, verdict, evidence } in claims {
                let colour = [theme::green(), theme::danger(), theme::muted()][*verdict as usize];
                let is_untried = evidence.iter().all(|(_, estimate)| estimate.mean.is_nan());
                ui.label(theme::strong(if is_untried { "to come".to_owned() } else { verdict.to_string() }).color(colour));
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.label(RichText::new(claim));
                    for (what, mean) in evidence.iter().filter(|(_, estimate)| !estimate.mean.is_nan()) {
                        ui.label(theme::note(format!("{what}: {mean:+.1}")));
                    }
                });
                ui.end_row();
            }
        });
    });
}
