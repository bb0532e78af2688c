//! Ops, regions and blocks.

use opdef::ir::SideTable;
use opdef::traits::IsolatedFromAbove;
use opdef::{Attribute, Block, Ir, Op, Region, Result, Value, stack};

use super::buffer::Buffer;
use super::properties::dictionary_of;
use super::tables::Tables;
use super::use_order::Positions;
use crate::format::{VERSION, has, section};
use crate::properties::Layout;

/// The section of ops, which holds `top`.
pub(super) fn write(ir: &Ir, top: Op, tables: &mut Tables) -> Result<Buffer<'static>> {
    let mut writer = OpWriter {
        ir,
        top,
        tables,
        out: Buffer::default(),
        layouts: Vec::new(),
        positions: Positions::new(ir, top),
        values: SideTable::default(),
        blocks: SideTable::default(),
        next_value: 0,
    };
    writer.out.flagged(1, false);
    writer.op(top)?;
    Ok(writer.out)
}

struct OpWriter<'a> {
    ir: &'a Ir,
    top: Op,
    tables: &'a mut Tables,
    out: Buffer<'static>,
    /// By the index of the op's name.
    layouts: Vec<Layout>,
    positions: Positions,
    /// The numbers of the values of the open regions.
    values: SideTable<Value, Option<u32>>,
    /// The positions of the blocks in their regions.
    blocks: SideTable<Block, Option<u32>>,
    next_value: u32,
}

impl OpWriter<'_> {
    fn op(&mut self, op: Op) -> Result<()> {
        let ir = self.ir;
        let name = op.name(ir);
        let name_index = self.tables.op_names.index(name);
        if name_index == self.layouts.len() {
            self.layouts.push(Layout::new(ir.context(), name, VERSION));
        }
        let layout = &self.layouts[name_index];
        let attrs = dictionary_of(ir, op, &layout.by_name);
        let properties = self.tables.properties_of(ir, op, &layout.by_position)?;
        let orders = self.positions.orders(ir, op.results(ir));

        let parts = [
            (has::ATTRS, !attrs.is_empty()),
            (has::PROPERTIES, properties.is_some()),
            (has::RESULTS, !op.results(ir).is_empty()),
            (has::OPERANDS, !op.operands(ir).is_empty()),
            (has::SUCCESSORS, !op.successors(ir).is_empty()),
            (has::USE_LIST_ORDERS, !orders.is_empty()),
            (has::REGIONS, !op.regions(ir).is_empty()),
        ];
        let parts = parts.into_iter().filter(|&(_, is_present)| is_present).map(|(bit, _)| bit).sum();
        self.out.size(name_index).byte(parts).size(self.tables.index(op.location(ir)));
        if !attrs.is_empty() {
            self.out.size(self.tables.index(Attribute::from(attrs)));
        }
        if let Some(index) = properties {
            self.out.size(index);
        }
        self.edges(op)?;
        orders.write(op.results(ir).len(), &mut self.out);
        self.regions(op)
    }

    /// The results, the operands and the successors.
    fn edges(&mut self, op: Op) -> Result<()> {
        let ir = self.ir;
        let out_of_reach =
            |what| op.error(ir, format_args!("cannot be written as bytecode: it uses {what} from outside"));
        self.count_if_any(op.results(ir).len());
        for ty in op.result_types(ir) {
            self.out.size(self.tables.index(ty));
        }
        self.count_if_any(op.operands(ir).len());
        for &operand in op.operands(ir) {
            self.out.unsigned(self.values[operand].ok_or_else(|| out_of_reach("a value"))?.into());
        }
        self.count_if_any(op.successors(ir).len());
        for &block in op.successors(ir) {
            let position = self.blocks[block].filter(|_| block.region(ir) == op.parent_region(ir));
            self.out.unsigned(position.ok_or_else(|| out_of_reach("a block"))?.into());
        }
        Ok(())
    }

    fn count_if_any(&mut self, count: usize) {
        if count > 0 {
            self.out.size(count);
        }
    }

    fn regions(&mut self, op: Op) -> Result<()> {
        let regions = op.regions(self.ir);
        if regions.is_empty() {
            return Ok(());
        }
        let write_all = |this: &mut Self| stack::grow(|| regions.iter().try_for_each(|&region| this.region(region)));
        let is_isolated = op == self.top || op.has_trait::<IsolatedFromAbove>(self.ir);
        self.out.flagged(regions.len(), is_isolated);
        if !is_isolated {
            return write_all(self);
        }
        let outer = std::mem::take(&mut self.out);
        let outer_next_value = std::mem::take(&mut self.next_value);
        write_all(self)?;
        self.next_value = outer_next_value;
        let body = std::mem::replace(&mut self.out, outer);
        self.out.section(section::IR, body);
        Ok(())
    }

    fn region(&mut self, region: Region) -> Result<()> {
        let ir = self.ir;
        self.out.size(region.blocks(ir).count());
        if region.is_empty(ir) {
            return Ok(());
        }
        for (block, position) in region.blocks(ir).zip(0..) {
            self.blocks[block] = Some(position);
        }
        let first_value = self.next_value;
        for value in values_of(ir, region) {
            self.values[value] = Some(self.next_value);
            self.next_value += 1;
        }
        self.out.unsigned((self.next_value - first_value).into());
        region.blocks(ir).try_for_each(|block| self.block(block))?;

        // The next region uses these numbers again.
        for value in values_of(ir, region) {
            self.values[value] = None;
        }
        self.next_value = first_value;
        Ok(())
    }

    fn block(&mut self, block: Block) -> Result<()> {
        let ir = self.ir;
        let arguments = block.arguments(ir);
        self.out.flagged(block.ops(ir).count(), !arguments.is_empty());
        if !arguments.is_empty() {
            self.out.size(arguments.len());
            for argument in arguments {
                let location = argument.location(ir);
                self.out.flagged(self.tables.index(argument.ty(ir)), !location.is_unknown());
                if !location.is_unknown() {
                    self.out.size(self.tables.index(location));
                }
            }
            let orders = self.positions.orders(ir, arguments);
            self.out.byte(if orders.is_empty() { 0 } else { has::USE_LIST_ORDERS });
            orders.write(arguments.len(), &mut self.out);
        }
        block.ops(ir).try_for_each(|op| self.op(op))
    }
}

/// The values that are defined directly in `region`, in order.
fn values_of(ir: &Ir, region: Region) -> impl Iterator<Item = Value> {
    let of_block = |block: Block| block.arguments(ir).iter().chain(block.ops(ir).flat_map(|op| op.results(ir)));
    region.blocks(ir).flat_map(of_block).copied()
}
