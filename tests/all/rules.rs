//! Rule text and matching.

use crate::fixtures::create_proptest_config;
use proptest::prelude::*;
use ruleswarm::swarm::{Reading, Rule, RuleSet};

#[test]
fn rule_parser_normalises_case_wildcards_and_angles() {
    for (text, expected) in [
        ("1#1##### hover 90", "1#1##### hover 90"),
        ("0******* fly -45", "0####### fly 315"),
        ("  00000001\tFLY  +405° ", "00000001 fly 45"),
    ] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), expected);
    }
}

#[test]
fn rule_parser_accepts_typographic_variants() {
    for text in [
        "0####### fly −45",
        "0####### fly –45",
        "0####### fly — 45",
        "0####### fly -45.0",
        "0####### fly 315,00",
        "0####### fly +315 °",
        "0####### fly -45º",
        "0####### Fly -45 Degrees",
        "0####### fly-45deg",
        "0### #### fly 675",
        "0#######, fly, -45;",
        "0####### -> fly -45",
        "“0####### fly -45”,",
        "\u{FEFF}0#######\u{A0}fly\u{202F}-45\u{200B}",
        "０＃＃＃＃＊＊＊　ｆｌｙ　－４５",
    ] {
        assert_eq!(text.parse::<Rule>().map(String::from), Ok("0####### fly 315".to_owned()), "{text}");
    }
}

#[test]
fn rule_parser_reports_text_and_cause_of_error() {
    for (text, expected_cause) in [
        ("0###### fly 0", "8 sonars, not 7"),
        ("0######2 fly 0", "not '2'"),
        ("0####### run 0", "fly or hover"),
        ("0####### fly 30", "multiple of 45"),
        ("0####### fly 45.5", "multiple of 45, not 45.5"),
        ("0####### fly left", "a number of degrees"),
        ("0####### fly --45", "a number of degrees"),
        ("0####### fly 45 90", "a number of degrees"),
        ("O####### fly 0", "the letter 'O'"),
        ("0####### fly 0, 1####### hover 45", "each rule separately"),
        ("0####### fly", "a condition, fly or hover, and an angle"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(text) && message.contains(expected_cause), "{message}");
    }
}

#[test]
fn best_matches_returns_tied_rules_that_reach_threshold() {
    let rules = RuleSet::parse(["11110000 fly 90", "1111#### fly 0", "00001111 fly 0"]).unwrap();
    assert_eq!(rules.best_matches(Reading(0b0000_1111), 4), [1, 0]);
    assert_eq!(rules.best_matches(Reading(0b0001_1111), 8), [1]);
    assert_eq!(rules.best_matches(Reading(0b0001_1110), 8), [0usize; 0]);
}

#[test]
fn action_describe_names_turn_and_speed() {
    let describe_action = |text: &str| format!("######## {text}").parse::<Rule>().unwrap().action().describe();
    assert_eq!(
        ["fly 0", "hover 180", "fly 90", "hover 315"].map(describe_action),
        ["fly ahead", "turn around, hover", "turn left 90°, fly", "turn right 45°, hover"]
    );
}

proptest! {
    #![proptest_config(create_proptest_config(2000))]

    #[test]
    fn parsed_rule_round_trips_through_display(text in "[01#*x]{7,9} {1,2}(fly|hover|Fly|é) -?(0|45|90|135|[0-9]{1,22})") {
        match text.parse::<Rule>() {
            Ok(rule) => prop_assert_eq!(rule.to_string().parse(), Ok(rule)),
            Err(error) => prop_assert!(error.to_string().contains(&text)),
        }
    }
}
