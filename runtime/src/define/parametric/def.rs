//! The definition of a dialect's type or attribute.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::hash::{Hash, Hasher};

use super::ParamDef;
use crate::constraints::Starts;
use crate::syntax::{Parser, Printer};
use crate::values::dialect_set::DialectSet;
use crate::{Attribute, Result, Type};

/// Reads the parameters from the text after the mnemonic. An attribute is also given its type, if
/// that was written after it or is known from where it stands.
#[doc(hidden)]
pub type ParseHook = dyn Fn(&mut Parser<'_>, Option<Type>) -> Result<Vec<Attribute>> + Sync;

/// Writes the text after the mnemonic.
#[doc(hidden)]
pub type PrintHook = dyn Fn(&mut Printer, &[Attribute]) + Sync;

/// Checks the parameters. The caller fills in an unknown location.
#[doc(hidden)]
pub type VerifyHook = dyn Fn(&[Attribute]) -> Result<()> + Sync;

/// Suggests a name under which the printer defines an instance once, at the top of the file.
#[doc(hidden)]
pub type AliasHook = dyn Fn(&[Attribute]) -> Option<String> + Sync;

/// Gives what to use in place of an instance, if anything. A type counts as the attribute that holds it.
#[doc(hidden)]
pub type NormalizeHook = dyn Fn(&[Attribute]) -> Option<Attribute> + Sync;

/// The definition of a dialect's type or attribute, whose instances differ in their parameters.
///
/// Two definitions are equal only if they have the same address.
pub struct ParametricDef {
    /// The name before the dot.
    pub dialect: &'static str,
    /// The name after the dot. If it ends in a dot itself, the text of the parameters goes on with it.
    pub mnemonic: &'static str,
    /// The doc comment.
    pub docs: &'static str,
    /// What diagnostics say that an instance is, if not its name.
    pub summary: Option<&'static str>,
    /// The parameters, in the order in which instances hold them.
    pub params: &'static [ParamDef],
    /// The format of the text after the mnemonic, unless the parser and printer are written by hand.
    pub format: Option<&'static str>,
    /// For a typed attribute, the position of the parameter that holds its type.
    pub self_type: Option<usize>,
    /// Whether IRDL says all there is to say: the text lists the parameters, and only their constraints are checked.
    pub is_like_irdl: bool,
    /// Whether the format spells the attribute's type, which otherwise follows the attribute.
    #[doc(hidden)]
    pub spells_self_type: bool,
    /// How the text after the mnemonic may begin.
    #[doc(hidden)]
    pub starts: Starts,
    /// The parser.
    #[doc(hidden)]
    pub parse: &'static ParseHook,
    /// The printer.
    #[doc(hidden)]
    pub print: &'static PrintHook,
    /// The verifier.
    #[doc(hidden)]
    pub verify: &'static VerifyHook,
    /// The namer of aliases, if instances may have one.
    #[doc(hidden)]
    pub alias: Option<&'static AliasHook>,
    /// The normalizer, if some instances stand for others.
    #[doc(hidden)]
    pub normalize: Option<&'static NormalizeHook>,
    /// How instances implement each of their interfaces.
    #[doc(hidden)]
    pub models: &'static [crate::interface::Model],
}

impl ParametricDef {
    /// Why there is no instance with `params`, if there is none.
    pub(crate) fn fault(&self, params: &[Attribute]) -> Option<String> {
        if params.len() != self.params.len() {
            return Some(format!("expected {} parameters, but got {}", self.params.len(), params.len()));
        }
        (self.verify)(params).err().map(|error| error.message().into())
    }

    /// What to use in place of the instance with `params`, if anything.
    #[inline]
    pub(crate) fn normal_form(&self, params: &[Attribute]) -> Option<Attribute> {
        self.run_normalizer(self.normalize?, params)
    }

    /// A normalizer may make an instance that is already normal, and a verifier the one that it checks. Such a call finds
    /// its own parameters among those in progress, and ends the recursion.
    fn run_normalizer(&self, normalize: &NormalizeHook, params: &[Attribute]) -> Option<Attribute> {
        thread_local!(static IN_PROGRESS: RefCell<Vec<(usize, Vec<Attribute>)>> = const { RefCell::new(Vec::new()) });
        struct Finish;
        impl Drop for Finish {
            fn drop(&mut self) {
                IN_PROGRESS.with_borrow_mut(Vec::pop);
            }
        }

        let instance = (std::ptr::from_ref(self).addr(), params.to_vec());
        if IN_PROGRESS.with_borrow(|all| all.contains(&instance)) {
            return None;
        }
        IN_PROGRESS.with_borrow_mut(|all| all.push(instance));
        let _finish = Finish;
        // An invalid instance is kept as it is, for the verifier to report.
        if self.fault(params).is_some() { None } else { crate::stack::grow(|| normalize(params)) }
    }

    /// A reference to this definition, for a constraint.
    pub(crate) fn to_ref(&'static self) -> ParametricRef {
        let Self { dialect, mnemonic, starts, .. } = *self;
        ParametricRef { dialect, mnemonic, starts, find: Box::leak(Box::new(move || self)) }
    }

    /// What a context needs to read the instance with `params`, which is being interned.
    pub(crate) fn dialects_needed(&self, params: &[Attribute]) -> DialectSet {
        thread_local!(static IS_VERIFYING: Cell<bool> = const { Cell::new(false) });
        // A verifier may intern the very instance that it checks, as when it shows it in a message.
        if IS_VERIFYING.replace(true) {
            return DialectSet::UNCERTAIN;
        }
        let is_valid = self.fault(params).is_none();
        IS_VERIFYING.set(false);
        if is_valid { DialectSet::of(self.dialect) } else { DialectSet::UNCERTAIN }
    }

    /// What stands in for a definition that does not compile.
    #[doc(hidden)]
    pub const fn stub(mnemonic: &'static str) -> Self {
        Self {
            dialect: "",
            mnemonic,
            docs: "",
            summary: None,
            params: &[],
            format: None,
            self_type: None,
            is_like_irdl: false,
            spells_self_type: false,
            starts: Starts::EMPTY,
            parse: &|_, _| Ok(Vec::new()),
            print: &|_, _| {},
            verify: &|_| Ok(()),
            alias: None,
            normalize: None,
            models: &[],
        }
    }
}

impl PartialEq for ParametricDef {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for ParametricDef {}

impl Hash for ParametricDef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl fmt::Debug for ParametricDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.dialect, self.mnemonic)
    }
}

/// Names a [`ParametricDef`] without evaluating it, so that a definition can hold instances of itself.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct ParametricRef {
    /// The name before the dot.
    pub dialect: &'static str,
    /// The name after the dot.
    pub mnemonic: &'static str,
    /// How the text after the mnemonic may begin.
    #[doc(hidden)]
    pub starts: Starts,
    /// Finds the definition.
    pub find: &'static (dyn Fn() -> &'static ParametricDef + Sync),
}

impl ParametricRef {
    /// The definition.
    pub fn def(self) -> &'static ParametricDef {
        (self.find)()
    }
}

impl fmt::Debug for ParametricRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.dialect, self.mnemonic)
    }
}
