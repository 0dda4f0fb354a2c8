//! Slower questions about the rules on screen: what each role adds, how they carry over, how short they could be.

use bevy::prelude::Resource;

use super::show::{Act, Part};
use crate::{
    Result,
    app::{
        background::{Background, Feed, Task},
        theme::percent,
    },
    evolve::simplify,
    study::{RoleContribution, Transfer},
    swarm::{Mission, Team},
};

/// The table of one team's scores in other missions, as it fills.
pub struct CarryOver {
    pub title: String,
    pub team: Team,
    pub rows: Vec<Transfer>,
    feed: Feed<Transfer>,
}

#[derive(Resource)]
pub struct Appraisal {
    /// Whose roles were last asked about, and where.
    asked: Option<(Team, Mission)>,
    contributions: Vec<RoleContribution>,
    contributing: Option<Task<Option<Vec<RoleContribution>>>>,
    simplifying: Option<Task<Option<Vec<Part>>>>,
    pub carry_over: Option<CarryOver>,
    background: Background,
}

impl Appraisal {
    pub fn new(background: Background) -> Self {
        Self {
            asked: None,
            contributions: Vec::new(),
            contributing: None,
            simplifying: None,
            carry_over: None,
            background,
        }
    }

    /// Of the team on screen; empty until they are known.
    pub fn contributions(&self) -> &[RoleContribution] {
        &self.contributions
    }

    pub fn is_simplifying(&self) -> bool {
        self.simplifying.is_some()
    }

    /// Starts shortening an act's rules, or calls that off.
    pub fn simplify_or_stop(&mut self, act: &Act, seed: u64) {
        let (world, scene, team) = (act.world.clone(), act.scene.clone(), act.flight.rules().clone());
        self.simplifying = self.simplifying.is_none().then(|| {
            self.background.spawn(move |background, cancel| {
                let done = background.compute(|| simplify(&world, &team, seed, None, cancel))?;
                let part = |(name, (rules, score)): (&str, (Team, crate::swarm::Score))| Part {
                    title: format!("{name}: {} rules, {}", rules.rule_count(), percent(score.mean, 1)),
                    is_baseline: false,
                    scene: scene.clone(),
                    rules,
                };
                Some([("Before", done.before), ("After", done.after)].map(part).into())
            })
        });
    }

    pub fn carry_over(&mut self, act: &Act, seed: u64) {
        let (team, own_scene) = (act.flight.rules().clone(), act.scene.clone());
        let teams = [team.clone()];
        let feed = self.background.feed(move |background, cancel, post| {
            let mut missions = Transfer::list_built_in_missions();
            if missions.iter().all(|(_, scene)| !scene.has_same_mission(&own_scene)) {
                missions.insert(0, ("as on screen".to_owned(), own_scene));
            }
            for (name, scene) in &missions {
                let Some(row) = background.compute(|| Transfer::run(&teams, name, scene, seed, cancel))? else { break };
                post(row);
            }
            Ok(())
        });
        self.carry_over = Some(CarryOver { title: act.title.clone(), team, rows: Vec::new(), feed });
    }

    /// Follows the act on screen. Returns the rules before and after, once they have been simplified.
    pub fn catch_up(&mut self, act: Option<&Act>, seed: u64) -> Result<Option<Vec<Part>>> {
        let asked = act
            .filter(|act| act.flight.rules().len() > 1)
            .map(|act| (act.flight.rules().clone(), act.scene.to_mission()));
        if asked != self.asked {
            self.contributing = act.zip(asked.clone()).map(|(act, (team, _))| {
                let world = act.world.clone();
                self.background.spawn(move |background, cancel| {
                    background.compute(|| RoleContribution::estimate_for_each_role(&world, &team, seed, cancel))
                })
            });
            (self.asked, self.contributions) = (asked, Vec::new());
        }
        self.contributions.extend(Task::finish(&mut self.contributing).transpose()?.flatten().into_iter().flatten());
        if let Some(table) = &mut self.carry_over {
            let (rows, outcome) = table.feed.poll();
            table.rows.extend(rows);
            outcome.transpose()?;
        }
        Ok(Task::finish(&mut self.simplifying).transpose()?.flatten())
    }
}
