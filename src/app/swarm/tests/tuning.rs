//! Changing settings while a run evolves.

use super::*;

#[test]
fn a_watched_run_is_the_unwatched_one_whatever_the_controls_do() {
    let (_home, mut window) = paused();
    window.click("One generation");
    window.wait_for("Generation 6 of 12, paused");
    window.click("Restart");
    window.press(Key::Space);
    window.press(Key::Space);
    window.wait_for("Generation 12 of 12, finished");
    assert_eq!(*run_of(&window), evolved(12, 12));

    window.click("Run on");
    window.wait_for("Generation 212 of 212, finished");
    assert_eq!(run_of(&window).history(), evolved(212, 212).history());
}

#[test]
fn headline_changes_are_logged_and_one_click_takes_them_back() {
    let (_home, mut window) = paused();
    window.click("One-point");
    window.type_into("Parsimony value", "1/300");
    assert_eq!(pending(&window), ["Crossover set to OnePoint", "Parsimony set to 1/300"]);
    let rules = run_of(&window).history()[5].champion.rules.rule_count();
    assert!(window.shows(&format!("penalty: {}.0%", rules * 4)) && window.shows("applies from generation 6"));

    window.click("Restore the paper's values");
    assert_eq!(*run_of(&window).scene(), Scene::default());
    assert!(!window.shows("applies from generation"));
}

#[test]
fn converting_wildcards_makes_its_generation_even_when_paused() {
    let (_home, mut window) = paused();
    let middle = window.0.get_by_label("Wildcard ratio slider").rect().center();
    window.click_at(middle);
    assert!(window.shows("In the population: 0.00"));
    window.click("Convert now");
    window.wait_for("Generation 6 of 12, paused");
    assert_eq!(run_of(&window).changes().last().unwrap().edit, Edit::ConvertWildcards { ratio: 0.5 });
    assert!((run_of(&window).history()[6].wildcard_share - 0.5).abs() < 0.05);
}

#[test]
fn a_setting_that_needs_a_restart_says_so_and_offers_it() {
    let (_home, mut window) = paused();
    window.click("Evolution");
    window.type_into("Rules at first", "2");
    assert!(window.shows("Needs a restart: rules at first") && pending(&window).is_empty());
    window.click("Restart now");
    window.wait_for("finished");
    assert_eq!(run_of(&window).history()[0].most_rules, 2);
}

#[test]
fn settings_that_cannot_run_are_explained_and_wait_to_be_mended() {
    let (_home, mut window) = paused();
    window.click("Vehicles");
    window.click("Arena");
    window.type_into("Number of MAVs", "100");
    assert!(window.shows("do not fit the arena"));
    assert_eq!(*run_of(&window), evolved(5, 12));

    window.type_into("Width", "400");
    assert_eq!(pending(&window), ["Width set to 400", "Number of MAVs set to 100"]);
    assert!(window.shows("scores the population anew"));
}

#[test]
fn shapes_drawn_with_the_mouse_join_the_scene_and_a_right_click_removes_one() {
    let (_home, mut window) = paused();
    window.click("Draw");
    let (middle, reach) = (window.0.get_by_label("The mission").rect().center(), egui::vec2(40.0, 20.0));
    window.drag(PointerButton::Primary, middle - reach, middle + reach);
    let [Shape::Rect { x, y, width, height }] = run_of(&window).scene().arena.obstacles[..] else { panic!("one box") };
    assert!((x + width / 2.0 - 100.0).abs() <= 1.0 && (y + height / 2.0 - 100.0).abs() <= 1.0);
    assert!((width - 2.0 * height).abs() <= 3.0);

    window.click("Valued ground");
    window.click("Circle");
    window.drag(PointerButton::Primary, middle, middle + reach * 2.0);
    window.drag(PointerButton::Secondary, middle, middle);
    let scene = run_of(&window).scene();
    assert!(scene.arena.obstacles.is_empty());
    assert!(matches!(scene.ground.zones[..], [Zone { area: Shape::Circle { x: 100.0, y: 100.0, .. }, value: 5 }]));
}
