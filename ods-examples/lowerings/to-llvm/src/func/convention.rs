//! Which functions pass their memrefs as bare pointers.

use std::collections::HashSet;

use opdef::prelude::*;

use crate::symbols::module_of;

/// The attribute with which one function asks for bare pointers.
const BARE_POINTERS: &str = "llvm.bareptr";

/// How a function takes and returns memrefs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Convention {
    Descriptors,
    /// As the aligned pointer alone. The type of the memref must give all the rest.
    BarePointers,
}

/// The convention of each function. It is found beforehand, as a search from each call would take quadratic time.
pub(crate) struct Conventions {
    /// That of the functions that do not ask for one.
    pub(super) default: Convention,
    /// The module and the name of each function that asks for bare pointers.
    bare: HashSet<(Op, Str)>,
}

impl Conventions {
    pub(crate) fn new(ir: &Ir, root: Op, are_all_bare: bool) -> Self {
        let mut bare = HashSet::new();
        let mut modules = vec![root];
        while let Some(module) = modules.pop() {
            for op in module.children(ir) {
                if op.has_trait::<SymbolTable>(ir) {
                    modules.push(op);
                } else if op.discardable_attrs(ir).contains(BARE_POINTERS) {
                    bare.extend(op.symbol_name(ir).map(|name| (module, name)));
                }
            }
        }
        Self { default: if are_all_bare { Convention::BarePointers } else { Convention::Descriptors }, bare }
    }

    /// That of the function that `name` stands for at `user`.
    pub(super) fn of(&self, ir: &Ir, user: Op, name: Str) -> Convention {
        if !self.bare.is_empty() && module_of(ir, user).is_some_and(|module| self.bare.contains(&(module, name))) {
            return Convention::BarePointers;
        }
        self.default
    }
}
