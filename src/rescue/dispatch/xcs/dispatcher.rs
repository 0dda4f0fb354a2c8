//! A classifier system that dispatches during one disaster, either learning or frozen.

use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use rustc_hash::FxHashMap;

use super::{
    ClassifierSet, TrainingSettings, TrainingTask,
    encoding::{InputEncoding, decode_team_size},
    feature::Feature,
    reward::{compute_fire_reward, compute_job_reward},
};
use crate::{
    Key,
    rescue::dispatch::{Choice, Dispatcher, FireView, JobReport, Situation},
    xcs::{Input, Ticket, Xcs},
};

/// A dispatcher that decides with a classifier set.
pub struct XcsDispatcher {
    settings: TrainingSettings,
    encoding: InputEncoding,
    xcs: Xcs,
    /// `None` when frozen.
    learning: Option<LearningState>,
    /// When frozen, the best action and its prediction for each input seen so far.
    best_action_cache: FxHashMap<Input, Option<(u8, f32)>>,
}

/// The RNG, and the decisions whose rewards are pending.
struct LearningState {
    rng: Xoshiro256PlusPlus,
    /// Indexed by decision. An entry becomes `None` when its job ends.
    pending_jobs: Vec<Option<PendingJob>>,
    /// Indexed by fire decision. An entry becomes `None` when its fire is reviewed.
    pending_fires: Vec<Option<PendingFire>>,
}

/// The action set of an ambulance decision, and the values at that time that its reward depends on.
struct PendingJob {
    ticket: Ticket,
    buriedness: u32,
    cycles_to_live: u32,
}

/// The action set of a fire decision, and the values at that time that its reward depends on.
struct PendingFire {
    ticket: Ticket,
    fire: FireView,
    brigade_count: u32,
}

/// The action chosen for one input.
struct SelectedAction {
    team_size: u32,
    /// Identifies the action set to reward. `None` when frozen.
    ticket: Option<Ticket>,
}

impl XcsDispatcher {
    /// A dispatcher that always takes the action with the highest prediction, and does not change `rules`.
    pub fn new_frozen(rules: &ClassifierSet) -> Self {
        Self {
            settings: rules.settings,
            encoding: rules.create_encoding(),
            xcs: rules.create_xcs(),
            learning: None,
            best_action_cache: FxHashMap::default(),
        }
    }

    /// A dispatcher that explores and updates a copy of `rules`, with the random stream of `key`.
    pub(crate) fn new_learning(rules: &ClassifierSet, key: Key) -> Self {
        let learning = LearningState { rng: key.rng(), pending_jobs: Vec::new(), pending_fires: Vec::new() };
        Self { learning: Some(learning), ..Self::new_frozen(rules) }
    }

    pub(crate) fn xcs(&self) -> &Xcs {
        &self.xcs
    }

    /// The action with the highest prediction for `input`, and that prediction. When frozen, only classifiers with
    /// `min_experience` contribute.
    fn predict_best_action(&mut self, input: Input) -> Option<(u8, f32)> {
        if self.learning.is_some() {
            return self.xcs.predict(input, 0).best();
        }
        let predict = || self.xcs.predict(input, self.settings.min_experience).best();
        *self.best_action_cache.entry(input).or_insert_with(predict)
    }

    /// True with `probability` when learning, and false when frozen.
    fn draw_exploration(&mut self, probability: f64) -> bool {
        self.learning.as_mut().is_some_and(|learning| learning.rng.random_bool(probability))
    }

    /// Action selection: the best predicted action, or a random one if `is_exploring` or no classifier matches.
    /// When frozen, returns `None` if no classifier matches.
    fn select_action(&mut self, input: Input, is_exploring: bool) -> Option<SelectedAction> {
        let best_action = self.predict_best_action(input).map(|(action, _)| action);
        let Some(LearningState { rng, .. }) = &mut self.learning else {
            return Some(SelectedAction { team_size: decode_team_size(best_action?), ticket: None });
        };
        let action = match best_action {
            Some(action) if !is_exploring => action,
            _ => rng.random_range(0..self.settings.max_team_size as u8),
        };
        Some(SelectedAction { team_size: decode_team_size(action), ticket: Some(self.xcs.commit(input, action, rng)) })
    }

    /// The index of the next victim. As in the paper, DAMAS chooses it, unless the task is `Extended`.
    fn select_victim(&mut self, situation: &Situation, savable_count: u32, is_exploring: bool) -> Option<usize> {
        if self.settings.task != TrainingTask::Extended {
            return situation.damas_victim(|victim| victim.dies_at);
        }
        if is_exploring && self.draw_exploration(self.settings.victim_exploration_probability) {
            let savable_indices: Vec<usize> = iter_savable_indices(situation).collect();
            return savable_indices.choose(&mut self.learning.as_mut()?.rng).copied();
        }
        self.find_best_predicted_victim(situation, savable_count)
    }

    /// The index of the savable victim whose best action has the highest prediction. A tie goes to the victim who
    /// dies first.
    fn find_best_predicted_victim(&mut self, situation: &Situation, savable_count: u32) -> Option<usize> {
        let mut best: Option<(usize, (f32, i64))> = None;
        for index in iter_savable_indices(situation) {
            let victim = &situation.victims[index];
            let input = self.encoding.encode_input(|feature| feature.measure_victim(victim, situation, savable_count));
            let prediction = self.predict_best_action(input).map_or(0.0, |(_, prediction)| prediction);
            let priority = (prediction, -i64::from(victim.dies_at));
            if best.is_none_or(|(_, best_priority)| priority > best_priority) {
                best = Some((index, priority));
            }
        }
        best.map(|(index, _)| index)
    }
}

/// The indices of the victims whom the whole fleet would reach in time.
fn iter_savable_indices(situation: &Situation) -> impl Iterator<Item = usize> {
    (0..situation.victims.len()).filter(|&index| situation.is_in_time(&situation.victims[index], situation.fleet))
}

impl Dispatcher for XcsDispatcher {
    /// Selects a victim, encodes its features as the input, and selects the team size as the action.
    fn decide(&mut self, situation: &Situation) -> Option<Choice> {
        let savable_count = situation.savable_doomed();
        let victims = &situation.victims_minding_fire(self.settings.fire_speed_m_per_cycle);
        let situation = &Situation { victims, ..*situation };
        let is_exploring = self.draw_exploration(self.settings.exploration_probability);
        let victim_index = self.select_victim(situation, savable_count, is_exploring)?;
        let whole_fleet = Choice { victim: victim_index, team: situation.fleet };
        if self.settings.task == TrainingTask::Fire {
            return Some(whole_fleet);
        }

        let victim = &situation.victims[victim_index];
        let measure_feature = |feature: Feature| feature.measure_victim(victim, situation, savable_count);
        let input = self.encoding.encode_input(measure_feature);
        // If no classifier matches `input`, dispatch `situation.fleet` ambulances.
        let Some(action) = self.select_action(input, is_exploring) else { return Some(whole_fleet) };
        if let (Some(learning), Some(ticket)) = (&mut self.learning, action.ticket) {
            let cycles_to_live = measure_feature(Feature::CyclesToLive);
            learning.pending_jobs.push(Some(PendingJob { ticket, buriedness: victim.buriedness, cycles_to_live }));
        }
        Some(Choice { victim: victim_index, team: action.team_size })
    }

    /// When learning, rewards the action set of that decision.
    fn job_ended(&mut self, decision_index: usize, report: JobReport) {
        if let Some(LearningState { rng, pending_jobs, .. }) = &mut self.learning
            && let Some(job) = pending_jobs.get_mut(decision_index).and_then(Option::take)
            && let Some(reward) = compute_job_reward(&self.settings, job.buriedness, job.cycles_to_live, report)
        {
            self.xcs.reward(job.ticket, reward, rng);
        }
    }

    /// For the task `Fire`, encodes `fire` as the input and selects the number of brigades as the action.
    fn brigades_for(&mut self, fire: &FireView) -> Option<u32> {
        if self.settings.task != TrainingTask::Fire {
            return None;
        }
        let input = self.encoding.encode_input(|feature| feature.measure_fire(fire));
        let is_exploring = self.draw_exploration(self.settings.exploration_probability);
        let SelectedAction { team_size: brigade_count, ticket } = self.select_action(input, is_exploring)?;
        if let (Some(learning), Some(ticket)) = (&mut self.learning, ticket) {
            learning.pending_fires.push(Some(PendingFire { ticket, fire: *fire, brigade_count }));
        }
        Some(brigade_count)
    }

    /// When learning, rewards the action set of that decision.
    fn fire_reviewed(&mut self, decision_index: usize, area_m2: u32) {
        if let Some(LearningState { rng, pending_fires, .. }) = &mut self.learning
            && let Some(pending) = pending_fires.get_mut(decision_index).and_then(Option::take)
        {
            self.xcs.reward(pending.ticket, compute_fire_reward(&pending.fire, pending.brigade_count, area_m2), rng);
        }
    }
}
