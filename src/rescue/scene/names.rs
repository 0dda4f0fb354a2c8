//! The names of cities, and their disambiguation when different cities share a name.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::CityScene;
use crate::files::find_distinct_suffixes;

/// The files that identify a city.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum CitySource {
    /// A built-in city, or settings passed to [`CityScene::generated`].
    Name(String),
    /// The canonical path of a city file.
    File(PathBuf),
    /// The canonical paths of a map's directory, GML file and scenario.
    Map { root: PathBuf, gml_file: Option<PathBuf>, scenario_file: Option<PathBuf> },
}

/// The paths of a city, its GML file and its scenario: the levels of its name, from the most significant.
type SourcePaths = [Option<PathBuf>; 3];

/// `path` without a final `.ron`.
pub(super) fn strip_ron_extension(path: &Path) -> PathBuf {
    let is_ron = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    if is_ron { path.with_extension("") } else { path.to_owned() }
}

impl CitySource {
    /// The paths from which a name is built. A city file keeps its extension only if one of `all_sources` has its stem.
    fn list_paths(&self, all_sources: &[&Self]) -> SourcePaths {
        match self {
            Self::Name(name) => [Some(name.into()), None, None],
            Self::File(path) => {
                let stem = strip_ron_extension(path);
                let has_same_stem = |other: &&Self| match other {
                    Self::File(other_path) => other_path != path && strip_ron_extension(other_path) == stem,
                    Self::Map { root, .. } => *root == stem,
                    Self::Name(_) => false,
                };
                [Some(if all_sources.iter().any(has_same_stem) { path.clone() } else { stem }), None, None]
            }
            Self::Map { root, gml_file, scenario_file } => {
                [Some(root.clone()), gml_file.clone(), scenario_file.clone()]
            }
        }
    }
}

/// A name for each of `sources`. Only equal sources get equal names.
fn find_distinct_names(sources: &[&CitySource]) -> Vec<String> {
    let paths: Vec<SourcePaths> = sources.iter().map(|source| source.list_paths(sources)).collect();
    let format_name = |source_paths| (0..3).filter_map(|level| format_name_part(source_paths, level, &paths)).join("/");
    paths.iter().map(format_name).collect()
}

/// The shortest suffix of `source_paths[level]` that distinguishes it among those of `all_paths` that agree on the
/// earlier levels. `None` if this level is absent, or is not needed.
fn format_name_part(source_paths: &SourcePaths, level: usize, all_paths: &[SourcePaths]) -> Option<String> {
    let path = source_paths[level].as_ref()?;
    let siblings = all_paths.iter().filter(|other| other[..level] == source_paths[..level]).map(|other| &other[level]);
    if level > 0 && siblings.clone().all(|sibling| sibling.as_ref() == Some(path)) {
        return None;
    }
    let candidates: Vec<PathBuf> = [path].into_iter().chain(siblings.flatten()).cloned().collect();
    Some(find_distinct_suffixes(&candidates).swap_remove(0))
}

impl CityScene {
    /// Renames the `scenes` that share a name but come from different files, with enough of their paths to tell them
    /// apart: `day1/town` and `day2/town`, or `town/scenario.xml` and `town/night.xml`.
    pub fn disambiguate_names(scenes: &mut [Self]) {
        for indices in (0..scenes.len()).into_group_map_by(|&index| scenes[index].name.clone()).into_values() {
            let sources: Vec<&CitySource> = indices.iter().map(|&index| &*scenes[index].source).collect();
            if !sources.iter().all_equal() {
                let names = find_distinct_names(&sources);
                for (index, name) in indices.into_iter().zip(names) {
                    scenes[index].name = name;
                }
            }
        }
    }
}
