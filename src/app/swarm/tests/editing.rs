//! Writing rules by hand, and simplifying them.

use super::*;
use crate::app::draft::{self, Line};

#[test]
fn edited_rules_are_scored_at_once_undone_put_into_the_run_and_kept_for_the_next_day() {
    let (home, mut window) = paused();
    window.click("Write your own");
    window.wait_for("19.5%");
    window.click("Add a rule");
    window.type_into("Text of rule 1", "1111111# fly 0");
    // Ahead and to the right lies the eighth sonar.
    let glyph = window.0.get_by_label("Sonars of rule 1").rect();
    window.click_at(glyph.center() + egui::vec2(14.0, -14.0));
    window.wait_for("39.0%");
    window.click("Rule 1 is on");
    window.wait_for("19.5%");
    window.send(Command::Travel(-1));
    window.wait_for("39.0%");

    window.click("Put into the population");
    window.wait_for("Generation 6 of 12, paused");
    let rules = RuleSet::parse(["11111111 fly 0"]).unwrap();
    assert_eq!(run_of(&window).changes().last().unwrap().edit, Edit::Insert { rules: rules.into() });
    drop(window);

    let mut window = TestWindow::open(Some(evolved(5, 12)), home.path());
    window.wait_for("Champion of generation 5");
    window.click("Your rules");
    window.wait_for("39.0%");
}

#[test]
fn rule_text_takes_the_keys_at_once_and_a_faulty_line_costs_no_other() {
    let (home, mut window) = paused();
    window.click("Write your own");
    window.wait_for("19.5%");
    window.0.get_by_label("Text").click();
    window.settle();
    let lines = "// my best idea\n0000 fly 0\n\"11111111 fly 0\", // spreads out\n// 00000000 fly 90";
    window.0.event(egui::Event::Paste(lines.to_owned()));
    window.wait_for("39.0%");
    assert!(window.shows("Line 2 is left out. \"0000 fly 0\" is not a rule"));
    let lines = [
        (None, false, "my best idea"),
        (Some("11111111 fly 0"), true, "spreads out"),
        (Some("00000000 fly 90"), false, ""),
    ];
    let expected = lines.map(|(rule, is_on, remark)| Line {
        rule: rule.map(|rule| rule.parse().unwrap()),
        is_on,
        remark: remark.to_owned(),
    });
    let expected = vec![expected.to_vec()];
    assert_eq!(window.resource::<Preferences>().kept.own_rules, expected);

    // The remarks survive a restart, and a round trip through a rule file.
    drop(window);
    let mut window = TestWindow::open(None, home.path());
    assert_eq!(window.resource::<Preferences>().kept.own_rules, expected);
    draft::set_aside(&expected, &home.path().join("saved")).unwrap();
    window.send(SwarmCommand::SetOwnRules(Vec::new()));
    window.send(Command::Open(crate::files::list_timestamped_entries(&home.path().join("saved")).remove(0)));
    window.wait_for("39.0%");
    window.click("Edit a copy");
    assert_eq!(window.resource::<Preferences>().kept.own_rules, expected);
}

#[test]
fn a_team_shows_what_each_role_adds_and_is_edited_role_by_role() {
    let (home, mut window) = paused();
    let team = Team::try_from(vec![RuleSet::standing_still(), RuleSet::parse(["11111111 fly 0"]).unwrap()]).unwrap();
    RulesFile::from(team).save(&home.path().join("team.ron")).unwrap();
    window.send(Command::Open(home.path().join("team.ron")));
    window.wait_for("2 rules in 2 roles");
    window.wait_for("+0.0 if it stood still");
    window.click("Edit a copy");
    window.click("Remove role");
    window.wait_for("39.0%");
}

#[test]
fn simplify_flies_before_beside_after() {
    let (home, mut window) = paused();
    let team = Team::from(RuleSet::parse(["11111111 fly 0"; 3]).unwrap());
    RulesFile::from(team.clone()).save(&home.path().join("long.ron")).unwrap();
    window.send(Command::Open(home.path().join("long.ron")));
    window.wait_for("3 rules");
    window.click("Simplify");
    window.wait_for("After");
    let acts = &window.resource::<Playback>().current().unwrap().acts;
    assert_eq!((acts[0].flight.rules(), acts[1].flight.rules().rule_count()), (&team, 1));
}
