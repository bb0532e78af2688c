//! What the user's own Rust files define. The importer leaves those things out, and uses them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, Item, Token, UseTree};

use crate::error::{Error, Result};

/// The hand-written parts of one dialect.
#[derive(Clone, Default)]
pub(crate) struct Written {
    /// The names of the structs, enums and type aliases, and those that a `use .. as ..` gives.
    names: BTreeSet<String>,
    /// A trait and a type for each `impl`.
    impls: BTreeSet<(String, String)>,
    /// What the dialect must list.
    pub(crate) ops: Vec<String>,
    pub(crate) types: Vec<String>,
    pub(crate) attrs: Vec<String>,
}

impl Written {
    pub(crate) fn read(&mut self, file: &Path) -> Result<()> {
        let text = fs::read_to_string(file).map_err(|error| Error::at(file, error))?;
        let parsed = syn::parse_file(&text)
            .map_err(|error| Error::at(file, format_args!("{error}; mend the file, which `cargo check` helps with")))?;
        self.add(&parsed.items);
        Ok(())
    }

    pub(crate) fn defines(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub(crate) fn implements(&self, hook: &str, name: &str) -> bool {
        self.impls.contains(&(hook.into(), name.into()))
    }

    fn add(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Struct(it) => self.add_definition(&it.ident, &it.attrs),
                Item::Enum(it) => self.add_definition(&it.ident, &it.attrs),
                Item::Type(it) => self.add_definition(&it.ident, &[]),
                Item::Use(it) => self.add_renamed(&it.tree),
                Item::Impl(it) => {
                    if let Some((hook, _)) = &it.trait_
                        && let syn::Type::Path(ty) = &*it.self_ty
                    {
                        self.impls.insert((last_name(hook), last_name(&ty.path)));
                    }
                }
                Item::Mod(it) if !it.attrs.iter().any(|attr| attr.path().is_ident("cfg")) => {
                    self.add(it.content.as_ref().map_or(&[], |(_, items)| items));
                }
                _ => {}
            }
        }
    }

    fn add_renamed(&mut self, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.add_renamed(&path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_renamed(tree)),
            UseTree::Rename(rename) => self.add_definition(&rename.rename, &[]),
            _ => {}
        }
    }

    fn add_definition(&mut self, name: &Ident, attrs: &[Attribute]) {
        self.names.insert(name.to_string());
        for attr in attrs {
            let arguments = attr.parse_args_with(Punctuated::<syn::Path, Token![,]>::parse_terminated);
            let has = |word: &str| arguments.iter().flatten().any(|path| last_name(path) == word);
            let has_mnemonic = || attr.meta.require_list().is_ok_and(|it| it.tokens.to_string().contains("mnemonic ="));
            let list = match last_name(attr.path()).as_str() {
                "op" => &mut self.ops,
                "derive" if has("Type") => &mut self.types,
                "derive" if has("Attribute") => &mut self.attrs,
                "enum_def" if has_mnemonic() => &mut self.attrs,
                _ => continue,
            };
            list.push(name.to_string());
        }
    }
}

fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default()
}
