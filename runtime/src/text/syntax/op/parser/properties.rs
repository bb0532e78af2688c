//! Sorts the attributes in the text into inherent and discardable ones.

use super::OpParser;
use crate::attributes::DenseI32ArrayAttr;
use crate::constraints::AttrConstraintDef;
use crate::definition::layout::{OPERAND_SEGMENTS, RESULT_SEGMENTS};
use crate::definition::{Constraint, Kind};
use crate::{Attribute, Diagnostic, Dictionary, Location, OpName, OpState, Result};

impl OpParser<'_> {
    /// `{name = value, ...}`, if it is next. See [`OpParser::add_attrs`].
    #[inline]
    pub fn attr_dict(&mut self, state: &mut OpState) -> Result<()> {
        if self.at("{") {
            add_attrs(state, self.dictionary()?);
        }
        Ok(())
    }

    /// `attributes {name = value, ...}`, if it is next.
    pub fn attr_dict_with_keyword(&mut self, state: &mut OpState) -> Result<()> {
        if self.eat("attributes") {
            add_attrs(state, self.dictionary()?);
        }
        Ok(())
    }

    /// Sets attributes that were read at `location`.
    ///
    /// # Errors
    ///
    /// If an inherent one does not meet its constraint. [`OpParser::attr_dict`] leaves that to the verifier, and
    /// like MLIR drops one that is of the wrong kind altogether.
    pub fn add_attrs(&self, state: &mut OpState, attrs: Dictionary, location: Location) -> Result<()> {
        check_constraints(state.name(), attrs).map_err(|message| self.error_at(location, message))?;
        add_attrs(state, attrs);
        Ok(())
    }

    /// Sets attributes as [`OpParser::attr_dict`] does, for a syntax that spells some others itself.
    ///
    /// # Errors
    ///
    /// If `state` has one of them already.
    pub fn add_new_attrs(&self, state: &mut OpState, attrs: Dictionary) -> Result<()> {
        if let Some((name, _)) = attrs.iter().find(|(name, _)| state.attr(name).is_some()) {
            let message = format_args!("attribute '{name}' occurs more than once in the attribute list");
            return Err(self.error_at(self.name_location(), message));
        }
        add_attrs(state, attrs);
        Ok(())
    }
}

impl OpState {
    /// Sets what the generic form has between `<` and `>`, and in its dictionary, as the parser does.
    ///
    /// # Errors
    ///
    /// At the op, if it cannot hold one of them.
    pub fn set_generic_attrs(&mut self, properties: Option<Attribute>, attrs: Dictionary) -> Result<()> {
        set_generic(self, properties, attrs)
    }
}

/// Sets what the generic form has between `<` and `>`, and in its dictionary.
pub(super) fn set_generic(state: &mut OpState, properties: Option<Attribute>, attrs: Dictionary) -> Result<()> {
    let name = state.name();
    let location = state.location;
    if !name.is_registered() {
        state.properties[0] = properties;
        state.attributes.extend(attrs);
        return Ok(());
    }
    add_attrs(state, attrs);
    match properties {
        None if name.def().is_like_irdl => Ok(()),
        None => check_constraints(name, attrs).map_err(|message| Diagnostic::error(location, message)),
        Some(properties) => set_properties(state, properties).map_err(|message| {
            Diagnostic::error(location, format_args!("invalid properties {properties} for op {name}: {message}"))
        }),
    }
}

pub(in crate::text::syntax::op) fn add_attrs(state: &mut OpState, attrs: Dictionary) {
    let op = state.name();
    state.attributes.retain(|(name, _)| !attrs.contains(name));
    for (name, value) in attrs {
        match property(op, &name) {
            Some((index, name)) if !is_native(op, name) => {
                let is_storable = check_kind(op, name, value).is_ok();
                state.properties[index] = if is_storable { Some(value) } else { None };
            }
            _ => state.attributes.push((name, value)),
        }
    }
}

fn set_properties(state: &mut OpState, properties: Attribute) -> Result<(), String> {
    let op = state.name();
    if op.def().is_like_irdl {
        return Err("extensible Dialects don't support properties".into());
    }
    if op.property_count() == 0 {
        return Err("this operation does not support properties".into());
    }
    let properties: Dictionary = properties.cast().ok_or("expected DictionaryAttr to set properties")?;
    for (name, value) in properties {
        if let Some((index, name)) = property(op, &name) {
            let value = constraint(op, name).map_or(value, |constraint| constraint.convert(value));
            check_kind(op, name, value)?;
            state.properties[index] = Some(value);
        }
    }
    Ok(())
}

/// The position and the present name of the property called `name`.
fn property(op: OpName, name: &str) -> Option<(usize, &str)> {
    let name = match name {
        "operand_segment_sizes" => OPERAND_SEGMENTS,
        "result_segment_sizes" => RESULT_SEGMENTS,
        _ => name,
    };
    Some((op.property_index(name)?, name))
}

fn constraint(op: OpName, name: &str) -> Option<&'static AttrConstraintDef> {
    op.fields().iter().find_map(|field| match field.constraint {
        Constraint::Attr(constraint) if field.name == name => Some(constraint),
        _ => None,
    })
}

fn is_native(op: OpName, name: &str) -> bool {
    constraint(op, name).is_some_and(|constraint| constraint.native.is_some())
}

/// Whether MLIR could store `value` in the property at all. This is weaker than the property's constraint.
fn check_kind(op: OpName, name: &str, value: Attribute) -> Result<(), String> {
    let kind = match (constraint(op, name), name) {
        (Some(constraint), _) if !constraint.is_storage_kind(value) => {
            return Err(format!("Invalid attribute `{name}` in property conversion: {value}"));
        }
        (None, OPERAND_SEGMENTS) => Kind::Operand,
        (None, RESULT_SEGMENTS) => Kind::Result,
        _ => return Ok(()),
    };
    let sizes: DenseI32ArrayAttr = value.cast().ok_or("expected DenseI32ArrayAttr for key `value`")?;
    let found = sizes.values().len();
    let needed = op.layout().group(kind).fields;
    if found == needed { Ok(()) } else { Err(format!("size mismatch in attribute conversion: {found} vs {needed}")) }
}

fn check_constraints(op: OpName, attrs: Dictionary) -> Result<(), String> {
    for (name, value) in attrs {
        let Some(constraint) = constraint(op, &name) else { continue };
        if constraint.native.is_none() && !constraint.accepts(value) {
            return Err(format!("'{op}' op attribute '{name}' failed to satisfy constraint: {}", constraint.summary()));
        }
    }
    Ok(())
}
