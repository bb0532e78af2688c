//! Locations that name an alias ahead of its definition, and are filled in at the end of the file.

use rustc_hash::FxHashMap;

use super::OpParser;
use crate::syntax::Parser;
use crate::syntax::parser::Deferred;
use crate::{Attribute, Block, Diagnostic, Location, LocationKind, Op, Result, stack};

impl OpParser<'_> {
    /// Takes `loc(..)`, if it is next. It may name an alias that is defined later in the file.
    ///
    /// Such a location is a stand-in until the end of the file. It is then replaced wherever the op has put it: in the
    /// location of an [argument](super::Argument::located), in an attribute or in a type.
    /// [`OpPrinter::optional_location`](crate::syntax::OpPrinter::optional_location) is its counterpart.
    pub fn optional_location(&mut self) -> Result<Option<Location>> {
        let location = self.optional_trailing_location()?;
        if location.is_some_and(Deferred::is_stand_in) {
            self.deferred = Deferred::Anywhere;
        }
        Ok(location)
    }

    /// Replaces the stand-ins in the ops of `block`.
    pub(super) fn resolve_locations(&mut self, block: Block) -> Result<()> {
        if self.deferred == Deferred::Nowhere {
            return Ok(());
        }
        let ir = &mut *self.ir;
        let mut resolver = Resolver { parser: &self.parser, resolved: FxHashMap::default(), error: None };
        let is_anywhere = self.parser.deferred == Deferred::Anywhere;
        let ops: Vec<Op> = block.ops(ir).flat_map(|op| op.walk_post_order(ir)).collect();
        let mut values = Vec::new();
        for op in ops {
            ir.set_location(op, resolver.location(op.location(ir)));
            let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
            values.clear();
            values.extend(blocks.flat_map(|block| block.arguments(ir)).copied());
            for &argument in &values {
                ir.set_argument_location(argument, resolver.location(argument.location(ir)));
            }
            if !is_anywhere {
                continue;
            }
            values.extend(op.results(ir));
            for &value in &values {
                let ty = value.ty(ir);
                ir.set_type(value, resolver.attribute(ty.into()).cast().unwrap_or(ty));
            }
            for (name, attr) in op.attrs(ir) {
                ir.set_attr(op, &name, resolver.attribute(attr));
            }
        }
        resolver.error.map_or(Ok(()), Err)
    }
}

struct Resolver<'p, 'a> {
    parser: &'p Parser<'a>,
    /// Aliases share parts, each of which is rebuilt once.
    resolved: FxHashMap<Attribute, Attribute>,
    /// About the first alias that was never defined.
    error: Option<Diagnostic>,
}

impl Resolver<'_, '_> {
    fn location(&mut self, location: Location) -> Location {
        if Deferred::is_stand_in(location) && self.error.is_none() {
            match self.parser.resolve_location(location) {
                Ok(resolved) => return resolved,
                Err(error) => self.error = Some(error),
            }
        }
        let has_parts = !matches!(location.kind(), LocationKind::Unknown | LocationKind::File { .. });
        if has_parts && self.parser.deferred == Deferred::Anywhere {
            return self.attribute(location.into()).cast().unwrap_or(location);
        }
        location
    }

    fn attribute(&mut self, attr: Attribute) -> Attribute {
        if let Some(&resolved) = self.resolved.get(&attr) {
            return resolved;
        }
        let resolved = stack::grow(|| match attr.cast() {
            Some(location) => self.inside(location).into(),
            None => attr.replace(&mut |inner| if inner == attr { None } else { Some(self.attribute(inner)) }),
        });
        self.resolved.insert(attr, resolved);
        resolved
    }

    fn inside(&mut self, location: Location) -> Location {
        match location.kind() {
            LocationKind::Named { name, child } => Location::named(name, self.location(child)),
            LocationKind::CallSite { callee, caller } => {
                Location::call_site(self.location(callee), self.location(caller))
            }
            LocationKind::Fused { locations, metadata } => {
                let parts: Vec<Location> = locations.iter().map(|&part| self.location(part)).collect();
                if parts == locations { location } else { Location::fused(&parts, metadata) }
            }
            _ => self.location(location),
        }
    }
}
