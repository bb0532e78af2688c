//! `affine.if`

use std::convert::Infallible;

use opdef::affine::IntegerSet;
use opdef::ensure;
use opdef::prelude::*;

use super::{YieldOp, fill, parse_body, print_body};
use crate::syntax::{attribute_of_kind, parse_inputs_of, print_inputs};
use crate::validity::verify_roles;
use crate::value_map::{ValueMap, is_safe_to_branch_on};

/// Runs its first region if its operands are a point of an integer set, and otherwise its second, which may be empty.
///
/// The behavior is undefined if a constraint overflows or depends on poison.
///
/// ```mlir
/// func.func @padded(%row: memref<?xf32>, %size: index, %i: index, %padding: f32) -> f32 {
///   %0 = affine.if affine_set<(i)[n] : (i >= 0, i <= n - 1)>(%i)[%size] -> f32 {
///     %element = affine.load %row[%i] : memref<?xf32>
///     affine.yield %element : f32
///   } else {
///     affine.yield %padding : f32
///   }
///   return %0 : f32
/// }
/// ```
#[op(
    traits = [SingleBlockImplicitTerminator<YieldOp>, RecursiveMemoryEffects, NoRegionArguments],
    interfaces = [ConditionallySpeculatable, RegionBranch]
)]
pub struct IfOp {
    condition: Attr<IntegerSetAttr>,
    /// The dimensions of the set, and then its symbols.
    inputs: Variadic<Operand<AnyType>>,
    /// What the region that ran has yielded.
    results: Variadic<OpResult<AnyType>>,
    #[name = "thenRegion"]
    then_region: Region<SizedRegion<1>>,
    #[name = "elseRegion"]
    else_region: Region,
}

impl IfOp {
    /// Creates an op with both regions. Each closure fills one, and returns the values to yield.
    pub fn create(
        builder: &mut Builder,
        condition: IntegerSet,
        inputs: &[Value],
        result_types: &[Type],
        then: impl FnOnce(&mut Builder) -> Vec<Value>,
        otherwise: impl FnOnce(&mut Builder) -> Vec<Value>,
    ) -> Self {
        let Ok(op) = Self::try_create::<Infallible>(
            builder,
            condition,
            inputs,
            result_types,
            |inside| Ok(then(inside)),
            |inside| Ok(otherwise(inside)),
        );
        op
    }

    /// Like [`create`](Self::create), for a body that may fail to be built.
    ///
    /// # Errors
    ///
    /// The first that a closure returns. No op is left then.
    pub fn try_create<E>(
        builder: &mut Builder,
        condition: IntegerSet,
        inputs: &[Value],
        result_types: &[Type],
        then: impl FnOnce(&mut Builder) -> Result<Vec<Value>, E>,
        otherwise: impl FnOnce(&mut Builder) -> Result<Vec<Value>, E>,
    ) -> Result<Self, E> {
        builder.try_create(Self::build(condition, inputs).returning(result_types), |builder, op| {
            fill(builder, op.then_region(builder), Vec::new(), |inside, _| then(inside))?;
            fill(builder, op.else_region(builder), Vec::new(), |inside, _| otherwise(inside))
        })
    }
}

impl Syntax for IfOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let set: IntegerSet = attribute_of_kind(p, None)?;
        state.set_attr("condition", set).add_operands(parse_inputs_of(p, set.to_map(), "integer set")?);
        state.add_result_types(p.optional_arrow_types()?);
        parse_body(p, state, &[])?;
        if p.eat("else") {
            parse_body(p, state, &[])?;
        } else {
            state.add_region(p.empty_region());
        }
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        let set = self.condition(ir);
        print_inputs(p.text(" ").attribute(set), set.to_map(), self.inputs(ir));
        print_body(p.optional_arrow_types(self.result_types(ir)), *self, self.then_region(ir));
        if !self.else_region(ir).is_empty(ir) {
            print_body(p.text(" else"), *self, self.else_region(ir));
        }
        p.attr_dict(*self, &["condition"]);
    }
}

impl Verify for IfOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let map = self.condition(ir).to_map();
        let inputs = self.inputs(ir);
        let is_complete = inputs.len() == map.num_inputs();
        ensure!(is_complete, self, ir, "operand count and condition integer set dimension and symbol count must match");
        verify_roles(ir, *self, map, inputs)
    }
}

impl RegionBranch for IfOp {}

impl ConditionallySpeculatable for IfOp {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        let constrained = ValueMap::of(self.condition(ir).to_map(), self.inputs(ir));
        Speculatability::RecursivelySpeculatable.only_if(is_safe_to_branch_on(ir, &constrained))
    }
}
