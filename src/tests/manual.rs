//! Text that is generated from the parameter tables. `UPDATE_MANUAL=1` rewrites it.

use std::{fs, path::Path};

use crate::{
    evolve::{BUILT_IN_SCENES, Scene},
    parameter::{ChangeEffect, Settings},
    rescue::{
        BUILT_IN_CITIES, CityScene, RescueSettings,
        training::{TrainingSettings, TrainingTask},
    },
};

fn assert_up_to_date(file: &str, regenerate: impl FnOnce(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    let actual = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let expected = regenerate(&actual);
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        fs::write(path, expected).unwrap();
    } else {
        assert!(actual == expected, "{file} is out of date; run the tests with UPDATE_MANUAL=1");
    }
}

/// Checks the page's table that starts with a `key` column.
fn assert_lists_every_setting<T: Settings>(file: &str, defaults: T) {
    let rows = T::parameters().iter().map(|parameter| {
        let default = format!("{} {}", parameter.get(&defaults), parameter.unit);
        let allowed = parameter.field_ref(&defaults).describe_allowed_values();
        let effect = match parameter.effect {
            ChangeEffect::NextGeneration => " applies |",
            ChangeEffect::Rescore => " rescores |",
            ChangeEffect::Restart => " restart |",
            ChangeEffect::Recompute => "",
        };
        format!("| `{}` | {} | {allowed} |{effect} {} |\n", parameter.key, default.trim(), parameter.help)
    });
    let rows: String = rows.collect();
    assert_up_to_date(file, |page| {
        let header_offset = page.find("| key | default |").unwrap();
        let (before, table) = page.split_at(header_offset + page[header_offset..].find("---|\n").unwrap() + 5);
        format!("{before}{rows}{}", &table[table.find("\n#").unwrap()..])
    });
}

#[test]
fn built_in_scene_files_match_parameter_tables() {
    assert_eq!(Scene::open("paper".as_ref()).unwrap(), Scene::default());
    for scene in BUILT_IN_SCENES {
        assert_up_to_date(&format!("scenes/{}.ron", scene.name), |_| Scene::from_ron(scene.text).unwrap().to_ron());
    }
    for city in BUILT_IN_CITIES {
        assert_up_to_date(&format!("scenes/{}.ron", city.name), |_| {
            CityScene::open(city.name.as_ref(), None).unwrap().settings().to_ron()
        });
    }
}

#[test]
fn reference_pages_list_every_setting() {
    assert_lists_every_setting("docs/scenes.md", Scene::default());
    assert_lists_every_setting("docs/cities.md", RescueSettings::default());
    assert_lists_every_setting("docs/training.md", TrainingSettings::from_preset(TrainingTask::Paper));
}
