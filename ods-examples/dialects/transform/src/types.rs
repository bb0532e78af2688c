//! The types of handles.

use opdef::attributes::IntegerAttr;
use opdef::prelude::*;
use opdef::types::IntegerType;

use crate::interpret::shown;
use crate::{Entity, Failure, Outcome};

/// What a handle stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HandleKind {
    /// Ops of the payload.
    Op,
    /// Values of the payload.
    Value,
    /// Attributes.
    Param,
}

impl HandleKind {
    /// The kind of the handles of type `ty`, if that is a [`HandleType`].
    pub fn of(ty: Type) -> Option<Self> {
        ty.interface::<dyn HandleType>().map(|handle| handle.handle_kind())
    }
}

/// The type of a value of a script.
#[interface(type)]
#[expect(unused_variables, reason = "the names document the defaults' parameters")]
pub trait HandleType {
    /// What its handles stand for.
    fn handle_kind(&self) -> HandleKind;

    /// Checks one thing that a handle is about to stand for. By default, anything of the right kind passes.
    ///
    /// # Errors
    ///
    /// Any failure stops the script. One without a location gets that of the handle.
    fn check(&self, ir: &Ir, entity: Entity) -> Outcome {
        Ok(())
    }
}

/// A handle to ops.
#[derive(Debug, TypeConstraint)]
#[constraint(
    kind,
    summary = "TransformHandleTypeInterface instance",
    check = |ty| HandleKind::of(ty) == Some(HandleKind::Op)
)]
pub struct OpHandle;

/// A handle to values.
#[derive(Debug, TypeConstraint)]
#[constraint(
    kind,
    summary = "TransformValueHandleTypeInterface instance",
    check = |ty| HandleKind::of(ty) == Some(HandleKind::Value)
)]
pub struct ValueHandle;

/// A handle to attributes.
#[derive(Debug, TypeConstraint)]
#[constraint(
    kind,
    summary = "TransformParamTypeInterface instance",
    check = |ty| HandleKind::of(ty) == Some(HandleKind::Param)
)]
pub struct ParamHandle;

/// A handle to ops or to values.
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "any transform handle")]
pub struct OpOrValueHandle(AnyTypeOf<OpHandle, ValueHandle>);

/// A handle of any kind.
#[derive(Debug, TypeConstraint)]
#[constraint(summary = "any transform handle or parameter", check = |ty| HandleKind::of(ty).is_some())]
pub struct AnyHandle;

/// `!transform.any_op`: ops of any kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Type)]
#[type_def(interfaces = [HandleType])]
pub struct AnyOpType;

impl HandleType for AnyOpType {
    fn handle_kind(&self) -> HandleKind {
        HandleKind::Op
    }
}

/// `!transform.op<"scf.for">`: ops of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Type)]
#[type_def(interfaces = [HandleType])]
pub struct OpType {
    /// The name of the ops.
    pub operation_name: Str,
}

impl HandleType for OpType {
    fn handle_kind(&self) -> HandleKind {
        HandleKind::Op
    }

    fn check(&self, ir: &Ir, entity: Entity) -> Outcome {
        let Some(op) = entity.op().filter(|op| op.name(ir).to_str() != self.operation_name) else { return Ok(()) };
        let expected = self.operation_name;
        let found = op.name(ir);
        let text = shown(ir, op);
        let message = format!("incompatible payload operation name expected {expected} vs {found} -> {text}");
        Err(Failure::silenceable(message).note(op.location(ir), "payload operation"))
    }
}

/// `!transform.any_value`: values of any type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Type)]
#[type_def(interfaces = [HandleType])]
pub struct AnyValueType;

impl HandleType for AnyValueType {
    fn handle_kind(&self) -> HandleKind {
        HandleKind::Value
    }
}

/// `!transform.any_param`: attributes of any kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Type)]
#[type_def(interfaces = [HandleType])]
pub struct AnyParamType;

impl HandleType for AnyParamType {
    fn handle_kind(&self) -> HandleKind {
        HandleKind::Param
    }
}

/// `!transform.param<i64>`: integers of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Type)]
#[type_def(interfaces = [HandleType], verify = Self::verify)]
pub struct ParamType {
    /// An integer type of at most 64 bits.
    #[param(name = "type")]
    pub integer_type: Type,
}

impl ParamType {
    fn verify(&self) -> Result<(), String> {
        let fits = self.integer_type.cast::<IntegerType>().is_some_and(|ty| ty.width() <= 64);
        if fits { Ok(()) } else { Err("only supports integer types with width <=64".into()) }
    }
}

impl HandleType for ParamType {
    fn handle_kind(&self) -> HandleKind {
        HandleKind::Param
    }

    fn check(&self, _: &Ir, entity: Entity) -> Outcome {
        let expected = self.integer_type;
        match entity.param().and_then(Attribute::cast).map(IntegerAttr::ty) {
            Some(found) if found != expected => Err(Failure::silenceable(format_args!(
                "expected the type of the parameter attribute ('{found}') to match the parameter type ('{expected}')"
            ))),
            _ => expect::<IntegerAttr>(entity, "parameter to be an integer attribute"),
        }
    }
}

/// `!transform.type`: types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Type)]
#[type_def(mnemonic = "type", interfaces = [HandleType])]
pub struct TypeParamType;

impl HandleType for TypeParamType {
    fn handle_kind(&self) -> HandleKind {
        HandleKind::Param
    }

    fn check(&self, _: &Ir, entity: Entity) -> Outcome {
        expect::<TypeAttr>(entity, "type attribute")
    }
}

/// `!transform.affine_map`: affine maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Type)]
#[type_def(mnemonic = "affine_map", interfaces = [HandleType])]
pub struct AffineMapParamType;

impl HandleType for AffineMapParamType {
    fn handle_kind(&self) -> HandleKind {
        HandleKind::Param
    }

    fn check(&self, _: &Ir, entity: Entity) -> Outcome {
        expect::<AffineMapAttr>(entity, "affine map attribute")
    }
}

fn expect<V: AttrView>(entity: Entity, what: &str) -> Outcome {
    match entity.param().filter(|param| !param.is::<V>()) {
        Some(param) => Err(Failure::silenceable(format_args!("expected {what}, got {param}"))),
        None => Ok(()),
    }
}

/// The first position at which two lists of types differ in their kind of handle.
pub(crate) fn first_kind_mismatch(
    some: impl IntoIterator<Item = Type>,
    others: impl IntoIterator<Item = Type>,
) -> Option<usize> {
    some.into_iter()
        .zip(others)
        .position(|(a, b)| HandleKind::of(a).is_none() || HandleKind::of(a) != HandleKind::of(b))
}
