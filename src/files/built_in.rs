//! Scenes, cities, experiments and tours that are embedded in the program.

use std::path::Path;

/// An embedded RON file, whose name is accepted instead of a path.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// The name that users type.
    pub name: &'static str,
    /// A one-line description.
    pub summary: &'static str,
    /// The file's text, with its comments.
    pub text: &'static str,
}

impl BuiltIn {
    /// The entry of `built_ins` that `path` names. A bare name always means the built-in, and `./NAME` a file or
    /// directory.
    pub fn find_for_path(built_ins: &'static [Self], path: &Path) -> Option<&'static Self> {
        built_ins.iter().find(|built_in| path.as_os_str().eq_ignore_ascii_case(built_in.name))
    }

    /// A warning if the built-in called `name` was used although `base_directory` has an entry of that name.
    pub fn describe_shadowed_path(name: &str, base_directory: &Path) -> Option<String> {
        let path = base_directory.join(name);
        let entry_kind = if path.is_dir() { "directory" } else { "file" };
        path.exists().then(|| format!("{name}: using the built-in of that name; write ./{name} for the {entry_kind}"))
    }
}

/// The [`BuiltIn`] for `scenes/{directory}{name}.ron`, where `directory` is empty or ends with a slash.
macro_rules! built_in {
    ($directory:literal, $name:literal, $summary:literal) => {
        $crate::BuiltIn {
            name: $name,
            summary: $summary,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/", $directory, $name, ".ron")),
        }
    };
}
pub(crate) use built_in;
