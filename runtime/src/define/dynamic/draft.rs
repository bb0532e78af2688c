//! Building an op that has no typed handle.

use super::traits::unknown;
use crate::definition::Kind;
use crate::ir::drafting::{self, Drafting};
use crate::{Attribute, Block, Diagnostic, Location, OpName, OpState, Result, Type, Value};

/// Describes a new op field by field, by their names. [`Op::field_values`](crate::Op::field_values) and its
/// relatives read the fields back.
///
/// Each setter fails if the op has no field of that name and kind.
#[derive(Clone, Debug)]
pub struct NamedDraft {
    fields: Drafting,
    has_result_types: bool,
}

#[expect(clippy::missing_errors_doc, reason = "the type says it once")]
impl NamedDraft {
    /// An op of any registered kind, with no field set but the results that have a default type.
    pub fn new(name: OpName) -> Self {
        let mut draft = Self { fields: drafting::start(name), has_result_types: false };
        for (index, field) in name.fields().iter().enumerate().filter(|(_, field)| field.kind == Kind::Result) {
            let default = field.default_value().and_then(Attribute::cast);
            draft.has_result_types |= default.is_some();
            let exact = || field.type_constraint()?.exact().filter(|_| field.is_single());
            drafting::results(&mut draft.fields, index, default.or_else(exact).as_slice());
        }
        draft
    }

    fn field(&self, name: &str, kind: Kind) -> Result<usize> {
        let op = self.fields.state.name();
        if let Some(index) = op.field_index(name)
            && op.fields()[index].kind == kind
        {
            return Ok(index);
        }
        let known = op.fields().iter().filter(|field| field.kind == kind).map(|field| field.name);
        Err(Diagnostic::error(Location::UNKNOWN, format_args!("in '{op}', {}", unknown(kind.noun(), name, known))))
    }

    /// Sets an operand field.
    pub fn operands(mut self, name: &str, values: &[Value]) -> Result<Self> {
        let field = self.field(name, Kind::Operand)?;
        drafting::operands(&mut self.fields, field, values);
        Ok(self)
    }

    /// Sets the types of a result field. If none is set or has a default, all are inferred.
    pub fn results(mut self, name: &str, types: &[Type]) -> Result<Self> {
        let field = self.field(name, Kind::Result)?;
        drafting::results(&mut self.fields, field, types);
        self.has_result_types = true;
        Ok(self)
    }

    /// Sets an attribute field.
    pub fn attr(mut self, name: &str, value: Attribute) -> Result<Self> {
        let field = self.field(name, Kind::Attr)?;
        drafting::attr(&mut self.fields, field, Some(value));
        Ok(self)
    }

    /// Says how many regions an optional or variadic field has.
    pub fn regions(mut self, name: &str, count: usize) -> Result<Self> {
        let field = self.field(name, Kind::Region)?;
        if !self.fields.state.name().fields()[field].is_single() {
            drafting::regions(&mut self.fields, field, count);
        }
        Ok(self)
    }

    /// Sets a successor field.
    pub fn successors(mut self, name: &str, blocks: &[Block]) -> Result<Self> {
        let field = self.field(name, Kind::Successor)?;
        drafting::successors(&mut self.fields, field, blocks);
        Ok(self)
    }

    /// The description that [`Builder::create_from`](crate::Builder::create_from) takes.
    pub fn into_state(self) -> OpState {
        let mut state = self.fields.finish();
        if !self.has_result_types && state.name().infers_result_types() {
            state.infer_result_types();
        }
        state
    }
}
