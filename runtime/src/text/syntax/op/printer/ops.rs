//! One op, in generic or custom form.

use std::mem::take;

use super::{Entries, Names, OpPrinter, RegionStyle};
use crate::format;
use crate::ir::OpView;
use crate::{Op, OpName};

impl OpPrinter<'_> {
    /// An op with its results and location, from the current column on.
    #[inline]
    pub(super) fn op(&mut self, op: OpView<'_>) {
        match self.names.inside(self.ir, op) {
            Some(names) => self.op_with(op, &names),
            None => self.named_op(op),
        }
    }

    #[inline(never)]
    fn op_with(&mut self, op: OpView<'_>, names: &Names) {
        let printer = take(&mut self.printer);
        let earlier = take(&mut self.earlier);
        let templates = take(&mut self.templates);
        let mut inner = OpPrinter { printer, earlier, templates, names, ..*self };
        inner.named_op(op);
        self.printer = inner.printer;
        self.earlier = inner.earlier;
        self.templates = inner.templates;
    }

    #[inline]
    fn named_op(&mut self, op: OpView<'_>) {
        if self.options.debug_info {
            self.printer.visit_op_location(op.location());
        }
        self.names.print_results(&mut self.printer, op.results());
        self.op_body(op);
        if self.options.debug_info {
            self.printer.trailing_location(op.location(), true);
        }
    }

    /// Prints `op` from its name up to its location, with no help from a template.
    #[inline(never)]
    pub(super) fn spell_out(&mut self, op: Op) {
        let ir = self.ir;
        let name = op.name(ir);
        match name.def().hooks.syntax {
            _ if self.options.generic => self.generic_form(op),
            Some(hooks) => (hooks.print)(ir, op, self.op_name(name)),
            None if format::can_print(ir, op) => format::print(ir, op, self.op_name(name)),
            None => self.generic_form(op),
        }
    }

    #[inline]
    fn op_name(&mut self, name: OpName) -> &mut Self {
        let is_implied = self.default_dialect == name.dialect() && !name.mnemonic().contains('.');
        self.text(if is_implied { name.mnemonic() } else { name.as_str() })
    }

    /// Aliases are numbered as MLIR meets them: in regions, then in types, then in attributes by name.
    fn generic_form(&mut self, op: Op) {
        let ir = self.ir;
        let name = op.name(self.ir);
        self.string(name.to_str()).text("(").values(op.operands(ir)).text(")");
        if let successors @ [_, ..] = op.successors(ir) {
            self.text("[").list(successors, |p, &block| p.successor(block)).text("]");
        }
        let mut attrs: Entries = op.named_properties(ir).collect();
        attrs.sort_by_key(|&(name, _)| name);
        let mut plain = op.discardable_attrs(ir);
        if name.def().is_like_irdl {
            plain = op.attrs(ir);
        } else if !attrs.is_empty() {
            self.unvisited(|p| p.text(" <").dictionary(attrs.iter().copied()).text(">"));
        } else if let [Some(properties)] = *op.properties(ir) {
            self.unvisited(|p| p.text(" <").attribute(properties).text(">"));
        }
        if let regions @ [_, ..] = op.regions(ir) {
            self.text(" (").list(regions, |p, &region| p.region(region, RegionStyle::GENERIC)).text(")");
        }
        self.unvisited(|p| p.optional_dictionary(plain));
        self.text(" : ").function_type(op.operand_types(ir), op.result_types(ir));

        attrs.extend(op.discardable_attrs(ir));
        attrs.sort_by_key(|&(name, _)| name);
        for (_, value) in attrs {
            self.printer.visit(value);
        }
    }
}
