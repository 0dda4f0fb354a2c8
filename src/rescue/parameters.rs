//! The parameter table of a city scene.

use super::settings::RescueSettings;
use crate::{
    city::{CastRole, PersonKind},
    files,
    parameter::{ChangeEffect, Parameter, Settings, field},
};

impl Settings for RescueSettings {
    const FIRST_WORD: &'static str = files::FileKind::City.first_word();
    const FORMAT_VERSION: u32 = files::FileKind::City.latest_version();

    fn parameters() -> &'static [Parameter<Self>] {
        PARAMETERS
    }
}

/// The settings of a disaster, in the order of a city file.
const PARAMETERS: &[Parameter<RescueSettings>] = &[
    Parameter {
        key: "difficulty",
        label: "Difficulty",
        unit: "",
        help: "Easy has half as many fires as Normal, and debris on 40% as many roads.",
        effect: ChangeEffect::Recompute,
        field: field!(Choice(difficulty)),
    },
    Parameter {
        key: "placement",
        label: "Starting places",
        unit: "",
        help: "Fixed starts people and fires at the scenario's locations. Redrawn chooses random locations for each \
               seed, so that training cannot memorise one layout.",
        effect: ChangeEffect::Recompute,
        field: field!(Choice(placement)),
    },
    Parameter {
        key: "sight",
        label: "Seen health",
        unit: "",
        help: "The precision of observed health. Rounded gives HP to the nearest 1,000 and damage to the nearest 10.",
        effect: ChangeEffect::Recompute,
        field: field!(Choice(sight)),
    },
    Parameter {
        key: "cycles",
        label: "Length",
        unit: "cycles",
        help: "The duration of the disaster. A cycle is one simulated minute.",
        effect: ChangeEffect::Recompute,
        field: field!(Count(cycles, 10..=1000)),
    },
    Parameter {
        key: "cast.civilians",
        label: "Civilians",
        unit: "",
        help: "The number of civilians. None uses the scenario's number, or else one in proportion to the city's \
               size.",
        effect: ChangeEffect::Recompute,
        field: field!(OptionalCount(cast.civilians, 0..=CastRole::Person(PersonKind::Civilian).max_count())),
    },
    Parameter {
        key: "cast.ambulances",
        label: "Ambulances",
        unit: "",
        help: "The number of ambulances, which dig out buried people and carry them to refuges. None uses the \
               scenario's number, or else one in proportion to the city's size.",
        effect: ChangeEffect::Recompute,
        field: field!(OptionalCount(cast.ambulances, 0..=CastRole::Person(PersonKind::Ambulance).max_count())),
    },
    Parameter {
        key: "cast.fire_brigades",
        label: "Fire brigades",
        unit: "",
        help: "The number of fire brigades, which extinguish fires. None uses the scenario's number, or else one in \
               proportion to the city's size.",
        effect: ChangeEffect::Recompute,
        field: field!(OptionalCount(cast.fire_brigades, 0..=CastRole::Person(PersonKind::FireBrigade).max_count())),
    },
    Parameter {
        key: "cast.police",
        label: "Police",
        unit: "",
        help: "The number of police platoons, which clear debris from roads. None uses the scenario's number, or \
               else one in proportion to the city's size.",
        effect: ChangeEffect::Recompute,
        field: field!(OptionalCount(cast.police, 0..=CastRole::Person(PersonKind::Police).max_count())),
    },
    Parameter {
        key: "cast.refuges",
        label: "Refuges",
        unit: "",
        help: "The number of refuges, where injuries stop worsening and water tanks refill. None uses the scenario's \
               number, or else one in proportion to the city's size.",
        effect: ChangeEffect::Recompute,
        field: field!(OptionalCount(cast.refuges, 1..=CastRole::Refuge.max_count())),
    },
    Parameter {
        key: "cast.fires",
        label: "Fires",
        unit: "",
        help: "The number of buildings on fire at the start. None uses the scenario's number, or else one in \
               proportion to the city's size.",
        effect: ChangeEffect::Recompute,
        field: field!(OptionalCount(cast.fires, 0..=CastRole::Fire.max_count())),
    },
    Parameter {
        key: "team.ambulances",
        label: "Rescue",
        unit: "",
        help: "When Off, ambulances search buildings but rescue nobody.",
        effect: ChangeEffect::Recompute,
        field: field!(Choice(team.ambulances)),
    },
    Parameter {
        key: "team.fire_brigades",
        label: "Firefighting",
        unit: "",
        help: "When Off, fire brigades search buildings but extinguish no fires.",
        effect: ChangeEffect::Recompute,
        field: field!(Choice(team.fire_brigades)),
    },
    Parameter {
        key: "team.police",
        label: "Road clearing",
        unit: "",
        help: "When Off, police search buildings but clear no roads.",
        effect: ChangeEffect::Recompute,
        field: field!(Choice(team.police)),
    },
    Parameter {
        key: "team.radio",
        label: "Radio",
        unit: "",
        help: "When Off, no message is delivered, and each platoon acts only on its own observations.",
        effect: ChangeEffect::Recompute,
        field: field!(Choice(team.radio)),
    },
    Parameter {
        key: "quake.level",
        label: "Quake level",
        unit: "",
        help: "The intensity of the quake at the epicentre, for maps without quake zones.",
        effect: ChangeEffect::Recompute,
        field: field!(Count(quake.level, 0..=9)),
    },
    Parameter {
        key: "quake.falloff",
        label: "Falloff",
        unit: "",
        help: "The fraction by which the quake level falls from the epicentre to the farthest building.",
        effect: ChangeEffect::Recompute,
        field: field!(Real(quake.falloff, 0.0..=2.0)),
    },
    Parameter {
        key: "quake.debris",
        label: "Debris",
        unit: "",
        help: "The fraction of roads that have debris, for maps that specify none.",
        effect: ChangeEffect::Recompute,
        field: field!(Real(quake.debris, 0.0..=1.0)),
    },
    Parameter {
        key: "quake.wood",
        label: "Wooden buildings",
        unit: "",
        help: "The fraction of buildings that are wooden, for maps without materials. Of the rest, 80% are steel and \
               20% concrete.",
        effect: ChangeEffect::Recompute,
        field: field!(Real(quake.wood, 0.0..=1.0)),
    },
    Parameter {
        key: "layout.style",
        label: "Streets",
        unit: "",
        help: "The street pattern of a generated city: a dense Grid, or narrow Winding streets.",
        effect: ChangeEffect::Recompute,
        field: field!(Choice(layout.style)),
    },
    Parameter {
        key: "layout.seed",
        label: "Layout seed",
        unit: "",
        help: "The seed of the city generator. None generates a different city for each disaster's seed.",
        effect: ChangeEffect::Recompute,
        field: field!(OptionalCount(layout.seed, 0..=u32::MAX)),
    },
    Parameter {
        key: "layout.width",
        label: "Width",
        unit: "m",
        help: "The extent of a generated city from west to east.",
        effect: ChangeEffect::Recompute,
        field: field!(Real(layout.width, 120.0..=3000.0)),
    },
    Parameter {
        key: "layout.height",
        label: "Height",
        unit: "m",
        help: "The extent of a generated city from south to north.",
        effect: ChangeEffect::Recompute,
        field: field!(Real(layout.height, 120.0..=3000.0)),
    },
];
