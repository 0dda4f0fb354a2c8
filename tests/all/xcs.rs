//! The classifier system, without the rescue simulation.

use std::collections::HashSet;

use crate::fixtures::create_proptest_config;
use proptest::prelude::*;
use rand::RngExt;
use ruleswarm::{
    Key,
    parameter::Settings,
    xcs::{Classifier, Input, Multiplexer, Xcs, XcsSettings},
};

fn create_classifier(condition: &str, action: u8, prediction: f32, fitness: f32) -> Classifier {
    Classifier {
        condition: condition.parse().unwrap(),
        action,
        prediction,
        error: 0.0,
        fitness,
        experience: 0,
        numerosity: 1,
        set_size: 1.0,
        last_bred: 0,
    }
}

/// A reference implementation of matching, on the text of the condition.
fn matches_as_text(classifier: &Classifier, input: Input) -> bool {
    let text = classifier.condition.to_string();
    text.bytes().enumerate().all(|(bit, symbol)| symbol == b'#' || Input::from(symbol - b'0') == input >> bit & 1)
}

#[test]
fn multiplexers_are_solved_within_the_expected_trial_counts() {
    for (bit_count, max_trial_count) in [(6, 5_000), (11, 18_500), (20, 62_000), (37, 310_000)] {
        let result = Multiplexer::new(bit_count).unwrap().learn(1, max_trial_count);
        assert!(result.trials_to_solve.is_some() && result.accuracy == 1.0, "{bit_count} bits: {result:?}");
    }
    assert!(Multiplexer::new(20).unwrap().learn(1, 1000).accuracy < 0.8);
}

#[test]
fn multiplexer_is_solved_with_every_operator() {
    for (key, values) in [
        ("xcs.selection", &["Roulette", "Tournament", "Proportional"][..]),
        ("xcs.crossover", &["OnePoint", "TwoPoint", "Uniform"]),
        ("xcs.mutation", &["Niche", "Free", "OnePoint"]),
        ("xcs.ga_subsumption", &["On", "Off"]),
        ("xcs.set_subsumption", &["On", "Off"]),
    ] {
        for value in values {
            let mut problem = Multiplexer::new(6).unwrap();
            problem.set(key, value).unwrap();
            assert!(problem.learn(1, 30_000).trials_to_solve.is_some(), "{key} = {value}");
        }
    }
}

#[test]
fn predictions_are_weighted_by_fitness() {
    let classifiers = [
        create_classifier("1##", 0, 10.0, 0.75),
        create_classifier("#0#", 0, 50.0, 0.25),
        create_classifier("0##", 1, 99.0, 1.0),
        create_classifier("###", 2, 5.0, 0.1),
    ];
    let xcs = Xcs::new(XcsSettings::default(), 3, 3).with_classifiers(&classifiers, 0);
    // The first symbol is the lowest bit.
    assert_eq!(xcs.predict(0b001, 0).0, [Some(20.0), None, Some(5.0)]);
    assert_eq!(xcs.predict(0b001, 1).best(), None);
}

#[test]
fn delayed_rewards_update_the_action_sets_of_their_decisions() {
    let mut rng = Key(1).rng();
    let classifiers = ["0", "1"].map(|condition| create_classifier(condition, 0, 0.0, 0.5));
    let mut xcs = Xcs::new(XcsSettings::default(), 1, 1).with_classifiers(&classifiers, 0);
    let [first, second, third] = [0, 1, 0].map(|input| xcs.commit(input, 0, &mut rng));
    for (ticket, reward) in [(third, 30.0), (second, 70.0), (first, 10.0)] {
        xcs.reward(ticket, reward, &mut rng);
    }
    assert_eq!([0, 1].map(|input| xcs.predict(input, 0).0[0]), [Some(20.0), Some(70.0)]);
}

proptest! {
    #![proptest_config(create_proptest_config(24))]

    #[test]
    fn population_invariants_hold_during_learning(seed: u64, bit_count in 1..70usize, uses_paper_settings: bool) {
        let base_settings = if uses_paper_settings { XcsSettings::paper() } else { XcsSettings::default() };
        let settings = XcsSettings { population: 60, wildcard_probability: 0.9, ..base_settings };
        let (mut xcs, mut rng) = (Xcs::new(settings, bit_count, 3), Key(seed).rng());
        let mut pending_tickets = Vec::new();
        for _ in 0..400 {
            let input = rng.random::<Input>() >> (128 - bit_count);
            pending_tickets.push(xcs.commit(input, rng.random_range(0..3), &mut rng));
            if pending_tickets.len() > 5 {
                let ticket = pending_tickets.swap_remove(rng.random_range(0..5));
                xcs.reward(ticket, rng.random_range(0.0..100.0), &mut rng);
            }
            let expected_matches = xcs.classifiers().filter(|classifier| matches_as_text(classifier, input));
            prop_assert_eq!(xcs.matching(input), expected_matches.collect::<Vec<_>>());
            prop_assert!(xcs.classifiers().map(|classifier| classifier.numerosity).sum::<u32>() <= 60);
        }
        let distinct_rules: HashSet<_> =
            xcs.classifiers().map(|classifier| (classifier.condition.to_string(), classifier.action)).collect();
        prop_assert_eq!(distinct_rules.len(), xcs.classifiers().count());
    }
}
