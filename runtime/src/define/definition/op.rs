//! The descriptor of an op, and the traits of typed handles.

use std::fmt;
use std::ops::Deref;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use super::field_sets::{FieldSets, Outline};
use super::hooks::Hooks;
use super::layout::Layout;
use super::{FieldDef, OpName, Provided, TraitDef};
use crate::format::DirectiveDef;
use crate::interface::Model;
use crate::{Ir, Op};

/// The handle that `#[op]` makes of a struct.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an op",
    label = "name a struct that is declared with `#[op]`"
)]
pub trait TypedOp: Copy + Deref<Target = Op> + 'static {
    /// The name that every op of this kind has.
    const NAME: OpName;

    #[doc(hidden)]
    const SHAPE: &'static OpShape;

    #[doc(hidden)]
    const TRAITS: &'static [&'static TraitDef];

    #[doc(hidden)]
    fn describe() -> OpDef;

    #[doc(hidden)]
    fn from_op_unchecked(op: Op) -> Self;
}

impl<O: TypedOp> From<O> for Op {
    #[inline]
    fn from(op: O) -> Self {
        *op
    }
}

/// What [`Op::cast`] can turn an op into: a typed handle, or an interface written `dyn Interface`.
#[diagnostic::on_unimplemented(
    message = "an op cannot be cast to `{Self}`",
    label = "name an op, or an op interface as `dyn Interface`"
)]
pub trait Cast {
    /// The result of the cast.
    type Output: Copy + Deref<Target = Op>;

    /// Views `op`, if it is one.
    fn cast(op: Op, ir: &Ir) -> Option<Self::Output>;
}

#[diagnostic::do_not_recommend]
impl<O: TypedOp> Cast for O {
    type Output = O;

    #[inline]
    fn cast(op: Op, ir: &Ir) -> Option<O> {
        if op.name(ir) == O::NAME { Some(O::from_op_unchecked(op)) } else { None }
    }
}

/// An op's name and fields: the part of a definition that the traits of other ops may refer to.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct OpShape {
    pub(crate) dialect: &'static str,
    pub(crate) mnemonic: &'static str,
    pub(crate) fields: &'static [FieldDef],
    pub(crate) sets: FieldSets,
}

impl OpShape {
    #[doc(hidden)]
    pub const fn new(dialect: &'static str, mnemonic: &'static str, fields: &'static [FieldDef]) -> Self {
        Self { dialect, mnemonic, fields, sets: FieldSets::new(fields) }
    }

    pub(super) const fn outline(&self) -> Outline<'static> {
        Outline { fields: self.fields, sets: self.sets }
    }

    /// Whether this describes the ops called `name`.
    #[inline]
    pub fn is(&self, name: OpName) -> bool {
        self.mnemonic == name.mnemonic() && self.dialect == name.dialect()
    }
}

/// Writes `dialect.mnemonic`.
impl fmt::Display for OpShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.dialect, self.mnemonic)
    }
}

/// The whole definition of an op. [`OpName`] points to one, and answers questions about it.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct OpDef {
    pub(crate) shape: OpShape,
    /// The name of the typed handle. A run-time op has none.
    pub(crate) type_name: Option<&'static str>,
    pub(crate) docs: &'static str,
    /// The declared traits, without the traits that they imply.
    pub(crate) traits: &'static [&'static TraitDef],
    pub(crate) models: &'static [Model],
    /// What the probes for the standard interfaces found.
    pub(crate) probed: &'static [&'static Model],
    /// The models that come with each trait.
    pub(crate) provided: &'static [&'static Provided],
    pub(crate) format: Option<&'static str>,
    /// One for each use of `custom<..>` in the format.
    pub(crate) directives: &'static [DirectiveDef],
    pub(crate) hooks: Hooks,
    /// What the printer calls the first result.
    pub(crate) result_name: Option<&'static str>,
    /// The dialect whose prefix may be left out in the op's regions.
    pub(crate) default_dialect: Option<&'static str>,
    pub(crate) is_registered: bool,
    /// Whether the generic form writes inherent attributes among the others, and the verifier gives IRDL's messages.
    pub(crate) is_like_irdl: bool,
}

/// Where the definition of an op lives. It is put together on first use, which spares the compiler evaluating it.
#[doc(hidden)]
#[expect(missing_debug_implementations, reason = "only generated code holds one")]
pub struct OpSlot {
    pub(super) describe: fn() -> OpDef,
    /// These are boxed because a tool has hundreds of slots, and each page of them is paid for at start-up.
    pub(super) def: OnceLock<Box<OpDef>>,
    pub(super) layout: OnceLock<Box<Layout>>,
    /// For an op that was defined at run time, the slot with the next revision of its definition. The first slot holds
    /// no definition, so that reading a compiled one takes no test for revisions.
    pub(super) next: OnceLock<&'static OpSlot>,
    /// Whether an op has been made from a run-time definition.
    pub(super) is_used: AtomicBool,
}

impl OpSlot {
    pub const fn new(describe: fn() -> OpDef) -> Self {
        // The compiler evaluates these blocks once, and not for each op.
        Self {
            describe,
            def: const { OnceLock::new() },
            layout: const { OnceLock::new() },
            next: const { OnceLock::new() },
            is_used: const { AtomicBool::new(false) },
        }
    }

    /// A slot that lives until the process ends, and holds `def` if there is one.
    pub(super) fn leak(def: Option<OpDef>) -> &'static Self {
        let empty = Self::new(|| unreachable!("only a compiled op describes itself"));
        Box::leak(Box::new(Self { def: def.map(Box::new).map(OnceLock::from).unwrap_or_default(), ..empty }))
    }

    pub(super) fn latest(&'static self) -> &'static Self {
        let mut slot = self;
        while let Some(next) = slot.next.get() {
            slot = next;
        }
        slot
    }
}

#[doc(hidden)]
#[expect(clippy::return_self_not_must_use, reason = "only generated code calls these")]
impl OpDef {
    pub const fn new(shape: &OpShape, docs: &'static str, traits: &'static [&'static TraitDef], hooks: Hooks) -> Self {
        Self {
            shape: *shape,
            type_name: None,
            docs,
            traits,
            models: &[],
            probed: &[],
            provided: &[],
            format: None,
            directives: &[],
            hooks,
            result_name: None,
            default_dialect: None,
            is_registered: true,
            is_like_irdl: false,
        }
    }

    pub const fn of<O: TypedOp>(
        type_name: &'static str,
        docs: &'static str,
        hooks: Hooks,
        probed: &'static [&'static Model],
        provided: &'static [&'static Provided],
    ) -> Self {
        Self { type_name: Some(type_name), probed, provided, ..Self::new(O::SHAPE, docs, O::TRAITS, hooks) }
    }

    pub const fn with_models(self, models: &'static [Model]) -> Self {
        Self { models, ..self }
    }

    pub const fn with_format(mut self, format: &'static str) -> Self {
        // A member's own syntax takes the place of its family's format.
        if self.hooks.syntax.is_none() {
            self.format = Some(format);
        }
        self
    }

    pub const fn with_directives(mut self, directives: &'static [DirectiveDef]) -> Self {
        if self.format.is_some() {
            self.directives = directives;
        }
        self
    }

    #[doc(hidden)]
    pub const fn with_result_name(mut self, name: &'static str) -> Self {
        self.result_name = Some(name);
        self
    }

    #[doc(hidden)]
    pub const fn with_default_dialect(mut self, dialect: &'static str) -> Self {
        self.default_dialect = Some(dialect);
        self
    }
}

impl fmt::Debug for OpDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "OpDef({})", self.shape)
    }
}
