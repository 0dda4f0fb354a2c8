//! Validation of a recording that was read from a file, so that a viewer can index by its ids without checks.

use super::{DisasterFrame, PersonState, Recording};
use crate::{
    city::{BuildingId, Location, LongRoadId, RoadId},
    error::InputError,
    rescue::{
        disaster::PersonId,
        team::{Decision, Fact, PlatoonOrder, VictimLocation},
    },
};

/// An inconsistency within a recording.
#[derive(Debug, thiserror::Error)]
enum RecordingError {
    #[error("frames: expected at least 1 entry, found 0")]
    NoFrames,
    #[error("{key}: expected {expected} entries, found {found}")]
    WrongLength { key: &'static str, expected: usize, found: usize },
    #[error("person {person:?} does not exist; there are {person_count} people")]
    UnknownPerson { person: PersonId, person_count: usize },
    #[error("{0:?} does not exist in the streets")]
    UnknownLocation(Location),
    #[error("cycle: must be from 0 to {last_cycle}, not {cycle}")]
    CycleOutOfRange { cycle: u32, last_cycle: usize },
    #[error("score: must be from 0 to {max_score}, not {score}")]
    ScoreOutOfRange { score: f64, max_score: f64 },
    #[error("learned: expected a fact about a road, building or victim, found Passable({0:?})")]
    UnexpandedLongRoad(LongRoadId),
}

impl InputError for RecordingError {}

impl Recording {
    /// Checks every id and the length of every table.
    pub(super) fn validate(&self) -> crate::Result<()> {
        self.streets.validate().map_err(|error| error.at("streets"))?;
        if let Some(classifier_set) = &self.classifier_set {
            classifier_set.validate().map_err(|error| error.at("rules"))?;
        }
        if self.frames.is_empty() {
            return Err(RecordingError::NoFrames.into());
        }
        validate_length("brokenness", self.streets.buildings.len(), self.brokenness.len())?;
        for &refuge in &self.refuges {
            self.validate_building(refuge).map_err(|error| error.at("refuges"))?;
        }
        for &(_, centre) in &self.centres {
            self.validate_building(centre).map_err(|error| error.at("centres"))?;
        }
        for (index, decision) in self.decisions.iter().enumerate() {
            self.validate_decision(decision).map_err(|error| error.at(format_args!("decision {}", index + 1)))?;
        }
        for (cycle, frame) in self.frames.iter().enumerate() {
            self.validate_frame(frame).map_err(|error| error.at(format_args!("cycle {cycle}")))?;
        }
        Ok(())
    }

    fn validate_decision(&self, decision: &Decision) -> Result<(), RecordingError> {
        self.validate_person(decision.victim.person)?;
        self.validate_building(decision.victim.building)?;
        for &(ambulance, _) in &decision.team {
            self.validate_person(ambulance)?;
        }
        if decision.cycle as usize > self.last_cycle() {
            return Err(RecordingError::CycleOutOfRange { cycle: decision.cycle, last_cycle: self.last_cycle() });
        }
        Ok(())
    }

    fn validate_frame(&self, frame: &DisasterFrame) -> Result<(), RecordingError> {
        validate_length("people", self.person_kinds.len(), frame.people.len())?;
        let max_score = self.person_kinds.len() as f64 + 1.0;
        if !(0.0..=max_score).contains(&frame.tally.score) {
            return Err(RecordingError::ScoreOutOfRange { score: frame.tally.score, max_score });
        }
        for state in &frame.people {
            self.validate_person_state(state)?;
        }
        for &(building, _) in &frame.fire_changes {
            self.validate_building(building)?;
        }
        for &(road, _) in &frame.debris_changes {
            self.validate_road(road)?;
        }
        for &fact in &frame.learned_facts {
            self.validate_fact(fact)?;
        }
        Ok(())
    }

    fn validate_person_state(&self, state: &PersonState) -> Result<(), RecordingError> {
        self.validate_location(state.location)?;
        for &node in &state.passed_nodes {
            self.validate_location(Location::Node(node))?;
        }
        if let Some(carrier) = state.carrier {
            self.validate_person(carrier)?;
        }
        match state.intent.1 {
            Some(PlatoonOrder::Rescue { victim, building, .. }) => {
                self.validate_person(victim)?;
                self.validate_building(building)
            }
            Some(PlatoonOrder::FightFire(building)) => self.validate_building(building),
            _ => Ok(()),
        }
    }

    fn validate_fact(&self, fact: Fact) -> Result<(), RecordingError> {
        match fact {
            Fact::Victim(report) => {
                self.validate_person(report.person)?;
                match report.location {
                    VictimLocation::In(building) | VictimLocation::Safe(Some(building)) => {
                        self.validate_building(building)
                    }
                    _ => Ok(()),
                }
            }
            Fact::Fire(building, ..) | Fact::Searched(building) => self.validate_building(building),
            Fact::Road(road, _) => self.validate_road(road),
            Fact::Passable(long_road) => Err(RecordingError::UnexpandedLongRoad(long_road)),
        }
    }

    fn validate_person(&self, person: PersonId) -> Result<(), RecordingError> {
        let person_count = self.person_kinds.len();
        (person < person_count).ok_or(RecordingError::UnknownPerson { person, person_count })
    }

    fn validate_building(&self, building: BuildingId) -> Result<(), RecordingError> {
        self.validate_location(Location::Building(building))
    }

    fn validate_road(&self, road: RoadId) -> Result<(), RecordingError> {
        self.validate_location(Location::Road(road, 0))
    }

    fn validate_location(&self, location: Location) -> Result<(), RecordingError> {
        self.streets.contains(location).ok_or(RecordingError::UnknownLocation(location))
    }
}

fn validate_length(key: &'static str, expected: usize, found: usize) -> Result<(), RecordingError> {
    (found == expected).ok_or(RecordingError::WrongLength { key, expected, found })
}
