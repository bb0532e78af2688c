//! `affine.parallel`

use std::convert::Infallible;

use opdef::affine::{AffineExpr, AffineMap};
use opdef::ensure;
use opdef::parametric::Enum;
use opdef::prelude::*;
use opdef_arith::AtomicRmwKind;

use super::{YieldOp, fill, parse_body, print_body};
use crate::ValueMap;
use crate::syntax::attribute_of_kind;
use crate::validity::{verify_count, verify_roles};
use crate::value_map::is_safe_to_branch_on;

/// How the results of an [`affine.parallel`](ParallelOp) are combined.
#[derive(Debug, AttrConstraint)]
#[constraint(summary = "Reduction ops")]
pub struct Reductions(ArrayAttrOf<AtomicRmwKind>);

/// Runs its body for each point of a grid, in any order or all at once.
///
/// A lower bound may be the `max` of several expressions, and an upper bound the `min`. Each result combines what the
/// iterations yield, in the way that `reduce` names, starting from its identity. `assign` gives poison unless there is
/// exactly one iteration. As in [`affine.for`](crate::ForOp), no step may take an index past the greatest.
///
/// ```mlir
/// func.func @total(%image: memref<?x64xf32>, %rows: index) -> f32 {
///   %total = affine.parallel (%i, %j) = (0, 0) to (min(symbol(%rows), 48), 64) step (1, 2) reduce ("addf") -> f32 {
///     %pixel = affine.load %image[%i, %j] : memref<?x64xf32>
///     affine.yield %pixel : f32
///   }
///   return %total : f32
/// }
/// ```
#[op(
    traits = [AutomaticAllocationScope, SingleBlockImplicitTerminator<YieldOp>, RecursiveMemoryEffects, MemRefsNormalizable],
    interfaces = [ConditionallySpeculatable, LoopLike]
)]
pub struct ParallelOp {
    reductions: Attr<Reductions>,
    /// The expressions of all lower bounds, one dimension after another.
    #[name = "lowerBoundsMap"]
    lower_map: Attr<AffineMapAttr>,
    /// How many of those each dimension has.
    #[name = "lowerBoundsGroups"]
    lower_groups: Attr<I32ElementsAttr>,
    /// The expressions of all upper bounds, one dimension after another.
    #[name = "upperBoundsMap"]
    upper_map: Attr<AffineMapAttr>,
    /// How many of those each dimension has.
    #[name = "upperBoundsGroups"]
    upper_groups: Attr<I32ElementsAttr>,
    steps: Attr<I64ArrayAttr>,
    /// The operands of the lower map, and then those of the upper.
    inputs: Variadic<Operand<Index>>,
    results: Variadic<OpResult<AnyType>>,
    /// The body. Its arguments are the induction variables.
    region: Region<SizedRegion<1>>,
}

/// The attributes that hold the map and the groups of the lower bounds, and those of the upper bounds.
const BOUND_ATTRS: [[&str; 2]; 2] = [["lowerBoundsMap", "lowerBoundsGroups"], ["upperBoundsMap", "upperBoundsGroups"]];

impl ParallelOp {
    /// Creates a loop from the lower bound, the upper bound and the step of each dimension.
    ///
    /// `body` gets the induction variables, and returns a value for each of the `reductions`.
    pub fn create(
        builder: &mut Builder,
        dimensions: &[(ValueMap, ValueMap, i64)],
        reductions: &[(AtomicRmwKind, Type)],
        body: impl FnOnce(&mut Builder, &[Value]) -> Vec<Value>,
    ) -> Self {
        let Ok(op) = Self::try_create::<Infallible>(builder, dimensions, reductions, |inside, arguments| {
            Ok(body(inside, arguments))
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
        dimensions: &[(ValueMap, ValueMap, i64)],
        reductions: &[(AtomicRmwKind, Type)],
        body: impl FnOnce(&mut Builder, &[Value]) -> Result<Vec<Value>, E>,
    ) -> Result<Self, E> {
        let (lower, upper, steps): (Vec<_>, Vec<_>, Vec<_>) = dimensions.iter().cloned().collect();
        let (kinds, types): (Vec<_>, Vec<_>) = reductions.iter().copied().collect();
        let [(lower, lower_groups), (upper, upper_groups)] = [lower, upper].map(|bounds| group(&bounds));
        let inputs = [lower.operands, upper.operands].concat();
        let draft = Self::build(kinds, lower.map, lower_groups, upper.map, upper_groups, steps, inputs);
        builder.try_create(draft.returning(types), |builder, op| {
            fill(builder, op.region(builder), vec![Type::INDEX; dimensions.len()], body)
        })
    }

    /// All lower bounds, and all upper bounds.
    pub fn bound_maps(self, ir: &Ir) -> [ValueMap; 2] {
        let lower = self.lower_map(ir);
        let inputs = self.inputs(ir);
        let (first, second) = inputs.split_at(lower.num_inputs().min(inputs.len()));
        [ValueMap::of(lower, first), ValueMap::of(self.upper_map(ir), second)]
    }

    /// The results of each of the [`bound_maps`](Self::bound_maps), by dimension.
    pub fn bound_groups(self, ir: &Ir) -> [Vec<&'static [AffineExpr]>; 2] {
        self.sides(ir).map(|(map, groups)| {
            let mut rest = map.results();
            group_sizes(groups).take(rest.len()).map_while(|size| rest.split_off(..size)).collect()
        })
    }

    fn sides(self, ir: &Ir) -> [(AffineMap, DenseElementsAttr); 2] {
        [(self.lower_map(ir), self.lower_groups(ir)), (self.upper_map(ir), self.upper_groups(ir))]
    }
}

fn group_sizes(groups: DenseElementsAttr) -> impl Iterator<Item = usize> {
    groups.iter().map(|size| size.as_i64().unwrap_or(0) as u32 as usize)
}

/// One map for the bounds of all dimensions, and how many results each has in it.
fn group(bounds: &[ValueMap]) -> (ValueMap, DenseElementsAttr) {
    let sizes: Vec<i64> = bounds.iter().map(|bound| bound.map.results().len() as i64).collect();
    (
        ValueMap::concat(bounds).deduplicated(),
        DenseElementsAttr::from_i64s(Type::I32, &sizes).expect("i32 can be dense"),
    )
}

fn can_reduce(kind: AtomicRmwKind, ty: Type) -> bool {
    use AtomicRmwKind::*;
    match kind {
        Assign => true,
        Addf | Mulf | Maximumf | Minimumf | Maxnumf | Minnumf => ty.is_float(),
        Addi | Muli | Andi | Ori | Xori => ty.is_integer(),
        Maxs | Mins => ty.is_signless_integer() || ty.is_signed_integer(),
        Maxu | Minu => ty.is_signless_integer() || ty.is_unsigned_integer(),
    }
}

/// `(a, b, ..)`, where the messages for a wrong bracket say no more than that.
fn parenthesized<T>(p: &mut OpParser, item: impl FnMut(&mut OpParser) -> Result<T>) -> Result<Vec<T>> {
    p.expect("(")?;
    let items = if p.at(")") { Vec::new() } else { p.collect(Delimiter::None, item)? };
    p.expect(")").map(|()| items)
}

/// `(0, max(%i, symbol(%n)))`
fn parse_bounds(p: &mut OpParser, state: &mut OpState, keyword: &str, attrs: [&str; 2]) -> Result<()> {
    let bounds = parenthesized(p, |p| {
        let (map, names) =
            if p.eat(keyword) { p.affine_map_of_values(Delimiter::Paren) } else { p.affine_expr_of_values() }?;
        Ok(ValueMap::of(map, &p.resolve_each(&names, Type::INDEX)?))
    })?;
    let (all, groups) = group(&bounds);
    state.set_attr(attrs[0], all.map).set_attr(attrs[1], groups).add_operands(all.operands);
    Ok(())
}

fn parse_steps(p: &mut OpParser) -> Result<Vec<i64>> {
    let steps: Option<_> =
        p.affine_map_of_values(Delimiter::Paren)?.0.results().iter().map(|step| step.as_constant()).collect();
    steps.ok_or_else(|| p.error_at(p.name_location(), "steps must be constant integers"))
}

fn parse_reduction(p: &mut OpParser) -> Result<i64> {
    let start = p.location();
    let name = attribute_of_kind::<Str>(p, Some(Type::NONE))?;
    let kind = AtomicRmwKind::from_keyword(&name).map(|kind| kind.value() as i64);
    kind.ok_or_else(|| p.error_at(start, format_args!("invalid reduction value: {}", Attribute::string(name))))
}

impl Syntax for ParallelOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let mut variables = p.arguments(Delimiter::Paren)?;
        variables.iter_mut().for_each(|variable| variable.ty = Type::INDEX);
        for ([before, keyword], attrs) in [["=", "max"], ["to", "min"]].into_iter().zip(BOUND_ATTRS) {
            p.expect(before)?;
            parse_bounds(p, state, keyword, attrs)?;
        }
        let array = |values: Vec<i64>| <I64ArrayAttr as Stores<_>>::store(values);
        state.set_attr("steps", array(if p.eat("step") { parse_steps(p)? } else { vec![1; variables.len()] }));
        state.set_attr(
            "reductions",
            array(if p.eat("reduce") { parenthesized(p, parse_reduction)? } else { Vec::new() }),
        );
        state.add_result_types(p.optional_arrow_types()?);
        parse_body(p, state, &variables)?;
        p.attr_dict(state)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        p.text(" (").values(self.induction_variables(ir));
        let sides = self.bound_maps(ir).into_iter().zip(self.bound_groups(ir));
        for ((bounds, groups), [before, opening]) in sides.zip([[") = (", "max("], [") to (", "min("]]) {
            p.text(before).list(groups, |p, group| {
                let [opening, closing] = if group.len() == 1 { [""; 2] } else { [opening, ")"] };
                p.text(opening)
                    .list(group, |p, &expr| p.affine_expr_of_values(expr, bounds.dims(), bounds.symbols()))
                    .text(closing)
            });
        }
        p.text(")");
        if self.steps(ir).iter().any(|step| step != 1) {
            p.text(" step (").list(self.steps(ir), |p, step| p.display(AffineExpr::constant(step))).text(")");
        }
        if !self.results(ir).is_empty() {
            p.text(" reduce (").list(self.reductions(ir), |p, kind| p.string(kind.keyword()));
            p.text(") -> (").types_of(self.results(ir)).text(")");
        }
        print_body(p, *self, self.region(ir));
        let is_spelled =
            |name: &str| ["reductions", "steps"].iter().chain(BOUND_ATTRS.as_flattened()).any(|&own| own == name);
        p.attr_dict_if(*self, false, |name, _| !is_spelled(&name));
    }
}

impl Verify for ParallelOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let arguments = self.induction_variables(ir).len() as u64;
        let steps = self.steps(ir).len() as u64;
        let [lower, upper] = self.sides(ir).map(|(_, groups)| groups.len());
        ensure!(
            [arguments, lower, upper] == [steps; 3],
            self,
            ir,
            "the number of region arguments ({arguments}) and the number of map groups for lower ({lower}) and upper \
             bound ({upper}), and the number of steps ({steps}) must all match"
        );
        for ((map, groups), side) in self.sides(ir).into_iter().zip(["lower", "upper"]) {
            let are_filled = group_sizes(groups).all(|size| size > 0);
            ensure!(are_filled, self, ir, "expected {side} bound map to have at least one result");
            let total: usize = group_sizes(groups).sum();
            ensure!(total == map.results().len(), self, ir, "expected {side} bounds map to have {total} results");
        }
        let kinds = self.reductions(ir);
        ensure!(kinds.len() == self.results(ir).len(), self, ir, "a reduction must be specified for each output");
        let can_reduce = kinds.iter().zip(self.result_types(ir)).all(|(kind, ty)| can_reduce(kind, ty));
        ensure!(can_reduce, self, ir, "result type cannot match reduction attribute");
        self.bound_maps(ir).into_iter().try_for_each(|ValueMap { map, operands }| {
            verify_roles(ir, *self, map, &operands)?;
            verify_count(ir, *self, map, &operands)
        })
    }
}

impl LoopLike for ParallelOp {
    fn induction_variables<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.region(ir).arguments(ir)
    }
}

impl ConditionallySpeculatable for ParallelOp {
    fn speculatability(&self, ir: &Ir) -> Speculatability {
        let maps = self.bound_maps(ir);
        let has_safe_bounds = maps.iter().all(|bounds| is_safe_to_branch_on(ir, bounds));
        // The last step must not overflow.
        let has_room = |end, step| maps[1].range(ir, end).is_some_and(|end| end.end().checked_add(step).is_some());
        let [_, upper_groups] = self.bound_groups(ir);
        let ends = (self.steps(ir).iter().zip(upper_groups))
            .all(|(step, ends)| step == 1 || step > 1 && ends.iter().any(|&end| has_room(end, step)));
        Speculatability::RecursivelySpeculatable.only_if(ends && has_safe_bounds)
    }
}
