//! Shortening a rule set by greedy search, within a tolerance on its score.

use itertools::Itertools;

use crate::{
    Cancel, Key, StreamPurpose,
    swarm::{FRESH_TRIALS, Gene, Rule, RuleSet, Score, Team, Trial, World},
};

/// The trials that rank each edit of a round.
const SCREENING_TRIAL_COUNT: u64 = 32;
/// The trials that decide whether an edit is accepted.
const CONFIRMATION_TRIAL_COUNT: u64 = 768;
/// A round ends when it has rejected more edits than this, plus one for every four rules.
const BASE_REJECTION_LIMIT: usize = 6;
/// The edits that are screened at once. Each needs a copy of the team in memory.
const SCREENING_BATCH_SIZE: usize = 256;
/// The loss that one removal may cause in each phase, as a fraction of the tolerance. The fractions ascend, so that one
/// costly removal does not consume the tolerance that many cheap ones could share.
const PHASE_LOSS_FRACTIONS: [f64; 4] = [0.0, 0.25, 1.0, f64::INFINITY];

/// The result of [`simplify`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Simplified {
    /// The original rules and their fresh score.
    pub before: (Team, Score),
    /// The shortest rules found and their fresh score.
    pub after: (Team, Score),
}

/// Removes rules from `team`, and replaces condition genes by wildcards, at a total loss of score of at most
/// `tolerance`, which defaults to the margin of the fresh score. The search does not use the fresh trials of `seed`.
/// Returns `None` if cancelled.
pub fn simplify(world: &World, team: &Team, seed: u64, tolerance: Option<f64>, cancel: &Cancel) -> Option<Simplified> {
    simplify_with_updates(world, team, seed, tolerance, cancel, &|_| ())
}

/// As [`simplify`], calling `on_edit_accepted` with the team after each accepted edit.
pub(crate) fn simplify_with_updates(
    world: &World,
    team: &Team,
    seed: u64,
    tolerance: Option<f64>,
    cancel: &Cancel,
    on_edit_accepted: &dyn Fn(&Team),
) -> Option<Simplified> {
    let mut search = SimplificationSearch {
        world,
        cancel,
        on_edit_accepted,
        confirmation_key: Key::new(seed, StreamPurpose::Simplifying),
        round_count: 0,
        team: team.clone(),
        score: 0.0,
    };
    search.report_remaining_work(team.rule_count());
    let score_before = world.score_unless_cancelled(team, seed, FRESH_TRIALS, cancel)?;
    search.run_phases(tolerance.or(score_before.margin).unwrap_or(0.0))?;
    let score_after = world.score_unless_cancelled(&search.team, seed, FRESH_TRIALS, cancel)?;
    Some(Simplified { before: (team.clone(), score_before), after: (search.team, score_after) })
}

/// The state of the search. Every method that runs trials returns `None` if cancelled.
struct SimplificationSearch<'a> {
    world: &'a World,
    cancel: &'a Cancel,
    on_edit_accepted: &'a dyn Fn(&Team),
    /// The root key of the confirmation trials. It is constant, so an edit that changes no flight changes no score.
    confirmation_key: Key,
    round_count: u64,
    team: Team,
    /// The mean score of `team` in the confirmation trials.
    score: f64,
}

impl SimplificationSearch<'_> {
    /// In each phase, removes rules until no removal is accepted. Except in a lossless phase, it then generalises
    /// rules without loss, which may allow further removals.
    fn run_phases(&mut self, tolerance: f64) -> Option<()> {
        self.score = self.compute_confirmation_score(&self.team)?;
        let min_score = self.score - tolerance;
        for loss_fraction in PHASE_LOSS_FRACTIONS {
            // Scores are at most 1. `min` also replaces the NaN of an infinite fraction times a tolerance of 0.
            let max_loss = (loss_fraction * tolerance).min(1.0);
            loop {
                if self.run_round(&list_removals(&self.team), |score| (score - max_loss).max(min_score))? {
                    continue;
                }
                let has_generalised =
                    max_loss > 0.0 && self.run_round(&list_generalisations(&self.team), |score| score)?;
                if !has_generalised {
                    break;
                }
            }
        }
        Some(())
    }

    /// Tries `edits` in descending order of screening score. Accepts each one whose confirmation score is at least
    /// `compute_threshold` of the current score. Returns whether any was accepted.
    fn run_round(&mut self, edits: &[RuleEdit], compute_threshold: impl Fn(f64) -> f64) -> Option<bool> {
        self.round_count += 1;
        self.report_remaining_work(edits.len());
        let (mut has_accepted, mut rejection_count) = (false, 0);
        for edit in self.screen_edits(edits)? {
            let Some(edited_team) = edit.apply_to_team(&self.team) else { continue };
            let score = self.compute_confirmation_score(&edited_team)?;
            if score >= compute_threshold(self.score) {
                self.team = edited_team;
                self.score = score;
                has_accepted = true;
                (self.on_edit_accepted)(&self.team);
            } else {
                rejection_count += 1;
            }
            if rejection_count > BASE_REJECTION_LIMIT + self.team.rule_count() / 4 {
                break;
            }
        }
        Some(has_accepted)
    }

    /// The applicable `edits`, in descending order of their mean score in this round's screening trials.
    fn screen_edits(&self, edits: &[RuleEdit]) -> Option<Vec<RuleEdit>> {
        let screening_key = self.confirmation_key.child(u64::MAX - self.round_count);
        let mut scored_edits: Vec<(RuleEdit, f64)> = Vec::new();
        for batch in edits.chunks(SCREENING_BATCH_SIZE) {
            let (applicable_edits, teams): (Vec<RuleEdit>, Vec<Team>) =
                batch.iter().filter_map(|&edit| Some((edit, edit.apply_to_team(&self.team)?))).unzip();
            let scores = self.compute_mean_scores(&teams, screening_key, SCREENING_TRIAL_COUNT)?;
            scored_edits.extend(applicable_edits.into_iter().zip(scores));
        }
        scored_edits.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        Some(scored_edits.into_iter().map(|(edit, _)| edit).collect())
    }

    fn compute_confirmation_score(&self, team: &Team) -> Option<f64> {
        Some(self.compute_mean_scores(std::slice::from_ref(team), self.confirmation_key, CONFIRMATION_TRIAL_COUNT)?[0])
    }

    /// The mean score of each of `teams` in the same `trial_count` trials, whose keys are the children of `root_key`.
    fn compute_mean_scores(&self, teams: &[Team], root_key: Key, trial_count: u64) -> Option<Vec<f64>> {
        let mut trials = Vec::new();
        for rules in teams {
            trials.extend((0..trial_count).map(|trial_index| Trial { rules, key: root_key.child(trial_index) }));
        }
        let all_outcomes = self.world.run_trials(&trials, self.cancel)?;
        Some(
            all_outcomes.chunks(trial_count as usize).map(|outcomes| self.world.compute_mean_score(outcomes)).collect(),
        )
    }

    /// Estimates the remaining work as one round of `edit_count` edits and the final score. Later rounds are far
    /// smaller.
    fn report_remaining_work(&self, edit_count: usize) {
        let confirmation_count = edit_count.min(self.team.rule_count() + BASE_REJECTION_LIMIT) as u64;
        let trial_count = edit_count as u64 * SCREENING_TRIAL_COUNT
            + confirmation_count * CONFIRMATION_TRIAL_COUNT
            + u64::from(FRESH_TRIALS);
        self.cancel.work_counter().set_remaining(trial_count * u64::from(self.world.mission().trial.steps));
    }
}

/// A candidate change to `rule`, in the role at `role_index`.
#[derive(Clone, Copy)]
struct RuleEdit {
    role_index: usize,
    rule: Rule,
    operation: RuleOperation,
}

#[derive(Clone, Copy)]
enum RuleOperation {
    RemoveAllCopies,
    RemoveOneCopy,
    ReplaceOneCopy(Rule),
}

impl RuleEdit {
    /// The edited copy of `team`. `None` if the role no longer contains the rule, or would become empty.
    fn apply_to_team(self, team: &Team) -> Option<Team> {
        let mut rules = team[self.role_index].to_vec();
        rules.remove(rules.iter().position(|&rule| rule == self.rule)?);
        match self.operation {
            RuleOperation::RemoveAllCopies => rules.retain(|&rule| rule != self.rule),
            RuleOperation::RemoveOneCopy => {}
            RuleOperation::ReplaceOneCopy(replacement) => rules.push(replacement),
        }
        RuleSet::try_from(rules).ok().map(|rules| team.with_role(self.role_index, &rules))
    }
}

/// Every rule of `team`, with the index of its role.
fn iterate_role_rules(team: &Team) -> impl Iterator<Item = (usize, Rule)> {
    team.iter().enumerate().flat_map(|(role_index, rules)| rules.iter().map(move |&rule| (role_index, rule)))
}

/// For each distinct rule, the removal of all its copies and, if it has several, of one copy.
fn list_removals(team: &Team) -> Vec<RuleEdit> {
    let copy_counts = iterate_role_rules(team).counts();
    let mut edits = Vec::new();
    for (role_index, rule) in iterate_role_rules(team).unique() {
        edits.push(RuleEdit { role_index, rule, operation: RuleOperation::RemoveAllCopies });
        if copy_counts[&(role_index, rule)] > 1 {
            edits.push(RuleEdit { role_index, rule, operation: RuleOperation::RemoveOneCopy });
        }
    }
    edits
}

/// For each distinct rule and each of its specific condition genes, the replacement of that gene by a wildcard.
fn list_generalisations(team: &Team) -> Vec<RuleEdit> {
    let mut edits = Vec::new();
    for (role_index, rule) in iterate_role_rules(team).unique() {
        for sonar in (0..Rule::SONARS).filter(|&sonar| rule.condition()[sonar] != Gene::Wildcard) {
            let mut generalised_rule = rule;
            generalised_rule.set_gene(sonar, Gene::Wildcard);
            edits.push(RuleEdit { role_index, rule, operation: RuleOperation::ReplaceOneCopy(generalised_rule) });
        }
    }
    edits
}
