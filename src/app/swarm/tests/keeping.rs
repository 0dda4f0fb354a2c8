//! Opening files, and what outlasts the window.

use super::*;

#[test]
fn opening_a_bad_file_or_a_rule_set_keeps_the_run() {
    let (home, mut window) = paused();
    let [bad, rules] = ["bad.ron", "still.ron"].map(|name| home.path().join(name));
    std::fs::write(&bad, "Swarm(\nmav: (sped: 2))").unwrap();
    window.send(Command::Open(bad));
    window.wait_for("bad.ron: line 2");
    window.click("Dismiss");
    assert!(!window.shows("bad.ron"));

    RulesFile::from(Team::from(RuleSet::standing_still())).save(&rules).unwrap();
    window.send(Command::Open(rules));
    window.wait_for("######## hover 0");
    assert!(window.shows("19.5%"));
    assert_eq!(*run_of(&window), evolved(5, 12));
}

#[test]
fn replaced_and_closed_runs_are_kept_and_the_last_is_offered_back() {
    let (home, mut window) = paused();
    window.click("One generation");
    window.wait_for("Generation 6 of 12");
    window.type_into("Seed value", "77");
    window.wait_for("finished");
    window.click("One-point");
    let (closed, recovery) = (run_of(&window).clone(), window.resource::<Evolution>().recovery().clone());
    drop(window);
    let kept = || recovery.list_runs().iter().map(|run| (run.seed, run.generation)).collect::<Vec<_>>();
    assert_eq!(kept(), [(77, 12), (1, 6)]);

    // A window that is only looked at does not bury them.
    TestWindow::open(None, home.path()).wait_for("Champion of generation 0");
    let mut window = TestWindow::open(None, home.path());
    assert!(window.shows("Your last run was kept: paper with 2 changes, seed 77, generation 12"));
    window.click("Resume it");
    window.wait_for("Generation 12 of 12");
    assert_eq!(*run_of(&window), closed);
    drop(window);
    assert_eq!(kept(), [(77, 12), (1, 6)]);
}

#[test]
fn the_theme_layers_open_groups_and_recent_files_are_there_in_the_next_window() {
    let (home, mut window) = paused();
    let file = home.path().join("my scene.ron");
    std::fs::write(&file, "Swarm(evolution: (generations: 1))").unwrap();
    window.send(Command::Open(file));
    window.wait_for("Generation 1 of 1");
    window.send(Command::SetTheme(egui::Theme::Light));
    window.click("Vehicles");
    window.click("Generation 0 too");
    drop(window);

    let mut window = TestWindow::open(Some(evolved(5, 12)), home.path());
    window.wait_for("Champion of generation 5");
    assert_eq!(window.0.ctx.theme(), egui::Theme::Light);
    assert!(window.shows("Sonar range") && !window.shows("Typical of generation 0"));
    window.0.get_by_label("File").click();
    window.settle();
    window.click("Recent files");
    window.click("my scene.ron");
    window.wait_for("Generation 1 of 1");
}

#[test]
fn a_save_that_fails_in_the_background_is_shown_and_the_run_goes_on() {
    let (home, mut window) = paused();
    std::fs::write(home.path().join("runs"), "in the folder's way").unwrap();
    window.click("One generation");
    window.wait_for("Generation 6 of 12");
    window.type_into("Seed value", "77");
    window.wait_for("cannot write");
    window.wait_for("Generation 12 of 12, finished");
}

#[test]
fn preferences_of_format_1_still_open() {
    let home = tempfile::tempdir().unwrap();
    let sample = include_str!("../../../../tests/samples/preferences-1.ron");
    std::fs::write(home.path().join("preferences.ron"), sample).unwrap();
    let mut window = TestWindow::open(Some(evolved(5, 12)), home.path());
    window.wait_for("Champion of generation 5");
    window.click("Your rules");
    window.wait_for("39.0%");
}

#[test]
fn two_windows_lose_none_of_each_others_rules_or_recent_files() {
    let home = tempfile::tempdir().unwrap();
    let [mut first, mut second, mut third] = [(); 3].map(|()| TestWindow::open(None, home.path()));
    let draft = |rule: &str| vec![vec![rule.parse::<crate::swarm::Rule>().unwrap().into()]];
    first.send(SwarmCommand::SetOwnRules(draft("11111111 fly 0")));
    drop(first);
    second.send(SwarmCommand::SetOwnRules(draft("00000000 fly 0")));
    drop(second);
    let file = home.path().join("mine.ron");
    std::fs::write(&file, "Swarm()").unwrap();
    third.send(Command::Open(file));
    third.wait_for("Opened mine.ron");
    drop(third);

    let next = TestWindow::open(None, home.path());
    let kept = &next.resource::<Preferences>().kept;
    assert_eq!((&kept.own_rules, kept.recent_files.len()), (&draft("00000000 fly 0"), 1));
    let set_aside = Team::open(&crate::files::list_timestamped_entries(&home.path().join("rules"))[0]).unwrap();
    assert_eq!(set_aside, RuleSet::parse(["11111111 fly 0"]).unwrap().into());
}
