//! `ruleswarm rescue run`

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use clap::Args;
use serde::Serialize;

use super::EPISODE_COUNT_RANGE;
use crate::{
    Cancel, Existing, ModelRevision, Result,
    cli::{
        city_options::CityOptions,
        options::open_dispatcher,
        output::{print_json, print_message, print_result, print_warnings},
        output_files::{prepare_output_path, save_with_fallback},
        progress::show_progress,
    },
    files::{FileKind, PROGRAM},
    rescue::{CityScene, Fleet, RescueSettings, Tally, dispatch::Method},
    statistics::Estimate,
    study::{DisasterMeasures, list_dispatcher_warnings, play_seeds},
};

#[derive(Args)]
pub struct RunCommand {
    /// A built-in city, a city file, or a RoboCup Rescue map's directory or any file in it
    city: PathBuf,
    /// xcs-extended, xcs-paper, planner, resq, resq-fire, hand-rule, hand-rule-fire, damas, random-rules, fixed-N or a
    /// file of classifiers. Add +xcs-fire to let a classifier system assign the fire brigades
    #[arg(long, value_name = "NAME|FILE", default_value = "xcs-extended")]
    dispatcher: String,
    /// How many disasters to play, with the seeds that start at --seed
    #[arg(long = "episodes", value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(EPISODE_COUNT_RANGE))]
    episode_count: u32,
    /// Record the first disaster in this file, for `ruleswarm open`
    #[arg(long = "out", value_name = "FILE")]
    recording_file: Option<PathBuf>,
    /// Replace the --out file
    #[arg(long, requires = "recording_file")]
    force: bool,
    #[command(flatten)]
    options: CityOptions,
}

#[derive(Serialize)]
struct RunReport<'a> {
    score: f64,
    alive_share: Option<f64>,
    civilians_alive: f64,
    civilians_saved: f64,
    estimates: DisasterMeasures,
    disasters: &'a [Tally],
    episodes: usize,
    city: &'a str,
    /// In the disaster of the first seed.
    fleet: Fleet,
    notes: Vec<String>,
    dispatcher: String,
    seed: u64,
    scene: &'a RescueSettings,
    model_revision: ModelRevision,
    program: &'static str,
}

/// Where to save the recording of the first disaster.
struct RecordingOutput<'a> {
    path: &'a Path,
    existing: Existing,
}

impl RunCommand {
    pub fn run(self) -> Result<()> {
        let options = &self.options.common;
        let seeds = options.create_seed_range(self.episode_count)?;
        let method = open_dispatcher(&self.dispatcher)?;
        let scene = self.options.open_city(&self.city)?;
        print_warnings(list_dispatcher_warnings(&scene, &method));
        let output = match &self.recording_file {
            Some(path) => Some(RecordingOutput {
                path,
                existing: prepare_output_path(path, Some(FileKind::Recording), self.force)?,
            }),
            None => None,
        };

        let (cancel, cycle_count) = (Cancel::default(), u64::from(scene.settings().cycles));
        cancel.work_counter().set_remaining(u64::from(self.episode_count) * cycle_count);
        let get_status =
            || format!("disaster {}/{}", cancel.work_counter().completed() / cycle_count, self.episode_count);
        let play = || play_and_record(&scene, &method, seeds.clone(), output, &cancel);
        let (tallies, save_result) = options.run_in_thread_pool(|| Ok(show_progress(&cancel, get_status, play)))?;

        // The result is printed even if the recording cannot be saved.
        if self.options.json {
            print_json(&RunReport::new(&scene, &method, options.seed(), &tallies))?;
        } else {
            print_result(&format_text_report(&scene, &method, &seeds, &tallies))?;
        }
        save_result
    }
}

/// Plays the disaster of each of `seeds` once, and records the first to any `output`. Returns the tallies, and the
/// result of saving the recording.
fn play_and_record(
    scene: &CityScene,
    method: &Method,
    seeds: RangeInclusive<u64>,
    output: Option<RecordingOutput>,
    cancel: &Cancel,
) -> (Vec<Tally>, Result<()>) {
    let play = |seeds| play_seeds(scene, method, seeds, cancel).expect("`cancel` is never set");
    let Some(RecordingOutput { path, existing }) = output else { return (play(seeds), Ok(())) };
    let mut other_seeds = seeds;
    let first_seed = other_seeds.next().expect("--episodes is at least 1");
    let record = || {
        let recording = scene.record(first_seed, method, cancel).expect("`cancel` is never set");
        let save_result = save_with_fallback(path, "recordings", |path| recording.save(path, existing));
        if save_result.is_ok() {
            print_message(&format!("Recorded in {}", path.display()));
        }
        (recording.frames[recording.last_cycle()].tally, save_result)
    };
    let ((first_tally, save_result), mut tallies) = rayon::join(record, || play(other_seeds));
    tallies.insert(0, first_tally);
    (tallies, save_result)
}

impl<'a> RunReport<'a> {
    fn new(scene: &'a CityScene, method: &Method, first_seed: u64, tallies: &'a [Tally]) -> Self {
        let estimates = DisasterMeasures::estimate_means(tallies);
        Self {
            score: estimates.score.mean,
            alive_share: estimates.alive_share.map(|share| share.mean),
            civilians_alive: estimates.civilians_alive.mean,
            civilians_saved: estimates.civilians_saved.mean,
            estimates,
            disasters: tallies,
            episodes: tallies.len(),
            city: scene.name(),
            fleet: scene.get_fleet(first_seed),
            notes: scene.notes(),
            dispatcher: method.to_string(),
            seed: first_seed,
            scene: scene.settings(),
            model_revision: ModelRevision::CURRENT,
            program: PROGRAM,
        }
    }
}

fn format_text_report(scene: &CityScene, method: &Method, seeds: &RangeInclusive<u64>, tallies: &[Tally]) -> String {
    let (seed_description, decimal_count) = match tallies.len() {
        1 => (format!("seed {}", seeds.start()), 0),
        _ => (format!("means over seeds {} to {}, with 95% intervals", seeds.start(), seeds.end()), 1),
    };
    let means = DisasterMeasures::estimate_means(tallies);
    let standing_percent = Estimate::of(tallies.iter().map(|tally| tally.standing_share * 100.0));
    // In a generated city, the number of civilians can depend on the seed.
    let mean_civilian_count =
        (Estimate::of(tallies.iter().map(|tally| f64::from(tally.civilians))).mean * 10.0).round() / 10.0;
    let Fleet { ambulances, fire_brigades, police, .. } = scene.get_fleet(*seeds.start());
    let is_fleet_per_seed = tallies.len() > 1 && !scene.is_imported() && scene.settings().layout.seed.is_none();
    let fleet_scope = if is_fleet_per_seed { format!(" on seed {}", seeds.start()) } else { String::new() };
    [
        format!("{} with {method}, {seed_description}", scene.name()),
        format!("  Score               {:.2}", means.score),
        format!("  Civilians alive     {:.decimal_count$} of {mean_civilian_count}", means.civilians_alive),
        format!("  Dug out and saved   {:.decimal_count$}", means.civilians_saved),
        format!("  City standing, %    {standing_percent:.1}"),
        format!(
            "  Fleet               ambulances {ambulances}, fire brigades {fire_brigades}, police {police}{fleet_scope}"
        ),
        method.summary(),
    ]
    .join("\n")
}
