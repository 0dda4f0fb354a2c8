//! The floors and materials of a GML map's buildings.

use roxmltree::Node;
use typed_index_collections::TiVec;

use super::{
    config::GmlConfig,
    error::GmlError,
    xml::{RCR_NAMESPACE, get_attribute, locate_error},
};
use crate::{
    Result,
    city::{BuildingId, Material, Materials},
};

const MAX_FLOOR_COUNT: u32 = 1000;

/// The floors and materials that a map states. A table is `None` if its values are drawn from the seed.
pub struct StatedConstruction {
    pub floor_counts: Option<TiVec<BuildingId, u32>>,
    pub materials: Option<TiVec<BuildingId, Materials>>,
    pub notes: Vec<String>,
}

/// Parses `rcr:floors` and `rcr:buildingcode` of `buildings`, except where `config` requests random values.
pub fn parse_construction(buildings: &[Node], config: &GmlConfig) -> Result<StatedConstruction> {
    let floors = parse_attribute(buildings, "floors", MAX_FLOOR_COUNT, config.has_random_floors)?;
    let codes = parse_attribute(buildings, "buildingcode", u32::MAX, config.has_random_materials)?;
    let (mut notes, mut drawn_names) = (Vec::new(), Vec::new());
    for (name, values, attribute, default) in
        [("materials", &codes, "rcr:buildingcode", "are wooden"), ("floors", &floors, "rcr:floors", "have 1 floor")]
    {
        match values.as_ref().map(|values| values.iter().filter(|value| value.is_none()).count()) {
            None => drawn_names.push(name),
            Some(0) => notes.push(format!("The map's own {name} are used ({attribute}).")),
            Some(count) => {
                notes.push(format!("The map's own {name} are used; buildings without {attribute} ({count}) {default}."))
            }
        }
    }
    drawn_names.push("collapse");
    notes.push(format!("The {} and debris are drawn from the seed.", drawn_names.join(", ")));

    let max_floor_count = config.max_floor_count.unwrap_or(MAX_FLOOR_COUNT).max(1);
    let count_above = |values: &Option<Vec<Option<u32>>>, max: u32| {
        values.iter().flatten().flatten().filter(|&&value| value > max).count()
    };
    if let count @ 1.. = count_above(&floors, max_floor_count) {
        notes.push(format!("Taller buildings ({count}) are cut to the config's gis.map.max-floor, {max_floor_count}."));
    }
    if let count @ 1.. = count_above(&codes, 2) {
        notes.push(format!("Building codes above 2 ({count}) are read as concrete."));
    }
    let is_weighted =
        |&&building: &&Node| find_attribute(building, "importance").is_some_and(|(_, text)| text.trim() != "1");
    if let count @ 1.. = buildings.iter().filter(is_weighted).count() {
        notes.push(format!("Weights of important buildings are ignored ({count})."));
    }

    let to_floor_count = |value: Option<u32>| value.unwrap_or(1).clamp(1, max_floor_count);
    let to_materials =
        |code: Option<u32>| Materials::new(Material::from_code(code.unwrap_or(0)).unwrap_or(Material::Concrete));
    Ok(StatedConstruction {
        floor_counts: floors.map(|values| values.into_iter().map(to_floor_count).collect()),
        materials: codes.map(|values| values.into_iter().map(to_materials).collect()),
        notes,
    })
}

/// Parses the attribute `attribute_name` of each building. Returns `None` if it `is_overridden`, or no building has it.
fn parse_attribute(
    buildings: &[Node],
    attribute_name: &'static str,
    max_value: u32,
    is_overridden: bool,
) -> Result<Option<Vec<Option<u32>>>> {
    if is_overridden {
        return Ok(None);
    }
    let mut values = Vec::new();
    for &building in buildings {
        let Some((element, text)) = find_attribute(building, attribute_name) else {
            values.push(None);
            continue;
        };
        let Some(value) = text.trim().parse::<u32>().ok().filter(|&value| value <= max_value) else {
            let error = GmlError::AttributeOutOfRange { attribute_name, max_value, text: text.to_owned() };
            return Err(locate_error(element, error));
        };
        values.push(Some(value));
    }
    Ok(values.iter().any(Option::is_some).then_some(values))
}

/// Finds the attribute `name` of a building's `gml:Face` or of the building itself, with the element that has it.
fn find_attribute<'a>(building: Node<'a, 'a>, name: &str) -> Option<(Node<'a, 'a>, &'a str)> {
    let mut elements = building.children().chain([building]);
    elements.find_map(|element| Some((element, get_attribute(element, RCR_NAMESPACE, name)?)))
}
