//! Parses `scenario.xml`, the scenario of a GML map.

use std::collections::{BTreeMap, HashMap};

use roxmltree::Node;

use super::{
    error::GmlError,
    xml::{SCENARIO_NAMESPACE, locate_error, parse_document, parse_id},
};
use crate::{
    Result,
    city::{
        Location, Scenario,
        import::{
            notes::describe_unknown_names,
            scenario_builder::{EntryType, ScenarioBuilder},
        },
    },
};

/// Parses `text`, whose ids `locations` resolves. Adds a note to `notes` for each feature that is ignored.
pub fn parse_scenario(text: &str, locations: &HashMap<i64, Location>, notes: &mut Vec<String>) -> Result<Scenario> {
    let document = parse_document(text)?;
    let root = document.root_element();
    if !root.has_tag_name((SCENARIO_NAMESPACE, "scenario")) {
        return Err(GmlError::NotAScenario { root_name: root.tag_name().name().to_owned() }.into());
    }
    let (mut builder, mut unknown_names) = (ScenarioBuilder::default(), Vec::new());
    let mut ignored_counts: BTreeMap<&str, usize> = BTreeMap::new();
    let mut ignore_feature = |feature| *ignored_counts.entry(feature).or_default() += 1;
    for element in root.children().filter(Node::is_element) {
        let name = element.tag_name().name();
        match (EntryType::from_name(name), name) {
            (Some(entry_type), _) => {
                let id = parse_id(element, SCENARIO_NAMESPACE, "location")?;
                let location = locations.get(&id).copied();
                builder.add_entry(entry_type, id, location).map_err(|error| locate_error(element, error))?;
                if element.attributes().any(|attribute| attribute.name().ends_with("Capacity")) {
                    ignore_feature("Refuges' limits on beds and refilling");
                }
            }
            (None, "hydrant") => ignore_feature("Hydrants"),
            (None, "aftershock") => ignore_feature("Aftershocks"),
            (None, "gasstation") => ignore_feature("Explosions of gas stations"),
            (None, _) => unknown_names.push(format!("<{name}>")),
        }
        // Only the children of the root are entries.
        for nested in element.descendants().skip(1).filter(Node::is_element) {
            unknown_names.push(format!("<{}> inside <{name}>", nested.tag_name().name()));
        }
    }
    notes.extend(ignored_counts.into_iter().map(|(feature, count)| format!("{feature} are ignored ({count}).")));
    notes.extend(describe_unknown_names(unknown_names));
    Ok(builder.build()?)
}
