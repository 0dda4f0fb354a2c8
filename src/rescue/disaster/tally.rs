//! The score of a disaster, and the counts of its civilians.

use serde::{Deserialize, Serialize};

use super::{Disaster, FULL_HP, Person};
use crate::city::PersonKind;

/// The score of a disaster, and the counts of its civilians, at the end of one cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tally {
    /// The league's V = (P + S / S₀) × √(B / B₀). P is the number of people alive and S / S₀ the fraction of their
    /// initial HP that remains, both including platoons; B / B₀ is `standing_share`.
    pub score: f64,
    /// The number of civilians, alive or dead.
    pub civilians: u32,
    /// The number of civilians whose HP is above 0.
    pub civilians_alive: u32,
    /// The number of civilians who were buried by the quake and have reached a refuge alive.
    pub civilians_saved: u32,
    /// The number of civilians who are alive and still buried.
    pub civilians_buried: u32,
    /// The fraction of the floor area that is not lost to fire or water, from 0 to 1.
    pub standing_share: f64,
}

impl Tally {
    /// The fraction of the civilians who are alive; 1 if there are none.
    pub fn alive_share(&self) -> f64 {
        if self.civilians == 0 { 1.0 } else { f64::from(self.civilians_alive) / f64::from(self.civilians) }
    }
}

impl Disaster {
    /// The tally at the end of the last cycle.
    pub fn compute_tally(&self) -> Tally {
        let count_civilians = |predicate: fn(&Person) -> bool| {
            self.people.iter().filter(|person| person.kind == PersonKind::Civilian && predicate(person)).count() as u32
        };
        let alive_count = self.people.iter().filter(|person| person.is_alive()).count() as f64;
        let total_hp: f64 = self.people.iter().map(|person| f64::from(person.health.hp())).sum();
        let hp_fraction = total_hp / (f64::from(FULL_HP) * self.people.len().max(1) as f64);
        let standing_share = self.fires.compute_standing_share();
        Tally {
            score: (alive_count + hp_fraction) * standing_share.sqrt(),
            civilians: count_civilians(|_| true),
            civilians_alive: count_civilians(Person::is_alive),
            civilians_saved: count_civilians(|person| person.was_buried && person.has_reached_refuge),
            civilians_buried: count_civilians(|person| person.is_alive() && person.buriedness > 0),
            standing_share,
        }
    }
}
