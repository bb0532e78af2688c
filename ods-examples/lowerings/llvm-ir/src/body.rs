//! The blocks of a function, and the names of its values.
//!
//! - A constant has no instruction. Its text stands wherever it is used.
//! - A block argument becomes a `phi`, which has one entry for each edge into its block.
//! - A `phi` tells edges apart by the block that they leave. So where two edges between the same blocks pass different
//!   values, the later one goes through a block of its own.

use std::rc::Rc;

use opdef::prelude::*;
use opdef_llvm::{BlockTagOp, NoneTokenOp};
use rustc_hash::FxHashMap;

use crate::lines::Lines;
use crate::module::{Exporter, check_foreign_attrs};
use crate::refusal;
use crate::text::list;

pub(crate) struct Body<'e, 'a> {
    pub(crate) ir: &'a Ir,
    pub(crate) module: &'e mut Exporter<'a>,
    region: Region,
    lines: Option<Lines>,
    values: FxHashMap<Value, Rc<str>>,
    labels: FxHashMap<Block, Rc<str>>,
    /// The edges into each block.
    incoming: FxHashMap<Block, Vec<Edge<'a>>>,
    /// The label that each terminator names for each of its successors.
    pub(crate) targets: FxHashMap<Op, Vec<Rc<str>>>,
    /// The blocks that stand in an edge.
    detours: String,
}

struct Edge<'a> {
    from: Rc<str>,
    arguments: &'a [Value],
}

/// Whether `op` stands for a constant of LLVM IR.
fn is_constant(ir: &Ir, op: Op) -> bool {
    op.name(ir).dialect() == "llvm" && (op.has_trait::<ConstantLike>(ir) || op.is::<NoneTokenOp>(ir))
}

impl<'e, 'a> Body<'e, 'a> {
    pub(crate) fn new(module: &'e mut Exporter<'a>, region: Region, lines: Option<Lines>) -> Self {
        Self {
            ir: module.ir,
            module,
            region,
            lines,
            values: FxHashMap::default(),
            labels: FxHashMap::default(),
            incoming: FxHashMap::default(),
            targets: FxHashMap::default(),
            detours: String::new(),
        }
    }

    pub(crate) fn write(mut self) -> Result<String> {
        let ir = self.ir;
        self.name_everything()?;
        for terminator in self.region.blocks(ir).filter_map(|block| block.last_op(ir)) {
            self.add_edges(terminator).map_err(|error| error.or_at(terminator.location(ir)))?;
        }
        let mut text = String::new();
        for block in self.region.blocks(ir) {
            text += &format!("{}:\n", self.labels[&block]);
            self.phis(block, &mut text)?;
            for op in block.ops(ir).filter(|&op| !is_constant(ir, op)) {
                self.line(op, &mut text).map_err(|error| error.or_at(op.location(ir)))?;
            }
        }
        Ok(text + &self.detours)
    }

    fn name_everything(&mut self) -> Result<()> {
        let ir = self.ir;
        let mut names = (0..).map(|number| Rc::from(format!("%v{number}")));
        for (index, block) in self.region.blocks(ir).enumerate() {
            self.labels.insert(block, format!("bb{index}").into());
            self.values.extend(block.arguments(ir).iter().copied().zip(&mut names));
            for op in block.ops(ir) {
                let locate = |error: Diagnostic| error.or_at(op.location(ir));
                if op.name(ir).dialect() != "llvm" || !op.name(ir).is_registered() {
                    return Err(locate(refusal(format_args!("'{}'", op.name(ir)))));
                }
                if let Some(tag) = op.cast::<BlockTagOp>(ir) {
                    self.name_tagged(block, tag).map_err(locate)?;
                } else if is_constant(ir, op) {
                    let value = op.results(ir)[0];
                    let text = op.constant(ir).map_or(Ok("none".into()), |attr| self.module.constant(attr, value.ty(ir)));
                    self.values.insert(value, text.map_err(locate)?.into());
                } else {
                    self.values.extend(op.results(ir).iter().copied().zip(&mut names));
                }
            }
        }
        Ok(())
    }

    /// A block is named after its tag, which is all that a `blockaddress` in another function knows of it.
    fn name_tagged(&mut self, block: Block, tag: BlockTagOp) -> Result<()> {
        let old = self.labels.insert(block, format!("tag{}", tag.tag(self.ir).id).into());
        if old.is_some_and(|old| old.starts_with("tag")) {
            return Err(refusal("a second tag of one block"));
        }
        Ok(())
    }

    fn add_edges(&mut self, terminator: Op) -> Result<()> {
        let ir = self.ir;
        let (Some(branch), Some(block)) = (terminator.cast::<dyn Branch>(ir), terminator.block(ir)) else { return Ok(()) };
        let mut passed = Vec::new();
        branch.for_each_forwarded(ir, &mut |range| passed.push(&terminator.operands(ir)[range]));

        let mut first_passed = FxHashMap::default();
        let mut targets = Vec::new();
        for (index, (&successor, arguments)) in terminator.successors(ir).iter().zip(passed).enumerate() {
            let mut from = Rc::clone(&self.labels[&block]);
            let mut target = Rc::clone(&self.labels[&successor]);
            if *first_passed.entry(successor).or_insert(arguments) != arguments {
                if !matches!(terminator.name(ir).mnemonic(), "cond_br" | "switch") {
                    return Err(refusal(format_args!("'{}' with two different edges to a block", terminator.name(ir))));
                }
                from = format!("{from}.{index}").into();
                self.detours += &format!("{from}:\n  br label %{target}\n");
                target = Rc::clone(&from);
            }
            self.incoming.entry(successor).or_default().push(Edge { from, arguments });
            targets.push(target);
        }
        self.targets.insert(terminator, targets);
        Ok(())
    }

    fn phis(&mut self, block: Block, text: &mut String) -> Result<()> {
        if block.is_entry(self.ir) {
            return Ok(());
        }
        let edges = self.incoming.remove(&block).unwrap_or_default();
        for (index, &argument) in block.arguments(self.ir).iter().enumerate() {
            let entries = list(&edges, |edge| Ok(format!("[ {}, %{} ]", self.values[&edge.arguments[index]], edge.from)))?;
            let ty = self.ty(argument).map_err(|error| error.or_at(argument.location(self.ir)))?;
            *text += &format!("  {} = phi {ty} {entries}\n", self.values[&argument]);
        }
        Ok(())
    }

    fn line(&mut self, op: Op, text: &mut String) -> Result<()> {
        check_foreign_attrs(self.ir, op)?;
        let Some(instruction) = self.instruction(op)? else { return Ok(()) };
        *text += "  ";
        if let [result] = op.results(self.ir) {
            *text += &self.values[result];
            *text += " = ";
        }
        *text += &instruction;
        if let Some(lines) = &mut self.lines {
            *text += &format!(", !dbg !{}", lines.location(self.module, op.location(self.ir)));
        }
        text.push('\n');
        Ok(())
    }

    /// `%v0`, or a constant.
    pub(crate) fn value(&self, value: Value) -> &str {
        &self.values[&value]
    }

    /// `i32`
    pub(crate) fn ty(&mut self, value: Value) -> Result<Rc<str>> {
        self.module.types.text(value.ty(self.ir))
    }

    /// `i32 %v0`
    pub(crate) fn typed(&mut self, value: Value) -> Result<String> {
        Ok(format!("{} {}", self.ty(value)?, self.value(value)))
    }

    /// `i32 %v0, i32 %v1`
    pub(crate) fn typed_list(&mut self, values: &[Value]) -> Result<String> {
        list(values, |&value| self.typed(value))
    }
}
