//! Every feature as a job of some `size`. No setting was tuned on these inputs.

use std::{fs, path::PathBuf};

use crate::{
    desktop::{Desktop, position},
    program::wait_until,
    timings::BenchmarkTimings,
};
use itertools::Itertools;
use ruleswarm::{
    Cancel, Existing,
    evolve::{Run, Scene, simplify},
    figure::{Curve, CurveStyle, Figure, FigureStyle},
    parameter::Settings,
    rescue::{
        CityScene, Recording, RescueSettings,
        training::{ClassifierSet, Training, TrainingSettings, TrainingTask},
    },
    study::{Experiment, Shard, Sweep, SweepSet, Transfer, WorkerPool, tour::Tour},
    swarm::Team,
    xcs::Multiplexer,
};

const SEED: u64 = 4242;

/// A name, in which `{}` is the size; the small size; and the job, which also runs at ten times that size.
/// A job may use an earlier one's files.
pub type Job = (&'static str, u32, fn(&mut BenchmarkTimings, u32));

pub const JOBS: &[Job] = &[
    ("start with {} MAVs", 100, time_start_up),
    ("evolve {} generations", 1000, |timings, size| {
        time_evolution(timings, size, &format!("evolution: (generations: {size})"))
    }),
    ("open a run of {} generations", 1000, open_run),
    ("save a run of {} generations", 1000, save_run),
    ("style a plot of {} generations", 1000, |timings, size| {
        timings.time_frames(&format!("open run-{size}.ron"), &[position::EXPORT_FITNESS]);
    }),
    ("evolve sets of {} rules", 60, |timings, size| {
        let rules = format!("rules: (initial: {size}, min: {size}, max: {})", size * 3 / 2);
        time_evolution(timings, size, &format!("evolution: (generations: 50, parsimony: 0, {rules})"));
    }),
    ("simplify {} rules", 60, time_simplification),
    ("edit {} rules", 60, |timings, size| {
        timings.time_frames(&format!("open run-{size}.ron"), &[position::EDIT_A_COPY])
    }),
    ("carry {} rules to every mission", 60, time_transfer),
    ("evolve {} crash-heavy rule sets", 500, |timings, size| {
        let population = format!("parents: {size}, offspring: {size}, mutation_rate: 0.5");
        time_evolution(timings, size, &format!("evolution: (generations: 10, survival: Comma, {population})"));
    }),
    ("evolve among {} obstacles", 6, |timings, size| {
        let format_obstacle = |n: u32| format!("Circle(x: {}, y: {}, radius: 2)", 40 + n * 37 % 150, 10 + n * 71 % 180);
        let obstacles = (0..size).map(format_obstacle).join(", ");
        time_evolution(timings, size, &format!("arena: (obstacles: [{obstacles}]), evolution: (generations: 100)"));
    }),
    ("evolve a team of {} roles", 3, |timings, size| {
        let world = "arena: (width: 365, height: 365), mav: (count: 30)";
        time_evolution(timings, size, &format!("{world}, evolution: (roles: {size}, generations: 10, trials: 1)"));
    }),
    ("open a map of about {} kB", 400, open_map),
    ("play a city of {} hectares", 15, time_disaster),
    ("scrub a city of {} hectares", 15, time_seeking),
    ("save a disaster of {} hectares", 15, save_recording),
    ("open a disaster of {} hectares", 15, |timings, size| {
        let name = format!("recording-{size}.ron");
        let file = get_path(timings, &name);
        timings.time_library(|| Recording::open(&file)).unwrap();
        timings.time_window("", &name, Some(&press_and_wait_for_title("ctrl+o", "cycle")));
    }),
    ("explain and list {} classifiers", 1000, list_classifiers),
    ("XCS, {} trials at 70 bits", 20_000, |timings, size| {
        timings.time_library(|| Multiplexer::new(70).unwrap().learn(SEED, size));
        timings.time_command(&format!("xcs multiplexer --bits 70 --trials {size} --seed {SEED}"));
    }),
    ("train on {} disasters", 25, time_training),
    ("what if, 100 runs of {} generations", 20, |timings, size| {
        let start_what_if = click_and_wait_for_titles(position::WHAT_IF, &["100 of 100"]);
        timings.time_window(&format!("open paper --set evolution.generations={size}"), "", Some(&start_what_if));
    }),
    ("sweep {} runs", 20, time_sweep),
    ("report on {} runs", 20, |timings, size| {
        let directory = get_path(timings, &format!("sweep-{size}"));
        timings.time_library(|| SweepSet::open(&directory)?.save(&directory, &FigureStyle::default())).unwrap();
        timings.time_command(&format!("report sweep-{size}"));
        timings.time_window(
            "",
            &format!("sweep-{size}/sweep.ron"),
            Some(&press_and_wait_for_title("ctrl+o", &format!("{size} of {size} runs"))),
        );
    }),
    ("tour a comparison of {} disasters", 10, time_tour),
    ("export {} points as SVG", 10_000, |timings, size| {
        let curve = Curve::new("wave", CurveStyle::Line, (0..size).map(|x| [x.into(), f64::from(x).sin()]));
        timings.time_library(|| Figure::from_curves(["x", "y"], vec![curve]).to_svg(&FigureStyle::default()));
    }),
    ("export {} MAVs as PNG", 100, |timings, size| {
        let file = format!("{size}.png");
        timings.time_window(&format!("open start-{size}.ron"), &file, Some(&press_and_wait_for_file("ctrl+p", &file)));
    }),
    ("export {} steps as GIF", 20, |timings, size| {
        let file = format!("{size}.gif");
        timings.time_window(
            &format!("open paper --set trial.steps={size}"),
            &file,
            Some(&press_and_wait_for_file("ctrl+g", &file)),
        );
    }),
];

fn get_path(timings: &BenchmarkTimings, name: &str) -> PathBuf {
    timings.desktop.test_directory.get_path(name)
}

fn write_file(timings: &BenchmarkTimings, name: &str, text: String) -> PathBuf {
    fs::write(get_path(timings, name), text).map(|()| get_path(timings, name)).unwrap()
}

/// Presses a key, and waits for a title.
fn press_and_wait_for_title(key: &str, title: &str) -> impl Fn(&Desktop) {
    move |desktop| {
        desktop.run_xdotool(&format!("key {key}"));
        desktop.wait_for_title(title);
    }
}

/// Presses a key, and waits for a file.
fn press_and_wait_for_file(key: &str, file: &str) -> impl Fn(&Desktop) {
    move |desktop| {
        desktop.run_xdotool(&format!("key {key}"));
        wait_until(file, || desktop.test_directory.get_path(file).exists().then_some(()));
    }
}

/// Clicks, and waits for each title in turn.
fn click_and_wait_for_titles(position: (u32, u32), titles: &[&str]) -> impl Fn(&Desktop) {
    move |desktop| {
        desktop.click_at(position);
        for title in titles {
            desktop.wait_for_title(title);
        }
    }
}

fn time_start_up(timings: &mut BenchmarkTimings, count: u32) {
    let side = 67 * count.isqrt();
    let text = format!("Swarm(arena: (width: {side}, height: {side}), mav: (count: {count}), evolution: (parents: 8))");
    let file = write_file(timings, &format!("start-{count}.ron"), text);
    timings.time_library(|| Scene::open(&file)?.world()).unwrap();
    timings.time_command(&format!("score --scene start-{count}.ron --rule '0####### fly 0' --trials 1"));
    timings.time_window(&format!("open start-{count}.ron"), "", None);
}

fn time_evolution(timings: &mut BenchmarkTimings, size: u32, settings: &str) {
    let mut run =
        Run::new(Scene::open(&write_file(timings, "scene.ron", format!("Swarm({settings})"))).unwrap(), SEED).unwrap();
    timings.time_library(|| run.evolve(&Cancel::default(), |_| ()));
    run.save(&get_path(timings, &format!("run-{size}.ron"))).unwrap();
    timings.time_command(&format!("evolve scene.ron --seed {SEED}"));
    let run_at_maximum_pace = |desktop: &Desktop| {
        desktop.set_maximum_pace();
        desktop.wait_for_title("finished");
    };
    timings.time_window(&format!("open scene.ron --seed {SEED}"), "", Some(&run_at_maximum_pace));
}

fn open_run(timings: &mut BenchmarkTimings, size: u32) {
    let name = format!("run-{size}.ron");
    let file = get_path(timings, &name);
    timings.time_library(|| Run::open(&file)).unwrap();
    timings.time_command(&format!("score {name} --trials 1"));
    timings.time_window("", &name, Some(&press_and_wait_for_title("ctrl+o", "finished")));
}

fn save_run(timings: &mut BenchmarkTimings, size: u32) {
    let (name, copy) = (format!("run-{size}.ron"), format!("copy-{size}.ron"));
    let file = get_path(timings, &name);
    let run = Run::open(&file).unwrap();
    timings.time_library(|| run.save(&file)).unwrap();
    timings.time_command(&format!("evolve --resume {name}"));
    timings.time_window(&format!("open {name}"), &copy, Some(&press_and_wait_for_file("ctrl+s", &copy)));
}

fn time_simplification(timings: &mut BenchmarkTimings, size: u32) {
    let run = Run::open(&get_path(timings, &format!("run-{size}.ron"))).unwrap();
    let (world, team) = (run.world_at(0), run.champion().unwrap().rules);
    timings.time_library(|| simplify(&world, &team, SEED, None, &Cancel::default()));
    timings.time_command(&format!("simplify run-{size}.ron --out short.ron --force --seed {SEED}"));
    timings.time_window(
        &format!("open run-{size}.ron"),
        "",
        Some(&click_and_wait_for_titles(position::SIMPLIFY, &["simplifying", "finished"])),
    );
}

fn time_transfer(timings: &mut BenchmarkTimings, size: u32) {
    let teams = [Team::open(&get_path(timings, &format!("run-{size}.ron"))).unwrap()];
    let fly = |(name, scene): (String, Scene)| Transfer::run(&teams, &name, &scene, SEED, &Cancel::default()).unwrap();
    timings.time_library(|| Transfer::list_built_in_missions().into_iter().map(fly).collect_vec());
    timings.time_command(&format!("transfer run-{size}.ron --seed {SEED}"));
    timings.time_frames(&format!("open run-{size}.ron"), &[position::OTHER_MISSIONS]);
}

fn open_map(timings: &mut BenchmarkTimings, size: u32) {
    let Some(maps) = std::env::var_os("RULESWARM_MAPS") else { return };
    let map = PathBuf::from(maps).join(if size < 1000 { "legacy/Foligno/road.bin" } else { "gml/sakae/map/map.gml" });
    timings.time_library(|| CityScene::open(&map, None)).unwrap();
    let quoted = shell_words::quote(map.to_str().unwrap());
    timings.time_command(&format!("city {quoted}"));
    timings.time_window(
        "",
        map.to_str().unwrap(),
        Some(&press_and_wait_for_title("ctrl+o", if size < 1000 { "Foligno" } else { "sakae" })),
    );
}

fn time_disaster(timings: &mut BenchmarkTimings, hectares: u32) {
    let mut settings: RescueSettings = *CityScene::open("old-town".as_ref(), None).unwrap().settings();
    let side = (f64::from(hectares) * 1e4).sqrt().round();
    (settings.layout.width, settings.layout.height) = (side, side);
    let name = format!("city-{hectares}.ron");
    let (file, method) = (write_file(timings, &name, settings.to_ron()), "xcs-extended".parse().unwrap());
    timings.time_library(|| CityScene::open(&file, None).unwrap().record(SEED, &method, &Cancel::default()));
    timings.time_command(&format!("rescue run {name} --seed {SEED}"));
    timings.time_window(&format!("open {name}"), "", Some(&press_and_wait_for_title("ctrl+n", "seed 2")));
}

fn time_seeking(timings: &mut BenchmarkTimings, hectares: u32) {
    // The timeline, in a 1280×720 window.
    let ([left, right], y) = ([400, 790], 532);
    let drag_motions = format!(" mousemove {right} {y} sleep 0.1 mousemove {left} {y} sleep 0.1").repeat(5);
    let drag = |desktop: &Desktop| {
        desktop.run_xdotool(&format!(
            "mousemove {left} {y} sleep 0.1 mousedown 1{drag_motions} mousemove 1279 {y} sleep 0.1 mouseup 1"
        ));
        desktop.wait_for_title("cycle 300");
    };
    timings.time_window(&format!("open city-{hectares}.ron"), "", Some(&drag));
}

fn save_recording(timings: &mut BenchmarkTimings, hectares: u32) {
    let (city, name) = (format!("city-{hectares}.ron"), format!("recording-{hectares}.ron"));
    let (scene, file) = (CityScene::open(&get_path(timings, &city), None).unwrap(), get_path(timings, "recording.ron"));
    let recording = scene.record(SEED, &"damas".parse().unwrap(), &Cancel::default()).unwrap();
    timings.time_library(|| recording.save(&file, Existing::Replace)).unwrap();
    timings.time_command(&format!("rescue run {city} --out recording.ron --force"));
    timings.time_window(&format!("open {city}"), &name, Some(&press_and_wait_for_file("ctrl+s", &name)));
}

fn list_classifiers(timings: &mut BenchmarkTimings, count: u32) {
    let mut rules = ClassifierSet::generate_random(SEED);
    rules.classifiers =
        (SEED..).flat_map(|seed| ClassifierSet::generate_random(seed).classifiers).take(count as usize).collect();
    rules.save(&get_path(timings, "many.ron"), Existing::Replace).unwrap();
    timings.time_frames("open many.ron", &[position::FIRST_DISPATCH, position::RULES_TAB]);
}

fn time_tour(timings: &mut BenchmarkTimings, disasters: u32) {
    let comparison = format!(r#"(left: ("A", "damas"), right: ("B", "fixed-2"), disasters: {disasters})"#);
    let stop = |content_kind| format!(r#"(title: "A stop", seconds: 1, show: {content_kind}({comparison}))"#);
    let file = write_file(timings, "mine.ron", format!("Tour(stops: [{}, {}])", stop("Disaster"), stop("Lives")));
    let tour = Tour::open(&file).unwrap();
    timings.time_library(|| tour.compute_content(&tour.stops[0].content, &Cancel::default())).unwrap();
    timings.time_frames("tour mine.ron", &[]);
}

fn time_training(timings: &mut BenchmarkTimings, episodes: u32) {
    let cities = [CityScene::open("old-town".as_ref(), None).unwrap()];
    let settings =
        TrainingSettings { episode_count: episodes, ..TrainingSettings::from_preset(TrainingTask::Extended) };
    let mut training = Training::new(&cities, settings, SEED).unwrap();
    training.save(&get_path(timings, "new.training.ron"), Existing::Replace).unwrap();
    timings.time_library(|| training.train(&cities, &Cancel::default(), |_| ())).unwrap();
    timings.time_command(&format!(
        "rescue train old-town --preset extended --episodes {episodes} --seed {SEED} --out r.ron --force"
    ));
    let resume_training = |desktop: &Desktop| {
        desktop.wait_for_title("cycle");
        press_and_wait_for_title("ctrl+t", "training")(desktop);
        desktop.wait_for_title("cycle");
    };
    timings.time_window("open new.training.ron", "", Some(&resume_training));
}

fn time_sweep(timings: &mut BenchmarkTimings, runs: u32) {
    let vary = r#"[(key: "mav.sonar_range", range: (from: 30, to: 70, steps: 5))]"#;
    let text = format!(r#"Experiment(set: ["evolution.generations=20"], vary: {vary}, seeds: {})"#, runs / 5);
    let (file, directory) =
        (write_file(timings, "experiment.ron", text), get_path(timings, &format!("library-{runs}")));
    let run = || {
        let mut sweep_set = SweepSet::from(Sweep::create_or_resume(Experiment::open(&file)?, &directory)?);
        sweep_set.run(Shard::ALL, WorkerPool::new(None), &Cancel::default(), |_, _, _| ())
    };
    timings.time_library(run).unwrap();
    timings.time_command(&format!("sweep experiment.ron --out sweep-{runs}"));
    timings.time_window(
        "open experiment.ron",
        "",
        Some(&press_and_wait_for_title("ctrl+r", &format!("{runs} of {runs} runs"))),
    );
}
