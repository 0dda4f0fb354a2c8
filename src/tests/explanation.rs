//! The explanation of a classifier set's decision agrees with the decision.

use crate::{
    Cancel,
    rescue::{CityScene, dispatch::Method, training::TrainingTask},
};

#[test]
fn explanation_predicts_recorded_team_size() {
    let city = CityScene::open("old-town".as_ref(), None).unwrap();
    for method in
        [Method::load_shipped(TrainingTask::Paper), Method::load_shipped(TrainingTask::Extended), Method::RandomRules]
    {
        let recording = city.record(4, &method, &Cancel::default()).unwrap();
        assert!(recording.decisions.len() > 20);
        for decision in &recording.decisions {
            let explanation = decision.compute_explanation(recording.classifier_set.as_ref().unwrap(), 300);
            let team_size =
                explanation.predictions.best().map_or(decision.fleet_size, |(action, _)| u32::from(action) + 1);
            assert_eq!(
                team_size.min(decision.fleet_size),
                decision.requested_team_size,
                "{method}, cycle {}",
                decision.cycle
            );
        }
    }
}
