//! Flights that are ready to play side by side, and how they are made.

use crate::{
    Cancel, Key,
    evolve::Scene,
    swarm::{Flight, Intervention, Score, Team, World},
};

/// One swarm's flight.
#[derive(Clone)]
pub struct Act {
    pub title: String,
    /// Whether it is there only to be compared with.
    pub is_baseline: bool,
    pub scene: Scene,
    pub world: World,
    pub flight: Flight,
}

/// Whose rules the featured swarm flies by.
#[derive(Clone, Copy, PartialEq)]
pub enum Billing {
    /// In fresh trials, or in one of those that scored it.
    Champion { generation: u32, scoring_trial: Option<u32> },
    /// Any other, which is scored in the fresh trials of this seed.
    Guest { seed: u64 },
}

#[derive(Clone)]
pub struct Show {
    /// From left to right. The last is the featured one.
    pub acts: Vec<Act>,
    pub billing: Billing,
    pub guest_score: Option<Score>,
    /// For each featured role, each rule's share of its decisions.
    pub firing: Vec<Vec<f64>>,
}

/// A swarm to fly.
#[derive(Clone)]
pub struct Part {
    pub title: String,
    pub is_baseline: bool,
    pub scene: Scene,
    pub rules: Team,
}

impl Show {
    /// Flies every part from the start that `key` gives. `None` if cancelled.
    pub fn record(parts: Vec<Part>, billing: Billing, key: Key, cancel: &Cancel) -> Option<Self> {
        let act = |Part { title, is_baseline, scene, rules }| {
            let world = scene.world().ok()?;
            Some(Act { title, is_baseline, scene, flight: world.record_flight(&rules, key, cancel)?, world })
        };
        let acts: Vec<Act> = parts.into_iter().map(act).collect::<Option<_>>()?;
        let guest_score = match (billing, acts.last()?) {
            (Billing::Guest { seed }, act) => Some(act.world.compute_quick_score(act.flight.rules(), seed, cancel)?),
            (Billing::Champion { .. }, _) => None,
        };
        Some(Self { firing: firing(acts.last()?), acts, billing, guest_score })
    }

    /// The same, with something done to one act by hand.
    pub fn after(mut self, side: usize, intervention: Intervention, cancel: &Cancel) -> Option<Self> {
        let act = self.acts.get_mut(side)?;
        act.flight = act.world.apply_intervention(&act.flight, intervention, cancel)?;
        Some(Self { firing: firing(self.featured()), ..self })
    }

    pub fn featured(&self) -> &Act {
        self.acts.last().expect("a show has acts")
    }

    /// The generation whose champion is featured.
    pub fn generation(&self) -> Option<u32> {
        if let Billing::Champion { generation, .. } = self.billing { Some(generation) } else { None }
    }

    pub fn steps(&self) -> usize {
        self.acts.iter().map(|act| act.flight.step_count()).max().unwrap_or(0)
    }
}

fn firing(act: &Act) -> Vec<Vec<f64>> {
    (0..act.flight.rules().len()).map(|role| act.flight.compute_firing_shares(role)).collect()
}
