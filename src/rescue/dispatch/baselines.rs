//! The dispatchers that follow a fixed rule: `damas`, `fixed-N` and `hand-rule`.

use super::{
    dispatcher::{Choice, Dispatcher},
    situation::Situation,
};

/// `hand-rule` sizes its team to finish this many cycles before the victim's death, because members may join late.
const HAND_RULE_MARGIN_CYCLES: u32 = 16;

/// Sends a team of this size to DAMAS's victim. Ties go to the earliest death.
pub struct FixedTeamSize(pub u32);

impl FixedTeamSize {
    /// The `damas` dispatcher. The centre caps the team size at the fleet.
    pub const WHOLE_FLEET: Self = Self(u32::MAX);
}

impl Dispatcher for FixedTeamSize {
    fn decide(&mut self, situation: &Situation) -> Option<Choice> {
        Some(Choice { victim: situation.damas_victim(|victim| victim.dies_at)?, team: self.0 })
    }
}

/// Sends the smallest sufficient team to DAMAS's victim. Ties go to the lowest buriedness.
pub struct HandRule;

impl Dispatcher for HandRule {
    fn decide(&mut self, situation: &Situation) -> Option<Choice> {
        let victim_index = situation.damas_victim(|victim| (victim.buriedness, victim.dies_at))?;
        let team_size = situation.fewest_in_time(&situation.victims[victim_index], HAND_RULE_MARGIN_CYCLES);
        Some(Choice { victim: victim_index, team: team_size.unwrap_or(situation.fleet) })
    }
}
