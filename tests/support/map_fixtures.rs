//! Generates small maps and scenarios in the league's formats, and opens them from a temporary directory.

#![allow(dead_code, reason = "the unit tests and the integration tests each use a part")]

use std::{fs, path::PathBuf};

use proptest::prelude::*;
use ruleswarm::{
    Error,
    parameter::{Settings, Switch},
    rescue::{CityScene, RescueSettings, Sight, Style},
};
use tempfile::TempDir;

/// A road with three buildings along it. The roads' ids are 0 to 2, and the buildings' 100 to 102.
pub const STREET: &[&str] = &["rrr", "bbb"];

/// A GML map of 20 m squares, one for each character of `rows`, whose id is 100 × its row + its column. `r` is a road,
/// `b` a building that opens into the adjacent roads, `g` one that also opens into any adjacent `g`, and `x` one with
/// no opening.
pub fn format_gml(rows: &[&str]) -> String {
    format_scaled_gml(rows, 1.0)
}

/// As [`format_gml`], with every coordinate multiplied by `scale`.
pub fn format_scaled_gml(rows: &[&str], scale: f64) -> String {
    let get_cell = |x: i32, y: i32| rows.get(usize::try_from(y).ok()?)?.chars().nth(x.try_into().ok()?);
    let cells = (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, cell)| (x, y, cell)));
    let mut lines = vec![
        r#"<rcr:map xmlns:rcr="urn:roborescue:map:gml" xmlns:gml="http://www.opengis.net/gml" xmlns:xlink="http://www.w3.org/1999/xlink">"#.to_owned(),
    ];
    for (x, y, cell) in cells.filter(|&(.., cell)| cell != ' ') {
        let (id, mut edges) = (100 * y + x, String::new());
        let sides = [([0, 0], [0, -1]), ([1, 0], [1, 0]), ([1, 1], [0, 1]), ([0, 1], [-1, 0])];
        for (side, (corner, [dx, dy])) in (0..).zip(sides) {
            let (start, end) = (4 * id + side, 4 * id + (side + 1) % 4);
            let [east, north] = [x + corner[0], y + corner[1]].map(|index| f64::from(index) * 20.0 * scale);
            lines.push(format!(
                r##"<gml:Node gml:id="{start}"><gml:coordinates>{east},{north}</gml:coordinates></gml:Node><gml:Edge gml:id="{start}"><gml:directedNode orientation="-" xlink:href="#{start}"/><gml:directedNode orientation="+" xlink:href="#{end}"/></gml:Edge>"##
            ));
            let is_open = matches!(
                (cell, get_cell(x + dx, y + dy)),
                ('r', Some('r' | 'b' | 'g')) | ('b' | 'g', Some('r')) | ('g', Some('g'))
            );
            let neighbour = if is_open { format!(r#" rcr:neighbour="{}""#, id + 100 * dy + dx) } else { String::new() };
            edges += &format!(r##"<gml:directedEdge orientation="+" xlink:href="#{start}"{neighbour}/>"##);
        }
        let tag = if cell == 'r' { "rcr:road" } else { "rcr:building" };
        lines.push(format!(r#"<{tag} gml:id="{id}"><gml:Face>{edges}</gml:Face></{tag}>"#));
    }
    lines.join("\n") + "\n</rcr:map>"
}

/// A `scenario.xml` with one element for each name and location in `items`.
pub fn format_scenario(items: &[(&str, u32)]) -> String {
    let elements: String = items.iter().map(|(name, id)| format!("<s:{name} s:location=\"{id}\"/>\n")).collect();
    format!("<s:scenario xmlns:s=\"urn:roborescue:map:scenario\">\n{elements}</s:scenario>")
}

/// A file's name and contents.
pub type MapFile = (&'static str, Vec<u8>);

/// Encodes `records` as a binary map file: a header, the record count, and each record after its size in bytes.
fn encode_records(records: &[Vec<i32>]) -> Vec<u8> {
    let mut words = vec![5, 0, 0, records.len() as i32];
    for record in records {
        words.push(4 * record.len() as i32);
        words.extend(record);
    }
    words.into_iter().flat_map(i32::to_le_bytes).collect()
}

/// A binary map with the irregularities of real ones: three nodes in a row, the last two joined twice, and two
/// buildings. A test pins its checksum.
pub fn create_legacy_files() -> Vec<MapFile> {
    /// Large enough that products of coordinates overflow 32 bits.
    const ORIGIN_X_MM: i32 = 22_800_000;
    let create_node = |id, x_mm: i32| vec![id, ORIGIN_X_MM + x_mm, -1000, 0, 0];
    let create_road =
        |id, start, end, width_mm| vec![id, start, end, 40_000, 0, 0, 0, 0, 0, width_mm, 0, 0, 0, 1, 1, 0];
    // With a `vertex_count` of 5, the outline repeats its first vertex.
    let create_building = |id, x_mm: i32, collapse_code, fire_code, entrances: &[i32], vertex_count: i32| {
        let mut words = vec![id, ORIGIN_X_MM + x_mm + 5000, 7000, 2, collapse_code, 0, 0, 0, entrances.len() as i32];
        words.extend(entrances);
        words.extend([0, 10_000, 20_000, fire_code, vertex_count]);
        let vertices_mm = [[0, 2000], [0, 12_000], [10_000, 12_000], [10_000, 2000], [0, 2000]];
        for [east_mm, north_mm] in vertices_mm.into_iter().take(vertex_count as usize) {
            words.extend([ORIGIN_X_MM + x_mm + east_mm, north_mm]);
        }
        words
    };
    let nodes = [create_node(0, 0), create_node(1, 40_000), create_node(2, 80_000)];
    let roads = [create_road(20, 1, 2, 4000), create_road(10, 0, 1, 6000), create_road(30, 2, 1, 4000)];
    let buildings = [create_building(7, 0, 0, 2, &[0], 5), create_building(8, 70_000, 1, 1, &[2, 1], 4)];
    let (east_mm, west_mm) = (2 * ORIGIN_X_MM, ORIGIN_X_MM + 70_000);
    let zones = format!(
        "99,2\n3,3\n0,0\n{east_mm},0\n{east_mm},99000\n8,4\n{west_mm},0\n{east_mm},0\n{east_mm},9000\n{west_mm},9000"
    );
    let scenario = "# CivilianNum=9\nRefuge = 8\nCivilian=7\nCivilian=7, 0\nPoliceForce=10,15000\n\nAmbulanceTeam=0\n\
                    ImportantBuilding 7 = 2\n";
    vec![
        ("node.bin", encode_records(&nodes)),
        ("road.bin", encode_records(&roads)),
        ("building.bin", encode_records(&buildings)),
        ("blockades.lst", "9000\n0\n# none\n0\n".into()),
        ("galpolydata.dat", zones.into()),
        ("gisini.txt", scenario.into()),
    ]
}

/// A GML map with unusual namespace prefixes and shared edges, and its scenario. It is a row of four 10 m squares: two
/// roads, a building on the second, and another that opens only into that building. A test pins its checksum.
pub fn create_gml_files() -> Vec<MapFile> {
    let mut lines = vec![
        r#"<r:map xmlns:r="urn:roborescue:map:gml" xmlns:g="http://www.opengis.net/gml" xmlns:x="http://www.w3.org/1999/xlink">"#.to_owned(),
    ];
    for id in 0..10 {
        let (x, y) = (id / 2 * 10 - 5, id % 2 * 10);
        lines.push(format!(
            r#"<g:Node g:id="{id}"><g:pointProperty><g:Point><g:coordinates>{x},{y}</g:coordinates></g:Point></g:pointProperty></g:Node>"#
        ));
    }
    for column in 0..5 {
        let (south, north) = (2 * column, 2 * column + 1);
        for (id, start, end) in
            [(column, south, north), (10 + column, south, (south + 2).min(9)), (20 + column, north, (north + 2).min(9))]
        {
            lines.push(format!(
                r##"<g:Edge g:id="{id}"><g:directedNode orientation="-" x:href="#{start}"/><g:directedNode orientation="+" x:href="#{end}"/></g:Edge>"##
            ));
        }
    }
    let format_side = |sign: &str, edge: i32, neighbour: i32| {
        let opening =
            if (0..4).contains(&neighbour) { format!(r#" r:neighbour="{neighbour}""#) } else { String::new() };
        format!(r##"<g:directedEdge orientation="{sign}" x:href="#{edge}"{opening}/>"##)
    };
    for id in 0..4 {
        let sides = [
            format_side("+", 10 + id, -1),
            format_side("+", id + 1, id + 1),
            format_side("-", 20 + id, -1),
            format_side("-", id, id - 1),
        ];
        let tag = if id < 2 { "r:road" } else { "r:building" };
        lines.push(format!(r#"<{tag} g:id="{id}"><g:Face>{}</g:Face></{tag}>"#, sides.concat()));
    }
    lines.push("</r:map>".to_owned());
    let scenario = r#"<s:scenario xmlns:s="urn:roborescue:map:scenario">
        <s:refuge s:location="2" s:bedCapacity="3"/><s:civilian s:location="3"/><!-- <s:civilian s:location="3"/> -->
        <s:ambulanceteam s:location="0"/><s:hydrant s:location="1"/><s:aftershock s:time="9" s:intensity="0.5"/>
    </s:scenario>"#;
    vec![("map.gml", lines.join("\n").into()), ("scenario.xml", scenario.into())]
}

/// The path of a map in `tests/maps`.
pub fn get_sample_map_path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/maps", name].iter().collect()
}

/// `scene` with each `KEY=VALUE` of `assignments` applied.
pub fn apply_settings(scene: &CityScene, assignments: &[&str]) -> CityScene {
    let mut settings = *scene.settings();
    for (key, value) in assignments.iter().map(|assignment| assignment.split_once('=').unwrap()) {
        settings.set(key, value).unwrap();
    }
    scene.with_settings(settings).unwrap()
}

#[track_caller]
pub fn assert_note(scene: &CityScene, expected: &str) {
    assert!(scene.notes().iter().any(|note| note.contains(expected)), "{expected:?} is not in {:#?}", scene.notes());
}

pub struct MapFixture(TempDir);

impl MapFixture {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A directory `town` with `gml` as its map, and a scenario of `items`.
    pub fn with_town(gml: &str, items: &[(&str, u32)]) -> Self {
        let fixture = Self::new();
        fixture.write_file("town/map.gml", gml);
        fixture.write_file("town/scenario.xml", format_scenario(items));
        fixture
    }

    /// A directory `town` with a binary map.
    pub fn with_legacy_town() -> Self {
        Self::with_files("town", &create_legacy_files())
    }

    /// A `directory` with `files`.
    pub fn with_files(directory: &str, files: &[MapFile]) -> Self {
        let fixture = Self::new();
        for (name, bytes) in files {
            fixture.write_file(&format!("{directory}/{name}"), bytes);
        }
        fixture
    }

    pub fn get_path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write_file(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.get_path(name).parent().unwrap()).unwrap();
        fs::write(self.get_path(name), contents).unwrap();
    }

    #[track_caller]
    pub fn open_scene(&self, name: &str) -> CityScene {
        CityScene::open(&self.get_path(name), None).unwrap()
    }

    /// Asserts that opening `name` gives an input error that contains `expected`.
    #[track_caller]
    pub fn assert_rejected(&self, name: &str, expected: &str) {
        match CityScene::open(&self.get_path(name), None) {
            Err(Error::Input(message)) => assert!(message.contains(expected), "{expected:?} is not in {message:?}"),
            result => panic!("{name}: expected an input error, found {:?}", result.map(|scene| scene.notes())),
        }
    }
}

/// The built-in city `name`, with each of `assignments` (`key=value`) applied.
pub fn open_built_in_city(name: &str, assignments: &[&str]) -> CityScene {
    apply_settings(&CityScene::open(name.as_ref(), None).unwrap(), assignments)
}

prop_compose! {
    /// Small generated cities with varied casts, whose disasters last 150 cycles.
    pub fn create_small_city_strategy()(
        (is_winding, width_m, height_m) in (any::<bool>(), 120.0..450.0, 120.0..350.0),
        platoon_counts in prop::array::uniform3(0..9u32),
        civilian_count in 0..80u32,
        fire_count in 0..5u32,
        debris_fraction in 0.0..0.6,
        is_sight_rounded in any::<bool>(),
        is_radio_off in prop::bool::weighted(0.25),
    ) -> CityScene {
        let mut settings = RescueSettings::default();
        settings.layout.style = if is_winding { Style::Winding } else { Style::Grid };
        settings.layout.width = width_m;
        settings.layout.height = height_m;
        settings.quake.debris = debris_fraction;
        settings.cycles = 150;
        [settings.cast.ambulances, settings.cast.fire_brigades, settings.cast.police] = platoon_counts.map(Some);
        settings.cast.civilians = Some(civilian_count);
        settings.cast.fires = Some(fire_count);
        settings.sight = if is_sight_rounded { Sight::Rounded } else { Sight::Exact };
        settings.team.radio = if is_radio_off { Switch::Off } else { Switch::On };
        CityScene::generated("small", settings).unwrap()
    }
}
