//! The contribution of each role to its team's score.

use crate::{
    Cancel,
    evolve::Scene,
    study::RoleContribution,
    swarm::{RuleSet, Team},
};

#[test]
fn role_contribution_is_the_score_change_if_the_role_stands_still() {
    let team = Team::try_from(vec![RuleSet::parse(["11111111 fly 0"]).unwrap(), RuleSet::standing_still()]).unwrap();
    let world = Scene::default().world().unwrap();
    let contributions = RoleContribution::estimate_for_each_role(&world, &team, 1, &Cancel::default()).unwrap();
    let [flying_role, stationary_role] = contributions[..] else { panic!("expected two roles") };
    let compute_score = |team: &Team| world.score(team, 1, 400).mean;
    let expected_change = compute_score(&RuleSet::standing_still().into()) - compute_score(&team);
    assert_eq!(stationary_role.if_standing_still.mean, 0.0);
    assert!((flying_role.if_standing_still.mean - expected_change).abs() < 1e-9);
}
