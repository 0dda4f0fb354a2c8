//! Seeds keep the results of release 0.1.0 in the scenes that model revision 2 does not affect.

use ruleswarm::{evolve::Scene, parameter::Settings, swarm::RuleSet};

use crate::program::TestDirectory;

#[test]
fn score_equals_revision_1_in_unaffected_scenes() {
    let rules = RuleSet::parse(["0####### fly 0", "1####### hover 45", "1#0##### fly 90"]).unwrap();
    for (name, assignment, expected_score, expected_mav_steps) in [
        ("paper", "", 0.277474365234375, 45_878),
        ("valued", "", 0.31999762695775985, 45_878),
        ("patrol", "", 0.4655206298828125, 40_126),
        ("faults", "", 0.2871394856770833, 33_344),
        ("corner", "", 0.33967692057291665, 46_894),
        ("scattered", "", 0.32291056315104166, 36_536),
        ("thousand", "", 0.3328335107453132, 4_033_370),
        ("paper", "mav.speed=5", 0.19424479166666667, 26_396),
        ("paper", "mav.start_jitter=0.5", 0.268140869140625, 44_596),
        ("paper", "mav.count=12", 0.37491292317708336, 48_648),
        ("paper", "arena.width=333.3", 0.1745171339563863, 53_968),
        ("paper", "trial.cell=0.7", 0.27790146624936835, 45_878),
        ("paper", "mav.failure_rate=0.01", 0.19962239583333333, 27_097),
    ] {
        let mut scene = Scene::open(name.as_ref()).unwrap();
        if let Some((key, value)) = assignment.split_once('=') {
            scene.set(key, value).unwrap();
        }
        let score = scene.world().unwrap().score(&rules, 1, 40);
        assert_eq!((score.mean, score.mav_steps), (expected_score, expected_mav_steps), "{name} {assignment}");
    }
}

#[test]
fn evolve_equals_revision_1_in_unaffected_scenes() {
    let directory = TestDirectory::new();
    for (name, generation_count, expected_score, expected_mav_steps) in [
        ("paper", 6, 0.43180900065104166, 3_385_824),
        ("tuned", 6, 0.46798046875, 6_014_533),
        ("specialists", 32, 0.525427734375, 34_854_450),
        ("front", 6, 0.4625628662109375, 6_154_038),
    ] {
        let report = directory.get_json(&format!("evolve {name} --set evolution.generations={generation_count}"));
        assert_eq!(report["mav_steps"], expected_mav_steps, "{name}");
        assert!((report["fresh_score"].as_f64().unwrap() - expected_score).abs() < 1e-15, "{name}");
    }
}
