//! `scf.if`

use std::convert::Infallible;

use opdef::prelude::*;
use opdef_arith::may_derive_from_poison;

use super::{YieldOp, fill, parse_body};

/// Runs one region if a condition holds, and another if not.
///
/// An op without results may leave out the `else` region and the `scf.yield`s.
///
/// ```mlir
/// func.func @magnitude(%x: f32, %is_negative: i1) -> f32 {
///   %0 = scf.if %is_negative -> f32 {
///     %negated = arith.negf %x : f32
///     scf.yield %negated : f32
///   } else {
///     scf.yield %x : f32
///   }
///   return %0 : f32
/// }
/// ```
#[op(
    traits = [SingleBlockImplicitTerminator<YieldOp>, NoRegionArguments, RecursiveMemoryEffects],
    interfaces = [RegionBranch, ConditionallySpeculatable]
)]
pub struct IfOp {
    /// Chooses the region. If it is poison, the behaviour is undefined.
    condition: Operand<I1>,
    /// The values that the chosen region yields.
    results: Variadic<OpResult<AnyType>>,
    /// Runs if the condition is true.
    #[name = "thenRegion"]
    then_region: Region<SizedRegion<1>>,
    /// Runs if the condition is false.
    #[name = "elseRegion"]
    else_region: Region<MaxSizedRegion<1>>,
}

impl IfOp {
    /// Creates an op with both regions. Each closure builds one, and returns the values to yield.
    pub fn create(
        builder: &mut Builder<'_>,
        condition: Value,
        result_types: &[Type],
        then: impl FnOnce(&mut Builder<'_>) -> Vec<Value>,
        otherwise: impl FnOnce(&mut Builder<'_>) -> Vec<Value>,
    ) -> Self {
        let Ok(op) = Self::try_create::<Infallible>(
            builder,
            condition,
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
        builder: &mut Builder<'_>,
        condition: Value,
        result_types: &[Type],
        then: impl FnOnce(&mut Builder<'_>) -> Result<Vec<Value>, E>,
        otherwise: impl FnOnce(&mut Builder<'_>) -> Result<Vec<Value>, E>,
    ) -> Result<Self, E> {
        builder.try_create(Self::build(condition).returning(result_types), |builder, op| {
            fill(builder, op.then_region(builder), [], |inside, _| then(inside))?;
            fill(builder, op.else_region(builder), [], |inside, _| otherwise(inside))
        })
    }

    /// The region that runs if the condition has this value.
    pub fn region_for(self, ir: &Ir, condition: bool) -> Region {
        if condition { self.then_region(ir) } else { self.else_region(ir) }
    }
}

impl Syntax for IfOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let condition = p.operand()?;
        state.add_operands([p.resolve(condition, Type::I1)?]).add_result_types(p.optional_arrow_types()?);
        parse_body(p, state, &[])?;
        if p.eat("else") {
            parse_body(p, state, &[])?;
        } else {
            state.add_region(p.empty_region());
        }
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        let has_results = !self.results(ir).is_empty();
        let style = RegionStyle::BODY.with_terminator(has_results);
        p.text(" ").value(self.condition(ir));
        if has_results {
            p.text(" -> (").types_of(self.results(ir)).text(")");
        }
        p.text(" ").region(self.then_region(ir), style);
        if !self.else_region(ir).is_empty(ir) {
            p.text(" else ").region(self.else_region(ir), style);
        }
        p.attr_dict(*self, &[]);
    }
}

impl Verify for IfOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if !self.results(ir).is_empty() && self.else_region(ir).is_empty(ir) {
            return Err(self.error(ir, "must have an else block if defining values"));
        }
        Ok(())
    }
}

fn known_condition(constants: &[Option<Attribute>]) -> Option<bool> {
    constants.first().copied()??.cast()
}

impl RegionBranch for IfOp {
    fn is_resizable(&self, _: &Ir) -> bool {
        true
    }

    fn first_places(&self, ir: &Ir, constants: &[Option<Attribute>]) -> Places {
        match known_condition(constants).map(|condition| self.region_for(ir, condition)) {
            None => self.next_places(ir, Place::Parent),
            Some(region) if region.is_empty(ir) => [Place::Parent].into(),
            Some(region) => [region].into(),
        }
    }

    fn invocations(&self, ir: &Ir, region: Region, constants: &[Option<Attribute>]) -> Invocations {
        let is_skipped = known_condition(constants).is_some_and(|condition| self.region_for(ir, condition) != region);
        if is_skipped { Invocations::NEVER } else { Invocations::AT_MOST_ONCE }
    }
}

impl ConditionallySpeculatable for IfOp {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        Speculatability::RecursivelySpeculatable.only_if(!may_derive_from_poison(ir, &[self.condition(ir)]))
    }
}
