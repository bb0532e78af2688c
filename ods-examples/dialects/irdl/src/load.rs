//! Turns IRDL into run-time definitions.

use std::collections::HashMap;
use std::sync::Arc;

use opdef::definition::{Arity, Kind};
use opdef::dynamic::{DialectSpec, FieldSpec, Matcher, OpSpec, ParamSpec, ParametricSpec};
use opdef::prelude::*;

use crate::constraints::base_name;
use crate::{
    AllOfOp, AnyOfOp, AnyOp, AttributeOp, AttributesOp, BaseOp, DialectOp, FORMAT, Irdl, IsOp, OperandsOp, OperationOp,
    ParametersOp, ParametricOp, RegionOp, RegionsOp, ResultsOp, TRAITS, TypeOp, Variadicity,
};

/// Adds the dialects that `source` defines to `context`, and the `irdl` dialect itself. `file` names it in errors.
///
/// # Errors
///
/// If the source is not valid IRDL, or a dialect in it cannot be loaded. None of them is added then.
pub fn load(context: &mut Context, source: &[u8], file: &str) -> Result<()> {
    context.register(Irdl);
    // The source may name types of any dialect, so it is parsed in this very context.
    let shared = Arc::new(std::mem::take(context));
    let dialects = read(Ir::new(Arc::clone(&shared)), source, file);
    *context = Arc::into_inner(shared).expect("the IR that shared the context is gone");
    context.load_all(dialects?)
}

fn read(mut ir: Ir, source: &[u8], file: &str) -> Result<Vec<DialectSpec>> {
    let module = ir.parse(source, file)?;
    dialect_specs(&ir, module)
}

/// The dialects that the IRDL in `module` defines, for [`Context::load_all`].
///
/// # Errors
///
/// If the module is not valid IRDL.
pub fn dialect_specs(ir: &Ir, module: Op) -> Result<Vec<DialectSpec>> {
    module.verify(ir)?;
    let mut reader = Reader { ir, symbols: SymbolTables::new(), matchers: HashMap::new() };
    let mut dialects: Vec<DialectSpec> = Vec::new();
    let mut positions = HashMap::new();
    // As in MLIR, the parts of one dialect may lie in several modules.
    for part in module.walk(ir).filter_map(|op| op.cast::<DialectOp>(ir)) {
        let name = part.sym_name(ir);
        let position = *positions.entry(name).or_insert_with(|| {
            let mut spec = DialectSpec::new(&name);
            spec.location = part.location(ir);
            dialects.push(spec);
            dialects.len() - 1
        });
        reader.add_members(part, &mut dialects[position])?;
    }
    Ok(dialects)
}

struct Reader<'a> {
    ir: &'a Ir,
    symbols: SymbolTables,
    matchers: HashMap<Value, Matcher>,
}

impl Reader<'_> {
    fn add_members(&mut self, op: DialectOp, spec: &mut DialectSpec) -> Result<()> {
        let ir = self.ir;
        for member in op.children(ir) {
            member.children(ir).try_for_each(|constraint| self.define_constraint(constraint))?;
            if let Some(operation) = member.cast::<OperationOp>(ir) {
                spec.ops.push(self.operation(operation)?);
            } else if member.is::<TypeOp>(ir) {
                spec.types.push(self.parametric(member)?);
            } else if member.is::<AttributeOp>(ir) {
                spec.attrs.push(self.parametric(member)?);
            }
        }
        Ok(())
    }

    /// Every constraint is a variable, as IRDL has it.
    fn define_constraint(&mut self, op: Op) -> Result<()> {
        let ir = self.ir;
        let matcher = if let Some(is) = op.cast::<IsOp>(ir) {
            Matcher::is(is.expected(ir))
        } else if let Some(base) = op.cast::<BaseOp>(ir) {
            match base.base_ref(ir) {
                Some(reference) => Matcher::base(&base_name(ir, op, reference, &mut self.symbols)?),
                None => Matcher::base(&base.base_name(ir).unwrap_or_default()),
            }
        } else if let Some(parametric) = op.cast::<ParametricOp>(ir) {
            let name = base_name(ir, op, parametric.base_type(ir), &mut self.symbols)?;
            Matcher::parametric(&name, self.operands(op)?)
        } else if op.is::<AnyOfOp>(ir) {
            Matcher::any_of(self.operands(op)?)
        } else if op.is::<AllOfOp>(ir) {
            Matcher::all_of(self.operands(op)?)
        } else if op.is::<AnyOp>(ir) {
            Matcher::any()
        } else {
            return Ok(());
        };
        let name = self.matchers.len().to_string();
        self.matchers.insert(op.results(ir)[0], Matcher::variable(&name, matcher));
        Ok(())
    }

    fn operands(&self, op: Op) -> Result<Vec<Matcher>> {
        let matcher = |value: &Value| {
            self.matchers.get(value).cloned().ok_or_else(|| {
                let error = op.error(self.ir, "uses a constraint that cannot be checked at run time");
                error.note(value.location(self.ir), "the constraint is defined here")
            })
        };
        op.operands(self.ir).iter().map(matcher).collect()
    }

    fn parametric(&self, op: Op) -> Result<ParametricSpec> {
        let ir = self.ir;
        let mut spec = ParametricSpec::new(op.symbol_name(ir).unwrap_or_default().trim_start_matches(['!', '#']));
        spec.location = op.location(ir);
        if let Some(list) = op.children(ir).find_map(|child| child.cast::<ParametersOp>(ir)) {
            let params = list.names(ir).iter().zip(self.operands(*list)?);
            spec.params = params.map(|(name, matcher)| ParamSpec::new(&name, matcher)).collect();
        }
        Ok(spec)
    }

    fn operation(&self, op: OperationOp) -> Result<OpSpec> {
        let ir = self.ir;
        let mut spec = OpSpec::new(&op.sym_name(ir));
        (spec.location, spec.is_like_irdl) = (op.location(ir), true);
        for list in op.children(ir) {
            if let Some(list) = list.cast::<OperandsOp>(ir) {
                spec.fields.extend(self.fields(*list, Kind::Operand, list.names(ir), &list.variadicity(ir).value)?);
            } else if let Some(list) = list.cast::<ResultsOp>(ir) {
                spec.fields.extend(self.fields(*list, Kind::Result, list.names(ir), &list.variadicity(ir).value)?);
            } else if let Some(list) = list.cast::<AttributesOp>(ir) {
                spec.fields.extend(self.fields(*list, Kind::Attr, list.names(ir), &[])?);
            } else if let Some(list) = list.cast::<RegionsOp>(ir) {
                for (name, &value) in list.names(ir).iter().zip(list.args(ir)) {
                    spec.fields.push(self.region(&name, value)?);
                }
            }
        }
        rename_clashes_with_attrs(&mut spec.fields);
        self.read_extras(*op, &mut spec)?;
        Ok(spec)
    }

    fn fields(&self, list: Op, kind: Kind, names: ArrayOf<StrAttr>, cases: &[Variadicity]) -> Result<Vec<FieldSpec>> {
        let arity = |index| match cases.get(index) {
            Some(Variadicity::Optional) => Arity::Optional,
            Some(Variadicity::Variadic) => Arity::Variadic,
            _ => Arity::Single,
        };
        let entries = names.iter().zip(self.operands(list)?).enumerate();
        Ok(entries.map(|(index, (name, matcher))| FieldSpec::new(&name, kind, arity(index), matcher)).collect())
    }

    fn region(&self, name: &str, value: Value) -> Result<FieldSpec> {
        let ir = self.ir;
        let mut field = FieldSpec::new(name, Kind::Region, Arity::Single, Matcher::any());
        if let Some(region) = value.defined_by::<RegionOp>(ir) {
            field.blocks = region.blocks(ir).and_then(|count| count.try_into().ok());
            field.arguments = region.constrains_arguments(ir).then(|| self.operands(*region)).transpose()?;
        }
        Ok(field)
    }

    /// Reads the traits and the format, which are opdef's additions.
    fn read_extras(&self, op: Op, spec: &mut OpSpec) -> Result<()> {
        let ir = self.ir;
        let mut traits = Vec::new();
        for (name, value) in op.discardable_attrs(ir).iter().filter(|(name, _)| name.starts_with("opdef.")) {
            match name.as_str() {
                FORMAT if let Some(format) = value.as_str() => spec.format = Some(format.to_string()),
                TRAITS if StrArrayAttr::DEF.accepts(value) => {
                    traits.extend(StrArrayAttr::read(value).into_iter().flatten())
                }
                _ => {
                    let known = format!("`{TRAITS}` is an array of strings, and `{FORMAT}` a string");
                    return Err(op.error(ir, format_args!("cannot have `{name} = {value}`; {known}")));
                }
            }
        }
        for (kind, noun) in [(Kind::Operand, "Operand"), (Kind::Result, "Result")] {
            let ways = [format!("AttrSized{noun}Segments"), format!("SameVariadic{noun}Size")];
            let flexible = spec.fields.iter().filter(|field| field.kind == kind && field.arity != Arity::Single);
            if flexible.count() > 1 && !traits.iter().any(|listed| ways.iter().any(|way| *listed == **way)) {
                traits.push(Str::new(&ways[0]));
            }
        }
        spec.traits = traits.iter().map(|name| name.as_str().into()).collect();
        Ok(())
    }
}

/// IRDL lets an attribute share its name with another field, whose name shows in no IR text.
fn rename_clashes_with_attrs(fields: &mut [FieldSpec]) {
    let attrs: Vec<String> =
        fields.iter().filter(|field| field.kind == Kind::Attr).map(|field| field.name.clone()).collect();
    for field in fields.iter_mut().filter(|field| field.kind != Kind::Attr && attrs.contains(&field.name)) {
        field.name = format!("{}_{}", field.name, field.kind.noun());
    }
}
