//! The data imported from the league's maps, which are not distributed with ruleswarm. `RULESWARM_MAPS` names their
//! directory.

use std::collections::BTreeMap;

use super::fixtures::get_map_path;
use crate::{ModelRevision, rescue::CityScene};

fn open_map(name: &str) -> CityScene {
    CityScene::open(&get_map_path(name), None).unwrap()
}

#[test]
#[ignore = "needs RULESWARM_MAPS"]
fn quake_levels_match_check_values() {
    // Each pair is a level and the number of buildings that have it.
    for (name, expected) in [
        ("legacy/Kobe", &[(7, 419), (8, 321)][..]),
        ("legacy/Foligno", &[(0, 641), (2, 114), (3, 131), (4, 199)]),
        ("legacy/Foligno_early", &[(0, 641), (2, 114), (3, 131), (4, 199)]),
        ("legacy/RandomSmall", &[(0, 841), (2, 178), (3, 200)]),
        ("legacy/Southampton", &[(0, 211)]),
    ] {
        let mut building_counts: BTreeMap<u32, u32> = BTreeMap::new();
        for &level in open_map(name).get_city(1).quake_levels.iter().flatten() {
            *building_counts.entry(level).or_default() += 1;
        }
        assert_eq!(Vec::from_iter(building_counts), expected, "{name}");
    }
}

#[test]
#[ignore = "needs RULESWARM_MAPS"]
fn checksums_saved_by_first_release_match() {
    for (name, checksum) in [
        ("legacy/Foligno", "3a434cb8"),
        ("legacy/Foligno_early", "9e4af812"),
        ("legacy/Kobe", "a2a4594e"),
        ("legacy/RandomSmall", "60df5f2b"),
        ("legacy/Southampton", "13a0db17"),
        ("gml/sakae", "294146b0"),
        ("gml/test", "2c403120"),
    ] {
        assert!(open_map(name).matches_checksum(checksum, ModelRevision::FIRST), "{name}");
    }
}
