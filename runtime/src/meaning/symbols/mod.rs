//! Named ops, the tables that hold them, and references to them.
//!
//! A symbol is an op with a string attribute `sym_name`, directly inside an op that has the trait
//! [`SymbolTable`]. A reference such as `@a::@b` is an attribute, at any depth, and
//! is resolved from the nearest table around the op that carries it.

mod table;
mod uses;
mod verify;

use std::fmt;

pub use table::{SymbolIndex, SymbolTables};
pub use uses::SymbolUse;
pub(crate) use verify::{verify_symbol, verify_table};

use crate::attributes::SymbolRefAttr;
use crate::interfaces::Declarable;
use crate::traits::{Symbol, SymbolTable};
use crate::{Attribute, Ir, Op, Str};

/// The attribute that holds the name of a symbol.
pub const NAME: &str = "sym_name";
/// The attribute that holds the [`Visibility`] of a symbol.
pub const VISIBILITY: &str = "sym_visibility";

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Visibility {
    /// Anyone, even from outside the IR at hand.
    #[default]
    Public,
    /// Only ops in the same table.
    Private,
    /// Only ops in the IR at hand.
    Nested,
}

impl Visibility {
    /// The visibility that `keyword` spells.
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        [Self::Public, Self::Private, Self::Nested].into_iter().find(|visibility| visibility.keyword() == keyword)
    }

    /// `public`, `private` or `nested`.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Private => "private",
            Self::Nested => "nested",
        }
    }
}

impl fmt::Display for Visibility {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.keyword())
    }
}

impl Op {
    /// The name under which a symbol table knows the op. An unregistered op may have one too.
    pub fn symbol_name(self, ir: &Ir) -> Option<Str> {
        self.attr(ir, NAME)?.as_str()
    }

    /// Whether the op has the trait [`Symbol`] and a name.
    #[inline]
    pub fn is_symbol(self, ir: &Ir) -> bool {
        self.has_trait::<Symbol>(ir) && self.symbol_name(ir).is_some()
    }

    /// Who may refer to the op.
    pub fn visibility(self, ir: &Ir) -> Visibility {
        self.attr(ir, VISIBILITY).and_then(|attr| Visibility::from_keyword(&attr.as_str()?)).unwrap_or_default()
    }

    /// Whether the op only declares a symbol that is defined elsewhere. See [`Declarable`].
    pub fn is_declaration(self, ir: &Ir) -> bool {
        self.cast::<dyn Declarable>(ir).is_some_and(|op| op.lacks_definition(ir))
    }

    /// Whether the op is of an unknown dialect and shaped like a symbol table. Nothing can be said then about
    /// the references inside it.
    pub fn might_be_symbol_table(self, ir: &Ir) -> bool {
        let name = self.name(ir);
        !name.is_registered() && self.regions(ir).len() == 1 && !ir.context().has_dialect(name.dialect())
    }

    /// The symbol table that is this op or the nearest around it, unless an op that might be one is nearer.
    pub fn nearest_symbol_table(self, ir: &Ir) -> Option<Op> {
        let outwards = std::iter::once(self).chain(self.ancestors(ir));
        outwards.take_while(|op| !op.might_be_symbol_table(ir)).find(|op| op.has_trait::<SymbolTable>(ir))
    }

    /// The symbol called `name` directly in this op. It searches; [`SymbolTables`] is for many questions.
    pub fn lookup_symbol(self, ir: &Ir, name: Str) -> Option<Op> {
        self.children(ir).find(|op| op.symbol_name(ir) == Some(name))
    }

    /// The op that `reference` names, from the nearest symbol table. It searches, as [`Op::lookup_symbol`] does.
    pub fn resolve_symbol(self, ir: &Ir, reference: impl Into<SymbolRefAttr>) -> Option<Op> {
        follow(ir, self.nearest_symbol_table(ir)?, reference.into(), |table, name| table.lookup_symbol(ir, name))
    }
}

impl Ir {
    /// Changes who may refer to a symbol.
    pub fn set_visibility(&mut self, symbol: impl Into<Op>, visibility: Visibility) {
        let symbol = symbol.into();
        if visibility == Visibility::Public {
            self.remove_attr(symbol, VISIBILITY);
        } else {
            self.set_attr(symbol, VISIBILITY, Attribute::string(visibility.keyword()));
        }
    }
}

/// Each name of a reference, outermost first.
fn path_of(reference: SymbolRefAttr) -> impl Iterator<Item = Str> {
    std::iter::once(reference.root()).chain(reference.nested().iter().copied())
}

/// Goes from table to table along a reference.
fn follow(ir: &Ir, table: Op, reference: SymbolRefAttr, mut lookup: impl FnMut(Op, Str) -> Option<Op>) -> Option<Op> {
    let mut current = table;
    for name in path_of(reference) {
        if !current.has_trait::<SymbolTable>(ir) {
            return None;
        }
        current = lookup(current, name)?;
    }
    Some(current)
}
