//! Tests of a parameter table whose list items own heap data.

use serde::{Deserialize, Serialize};

use super::{ChangeEffect, List, ListItem, Parameter, Settings, choice, field};
use crate::files;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Polygon {
    points: Vec<(i32, i32)>,
}

impl ListItem for Polygon {
    const EXAMPLES: &str = "`(points: [(0, 0), (9, 0), (0, 9)])`";

    fn is_valid(&self) -> bool {
        self.points.len() >= 3
    }
}

choice! {
    #[derive(Default)]
    FillRule {
        #[default]
        Alternating = "EvenOdd" as "Even-odd",
        Winding = "NonZero",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
struct Drawing {
    polygons: List<Polygon>,
    masks: List<Polygon, 1>,
    fill_rule: FillRule,
}

impl Settings for Drawing {
    const FIRST_WORD: &'static str = "Drawing";

    fn parameters() -> &'static [Parameter<Self>] {
        const TEMPLATE: Parameter<Drawing> = Parameter {
            key: "polygons",
            label: "",
            unit: "",
            help: "Help.",
            effect: ChangeEffect::Recompute,
            field: field!(List(polygons)),
        };
        const PARAMETERS: &[Parameter<Drawing>] = &[
            TEMPLATE,
            Parameter { key: "masks", field: field!(List(masks)), ..TEMPLATE },
            Parameter { key: "fill_rule", field: field!(Choice(fill_rule)), ..TEMPLATE },
        ];
        PARAMETERS
    }
}

const TRIANGLE: &str = "(points: [(0, 0), (9, 0), (0, 9)])";

#[test]
fn list_of_polygons_round_trips_through_text_and_file() {
    let mut drawing = Drawing::default();
    drawing.set("polygons", &vec![TRIANGLE; 1000].join(", ")).unwrap();
    assert_eq!(drawing.polygons.len(), 1000);
    assert_eq!(drawing.polygons[999].points, [(0, 0), (9, 0), (0, 9)]);

    let mut copy = Drawing::default();
    for (key, value) in drawing.texts() {
        copy.set(key, &value).unwrap();
    }
    assert_eq!(copy, drawing);
    assert_eq!(files::parse_ron::<Drawing>(&drawing.to_ron()).unwrap(), drawing);
}

#[test]
fn list_rejects_invalid_item_and_excess_length() {
    let mut drawing = Drawing::default();
    for (value, expected) in [
        (format!("{TRIANGLE}, (points: [(0, 0)])"), "item 2 has a value out of range"),
        (format!("{TRIANGLE}, {TRIANGLE}"), "there may be at most 1, not 2"),
    ] {
        let message = drawing.set("masks", &value).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(drawing, Drawing::default());
}

#[test]
fn differences_detect_one_moved_point() {
    let mut original = Drawing::default();
    original.set("polygons", TRIANGLE).unwrap();
    let mut changed = original.clone();
    assert_eq!(original.differences(&changed).count(), 0);

    changed.set("polygons", &TRIANGLE.replace("(9, 0)", "(8, 0)")).unwrap();
    let keys: Vec<&str> = original.differences(changed).map(|parameter| parameter.key).collect();
    assert_eq!(keys, ["polygons"]);
}

#[test]
fn choice_uses_declared_name_instead_of_identifier() {
    let mut drawing = Drawing::default();
    assert_eq!(Drawing::parameter("fill_rule").unwrap().get(&drawing), "EvenOdd");
    assert!(drawing.set("fill_rule", "Winding").is_err());

    drawing.set("fill_rule", "non-zero").unwrap();
    assert_eq!(drawing.fill_rule, FillRule::Winding);
    assert_eq!(drawing.fill_rule.to_string(), "NonZero");
    assert_eq!(ron::to_string(&drawing.fill_rule).unwrap(), "NonZero");
}
