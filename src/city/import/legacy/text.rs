//! Parses the text files of a binary map.

use std::{collections::HashMap, str::FromStr};

use crate::{
    Result,
    city::{
        Location, Scenario, Streets,
        import::{
            notes::describe_unknown_names,
            reader::iter_lines,
            scenario_builder::{EntryType, ScenarioBuilder},
        },
        streets::create_polygon,
    },
    error::InputError,
};

/// An error message quotes at most this many characters.
const MAX_EXCERPT_LENGTH: usize = 40;
const MAX_KEY_LENGTH: usize = 40;
const MAX_QUAKE_LEVEL: i64 = 100;

#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("the file is empty")]
    Empty,
    #[error("the file is truncated")]
    Truncated,
    #[error("expected {expected}, not {excerpt:?}")]
    UnexpectedText { expected: &'static str, excerpt: String },
    #[error("this is the older layout with sections and numbered keys, which is not supported; lines must read Key=id")]
    SectionedLayout,
    #[error("found {width_count} values for {road_count} roads, so the file is truncated or belongs to another map")]
    WrongWidthCount { width_count: usize, road_count: usize },
}

impl InputError for TextError {}

impl TextError {
    fn from_unexpected_text(text: &str, expected: &'static str) -> Self {
        Self::UnexpectedText { expected, excerpt: text.trim().chars().take(MAX_EXCERPT_LENGTH).collect() }
    }
}

/// Parses `text` as a number, which an error describes as `expected`.
fn parse_number<T: FromStr>(text: &str, expected: &'static str) -> Result<T> {
    text.trim().parse().map_err(|_| TextError::from_unexpected_text(text, expected).into())
}

/// Parses `gisini.txt`, whose lines are `Key=id` or `Key=id,offset`. `locations` resolves the ids.
pub fn parse_scenario(
    text: &str,
    locations: &HashMap<i64, Location>,
    streets: &Streets,
    notes: &mut Vec<String>,
) -> Result<Scenario> {
    if iter_lines(text).next().is_none() {
        return Err(TextError::Empty.into());
    }
    let (mut builder, mut weight_count, mut unknown_keys) = (ScenarioBuilder::default(), 0, Vec::new());
    for line in iter_lines(text) {
        let (key, value) = line.text.split_once('=').map_or((line.text, ""), |(key, value)| (key.trim(), value));
        if let Some(entry_type) = EntryType::from_name(key) {
            let (id, location) = parse_location(value, locations, streets).map_err(|error| line.locate_error(error))?;
            builder.add_entry(entry_type, id, location).map_err(|error| line.locate_error(error))?;
        } else if key.to_ascii_lowercase().starts_with("importantbuilding") {
            weight_count += 1;
        } else {
            check_unknown_line(key, line.text).map_err(|error| line.locate_error(error))?;
            unknown_keys.push(format!("The key {key}"));
        }
    }
    if weight_count > 0 {
        notes.push(format!("Weights of important buildings are ignored ({weight_count})."));
    }
    notes.extend(describe_unknown_names(unknown_keys));
    Ok(builder.build()?)
}

/// Accepts a `line` of the form `key=value` that can be skipped without misreading the scenario.
fn check_unknown_line(key: &str, line: &str) -> std::result::Result<(), TextError> {
    let unnumbered_key = key.trim_end_matches(|last: char| last.is_ascii_digit()).trim_end_matches("Num");
    if key.starts_with('[') || EntryType::from_name(unnumbered_key).is_some() {
        return Err(TextError::SectionedLayout);
    }
    let is_identifier = (1..=MAX_KEY_LENGTH).contains(&key.len())
        && key.chars().all(|character| character.is_alphanumeric() || "_-.".contains(character));
    if is_identifier && line.contains('=') {
        return Ok(());
    }
    Err(TextError::from_unexpected_text(line, "a line such as Civilian=1234"))
}

/// Parses `value` as `id` or `id,offset`. Returns the id, and its location if the map has it.
fn parse_location(
    value: &str,
    locations: &HashMap<i64, Location>,
    streets: &Streets,
) -> Result<(i64, Option<Location>)> {
    let (id, offset) = value.split_once(',').unwrap_or((value, "0"));
    let id: i64 = parse_number(id, "an id")?;
    let offset_mm: i64 = parse_number(offset, "an offset in millimetres")?;
    let location = locations.get(&id).map(|&location| match location {
        Location::Road(road, _) => {
            Location::Road(road, offset_mm.clamp(0, streets.roads[road].length_mm.into()) as u32)
        }
        _ => location,
    });
    Ok((id, location))
}

/// Parses `blockades.lst`, which has one line for each of `road_count` roads: its debris width in millimetres.
pub fn parse_debris_widths(text: &str, road_count: usize) -> Result<Vec<u32>> {
    let mut widths_mm = Vec::new();
    for line in iter_lines(text) {
        widths_mm.push(parse_number(line.text, "a width in millimetres").map_err(|error| line.locate_error(error))?);
    }
    if widths_mm.len() != road_count {
        return Err(TextError::WrongWidthCount { width_count: widths_mm.len(), road_count }.into());
    }
    Ok(widths_mm)
}

/// A region with one level of shaking.
pub struct QuakeZone {
    pub level: u32,
    /// In the coordinates of the map's files.
    pub polygon_mm: geo::Polygon,
}

/// Parses `galpolydata.dat`: the line `line_count,zone_count`, and then for each zone the line `level,vertex_count` and
/// one line `x,y` for each vertex.
pub fn parse_quake_zones(text: &str) -> Result<Vec<QuakeZone>> {
    let mut lines = iter_lines(text);
    let mut read_pair = || -> Result<[i64; 2]> {
        let line = lines.next().ok_or(TextError::Truncated)?;
        let (first, second) = line.text.split_once(',').unwrap_or((line.text, ""));
        let parse_part =
            |part| parse_number::<i64>(part, "two whole numbers").map_err(|error| line.locate_error(error));
        Ok([parse_part(first)?, parse_part(second)?])
    };
    // `line_count` is often wrong.
    let [_, zone_count] = read_pair()?;
    let mut zones = Vec::new();
    for _ in 0..zone_count {
        let [level, vertex_count] = read_pair()?;
        let mut vertices_mm = Vec::new();
        for _ in 0..vertex_count {
            vertices_mm.push(read_pair()?.map(|coordinate| coordinate as f64));
        }
        zones
            .push(QuakeZone { level: level.clamp(0, MAX_QUAKE_LEVEL) as u32, polygon_mm: create_polygon(vertices_mm) });
    }
    Ok(zones)
}
