//! The crate has no import cycles between its layers: among siblings, a module uses only those listed before it.

use std::{collections::BTreeSet, fs, path::Path};

use super::module_graph::ModuleGraph;

/// The permitted order of the children of the module `parent`, which is empty for the crate's root.
struct SiblingOrder {
    parent: &'static [&'static str],
    children: &'static [&'static str],
}

#[rustfmt::skip]
const SIBLING_ORDERS: [SiblingOrder; 4] = [
    SiblingOrder {
        parent: &[],
        children: &[
            "error", "cancel", "key", "revision", "statistics", "files", "parameter", "swarm", "evolve", "xcs", "city",
            "rescue", "figure", "study", "document", "app", "cli",
        ],
    },
    SiblingOrder {
        parent: &["swarm"],
        children: &[
            "units", "rules", "shape", "settings", "geometry", "region", "obstacle", "contact", "probability",
            "instructions", "start", "coverage", "trial", "world", "kernel", "score", "flight", "diagnostics",
        ],
    },
    SiblingOrder {
        parent: &["rescue"],
        children: &[
            "settings", "cast", "parameters", "disaster", "dispatch", "team", "episode", "scene", "recording",
            "training",
        ],
    },
    SiblingOrder {
        parent: &["study"],
        children: &[
            "setup", "worker_pool", "comparison", "transfer", "report", "output_directory", "sweep", "papers",
            "sweep_set", "tour",
        ],
    },
];

/// The prefix of some crates' names, and the only top-level module that may use them. `cli` opens the window through
/// `app`, so it needs no access to Bevy.
const RESTRICTED_CRATES: [(&str, &str); 3] = [("bevy", "app"), ("egui", "app"), ("clap", "cli")];

impl SiblingOrder {
    /// The child of `parent` that is or contains the module at `module_path`.
    fn get_child<'a>(&self, module_path: &'a [String]) -> Option<&'a str> {
        let (prefix, rest) = module_path.split_at_checked(self.parent.len())?;
        if prefix == self.parent { rest.first().map(String::as_str) } else { None }
    }

    fn find_rank(&self, child: &str) -> Option<usize> {
        self.children.iter().position(|&name| name == child)
    }
}

/// One message for each use of a later sibling, and for each module that `order` does not list.
fn find_order_violations(graph: &ModuleGraph, order: &SiblingOrder) -> BTreeSet<String> {
    let mut violations = BTreeSet::new();
    for (module_path, module) in &graph.modules {
        let Some(importer) = order.get_child(module_path) else { continue };
        let Some(importer_rank) = order.find_rank(importer) else {
            violations.insert(format!("{importer} is not listed in SIBLING_ORDERS"));
            continue;
        };
        for path in &module.used_paths {
            for dependency_path in graph.resolve_path(module_path, path) {
                if let Some(dependency) = order.get_child(&dependency_path)
                    && order.find_rank(dependency).is_some_and(|rank| rank > importer_rank)
                {
                    let (module_name, path) = (module_path.join("::"), path.join("::"));
                    violations.insert(format!("{module_name} uses {path}, but {importer} precedes {dependency}"));
                }
            }
        }
    }
    violations
}

/// One message for each use of one of `RESTRICTED_CRATES` outside its module.
fn find_crate_violations(graph: &ModuleGraph) -> BTreeSet<String> {
    let mut violations = BTreeSet::new();
    for (module_path, module) in &graph.modules {
        for (crate_prefix, permitted_module) in RESTRICTED_CRATES {
            if module_path.first().is_some_and(|name| name == permitted_module) {
                continue;
            }
            for path in module.used_paths.iter().filter(|path| path[0].starts_with(crate_prefix)) {
                let (module_name, path) = (module_path.join("::"), path.join("::"));
                violations.insert(format!("{module_name} uses {path}, which only {permitted_module} may use"));
            }
        }
    }
    violations
}

fn find_violations(source_directory: &Path) -> Vec<String> {
    let graph = ModuleGraph::from_directory(source_directory);
    let order_violations = SIBLING_ORDERS.iter().flat_map(|order| find_order_violations(&graph, order));
    order_violations.chain(find_crate_violations(&graph)).collect()
}

#[test]
fn modules_use_only_earlier_siblings_and_permitted_crates() {
    let violations = find_violations(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert!(violations.is_empty(), "{}", violations.join("\n"));
}

/// The violations in a small crate whose module `rescue::disaster` contains `code`.
fn find_violations_in_disaster(code: &str) -> Vec<String> {
    let root = "mod city {} mod rescue; mod study { pub struct Sweep; } mod app { pub fn run() { bevy::run() } }
                pub use study::Sweep; pub use app::*;";
    let rescue = "mod settings {} mod disaster; mod team { pub struct Platoon; } pub use self::team::Platoon as Agent;";
    let directory = tempfile::tempdir().unwrap();
    fs::create_dir(directory.path().join("rescue")).unwrap();
    for (name, text) in [("lib.rs", root), ("rescue/mod.rs", rescue), ("rescue/disaster.rs", code)] {
        fs::write(directory.path().join(name), text).unwrap();
    }
    find_violations(directory.path())
}

#[test]
fn checker_detects_each_form_of_violation() {
    for (code, expected) in [
        ("use crate::{city, study::Sweep};", "rescue precedes study"),
        ("use super::super::study::*;", "rescue precedes study"),
        ("use crate::Sweep;", "rescue precedes study"),
        ("fn step() { crate::run(); }", "rescue precedes app"),
        ("use super::team;", "disaster precedes team"),
        ("use crate::rescue::Agent;", "disaster precedes team"),
        ("use crate::rescue as parent; type Alias = Vec<parent::Agent>;", "disaster precedes team"),
        ("mod inner { fn step() { use super::super::Agent; } }", "disaster precedes team"),
        ("fn step() { vec![(1, super::team::Platoon)]; }", "disaster precedes team"),
        ("macro_rules! sweep { () => { $crate::Sweep }; }", "rescue precedes study"),
        ("#[cfg(not(test))] use crate::study;", "rescue precedes study"),
        ("#[derive(Clone, clap::ValueEnum)] enum Mode {}", "only cli may use"),
        ("use bevy_egui::egui;", "only app may use"),
    ] {
        let violations = find_violations_in_disaster(code);
        assert!(matches!(&violations[..], [violation] if violation.contains(expected)), "{code}: {violations:?}");
    }
}

#[test]
fn checker_accepts_earlier_siblings_and_test_code() {
    for code in [
        "use crate::city; use super::settings; use std::fs;",
        "#[cfg(test)] mod tests { use crate::study::Sweep; use clap::Parser; }",
        "#[cfg(all(test, unix))] use super::team;",
        "struct Person; impl Person { #[cfg(test)] fn create_agent() { super::Agent; } }",
        "/// See [`crate::study`].\nconst TEXT: &str = \"crate::study\";",
    ] {
        assert_eq!(find_violations_in_disaster(code), [""; 0], "{code}");
    }
}
