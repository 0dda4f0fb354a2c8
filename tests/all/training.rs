//! Training classifier systems, their files, and the rescue paper's experiment.

use crate::{
    fixtures::{get_map_path, get_sample_path},
    program::TestDirectory,
};
use ruleswarm::{
    Cancel, Existing,
    rescue::{
        CityScene,
        dispatch::Method,
        training::{ClassifierSet, Training, TrainingSettings, TrainingTask},
    },
};

const SHORT_SETTINGS: &str = "--set cycles=80 --set check_every=4 --set validation_seeds=2";

#[test]
fn resumed_training_equals_uninterrupted_training() {
    let directory = TestDirectory::new();
    for preset in ["paper", "extended", "fire"] {
        let train =
            |options: &str| directory.get_stdout(&format!("rescue train harbour old-town {SHORT_SETTINGS} {options}"));
        train(&format!("--preset {preset} --episodes 12 --out whole.ron --threads 2 --force"));
        train(&format!("--preset {preset} --episodes 8 --out resumed.ron --threads 1 --force"));
        train("--episodes 12 --out resumed.ron --resume");
        let [whole, resumed] = ["whole", "resumed"]
            .map(|name| Training::open(&directory.get_path(&format!("{name}.training.ron"))).unwrap());
        assert!(whole.rules() == resumed.rules() && whole.learning_curve() == resumed.learning_curve(), "{preset}");
        assert!(!whole.rules().classifiers.is_empty(), "{preset}");

        let rules = ClassifierSet::open(&directory.get_path("whole.ron")).unwrap();
        assert_eq!(rules, *whole.find_best_checkpoint().unwrap().rules);
        assert_eq!(directory.read_file("whole.classifiers.csv").lines().count(), rules.classifiers.len() + 1);
    }
    directory.assert_refused("rescue train harbour --out whole.ron", "--force");
    directory.assert_refused("rescue train harbour --out whole.ron --resume", "continues only in harbour, old-town");
}

#[test]
fn library_training_equals_command_after_cancel_and_reopen() {
    let directory = TestDirectory::new();
    directory
        .get_stdout("rescue train harbour --episodes 4 --set check_every=2 --set validation_seeds=1 --out command.ron");

    let cities = [CityScene::open("harbour".as_ref(), None).unwrap()];
    let settings = TrainingSettings {
        episode_count: 4,
        checkpoint_interval: 2,
        validation_seed_count: 1,
        ..TrainingSettings::from_preset(TrainingTask::Paper)
    };
    let mut training = Training::new(&cities, settings, 1).unwrap();
    let cancel = Cancel::default();
    training.train(&cities, &cancel, |_| cancel.cancel()).unwrap();
    assert_eq!((training.learning_curve().len(), training.is_finished()), (1, false));
    training.save(&directory.get_path("library.ron"), Existing::Keep).unwrap();

    let mut training = Training::open(&directory.get_path("library.ron")).unwrap();
    let other_cities = [CityScene::open("old-town".as_ref(), None).unwrap()];
    let error = training.train(&other_cities, &Cancel::default(), |_| ()).unwrap_err();
    assert!(error.to_string().contains("only in harbour, not in old-town"), "{error}");
    training.train(&cities, &Cancel::default(), |_| ()).unwrap();
    assert!(training == Training::open(&directory.get_path("command.training.ron")).unwrap());

    let method = Method::from_classifiers("trained", training.find_best_checkpoint().unwrap().rules.clone());
    let report = directory.get_json("rescue run harbour --dispatcher command.ron");
    assert_eq!(
        report["disasters"][0]["civilians_saved"],
        cities[0].play(1, &mut *method.dispatcher(1)).civilians_saved
    );
}

#[test]
fn invalid_classifier_error_names_its_number_and_field() {
    let directory = TestDirectory::new();
    let valid_text = include_str!("../../assets/rules/xcs-paper.ron");
    for (original, replacement, expected_cause) in [
        (
            "condition: \"",
            "condition: \"#",
            "classifier 1: condition: expected 21 symbols for settings.ranges, found 22",
        ),
        ("numerosity: ", "numerosity: 9999999", "classifier 1: numerosity: must be from 1 to 100000, not 9999999"),
    ] {
        directory.write_file("bad.ron", valid_text.replacen(original, replacement, 1));
        directory.assert_refused("rescue run harbour --dispatcher bad.ron", &format!("bad.ron: {expected_cause}"));
    }
}

#[test]
fn version_1_files_open() {
    let training = Training::open(&get_sample_path("classifiers-1.training.ron")).unwrap();
    assert_eq!(
        ClassifierSet::open(&get_sample_path("classifiers-1.ron")).unwrap(),
        *training.find_best_checkpoint().unwrap().rules
    );
}

/// Each claim of `reproduce rescue`, with its number of paired differences and the label of the first.
const RESCUE_CLAIMS: [(&str, usize, &str); 9] = [
    (
        "The paper: trained rules keep more people alive than random ones, in every city",
        6,
        "Civilians alive: xcs-paper, trained on harbour, less random-rules, on harbour",
    ),
    (
        "The paper: they score higher than random ones, in every city",
        6,
        "Score: xcs-paper, trained on harbour, less random-rules, on harbour",
    ),
    (
        "The paper: they keep more alive than DAMAS, on average",
        2,
        "Civilians alive: xcs-paper, trained on harbour, less damas, on all three",
    ),
    (
        "The paper: they keep fewer alive than ResQ Freiburg, in every city",
        6,
        "Civilians alive: resq, less xcs-paper, trained on harbour, on harbour",
    ),
    (
        "Ours: they beat DAMAS in every city",
        6,
        "Civilians alive: xcs-paper, trained on harbour, less damas, on harbour",
    ),
    (
        "Ours: they beat every fixed team size, on average",
        10,
        "Civilians alive: xcs-paper, trained on harbour, less fixed-1, on all three",
    ),
    ("Ours: xcs-extended beats ResQ Freiburg in every city", 3, "Civilians alive: xcs-extended, less resq, on harbour"),
    (
        "Ours: xcs-extended beats the hand rule, on average",
        1,
        "Civilians alive: xcs-extended, less hand-rule, on all three",
    ),
    (
        "Ours: a classifier system staffs fires better than the fixed rule, on average",
        1,
        "Score: xcs-extended+xcs-fire, less xcs-extended, on all three",
    ),
];

#[test]
fn reproduce_rescue_reports_every_claim_in_self_contained_html() {
    let directory = TestDirectory::new();
    let command = format!("reproduce rescue --out paper --tests 2 --set episodes=8 {SHORT_SETTINGS}");
    let report = directory.get_json(&command);
    let html = directory.read_file("paper/report.html");

    let claims = report["claims"].as_array().unwrap();
    assert_eq!(claims.len(), RESCUE_CLAIMS.len());
    for (claim, (expected_text, difference_count, first_label)) in claims.iter().zip(RESCUE_CLAIMS) {
        assert_eq!(claim["claim"], expected_text);
        assert_eq!(claim["evidence"].as_array().unwrap().len(), difference_count, "{expected_text}");
        assert_eq!(claim["evidence"][0][0], first_label);
        // With 2 test disasters, a 95% interval is 12.7 standard errors wide on each side.
        assert_eq!(claim["verdict"], "inconclusive", "{expected_text}");
        assert!(html.contains(expected_text), "{expected_text}");
    }
    assert!(html.contains("<svg") && !html.contains(" src=") && !html.contains("<link"));
    assert_eq!(directory.run_command(&command).exit_code, Some(2));
}

/// A reduced experiment, so only the effects of several lives per disaster are asserted.
#[test]
fn reproduce_rescue_detects_large_effects() {
    let settings = "--set episodes=30 --set check_every=30 --set validation_seeds=1";
    let report = TestDirectory::new().get_json(&format!("reproduce rescue --out paper --tests 5 {settings}"));
    let find_claim = |text: &str| {
        let mut claims = report["claims"].as_array().unwrap().iter();
        claims.find(|claim| claim["claim"].as_str().unwrap().contains(text)).unwrap()
    };
    assert_eq!(find_claim("keep more alive than DAMAS, on average")["verdict"], "supported");
    // `resq` loses to the trained rules in the city `random`.
    assert_eq!(find_claim("keep fewer alive than ResQ Freiburg")["verdict"], "contradicted");
    for difference in find_claim("xcs-extended beats ResQ Freiburg")["evidence"].as_array().unwrap() {
        assert!(difference[1]["mean"].as_f64().unwrap() > 0.0, "{difference}");
    }
}

#[test]
#[ignore = "takes a minute"]
fn shipped_rules_match_their_training_commands() {
    let directory = TestDirectory::new();
    for line in include_str!("../../assets/rules/README.md").lines() {
        if let Some(arguments) = line.strip_prefix("ruleswarm ") {
            directory.get_stdout(arguments);
        }
    }
    for task in [TrainingTask::Paper, TrainingTask::Extended, TrainingTask::Fire] {
        let retrained =
            ClassifierSet::open(&directory.get_path(&format!("{}.ron", Method::load_shipped(task)))).unwrap();
        let shipped = ClassifierSet::load_shipped(task);
        assert!(retrained.classifiers == shipped.classifiers && retrained.settings == shipped.settings, "{task:?}");
    }
}

#[test]
#[ignore = "needs RULESWARM_MAPS"]
fn extended_rules_beat_resq_on_unseen_maps() {
    let maps = ["Kobe", "Foligno", "RandomSmall"]
        .map(|name| get_map_path(&format!("legacy/{name}")).to_string_lossy().into_owned());
    let command = format!(
        "rescue compare {} --dispatcher resq --dispatcher xcs-extended --episodes 100",
        shell_words::join(&maps)
    );
    let report = TestDirectory::new().get_json(&command);
    // Each map, and then their mean, has a row for `resq` and a row for `xcs-extended`.
    let rows = report["results"].as_array().unwrap();
    let get_gain =
        |row_index: usize, key: &str| rows[row_index]["difference"]["civilians_alive"][key].as_f64().unwrap();
    assert!([1, 3, 5].iter().all(|&index| get_gain(index, "mean") > get_gain(index, "margin")), "{report}");
    assert!(get_gain(7, "mean") > 0.05 * rows[6]["means"]["civilians_alive"]["mean"].as_f64().unwrap());
}
