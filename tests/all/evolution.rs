//! Complete runs, through the public interface.

use crate::fixtures::{create_scene, finish_run};
use ruleswarm::{
    Cancel,
    evolve::{Run, Scene},
    parameter::Settings,
    swarm::RuleSet,
};

/// Evolves the paper scene with `settings` from seed 1 to `last_generation`.
fn evolve_to(last_generation: u32, settings: &[(&str, &str)]) -> Run {
    let mut scene = create_scene(settings);
    scene.evolution.generations = last_generation;
    finish_run(Run::new(scene, 1).unwrap())
}

fn resume_to(mut run: Run, last_generation: u32) -> Run {
    let mut scene = run.scene().clone();
    scene.evolution.generations = last_generation;
    run.change_scene(scene).unwrap();
    finish_run(run)
}

#[test]
fn paper_scene_averages_at_least_0_47_over_32_seeds() {
    let mut total_score = 0.0;
    for seed in 1..=32 {
        let run = finish_run(Run::new(Scene::default(), seed).unwrap());
        assert_eq!(run.trials_flown(), 100_500);
        total_score += run.champion().unwrap().fresh_score.mean;
    }
    let mean_score = total_score / 32.0;
    assert!(mean_score >= 0.47, "{mean_score}");
}

#[test]
fn parsimony_shortens_rule_sets() {
    let measure_length = |parsimony| evolve_to(100, &[("evolution.parsimony", parsimony)]).history()[100].mean_rules;
    let (unpenalised_length, penalised_length) = (measure_length("0"), measure_length("1/300"));
    assert!(unpenalised_length > 20.0 && penalised_length < 4.0, "{unpenalised_length} {penalised_length}");
}

#[test]
fn resumed_run_equals_uninterrupted_run() {
    let (expected, resumed) = (evolve_to(20, &[]), resume_to(evolve_to(7, &[]), 20));
    assert_eq!((resumed.history(), resumed.population()), (expected.history(), expected.population()));
}

#[test]
fn cancelled_generation_leaves_the_run_unchanged() {
    let mut run = Run::new(create_scene(&[("evolution.generations", "9")]), 1).unwrap();
    let cancel = Cancel::default();
    run.evolve(&cancel, |run| {
        if run.next_generation() == 4 {
            cancel.cancel();
        }
    });
    assert_eq!(run.next_generation(), 4);
    assert_eq!(finish_run(run), evolve_to(9, &[]));
}

#[test]
fn rejected_scene_change_leaves_the_run_unchanged() {
    let mut run = evolve_to(2, &[]);
    for (key, value, expected_message) in
        [("evolution.rules.initial", "9", "start a new one"), ("mav.count", "500", "do not fit")]
    {
        let mut scene = run.scene().clone();
        scene.set("mav.speed", "3").unwrap();
        scene.set(key, value).unwrap();
        let error = run.change_scene(scene).unwrap_err();
        assert!(error.to_string().contains(expected_message), "{error}");
        assert_eq!(run, evolve_to(2, &[]));
    }
}

#[test]
fn rule_set_length_is_constant_without_crossover() {
    let run = evolve_to(10, &[("evolution.crossover_rate", "0"), ("evolution.mutation_rate", "0.2")]);
    assert!(run.history().iter().all(|generation| (generation.fewest_rules, generation.most_rules) == (5, 5)));
}

#[test]
fn typical_individual_of_generation_0_is_near_the_mean() {
    let run = evolve_to(1, &[]);
    let [first, second] = run.history() else { panic!("expected two generations") };
    assert!((first.typical.as_ref().unwrap().raw_fitness - first.mean_raw).abs() < 0.01);
    assert_eq!(second.typical, None);
}

#[test]
fn inserted_rules_join_the_population_after_save_and_open() {
    let mut scene =
        Scene::from_ron("Swarm(evolution: (generations: 0, selection: Truncation, rules: (max: 12)))").unwrap();
    let mut run = finish_run(Run::new(scene.clone(), 1).unwrap());
    let inserted_rules = RuleSet::parse(["11111111 fly 0"]).unwrap();
    assert!(run.insert(RuleSet::parse(["######## fly 0"; 13]).unwrap().into()).is_err());
    run.insert(inserted_rules.clone().into()).unwrap();
    scene.evolution.generations = 1;
    run.change_scene(scene).unwrap();

    let directory = tempfile::tempdir().unwrap();
    run.save(&directory.path().join("run.ron")).unwrap();
    let run = finish_run(Run::open(directory.path()).unwrap());
    assert!(run.population().iter().any(|member| member.rules == inserted_rules && member.raw_fitness > 0.37));
    assert_eq!((run.population().len(), run.history()[1].trials_flown), (100, 505));
}
