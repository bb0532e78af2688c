//! From `pdl_interp` ops to a [`Program`].

use std::sync::Arc;

use opdef::attributes::Hold;
use opdef::prelude::*;
use opdef_pdl::Entity;
use rustc_hash::{FxHashMap, FxHashSet};

use super::decode::{branch, getter, types};
use super::natives::{Native, Natives};
use super::program::{Call, Creation, Instruction, Item, Label, Program, Register, Target};
use crate::ops::*;
use crate::{MATCHER, UNNAMED_REWRITER};

/// Compiles the matcher in `module`, and the rewriters that it names. Without a matcher, nothing matches.
pub(super) fn module(ir: &Ir, module: Op) -> Result<Program> {
    let Some(matcher) = module.lookup_symbol(ir, MATCHER.into()) else {
        return Ok(Program { code: vec![Instruction::Finish], starts: vec![0], registers: 1, _constants: Vec::new() });
    };
    let takes_an_op = |matcher: &FuncOp| matcher.function_type(ir).inputs() == [Entity::Operation.one()];
    let Some(matcher) = matcher.cast::<FuncOp>(ir).filter(takes_an_op) else {
        return Err(
            matcher.error(ir, "is the matcher, so it must be a `pdl_interp.func` that takes one `!pdl.operation`")
        );
    };
    let none = Natives::default();
    let mut compiler = Compiler {
        ir,
        natives: ir.context().extension().unwrap_or(&none),
        program: Program::default(),
        labels: FxHashMap::default(),
        registers: FxHashMap::default(),
        counters: 0,
        loops: FxHashMap::default(),
        symbols: SymbolTables::new(),
        rewriters: Vec::new(),
        is_matcher: true,
    };
    compiler.function(matcher)?;
    compiler.is_matcher = false;
    let mut compiled = FxHashSet::default();
    let rewriters = std::mem::take(&mut compiler.rewriters);
    rewriters
        .into_iter()
        .filter(|&rewriter| compiled.insert(*rewriter))
        .try_for_each(|rewriter| compiler.function(rewriter))?;
    let attributes = module.walk(ir).flat_map(|op| op.properties(ir)).flatten();
    Ok(Program { _constants: attributes.copied().map(Hold::new).collect(), ..compiler.program })
}

struct Compiler<'a> {
    ir: &'a Ir,
    natives: &'a Natives,
    program: Program,
    labels: FxHashMap<Block, Label>,
    /// Those of the current function, which has `counters` more for its loops.
    registers: FxHashMap<Value, Register>,
    counters: usize,
    /// Where each loop goes on with its next element.
    loops: FxHashMap<Op, Label>,
    symbols: SymbolTables,
    rewriters: Vec<FuncOp>,
    is_matcher: bool,
}

fn number(count: usize) -> u32 {
    u32::try_from(count).expect("an `Ir` holds fewer than 2^32 of each thing")
}

impl Compiler<'_> {
    fn new_label(&mut self, start: usize) -> Label {
        self.program.starts.push(start);
        number(self.program.starts.len() - 1)
    }

    fn label(&mut self, block: Block) -> Label {
        self.labels.get(&block).copied().unwrap_or_else(|| {
            let label = self.new_label(0);
            self.labels.insert(block, label);
            label
        })
    }

    fn register(&mut self, value: Value) -> Register {
        let next = number(self.registers.len() + self.counters);
        *self.registers.entry(value).or_insert(next)
    }

    fn registers(&mut self, values: &[Value]) -> Box<[Register]> {
        values.iter().map(|&value| self.register(value)).collect()
    }

    fn function(&mut self, function: FuncOp) -> Result<()> {
        let ir = self.ir;
        (self.registers, self.counters) = (FxHashMap::default(), 0);
        self.registers(function.body(ir).arguments(ir));
        for &region in function.walk(ir).flat_map(|op| op.regions(ir)) {
            check_blocks(ir, region)?;
            for block in region.blocks(ir) {
                let label = self.label(block);
                self.program.starts[label as usize] = self.program.code.len();
                for op in block.ops(ir) {
                    let instruction = self.instruction(op)?;
                    self.program.code.push(instruction);
                }
            }
        }
        self.program.registers = self.program.registers.max(self.registers.len() + self.counters);
        Ok(())
    }

    fn instruction(&mut self, op: Op) -> Result<Instruction> {
        let ir = self.ir;
        let operands = self.registers(op.operands(ir));
        let results = self.registers(op.results(ir));
        let targets: Vec<Label> = op.successors(ir).iter().map(|&block| self.label(block)).collect();
        if let Some(what) = getter(ir, op) {
            return Ok(Instruction::Get { from: operands[0], what, to: results[0] });
        }
        if let Some(instruction) = branch(ir, op, &operands, &targets) {
            return Ok(instruction);
        }
        let constant = |item| Instruction::Constant { item: Box::new(item), to: results[0] };
        Ok(if let Some(op) = op.cast::<CreateAttributeOp>(ir) {
            constant(Item::Attribute(op.value(ir)))
        } else if let Some(op) = op.cast::<CreateTypeOp>(ir) {
            constant(Item::Type(op.value(ir)))
        } else if let Some(op) = op.cast::<CreateTypesOp>(ir) {
            constant(types(op.value(ir)))
        } else if op.is::<CreateRangeOp>(ir) {
            Instruction::Join { parts: operands, to: results[0] }
        } else if let Some(apply) = op.cast::<ApplyConstraintOp>(ir) {
            let function = native(ir, op, "constraint", apply.function(ir), &self.natives.constraints)?;
            let call = Box::new(Call { function, args: operands, results, is_negated: apply.is_negated(ir) });
            Instruction::Constrain { call, yes: targets[0], no: targets[1] }
        } else if let Some(op) = op.cast::<ForEachOp>(ir)
            && let Some(entry) = op.body(ir).entry(ir)
        {
            let counter = number(self.registers.len() + self.counters);
            self.counters += 1;
            self.program.code.push(Instruction::Rewind { counter });
            let again = self.new_label(self.program.code.len());
            self.loops.insert(*op, again);
            let element = self.register(entry.arguments(ir)[0]);
            let body = self.label(entry);
            Instruction::Advance { range: operands[0], counter, element, body, end: targets[0] }
        } else if op.is::<ContinueOp>(ir)
            && let Some(&again) = op.parent(ir).and_then(|parent| self.loops.get(&parent))
        {
            Instruction::Jump(again)
        } else if !self.is_matcher {
            self.action(op, operands, results)?
        } else if let Some(op) = op.cast::<RecordMatchOp>(ir) {
            Instruction::Record { target: Box::new(self.target(op)?), next: targets[0] }
        } else {
            return Err(op.error(ir, "cannot be run in a matcher"));
        })
    }

    /// The instruction of an op that only a rewriter may hold.
    fn action(&mut self, op: Op, operands: Box<[Register]>, results: Box<[Register]>) -> Result<Instruction> {
        let ir = self.ir;
        Ok(if op.is::<EraseOp>(ir) {
            Instruction::Erase(operands[0])
        } else if op.is::<ReplaceOp>(ir) {
            Instruction::Replace { op: operands[0], values: operands[1..].into() }
        } else if let Some(apply) = op.cast::<ApplyRewriteOp>(ir) {
            let function = native(ir, op, "rewrite", apply.function(ir), &self.natives.rewrites)?;
            Instruction::Rewrite(Box::new(Call { function, args: operands, results, is_negated: false }))
        } else if let Some(op) = op.cast::<CreateOperationOp>(ir) {
            Instruction::Create(Box::new(Creation {
                name: ir.context().op_name(op.op_name(ir)),
                operands: self.registers(op.operand_values(ir)),
                attributes: op.attribute_names(ir).iter().zip(self.registers(op.attribute_values(ir))).collect(),
                types: (!op.infers_types(ir)).then(|| self.registers(op.type_values(ir))),
                to: results[0],
            }))
        } else {
            return Err(op.error(ir, "cannot be run in a rewriter"));
        })
    }

    fn target(&mut self, op: RecordMatchOp) -> Result<Target> {
        let ir = self.ir;
        let reference = op.rewriter(self.ir);
        let rewriter = self.symbols.resolve(ir, *op, reference).and_then(|rewriter| rewriter.cast::<FuncOp>(ir));
        let rewriter = rewriter.filter(|rewriter| !rewriter.contains(ir, *op));
        let Some((rewriter, entry)) = rewriter.and_then(|rewriter| Some((rewriter, rewriter.body(ir).entry(ir)?)))
        else {
            return Err(op.error(ir, format_args!("names {reference}, which is no rewriter")));
        };
        if !ir.types_of(op.inputs(ir)).eq(entry.argument_types(ir)) {
            let error = op.error(ir, format_args!("passes other handles than {reference} takes"));
            return Err(error.note(rewriter.location(ir), "the rewriter is here"));
        }
        self.rewriters.push(rewriter);
        let label = match rewriter.location(ir).file_position() {
            Some((file, line, _)) if reference.leaf().starts_with(UNNAMED_REWRITER) => {
                Str::new(format!("{file}:{line}"))
            }
            _ => reference.leaf(),
        };
        Ok(Target {
            label,
            benefit: op.benefit(ir).unsigned_abs(),
            rewriter: self.label(entry),
            may_decline: rewriter.walk(ir).any(|op| op.is::<ApplyRewriteOp>(ir)),
            inputs: self.registers(op.inputs(ir)),
            matched_ops: self.registers(op.matched_ops(ir)),
        })
    }
}

/// Refuses blocks that could run forever, or read a register that nothing has written.
fn check_blocks(ir: &Ir, region: Region) -> Result<()> {
    let mut waiting: FxHashMap<Block, usize> = region.blocks(ir).map(|block| (block, block.uses(ir).count())).collect();
    let mut ready: Vec<Block> = region.blocks(ir).filter(|block| waiting[block] == 0).collect();
    while let Some(block) = ready.pop() {
        for successor in block.successors(ir) {
            waiting.entry(*successor).and_modify(|edges| *edges -= 1);
            ready.extend((waiting[successor] == 0).then_some(*successor));
        }
    }
    let complaint = if waiting.values().any(|&edges| edges > 0) {
        "has blocks that form a cycle; only `pdl_interp.foreach` may repeat steps"
    } else if region.blocks(ir).skip(1).any(|block| !block.arguments(ir).is_empty()) {
        "has a block with arguments that nothing passes"
    } else {
        return Ok(());
    };
    region.parent(ir).map_or(Ok(()), |owner| Err(owner.error(ir, complaint)))
}

fn native<F: ?Sized>(ir: &Ir, op: Op, kind: &str, name: Str, known: &FxHashMap<Str, Native<F>>) -> Result<Arc<F>> {
    let Some(Native { signature, function }) = known.get(&name) else {
        return Err(op.plain_error(ir, format_args!("no native {kind} is registered as '{name}'")));
    };
    let used = FunctionType::new(&op.operand_types(ir).collect::<Vec<_>>(), &op.result_types(ir).collect::<Vec<_>>());
    if used != *signature {
        return Err(
            op.plain_error(ir, format_args!("native {kind} '{name}' is '{signature}', but is used as '{used}'"))
        );
    }
    Ok(Arc::clone(function))
}
