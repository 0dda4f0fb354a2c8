//! `ruleswarm rescue compare`

use std::{
    cmp::Ordering,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use super::EPISODE_COUNT_RANGE;
use crate::{
    ModelRevision, Result,
    cli::{
        city_options::CityOptions,
        error::{ArgumentError, CommandError},
        options::open_dispatcher,
        output::{print_json, print_result, print_warnings},
        progress::show_progress,
        signals::cancel_on_signal,
    },
    files::PROGRAM,
    rescue::{CityScene, Fleet, RescueSettings, dispatch::Method},
    study::{DispatcherResult, check_distinct_inputs, compare_dispatchers, explain_idle_dispatcher},
};

#[derive(Args)]
pub struct CompareCommand {
    /// Built-in cities, city files or maps
    #[arg(required = true, value_name = "CITY")]
    cities: Vec<PathBuf>,
    /// At least two; the others are compared with the first
    #[arg(long = "dispatcher", value_name = "NAME|FILE", required = true)]
    dispatchers: Vec<String>,
    /// How many disasters to play in each city, with the seeds that start at --seed
    #[arg(long = "episodes", value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(EPISODE_COUNT_RANGE))]
    episode_count: u32,
    #[command(flatten)]
    options: CityOptions,
}

#[derive(Serialize)]
struct ComparisonReport<'a> {
    results: &'a [DispatcherResult],
    episodes: u32,
    seed: u64,
    scenes: Vec<CitySceneReport<'a>>,
    program: &'static str,
    model_revision: ModelRevision,
}

#[derive(Serialize)]
struct CitySceneReport<'a> {
    city: &'a str,
    scene: &'a RescueSettings,
    /// In the disaster of the first seed.
    fleet: Fleet,
}

impl CompareCommand {
    pub fn run(self) -> Result<()> {
        let options = &self.options.common;
        let seeds = options.create_seed_range(self.episode_count)?;
        let methods = self.open_dispatchers()?;
        let cities = self.open_cities()?;
        check_dispatchers_can_differ(&cities, &methods)?;

        let cancel = cancel_on_signal()?;
        let compare = || options.run_in_thread_pool(|| compare_dispatchers(&cities, &methods, seeds.clone(), &cancel));
        let results = show_progress(&cancel, || "playing disasters".to_owned(), compare)?
            .ok_or(CommandError::ComparisonStopped)?;

        if !self.options.json {
            return print_result(&format_text_report(&results, &cities, &methods, &seeds));
        }
        let seed = options.seed();
        let scenes = cities.iter().map(|city| CitySceneReport {
            city: city.name(),
            scene: city.settings(),
            fleet: city.get_fleet(seed),
        });
        print_json(&ComparisonReport {
            results: &results,
            episodes: self.episode_count,
            seed,
            scenes: scenes.collect(),
            program: PROGRAM,
            model_revision: ModelRevision::CURRENT,
        })
    }

    /// Fails unless there are at least two dispatchers, all distinct.
    fn open_dispatchers(&self) -> Result<Vec<Method>> {
        let methods: Vec<Method> = self.dispatchers.iter().map(|name| open_dispatcher(name)).try_collect()?;
        if methods.len() < 2 {
            return Err(ArgumentError::TooFewDispatchers(methods.len()).into());
        }
        check_distinct_inputs("dispatcher", self.dispatchers.iter().map(String::as_str), Path::new(""))?;
        Ok(methods)
    }

    /// Fails unless the cities are distinct.
    fn open_cities(&self) -> Result<Vec<CityScene>> {
        check_distinct_inputs("city", self.cities.iter().filter_map(|path| path.to_str()), Path::new(""))?;
        let cities = self.options.common.open_cities(&self.cities, self.options.scenario_file.as_deref())?;
        // Different paths can name one map, such as its directory and a file in it.
        if let Some(name) = cities.iter().map(CityScene::name).duplicates().next() {
            return Err(ArgumentError::DuplicateCity(name.to_owned()).into());
        }
        Ok(cities)
    }
}

/// Warns of each city in which none of `methods` has a decision to make, and fails if that holds in all `cities`.
fn check_dispatchers_can_differ(cities: &[CityScene], methods: &[Method]) -> Result<()> {
    let mut messages = Vec::new();
    for city in cities {
        let reasons: Option<Vec<_>> = methods.iter().map(|method| explain_idle_dispatcher(city, method)).collect();
        if let Some(reasons) = reasons {
            messages.push(format!("{}: the dispatchers cannot differ here, because {}", city.name(), reasons[0]));
        }
    }
    if messages.len() == cities.len() {
        return Err(ArgumentError::DispatchersCannotDiffer(messages).into());
    }
    print_warnings(messages);
    Ok(())
}

fn format_text_report(
    results: &[DispatcherResult],
    cities: &[CityScene],
    methods: &[Method],
    seeds: &RangeInclusive<u64>,
) -> String {
    let name_width = methods.iter().map(|method| method.to_string().len()).max().unwrap_or(0) + 2;
    let mut text = format!("Means over seeds {} to {}, with 95% intervals\n", seeds.start(), seeds.end());
    for city_results in results.chunks(methods.len()) {
        let city_name = city_results[0].city.as_deref().unwrap_or("All cities");
        text += &format!(
            "\n{city_name}\n  {:name_width$}{:16}{:16}{:16}lives against {}\n",
            "", "score", "saved", "alive", methods[0]
        );
        text.extend(city_results.iter().map(|result| format_row(result, name_width)));
    }
    text.extend(cities.iter().map(|city| format!("\n{}", describe_fleet(city, *seeds.start()))));
    text.extend(methods.iter().map(|method| format!("\n{method}: {}", method.summary())));
    text
}

fn format_row(result: &DispatcherResult, name_width: usize) -> String {
    let mut row = format!("  {:name_width$}", result.dispatcher);
    for mean in [result.means.score, result.means.civilians_saved, result.means.civilians_alive] {
        let cell = format!("{mean:.1}");
        row += &format!("{cell:15} ");
    }
    if let Some(difference) = result.difference {
        let verdict = match difference.civilians_alive.sign() {
            Some(Ordering::Greater) => "better",
            Some(_) => "worse",
            None => "cannot tell",
        };
        row += &format!("{:+.1}, {verdict}", difference.civilians_alive);
    }
    format!("{}\n", row.trim_end())
}

fn describe_fleet(city: &CityScene, seed: u64) -> String {
    let Fleet { civilians, ambulances, fire_brigades, police } = city.get_fleet(seed);
    let varies_by_seed = !city.is_imported() && city.settings().layout.seed.is_none();
    format!(
        "{}{}: {civilians} civilians, {ambulances} ambulances, {fire_brigades} fire brigades and {police} police.",
        city.name(),
        if varies_by_seed { format!(", in seed {seed}") } else { String::new() }
    )
}
