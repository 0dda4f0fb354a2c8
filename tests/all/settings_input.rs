//! Typed values are parsed as intended or rejected with their cause, and settings without effect get a warning.

use crate::{
    fixtures::{create_scene, finish_run},
    output_protection::SHORT_TRAINING,
    program::TestDirectory,
    released_files::create_directory_with_samples,
};
use ruleswarm::{
    evolve::{Run, Scene},
    parameter::Settings,
};

#[test]
fn set_parses_common_number_spellings() {
    for (key, typed, expected) in [
        ("evolution.mutation_rate", "0,5", "0.5"),
        ("evolution.mutation_rate", "0,001", "0.001"),
        ("evolution.mutation_rate", "50%", "0.5"),
        ("evolution.mutation_rate", "0.7 %", "0.007"),
        ("evolution.mutation_rate", "1e−3", "0.001"),
        ("mav.count", "6.0", "6"),
        ("evolution.generations", "1,000", "1000"),
        ("evolution.generations", "10 000", "10000"),
        ("evolution.generations", "1e3", "1000"),
        ("arena.width", "200 units", "200"),
        ("mav.speed", "1.125", "1.125"),
        ("evolution.parsimony", "“1/600”", "1/600"),
        ("evolution.parsimony", "'1 / 2,400'", "rejected"),
        ("evolution.crossover", "one–point", "OnePoint"),
        ("start.area", "Circle(x: 50, y: 50, radius: 40)", "[Circle(x: 50.0, y: 50.0, radius: 40.0)]"),
    ] {
        let mut scene = Scene::default();
        let actual = match scene.set(key, typed) {
            Ok(()) => Scene::parameter(key).unwrap().get(&scene),
            Err(_) => "rejected".to_owned(),
        };
        assert_eq!(actual, expected, "{key}={typed}");
    }
}

#[test]
fn set_error_names_its_cause() {
    for (key, typed, expected_cause) in [
        ("arena.width", "1,500", "thousands or decimals"),
        ("evolution.generations", "1.000", "thousands or decimals"),
        ("mav.count", "+2", "relative"),
        ("mav.count", "6.5", "must be a whole number"),
        ("mav.count", "-1", "from 1 to 2000"),
        ("mav.speed", "50%", "must be a number"),
        ("arena.obstacles", "[Rect(x: 90, y: 90, w: 9, h: 9)]", "there is no key \"w\""),
        ("evolution.population", "50", "did you mean evolution.parents?"),
        ("evolution.mutation", "0.1", "did you mean evolution.mutation_rate?"),
    ] {
        let message = Scene::default().set(key, typed).unwrap_err().to_string();
        assert!(message.contains(expected_cause), "{key}={typed}: {message}");
    }
}

#[test]
fn mistyped_argument_error_includes_hint() {
    let directory = TestDirectory::new();
    directory.assert_refused("evolve --set seed=3", "--seed 3");
    directory.assert_refused("evolve —seed 7", "long dash; write --seed");
    directory.assert_refused("evolve --set evolution.parsimony=1 / 600", "needs quotes");
    directory.assert_refused("rescue run harbour --set cast.ambulances=+2", "relative");
}

#[test]
fn commands_warn_about_settings_without_effect() {
    let directory = create_directory_with_samples();
    let train = format!("{SHORT_TRAINING} --episodes 2 --out rules.ron --force");
    let evolve = "--set evolution.generations=1 --set evolution.parents=4 --set evolution.offspring=4";
    let score = "score --rule '11111111 fly 0' --trials 1";
    for (arguments, expected_key) in [
        (format!("evolve front {evolve} --set evolution.roles=3"), "evolution.goal"),
        (format!("evolve specialists {evolve}"), "evolution.roles"),
        (format!("evolve {evolve} --set evolution.race_rounds=5"), "evolution.race_rounds"),
        (format!("evolve {evolve} --set mav.count=3 --set mav.count=4"), "mav.count"),
        (format!("{score} --set evolution.parents=5"), "evolution.parents"),
        (format!("{score} --set 'arena.obstacles=[Rect(x: 500, y: 500, width: 9, height: 9)]'"), "arena.obstacles"),
        (format!("{train} --set patience=5"), "patience"),
        (format!("{train} --set ranges.need=[2,4]"), "ranges.need"),
        (format!("{train} --set placement=Fixed"), "placement"),
        ("xcs multiplexer --bits 6 --set xcs.initial_error=5".to_owned(), "xcs.initial_error"),
    ] {
        let output = directory.run_command(&arguments);
        let is_warned = output.stderr.contains(&format!("warning: {expected_key}"));
        assert!(output.exit_code == Some(0) && is_warned, "{arguments}: {}", output.stderr);
    }
}

/// A warning must be true: the setting that it names changes nothing.
#[test]
fn warned_evolution_settings_leave_history_unchanged() {
    let base = [("evolution.generations", "3"), ("evolution.parents", "6"), ("evolution.offspring", "6")];
    for (context, setting) in [
        (("evolution.selection", "Truncation"), ("evolution.race_rounds", "5")),
        (("evolution.crossover_rate", "0"), ("evolution.crossover", "OnePoint")),
        (("evolution.crossover_rate", "0"), ("evolution.rules.max", "7")),
        (("evolution.specialise_after", "3"), ("evolution.roles", "3")),
        (("evolution.roles", "1"), ("evolution.specialise_after", "2")),
    ] {
        let [plain, changed] =
            [&[context][..], &[context, setting]].map(|extra| create_scene(&[&base, extra].concat()));
        assert!(changed.list_warnings().iter().any(|warning| warning.starts_with(setting.0)), "{setting:?}");
        let [plain, changed] = [plain, changed].map(|scene| finish_run(Run::new(scene, 1).unwrap()));
        assert_eq!(plain.history(), changed.history(), "{setting:?}");
    }
}

#[test]
fn training_that_cannot_learn_is_rejected() {
    let directory = create_directory_with_samples();
    for (settings, expected_cause) in [
        ("--set cast.civilians=0 --set cast.ambulances=0", "cast.civilians and cast.ambulances"),
        ("--preset fire", "cast.fires"),
        ("--set team.radio=Off", "team.radio is Off"),
        ("--set largest_team=1", "only one action"),
        ("--set cycles=10", "needed no decision"),
    ] {
        directory
            .assert_refused(&format!("{SHORT_TRAINING} --episodes 3 --out out/rules.ron {settings}"), expected_cause);
        assert!(std::fs::read_dir(directory.get_path("out")).into_iter().flatten().next().is_none(), "{settings}");
    }
}

#[test]
fn mission_that_measures_nothing_is_rejected() {
    let settings = "--set mav.surveillance_range=0.1 --set trial.cell=50";
    for command in ["evolve", "score --rule '11111111 fly 0'", "sweep survival --out sweep"] {
        TestDirectory::new().assert_refused(&format!("{command} {settings}"), "every score is 0");
    }
}

#[test]
fn trial_limit_counts_rescored_parents() {
    let team = [("evolution.roles", "2"), ("evolution.parents", "500"), ("evolution.offspring", "500")];
    let check_scene = |trials| create_scene(&[&team[..], &[("evolution.trials", trials)]].concat()).checked();
    assert!(check_scene("500").is_ok());
    assert!(check_scene("1000").unwrap_err().to_string().contains("would fly 2000000"));
}

#[test]
fn rescue_run_reports_mean_civilians_and_fleet() {
    let directory = TestDirectory::new();
    let arguments = "rescue run random --episodes 3 --set cycles=10 --set cast.ambulances=2";
    let report = directory.get_json(arguments);
    let counts: Vec<f64> = (0..3).map(|index| report["disasters"][index]["civilians"].as_f64().unwrap()).collect();
    assert_eq!((&counts[..], &report["fleet"]["ambulances"]), (&[117.0, 115.0, 116.0][..], &2.into()));
    let text = directory.get_stdout(arguments);
    assert!(text.contains("of 116\n") && text.contains("ambulances 2,"), "{text}");
}

#[test]
fn resume_warns_that_a_finished_run_defers_new_settings() {
    let directory = TestDirectory::new();
    directory.get_stdout("evolve --set evolution.generations=1 --out run");
    let output = directory.run_command("evolve --resume run --set evolution.parsimony=0");
    assert!(output.stderr.contains("no effect until generation 2"), "{}", output.stderr);
}
