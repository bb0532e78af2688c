//! Finding and replacing the references to symbols.

use super::path_of;
use super::table::name_of;
use crate::attributes::{Element, SymbolRefAttr};
use crate::traits::SymbolTable;
use crate::{Attribute, Ir, Op, Result, Str};

/// One reference to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SymbolUse {
    /// The op whose attributes hold the reference.
    pub op: Op,
    /// The reference.
    pub reference: SymbolRefAttr,
}

fn for_each_reference(element: Element, visit: &mut dyn FnMut(SymbolRefAttr)) {
    match element {
        _ if !element.summary().has_symbols => {}
        Element::Attribute(attr) if let Some(reference) = attr.cast() => visit(reference),
        _ => element.for_each_child(|child| crate::stack::grow(|| for_each_reference(child, visit))),
    }
}

/// The ops inside `scope` that resolve references alike: all but those inside a nested symbol table.
fn ops_in_scope(ir: &Ir, scope: Op) -> impl Iterator<Item = Op> {
    let mut walk = scope.walk(ir);
    walk.next();
    std::iter::from_fn(move || {
        let op = walk.next()?;
        if op.has_trait::<SymbolTable>(ir) {
            walk.skip_regions();
        }
        Some(op)
    })
}

/// Each part of `within` from which `symbol` can be named, with the names that lead to it from there.
fn scopes(ir: &Ir, symbol: Op, within: Op) -> Vec<(Op, Vec<Str>)> {
    let mut scopes = Vec::new();
    let mut path = Vec::new();
    let mut named = symbol;
    while let Some((name, table)) = named.symbol_name(ir).zip(named.parent(ir)) {
        path.insert(0, name);
        if within.contains(ir, table) {
            scopes.push((table, path.clone()));
        } else if within.nearest_symbol_table(ir) == Some(table) {
            scopes.push((within, path.clone()));
        }
        named = table;
    }
    scopes
}

fn starts_with(reference: SymbolRefAttr, path: &[Str]) -> bool {
    path_of(reference).take(path.len()).eq(path.iter().copied())
}

impl Op {
    /// Visits the references in the op's own attributes, at any depth.
    #[inline]
    pub fn for_each_symbol_ref(self, ir: &Ir, mut visit: impl FnMut(SymbolRefAttr)) {
        let view = self.view(ir);
        let attrs = view.properties().iter().flatten().copied().chain([view.discardable_attrs().into()]);
        attrs.filter(|attr| attr.summary().has_symbols).for_each(|attr| for_each_reference(attr.into(), &mut visit));
    }

    /// The references of the ops inside this one, but not inside nested symbol tables.
    ///
    /// The answer is unknown if an op there [might be a symbol table](Op::might_be_symbol_table).
    pub fn symbol_uses_inside(self, ir: &Ir) -> Option<Vec<SymbolUse>> {
        let mut uses = Vec::new();
        for op in ops_in_scope(ir, self) {
            if op.might_be_symbol_table(ir) {
                return None;
            }
            op.for_each_symbol_ref(ir, |reference| uses.push(SymbolUse { op, reference }));
        }
        Some(uses)
    }

    /// The references inside `within` to this symbol, or to a symbol nested in it.
    ///
    /// The answer may be unknown, as that of [`Op::symbol_uses_inside`] may.
    pub fn uses_of_symbol(self, ir: &Ir, within: impl Into<Op>) -> Option<Vec<SymbolUse>> {
        let within = within.into();
        let mut uses = Vec::new();
        for (scope, path) in scopes(ir, self, within) {
            uses.extend(scope.symbol_uses_inside(ir)?.into_iter().filter(|found| starts_with(found.reference, &path)));
        }
        Some(uses)
    }
}

impl Ir {
    /// Makes the references to `symbol` inside `within` say `name` instead. The symbol keeps its name.
    ///
    /// # Errors
    ///
    /// If the op has no name, or its [uses](Op::uses_of_symbol) are unknown. Nothing is changed then.
    pub fn replace_symbol_uses(&mut self, symbol: impl Into<Op>, name: Str, within: impl Into<Op>) -> Result<()> {
        let symbol = symbol.into();
        let within = within.into();
        name_of(self, symbol)?;
        let mut edits = Vec::new();
        for (scope, path) in scopes(self, symbol, within) {
            let unknown = || symbol.error(self, "may have uses inside an unregistered op, which cannot be replaced");
            let mut uses = scope.symbol_uses_inside(self).ok_or_else(unknown)?;
            uses.retain(|found| starts_with(found.reference, &path));
            uses.dedup_by_key(|found| found.op);
            edits.push((path, uses));
        }
        for (path, uses) in edits {
            let mut rename = |attr: Attribute| {
                let reference = attr.cast().filter(|&reference| starts_with(reference, &path))?;
                let mut names: Vec<Str> = path_of(reference).collect();
                names[path.len() - 1] = name;
                Some(SymbolRefAttr::new(names[0], &names[1..]).into())
            };
            for SymbolUse { op, .. } in uses {
                self.replace_in_attrs(op, &mut rename);
            }
        }
        Ok(())
    }

    fn replace_in_attrs(&mut self, op: Op, replace: &mut dyn FnMut(Attribute) -> Option<Attribute>) {
        for (index, old) in op.properties(self).to_vec().into_iter().enumerate() {
            self.set_property(op, index, old.map(|attr| attr.replace(replace)));
        }
        let attrs = op.discardable_attrs(self).iter().map(|(name, value)| (name, value.replace(replace))).collect();
        self.set_discardable_attrs(op, attrs);
    }
}
