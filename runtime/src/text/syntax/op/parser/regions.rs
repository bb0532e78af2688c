//! Regions, blocks and successors.
//!
//! Block labels are scoped to one region. A forward reference creates its block detached, and the block's header later
//! attaches it, so no successor needs patching. Every label must be defined by the end of its region.

use std::collections::hash_map::Entry;

use super::scope::{Binding, Label, expect_blocks_defined};
use super::{Argument, OpParser};
use crate::syntax::Delimiter;
use crate::syntax::lexer::Token;
use crate::syntax::limits::MAX_REGION_NESTING;
use crate::syntax::parser::ascii;
use crate::{Block, Diagnostic, Region, Result, stack};

/// A function of this many ops may well fill the rest of the file, so room is made for that at once.
const LARGE_UNIT: usize = 1 << 13;

/// Few ops have a shorter text.
const BYTES_PER_OP: usize = 32;

impl OpParser<'_> {
    /// A region with no block, for [`OpState::add_region`](crate::OpState::add_region).
    pub fn empty_region(&mut self) -> Region {
        let unit = *self.op.region_unit.get_or_insert_with(|| self.ir.new_unit(self.op.unit));
        self.ir.new_region(unit)
    }

    /// `{ ... }`, whose first block gets `arguments`. With none, that block may declare its own.
    ///
    /// Give the region to [`OpState::add_region`](crate::OpState::add_region).
    pub fn region(&mut self, arguments: &[Argument]) -> Result<Region> {
        if self.depth == MAX_REGION_NESTING {
            return Err(self.plain_error(format_args!("regions nest past the limit of {MAX_REGION_NESTING} levels")));
        }
        self.expect_in("{", "to begin a region")?;
        let region = self.empty_region();
        if !arguments.is_empty() || !self.at("}") {
            let has_own_unit = region.unit != self.op.unit;
            if has_own_unit {
                self.ir.lend_room(region.unit);
            }
            let outer_op = self.op;
            let outer_custom_op = self.custom_op.take();
            let outer_labels = std::mem::take(&mut self.labels);
            let mark = self.values.bindings.len();
            self.depth += 1;
            let outcome = stack::grow(|| self.blocks(region, arguments));
            self.depth -= 1;
            self.values.bindings.truncate(mark);
            self.op = outer_op;
            self.custom_op = outer_custom_op;
            self.labels = outer_labels;
            outcome?;
            if has_own_unit {
                self.ir.trim(region.unit);
            }
        }
        self.bump();
        Ok(region)
    }

    /// Takes a region, if one is next.
    pub fn optional_region(&mut self, arguments: &[Argument]) -> Result<Option<Region>> {
        if !self.at("{") {
            return Ok(None);
        }
        Ok(Some(self.region(arguments)?))
    }

    /// Whether a block label is next.
    pub fn at_successor(&self) -> bool {
        self.token() == Token::Block
    }

    /// `^label`. The block may come later in the text.
    pub fn successor(&mut self) -> Result<Block> {
        if !self.at_successor() {
            return Err(self.wrong_token("expected block name"));
        }
        let forward_use = Some((self.offset(), self.location()));
        let label = self.labels.entry(self.parser.bump());
        Ok(label.or_insert_with(|| Label { block: self.ir.new_block(self.op.unit), forward_use }).block)
    }

    /// Reads up to the closing brace.
    fn blocks(&mut self, region: Region, arguments: &[Argument]) -> Result<()> {
        if !self.at_successor() {
            let entry = self.ir.new_block(region.unit);
            self.ir.attach_block(region, entry);
            for argument in arguments {
                self.add_entry_argument(entry, argument)?;
            }
            self.ops(entry)?;
        } else if !arguments.is_empty() {
            return Err(self.plain_error("invalid block name in region with named arguments"));
        }
        while self.at_successor() {
            let block = self.block_header(region)?;
            self.ops(block)?;
        }
        expect_blocks_defined(&self.labels)
    }

    fn ops(&mut self, block: Block) -> Result<()> {
        let start = self.offset();
        while !self.at("}") && !self.at_successor() {
            self.ops_into(block, start)?;
            if self.ir.ops_made_in(block.unit) == LARGE_UNIT {
                let rest = (self.lexer.source.len() - self.offset()) / BYTES_PER_OP;
                self.ir.reserve_in(block.unit, rest.min(64 * LARGE_UNIT));
            }
        }
        Ok(())
    }

    fn add_entry_argument(&mut self, entry: Block, argument: &Argument) -> Result<()> {
        if let Some(prior) = self.prior_mention(&argument.name) {
            let message =
                format_args!("region entry argument '{}' is already in use", ascii(self.text_of(&argument.name)));
            return Err(Diagnostic::error(argument.name_location(), message).note(prior, "previously referenced here"));
        }
        self.add_argument(entry, argument)
    }

    fn add_argument(&mut self, block: Block, argument: &Argument) -> Result<()> {
        let value = self.ir.add_argument(block, argument.ty, argument.location);
        self.define(self.text_of(&argument.name), Binding::one(value))
    }

    /// `^label(%name: type, ...):`
    fn block_header(&mut self, region: Region) -> Result<Block> {
        let location = self.location();
        let name = self.bump();
        let block = match self.labels.entry(name) {
            Entry::Vacant(label) => {
                label.insert(Label { block: self.ir.new_block(region.unit), forward_use: None }).block
            }
            Entry::Occupied(mut label) => match label.get_mut().forward_use.take() {
                Some(_) => label.get().block,
                None => {
                    return Err(self.plain_error_at(location, format_args!("redefinition of block '{}'", ascii(name))));
                }
            },
        };
        self.ir.attach_block(region, block);
        self.list(Delimiter::OptionalParen, |p| {
            let argument = p.argument_name()?;
            p.expect_in(":", "and type for SSA operand")?;
            let argument = argument.typed(p.ty()?);
            let argument = p.locate(argument)?;
            p.add_argument(block, &argument)
        })?;
        self.expect_in(":", "after block name")?;
        Ok(block)
    }
}
