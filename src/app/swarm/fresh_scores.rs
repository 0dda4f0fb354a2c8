//! Fresh scores of the champions, and the reference scores of their worlds, as time allows.

use std::collections::BTreeMap;

use crate::{
    Cancel, Result,
    app::background::{Background, Task},
    evolve::{Run, Scene},
    swarm::{FRESH_TRIALS, RuleSet, Score, Team},
};

/// A long run gets about this many points on its curve.
const MOST_POINTS: u32 = 512;
/// One task flies about this many MAV-steps a trial, so that results keep coming in large worlds.
const WORK_A_TASK: u32 = 20_000;

/// What gives a score its meaning in one world.
#[derive(Clone, Copy)]
pub struct References {
    pub standing_still: f64,
    pub ceiling: f64,
}

#[derive(Default)]
struct Scores {
    champions: BTreeMap<u32, Score>,
    /// By the first generation for which they hold.
    references: BTreeMap<u32, References>,
}

type Front = Vec<(RuleSet, Score)>;

#[derive(Default)]
pub struct FreshScores {
    known: Scores,
    task: Option<Task<Option<Scores>>>,
    /// The population's front, as of the generation that it was last asked for.
    front: (u32, Front),
    front_task: Option<Task<Option<Front>>>,
}

impl FreshScores {
    pub fn of_champion(&self, generation: u32) -> Option<&Score> {
        self.known.champions.get(&generation)
    }

    /// The score of `generation`'s champion or else of the nearest earlier one that has a score.
    pub fn at_or_before(&self, generation: u32) -> Option<(u32, &Score)> {
        self.known.champions.range(..=generation).next_back().map(|(&generation, score)| (generation, score))
    }

    pub fn references(&self) -> &BTreeMap<u32, References> {
        &self.known.references
    }

    /// A reference in percent up to generation `end`, as a line that steps wherever the world changed.
    pub fn reference_steps(&self, end: f64, level: fn(&References) -> f64) -> Vec<[f64; 2]> {
        let ends = self.references().keys().skip(1).map(|&first| f64::from(first)).chain([end]);
        self.references()
            .iter()
            .zip(ends)
            .flat_map(|((&first, own), end)| [first.into(), end].map(|x| [x, level(own) * 100.0]))
            .collect()
    }

    pub fn front(&self) -> &[(RuleSet, Score)] {
        &self.front.1
    }

    /// Keeps [`Self::front`] up with the run, as time allows.
    pub fn update_front(&mut self, run: &Run, background: &Background) -> Result<()> {
        if let Some(front) = Task::finish(&mut self.front_task).transpose()?.flatten() {
            self.front.1 = front;
        }
        if self.front_task.is_none()
            && std::mem::replace(&mut self.front.0, run.next_generation()) != run.next_generation()
        {
            let members: Vec<RuleSet> = run.front().into_iter().map(|member| member.rules.clone()).collect();
            let (world, seed) = (run.world_at(run.next_generation() - 1), run.seed());
            self.front_task = Some(background.spawn(move |background, cancel| {
                let score =
                    |rules: RuleSet| world.compute_quick_score(&rules, seed, cancel).map(|score| (rules, score));
                background.compute(|| members.into_iter().map(score).collect())
            }));
        }
        Ok(())
    }

    pub fn update(&mut self, run: &Run, on_screen: Option<u32>, background: &Background) -> Result<()> {
        // A failed task stays in place, so that it is not tried again at every frame.
        if let Some(task) = &self.task {
            let Some(outcome) = task.poll() else { return Ok(()) };
            let scores = outcome?.unwrap_or_default();
            self.known.champions.extend(scores.champions);
            self.known.references.extend(scores.references);
            self.task = None;
        }
        let Some(latest) = run.history().last().map(|generation| generation.number) else { return Ok(()) };

        let changed_at =
            run.changes().iter().map(|change| change.generation).filter(|&generation| generation <= latest);
        let unreferenced = [0].into_iter().chain(changed_at).find(|first| !self.known.references.contains_key(first));
        let world = unreferenced.map(|first| (first, run.scene_at(first)));
        let champions: Vec<(u32, Scene, Team)> = (self.unscored(run, latest, on_screen).into_iter())
            .map(|number| (number, run.scene_at(number), run.history()[number as usize].champion.rules.clone()))
            .collect();
        if world.is_some() || !champions.is_empty() {
            let seed = run.seed();
            self.task = Some(
                background
                    .spawn(move |background, cancel| background.compute(|| score(seed, world, champions, cancel))),
            );
        }
        Ok(())
    }

    /// The generations to score next: the urgent ones, then the curve from coarse to fine.
    fn unscored(&self, run: &Run, latest: u32, on_screen: Option<u32>) -> Vec<u32> {
        let is_unscored = |generation: &u32| !self.known.champions.contains_key(generation);
        let stride = (latest / MOST_POINTS + 1).next_power_of_two();
        let mut wanted: Vec<u32> =
            (0..latest).step_by(stride as usize).chain([latest]).chain(on_screen).filter(is_unscored).collect();
        wanted.sort_by_key(|&generation| {
            (Some(generation) != on_screen, generation != latest, u32::BITS - generation.trailing_zeros())
        });
        wanted.dedup();
        wanted.truncate((WORK_A_TASK / (run.scene().mav.count * run.scene().trial.steps)).clamp(1, 16) as usize);
        wanted
    }
}

fn score(
    seed: u64,
    world: Option<(u32, Scene)>,
    champions: Vec<(u32, Scene, Team)>,
    cancel: &Cancel,
) -> Option<Scores> {
    let mut scores = Scores::default();
    for (generation, scene, rules) in champions {
        scores
            .champions
            .insert(generation, scene.world().ok()?.score_unless_cancelled(&rules, seed, FRESH_TRIALS, cancel)?);
    }
    if let Some((first, scene)) = world {
        let world = scene.world().ok()?;
        let standing_still = world.compute_quick_score(&RuleSet::standing_still(), seed, cancel)?.mean;
        scores.references.insert(first, References { standing_still, ceiling: world.coverage_ceiling() });
    }
    Some(scores)
}
