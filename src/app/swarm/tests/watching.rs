//! Choosing what flies, and looking into it.

use super::*;

#[test]
fn a_champions_scoring_trials_replay_to_its_raw_fitness() {
    let (_home, mut window) = paused();
    let mut outcomes = Vec::new();
    let mut chosen = "Fresh flights".to_owned();
    for trial in 1..=5 {
        window.0.get_by_value(&chosen).click();
        window.settle();
        chosen = format!("Scoring trial {trial} of 5");
        window.click(&chosen);
        while window.0.query_by_value(&chosen).is_none() {
            window.settle();
        }
        outcomes.push(window.resource::<Playback>().current().unwrap().featured().flight.outcome());
    }
    let run = run_of(&window);
    assert_eq!(run.world_at(5).compute_mean_score(&outcomes), run.history()[5].champion.raw_fitness);
}

#[test]
fn clicking_the_plot_flies_that_generation_until_sent_back_to_the_latest() {
    let (_home, mut window) = paused();
    let legend = window.0.get_by_label("Fitness").rect();
    window.click_at(legend.left_bottom() + egui::vec2(45.0, 80.0));
    window.wait_for("Champion of generation 0");
    let fresh = run_of(&window).champion_of(0).unwrap().fresh_score.mean;
    window.wait_for(&format!("{:.1}%", fresh * 100.0));
    window.click("To latest");
    window.wait_for("Champion of generation 5");
}

#[test]
fn entities_and_the_inspector_follow_the_scrubber() {
    let (_home, mut window) = paused();
    window.send(TimelineCommand::Seek(40));
    window.click("Step forward");
    assert!(window.shows("step 41 of 150") && window.shows("Typical of generation 0"));

    let show = window.resource::<Playback>().current().unwrap().clone();
    let world = window.0.state_mut().world_mut();
    let mavs: Vec<_> = world.query::<(&MavId, &Body)>().iter(world).map(|(id, body)| (*id, body.place)).collect();
    assert_eq!(mavs.len(), 18);
    for (id, place) in mavs {
        assert_eq!(place, show.acts[id.side].flight.get_frame(41)[id.index].position.to_units());
    }

    let state = show.featured().flight.get_frame(41)[4];
    window.send(SwarmCommand::Select(Some(MavId { side: 1, index: 4 })));
    assert!(window.shows("MAV 5 senses") && window.shows(&state.reading.to_string()));
    let winner = show
        .featured()
        .flight
        .find_winning_rule(41, 4)
        .map(|rule| show.featured().flight.rules()[0][rule].action().describe());
    assert!(window.shows(&winner.map_or("No rule fires".to_owned(), |action| format!("Winner: {action}"))));

    window.click("Generation 0 too");
    assert!(!window.shows("Typical of generation 0"));
}

#[test]
fn a_mav_that_is_dragged_or_destroyed_changes_the_flight_from_then_on_but_not_the_run() {
    let (_home, mut window) = paused();
    window.send(TimelineCommand::Seek(3));
    let before = window.resource::<Playback>().current().unwrap().featured().flight.clone();
    let place = TickPoint::from_units([150.0, 100.0]);
    window.send(SwarmCommand::Intervene(MavId { side: 1, index: 2 }, Some(place)));
    window.send(SwarmCommand::Select(Some(MavId { side: 1, index: 4 })));
    window.press(Key::Delete);
    window.wait_for("8 of 9 flying");

    let after = &window.resource::<Playback>().current().unwrap().featured().flight;
    assert!(window.shows("disturbed") && window.shows("step 3 of 150"));
    assert_eq!((after.get_frame(2), after.get_frame(3)[2].position), (before.get_frame(2), place));
    assert_ne!(after.get_frame(150)[5..], before.get_frame(150)[5..]);
    assert_eq!(*run_of(&window), evolved(5, 12));
}

#[test]
fn any_member_of_the_population_flies_at_a_click() {
    let (_home, mut window) = paused();
    window.click("Population");
    let corner = window.0.get_by_label("Export Raw fitness, %").rect().right_top();
    window.click_at(corner + egui::vec2(-150.0, -70.0));
    window.wait_for("A member of generation 5");
    let flown = window.resource::<Playback>().current().unwrap().featured().flight.rules();
    assert!(run_of(&window).population().iter().any(|member| member.rules == flown[0]));
}

#[test]
fn a_plot_opens_in_the_export_dialog() {
    let (_home, mut window) = paused();
    window.click("Export Fitness");
    window.click("Slide");
    assert!(window.shows("Save SVG") && window.0.query_by_value("254 mm").is_some());
    assert_eq!(
        window.0.get_by_role_and_label(egui::accesskit::Role::TextInput, "Y label").value().unwrap(),
        "ground in view, %"
    );
}

#[test]
fn the_rules_on_screen_fly_in_another_mission_and_the_run_stays() {
    let (_home, mut window) = paused();
    window.click("In other missions");
    window.wait_for("obstacles");
    window.0.get_all_by_label("Fly there").nth(1).unwrap().click();
    window.wait_for("In obstacles");
    let act = window.resource::<Playback>().current().unwrap().featured();
    assert_eq!(
        (act.scene.arena.obstacles.len(), act.flight.rules()),
        (4, &run_of(&window).history()[5].champion.rules)
    );
    assert_eq!(*run_of(&window), evolved(5, 12));
}
