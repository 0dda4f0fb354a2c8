//! The Rescue screen, used through its controls.

use egui_kittest::kittest::Queryable;

use super::{
    RescueCommand, Theatre, Trainer,
    entities::{Appearance, Identity},
    theatre::Selection,
};
use crate::{
    Cancel, Existing,
    app::{command::Command, swarm::Evolution, test_window::TestWindow, widgets::TimelineCommand},
    city::PersonKind,
    rescue::{
        CityScene,
        dispatch::Method,
        recording::Recording,
        training::{Training, TrainingSettings, TrainingTask},
    },
};

fn on_rescue_screen() -> (tempfile::TempDir, TestWindow) {
    let home = tempfile::tempdir().unwrap();
    let mut window = TestWindow::open(None, home.path());
    window.click("Rescue");
    window.wait_for("dispatches");
    (home, window)
}

fn shown(window: &TestWindow) -> std::sync::Arc<Recording> {
    window.resource::<Theatre>().replay().unwrap().recording.clone()
}

fn known_civilians(window: &mut TestWindow) -> usize {
    let world = window.0.state_mut().world_mut();
    let mut people = world.query::<(&Identity, &Appearance)>();
    people
        .iter(world)
        .filter(|(identity, appearance)| identity.kind == PersonKind::Civilian && appearance.is_known)
        .count()
}

#[test]
fn it_opens_playing_and_switching_screens_loses_nothing() {
    let (_home, mut window) = on_rescue_screen();
    window.wait_for("cycle 2 of 300");
    window.send(TimelineCommand::Seek(77));
    let generation = window.resource::<Evolution>().run().next_generation();
    while window.resource::<Evolution>().run().next_generation() < generation + 2 {
        window.settle();
    }
    window.click("Swarm");
    window.wait_for("Champion of generation");
    window.click("Rescue");
    window.click("Step back");
    assert!(window.shows("cycle 76 of 300"));
}

#[test]
fn clicking_a_dispatch_goes_there_and_explains_it() {
    let (_home, mut window) = on_rescue_screen();
    let decision = shown(&window).decisions[3].clone();
    window.0.get_all_by_label_contains(" sent").nth(3).unwrap().click();
    window.settle();
    assert!(window.shows(&format!("cycle {} of 300", decision.cycle)));
    assert!(window.shows(&format!("{} HP", decision.victim.hp)) && window.shows("Team of") && window.shows("Outcome:"));

    let (ambulance, _) = decision.team[0];
    window.send(TimelineCommand::Step(2));
    window.send(RescueCommand::Select(Some(Selection::Person(ambulance))));
    assert!(window.shows(shown(&window).frames[decision.cycle as usize + 2].people[ambulance].intent.0.description()));
}

#[test]
fn the_centre_knows_only_what_has_been_found_by_then() {
    let (_home, mut window) = on_rescue_screen();
    let everyone = known_civilians(&mut window);
    window.click("What the centre knows");
    let known = [150, 12, 3].map(|cycle| {
        window.send(TimelineCommand::Seek(cycle));
        known_civilians(&mut window)
    });
    assert!(everyone >= known[0] && known[0] > known[1] && known[1] > 0 && known[2] == 0, "{known:?}");
}

#[test]
fn another_dispatcher_replays_the_same_moment_and_a_bad_setting_is_refused() {
    let (_home, mut window) = on_rescue_screen();
    window.send(TimelineCommand::Seek(50));
    window.send(RescueCommand::SetDispatcher(Method::Fixed(2)));
    window.wait_for("by fixed-2");
    let harbour = CityScene::open("harbour".as_ref(), None).unwrap();
    assert!(
        *shown(&window) == harbour.record(1, &Method::Fixed(2), &Cancel::default()).unwrap()
            && window.shows("cycle 50 of 300")
    );

    window.click("People and fires");
    window.type_into("Civilians value", "99999");
    window.wait_for("cast.civilians: must be");
    window.type_into("Civilians value", "12");
    window.wait_for("of 12 alive");
}

#[test]
fn a_recording_plays_without_its_city() {
    let home = tempfile::tempdir().unwrap();
    let recording =
        CityScene::open("old-town".as_ref(), None).unwrap().record(9, &Method::Fixed(3), &Cancel::default()).unwrap();
    recording.save(&home.path().join("saved.ron"), Existing::Keep).unwrap();
    let mut window = TestWindow::open(None, home.path());
    window.send(Command::Open(home.path().join("saved.ron")));
    window.wait_for("A recording of seed 9 with fixed-3");
    window.send(TimelineCommand::Seek(300));
    assert!(window.shows(&format!("{} of 74 alive", recording.frames[300].tally.civilians_alive)));
}

#[test]
fn it_opens_on_learned_rules_and_says_why_they_decided() {
    let (_home, mut window) = on_rescue_screen();
    let recording = shown(&window);
    assert_eq!(recording.dispatcher, "xcs-extended");
    window.send(RescueCommand::Select(Some(Selection::Decision(5))));
    let why = recording.decisions[5].compute_explanation(recording.classifier_set.as_ref().unwrap(), 300);
    assert!(
        window.shows(&why.readings[0].bits)
            && window.shows(&why.matching_classifiers[0].0)
            && window.shows("Predicted reward")
    );
}

#[test]
fn the_table_of_rules_sorts_both_ways() {
    let (_home, mut window) = on_rescue_screen();
    let rules = shown(&window).classifier_set.clone().unwrap();
    let most_used = rules.classifiers.iter().map(|one| one.experience).max().unwrap().to_string();
    let is_listed = |window: &TestWindow| window.0.query_all_by_label(&most_used).next().is_some();
    window.click("Rules");
    window.click("Used");
    assert!(is_listed(&window));
    window.0.get_by_label_contains("Used").click();
    window.settle();
    assert!(!is_listed(&window));
}

#[test]
fn two_dispatchers_play_side_by_side() {
    let (_home, mut window) = on_rescue_screen();
    window.send(RescueCommand::SetRival(Some(Method::Fixed(1))));
    window.wait_for("At the end");
    window.send(TimelineCommand::Seek(300));
    let rival = CityScene::open("harbour".as_ref(), None).unwrap().record(1, &Method::Fixed(1), &Cancel::default());
    let [own, other] = [&*shown(&window), &rival.unwrap()].map(|recording| recording.frames[300].tally.civilians_alive);
    assert!(window.shows(&format!("xcs-extended {} lives ahead", own - other)));
    assert!(window.shows(&format!("fixed-1: {other} alive")));
}

#[test]
fn a_training_that_is_stopped_and_reopened_ends_as_an_unbroken_one_and_replays() {
    let (home, mut window) = on_rescue_screen();
    let settings = TrainingSettings {
        episode_count: 60,
        checkpoint_interval: 30,
        validation_seed_count: 2,
        ..TrainingSettings::from_preset(TrainingTask::Paper)
    };
    let run_out = |window: &mut TestWindow| {
        while window.resource::<Trainer>().is_running() {
            window.settle();
        }
    };
    window.click("Training");
    window.send(RescueCommand::TuneTraining(Box::new(settings)));
    window.click("Train in harbour");
    window.send(RescueCommand::StopTraining);
    run_out(&mut window);
    let kept = crate::files::list_timestamped_entries(window.resource::<Trainer>().folder());

    let mut window = TestWindow::open(None, home.path());
    window.send(Command::Open(kept[0].clone()));
    window.wait_for("of 60 disasters in harbour");
    window.send(RescueCommand::ResumeTraining);
    run_out(&mut window);
    let cities = [CityScene::open("harbour".as_ref(), None).unwrap()];
    let mut unbroken = Training::new(&cities, settings, 1).unwrap();
    (0..60).for_each(|_| unbroken.run_step(&cities, &Default::default()).unwrap());
    assert!(Training::open(&kept[0]).unwrap() == unbroken && window.shows("best"));

    window.0.get_all_by_label("Replay").next().unwrap().click();
    window.wait_for("by checkpoint 30");
    assert!(shown(&window).classifier_set.as_ref() == Some(&unbroken.checkpoints()[0].rules));
}
