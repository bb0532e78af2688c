//! The folders of the runtime are its layers, and each uses only those below it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};

const LAYERS: [&str; 7] = ["values", "define", "ir", "meaning", "text", "transform", "tool"];

/// The files or folders that may reach upwards, and what they may name there. `docs/architecture.md` says why.
const EXCEPTIONS: &[(&str, &[&str])] = &[
    ("values", &["ParametricDef"]),
    ("values/diagnostic.rs", &["Op"]),
    ("values/attributes/encoding.rs", &["interface"]),
    ("values/types/elements.rs", &["interface"]),
    ("define", &["Ir", "Op", "Region", "Parser", "Printer"]),
    ("define/definition/hooks.rs", &["rewrite", "syntax"]),
    ("define/definition/layout.rs", &["Plan", "Checks"]),
    ("define/definition/op.rs", &["DirectiveDef"]),
    (
        "define/dynamic",
        &[
            "Block", "Drafting", "drafting", "OpState", "Value", "builtin", "effects", "format", "rewrite", "syntax",
            "traits",
        ],
    ),
    ("meaning/verify/scope.rs", &["PrintOptions"]),
];

/// Every path that a file imports or writes out, segment by segment.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn of(file: &Path) -> Self {
        let mut paths = Self::default();
        paths.visit_file(&syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap());
        paths
    }

    fn add_tree(&mut self, mut path: Vec<String>, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                self.add_tree(path, &step.tree);
            }
            syn::UseTree::Name(syn::UseName { ident }) | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                path.push(ident.to_string());
                self.0.push(path);
            }
            syn::UseTree::Glob(_) => self.0.push(path),
            syn::UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_tree(path.clone(), tree)),
        }
    }

    /// The paths that start at the root of the crate, without that root.
    fn rooted(&self) -> impl Iterator<Item = &[String]> {
        self.0.iter().filter(|path| path.len() > 1 && path[0] == "crate").map(|path| &path[1..])
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident != "tests" {
            visit::visit_item_mod(self, module);
        }
    }
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|file| !file.ends_with("tests.rs")).collect()
}

/// The layer of each name at the root of the crate, as `lib.rs` maps them.
fn layers_by_name() -> BTreeMap<String, usize> {
    let mut levels: BTreeMap<String, usize> = LAYERS.iter().map(|&layer| layer.into()).zip(0..).collect();
    let exports = Paths::of(Path::new("src/lib.rs"));
    // An item may be exported through a module that is itself exported from a layer.
    let (direct, indirect): (Vec<_>, Vec<_>) = exports.rooted().partition(|path| levels.contains_key(&path[0]));
    for path in direct.into_iter().chain(indirect) {
        let level = levels[&path[0]];
        levels.entry(path[path.len() - 1].clone()).or_insert(level);
    }
    levels.insert("prelude".into(), LAYERS.len());
    levels
}

#[test]
fn each_layer_uses_only_those_below() {
    let levels = layers_by_name();
    let mut needed = BTreeSet::new();
    let mut upward = Vec::new();
    for (own_level, layer) in LAYERS.iter().enumerate() {
        for file in rust_files(&Path::new("src").join(layer)) {
            let covering = EXCEPTIONS.iter().filter(|(place, _)| file.starts_with(Path::new("src").join(place)));
            let allowed: Vec<_> =
                covering.flat_map(|&(place, names)| names.iter().map(move |&it| (place, it))).collect();
            for path in Paths::of(&file).rooted() {
                if levels.get(&path[0]).is_none_or(|&level| level <= own_level) {
                    continue;
                }
                match allowed.iter().find(|(_, name)| path.iter().any(|segment| segment == name)) {
                    Some(&exception) => _ = needed.insert(exception),
                    None => upward.push(format!("{}: {}", file.display(), path.join("::"))),
                }
            }
        }
    }
    assert!(upward.is_empty(), "these reach into a higher layer:\n{}", upward.join("\n"));

    let all = EXCEPTIONS.iter().flat_map(|&(place, names)| names.iter().map(move |&name| (place, name)));
    let stale: Vec<_> = all.filter(|exception| !needed.contains(exception)).collect();
    assert!(stale.is_empty(), "these exceptions are no longer needed: {stale:?}");
}

#[test]
fn every_module_is_in_a_layer() {
    let entries = fs::read_dir("src").unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let others: BTreeSet<String> = entries.filter(|name| !LAYERS.contains(&name.as_str())).collect();
    assert_eq!(Vec::from_iter(others), ["lib.rs", "prelude.rs", "private.rs"]);
}
