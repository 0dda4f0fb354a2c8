//! Estimates a victim's time of death from one observation of its HP and damage.
//!
//! The quake causes only a few combinations of injuries, and each has an expected curve of HP loss. The estimate
//! extrapolates along the curve that fits the observation best.

use std::sync::LazyLock;

use crate::rescue::disaster::{FULL_HP, Health, INJURY_CYCLE, InjuryKind};

/// The length of each curve, which exceeds that of the longest disaster.
const HORIZON_CYCLES: u32 = 1500;
/// The initial damage, in HP per cycle, that burial can cause to a civilian.
const BURIAL_DAMAGES: [f64; 4] = [0.0, 3.0, 15.0, 100.0];
/// The initial damage, in HP per cycle, that a collapse can cause to a civilian who survives it.
const COLLAPSE_DAMAGES: [f64; 3] = [0.0, 2.0, 10.0];
/// An observed damage that differs from the curve's by at most this many HP per cycle is attributed to rounding.
const DAMAGE_TOLERANCE: f64 = 5.0;

/// The expected decline of a person with one combination of injuries.
struct HpLossCurve {
    /// The HP lost by the end of each cycle. It continues beyond [`FULL_HP`].
    cumulative_loss: Vec<f64>,
}

static HP_LOSS_CURVES: LazyLock<Vec<HpLossCurve>> = LazyLock::new(|| {
    let mut curves = Vec::new();
    for burial_damage in BURIAL_DAMAGES {
        for collapse_damage in COLLAPSE_DAMAGES {
            if burial_damage + collapse_damage > 0.0 {
                curves.push(HpLossCurve::new(burial_damage, collapse_damage));
            }
        }
    }
    curves
});

impl HpLossCurve {
    fn new(burial_damage: f64, collapse_damage: f64) -> Self {
        let mut health = Health::default();
        health.add_injury(InjuryKind::Burial, burial_damage);
        health.add_injury(InjuryKind::Collapse, collapse_damage);
        let mut cumulative_loss = vec![0.0; INJURY_CYCLE as usize];
        let mut loss = 0.0;
        for _ in INJURY_CYCLE..HORIZON_CYCLES {
            // Damage grows without bound, so it is held constant once it would kill in a single cycle.
            if health.damage() < FULL_HP {
                health.apply_damage(|| Health::MEAN_NOISE);
            }
            loss += f64::from(health.damage());
            cumulative_loss.push(loss);
        }
        Self { cumulative_loss }
    }

    /// The HP lost during `cycle`.
    fn get_damage(&self, cycle: usize) -> f64 {
        self.cumulative_loss[cycle] - self.cumulative_loss[cycle - 1]
    }

    /// The distance, in HP per cycle, from an observation of `lost_hp` and `damage` in `cycle`. The mean damage since
    /// the quake is more precise than the current damage, and has twice its weight.
    fn compute_fit_error(&self, lost_hp: f64, damage: f64, cycle: usize) -> f64 {
        2.0 * (self.cumulative_loss[cycle] - lost_hp).abs() / cycle as f64 + (self.get_damage(cycle) - damage).abs()
    }
}

/// Estimates the time of death of a victim that had `hp` and `damage` (in HP per cycle) at the end of
/// `observation_cycle`. Returns the cycle in which it is expected to die without a rescue.
pub fn estimate_death_cycle(hp: u32, damage: u32, observation_cycle: u32) -> u32 {
    let cycle = observation_cycle.clamp(INJURY_CYCLE, HORIZON_CYCLES - 1) as usize;
    let lost_hp = f64::from(FULL_HP.saturating_sub(hp));
    let damage = f64::from(damage);
    let compute_error = |curve: &HpLossCurve| curve.compute_fit_error(lost_hp, damage, cycle);
    let curve = HP_LOSS_CURVES
        .iter()
        .min_by(|a, b| compute_error(a).total_cmp(&compute_error(b)))
        .expect("HP_LOSS_CURVES is not empty");

    // A difference beyond the tolerance is an injury of another kind, such as burns, and scales the curve.
    let expected_damage = curve.get_damage(cycle);
    let is_within_tolerance = (damage - expected_damage).abs() <= DAMAGE_TOLERANCE;
    let scale = if is_within_tolerance { 1.0 } else { (damage / expected_damage).max(0.1) };
    let is_alive = |&loss: &f64| (loss - curve.cumulative_loss[cycle]) * scale < f64::from(hp);
    curve.cumulative_loss.partition_point(is_alive).max(cycle) as u32
}
