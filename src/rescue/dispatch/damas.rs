//! Our version of DAMAS-Rescue's choice of victim, from our reading of its authors' abstract.

use super::situation::{Situation, Victim};

impl Situation<'_> {
    /// The index of the victim whose rescue by the whole fleet makes the fewest other doomed victims unsavable. Ties go
    /// to the smallest `tie_break` key, and victims that are not doomed rank last. `None` if no victim is savable.
    pub fn damas_victim<T: Ord>(&self, tie_break: impl Fn(&Victim) -> T) -> Option<usize> {
        let savable = self.victims.iter().enumerate().filter(|(_, victim)| self.is_in_time(victim, self.fleet));
        let doomed = savable.clone().filter(|(_, victim)| self.is_doomed(victim));
        let mut latest_starts: Vec<i64> = doomed.map(|(_, victim)| self.latest_start(victim, self.fleet)).collect();
        latest_starts.sort_unstable();

        let count_casualties = |victim: &Victim| {
            // Transport takes only one ambulance, so the others are free when the digging ends.
            let free_cycle = i64::from(self.cycle + victim.travel + victim.digging(self.fleet));
            let missed_start_count = latest_starts.partition_point(|&start| start < free_cycle);
            let includes_victim = self.is_doomed(victim) && self.latest_start(victim, self.fleet) < free_cycle;
            missed_start_count - usize::from(includes_victim)
        };
        savable
            .min_by_key(|(_, victim)| (!self.is_doomed(victim), count_casualties(victim), tie_break(victim)))
            .map(|(index, _)| index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damas_minimises_other_casualties() {
        let choose_victim = |victims: &[Victim]| {
            let situation = Situation { cycle: 100, last_cycle: 300, fleet: 6, free: 6, busy_for: &[], victims };
            let choice = crate::rescue::dispatch::Method::Damas.dispatcher(1).decide(&situation);
            choice.map(|choice| choice.victim)
        };
        let create_victim = Victim::new_for_test;
        let unsavable = create_victim(2, 60, 105);
        let not_doomed = create_victim(3, 6, 400);

        // With time for all, the earliest death is first.
        assert_eq!(
            choose_victim(&[create_victim(0, 30, 250), create_victim(1, 60, 200), unsavable, not_doomed]),
            Some(1)
        );
        // Ten cycles of digging for the earliest death would make two other victims unsavable.
        assert_eq!(
            choose_victim(&[create_victim(0, 60, 114), create_victim(1, 6, 115), create_victim(2, 6, 115)]),
            Some(1)
        );
        assert_eq!(choose_victim(&[unsavable, not_doomed]), Some(1));
        assert_eq!(choose_victim(&[unsavable]), None);
    }
}
