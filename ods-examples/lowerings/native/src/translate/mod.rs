//! Translates a function of the `llvm` dialect into Cranelift's IR.
//!
//! Each value becomes the list of parts that [`crate::layout`] gives its type. Blocks are visited after their
//! dominators, so every operand has been translated, and a block that is unreachable is never looked at.

mod abi;
mod atomic;
mod call;
mod control;
mod lanewise;
mod masked;
mod memory;
mod rules;
mod stack;
mod values;
mod vector;

use std::rc::Rc;

use cranelift_codegen::ir::{self as clif, Function, UserFuncName};
use cranelift_codegen::isa::TargetIsa;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use opdef::analysis::DominatorTree;
use opdef::ir::SideTable;
use opdef::{Block, Ir, Op, Result, Type, Value};
use opdef_llvm::FuncOp;
use smallvec::SmallVec;

use self::abi::Abi;
pub(crate) use self::abi::check_foreign;
use self::stack::Frame;
use crate::emit::Emitter;
use crate::layout::{MAX_PARTS, Part, Shape, Shapes};
use crate::refusal::{refuse, refuse_type};
use crate::scalar::Scalar;
use crate::symbols::{Symbols, Target};

type Parts = SmallVec<[clif::Value; 8]>;

/// What one thread keeps from one function to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    builder: FunctionBuilderContext,
    shapes: Shapes,
}

impl Workspace {
    /// Translates a function of the module, or makes the entry of one.
    pub(crate) fn translate(
        &mut self,
        ir: &Ir,
        symbols: &Symbols,
        isa: &dyn TargetIsa,
        target: Target,
    ) -> Result<Function> {
        let (Target::Symbol(symbol) | Target::Entry(symbol)) = target else { unreachable!("{target:?} has no source") };
        let function = symbols[symbol].op.cast::<FuncOp>(ir).expect("the symbol is a function");
        let signature = clif::Signature::new(isa.default_call_conv());
        let mut func = Function::with_name_signature(UserFuncName::User(target.into()), signature);
        let mut translator = Translator {
            ir,
            e: Emitter { builder: FunctionBuilder::new(&mut func, &mut self.builder), symbols },
            has_fma: isa.has_native_fma(),
            shapes: &mut self.shapes,
            op: *function,
            ranges: SideTable::default(),
            parts: Vec::new(),
            blocks: SideTable::default(),
            abi: Abi::default(),
            frame: Frame::default(),
        };
        let outcome = match target {
            Target::Entry(_) => translator.entry(function, symbol),
            _ => translator.body(function),
        };
        if let Err(error) = outcome {
            self.builder = FunctionBuilderContext::new();
            return Err(error);
        }
        translator.e.seal_all_blocks();
        translator.e.builder.finalize(isa.frontend_config());
        func.dfg.resolve_all_aliases();
        Ok(func)
    }
}

struct Translator<'a> {
    ir: &'a Ir,
    e: Emitter<'a>,
    has_fma: bool,
    shapes: &'a mut Shapes,
    /// The op that is being translated, and that errors are about.
    op: Op,
    /// Where the parts of each value start and end in `parts`.
    ranges: SideTable<Value, (u32, u32)>,
    parts: Vec<clif::Value>,
    blocks: SideTable<Block, Option<clif::Block>>,
    /// How the function itself is called.
    abi: Abi,
    frame: Frame,
}

impl Translator<'_> {
    fn body(&mut self, function: FuncOp) -> Result<()> {
        let ir = self.ir;
        let region = function.body(ir);
        let blocks: Vec<Block> = DominatorTree::new(ir, region).pre_order().collect();
        self.receive_arguments(function, blocks[0].arguments(ir))?;
        self.plan_frame(&blocks)?;
        for (position, &block) in blocks.iter().enumerate() {
            if position > 0 {
                let start = self.block(block)?;
                self.e.switch_to_block(start);
            }
            for op in block.ops(ir) {
                self.op = op;
                rules::translate(self, op)?;
                self.check_result()?;
            }
        }
        Ok(())
    }

    /// As in MLIR, the verifier lets many intrinsics state any result type. Later ops rely on the one stated.
    fn check_result(&mut self) -> Result<()> {
        let &[result] = self.op.results(self.ir) else { return Ok(()) };
        let ty = result.ty(self.ir);
        let parts = self.parts(result);
        let is_right = match Scalar::of(ty) {
            Some(scalar) => parts.len() == 1 && self.e.type_of(parts[0]) == scalar.register(),
            None => {
                let shape = self.shape(ty)?;
                shape.parts.iter().flatten().map(|part| part.register()).eq(parts.iter().map(|&it| self.e.type_of(it)))
            }
        };
        if is_right { Ok(()) } else { Err(self.refuse("a result that does not fit the operands")) }
    }

    fn refuse(&self, what: impl std::fmt::Display) -> opdef::Diagnostic {
        refuse(self.ir, self.op, what)
    }

    /// The shape of what lies in memory.
    fn stored_shape(&mut self, ty: Type) -> Result<Rc<Shape>> {
        self.shapes.of(ty).map_err(|ty| refuse_type(self.ir, self.op, ty))
    }

    /// The shape of an operand or a result.
    fn shape(&mut self, ty: Type) -> Result<Rc<Shape>> {
        let shape = self.stored_shape(ty)?;
        if shape.parts.is_none() {
            return Err(self.refuse(format_args!("a value that needs over {MAX_PARTS} registers")));
        }
        Ok(shape)
    }

    fn shape_of(&mut self, value: Value) -> Result<Rc<Shape>> {
        self.shape(value.ty(self.ir))
    }

    fn part_types(&mut self, ty: Type) -> Result<SmallVec<[Part; 8]>> {
        Ok(self.shape(ty)?.parts.iter().flatten().copied().collect())
    }

    fn parts(&self, value: Value) -> Parts {
        let (start, end) = self.ranges[value];
        Parts::from_slice(&self.parts[start as usize..end as usize])
    }

    /// The only part of a scalar.
    fn scalar(&self, value: Value) -> clif::Value {
        self.parts[self.ranges[value].0 as usize]
    }

    fn define(&mut self, value: Value, parts: &[clif::Value]) {
        let start = self.parts.len() as u32;
        self.parts.extend(parts);
        self.ranges[value] = (start, self.parts.len() as u32);
    }

    /// Defines the only result of the current op.
    fn give(&mut self, parts: &[clif::Value]) -> Result<()> {
        self.define(self.op.results(self.ir)[0], parts);
        Ok(())
    }

    fn result_type(&self) -> Type {
        self.op.results(self.ir)[0].ty(self.ir)
    }
}
