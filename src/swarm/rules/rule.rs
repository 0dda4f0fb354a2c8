//! One rule: a condition on the eight sonars, and an action.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The output of a MAV's eight sonars. Bit k is the sonar k × 45° counter-clockwise from its heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading(pub u8);

impl Reading {
    /// Whether `sonar`, from 0 to 7, detects a MAV, a wall or an obstacle.
    pub fn detects(self, sonar: usize) -> bool {
        self.0 >> sonar & 1 == 1
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08b}", self.0.reverse_bits())
    }
}

/// A rule's condition on one sonar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gene {
    /// No echo, written `0`.
    Clear,
    /// An echo, written `1`.
    Blocked,
    /// Either, written `#`.
    Wildcard,
}

/// A turn, followed by flying or hovering. Actions sort by `turn`, and then by `flies`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Action {
    /// Eighths of a circle counter-clockwise, 0 to 7.
    pub turn: u8,
    /// Whether the MAV moves by `mav.speed` after the turn. Otherwise it hovers.
    pub flies: bool,
}

impl Action {
    /// A description for display, such as "turn left 90°, fly".
    pub fn describe(self) -> String {
        let degrees = u32::from(self.turn) * 45;
        let verb = if self.flies { "fly" } else { "hover" };
        match degrees {
            0 if self.flies => "fly ahead".to_owned(),
            0 => "hover".to_owned(),
            180 => format!("turn around, {verb}"),
            1..180 => format!("turn left {degrees}°, {verb}"),
            _ => format!("turn right {}°, {verb}", 360 - degrees),
        }
    }
}

/// A condition and an action, encoded in twelve genes: eight for the condition, one for speed and three for the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Rule {
    /// Bit i is gene i, or 0 if that is a wildcard.
    genes: u16,
    /// Bit i is set if gene i is a wildcard.
    wildcard_mask: u8,
}

impl Rule {
    /// The number of sonars, and so of condition genes.
    pub const SONARS: usize = 8;
    /// The number of genes in a rule.
    pub const GENES: usize = 12;

    /// The rule that takes `action` under `condition`, which lists sonar 0 first.
    pub fn new(condition: [Gene; Self::SONARS], action: Action) -> Self {
        let genes = u16::from(action.turn & 7) << 9 | u16::from(action.flies) << 8;
        let mut rule = Self { genes, wildcard_mask: 0 };
        for (sonar, gene) in condition.into_iter().enumerate() {
            rule.set_gene(sonar, gene);
        }
        rule
    }

    /// The eight condition genes, sonar 0 first.
    pub fn condition(self) -> [Gene; Self::SONARS] {
        std::array::from_fn(|sonar| match (self.wildcard_mask >> sonar & 1, self.genes >> sonar & 1) {
            (1, _) => Gene::Wildcard,
            (_, 1) => Gene::Blocked,
            _ => Gene::Clear,
        })
    }

    /// The action that a MAV takes when this rule wins.
    pub fn action(self) -> Action {
        Action { turn: self.action_code() >> 1, flies: self.action_code() & 1 == 1 }
    }

    /// The number of condition genes, from 0 to 8, that agree with `reading`. A wildcard always agrees.
    pub fn matches(self, reading: Reading) -> u32 {
        ((self.condition_bits() ^ reading.0) & self.specified_mask()).count_zeros()
    }

    /// The number of condition genes that are wildcards.
    pub fn wildcard_count(self) -> u32 {
        self.wildcard_mask.count_ones()
    }

    /// Sets the condition on `sonar` to `gene`.
    pub(crate) fn set_gene(&mut self, sonar: usize, gene: Gene) {
        self.genes = self.genes & !(1 << sonar) | u16::from(gene == Gene::Blocked) << sonar;
        self.wildcard_mask = self.wildcard_mask & !(1 << sonar) | u8::from(gene == Gene::Wildcard) << sonar;
    }

    /// Inverts the speed gene (`gene_index` 8) or a turn gene (9 to 11).
    pub(crate) fn flip_action_gene(&mut self, gene_index: usize) {
        self.genes ^= 1 << gene_index;
    }

    /// This rule's first `offset` genes, followed by the rest of `tail`'s.
    pub(crate) fn splice_genes(self, offset: usize, tail: Self) -> Self {
        let head_mask = (1u16 << offset) - 1;
        Self {
            genes: self.genes & head_mask | tail.genes & !head_mask,
            wildcard_mask: self.wildcard_mask & head_mask as u8 | tail.wildcard_mask & !head_mask as u8,
        }
    }

    /// Bit k is set if the condition requires an echo on sonar k.
    pub(in crate::swarm) fn condition_bits(self) -> u8 {
        self.genes as u8
    }

    /// Bit k is set if the condition on sonar k is not a wildcard.
    pub(in crate::swarm) fn specified_mask(self) -> u8 {
        !self.wildcard_mask
    }

    /// The action in four bits: `flies` in bit 0, and `turn` in bits 1 to 3. Codes sort in the order of their actions.
    pub(in crate::swarm) fn action_code(self) -> u8 {
        (self.genes >> 8) as u8
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for gene in self.condition() {
            f.write_str(match gene {
                Gene::Clear => "0",
                Gene::Blocked => "1",
                Gene::Wildcard => "#",
            })?;
        }
        let Action { turn, flies } = self.action();
        write!(f, " {} {}", if flies { "fly" } else { "hover" }, u32::from(turn) * 45)
    }
}

impl From<Rule> for String {
    fn from(rule: Rule) -> Self {
        rule.to_string()
    }
}
