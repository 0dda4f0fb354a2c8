//! Tour files, and the computed content of their stops.

use ruleswarm::{
    Cancel,
    study::tour::{ComputedContent, Tour},
};

use crate::program::TestDirectory;

#[test]
fn built_in_tour_lasts_about_three_minutes() {
    let tour = Tour::open("tour".as_ref()).unwrap();
    assert!((160.0..=200.0).contains(&tour.stops.iter().map(|stop| stop.duration_seconds).sum::<f32>()));
}

#[test]
fn built_in_tour_ends_on_the_median_disaster() {
    let tour = Tour::open("tour".as_ref()).unwrap();
    let content = tour.compute_content(&tour.stops.last().unwrap().content, &Cancel::default()).unwrap().unwrap();
    let ComputedContent::Lives(disasters) = &content else { panic!("expected Lives, found {content:?}") };

    let count_survivors = |dispatcher: &str, options: &str| {
        let report = TestDirectory::new().get_json(&format!("rescue run harbour --dispatcher {dispatcher} {options}"));
        report["civilians_alive"].as_f64().unwrap()
    };
    let compute_difference =
        |options: &str| count_survivors("xcs-extended", options) - count_survivors("random-rules", options);
    let median = compute_difference(&format!("--seed {}", disasters.median_seed));
    let total = 100.0 * compute_difference("--episodes 100");
    assert_eq!(content.substitute_placeholders("{lives} {total_lives}"), format!("{median} {total:.0}"));
    assert!(disasters.iter_survivor_differences().filter(|&difference| difference < median).count() <= 50);
    assert!(disasters.iter_survivor_differences().filter(|&difference| difference > median).count() <= 50);
}

#[test]
fn tour_error_names_the_invalid_stop() {
    for (stop, expected_message) in [
        (
            r#"title: "{score2}", seconds: 5, show: Swarms([(name: "a", fly: Typical)])"#,
            "stop 1: unknown placeholder {score2}",
        ),
        (r#"title: "a", seconds: 0"#, "stop 1: seconds"),
        (
            r#"title: "a", seconds: 5, show: Swarms([(name: "a", fly: Typical, set: ["mav.cont=3"])])"#,
            "did you mean mav.count?",
        ),
        (
            r#"title: "a", seconds: 5, show: Lives((left: ("a", "damas"), right: ("b", "rsq"), disasters: 3))"#,
            "did you mean resq?",
        ),
    ] {
        let test_directory = TestDirectory::new();
        test_directory.write_file("mine.ron", format!("Tour(stops: [({stop})])"));
        test_directory.assert_refused("tour mine.ron", expected_message);
    }
}
