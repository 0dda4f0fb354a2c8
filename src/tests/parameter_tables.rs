//! Each table of parameters agrees with the serde fields of its struct. Scene files are written from the dotted keys
//! and read by serde, so a mismatch would make a saved scene unreadable.

use std::{collections::BTreeMap, fmt::Debug};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    evolve::{BUILT_IN_SCENES, Scene},
    files,
    parameter::{FieldMut, Fraction, Parameter, Settings},
    rescue::{
        RescueSettings,
        training::{TrainingSettings, TrainingTask},
    },
};

/// The serialised fields of `settings` by their dotted paths.
fn serialize_fields(settings: &impl Serialize) -> BTreeMap<String, Value> {
    let mut fields = BTreeMap::new();
    let mut pending = vec![(String::new(), serde_json::to_value(settings).unwrap())];
    while let Some((path, value)) = pending.pop() {
        if let Value::Object(children) = value {
            pending.extend(children.into_iter().map(|(name, child)| (format!("{path}.{name}"), child)));
        } else {
            fields.insert(path.trim_start_matches('.').to_owned(), value);
        }
    }
    fields
}

/// A copy of `settings` with another value for `parameter`. The value may be out of range.
fn change_value<T: Settings>(settings: &T, parameter: &Parameter<T>) -> T {
    let mut changed = settings.clone();
    match parameter.field_mut(&mut changed) {
        FieldMut::Count(value, _) => *value += 1,
        FieldMut::OptionalCount(value, _) => *value = Some(value.unwrap_or_default() + 1),
        FieldMut::Real(value, _) => *value += 0.125,
        FieldMut::Fraction(fraction) => *fraction = Fraction::new(1.0, 7.0),
        FieldMut::Splits(splits) => *splits = "7, 77".parse().unwrap(),
        FieldMut::Choice(choice) => choice.select_index((choice.index() + 1) % choice.alternatives().len()),
        FieldMut::List(list) => {
            let shape = "Circle(x: 1, y: 2, radius: 3)";
            let zone = format!("(area: {shape}, value: 4)");
            assert!(list.assign_text(shape).is_ok() || list.assign_text(&zone).is_ok(), "{}", parameter.key);
        }
    }
    changed
}

/// Checks that each key names exactly the serde field that its parameter changes, and that only `unlisted_fields`
/// have no parameter.
fn assert_keys_match_fields<T: Settings + Serialize>(defaults: &T, unlisted_fields: &[&str]) {
    let default_fields = serialize_fields(defaults);
    let mut keys: Vec<&str> = T::parameters().iter().map(|parameter| parameter.key).collect();
    keys.extend(unlisted_fields);
    keys.sort_unstable();
    assert_eq!(keys, default_fields.keys().map(String::as_str).collect::<Vec<_>>());

    for parameter in T::parameters() {
        let changed = change_value(defaults, parameter);
        let mut changed_fields = serialize_fields(&changed);
        changed_fields.retain(|path, value| default_fields[path] != *value);
        assert_eq!(changed_fields.into_keys().collect::<Vec<_>>(), [parameter.key]);

        let differing_keys: Vec<&str> = defaults.differences(changed).map(|parameter| parameter.key).collect();
        assert_eq!(differing_keys, [parameter.key]);
    }
}

fn assert_each_setting_round_trips<T: Settings + DeserializeOwned + Debug>(defaults: &T) {
    for parameter in T::parameters() {
        let changed = change_value(defaults, parameter);
        assert_eq!(files::parse_ron::<T>(&changed.to_ron()).unwrap(), changed, "{}", parameter.key);
    }
}

#[test]
fn dotted_keys_match_serde_field_names() {
    assert_keys_match_fields(&Scene::default(), &["version"]);
    assert_keys_match_fields(&RescueSettings::default(), &["version"]);
    assert_keys_match_fields(&TrainingSettings::from_preset(TrainingTask::Paper), &["task"]);
}

#[test]
fn to_ron_round_trips_every_setting() {
    assert_each_setting_round_trips(&Scene::default());
    assert_each_setting_round_trips(&RescueSettings::default());
}

#[test]
fn built_in_settings_give_no_warning() {
    for scene in BUILT_IN_SCENES {
        assert_eq!(Scene::from_ron(scene.text).unwrap().list_warnings(), [""; 0], "{}", scene.name);
    }
    for task in [TrainingTask::Paper, TrainingTask::Extended, TrainingTask::Fire] {
        assert_eq!(TrainingSettings::from_preset(task).list_warnings(), [""; 0]);
    }
}
