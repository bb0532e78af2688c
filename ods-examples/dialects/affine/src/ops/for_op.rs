//! `affine.for`

use std::convert::Infallible;
use std::ops::Range;

use opdef::affine::{AffineExpr, AffineMap};
use opdef::ensure;
use opdef::prelude::*;

use super::{YieldOp, fill, parse_body, print_body, yielded};
use crate::ValueMap;
use crate::syntax::{attribute_of_kind, parse_inputs_of, print_inputs};
use crate::validity::{verify_count, verify_roles};
use crate::value_map::is_safe_to_branch_on;

/// Runs its body for each index from a lower bound up to, and without, an upper one.
///
/// A bound is a constant, a symbol, or a map with its operands. Of several results the greatest counts for the lower
/// bound and the least for the upper, which the text says with `max` and `min`. The loop may carry values from one
/// iteration to the next, and gives their last state as its results. A step past the greatest index is undefined
/// behavior, and so is a bound that overflows or depends on poison.
///
/// ```mlir
/// func.func @sum_tile(%row: memref<?xf32>, %size: index, %start: index, %zero: f32) -> f32 {
///   %sum = affine.for %i = %start to min affine_map<()[s, n] -> (s + 32, n)>()[%start, %size] step 2
///       iter_args(%partial = %zero) -> f32 {
///     %element = affine.load %row[%i] : memref<?xf32>
///     %next = arith.addf %partial, %element : f32
///     affine.yield %next : f32
///   }
///   return %sum : f32
/// }
/// ```
#[op(
    traits = [
        AttrSizedOperandSegments, AutomaticAllocationScope, SingleBlockImplicitTerminator<YieldOp>, RecursiveMemoryEffects,
    ],
    interfaces = [ConditionallySpeculatable, LoopLike, RegionBranch]
)]
pub struct ForOp {
    #[name = "lowerBoundMap"]
    lower_map: Attr<AffineMapAttr>,
    #[name = "lowerBoundOperands"]
    lower_operands: Variadic<Operand<Index>>,
    #[name = "upperBoundMap"]
    upper_map: Attr<AffineMapAttr>,
    #[name = "upperBoundOperands"]
    upper_operands: Variadic<Operand<Index>>,
    /// The positive distance from one index to the next.
    step: Attr<IndexAttr>,
    /// What the carried values start from.
    inits: Variadic<Operand<AnyType>>,
    /// The carried values after the last iteration.
    results: Variadic<OpResult<AnyType>>,
    /// The body. Its arguments are the induction variable and the carried values.
    region: Region<SizedRegion<1>>,
}

impl ForOp {
    /// Creates a loop. `body` gets the induction variable and the carried values, and returns the values to yield.
    pub fn create(
        builder: &mut Builder,
        lower: &ValueMap,
        upper: &ValueMap,
        step: i64,
        inits: &[Value],
        body: impl FnOnce(&mut Builder, Value, &[Value]) -> Vec<Value>,
    ) -> Self {
        let Ok(op) =
            Self::try_create::<Infallible>(builder, lower, upper, step, inits, |inside, induction, carried| {
                Ok(body(inside, induction, carried))
            });
        op
    }

    /// Like [`create`](Self::create), for a body that may fail to be built.
    ///
    /// # Errors
    ///
    /// The first that a closure returns. No op is left then.
    pub fn try_create<E>(
        builder: &mut Builder,
        lower: &ValueMap,
        upper: &ValueMap,
        step: i64,
        inits: &[Value],
        body: impl FnOnce(&mut Builder, Value, &[Value]) -> Result<Vec<Value>, E>,
    ) -> Result<Self, E> {
        let types: Vec<Type> = [Type::INDEX].into_iter().chain(builder.types_of(inits)).collect();
        let draft = Self::build(lower.map, &lower.operands, upper.map, &upper.operands, step, inits);
        builder.try_create(draft.returning(&types[1..]), |builder, op| {
            fill(builder, op.region(builder), types, |inside, arguments| body(inside, arguments[0], &arguments[1..]))
        })
    }

    /// The loop whose induction variable `value` is.
    pub fn of_induction_variable(ir: &Ir, value: Value) -> Option<Self> {
        let body = value.block(ir).filter(|block| block.arguments(ir).first() == Some(&value))?;
        body.parent(ir)?.cast::<Self>(ir)
    }

    /// The lower bound and the upper bound.
    pub fn bound_maps(self, ir: &Ir) -> [ValueMap; 2] {
        self.sides(ir).map(|(map, operands)| ValueMap::of(map, operands))
    }

    /// The lower bound and the upper bound, each if it is written as a constant.
    pub fn constant_bounds(self, ir: &Ir) -> [Option<i64>; 2] {
        [self.lower_map(ir), self.upper_map(ir)].map(|map| match map.results() {
            [only] => only.as_constant(),
            _ => None,
        })
    }

    fn sides(self, ir: &Ir) -> [(AffineMap, &[Value]); 2] {
        [(self.lower_map(ir), self.lower_operands(ir)), (self.upper_map(ir), self.upper_operands(ir))]
    }
}

/// `()[s0] -> (s0)`, which is written as its operand.
fn symbol_identity() -> AffineMap {
    AffineMap::new(0, 1, &[AffineExpr::symbol(0)])
}

fn parse_bound(p: &mut OpParser, side: &str, prefix: &str) -> Result<ValueMap> {
    let has_prefix = p.eat(prefix);
    match *p.operands(Delimiter::None)? {
        [] => {}
        [name] => return Ok(ValueMap::of(symbol_identity(), &[p.resolve(name, Type::INDEX)?])),
        _ => return Err(p.error_at(p.name_location(), "expected only one loop bound operand")),
    }
    let start = p.location();
    let attr = p.attribute_of(Type::INDEX)?;
    let Some(map) = attr.cast::<AffineMap>() else {
        let complaint = || p.error_at(p.name_location(), "expected valid affine map representation for loop bounds");
        return attr.as_i64().map(ValueMap::constant).ok_or_else(complaint);
    };
    let operands = parse_inputs_of(p, map, "affine map")?;
    if map.results().len() > 1 && !has_prefix {
        let message = format!("{side} loop bound affine map with multiple results requires '{prefix}' prefix");
        return Err(p.error_at(start, message));
    }
    Ok(ValueMap { map, operands })
}

fn print_bound(p: &mut OpPrinter, (map, operands): (AffineMap, &[Value]), prefix: &str) {
    match (map.results(), operands) {
        ([only], []) if let Some(value) = only.as_constant() => _ = p.integer(value),
        ([only], &[operand]) if only.as_symbol().is_some() => _ = p.value(operand),
        ([_], _) => print_inputs(p.attribute(map), map, operands),
        _ => print_inputs(p.text(prefix).attribute(map), map, operands),
    }
}

impl Syntax for ForOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let variable = p.argument()?.typed(Type::INDEX);
        p.expect("=")?;
        let lower = parse_bound(p, "lower", "max")?;
        if !p.eat("to") {
            return Err(p.error("expected 'to' between bounds"));
        }
        let upper = parse_bound(p, "upper", "min")?;
        let has_step = p.eat("step");
        let start = p.location();
        let step =
            if has_step { attribute_of_kind::<IntegerAttr>(p, Some(Type::INDEX))?.into() } else { Attribute::index(1) };
        if step.as_i64() < Some(0) {
            return Err(p.error_at(start, "expected step to be representable as a positive signed integer"));
        }
        state.set_attr("lowerBoundMap", lower.map).set_attr("upperBoundMap", upper.map).set_attr("step", step);

        let ((mut arguments, names), types) =
            if p.eat("iter_args") { (p.assignments()?, p.arrow_types()?) } else { Default::default() };
        state.set_operand_segments([lower.operands.len(), upper.operands.len(), names.len()]);
        state.add_operands(lower.operands).add_operands(upper.operands);
        for ((argument, &name), &ty) in arguments.iter_mut().zip(&names).zip(&types) {
            argument.ty = ty;
            state.add_operands([p.resolve(name, ty)?]);
        }
        if names.len() != types.len() {
            return Err(p.error_at(p.name_location(), "mismatch between the number of loop-carried values and results"));
        }
        arguments.insert(0, variable);
        parse_body(p, state.add_result_types(types), &arguments)?;
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        let [lower, upper] = self.sides(ir);
        print_bound(p.text(" ").untyped_argument(self.region(ir).arguments(ir)[0]).text(" = "), lower, "max ");
        print_bound(p.text(" to "), upper, "min ");
        if self.step(ir) != 1 {
            p.text(" step ").integer(self.step(ir));
        }
        if !self.inits(ir).is_empty() {
            p.text(" iter_args").assignments(self.carried_values(ir), self.inits(ir));
            p.text(" -> (").types_of(self.results(ir)).text(")");
        }
        print_body(p, *self, self.region(ir));
        p.attr_dict(*self, &["lowerBoundMap", "upperBoundMap", "step", "operandSegmentSizes"]);
    }
}

impl VerifyRegions for ForOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let has_index = ir.types_of(self.induction_variables(ir)).eq([Type::INDEX]);
        ensure!(has_index, self, ir, "expected body to have a single index argument for the induction variable");
        let sides = self.sides(ir);
        sides.into_iter().try_for_each(|(map, operands)| verify_roles(ir, *self, map, operands))?;
        for ((map, operands), side) in sides.into_iter().zip(["lower", "upper"]) {
            ensure!(!map.results().is_empty(), self, ir, "expected {side} bound map to have at least one result");
            verify_count(ir, *self, map, operands)?;
        }
        let is_complete = self.inits(ir).len() == self.results(ir).len();
        ensure!(is_complete, self, ir, "mismatch between the number of loop-carried values and results");
        ensure!(self.step(ir) >= 0, self, ir, "expected step to be representable as a positive signed integer");
        Ok(())
    }
}

impl ConditionallySpeculatable for ForOp {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        // With a longer step the induction variable can wrap around, and the loop never end.
        let ends = self.step(ir) == 1;
        let has_safe_bounds = || self.bound_maps(ir).iter().all(|bound| is_safe_to_branch_on(ir, bound));
        Speculatability::RecursivelySpeculatable.only_if(ends && has_safe_bounds())
    }
}

impl LoopLike for ForOp {
    fn induction_variables<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.region(ir).arguments(ir).get(..1).unwrap_or_default()
    }

    fn bounds(&self, ir: &Ir) -> Option<Vec<LoopBounds>> {
        let [lower, upper] = self.constant_bounds(ir);
        Some(vec![LoopBounds { lower: lower?.into(), upper: upper?.into(), step: self.step(ir).into() }])
    }

    fn trip_count(&self, ir: &Ir) -> Option<u64> {
        let [Some(lower), Some(upper)] = self.constant_bounds(ir) else { return None };
        let step = u64::try_from(self.step(ir)).ok().filter(|&step| step > 0)?;
        Some(upper.max(lower).abs_diff(lower).div_ceil(step))
    }

    fn initial_values<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.inits(ir)
    }

    fn carried_values<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.region(ir).arguments(ir).get(1..).unwrap_or_default()
    }

    fn yielded_values<'a>(&self, ir: &'a Ir) -> Option<&'a [Value]> {
        Some(yielded(ir, self.region(ir)))
    }
}

impl RegionBranch for ForOp {
    fn next_places(&self, ir: &Ir, from: Place) -> Places {
        let body = Place::Region(self.region(ir));
        match (from, self.trip_count(ir)) {
            (Place::Parent, Some(0)) | (Place::Region(_), Some(1)) => [Place::Parent].into(),
            (Place::Parent, Some(_)) => [body].into(),
            (Place::Region(_), Some(0)) => Places::default(),
            _ => [body, Place::Parent].into(),
        }
    }

    fn entry_operands(&self, ir: &Ir, _: Place) -> Range<usize> {
        let end = self.operands(ir).len();
        end - self.inits(ir).len()..end
    }

    fn place_inputs<'a>(&self, ir: &'a Ir, target: Place) -> &'a [Value] {
        if target == Place::Parent { self.results(ir) } else { self.carried_values(ir) }
    }
}
