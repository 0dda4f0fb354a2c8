//! The modules of a crate and the paths that each one uses, read from the source with `syn`. Test code is left out.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::{
    Attribute, ImplItem, Item, UseTree,
    buffer::{Cursor, TokenBuffer},
    visit::{self, Visit},
};

/// The segments of a path. Those of a module start below `crate`, so the root's are empty.
pub type Segments = Vec<String>;

#[derive(Default)]
pub struct Module {
    /// Every path in its `use` items, code, macro calls and attributes, as written.
    pub used_paths: BTreeSet<Segments>,
    /// The paths that its `use` items bind to each name. A name can be bound once in each namespace.
    imports: BTreeMap<String, Vec<Segments>>,
    glob_imports: Vec<Segments>,
    defined_names: BTreeSet<String>,
}

#[derive(Default)]
pub struct ModuleGraph {
    pub modules: BTreeMap<Segments, Module>,
}

impl ModuleGraph {
    /// Parses `lib.rs` in `source_directory`, and every module below it.
    pub fn from_directory(source_directory: &Path) -> Self {
        let mut graph = Self::default();
        graph.add_module(Vec::new(), &parse_items(&source_directory.join("lib.rs")), source_directory);
        graph
    }

    fn add_module(&mut self, module_path: Segments, items: &[Item], child_directory: &Path) {
        let mut module = Module::default();
        for item in items.iter().filter(|item| !is_test_item(item)) {
            let Item::Mod(child) = item else {
                module.defined_names.extend(get_item_name(item));
                module.visit_item(item);
                continue;
            };
            let name = child.ident.to_string();
            let directory = child_directory.join(&name);
            let child_path = append_segment(&module_path, &name);
            match &child.content {
                Some((_, inline_items)) => self.add_module(child_path, inline_items, &directory),
                None => {
                    let mod_file = directory.join("mod.rs");
                    let file = if mod_file.exists() { mod_file } else { directory.with_extension("rs") };
                    self.add_module(child_path, &parse_items(&file), &directory);
                }
            }
        }
        self.modules.insert(module_path, module);
    }

    /// The modules on which `path`, written in `module_path`, depends: those that it names, and those that their
    /// re-exports lead to. It is empty for a path into another crate.
    pub fn resolve_path(&self, module_path: &[String], path: &[String]) -> BTreeSet<Segments> {
        let mut resolver = Resolver { graph: self, open_lookups: Vec::new(), visited_modules: BTreeSet::new() };
        resolver.follow_path(module_path, path);
        resolver.visited_modules
    }
}

struct Resolver<'a> {
    graph: &'a ModuleGraph,
    /// The imports that are being followed. `use name;` and glob imports can refer to themselves.
    open_lookups: Vec<Segments>,
    visited_modules: BTreeSet<Segments>,
}

impl Resolver<'_> {
    /// Records the modules along `path`, and returns the module that it names, if it names one.
    fn follow_path(&mut self, module_path: &[String], path: &[String]) -> Option<Segments> {
        let mut current = module_path.to_vec();
        for segment in path {
            current = match segment.as_str() {
                "crate" => Vec::new(),
                "self" => current,
                "super" => current.split_last()?.1.to_vec(),
                name => self.look_up_name(&current, name)?,
            };
            self.visited_modules.insert(current.clone());
        }
        Some(current)
    }

    fn look_up_name(&mut self, module_path: &[String], name: &str) -> Option<Segments> {
        let full_path = append_segment(module_path, name);
        if self.graph.modules.contains_key(&full_path) {
            return Some(full_path);
        }
        if self.open_lookups.contains(&full_path) {
            return None;
        }
        self.open_lookups.push(full_path);
        let mut named_module = None;
        for import in self.find_imports(module_path, name) {
            named_module = self.follow_path(module_path, &import).or(named_module);
        }
        self.open_lookups.pop();
        named_module
    }

    /// The paths from which `module_path` imports `name`, explicitly or through a glob.
    fn find_imports(&mut self, module_path: &[String], name: &str) -> Vec<Segments> {
        let modules = &self.graph.modules;
        let module = &modules[module_path];
        if let Some(imports) = module.imports.get(name) {
            return imports.clone();
        }
        let mut imports = Vec::new();
        for glob in &module.glob_imports {
            // A glob that does not supply `name` is no dependency of the path.
            let visited_modules = self.visited_modules.clone();
            let source = self.follow_path(module_path, glob).map(|source_path| &modules[&source_path]);
            self.visited_modules = visited_modules;
            if source.is_some_and(|source| source.defined_names.contains(name) || source.imports.contains_key(name)) {
                imports.push(append_segment(glob, name));
            }
        }
        imports
    }
}

impl Module {
    fn add_use_tree(&mut self, prefix: &[String], tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.add_use_tree(&append_segment(prefix, &path.ident), &path.tree),
            UseTree::Name(name) if name.ident == "self" => self.add_import(prefix.last().unwrap(), prefix.to_vec()),
            UseTree::Name(name) => self.add_import(&name.ident, append_segment(prefix, &name.ident)),
            UseTree::Rename(rename) => self.add_import(&rename.rename, append_segment(prefix, &rename.ident)),
            UseTree::Glob(_) => {
                self.glob_imports.push(prefix.to_vec());
                self.used_paths.insert(prefix.to_vec());
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use_tree(prefix, tree);
                }
            }
        }
    }

    fn add_import(&mut self, name: impl ToString, path: Segments) {
        self.imports.entry(name.to_string()).or_default().push(path.clone());
        self.used_paths.insert(path);
    }

    /// A single identifier is local, or else its `use` item is recorded.
    fn add_inline_path(&mut self, path: Segments) {
        if path.len() > 1 {
            self.used_paths.insert(path);
        }
    }

    /// Records the paths in the tokens of a macro or an attribute, which `syn` does not parse.
    fn scan_tokens(&mut self, mut cursor: Cursor) {
        while let Some((_, after_token)) = cursor.token_tree() {
            if let Some((contents, ..)) = cursor.any_group() {
                self.scan_tokens(contents);
                cursor = after_token;
            } else if let Some((path, after_path)) = parse_token_path(cursor) {
                self.add_inline_path(path);
                cursor = after_path;
            } else {
                cursor = after_token;
            }
        }
    }
}

impl<'ast> Visit<'ast> for Module {
    fn visit_item(&mut self, item: &'ast Item) {
        if !is_test_item(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &'ast ImplItem) {
        if !matches!(item, ImplItem::Fn(function) if has_cfg_test(&function.attrs)) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        self.add_use_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        self.add_inline_path(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.visit_path(&call.path);
        self.scan_tokens(TokenBuffer::new2(call.tokens.clone()).begin());
    }

    fn visit_meta_list(&mut self, list: &'ast syn::MetaList) {
        self.visit_path(&list.path);
        self.scan_tokens(TokenBuffer::new2(list.tokens.clone()).begin());
    }
}

/// The identifiers joined by `::` at `cursor`, and the cursor after them.
fn parse_token_path(cursor: Cursor) -> Option<(Segments, Cursor)> {
    fn skip_colon(cursor: Cursor) -> Option<Cursor> {
        cursor.punct().filter(|(punctuation, _)| punctuation.as_char() == ':').map(|(_, rest)| rest)
    }
    let (first_segment, mut rest) = cursor.ident()?;
    let mut path = vec![first_segment.to_string()];
    while let Some((segment, after_segment)) = skip_colon(rest).and_then(skip_colon).and_then(Cursor::ident) {
        path.push(segment.to_string());
        rest = after_segment;
    }
    Some((path, rest))
}

fn append_segment(path: &[String], segment: impl ToString) -> Segments {
    [path, &[segment.to_string()]].concat()
}

fn parse_items(file: &Path) -> Vec<Item> {
    let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", file.display())).items
}

fn get_item_name(item: &Item) -> Option<String> {
    let identifier = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(identifier.to_string())
}

fn is_test_item(item: &Item) -> bool {
    has_cfg_test(match item {
        Item::Const(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Static(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => return false,
    })
}

/// Whether `attributes` include `cfg(test)` or `cfg(all(test, ..))`.
fn has_cfg_test(attributes: &[Attribute]) -> bool {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.filter(|list| list.path.is_ident("cfg")).any(|list| {
        let predicate = list.tokens.to_string().replace(' ', "");
        predicate == "test" || predicate.starts_with("all(test,")
    })
}
