//! `scf.while` and `scf.condition`

use std::convert::Infallible;
use std::ops::Range;

use opdef::prelude::*;

use super::{YieldOp, expect_terminator, fill, set_types, yielded};

/// Runs two regions in turn, until the first says to stop.
///
/// The first ends with [`scf.condition`](ConditionOp), which passes values to the second or, to stop, to the
/// results. The second yields the arguments for the first.
///
/// ```mlir
/// func.func @next_power_of_two(%limit: i32) -> i32 {
///   %one = arith.constant 1 : i32
///   %0 = scf.while (%power = %one) : (i32) -> i32 {
///     %is_small = arith.cmpi ult, %power, %limit : i32
///     scf.condition(%is_small) %power : i32
///   } do {
///   ^bb0(%small: i32):
///     %doubled = arith.addi %small, %small : i32
///     scf.yield %doubled : i32
///   }
///   return %0 : i32
/// }
/// ```
#[op(traits = [RecursiveMemoryEffects, SingleBlock], interfaces = [RegionBranch, LoopLike])]
pub struct WhileOp {
    /// The arguments for the first run of `before`.
    inits: Variadic<Operand<AnyType>>,
    /// The values that `before` passes when it stops the loop.
    results: Variadic<OpResult<AnyType>>,
    /// Decides whether to go on.
    before: Region<SizedRegion<1>>,
    /// Prepares the next run of `before`.
    after: Region<SizedRegion<1>>,
}

/// Ends the first region of an [`scf.while`](WhileOp), and says whether the loop goes on.
///
/// ```mlir
/// func.func @spin(%go_on: i1) {
///   scf.while : () -> () {
///     scf.condition(%go_on)
///   } do {
///     scf.yield
///   }
///   return
/// }
/// ```
#[op(
    traits = [HasParent<WhileOp>, Pure, Terminator],
    interfaces = [RegionBranchTerminator],
    format = "`(` $condition `)` attr-dict ($args^ `:` type($args))?"
)]
pub struct ConditionOp {
    /// True to run the second region, and false to leave the loop.
    condition: Operand<I1>,
    /// The arguments of the second region, or the results of the loop.
    args: Variadic<Operand<AnyType>>,
}

impl WhileOp {
    /// Creates a loop. Each closure gets the arguments of its region. `before` returns the condition and the values
    /// to pass on, and `after` the values to yield.
    pub fn create(
        builder: &mut Builder<'_>,
        inits: &[Value],
        result_types: &[Type],
        before: impl FnOnce(&mut Builder<'_>, &[Value]) -> (Value, Vec<Value>),
        after: impl FnOnce(&mut Builder<'_>, &[Value]) -> Vec<Value>,
    ) -> Self {
        let Ok(op) = Self::try_create::<Infallible>(
            builder,
            inits,
            result_types,
            |inside, arguments| Ok(before(inside, arguments)),
            |inside, arguments| Ok(after(inside, arguments)),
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
        inits: &[Value],
        result_types: &[Type],
        before: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<(Value, Vec<Value>), E>,
        after: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<Vec<Value>, E>,
    ) -> Result<Self, E> {
        builder.try_create(Self::build(inits).returning(result_types), |builder, op| {
            let region = op.before(builder);
            let types: Vec<Type> = builder.types_of(inits).collect();
            let (block, mut inside) = builder.fill(region, types);
            let arguments = block.arguments(&inside).to_vec();
            let (condition, passed) = before(&mut inside, &arguments)?;
            builder.at(InsertPoint::End(block)).create(ConditionOp::build(condition, passed));
            fill(builder, op.after(builder), result_types.iter().copied(), after)
        })
    }

    /// The op that ends `before`.
    pub fn condition_op(self, ir: &Ir) -> Option<ConditionOp> {
        super::terminator(ir, self.before(ir))?.cast::<ConditionOp>(ir)
    }
}

impl Syntax for WhileOp {
    fn parse(p: &mut OpParser, state: &mut OpState) -> Result<()> {
        let (mut arguments, names) = if p.at("(") { p.assignments()? } else { Default::default() };
        let start = p.location();
        let ty = p.colon_type()?;
        let Some(signature) = ty.cast::<FunctionType>() else {
            let message = format!("invalid kind of type specified: expected builtin.function, but found '{ty}'");
            return Err(p.error_at(start, message));
        };
        let needed = names.len();
        let found = signature.inputs().len();
        if found != needed {
            let message = format!("expected as many input types as operands (expected {needed} got {found})");
            return Err(p.error_at(start, message));
        }
        state.add_operands(p.resolve_all(&names, signature.inputs(), start)?);
        state.add_result_types(signature.results().iter().copied());
        set_types(&mut arguments, signature.inputs().iter().copied());
        state.add_region(p.region(&arguments)?);
        p.expect("do")?;
        state.add_region(p.region(&[])?);
        p.attr_dict_with_keyword(state)
    }

    fn print(self, ir: &Ir, p: &mut OpPrinter) {
        if !self.inits(ir).is_empty() {
            p.text(" ").assignments(self.carried_values(ir), self.inits(ir));
        }
        p.text(" : (").types_of(self.inits(ir)).text(")").arrow_types(self.result_types(ir));
        p.text(" ").region(self.before(ir), RegionStyle::BODY).text(" do ").region(self.after(ir), RegionStyle::FULL);
        p.attr_dict_with_keyword(*self, &[]);
    }
}

impl Verify for WhileOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let message = "expects the 'before' region to terminate with 'scf.condition'";
        expect_terminator::<ConditionOp>(ir, *self, self.before(ir), message)?;
        let message = "expects the 'after' region to terminate with 'scf.yield'";
        expect_terminator::<YieldOp>(ir, *self, self.after(ir), message).map(drop)
    }
}

impl LoopLike for WhileOp {
    fn initial_values<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.inits(ir)
    }

    fn carried_values<'a>(&self, ir: &'a Ir) -> &'a [Value] {
        self.before(ir).arguments(ir)
    }

    fn yielded_values<'a>(&self, ir: &'a Ir) -> Option<&'a [Value]> {
        Some(yielded(ir, self.after(ir)))
    }
}

impl RegionBranch for WhileOp {
    fn is_resizable(&self, _: &Ir) -> bool {
        true
    }

    fn next_places(&self, ir: &Ir, from: Place) -> Places {
        if from == self.before(ir).into() {
            [Place::Parent, self.after(ir).into()].into()
        } else {
            [self.before(ir)].into()
        }
    }

    fn entry_operands(&self, ir: &Ir, _: Place) -> Range<usize> {
        0..self.operands(ir).len()
    }
}

impl RegionBranchTerminator for ConditionOp {
    fn passed_operands(&self, ir: &Ir, _: Place) -> Range<usize> {
        1..self.operands(ir).len()
    }

    fn taken_place(&self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Place> {
        let goes_on: bool = constants.first().copied()??.cast()?;
        Some(if goes_on { self.enclosing::<WhileOp>(ir)?.after(ir).into() } else { Place::Parent })
    }
}
