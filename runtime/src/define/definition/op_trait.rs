//! Op traits: open, composable properties of ops.

use std::any::Any;
use std::fmt;

use super::{OpShape, Relation, Rule, TypedOp, Verifier};
use crate::interface::{InterfaceDef, Model};

/// A property that an op can list under `traits`. Derive it on a marker type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an op trait",
    label = "expected a type that derives `OpTrait`",
    note = "an interface goes under `interfaces = [..]`, without `dyn`"
)]
pub trait OpTrait: 'static {
    /// The identity of the trait, which does not depend on its parameters.
    const ID: TraitId;

    /// The trait as data.
    const DEF: &'static TraitDef;

    #[doc(hidden)]
    type Key;

    #[doc(hidden)]
    type Implied;
}

/// Holds if the op `O` implements what the trait `requires`. The derive of [`OpTrait`] implements it.
pub trait AppliesTo<O>: OpTrait {
    #[doc(hidden)]
    const PROVIDED: &'static Provided;
}

/// The models that a trait gives to one op.
#[doc(hidden)]
#[expect(missing_debug_implementations, reason = "only generated code holds one")]
pub struct Provided {
    pub models: &'static [Model],
    pub implied: &'static [&'static Provided],
}

/// The identity of a trait.
#[derive(Clone, Copy, Debug, Eq)]
pub struct TraitId {
    pub(crate) key: u64,
    pub(crate) name: &'static str,
}

impl TraitId {
    #[doc(hidden)]
    pub const fn new(key: u64, name: &'static str) -> Self {
        Self { key, name }
    }

    const fn filter_bit(self) -> u128 {
        1 << (self.key % u128::BITS as u64)
    }

    /// The name of the trait's type, without parameters.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

impl PartialEq for TraitId {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

/// A trait as data, with its parameters filled in.
#[derive(Clone, Copy)]
pub struct TraitDef {
    pub(crate) id: TraitId,
    pub(crate) args: &'static [Arg],
    pub(crate) implies: &'static [&'static TraitDef],
    pub(crate) conflicts: &'static [TraitId],
    pub(crate) rules: &'static [Rule],
    pub(crate) relation: Option<Relation>,
    /// The interfaces that the trait provides to any op.
    pub(crate) models: &'static [Model],
    /// The interfaces that the trait provides only to an op with a typed handle.
    pub(crate) typed_interfaces: &'static [&'static InterfaceDef],
    pub(crate) fact: Option<&'static (dyn Any + Sync)>,
    /// Whether `verify` runs before the fields' constraints are checked.
    pub(crate) is_structural: bool,
    pub(crate) verify: Option<&'static Verifier>,
    pub(crate) verify_regions: Option<&'static Verifier>,
    pub(super) closure: Closure,
}

/// What holds for a trait together with all that it implies. It lets the compiler skip most checks of most ops.
#[derive(Clone, Copy)]
pub(super) struct Closure {
    /// A Bloom filter of the traits.
    pub(super) members: u128,
    /// A Bloom filter of the traits that they conflict with.
    pub(super) conflicts: u128,
    pub(super) has_rules: bool,
    pub(super) has_relations: bool,
}

impl TraitDef {
    /// Which trait this is.
    pub const fn id(&self) -> TraitId {
        self.id
    }

    /// How the trait ties types together, if it does.
    pub const fn relation(&self) -> Option<Relation> {
        self.relation
    }

    /// The ops and fields that the trait names.
    pub fn args(&self) -> impl Iterator<Item = Arg> + Clone + use<> {
        self.args.iter().copied().filter(|arg| !matches!(arg, Arg::None))
    }

    /// The traits that come with this one.
    pub fn implies(&self) -> &'static [&'static TraitDef] {
        self.implies
    }

    /// The name and the parameters of this trait of the ops called `owner`.
    pub(crate) fn spelling(&self, owner: super::OpName, name_op: impl Fn(&OpShape) -> String) -> String {
        let field = |index: usize| owner.fields()[index].name.to_owned();
        let args: Vec<String> =
            self.args().filter_map(|arg| arg.op().map(&name_op).or(arg.field().map(field))).collect();
        if args.is_empty() { self.id.name.into() } else { format!("{}<{}>", self.id.name, args.join(", ")) }
    }

    /// This trait, if it is the one with `id`, or else the first such trait that it implies.
    pub(crate) const fn find(&self, id: TraitId) -> Option<&Self> {
        if self.id.key == id.key { Some(self) } else { Self::find_in(self.implies, id) }
    }

    pub(crate) const fn find_in<'a>(mut traits: &[&'a Self], id: TraitId) -> Option<&'a Self> {
        while let [first, rest @ ..] = traits {
            if let Some(found) = first.find(id) {
                return Some(found);
            }
            traits = rest;
        }
        None
    }
}

/// Declares the plain setters among those that the derive calls, one for each of its options.
macro_rules! setters {
    ($($setter:ident($field:ident: $ty:ty) = $value:expr;)*) => {$(
        #[must_use]
        pub const fn $setter(self, $field: $ty) -> Self {
            Self { $field: $value, ..self }
        }
    )*};
}

#[doc(hidden)]
impl TraitDef {
    pub const fn new(id: TraitId) -> Self {
        Self {
            id,
            args: &[],
            implies: &[],
            conflicts: &[],
            rules: &[],
            relation: None,
            models: &[],
            typed_interfaces: &[],
            fact: None,
            is_structural: false,
            verify: None,
            verify_regions: None,
            closure: Closure { members: id.filter_bit(), conflicts: 0, has_rules: false, has_relations: false },
        }
    }

    #[must_use]
    pub const fn with_implies(mut self, implies: &'static [&'static TraitDef]) -> Self {
        each!(implied in implies => {
            self.closure.members |= implied.closure.members;
            self.closure.conflicts |= implied.closure.conflicts;
            self.closure.has_rules |= implied.closure.has_rules;
            self.closure.has_relations |= implied.closure.has_relations;
        });
        Self { implies, ..self }
    }

    #[must_use]
    pub const fn with_conflicts(mut self, conflicts: &'static [TraitId]) -> Self {
        each!(id in conflicts => self.closure.conflicts |= id.filter_bit());
        Self { conflicts, ..self }
    }

    #[must_use]
    pub const fn with_rules(mut self, rules: &'static [Rule]) -> Self {
        self.closure.has_rules |= !rules.is_empty();
        Self { rules, ..self }
    }

    #[must_use]
    pub const fn with_relation(mut self, relation: Relation) -> Self {
        self.closure.has_relations = true;
        Self { relation: Some(relation), ..self }
    }

    setters! {
        with_args(args: &'static [Arg]) = args;
        with_models(models: &'static [Model]) = models;
        with_typed_interfaces(typed_interfaces: &'static [&'static InterfaceDef]) = typed_interfaces;
        with_fact(fact: &'static (dyn Any + Sync)) = Some(fact);
        with_structural(is_structural: bool) = is_structural;
        with_verify(verify: &'static Verifier) = Some(verify);
        with_verify_regions(verify_regions: &'static Verifier) = Some(verify_regions);
    }
}

impl fmt::Debug for TraitDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id.name)
    }
}

/// A parameter of a trait, as data.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Arg {
    /// A parameter that was left out.
    None,
    /// An op.
    Op(&'static OpShape),
    /// A field of the op that has the trait, by its position.
    Field(usize),
}

impl Arg {
    /// The position of the field, if this is one.
    pub const fn field(self) -> Option<usize> {
        if let Self::Field(index) = self { Some(index) } else { None }
    }

    /// The op, if this is one.
    pub const fn op(self) -> Option<&'static OpShape> {
        if let Self::Op(shape) = self { Some(shape) } else { None }
    }
}

/// The bound of a trait's parameter that names an op. `()` is the parameter left out.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an op",
    label = "name a struct that is declared with `#[op]`"
)]
pub trait OpArg: 'static {
    /// The parameter as data.
    const ARG: Arg;
}

#[diagnostic::do_not_recommend]
impl<O: TypedOp> OpArg for O {
    const ARG: Arg = Arg::Op(O::SHAPE);
}

#[diagnostic::do_not_recommend]
impl OpArg for () {
    const ARG: Arg = Arg::None;
}

/// The bound of a trait's parameter that names a field, as in `MemRead<source>`. `()` is the parameter left out.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a field", label = "name a field of the op, in lower case")]
pub trait FieldArg: 'static {
    /// The parameter as data.
    const ARG: Arg;
}

/// What `#[op]` puts in place of a field's name among the parameters of a trait.
#[derive(Debug)]
pub struct Field<const INDEX: usize>;

#[diagnostic::do_not_recommend]
impl<const INDEX: usize> FieldArg for Field<INDEX> {
    const ARG: Arg = Arg::Field(INDEX);
}

#[diagnostic::do_not_recommend]
impl FieldArg for () {
    const ARG: Arg = Arg::None;
}
