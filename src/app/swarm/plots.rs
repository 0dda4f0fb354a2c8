//! Fitness and rule-set length by generation.

use egui::{Color32, Ui, UiBuilder, vec2};
use egui_plot::{FilledArea, Line, LineStyle, PlotUi, Points};

use super::{
    evolution::Evolution,
    fresh_scores::References,
    plot_figures::{champion_length, fitness_figure, length_figure},
    population_plots,
};
use crate::{
    app::{
        command::Outbox,
        theme::{self, Fade, accent as best_colour, pink as mean_colour, yellow as fresh_colour},
        widgets::{Swatch, export_button, legend_toggle, tabs, time_plot, visible_indices},
    },
    evolve::{Generation, Goal, Scene},
    figure::Axis,
};

/// The smaller plot needs this much for its tabs.
const TABS_WIDTH: f32 = 216.0;

/// Which curves are shown.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Curves {
    pub fresh: bool,
    pub best: bool,
    pub mean: bool,
    pub adjusted: bool,
    pub champion_length: bool,
    pub mean_length: bool,
}

impl Default for Curves {
    fn default() -> Self {
        Self { fresh: true, best: true, mean: true, adjusted: true, champion_length: true, mean_length: true }
    }
}

/// What the smaller plot shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Second {
    #[default]
    Length,
    Population,
    Front,
    Roles,
}

#[derive(Default)]
pub struct Series {
    pub curves: Curves,
    second: Second,
}

impl Series {
    pub fn shows_front(&self) -> bool {
        self.second == Second::Front
    }

    /// Shows what a scene is about.
    pub fn suit(&mut self, scene: &Scene) {
        self.second = match (scene.evolution.roles, scene.evolution.goal) {
            (2.., _) => Second::Roles,
            (_, Goal::Front) => Second::Front,
            _ => Second::Length,
        };
    }
}

pub struct Plots<'a> {
    pub evolution: &'a Evolution,
    /// The generation whose champion is flying.
    pub on_screen: Option<u32>,
    pub outbox: &'a mut Outbox,
}

/// The generations that a plot draws.
struct Sample<'a>(Vec<&'a Generation>);

impl Sample<'_> {
    fn line(&self, colour: Color32, y: impl Fn(&Generation) -> f64) -> Line<'static> {
        let points: Vec<[f64; 2]> = self.0.iter().map(|generation| [generation.number.into(), y(generation)]).collect();
        Line::new("", points).color(colour).width(1.4)
    }

    fn band(&self, colour: Color32, ends: impl Fn(&Generation) -> (f64, f64)) -> FilledArea {
        let xs: Vec<f64> = self.0.iter().map(|generation| generation.number.into()).collect();
        let (lows, highs): (Vec<f64>, Vec<f64>) = self.0.iter().map(|generation| ends(generation)).unzip();
        FilledArea::new("", &xs, &lows, &highs).fill_color(colour.faded(0.16))
    }
}

impl Plots<'_> {
    pub fn ui(&mut self, ui: &mut Ui, series: &mut Series) {
        let room = ui.available_rect_before_wrap();
        let (fitness, length) = room.split_left_right_at_x(room.right() - (room.width() * 0.38).max(TABS_WIDTH));
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        ui.scope_builder(UiBuilder::new().max_rect(fitness), |ui| self.fitness_ui(ui, &mut series.curves));
        ui.scope_builder(UiBuilder::new().max_rect(length.with_min_x(length.left() + 14.0)), |ui| {
            let run = self.evolution.run();
            let third =
                if run.scene().evolution.roles > 1 { (Second::Roles, "Roles") } else { (Second::Front, "Front") };
            if let Second::Front | Second::Roles = series.second {
                series.second = third.0;
            }
            ui.horizontal(|ui| {
                tabs(ui, &mut series.second, [(Second::Length, "Length"), (Second::Population, "Population"), third])
            });
            match series.second {
                Second::Length => self.length_ui(ui, &mut series.curves),
                Second::Population => population_plots::members_ui(ui, run, self.outbox),
                Second::Front => population_plots::front_ui(ui, self.evolution, self.outbox),
                Second::Roles => population_plots::roles_ui(ui, run, self.outbox),
            }
        });
    }

    pub(super) fn history(&self) -> &[Generation] {
        self.evolution.run().history()
    }

    fn end(&self) -> f64 {
        f64::from(
            self.evolution
                .run()
                .scene()
                .evolution
                .generations
                .max(self.evolution.run().next_generation().saturating_sub(1)),
        )
    }

    fn sample(&self, plot: &PlotUi) -> Sample<'_> {
        Sample(visible_indices(plot, self.history().len()).into_iter().map(|index| &self.history()[index]).collect())
    }

    fn fitness_ui(&mut self, ui: &mut Ui, series: &mut Curves) {
        ui.horizontal_wrapped(|ui| {
            ui.label(theme::strong("Fitness"))
                .on_hover_text("The share of the ground in view, averaged over a flight.");
            for (shown, look, label, help) in [
                (
                    &mut series.fresh,
                    (Swatch::Line, fresh_colour()),
                    "Fresh score",
                    "The champion in flights that evolution never saw: the number to trust.",
                ),
                (
                    &mut series.best,
                    (Swatch::Line, best_colour()),
                    "Best, raw",
                    "The best mean over a rule set's own few trials, which luck flatters.",
                ),
                (
                    &mut series.mean,
                    (Swatch::Band, mean_colour()),
                    "Mean, raw",
                    "The population's mean, with one standard deviation either side.",
                ),
                (
                    &mut series.adjusted,
                    (Swatch::Dashes, theme::text()),
                    "Adjusted",
                    "Best and mean after the parsimony penalty: what selection goes by.",
                ),
            ] {
                legend_toggle(ui, shown, look, label, help);
            }
        });
        let (fresh, time) = (self.evolution.fresh(), Axis::new_numeric("generation"));
        let plot = time_plot(ui, "fitness", &time, self.end(), "%").show(ui, |plot| {
            let sample = self.sample(plot);
            plot.line(self.reference_line(|references| references.standing_still));
            plot.line(self.reference_line(|references| references.ceiling));
            let dashed = |line: Line<'static>| line.width(1.0).style(LineStyle::Dashed { length: 4.0 });
            if series.mean {
                plot.add(sample.band(mean_colour(), |one| {
                    ((one.mean_raw - one.spread_raw) * 100.0, (one.mean_raw + one.spread_raw) * 100.0)
                }));
                plot.line(sample.line(mean_colour(), |one| one.mean_raw * 100.0));
            }
            if series.best {
                plot.line(sample.line(best_colour(), |one| one.best_raw * 100.0));
            }
            if series.adjusted {
                plot.line(dashed(sample.line(mean_colour(), |one| one.mean_adjusted * 100.0)));
                plot.line(dashed(sample.line(best_colour(), |one| one.best_adjusted * 100.0)));
            }
            let point = |generation: u32| {
                fresh.at_or_before(generation).map(|(scored, score)| [scored.into(), score.mean * 100.0])
            };
            if series.fresh {
                let mut points: Vec<[f64; 2]> =
                    sample.0.iter().filter_map(|generation| point(generation.number)).collect();
                points.dedup();
                plot.line(Line::new("", points).color(fresh_colour()).width(2.0));
                plot.points(
                    Points::new("", Vec::from_iter(self.on_screen.and_then(point))).color(fresh_colour()).radius(4.0),
                );
            }
            self.mark_generations(plot);
        });
        export_button(ui, &plot, "Fitness", self.outbox, || fitness_figure(self.evolution, series));
        self.label_references(ui, &plot);
        self.label_changes(ui, &plot);
        self.interact(ui, plot);
    }

    fn length_ui(&mut self, ui: &mut Ui, series: &mut Curves) {
        ui.horizontal_wrapped(|ui| {
            ui.label(theme::strong("Rules")).on_hover_text("The length of the rule sets.");
            legend_toggle(
                ui,
                &mut series.champion_length,
                (Swatch::Line, best_colour()),
                "Champion",
                "The champion's number of rules.",
            );
            let help = "The population's mean number of rules, within its shortest and longest.";
            legend_toggle(ui, &mut series.mean_length, (Swatch::Band, mean_colour()), "Mean", help);
        });
        let time = Axis::new_numeric("generation");
        let plot = time_plot(ui, "length", &time, self.end(), "").include_y(0.0).include_y(10.0).show(ui, |plot| {
            let sample = self.sample(plot);
            if series.mean_length {
                plot.add(sample.band(mean_colour(), |one| (one.fewest_rules.into(), one.most_rules.into())));
                plot.line(sample.line(mean_colour(), |one| one.mean_rules));
            }
            if series.champion_length {
                plot.line(sample.line(best_colour(), champion_length));
            }
            self.mark_generations(plot);
        });
        export_button(ui, &plot, "Rules", self.outbox, || length_figure(self.evolution.run().history(), series));
        self.interact(ui, plot);
    }

    /// A level that steps wherever the world changed.
    fn reference_line(&self, level: fn(&References) -> f64) -> Line<'static> {
        let steps = self.evolution.fresh().reference_steps(self.end().max(1.0), level);
        Line::new("", steps).color(theme::muted().faded(0.7)).width(1.0)
    }
}
