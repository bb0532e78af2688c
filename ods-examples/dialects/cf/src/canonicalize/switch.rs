//! The patterns of `cf.switch`.

use std::collections::HashSet;

use opdef::attributes::IntegerAttr;
use opdef::prelude::*;

use super::edge::{Edge, Shortcuts, sole_entrance};
use crate::SwitchOp;
use crate::switch::case_values;

impl Canonicalize for SwitchOp {
    fn canonicalize(patterns: &mut Patterns) {
        patterns
            .add(follow_lone_default)
            .add(drop_cases_like_default)
            .add(follow_constant_flag)
            .add(skip_forwarding_blocks)
            .add(follow_earlier_switch);
    }
}

/// All edges of a switch, in a form that is easy to change.
struct Table {
    default: Edge,
    cases: Vec<(Attribute, Edge)>,
}

impl Table {
    fn of(ir: &Ir, op: SwitchOp) -> Self {
        let cases = op.cases(ir).zip(op.case_operands(ir));
        Self {
            default: Edge::new(op.default_dest(ir), op.default_operands(ir)),
            cases: cases.map(|((value, dest), operands)| (value, Edge::new(dest, operands))).collect(),
        }
    }

    fn edge_for(self, flag: Attribute) -> Edge {
        self.cases.into_iter().find(|&(value, _)| value == flag).map_or(self.default, |(_, edge)| edge)
    }

    /// Replaces `op` with a switch that has these edges.
    fn apply(self, op: SwitchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
        let (values, dests, operands): (Vec<_>, Vec<_>, Vec<_>) =
            self.cases.into_iter().map(|(value, edge)| (value, edge.dest, edge.operands)).collect();
        let flag = op.flag(rewriter);
        let values = case_values(flag.ty(rewriter), &values).map(Attribute::from);
        let switch = SwitchOp::build(flag, self.default.dest, self.default.operands, dests, &operands);
        rewriter.replace(op, switch.case_values_attr(values))
    }

    /// Like [`Table::apply`], if cases have been dropped.
    fn apply_if_smaller(self, op: SwitchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
        (self.cases.len() < op.case_dests(rewriter).len()).then(|| self.apply(op, rewriter))?
    }
}

fn follow_lone_default(op: SwitchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    op.case_dests(rewriter).is_empty().then(|| Table::of(rewriter, op).default.take(*op, rewriter))?
}

fn drop_cases_like_default(op: SwitchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let mut table = Table::of(rewriter, op);
    // Of two cases with one value the first wins, so the second must not outlive it.
    let mut dropped = HashSet::new();
    table.cases.retain(|(value, edge)| {
        if *edge == table.default {
            dropped.insert(*value);
        }
        !dropped.contains(value)
    });
    table.apply_if_smaller(op, rewriter)
}

fn follow_constant_flag(op: SwitchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let flag = op.flag(rewriter).constant_as::<IntegerAttr>(rewriter)?;
    Table::of(rewriter, op).edge_for(flag.into()).take(*op, rewriter)
}

fn skip_forwarding_blocks(op: SwitchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let mut table = Table::of(rewriter, op);
    let mut shortcuts = Shortcuts::default();
    let mut changed = shortcuts.shorten(rewriter, &mut table.default);
    for (_, edge) in &mut table.cases {
        changed |= shortcuts.shorten(rewriter, edge);
    }
    changed.then(|| table.apply(op, rewriter))?
}

/// The one edge that leads here belongs to a switch on the same flag. A case tells what the flag is, and the
/// default tells what it is not.
fn follow_earlier_switch(op: SwitchOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let block = op.block(rewriter)?;
    let earlier = sole_entrance(rewriter, block)?.cast::<SwitchOp>(rewriter)?;
    if earlier.flag(rewriter) != op.flag(rewriter) {
        return None;
    }
    let mut table = Table::of(rewriter, op);
    let known = earlier.cases(rewriter).find(|&(_, dest)| dest == block);
    if let Some((flag, _)) = known {
        return table.edge_for(flag).take(*op, rewriter);
    }
    let excluded: HashSet<_> = earlier.cases(rewriter).map(|(value, _)| value).collect();
    table.cases.retain(|(value, _)| !excluded.contains(value));
    table.apply_if_smaller(op, rewriter)
}
