//! The contents of globals.
//!
//! An initializer is evaluated, not run. Its scalars are numbers, or addresses plus a number, and its aggregates are
//! written straight into the global's bytes, so that a long chain of insertions takes linear time.

use std::collections::BTreeMap;
use std::rc::Rc;

use cranelift_codegen::binemit::Reloc;
use cranelift_module::Init;
use opdef::{Ir, Op, Result, Value, stack};
use opdef_llvm::{self as llvm, GlobalOp};
use rustc_hash::FxHashMap;

use crate::constant::{Bytes, scalar_bits};
use crate::layout::{Kind, Shape, Shapes};
use crate::link::{Data, Relocation};
use crate::refusal::{refuse, refuse_type};
use crate::scalar::{Scalar, all_ones, sign_extend};
use crate::symbols::{Symbols, Target};

const MAX_SIZE: u64 = u32::MAX as u64;
/// The size of the smallest page.
const MAX_ALIGNMENT: u64 = 4096;

pub(crate) fn define(ir: &Ir, symbols: &Symbols, shapes: &mut Shapes, target: Target) -> Result<Data> {
    let global = match target {
        Target::Symbol(symbol) => symbols[symbol].op.cast::<GlobalOp>(ir).expect("what is no function is a global"),
        Target::Constructors => return Ok(table(".init_array", symbols.constructors.iter())),
        _ => return Ok(table(".fini_array", symbols.destructors.iter().rev())),
    };
    let shape = shapes.of(global.global_type(ir)).map_err(|ty| refuse_type(ir, global, ty))?;
    let alignment = shape.layout.align.max(global.alignment(ir).unwrap_or(1) as u64);
    if shape.layout.size > MAX_SIZE {
        return Err(refuse(ir, global, "a global of 4 GiB or more"));
    }
    if alignment > MAX_ALIGNMENT || !alignment.is_power_of_two() {
        return Err(refuse(ir, global, format_args!("an alignment of {alignment}")));
    }
    if global.linkage(ir) == llvm::Linkage::Appending {
        return Err(refuse(ir, global, "appending linkage"));
    }
    check_storage(ir, *global, *global)?;

    let mut evaluator = Evaluator {
        ir,
        symbols,
        shapes,
        scalars: FxHashMap::default(),
        bytes: Bytes::default(),
        addresses: BTreeMap::new(),
    };
    if let Some(value) = global.value(ir) {
        evaluator.bytes.write(0, &shape, value).ok_or_else(|| refuse(ir, global, "this value for its type"))?;
    }
    if let Some(block) = global.initializer(ir).entry(ir) {
        block.ops(ir).for_each(|op| evaluator.evaluate(op));
        let returned = block.terminator(ir).and_then(|op| op.operands(ir).first().copied());
        evaluator.write(0, returned.ok_or_else(|| refuse(ir, global, "this initializer"))?)?;
    }

    let Evaluator { bytes: Bytes(mut bytes), addresses, .. } = evaluator;
    let size = shape.layout.size as usize;
    let contents = if bytes.is_empty() && addresses.is_empty() {
        Init::Zeros { size }
    } else {
        bytes.resize(size, 0);
        Init::Bytes { contents: bytes.into() }
    };
    let relocations =
        addresses.into_iter().map(|(offset, (target, addend))| address_at(offset, target, addend)).collect();
    let section = global.section(ir).map(|section| section.to_string());
    Ok(Data { contents, alignment, is_writable: !global.is_constant(ir), section, relocations })
}

/// Refuses the `user` of a symbol that does not have one address.
pub(crate) fn check_storage(ir: &Ir, user: Op, symbol: Op) -> Result<()> {
    if symbol.cast::<GlobalOp>(ir).is_some_and(|global| global.is_thread_local(ir)) {
        return Err(refuse(ir, user, "a thread-local global"));
    }
    Ok(())
}

fn table<'a>(section: &str, functions: impl ExactSizeIterator<Item = &'a u32>) -> Data {
    let contents = Init::Bytes { contents: vec![0; 8 * functions.len()].into() };
    let relocations = (0..).zip(functions).map(|(index, &symbol)| address_at(8 * index, Target::Symbol(symbol), 0));
    Data {
        contents,
        alignment: 8,
        is_writable: true,
        section: Some(section.to_owned()),
        relocations: relocations.collect(),
    }
}

fn address_at(offset: u64, target: Target, addend: i32) -> Relocation {
    Relocation { offset: offset as u32, kind: Reloc::Abs8, target, addend: addend.into() }
}

/// `bits`, plus the address of `base` if there is one.
#[derive(Clone, Copy)]
struct Sum {
    base: Option<Target>,
    bits: u128,
}

struct Evaluator<'a> {
    ir: &'a Ir,
    symbols: &'a Symbols,
    shapes: &'a mut Shapes,
    scalars: FxHashMap<Value, Sum>,
    bytes: Bytes,
    addresses: BTreeMap<u64, (Target, i32)>,
}

impl Evaluator<'_> {
    fn evaluate(&mut self, op: Op) {
        if let &[result] = op.results(self.ir)
            && let Some(scalar) = Scalar::of(result.ty(self.ir))
            && let Some(sum) = self.scalar(op, scalar)
            && (sum.base.is_none() || scalar == Scalar::POINTER)
        {
            self.scalars.insert(result, Sum { bits: sum.bits & all_ones(scalar.width()), ..sum });
        }
    }

    fn scalar(&mut self, op: Op, scalar: Scalar) -> Option<Sum> {
        let ir = self.ir;
        let number = |bits| Some(Sum { base: None, bits });
        if let Some(constant) = op.cast::<llvm::ConstantOp>(ir) {
            return number(scalar_bits(constant.value(ir), scalar)?);
        }
        if let Some(address) = op.cast::<llvm::AddressOfOp>(ir) {
            let symbol = self.symbols.find(address.global_name(ir))?;
            check_storage(ir, op, self.symbols[symbol].op).ok()?;
            return Some(Sum { base: Some(Target::Symbol(symbol)), bits: 0 });
        }
        if is_filler(ir, op) {
            return number(0);
        }
        let operands = op.operands(ir);
        let first = *self.scalars.get(operands.first()?)?;
        if let Some(gep) = op.cast::<llvm::GEPOp>(ir) {
            let displacement = self.shapes.displacement(ir, gep).ok()?;
            let mut bits = first.bits.wrapping_add(displacement.constant.into());
            for (index, stride) in displacement.terms {
                bits = bits.wrapping_add(self.signed(index)?.wrapping_mul(stride.into()));
            }
            return Some(Sum { bits, ..first });
        }
        let second = || self.scalars.get(&operands[1]).filter(|sum| sum.base.is_none()).map(|sum| sum.bits);
        match op.name(ir).as_str().strip_prefix("llvm.")? {
            "ptrtoint" | "inttoptr" | "addrspacecast" | "bitcast" | "zext" | "trunc" => Some(first),
            "sext" => number(self.signed(operands[0])?),
            "add" => Some(Sum { bits: first.bits.wrapping_add(second()?), ..first }),
            "sub" => Some(Sum { bits: first.bits.wrapping_sub(second()?), ..first }),
            "mul" if first.base.is_none() => number(first.bits.wrapping_mul(second()?)),
            _ => None,
        }
    }

    /// The sign extension of a number.
    fn signed(&self, value: Value) -> Option<u128> {
        let sum = self.scalars.get(&value).filter(|sum| sum.base.is_none())?;
        Some(sign_extend(value.ty(self.ir).int_width()?, sum.bits).cast_unsigned())
    }

    /// Writes `value` at `offset`, over what is there.
    fn write(&mut self, offset: u64, value: Value) -> Result<()> {
        let ir = self.ir;
        let mut op = value.defining_op(ir).expect("an initializer has no arguments");
        let shape = self.shapes.of(value.ty(ir)).map_err(|ty| refuse_type(ir, op, ty))?;
        self.clear(offset, shape.layout.size);
        if let (Kind::Scalar(scalar), Some(&sum)) = (&shape.kind, self.scalars.get(&value)) {
            return self.put(8 * offset, *scalar, sum).ok_or_else(|| not_constant(ir, op));
        }

        let mut insertions = Vec::new();
        while op.is::<llvm::InsertValueOp>(ir) || op.is::<llvm::InsertElementOp>(ir) {
            insertions.push(op);
            op = op.operands(ir)[0].defining_op(ir).expect("an initializer has no arguments");
        }
        if !is_filler(ir, op) {
            let constant = op.cast::<llvm::ConstantOp>(ir).ok_or_else(|| not_constant(ir, op))?;
            self.bytes.write(offset, &shape, constant.value(ir)).ok_or_else(|| not_constant(ir, op))?;
        }
        insertions.into_iter().rev().try_for_each(|insertion| self.insert(offset, &shape, insertion))
    }

    fn insert(&mut self, offset: u64, shape: &Rc<Shape>, op: Op) -> Result<()> {
        let ir = self.ir;
        if let Some(insertion) = op.cast::<llvm::InsertValueOp>(ir) {
            let member = shape.clone().nested(insertion.position(ir)).ok_or_else(|| not_constant(ir, op))?;
            return stack::grow(|| self.write(offset + member.offset, insertion.value(ir)));
        }
        let [lane, index] = [1, 2].map(|operand| self.scalars.get(&op.operands(ir)[operand]).copied());
        let (Kind::Vector(vector), Some(lane @ Sum { base: None, .. }), Some(Sum { base: None, bits: index })) =
            (&shape.kind, lane, index)
        else {
            return Err(not_constant(ir, op));
        };
        if index < vector.count.into() {
            self.bytes.put(8 * offset + index as u64 * u64::from(vector.lane.width()), vector.lane.width(), lane.bits);
        }
        Ok(())
    }

    fn put(&mut self, position: u64, scalar: Scalar, sum: Sum) -> Option<()> {
        match sum.base {
            None => self.bytes.put(position, scalar.width(), sum.bits),
            Some(base) => _ = self.addresses.insert(position / 8, (base, (sum.bits as i64).try_into().ok()?)),
        }
        Some(())
    }

    fn clear(&mut self, offset: u64, size: u64) {
        let written = self.bytes.0.len();
        self.bytes.0[(offset as usize).min(written)..((offset + size) as usize).min(written)].fill(0);
        while let Some((&start, _)) = self.addresses.range(offset..offset + size).next() {
            self.addresses.remove(&start);
        }
    }
}

fn is_filler(ir: &Ir, op: Op) -> bool {
    op.is::<llvm::ZeroOp>(ir) || op.is::<llvm::UndefOp>(ir) || op.is::<llvm::PoisonOp>(ir)
}

fn not_constant(ir: &Ir, op: Op) -> opdef::Diagnostic {
    refuse(ir, op, "this value in an initializer")
}
