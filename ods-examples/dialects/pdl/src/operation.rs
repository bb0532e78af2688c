//! The ops that a pattern matches or creates, and their results.

use opdef::definition::{Arity, FieldDef, Kind};
use opdef::prelude::*;

use crate::pattern::{is_directly_in, verify_is_bound};
use crate::{
    ApplyNativeRewriteOp, AttributeType, Entity, OperandOp, OperandsOp, OperationType, ReplaceOp, RewriteOp, TypeOp,
    TypeOrRange, TypesOp, ValueOrRange, ValueType,
};

/// Stands for an op to match or, in a rewrite, creates one.
///
/// A matched op has exactly the operands and results that are listed, and at least the attributes. Where there is
/// one range, it takes up what the others leave. Several ranges follow the op's segment sizes.
///
/// ```mlir
/// func.func @load(%base: !pdl.value, %indices: !pdl.range<value>, %type: !pdl.type) {
///   %true = pdl.attribute = true
///   %op = pdl.operation "my.load"(%base, %indices : !pdl.value, !pdl.range<value>)
///       {"volatile" = %true} -> (%type : !pdl.type)
///   return
/// }
/// ```
#[op(
    traits = [AttrSizedOperandSegments],
    format = "($opName^)? (`(` $operand_values^ `:` type($operand_values) `)`)?
        custom<NamedOperands>($attribute_values, $attributeValueNames)
        (`->` `(` $type_values^ `:` type($type_values) `)`)? attr-dict"
)]
pub struct OperationOp {
    /// The kind of op. Without it, any kind matches.
    #[name = "opName"]
    op_name: Option<Attr<StrAttr>>,
    /// The operands.
    operand_values: Variadic<Operand<ValueOrRange>>,
    /// The attributes.
    attribute_values: Variadic<Operand<AttributeType>>,
    /// The name of each attribute.
    #[name = "attributeValueNames"]
    attribute_names: Attr<StrArrayAttr>,
    /// The types of the results.
    type_values: Variadic<Operand<TypeOrRange>>,
    /// The handle.
    result: OpResult<OperationType>,
}

impl Verify for OperationOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let is_created = is_directly_in::<RewriteOp>(ir, *self);
        if is_created && self.op_name(ir).is_none() {
            return Err(self.error(ir, "must have an operation name when nested within a `pdl.rewrite`"));
        }
        let names = self.attribute_names(ir).len();
        let values = self.attribute_values(ir).len();
        if names != values {
            let message = format!(
                "expected the same number of attribute values and attribute names, got {names} names and {values} values"
            );
            return Err(self.error(ir, message));
        }
        let kind = self.op_name(ir).and_then(|name| ir.context().find_op(&name));
        if let Some(kind) =
            kind.filter(|&kind| is_created && !(kind.infers_result_types() && results(kind).next().is_some()))
            && let Some(doubt) = self.doubt_about_types(ir, kind)
        {
            let message = "must have inferable or constrained result types when nested within `pdl.rewrite`";
            return Err(self.error(ir, message).note(self.location(ir), doubt));
        }
        verify_is_bound(ir, *self)
    }
}

impl OperationOp {
    /// The op that this one, which a rewrite creates, replaces, if that exists earlier and so can lend its types.
    pub fn replaced_earlier_op(self, ir: &Ir) -> Option<Value> {
        let replacements = self.result(ir).uses(ir).filter(|it| it.index > 0 && it.op.is::<ReplaceOp>(ir));
        replacements.map(|it| it.op.operands(ir)[0]).find(|old| {
            old.defining_op(ir).is_none_or(|old| old.block(ir) != self.block(ir) || old.is_before(ir, *self))
        })
    }

    /// Why the result types of the op that this one creates might not be known.
    fn doubt_about_types(self, ir: &Ir, kind: OpName) -> Option<String> {
        if self.replaced_earlier_op(ir).is_some() {
            return None;
        }
        let needs_result = results(kind).any(|field| field.arity == Arity::Single);
        if self.type_values(ir).is_empty() && needs_result {
            let reason = "does not implement InferTypeOpInterface";
            return Some(format!("operation is created in a non-inferrable context, but '{kind}' {reason}"));
        }
        let index = self.type_values(ir).iter().position(|&ty| !self.knows(ir, ty))?;
        Some(format!("result type #{index} was not constrained"))
    }

    fn knows(self, ir: &Ir, ty: Value) -> bool {
        let is_matched = |user: Op| {
            user.block(ir) != self.block(ir)
                && (user.is::<OperandOp>(ir) || user.is::<OperandsOp>(ir) || user.is::<Self>(ir))
        };
        let is_constant = (ty.defined_by::<TypeOp>(ir).map(|op| op.constant_type_attr(ir)))
            .or_else(|| ty.defined_by::<TypesOp>(ir).map(|op| op.constant_types_attr(ir)))
            .map(|constant| constant.is_some());
        match is_constant {
            Some(is_constant) => is_constant || ty.users(ir).any(is_matched),
            None => ty.defined_by::<ApplyNativeRewriteOp>(ir).is_some(),
        }
    }
}

fn results(kind: OpName) -> impl Iterator<Item = &'static FieldDef> {
    kind.fields().iter().filter(|field| field.kind == Kind::Result)
}

/// `{"name" = %value, ..}`, or nothing if there are none.
#[derive(Debug)]
pub struct NamedOperands;

impl Directive for NamedOperands {
    type Params = (Vec<OperandName>, ArrayAttr);

    fn parse(p: &mut OpParser<'_>) -> Result<Self::Params> {
        let mut values = Vec::new();
        let mut names = Vec::new();
        if p.eat("{") {
            p.list(Delimiter::None, |p| {
                let location = p.location();
                let name = p.attribute()?;
                name.as_str().ok_or_else(|| p.error_at(location, "invalid kind of attribute specified"))?;
                names.push(name);
                p.expect("=")?;
                p.operand().map(|value| values.push(value))
            })?;
            p.expect("}")?;
        }
        Ok((values, ArrayAttr::new(&names)))
    }

    fn print(p: &mut OpPrinter<'_>, (values, names): Printed<'_, Self::Params>) {
        if !values.is_empty() {
            let pairs = names.elements().iter().zip(values);
            p.text(" {").list(pairs, |p, (&name, &value)| p.attribute(name).text(" = ").value(value)).text("}");
        }
    }
}

/// Stands for one result of an op.
///
/// ```mlir
/// %op = pdl.operation "my.divmod"
/// %remainder = pdl.result 1 of %op
/// ```
#[op(traits = [Pure], format = "$index `of` $owner attr-dict")]
pub struct ResultOp {
    /// The op.
    owner: Operand<OperationType>,
    /// The position among all its results.
    index: Attr<I32Attr>,
    /// The handle.
    result: OpResult<ValueType>,
}

/// Stands for all results of an op, or for those of one result field.
///
/// ```mlir
/// %op = pdl.operation "my.split"
/// %all = pdl.results of %op
/// %rest = pdl.results 1 of %op -> !pdl.range<value>
/// ```
#[op(traits = [Pure], format = "($index^)? `of` $owner custom<FieldType>(ref($index), type($result)) attr-dict")]
pub struct ResultsOp {
    /// The op.
    owner: Operand<OperationType>,
    /// The position of the field.
    index: Option<Attr<I32Attr>>,
    /// The handle.
    result: OpResult<ValueOrRange>,
}

impl Verify for ResultsOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ty = self.result(ir).ty(ir);
        if self.index(ir).is_none() && ty.is::<ValueType>() {
            let message =
                format!("expected `pdl.range<value>` result type when no index is specified, but got: '{ty}'");
            return Err(self.error(ir, message));
        }
        Ok(())
    }
}

/// `-> type` if there is an index. All results are always a range.
struct FieldType;

impl DirectiveWithRefs for FieldType {
    type Refs = Option<Attribute>;
    type Params = Type;

    fn parse(p: &mut OpParser<'_>, index: Self::Refs) -> Result<Type> {
        if index.is_none() {
            return Ok(Entity::Value.range());
        }
        p.expect("->")?;
        p.ty()
    }

    fn print(p: &mut OpPrinter<'_>, index: Printed<'_, Self::Refs>, ty: Type) {
        if index.is_some() {
            p.text(" -> ").ty(ty);
        }
    }
}
