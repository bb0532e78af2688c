//! Hints about which accesses may touch the same memory.

use opdef::attributes::AttrKind;
use opdef::parametric::ParamDirective;
use opdef::prelude::*;
use opdef::syntax::{Parser, Printer};

use super::{Interned, is_attr};

/// An attribute that equals no other: `distinct[0]<>`.
#[derive(Debug, AttrConstraint)]
#[constraint(summary = "distinct attribute", check = is_distinct)]
pub(crate) struct Distinct;

fn is_distinct(attr: Attribute) -> bool {
    matches!(attr.kind(), AttrKind::Distinct { .. })
}

/// A set of accesses, which a loop may declare independent between its iterations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`", alias = |_| Some("access_group".into()))]
pub struct AccessGroupAttr {
    /// What sets it apart.
    #[param(meets = [Distinct])]
    pub id: Attribute,
}

/// A family of alias scopes. Scopes of different domains say nothing about each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`", alias = |_| Some("alias_scope_domain".into()))]
pub struct AliasScopeDomainAttr {
    /// What sets it apart.
    pub id: Attribute,
    /// A name for readers.
    pub description: Option<Str>,
}

/// A set of accesses. One that lists it under `noalias_scopes` touches other memory than they do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`", alias = |_| Some("alias_scope".into()), verify = verify_scope)]
pub struct AliasScopeAttr {
    /// What sets it apart: a string or a distinct attribute.
    pub id: Attribute,
    /// Its family.
    pub domain: AliasScopeDomainAttr,
    /// A name for readers.
    pub description: Option<Str>,
}

fn verify_scope(scope: &AliasScopeAttr) -> Result<(), String> {
    if scope.id.as_str().is_none() && !is_distinct(scope.id) {
        return Err("id of an alias scope must be a StringAttr or a DistrinctAttr".into());
    }
    Ok(())
}

/// The root of a tree of source types, for type-based alias analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "(`<` struct(params)^ `>`)?", alias = |_| Some("tbaa_root".into()))]
pub struct TbaaRootAttr {
    /// The name of the tree.
    pub id: Option<Str>,
}

#[derive(Debug, AttrConstraint)]
#[constraint(
    summary = "TBAA root or type descriptor",
    check = |attr| is_attr::<TbaaRootAttr>(attr) || is_attr::<TbaaTypeDescAttr>(attr)
)]
struct TbaaNode;

/// A field of a source type, or the parent of a scalar one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` params `>`")]
pub struct TbaaMemberAttr {
    /// A root or a type descriptor.
    #[param(meets = [TbaaNode])]
    pub type_desc: Attribute,
    /// Where it starts, in bytes.
    pub offset: i64,
}

/// A source type.
#[derive(Clone, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct($id, custom<Braced>($members)) `>`", alias = |_| Some("tbaa_type_desc".into()))]
pub struct TbaaTypeDescAttr {
    /// Its name.
    pub id: Str,
    /// Its fields, or its parent.
    pub members: Vec<TbaaMemberAttr>,
}

struct Braced;

impl ParamDirective<Vec<TbaaMemberAttr>> for Braced {
    fn parse(p: &mut Parser<'_>, (): ()) -> Result<Vec<TbaaMemberAttr>> {
        p.collect(Delimiter::Brace, |p| {
            let member = <TbaaMemberAttr as AttrConstraint>::DEF.parse(p, "members")?;
            member.cast().ok_or_else(|| p.error("invalid kind of attribute specified"))
        })
    }

    fn print(p: &mut Printer, members: Vec<TbaaMemberAttr>, (): ()) {
        p.text("{").list(members, |p, member| p.stripped(Attribute::from(member))).text("}");
    }
}

/// Which field of which source type an access touches.
#[derive(Clone, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`", alias = |_| Some("tbaa_tag".into()))]
pub struct TbaaTagAttr {
    /// The type that holds the field.
    pub base_type: Interned<TbaaTypeDescAttr>,
    /// The type of the field.
    pub access_type: Interned<TbaaTypeDescAttr>,
    /// Where the field starts, in bytes.
    pub offset: i64,
    /// Whether the memory never changes.
    #[param(default = false)]
    pub constant: bool,
}

/// Promises that some bytes at a pointer can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`")]
pub struct DereferenceableAttr {
    /// How many.
    pub bytes: u64,
    /// Whether the pointer may be null instead.
    #[param(name = "mayBeNull", default = false)]
    pub may_be_null: bool,
}
