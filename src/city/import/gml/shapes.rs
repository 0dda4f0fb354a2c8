//! Parses the nodes, edges and polygons of a GML map.

use std::collections::BTreeMap;

use glam::DVec2;
use roxmltree::Node;

use super::{
    error::GmlError,
    xml::{GML_NAMESPACE, RCR_NAMESPACE, XLINK_NAMESPACE, iter_elements, locate_error, parse_id},
};
use crate::Result;

const RCR_ELEMENT_NAMES: [&str; 8] =
    ["map", "nodelist", "edgelist", "buildinglist", "roadlist", "spacelist", "building", "road"];
const GML_ELEMENT_NAMES: [&str; 8] =
    ["Node", "pointProperty", "Point", "coordinates", "Edge", "directedNode", "Face", "directedEdge"];

/// A passable edge of a shape.
#[derive(Clone, Copy)]
pub struct ShapeOpening {
    pub neighbour_id: i64,
    pub width_m: f64,
}

/// The polygon of a road or a building.
pub struct GmlShape<'a> {
    pub element: Node<'a, 'a>,
    pub vertices_m: Vec<DVec2>,
    pub openings: Vec<ShapeOpening>,
}

impl GmlShape<'_> {
    pub fn is_road(&self) -> bool {
        self.element.has_tag_name((RCR_NAMESPACE, "road"))
    }
}

/// The points and the shapes of a map, each by its id.
pub struct GmlGeometry<'a> {
    pub points_m: BTreeMap<i64, DVec2>,
    pub shapes: BTreeMap<i64, GmlShape<'a>>,
}

#[derive(Clone, Copy)]
struct Edge {
    start_m: DVec2,
    end_m: DVec2,
}

/// Parses the map whose root element is `root`.
pub fn parse_geometry<'a>(root: Node<'a, 'a>) -> Result<GmlGeometry<'a>> {
    if !root.has_tag_name((RCR_NAMESPACE, "map")) {
        return Err(match root.tag_name().name() {
            "Topology" => GmlError::MeijoDialect.into(),
            root_name => GmlError::UnknownDialect { root_name: root_name.to_owned() }.into(),
        });
    }
    let points_m = parse_table(iter_elements(root, GML_NAMESPACE, "Node"), parse_point)?;
    let edges = parse_table(iter_elements(root, GML_NAMESPACE, "Edge"), |element| parse_edge(element, &points_m))?;
    let elements = iter_elements(root, RCR_NAMESPACE, "road").chain(iter_elements(root, RCR_NAMESPACE, "building"));
    let shapes = parse_table(elements, |element| parse_shape(element, &edges))?;
    Ok(GmlGeometry { points_m, shapes })
}

/// Whether the format defines the name of `element`.
pub fn is_known_element(element: Node) -> bool {
    let name = element.tag_name();
    match name.namespace() {
        Some(RCR_NAMESPACE) => RCR_ELEMENT_NAMES.contains(&name.name()),
        Some(GML_NAMESPACE) => GML_ELEMENT_NAMES.contains(&name.name()),
        _ => false,
    }
}

/// Parses each of `elements` with `parse_element`, into a table by `gml:id`.
fn parse_table<'a, T>(
    elements: impl Iterator<Item = Node<'a, 'a>>,
    parse_element: impl Fn(Node<'a, 'a>) -> Result<T>,
) -> Result<BTreeMap<i64, T>> {
    let mut table = BTreeMap::new();
    for element in elements {
        let id = parse_id(element, GML_NAMESPACE, "id")?;
        if table.insert(id, parse_element(element)?).is_some() {
            return Err(locate_error(element, GmlError::DuplicateId { id }));
        }
    }
    Ok(table)
}

/// Looks up the `xlink:href` of `element` in `table`, whose entries an error calls `target_name`.
fn resolve_reference<T: Copy>(element: Node, table: &BTreeMap<i64, T>, target_name: &'static str) -> Result<T> {
    let id = parse_id(element, XLINK_NAMESPACE, "href")?;
    table.get(&id).copied().ok_or_else(|| locate_error(element, GmlError::UnknownReference { target_name, id }))
}

/// Returns "-" if that is the orientation of `element`, and otherwise "+".
fn get_orientation(element: Node) -> &'static str {
    if element.attribute("orientation").is_some_and(|sign| sign.trim() == "-") { "-" } else { "+" }
}

fn parse_point(element: Node) -> Result<DVec2> {
    let coordinates = iter_elements(element, GML_NAMESPACE, "coordinates").next();
    let text = coordinates.and_then(|element| element.text()).unwrap_or_default();
    let numbers: Option<Vec<f64>> =
        text.split(',').map(|part| part.trim().parse().ok().filter(|value: &f64| value.is_finite())).collect();
    match numbers.as_deref() {
        Some(&[x, y]) => Ok(DVec2::new(x, y)),
        _ => Err(locate_error(element, GmlError::InvalidCoordinates { text: text.to_owned() })),
    }
}

fn parse_edge(element: Node, points_m: &BTreeMap<i64, DVec2>) -> Result<Edge> {
    let resolve_end = |orientation: &'static str| {
        let node = iter_elements(element, GML_NAMESPACE, "directedNode")
            .find(|&node| get_orientation(node) == orientation)
            .ok_or_else(|| locate_error(element, GmlError::MissingEdgeEnd { orientation }))?;
        resolve_reference(node, points_m, "node")
    };
    Ok(Edge { start_m: resolve_end("-")?, end_m: resolve_end("+")? })
}

fn parse_shape<'a>(element: Node<'a, 'a>, edges: &BTreeMap<i64, Edge>) -> Result<GmlShape<'a>> {
    let mut shape = GmlShape { element, vertices_m: Vec::new(), openings: Vec::new() };
    for side in iter_elements(element, GML_NAMESPACE, "directedEdge") {
        let Edge { start_m, end_m } = resolve_reference(side, edges, "edge")?;
        shape.vertices_m.push(if get_orientation(side) == "+" { start_m } else { end_m });
        if side.has_attribute((RCR_NAMESPACE, "neighbour")) {
            let neighbour_id = parse_id(side, RCR_NAMESPACE, "neighbour")?;
            shape.openings.push(ShapeOpening { neighbour_id, width_m: start_m.distance(end_m) });
        }
    }
    if shape.vertices_m.len() < 3 {
        return Err(locate_error(element, GmlError::TooFewEdges { edge_count: shape.vertices_m.len() }));
    }
    Ok(shape)
}
