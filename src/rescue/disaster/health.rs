//! HP, and the growth of injuries.

use enum_map::{Enum, EnumMap};

/// Every person's HP before the quake.
pub const FULL_HP: u32 = 10_000;
/// The cycle in which the people in broken buildings are buried and injured.
pub const INJURY_CYCLE: u32 = 2;

/// A cause of damage. The damage of each cause grows independently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum InjuryKind {
    Burial,
    Collapse,
    Fire,
}

/// The coefficients k and l of the recurrence d ← d + k d² + l + n.
struct GrowthCoefficients {
    quadratic: f64,
    constant: f64,
}

impl InjuryKind {
    fn get_growth_coefficients(self) -> GrowthCoefficients {
        match self {
            Self::Burial => GrowthCoefficients { quadratic: 0.000_035, constant: 0.01 },
            Self::Collapse => GrowthCoefficients { quadratic: 0.000_25, constant: 0.01 },
            Self::Fire => GrowthCoefficients { quadratic: 0.000_25, constant: 0.03 },
        }
    }
}

/// A person's HP and injuries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Health {
    hp: u32,
    /// In HP per cycle.
    damage_by_cause: EnumMap<InjuryKind, f64>,
}

impl Default for Health {
    fn default() -> Self {
        Self { hp: FULL_HP, damage_by_cause: EnumMap::default() }
    }
}

impl Health {
    /// The mean of the normally distributed noise n in [`Self::apply_damage`].
    pub const MEAN_NOISE: f64 = 0.1;
    pub(super) const NOISE_STANDARD_DEVIATION: f64 = 0.01;

    /// The remaining HP; 0 means dead.
    pub fn hp(&self) -> u32 {
        self.hp
    }

    /// The total damage, in HP per cycle, rounded to the nearest integer.
    pub fn damage(&self) -> u32 {
        // `round` is a library call on older x86 processors.
        (self.damage_by_cause.as_slice().iter().sum::<f64>() + 0.5) as u32
    }

    /// Whether any cause has damage, even if the total rounds to 0.
    pub fn is_injured(&self) -> bool {
        self.damage_by_cause.as_array() != &[0.0; 3]
    }

    /// Adds `damage`, in HP per cycle, to that of `cause`.
    pub fn add_injury(&mut self, cause: InjuryKind, damage: f64) {
        self.damage_by_cause[cause] += damage;
    }

    /// Simulates one cycle: each positive damage d becomes d + k d² + l + n, with n from `sample_noise`, and then the
    /// total damage is subtracted from HP.
    pub fn apply_damage(&mut self, mut sample_noise: impl FnMut() -> f64) {
        for (cause, damage) in &mut self.damage_by_cause {
            if *damage > 0.0 {
                let GrowthCoefficients { quadratic, constant } = cause.get_growth_coefficients();
                *damage += quadratic * *damage * *damage + constant + sample_noise();
            }
        }
        self.hp = self.hp.saturating_sub(self.damage());
    }

    /// Sets all damage to 0. HP is not restored.
    pub(super) fn clear_injuries(&mut self) {
        self.damage_by_cause = EnumMap::default();
    }
}
