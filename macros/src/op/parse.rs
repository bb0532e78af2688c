//! The first stage: from the tokens of one op or family to its definition.

use darling::FromMeta;
use opdef_format::{Arity, Kind};
use proc_macro2::{TokenStream, TokenTree};
use syn::parse::Parser;
use syn::spanned::Spanned;
use syn::{
    Attribute, Error, Expr, ExprLit, GenericArgument, Ident, ItemStruct, Lit, LitStr, Meta, Path, PathArguments,
    Result, Type, TypePath,
};

use super::model::{DefaultValue, Field, Interface, Op, Segments, Shape};
use super::ods;
use crate::recover;
use crate::support::{self, List, first_error, spelling, suggestion};

const KINDS: [&str; 8] = ["Operand", "OpResult", "Attr", "Flag", "Region", "Successor", "Option", "Variadic"];
const FIELD_OPTIONS: [&str; 3] = ["name", "default", "segments"];

#[derive(Default, FromMeta)]
struct Options {
    name: Option<LitStr>,
    traits: List<Type>,
    interfaces: List<Path>,
    format: Option<LitStr>,
    result_name: Option<LitStr>,
    default_dialect: Option<LitStr>,
    /// Handled before the options are read. It is here so that a misspelling of it gets a hint.
    #[darling(rename = "extends")]
    _extends: Option<Path>,
}

/// Reads the input of the macro called `attribute`. It fails only if the item is nothing like a struct.
pub(super) fn definition(attribute: &str, options: TokenStream, item: TokenStream) -> Result<Op> {
    let (item, mut errors) = recover::item_struct(item, &format!("`#[{attribute}]` goes on a struct"))?;
    let ItemStruct { attrs, vis, ident, generics, fields, .. } = item;
    let fields = fields.iter().filter_map(|field| Field::parse(field, &mut errors)).collect();
    let (extends, options) = split_off_extends(options, &mut errors);
    let options = ods::options_error(&options).map_or_else(|| support::options(options).map_err(first_error), Err);
    let options: Options = options.unwrap_or_else(|error| {
        errors.push(error);
        Options::default()
    });
    Ok(Op {
        attrs,
        vis,
        ident,
        generics,
        extends,
        name: options.name,
        fields,
        trait_names: options.traits.0.iter().map(spelling).collect(),
        traits: options.traits.0,
        interfaces: options.interfaces.0.into_iter().map(|path| Interface { path, alias: None }).collect(),
        format: options.format,
        inherits_format: false,
        directive_aliases: Vec::new(),
        result_name: options.result_name,
        default_dialect: options.default_dialect,
        is_faulty: !errors.is_empty(),
        error: errors.into_iter().next(),
    })
}

/// Takes `extends = path` out of the options, so that a member keeps its family if another option is malformed.
fn split_off_extends(options: TokenStream, errors: &mut Vec<Error>) -> (Option<Path>, TokenStream) {
    let tokens: Vec<TokenTree> = options.into_iter().collect();
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(sign) if sign.as_char() == ',');
    let mut family = None;
    let mut rest = TokenStream::new();
    for option in tokens.split_inclusive(is_comma) {
        match option {
            [TokenTree::Ident(key), TokenTree::Punct(sign), value @ ..]
                if key == "extends" && sign.as_char() == '=' =>
            {
                let value = value.iter().filter(|token| !is_comma(token)).cloned().collect();
                match Path::parse_mod_style.parse2(value) {
                    Ok(path) => family = Some(path),
                    Err(_) => errors.push(Error::new(key.span(), "name one family, as in `extends = Binary`")),
                }
            }
            _ => rest.extend(option.iter().cloned()),
        }
    }
    (family, rest)
}

impl Field {
    fn parse(field: &syn::Field, errors: &mut Vec<Error>) -> Option<Self> {
        let Some(ident) = field.ident.clone() else {
            errors.push(Error::new_spanned(field, "give each field a name, as in `lhs: Operand<I32>`"));
            return None;
        };
        let shape = match Shape::parse(&field.ty) {
            Ok(shape) => shape,
            Err(error) => {
                errors.push(error);
                return None;
            }
        };
        let written = spelling(&field.ty);
        let mut parsed = Self { ident, rename: None, docs: Vec::new(), written, shape, default: None, segments: None };
        for attr in &field.attrs {
            if let Err(error) = parsed.apply(attr) {
                errors.push(error);
            }
        }
        Some(parsed)
    }

    fn apply(&mut self, attr: &Attribute) -> Result<()> {
        let key = attr.path().get_ident().map(Ident::to_string).unwrap_or_default();
        if key == "doc" {
            self.docs.push(attr.clone());
            return Ok(());
        }
        if !FIELD_OPTIONS.contains(&key.as_str()) {
            let message = format!("a field of an op takes no `#[{key}]`; {}", suggestion(&key, FIELD_OPTIONS));
            return Err(Error::new(attr.path().span(), message));
        }
        let Meta::NameValue(option) = &attr.meta else {
            return Err(Error::new_spanned(&attr.meta, format!("write `#[{key} = ..]`")));
        };
        match (key.as_str(), &option.value) {
            ("name", Expr::Lit(ExprLit { lit: Lit::Str(name), .. })) => self.rename = Some(name.value()),
            ("name", value) => return Err(Error::new_spanned(value, "write the name in quotes")),
            ("default", value) => {
                self.default =
                    Some(DefaultValue { key: option.path.clone(), value: value.clone(), is_attribute: false });
            }
            (_, Expr::Path(path)) => {
                let holder = path.path.require_ident()?.clone();
                self.segments = Some(Segments { option: option.clone(), holder });
            }
            _ => return Err(Error::new_spanned(option, Segments::USAGE)),
        }
        Ok(())
    }
}

impl Shape {
    fn parse(ty: &Type) -> Result<Self> {
        let expected = || Error::new_spanned(ty, format!("this is not a kind of field; {}", suggestion("", KINDS)));
        let path = match ty {
            Type::Group(group) => return Self::parse(&group.elem),
            Type::Path(path) => path,
            _ => return Err(expected()),
        };
        let last = path.path.segments.last().ok_or_else(expected)?;
        let word = last.ident.to_string();
        if !KINDS.contains(&word.as_str()) {
            let advice = ods::field_advice(&word).unwrap_or_else(|| suggestion(&word, KINDS));
            return Err(Error::new(last.ident.span(), format!("`{word}` is not a kind of field; {advice}")));
        }
        let argument = match &last.arguments {
            PathArguments::None => None,
            PathArguments::AngleBracketed(list)
                if let (1, Some(GenericArgument::Type(argument))) = (list.args.len(), list.args.first()) =>
            {
                Some(argument)
            }
            other => return Err(Error::new_spanned(other, format!("`{word}` takes one type"))),
        };
        let kind = match (word.as_str(), argument) {
            ("Operand", Some(_)) => Kind::Operand,
            ("OpResult", Some(_)) => Kind::Result,
            ("Attr", Some(_)) | ("Flag", None) => Kind::Attr,
            ("Region", _) => Kind::Region,
            ("Successor", None) => Kind::Successor,
            ("Option" | "Variadic", Some(inner)) => return Self::parse(inner)?.wrapped(path, word == "Option"),
            ("Flag" | "Successor", Some(extra)) => {
                return Err(Error::new_spanned(extra, format!("`{word}` takes no constraint; remove it")));
            }
            _ => {
                let example = match word.as_str() {
                    "Attr" => "AnyAttr",
                    "Option" | "Variadic" => "Operand<AnyType>",
                    _ => "AnyType",
                };
                return Err(Error::new_spanned(ty, format!("`{word}` needs a parameter, as in `{word}<{example}>`")));
            }
        };
        if let Some((name, Some(list @ Type::Slice(_)))) = argument.and_then(support::last_segment) {
            return Err(Error::new_spanned(list, format!("a constraint takes no brackets; write `{name}<..>`")));
        }
        Ok(Self { kind, arity: Arity::Single, constraint: argument.cloned(), item: path.clone(), wrapper: None })
    }

    fn wrapped(self, outer: &TypePath, is_optional: bool) -> Result<Self> {
        let refuse = |message| Err(Error::new_spanned(outer, message));
        let arity = match (self.kind, self.arity, is_optional) {
            (Kind::Attr, ..) if self.constraint.is_none() => {
                return refuse("a `Flag` is optional already; write `Flag`");
            }
            (Kind::Attr, _, false) => return refuse("an attribute cannot be variadic; use `Attr<ArrayAttrOf<..>>`"),
            (_, Arity::Single, true) => Arity::Optional,
            (_, Arity::Single, false) => Arity::Variadic,
            (Kind::Operand, Arity::Variadic, false) => Arity::Nested,
            _ => return refuse("the only nesting is `Variadic<Variadic<Operand<..>>>`; remove one layer"),
        };
        Ok(Self { arity, wrapper: (!is_optional).then(|| outer.clone()), ..self })
    }
}
