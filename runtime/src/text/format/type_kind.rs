//! Reading a type that must be of one kind, as MLIR does where a constraint has a C++ class.

use crate::constraints::{TypeClass, TypeConstraint, TypeConstraintDef, TypeForm};
use crate::syntax::Parser;
use crate::{Diagnostic, Result, Type, TypeView};

/// The kinds that the parser tells apart, narrowest first, each with the name that a message gives it.
const KINDS: [(TypeClass, Option<&str>); 14] = [
    (TypeClass::INTEGER, Some("builtin.integer")),
    (TypeClass::INDEX, Some("builtin.index")),
    (TypeClass::NONE, Some("builtin.none")),
    (TypeClass::COMPLEX, Some("builtin.complex")),
    (TypeClass::TUPLE, Some("builtin.tuple")),
    (TypeClass::FUNCTION, Some("builtin.function")),
    (TypeClass::VECTOR, Some("builtin.vector")),
    (TypeClass::RANKED_TENSOR, Some("builtin.tensor")),
    (TypeClass::UNRANKED_TENSOR, Some("builtin.unranked_tensor")),
    (TypeClass::RANKED_MEMREF, Some("builtin.memref")),
    (TypeClass::UNRANKED_MEMREF, Some("builtin.unranked_memref")),
    (TypeClass::FLOAT, None),
    (TypeClass::TENSOR, None),
    (TypeClass::MEMREF, None),
];

impl Parser<'_> {
    /// A type of the kind that the constraint `C` is about, as in `p.type_of::<AnyMemRef>()`.
    ///
    /// The rest of the constraint, such as a rank or an element type, is left to the verifier.
    pub fn type_of<C: TypeConstraint>(&mut self) -> Result<C::View> {
        let start = self.offset();
        let ty = self.type_in(C::DEF, true)?;
        C::View::from_type(C::DEF.look_through(ty)).ok_or_else(|| self.wrong_kind(start, None, ty))
    }

    /// Unless `qualified`, a dialect's type may lack its dialect and mnemonic.
    #[inline]
    pub(crate) fn type_in(&mut self, constraint: &TypeConstraintDef, qualified: bool) -> Result<Type> {
        let start = self.offset();
        let ty = if qualified { self.ty()? } else { constraint.parse(self)? };
        if !constraint.kind_accepts(ty) {
            return Err(self.wrong_kind(start, None, ty));
        }
        let class = TypeClass::of(ty);
        if class != TypeClass::PARAMETRIC && constraint.possible.meets(class) {
            return Ok(ty);
        }
        if let Some(def) = constraint.parametric().filter(|&def| ty.params_of(def).is_none()) {
            return Err(self.wrong_kind(start, Some(&format!("{def:?}")), ty));
        }
        if is_union(constraint) {
            return Ok(ty);
        }
        match KINDS.iter().find(|(kind, _)| kind.or(constraint.possible) == *kind) {
            Some(&(kind, name)) if !kind.meets(class) => Err(self.wrong_kind(start, name, ty)),
            _ => Ok(ty),
        }
    }

    #[cold]
    fn wrong_kind(&self, start: usize, expected: Option<&str>, found: Type) -> Diagnostic {
        let detail = expected.map(|name| format!(": expected {name}, but found '{found}'")).unwrap_or_default();
        self.error_at(self.location_of(start), format_args!("invalid kind of type specified{detail}"))
    }
}

fn is_union(constraint: &TypeConstraintDef) -> bool {
    match constraint.form() {
        TypeForm::Variable(_, bound) => is_union(bound),
        form => matches!(form, TypeForm::AnyOf(_)),
    }
}
