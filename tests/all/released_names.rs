//! Every name that release 0.1.0 showed to users still exists: flags, built-in names, setting keys and values, JSON
//! keys, CSV columns, output paths, and the fields and variants of saved files.

use std::{collections::BTreeSet, fs, path::Path};

use serde_json::Value;

use crate::{fixtures::get_sample_path, program::TestDirectory};

/// The names that commit 8a56a7d produced. A line `$ ARGUMENTS` is followed by a line of that command's names.
const RELEASED_NAMES_FILE: &str = "released-names-1.txt";

/// Adds the dotted path of every key in `value`.
fn collect_json_keys(value: &Value, prefix: &str, names: &mut BTreeSet<String>) {
    match value {
        Value::Object(object) => {
            for (key, child) in object {
                let path = format!("{prefix}.{key}");
                collect_json_keys(child, &path, names);
                names.insert(path);
            }
        }
        Value::Array(items) => {
            for item in items {
                collect_json_keys(item, prefix, names);
            }
        }
        _ => {}
    }
}

fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_ascii_alphanumeric() && !"_-".contains(symbol))
}

/// Adds the path of every file below `directory`, and `PATH:WORD` for each word of a RON file or a CSV header.
fn collect_file_names(root: &Path, directory: &Path, names: &mut BTreeSet<String>) {
    for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            collect_file_names(root, &path, names);
            continue;
        }
        let name = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
        let text = fs::read_to_string(&path).unwrap();
        let searched_text = if name.ends_with(".ron") { &text } else { text.lines().next().unwrap_or_default() };
        names.extend(split_words(searched_text).map(|word| format!("{name}:{word}")));
        names.insert(name);
    }
}

#[test]
fn commands_produce_all_released_names() {
    let test_directory = TestDirectory::new();
    let released_names = fs::read_to_string(get_sample_path(RELEASED_NAMES_FILE)).unwrap();
    let lines: Vec<&str> = released_names.lines().collect();
    assert!(lines.len() > 60, "the sample has {} lines", lines.len());
    for [command, expected_names] in lines.as_chunks::<2>().0 {
        let output = test_directory.run_command(command.strip_prefix("$ ").unwrap());
        let mut names = BTreeSet::new();
        match serde_json::from_str(&output.stdout) {
            Ok(report) => collect_json_keys(&report, "", &mut names),
            Err(_) => names.extend(split_words(&output.stdout).chain(split_words(&output.stderr)).map(str::to_owned)),
        }
        if command.contains("--out") {
            collect_file_names(&test_directory.get_path(""), &test_directory.get_path(""), &mut names);
        }
        let missing_names: Vec<&str> = expected_names.split(' ').filter(|name| !names.contains(*name)).collect();
        assert!(missing_names.is_empty(), "{command} lacks {missing_names:?}: {}", output.stderr);
    }
}
