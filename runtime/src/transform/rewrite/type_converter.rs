//! Changing types during a conversion.

use std::fmt;

use super::Rewriter;
use crate::builtin::UnrealizedConversionCastOp;
use crate::interfaces::{Callable, FunctionLike};
use crate::types::{FunctionType, TypeView};
use crate::{Block, Builder, InsertPoint, Ir, Op, Region, Type, Value};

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

type Rule = dyn Fn(Type, &TypeConverter) -> Option<Type> + Send + Sync;
type Cast = dyn Fn(&mut Builder<'_>, Value, Type) -> Option<Value> + Send + Sync;

impl TypeConverter {
    /// A converter that keeps every type.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule for the types that are a `V`. The rule gets the converter, for nested types, and may decline with
    /// `None`. Later rules take precedence.
    #[must_use]
    pub fn rule<V: TypeView>(mut self, rule: impl Fn(V, &Self) -> Option<Type> + Send + Sync + 'static) -> Self {
        self.rules.push(Box::new(move |ty, converter| rule(ty.cast()?, converter)));
        self
    }

    /// Adds a materialization, which casts a value where converted and unconverted ops still meet at the end.
    ///
    /// Later ones take precedence. If all decline with `None`, a `builtin.unrealized_conversion_cast` stays.
    #[must_use]
    pub fn cast(
        mut self,
        cast: impl Fn(&mut Builder<'_>, Value, Type) -> Option<Value> + Send + Sync + 'static,
    ) -> Self {
        self.casts.push(Box::new(cast));
        self
    }

    /// The type that takes the place of `ty`.
    pub fn convert(&self, ty: Type) -> Type {
        self.rules.iter().rev().find_map(|rule| rule(ty, self)).unwrap_or(ty)
    }

    /// A signature with its inputs and results converted.
    pub fn convert_signature(&self, signature: FunctionType) -> FunctionType {
        let convert = |types: &[Type]| types.iter().map(|&ty| self.convert(ty)).collect::<Vec<_>>();
        FunctionType::new(&convert(signature.inputs()), &convert(signature.results()))
    }

    /// Whether `ty` stays as it is.
    pub fn is_legal(&self, ty: Type) -> bool {
        self.convert(ty) == ty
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

    pub(crate) fn materialize(&self, builder: &mut Builder<'_>, value: Value, ty: Type) -> Option<Value> {
        self.casts.iter().rev().find_map(|cast| cast(builder, value, ty))
    }
}

impl fmt::Debug for TypeConverter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TypeConverter").field("rules", &self.rules.len()).finish_non_exhaustive()
    }
}

fn cast(builder: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    builder.create_value(UnrealizedConversionCastOp::build([value]).returning([ty]))
}

/// For the patterns of a [`Conversion`](crate::convert::Conversion). Elsewhere, every type converts to itself.
impl<'a> Rewriter<'a> {
    /// The type converter of the conversion, if it has one.
    pub fn type_converter(&self) -> Option<&'a TypeConverter> {
        self.types
    }

    /// The type that takes the place of `ty`.
    pub fn convert_type(&self, ty: Type) -> Type {
        self.types.map_or(ty, |types| types.convert(ty))
    }

    /// `value` in its converted type. This may create a cast, so call it only once the pattern has matched.
    pub fn converted(&mut self, value: Value) -> Value {
        let ty = self.convert_type(value.ty(self));
        if ty == value.ty(self) {
            return value;
        }
        if let Some(earlier) = value.defined_by::<UnrealizedConversionCastOp>(self)
            && let &[source] = earlier.operands(self)
            && earlier.results(self).len() == 1
            && source.ty(self) == ty
        {
            return source;
        }
        cast(self, value, ty)
    }

    /// Each operand of `op`, [converted](Self::converted).
    pub fn converted_operands(&mut self, op: impl super::Root) -> Vec<Value> {
        op.into_op().operands(self).to_vec().into_iter().map(|operand| self.converted(operand)).collect()
    }

    /// Converts the argument types of each block in `region`. Their users get the old types through casts.
    pub fn convert_arguments(&mut self, region: Region) {
        for block in region.blocks(self).collect::<Vec<_>>() {
            for argument in block.arguments(self).to_vec().into_iter().rev() {
                self.convert_argument(block, argument);
            }
        }
    }

    fn convert_argument(&mut self, block: Block, argument: Value) {
        let old = argument.ty(self);
        let location = argument.location(self);
        let new = self.convert_type(old);
        if new != old {
            self.set_type(argument, new);
            let as_before = cast(self.at(InsertPoint::Start(block)).locate(location), argument, old);
            self.replace_uses_if(argument, as_before, |ir, usage| as_before.defining_op(ir) != Some(usage.op));
        }
    }

    /// Casts each of `values` to the type of the result of `op` that it replaces.
    pub(super) fn cast_back(&mut self, op: Op, values: &mut [Value]) {
        for (value, result) in values.iter_mut().zip(op.results(self).to_vec()) {
            let ty = result.ty(self);
            if ty != value.ty(self) && !result.is_unused(self) {
                let point = match value.defining_op(self) {
                    Some(definition) => InsertPoint::After(definition),
                    None => value.block(self).map_or(InsertPoint::Before(op), InsertPoint::Start),
                };
                *value = cast(&mut self.at(point), *value, ty);
            }
        }
    }
}
