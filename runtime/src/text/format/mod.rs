//! Reads and writes ops by their `format`.
//!
//! A format is planned once for each kind of op, and the plan is interpreted. Where the format language cannot
//! describe a piece of text, `custom<D>(..)` hands it to a hand-written [`trait@Directive`]. A piece that several ops
//! share is written once, with the derive [`macro@Directive`].

mod ahead;
mod attr_syntax;
mod dictionary;
mod directive;
mod index_list;
pub(crate) mod inline;
pub(crate) mod items;
pub(crate) mod parametric;
mod params;
mod parse;
mod parsed;
mod print;
mod resolve;
pub(crate) mod shape;
mod syntax_of;
mod type_kind;

use opdef_format::{Field, OpFormat};

pub use opdef_macros::Directive;

pub use self::directive::{AnyDirective, Directive, DirectiveDef, DirectiveWithRefs};
pub use self::index_list::{DynamicIndexList, ParenIndexList};
pub use self::params::{Param, Params, Printed};
use self::parse::ParsePlan;
use self::print::PrintPlan;
use crate::syntax::{OpParser, OpPrinter};
use crate::{Ir, Op, OpName, OpState, Result};

/// The format of one kind of op, ready to be interpreted.
pub(crate) struct Plan {
    parse: ParsePlan,
    print: PrintPlan,
    /// Whether no directive is written by hand.
    is_declarative: bool,
}

impl Plan {
    #[inline]
    fn of(name: OpName) -> &'static Self {
        name.layout().format_plan.get_or_init(|| Self::new(name))
    }

    fn new(name: OpName) -> Self {
        let fields = described(name.fields());
        let mut format = OpFormat::parse(name.format().unwrap_or_default(), &fields)
            .expect("a format is checked when its op is defined");
        let directives = inline::inline(&mut format, name.def().directives);
        let syntax = syntax_of::SyntaxOf { name, fields: &fields, format: &format, directives: &directives };
        let is_declarative = directives.iter().all(|def| matches!(def.body, directive::Body::Format(_)));
        Self { parse: ParsePlan::new(syntax), print: PrintPlan::new(syntax), is_declarative }
    }
}

/// The fields as the format language sees them.
pub(crate) fn described(defs: &[crate::definition::FieldDef]) -> Vec<Field<'static>> {
    let fields = defs.iter().enumerate().map(|(index, def)| {
        let field = Field::new(def.name, def.kind, def.arity);
        if defs.iter().any(|other| other.segments == Some(index)) { field.holding_segments() } else { field }
    });
    fields.collect()
}

/// Whether the op's text is wholly described by a format, so that it depends only on the op's attributes and types.
#[inline]
pub(crate) fn is_declarative(name: OpName) -> bool {
    name.format().is_some() && name.def().hooks.syntax.is_none() && Plan::of(name).is_declarative
}

/// Reads what follows the name of an op that has a format.
#[inline]
pub(crate) fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result<()> {
    Plan::of(state.name()).parse.run(p, state)
}

/// Whether the op has a format that prints it without loss. An optional group whose anchor is absent would drop
/// the group's other fields.
#[inline]
pub(crate) fn can_print(ir: &Ir, op: Op) -> bool {
    let name = op.name(ir);
    name.format().is_some() && Plan::of(name).print.is_lossless(ir, op)
}

/// Writes what follows the name of an op that has a format.
#[inline]
pub(crate) fn print(ir: &Ir, op: Op, p: &mut OpPrinter<'_>) {
    Plan::of(op.name(ir)).print.run(p, op);
}
