//! What the patterns of a conversion do with values whose types change.

use smallvec::{SmallVec, smallvec};

use super::replacement::Values;
use super::{Rewriter, TypeConverter};
use crate::builtin::UnrealizedConversionCastOp;
use crate::{Block, Builder, Diagnostic, InsertPoint, Op, Region, Type, Value};

fn cast(builder: &mut Builder<'_>, values: &[Value], ty: Type) -> Value {
    builder.create_value(UnrealizedConversionCastOp::build(values).returning([ty]))
}

/// For the patterns of a [`Conversion`](crate::convert::Conversion). Elsewhere, every type converts to itself.
impl<'a> Rewriter<'a> {
    /// The type converter of the conversion, if it has one.
    pub fn type_converter(&self) -> Option<&'a TypeConverter> {
        self.types
    }

    /// The type that takes the place of `ty`. See [`TypeConverter::convert`].
    pub fn convert_type(&self, ty: Type) -> Type {
        self.types.map_or(ty, |types| types.convert(ty))
    }

    pub(super) fn type_parts(&self, ty: Type) -> SmallVec<[Type; 2]> {
        self.types.map_or_else(|| smallvec![ty], |types| types.parts(ty).collect())
    }

    /// `value` in its converted type. This may create a cast, so call it only once the pattern has matched.
    ///
    /// The conversion fails if the value has several [parts](Self::converted_parts), or none.
    pub fn converted(&mut self, value: Value) -> Value {
        let parts = self.parts_of(value);
        if let [only] = parts[..] {
            return only;
        }
        let message = format!("'{}' converts to {} values, so it needs `converted_parts`", value.ty(self), parts.len());
        let error = Diagnostic::error(self.location(), message);
        self.fail::<()>(error);
        value
    }

    /// The values that take the place of `value`: one for each of the [parts](TypeConverter::parts) of its type.
    /// This may create a cast, so call it only once the pattern has matched.
    pub fn converted_parts(&mut self, value: Value) -> Vec<Value> {
        self.parts_of(value).into_vec()
    }

    fn parts_of(&mut self, value: Value) -> Values {
        let types = self.type_parts(value.ty(self));
        if types.is_empty() {
            return Values::new();
        }
        if types[..] == [value.ty(self)] {
            return smallvec![value];
        }
        if let Some(earlier) = value.defined_by::<UnrealizedConversionCastOp>(self)
            && earlier.results(self).len() == 1
            && earlier.operand_types(self).eq(types.iter().copied())
        {
            return earlier.operands(self).into();
        }
        let split = self.create(UnrealizedConversionCastOp::build([value]).returning(&types[..]));
        split.results(self).into()
    }

    /// The [parts](Self::converted_parts) of each operand of `op`, in one list.
    pub fn converted_operands(&mut self, op: impl super::Root) -> Vec<Value> {
        op.into_op().operands(self).to_vec().into_iter().flat_map(|operand| self.parts_of(operand)).collect()
    }

    /// Converts the argument types of each block in `region`. Their users get the old types through casts.
    pub fn convert_arguments(&mut self, region: Region) {
        for block in region.blocks(self).collect::<Vec<_>>() {
            if block.argument_types(self).any(|ty| self.type_parts(ty).len() != 1) {
                self.split_arguments(block);
                continue;
            }
            for argument in block.arguments(self).to_vec().into_iter().rev() {
                self.retype_argument(block, argument);
            }
        }
    }

    fn retype_argument(&mut self, block: Block, argument: Value) {
        let old = argument.ty(self);
        let location = argument.location(self);
        let new = self.convert_type(old);
        if new != old {
            self.set_type(argument, new);
            let as_before = cast(self.at(InsertPoint::Start(block)).locate(location), &[argument], old);
            self.replace_uses_if(argument, as_before, |ir, usage| as_before.defining_op(ir) != Some(usage.op));
        }
    }

    /// Appends the parts of every argument and then erases the old ones. Inserting each would take quadratic time.
    fn split_arguments(&mut self, block: Block) {
        let wholes = block.arguments(self).to_vec();
        for &whole in &wholes {
            let ty = whole.ty(self);
            let location = whole.location(self);
            let types = self.type_parts(ty);
            let parts: Values = types.iter().map(|&part| self.add_argument(block, part, location)).collect();
            let joined = match types[..] == [ty] {
                true => parts[0],
                false => cast(self.at(InsertPoint::Start(block)).locate(location), &parts, ty),
            };
            self.replace_all_uses(whole, joined);
        }
        self.erase_arguments(block, |index| index < wholes.len());
    }

    /// One value for each result of `op`, of that result's type. `values` has one value for each result, or the
    /// parts of each.
    pub(super) fn cast_back(&mut self, op: Op, mut values: Values) -> Values {
        if self.types_of(&values).eq(op.result_types(self)) {
            return values;
        }
        let counts: SmallVec<[usize; 2]> = op.result_types(self).map(|ty| self.type_parts(ty).len()).collect();
        if counts.iter().any(|&count| count != 1) && counts.iter().sum::<usize>() == values.len() {
            return self.join_parts(op, &values, &counts);
        }
        for (value, result) in values.iter_mut().zip(op.results(self).to_vec()) {
            let ty = result.ty(self);
            if ty != value.ty(self) && !result.is_unused(self) {
                let point = match value.defining_op(self) {
                    Some(definition) => InsertPoint::After(definition),
                    None => value.block(self).map_or(InsertPoint::Before(op), InsertPoint::Start),
                };
                *value = cast(&mut self.at(point), &[*value], ty);
            }
        }
        values
    }

    fn join_parts(&mut self, op: Op, mut values: &[Value], counts: &[usize]) -> Values {
        // A pattern may have created some parts after the op that they replace.
        let mut last = op;
        for definition in values.iter().filter_map(|value| value.defining_op(self)) {
            if definition.block(self) == op.block(self) && last.is_before(self, definition) {
                last = definition;
            }
        }
        let mut wholes = Values::new();
        for (result, &count) in op.results(self).to_vec().into_iter().zip(counts) {
            let (parts, rest) = values.split_at(count);
            values = rest;
            let ty = result.ty(self);
            wholes.push(match *parts {
                [only] if only.ty(self) == ty => only,
                _ => cast(&mut self.at(InsertPoint::After(last)), parts, ty),
            });
        }
        wholes
    }
}
