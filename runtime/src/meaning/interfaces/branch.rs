//! Branches between the blocks of a region.

use std::ops::Range;

use crate::definition::layout::sizes_in;
use crate::definition::{Arity, FieldDef, Kind};
use crate::interface::Dyn;
use crate::{Attribute, Block, Ir, Op, Result, Type, Value, interface};

/// A terminator that passes values to the arguments of its successors.
///
/// By default each variadic operand field, or each list of a variadic of variadics, goes to one successor, in
/// order. The verifier checks the values against the arguments.
#[interface(verify = verify)]
#[expect(unused_variables, reason = "the names document the defaults' parameters")]
pub trait Branch {
    /// Visits, for each successor in turn, the positions of the operands that it receives.
    fn for_each_forwarded(&self, ir: &Ir, visit: &mut dyn FnMut(Range<usize>)) {
        let op = self.as_op();
        for (field, def) in variadic_fields(ir, op) {
            let Range { mut start, end } = op.field_range(ir, field);
            let Some(sizes) = def.segments else {
                visit(start..end);
                continue;
            };
            for &size in sizes_in(op.field_attr(ir, sizes)) {
                let next = end.min(start + usize::try_from(size).unwrap_or(0));
                visit(start..next);
                start = next;
            }
        }
    }

    /// Replaces the operands that the successors receive: one list for each, in order.
    fn set_forwarded(&self, ir: &mut Ir, mut lists: &[Vec<Value>]) {
        let op = self.as_op();
        for (field, def) in variadic_fields(ir, op) {
            let count = def.segments.map_or(1, |sizes| sizes_in(op.field_attr(ir, sizes)).len());
            let Some(own) = lists.split_off(..count) else { return };
            match def.segments {
                None if op.field_values(ir, field) == own[0] => {}
                None => ir.set_field_operands(op, field, &own[0]),
                Some(_) => ir.set_field_lists(op, field, own),
            }
        }
    }

    /// How many leading arguments of the successor at `index` get values that the op makes itself.
    fn produced_count(&self, ir: &Ir, index: usize) -> usize {
        0
    }

    /// The successor that is sure to be taken, given for each operand its value if that is constant.
    fn taken_successor(&self, ir: &Ir, constants: &[Option<Attribute>]) -> Option<Block> {
        if let &[only] = self.as_op().successors(ir) { Some(only) } else { None }
    }

    /// Whether a value of type `passed` may arrive in an argument of type `received`.
    fn can_forward(&self, passed: Type, received: Type) -> bool {
        passed == received
    }
}

impl Dyn<dyn Branch> {
    /// The positions of the operands that the successor at `index` receives.
    pub fn forwarded_range(self, ir: &Ir, index: usize) -> Range<usize> {
        let mut found = 0..0;
        let mut position = 0;
        self.for_each_forwarded(ir, &mut |range| {
            if position == index {
                found = range;
            }
            position += 1;
        });
        found
    }
}

fn variadic_fields(ir: &Ir, op: Op) -> impl Iterator<Item = (usize, &'static FieldDef)> + use<> {
    let fields = op.name(ir).fields().iter().enumerate();
    fields.filter(|(_, field)| field.is(Kind::Operand) && !matches!(field.arity, Arity::Single | Arity::Optional))
}

fn verify(ir: &Ir, op: Op) -> Result<()> {
    let Some(branch) = op.cast::<dyn Branch>(ir) else { return Ok(()) };
    let mut successors = op.successors(ir).iter().enumerate();
    let mut outcome = Ok(());
    branch.for_each_forwarded(ir, &mut |range| {
        if let (Ok(()), Some((index, &block))) = (&outcome, successors.next()) {
            outcome = verify_edge(ir, branch, index, op.operands(ir).get(range).unwrap_or_default(), block);
        }
    });
    outcome?;
    successors.try_for_each(|(index, &block)| verify_edge(ir, branch, index, &[], block))
}

fn verify_edge(ir: &Ir, branch: Dyn<dyn Branch>, index: usize, passed: &[Value], block: Block) -> Result<()> {
    let produced = branch.produced_count(ir, index);
    let arguments = block.arguments(ir);
    let found = produced + passed.len();
    let needed = arguments.len();
    if found != needed {
        let message = format!("branch has {found} operands for successor #{index}, but target block has {needed}");
        return Err(branch.plain_error(ir, message));
    }
    let mut pairs = ir.types_of(passed).zip(ir.types_of(&arguments[produced..]));
    let Some(position) = pairs.position(|(passed, received)| !branch.can_forward(passed, received)) else {
        return Ok(());
    };
    let argument = produced + position;
    Err(branch.plain_error(ir, format_args!("type mismatch for bb argument #{argument} of successor #{index}")))
}

/// A terminator that may say how likely each successor is. The verifier checks that each has a weight.
#[interface(verify = verify_weights)]
pub trait WeightedBranch {
    /// The weight of each successor, to be read as unsigned, or none. By default the attribute `branch_weights`.
    fn weights(&self, ir: &Ir) -> &'static [i32] {
        sizes_in(self.as_op().attr(ir, "branch_weights"))
    }
}

fn verify_weights(ir: &Ir, op: Op) -> Result<()> {
    let weights = op.cast::<dyn WeightedBranch>(ir).map_or(&[][..], |branch| branch.weights(ir));
    match (weights.len(), op.successors(ir).len()) {
        (0, _) => Ok(()),
        (found, needed) if found != needed => {
            let message =
                format!("expects number of branch weights to match number of successors: {found} vs {needed}");
            Err(op.plain_error(ir, message))
        }
        _ if weights.iter().all(|&weight| weight == 0) => Err(op.plain_error(ir, "branch weights cannot all be zero")),
        _ => Ok(()),
    }
}
