//! The rules by which a conversion changes types.

use std::fmt;

use smallvec::{SmallVec, smallvec};

use crate::interfaces::{Callable, FunctionLike};
use crate::types::{FunctionType, TypeView};
use crate::{Builder, Ir, Op, Type, Value};

/// Says which type takes the place of which in a [`Conversion`](crate::convert::Conversion).
///
/// ```
/// use opdef::Type;
/// use opdef::convert::TypeConverter;
///
/// let types = TypeConverter::new().rule(|ty: Type, _| (ty == Type::INDEX).then_some(Type::I64));
/// assert_eq!(types.convert(Type::INDEX), Type::I64);
/// assert!(types.is_legal(Type::F32));
/// ```
#[derive(Default)]
pub struct TypeConverter {
    rules: Vec<Box<Rule>>,
    casts: Vec<Box<Cast>>,
}

type Types = SmallVec<[Type; 2]>;
type Rule = dyn Fn(Type, &TypeConverter) -> Option<Types> + Send + Sync;
type Cast = dyn Fn(&mut Builder<'_>, &[Value], &[Type]) -> Option<Vec<Value>> + Send + Sync;

impl TypeConverter {
    /// A converter that keeps every type.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule for the types that are a `V`. The rule gets the converter, for nested types, and may decline with
    /// `None`. Later rules take precedence.
    #[must_use]
    pub fn rule<V: TypeView>(mut self, rule: impl Fn(V, &Self) -> Option<Type> + Send + Sync + 'static) -> Self {
        self.rules.push(Box::new(move |ty, converter| Some(smallvec![rule(ty.cast()?, converter)?])));
        self
    }

    /// Like [`TypeConverter::rule`], for types that become several types, or none: their *parts*.
    ///
    /// ```
    /// use opdef::Type;
    /// use opdef::convert::TypeConverter;
    ///
    /// let types = TypeConverter::new().parts_rule(|ty: Type, _| (ty == Type::I64).then(|| vec![Type::I32; 2]));
    /// assert!(types.parts(Type::I64).eq([Type::I32, Type::I32]));
    /// ```
    #[must_use]
    pub fn parts_rule<V: TypeView>(
        mut self,
        rule: impl Fn(V, &Self) -> Option<Vec<Type>> + Send + Sync + 'static,
    ) -> Self {
        self.rules.push(Box::new(move |ty, converter| rule(ty.cast()?, converter).map(Types::from_vec)));
        self
    }

    /// Adds a materialization, which casts a value where converted and unconverted ops still meet at the end.
    ///
    /// Later ones take precedence. If all decline with `None`, a `builtin.unrealized_conversion_cast` stays.
    #[must_use]
    pub fn cast(self, cast: impl Fn(&mut Builder<'_>, Value, Type) -> Option<Value> + Send + Sync + 'static) -> Self {
        self.parts_cast(move |builder, values, types| match (values, types) {
            (&[value], &[ty]) => Some(vec![cast(builder, value, ty)?]),
            _ => None,
        })
    }

    /// Like [`TypeConverter::cast`], from any number of values to one value of each given type. It joins parts into
    /// a whole, or splits a whole into its parts.
    #[must_use]
    pub fn parts_cast(
        mut self,
        cast: impl Fn(&mut Builder<'_>, &[Value], &[Type]) -> Option<Vec<Value>> + Send + Sync + 'static,
    ) -> Self {
        self.casts.push(Box::new(cast));
        self
    }

    /// The types that take the place of `ty`.
    pub fn parts(&self, ty: Type) -> impl ExactSizeIterator<Item = Type> + use<> {
        self.rules.iter().rev().find_map(|rule| rule(ty, self)).unwrap_or_else(|| smallvec![ty]).into_iter()
    }

    /// The one type that takes the place of `ty`. A type with several [parts](Self::parts), or none, has no such
    /// type and is returned as it is, which is not [legal](Self::is_legal).
    pub fn convert(&self, ty: Type) -> Type {
        let mut parts = self.parts(ty);
        match (parts.next(), parts.next()) {
            (Some(only), None) => only,
            _ => ty,
        }
    }

    /// A signature with its inputs and results converted.
    pub fn convert_signature(&self, signature: FunctionType) -> FunctionType {
        let convert = |types: &[Type]| types.iter().flat_map(|&ty| self.parts(ty)).collect::<Vec<_>>();
        FunctionType::new(&convert(signature.inputs()), &convert(signature.results()))
    }

    /// Whether `ty` stays as it is.
    pub fn is_legal(&self, ty: Type) -> bool {
        self.parts(ty).eq([ty])
    }

    /// Whether the types of the op's operands, results and block arguments, and a function's signature, all stay.
    pub fn has_legal_types(&self, ir: &Ir, op: impl Into<Op>) -> bool {
        let op = op.into();
        let signature = op.cast::<dyn FunctionLike>(ir).map(|function| function.signature(ir));
        if signature.is_some_and(|signature| self.convert_signature(signature) != signature) {
            return false;
        }
        let arguments =
            op.regions(ir).iter().flat_map(|region| region.blocks(ir)).flat_map(|block| block.arguments(ir));
        op.operands(ir).iter().chain(op.results(ir)).chain(arguments).all(|value| self.is_legal(value.ty(ir)))
    }

    pub(crate) fn materialize(
        &self,
        builder: &mut Builder<'_>,
        values: &[Value],
        types: &[Type],
    ) -> Option<Vec<Value>> {
        self.casts.iter().rev().find_map(|cast| cast(builder, values, types))
    }
}

impl fmt::Debug for TypeConverter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TypeConverter").field("rules", &self.rules.len()).finish_non_exhaustive()
    }
}
