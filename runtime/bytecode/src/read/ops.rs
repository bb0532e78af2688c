//! Ops, regions and blocks.
//!
//! - An op is made before the ops inside it, so the uses of a value are linked in the order of the file.
//! - A region says how many values it defines, and they take the next numbers. A use before the definition gets a
//!   placeholder. The numbers start again at zero in an op that the file calls isolated.
//! - The regions of such an op are a section, which can be skipped. Those of an op that is isolated by its definition
//!   are read later, side by side, one level of nesting after another.

use std::ops::Range;

use opdef::ir::Use;
use opdef::syntax::limits::MAX_REGION_NESTING;
use opdef::traits::IsolatedFromAbove;
use opdef::{Block, InsertPoint, Ir, Location, Op, OpState, Region, Result, Type, Value, stack};
use smallvec::SmallVec;

use super::Decoder;
use super::cursor::Cursor;
use super::tables::Tables;
use super::use_order::{self, UseOrder, link_in_order};
use crate::format::{has, section, since};

/// Few ops take less room in a file.
const BYTES_PER_OP: usize = 8;

/// Appends the top-level ops to `block`.
pub(super) fn read<'a>(ir: &mut Ir, block: Block, tables: &'a Tables<'a>, section: Cursor<'a>) -> Result<()> {
    let mut bodies = OpReader::new(tables, section, 0).top_level(ir, block)?;
    while !bodies.is_empty() {
        let ops: Vec<_> = bodies.iter().map(|body| (body.op, body.section.rest().len() / BYTES_PER_OP)).collect();
        let outcomes = ir.fill_isolated(&ops, |ir, index| {
            let Body { op, section, depth } = bodies[index];
            OpReader::new(tables, section, depth).body(ir, op)
        });
        bodies.clear();
        for nested in outcomes {
            bodies.extend(nested?);
        }
    }
    Ok(())
}

/// The regions of an isolated op, which are yet to be read.
#[derive(Clone, Copy)]
struct Body<'a> {
    op: Op,
    section: Cursor<'a>,
    /// The number of regions around the op.
    depth: usize,
}

/// Reads one section of ops.
struct OpReader<'a> {
    d: Decoder<'a>,
    /// The values of the open regions, by number. One that is not yet defined may have a placeholder.
    values: Vec<Option<Value>>,
    /// Where the values of the innermost isolated op start.
    base: usize,
    orders: Vec<UseOrder<'a>>,
    skipped: Vec<Body<'a>>,
    depth: usize,
    /// How many more regions, blocks and values the section can hold. Each takes a byte of its own, but is counted
    /// ahead of it, so nested regions must not each count on all the bytes that are left.
    room: usize,
}

/// The region that is being read. The top level has no blocks to branch to, and gives its values no numbers.
struct Scope<'r> {
    blocks: &'r [Block],
    /// The positions of the values that it has yet to define.
    undefined: Option<Range<usize>>,
}

impl Scope<'_> {
    fn next_value(&self) -> usize {
        self.undefined.as_ref().map_or(0, |undefined| undefined.start)
    }
}

impl<'a> OpReader<'a> {
    fn new(tables: &'a Tables<'a>, section: Cursor<'a>, depth: usize) -> Self {
        Self {
            d: Decoder::new(tables, section, 0, &[]),
            values: Vec::new(),
            base: 0,
            orders: Vec::new(),
            skipped: Vec::new(),
            depth,
            room: section.rest().len(),
        }
    }

    fn top_level(mut self, ir: &mut Ir, block: Block) -> Result<Vec<Body<'a>>> {
        let (count, has_arguments) = self.d.cursor.flagged()?;
        if has_arguments {
            return Err(self.d.error("the top level has arguments"));
        }
        let mut scope = Scope { blocks: &[], undefined: None };
        for _ in 0..count {
            self.op(ir, block, &mut scope)?;
        }
        self.d.cursor.finish("the ops")?;
        Ok(self.skipped)
    }

    fn body(mut self, ir: &mut Ir, op: Op) -> Result<Vec<Body<'a>>> {
        self.regions(ir, op)?;
        self.d.cursor.finish("the regions of an op")?;
        Ok(self.skipped)
    }

    fn is_since(&self, version: u64) -> bool {
        self.d.tables.sections.version >= version
    }

    fn claim(&mut self, count: u64) -> Result<usize> {
        if count > self.room as u64 {
            return Err(self.d.error(format_args!("the section has no room for {count} regions, blocks or values")));
        }
        self.room -= count as usize;
        Ok(count as usize)
    }

    fn regions(&mut self, ir: &mut Ir, op: Op) -> Result<()> {
        // The text of a file may leave out the module around it, which is then no level.
        if self.depth > MAX_REGION_NESTING {
            let detail = format_args!("regions nest past the limit of {MAX_REGION_NESTING} levels");
            return Err(self.d.cursor.unreadable(detail));
        }
        self.depth += 1;
        stack::grow(|| (0..op.regions(ir).len()).try_for_each(|index| self.region(ir, op.regions(ir)[index])))?;
        self.depth -= 1;
        Ok(())
    }

    fn region(&mut self, ir: &mut Ir, region: Region) -> Result<()> {
        let block_count = self.d.unsigned()?;
        if block_count == 0 {
            return Ok(());
        }
        let blocks: SmallVec<[Block; 4]> = (0..self.claim(block_count)?).map(|_| ir.append_block(region, [])).collect();
        let value_count = self.d.unsigned()?;
        let first_value = self.values.len();
        let end = first_value + self.claim(value_count)?;
        self.values.resize(end, None);
        let first_order = self.orders.len();

        let mut scope = Scope { blocks: &blocks, undefined: Some(first_value..end) };
        for &block in &blocks {
            self.block(ir, block, &mut scope)?;
        }
        if scope.undefined.is_some_and(|undefined| !undefined.is_empty()) {
            return Err(self.d.error(format_args!("a region defines fewer values than the {value_count} it counts")));
        }
        for order in self.orders.drain(first_order..) {
            let value = self.values[order.value].expect("the region has defined all its values");
            order.apply(ir, value)?;
        }
        self.values.truncate(first_value);
        Ok(())
    }

    fn block(&mut self, ir: &mut Ir, block: Block, scope: &mut Scope) -> Result<()> {
        let (op_count, has_arguments) = self.d.cursor.flagged()?;
        if has_arguments {
            let first = scope.next_value();
            for _ in 0..self.d.cursor.count()? {
                let (ty, location) = self.argument()?;
                let argument = ir.add_argument(block, ty, location);
                self.define(ir, argument, scope)?;
            }
            if self.is_since(since::USE_LIST_ORDERS) && self.d.bool()? {
                use_order::read(&mut self.d.cursor, first..scope.next_value(), &mut self.orders)?;
            }
        }
        for _ in 0..op_count {
            self.op(ir, block, scope)?;
        }
        Ok(())
    }

    fn argument(&mut self) -> Result<(Type, Location)> {
        if !self.is_since(since::OPTIONAL_ARGUMENT_LOCATIONS) {
            return Ok((self.d.ty()?, self.d.location()?));
        }
        let (index, has_location) = self.d.cursor.flagged()?;
        Ok((self.d.type_at(index)?, if has_location { self.d.location()? } else { Location::UNKNOWN }))
    }

    fn op(&mut self, ir: &mut Ir, block: Block, scope: &mut Scope) -> Result<()> {
        let kind = self.d.cursor.item(&self.d.tables.op_kinds, "op name")?;
        let parts = self.d.cursor.byte()?;
        if parts & has::UNASSIGNED != 0 {
            return Err(self.d.error("an op has a part of an unknown kind"));
        }
        let mut state = OpState::new(kind.name, self.d.location()?);
        self.d.op_attrs(kind, parts, &mut state)?;
        for _ in 0..self.count_if(parts & has::RESULTS)? {
            state.add_result_types([self.d.ty()?]);
        }
        for _ in 0..self.count_if(parts & has::OPERANDS)? {
            state.add_operands([self.operand(ir, block)?]);
        }
        for _ in 0..self.count_if(parts & has::SUCCESSORS)? {
            state.add_successors([*self.d.cursor.item(scope.blocks, "block")?]);
        }
        if parts & has::USE_LIST_ORDERS != 0 {
            let first = scope.next_value();
            use_order::read(&mut self.d.cursor, first..first + state.result_types().len(), &mut self.orders)?;
        }
        let (region_count, is_isolated) = if parts & has::REGIONS != 0 { self.d.cursor.flagged()? } else { (0, false) };
        state.add_empty_regions(self.claim(region_count)?);

        let op = ir.create_op(InsertPoint::End(block), state);
        for index in 0..op.results(ir).len() {
            self.define(ir, op.results(ir)[index], scope)?;
        }
        match region_count {
            0 => Ok(()),
            _ if is_isolated => self.isolated_regions(ir, op),
            _ => self.regions(ir, op),
        }
    }

    /// The length of a list that is stored only if `bit` is set.
    #[inline]
    fn count_if(&mut self, bit: u8) -> Result<usize> {
        if bit == 0 { Ok(0) } else { self.d.cursor.count() }
    }

    fn isolated_regions(&mut self, ir: &mut Ir, op: Op) -> Result<()> {
        if !self.is_since(since::ISOLATED_SECTIONS) {
            return self.renumbered_regions(ir, op);
        }
        let section = self.d.cursor.nested_section(section::IR)?;
        if op.has_trait::<IsolatedFromAbove>(ir) {
            self.skipped.push(Body { op, section, depth: self.depth });
            return Ok(());
        }
        let after = std::mem::replace(&mut self.d.cursor, section);
        self.renumbered_regions(ir, op)?;
        std::mem::replace(&mut self.d.cursor, after).finish("the regions of an op")
    }

    fn renumbered_regions(&mut self, ir: &mut Ir, op: Op) -> Result<()> {
        let outer_base = std::mem::replace(&mut self.base, self.values.len());
        self.regions(ir, op)?;
        self.base = outer_base;
        Ok(())
    }

    #[inline]
    fn operand(&mut self, ir: &mut Ir, block: Block) -> Result<Value> {
        let number: usize = self.d.unsigned()?;
        match self.values[self.base..].get_mut(number) {
            Some(slot) => Ok(*slot.get_or_insert_with(|| ir.placeholder(block, Type::NONE))),
            None => Err(self.d.error(format_args!("there is no value #{number}"))),
        }
    }

    /// Gives `value` the next number.
    #[inline]
    fn define(&mut self, ir: &mut Ir, value: Value, scope: &mut Scope) -> Result<()> {
        let Some(undefined) = &mut scope.undefined else { return Ok(()) };
        let Some(position) = undefined.next() else {
            return Err(self.d.error("a region defines more values than it counts"));
        };
        if let Some(placeholder) = self.values[position].replace(value) {
            let uses: Vec<Use> = placeholder.uses(ir).collect();
            link_in_order(ir, value, uses.into_iter());
        }
        Ok(())
    }
}
