//! The state of a civilian or platoon, and the tables from which its burial and injuries are drawn.

use rand::{Rng, RngExt};
use rand_distr::StandardNormal;
use typed_index_collections::TiVec;

use super::{DisasterRules, Health, InjuryKind, streams::derive_person_key};
use crate::{
    Key,
    city::{Location, Material, NodeId, PersonKind, RoadId, Scenario, id::define_id},
};

define_id! {
    /// A platoon or a civilian.
    PersonId
}

/// The factor on the burial and collapse damage of a platoon, and on the fire damage of a fire brigade.
const PROTECTED_DAMAGE_FACTOR: f64 = 0.2;
/// The probability that an injured civilian cries out in a cycle.
const CRY_PROBABILITY: f64 = 0.1;

/// A distribution of initial damage, in HP per cycle. With the remaining probability the damage is 0.
struct DamageTable {
    damages: [f64; 3],
    probabilities: [f64; 3],
}

const BURIAL_DAMAGE: DamageTable = DamageTable { damages: [3.0, 15.0, 100.0], probabilities: [0.4, 0.5, 0.1] };
const FIRE_DAMAGE: DamageTable = DamageTable { damages: [5.0, 20.0, 100.0], probabilities: [0.4, 0.2, 0.1] };
const WOOD_COLLAPSE_DAMAGE: DamageTable =
    DamageTable { damages: [2.0, 10.0, 10_000.0], probabilities: [0.5, 0.3, 0.02] };
const STEEL_OR_CONCRETE_COLLAPSE_DAMAGE: DamageTable =
    DamageTable { damages: [2.0, 10.0, 10_000.0], probabilities: [0.1, 0.03, 0.005] };

impl DamageTable {
    fn sample_damage(&self, rng: &mut impl Rng) -> f64 {
        let mut remainder: f64 = rng.random();
        for (damage, probability) in self.damages.into_iter().zip(self.probabilities) {
            remainder -= probability;
            if remainder < 0.0 {
                return damage;
            }
        }
        0.0
    }
}

/// The buriedness of a person who is buried in a building of `material` and `brokenness`.
fn get_initial_buriedness(material: Material, brokenness: u8) -> u32 {
    match (material, brokenness) {
        (Material::Wood, ..=25) => 20,
        (Material::Wood, 26..=50) => 30,
        (Material::Wood, 51..) => 60,
        (Material::Steel, ..=25) => 20,
        (Material::Steel, 26..=50) => 35,
        (Material::Steel, 51..) => 70,
        (Material::Concrete, ..=25) => 35,
        (Material::Concrete, 26..=50) => 60,
        (Material::Concrete, 51..) => 80,
    }
}

/// The path that a person travelled in one cycle.
#[derive(Clone, Debug, Default)]
pub struct Track {
    /// The nodes reached, in order.
    pub nodes: Vec<NodeId>,
    /// The roads of the route that were entered, in order.
    pub roads: Vec<RoadId>,
}

impl Track {
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.roads.clear();
    }
}

/// A person's true state.
#[derive(Clone, Debug)]
pub struct Person {
    pub kind: PersonKind,
    /// A passenger has the location of its ambulance.
    pub location: Location,
    pub health: Health,
    /// The ambulance-cycles of digging that are needed to free the person.
    pub buriedness: u32,
    pub water_litres: u32,
    /// The ambulance that carries this person.
    pub carrier: Option<PersonId>,
    pub passenger: Option<PersonId>,
    /// The path travelled in the last cycle.
    pub track: Track,
    /// Whether the quake buried the person.
    pub was_buried: bool,
    /// Whether the person has been in a refuge alive.
    pub has_reached_refuge: bool,
    /// Every draw for this person is derived from this key and the cycle, so no action can shift it.
    random_key: Key,
}

/// The people of `scenario`, which must list those of each kind consecutively.
pub(super) fn create_people(scenario: &Scenario, rules: &DisasterRules, seed: u64) -> TiVec<PersonId, Person> {
    let mut people = TiVec::with_capacity(scenario.people.len());
    for same_kind in scenario.people.chunk_by(|(kind, _), (next_kind, _)| kind == next_kind) {
        for (index, &(kind, location)) in same_kind.iter().enumerate() {
            people.push(Person {
                kind,
                location,
                health: Health::default(),
                buriedness: 0,
                water_litres: if kind == PersonKind::FireBrigade { rules.tank_capacity_litres } else { 0 },
                carrier: None,
                passenger: None,
                track: Track::default(),
                was_buried: false,
                has_reached_refuge: false,
                random_key: derive_person_key(seed, kind, index),
            });
        }
    }
    people
}

impl Person {
    /// Whether HP is above 0.
    pub fn is_alive(&self) -> bool {
        self.health.hp() > 0
    }

    pub(super) fn can_act(&self) -> bool {
        self.is_alive() && self.buriedness == 0
    }

    /// Draws the collapse injury, burial and burial injury of a person in a building of `material` and `brokenness`.
    pub(super) fn apply_collapse(&mut self, material: Material, brokenness: u8) {
        if brokenness == 0 {
            return;
        }
        let (burial_probability, collapse_damage) = match material {
            Material::Wood => (1.0, WOOD_COLLAPSE_DAMAGE),
            Material::Steel | Material::Concrete => (0.008, STEEL_OR_CONCRETE_COLLAPSE_DAMAGE),
        };
        let damage_factor = if self.kind.is_platoon() { PROTECTED_DAMAGE_FACTOR } else { 1.0 };
        let mut rng = self.random_key.child(0).rng();
        self.health.add_injury(InjuryKind::Collapse, damage_factor * collapse_damage.sample_damage(&mut rng));
        if rng.random_bool(burial_probability) {
            self.buriedness = get_initial_buriedness(material, brokenness);
            self.was_buried = true;
            self.health.add_injury(InjuryKind::Burial, damage_factor * BURIAL_DAMAGE.sample_damage(&mut rng));
        }
    }

    /// Applies the effect of a refuge: all damage stops.
    pub(super) fn receive_treatment(&mut self) {
        self.health.clear_injuries();
        self.has_reached_refuge = true;
    }

    /// Adds fire damage if `is_in_fire`, and applies the damage of `cycle`. Returns whether the person cries out.
    pub(super) fn update_health(&mut self, cycle: u32, is_in_fire: bool) -> bool {
        if !is_in_fire && !self.health.is_injured() {
            return false;
        }
        let cycle_key = self.random_key.child(cycle.into());
        let mut rng = cycle_key.rng();
        let is_cry_drawn = rng.random::<f64>() < CRY_PROBABILITY;
        if is_in_fire {
            let damage_factor = if self.kind == PersonKind::FireBrigade { PROTECTED_DAMAGE_FACTOR } else { 1.0 };
            self.health
                .add_injury(InjuryKind::Fire, damage_factor * FIRE_DAMAGE.sample_damage(&mut cycle_key.child(0).rng()));
        }
        self.health.apply_damage(|| {
            Health::MEAN_NOISE + Health::NOISE_STANDARD_DEVIATION * rng.sample::<f64, _>(StandardNormal)
        });
        is_cry_drawn && self.kind == PersonKind::Civilian && self.carrier.is_none() && self.is_alive()
    }
}
