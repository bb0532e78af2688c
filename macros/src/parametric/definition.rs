//! What a type or attribute is defined as, and the mistakes that its tokens alone show.

use darling::util::Flag;
use darling::{Error, FromMeta};
use heck::ToSnakeCase;
use opdef_format::param::Owner;
use opdef_format::{Param, ParamFormat, Presence};
use quote::quote_spanned;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Expr, Ident, LitStr, Member, Meta, MetaList, Path, Type};

use crate::format_data;
use crate::support::{self, List, Verbatim};

/// The options of `#[type_def(..)]` and `#[attr_def(..)]`.
#[derive(Default, FromMeta)]
pub(super) struct Options {
    pub(super) mnemonic: Option<LitStr>,
    pub(super) summary: Option<LitStr>,
    pub(super) format: Option<LitStr>,
    pub(super) parse: Option<Verbatim>,
    pub(super) print: Option<Verbatim>,
    pub(super) verify: Option<Verbatim>,
    pub(super) alias: Option<Verbatim>,
    pub(super) normalize: Option<Verbatim>,
    pub(super) interfaces: List<Path>,
}

/// The options of `#[param_def(..)]`.
#[derive(FromMeta)]
struct RecordOptions {
    summary: Option<LitStr>,
    format: Option<LitStr>,
    parse: Option<Verbatim>,
    print: Option<Verbatim>,
    verify: Option<Verbatim>,
}

/// What a struct of parameters defines.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Type,
    Attr,
    /// A parameter that has parameters of its own.
    Record,
}

/// The options of `#[param(..)]`.
#[derive(Default, FromMeta)]
pub(super) struct ParamOptions {
    name: Option<LitStr>,
    pub(super) default: Option<DefaultValue>,
    pub(super) meets: List<Type>,
    pub(super) self_type: Flag,
}

/// `default = value`, or `default` for the type's own.
pub(super) struct DefaultValue(pub(super) Option<Expr>);

impl FromMeta for DefaultValue {
    fn from_meta(item: &Meta) -> darling::Result<Self> {
        Ok(Self(match item {
            Meta::Path(_) => None,
            // `default = [..]` has become a call, as every list among the options does.
            Meta::List(MetaList { tokens, .. }) => {
                Some(syn::parse2(quote_spanned!(item.span()=> ::core::convert::Into::into([#tokens])))?)
            }
            Meta::NameValue(_) => Some(Verbatim::from_meta(item)?.0),
        }))
    }
}

pub(super) struct Parameter<'a> {
    /// The field that holds it, unless it is the whole instance, as an enum's value is.
    pub(super) member: Option<Member>,
    pub(super) name: String,
    pub(super) ty: &'a Type,
    /// What diagnostics call that type.
    pub(super) type_name: String,
    pub(super) attrs: &'a [Attribute],
    pub(super) options: ParamOptions,
}

impl Parameter<'_> {
    /// The `T` of a field of type `Option<T>`.
    pub(super) fn option_of(&self) -> Option<&Type> {
        support::last_segment(self.ty).filter(|(name, _)| name == "Option")?.1
    }

    /// The parameter as the format language sees it.
    fn described(&self) -> Param<'_> {
        let presence = match self.options.default {
            _ if self.options.self_type.is_present() => Presence::SelfType,
            Some(_) => Presence::Default,
            None if self.option_of().is_some() => Presence::Optional,
            None => Presence::Required,
        };
        Param { name: &self.name, presence }
    }
}

pub(super) struct Definition<'a> {
    pub(super) input: &'a DeriveInput,
    /// The Rust type of an instance.
    pub(super) instance: &'a Type,
    pub(super) sort: Sort,
    pub(super) options: Options,
    /// In the order of the fields, but with an attribute's own type last.
    pub(super) params: Vec<Parameter<'a>>,
    /// The format and its text, unless the syntax is written by hand.
    pub(super) format: Option<(ParamFormat, String)>,
}

impl<'a> Definition<'a> {
    /// A definition with no parameters and no options.
    pub(super) fn new(input: &'a DeriveInput, instance: &'a Type, sort: Sort) -> Self {
        Self { input, instance, sort, options: Options::default(), params: Vec::new(), format: None }
    }

    /// Reads the fields and options of a struct.
    pub(super) fn read_struct(&mut self) -> darling::Result<()> {
        let Data::Struct(data) = &self.input.data else {
            let message = "a type or attribute is a struct of its parameters; for a set of keywords, derive `Enum`";
            return Err(Error::custom(message).with_span(&self.input.ident));
        };
        reject_generics(self.input)?;
        for (field, member) in data.fields.iter().zip(data.fields.members()) {
            let options: ParamOptions = support::helper_options(&field.attrs, "param")?;
            let name = match (&options.name, &field.ident) {
                (Some(name), _) => word(name, "a parameter's name")?,
                (None, Some(ident)) => ident.unraw().to_string(),
                (None, None) if data.fields.len() == 1 => "value".to_owned(),
                (None, None) => {
                    return Err(Error::custom("give the fields names, for formats to use").with_span(&field.ty));
                }
            };
            let param = Parameter {
                member: Some(member),
                name,
                ty: &field.ty,
                type_name: support::spelling(&field.ty),
                attrs: &field.attrs,
                options,
            };
            self.check_param(&param).map_err(|message| {
                let error = Error::custom(message);
                if let Some(ident) = &field.ident { error.with_span(ident) } else { error.with_span(&field.ty) }
            })?;
            self.params.push(param);
        }
        self.params.sort_by_key(|param| param.options.self_type.is_present());
        let attrs = &self.input.attrs;
        self.options = match self.sort {
            Sort::Type => support::helper_options(attrs, "type_def")?,
            Sort::Attr => support::helper_options(attrs, "attr_def")?,
            Sort::Record => {
                let RecordOptions { summary, format, parse, print, verify } =
                    support::helper_options(attrs, "param_def")?;
                Options { summary, format, parse, print, verify, ..Options::default() }
            }
        };
        self.read_syntax()
    }

    fn check_param(&self, param: &Parameter<'_>) -> Result<(), String> {
        let is_self_type = param.options.self_type.is_present();
        Err(if self.params.iter().any(|other| other.name == param.name) {
            format!("another parameter is called `{}`; rename one", param.name)
        } else if param.option_of().is_some() && param.options.default.is_some() {
            "a parameter with a default always has a value; drop the `Option` or the `default`".to_owned()
        } else if is_self_type && self.sort != Sort::Attr {
            "only an attribute has a type; drop `self_type`".to_owned()
        } else if is_self_type && self.has_self_type() {
            "an attribute has one type; drop this `self_type`".to_owned()
        } else if is_self_type && param.option_of().is_some() {
            "an attribute's type is `none` if it is not written; drop the `Option`".to_owned()
        } else {
            return Ok(());
        })
    }

    /// Checks the mnemonic and parses the format.
    pub(super) fn read_syntax(&mut self) -> darling::Result<()> {
        let options = &self.options;
        let mnemonic = options.mnemonic.as_ref().filter(|mnemonic| !mnemonic.value().is_empty());
        mnemonic.map(|mnemonic| word(mnemonic, "a mnemonic")).transpose()?;
        match (&options.parse, &options.print, &options.format) {
            (None, None, _) => {}
            (Some(_), Some(_), None) => return Ok(()),
            (Some(_), Some(_), Some(format)) => {
                return Err(Error::custom("`parse` and `print` replace the format; drop it, or them").with_span(format));
            }
            (Some(Verbatim(half)), None, _) | (None, Some(Verbatim(half)), _) => {
                return Err(Error::custom("give both `parse` and `print`, or neither").with_span(half));
            }
        }
        let params: Vec<_> = self.params.iter().map(Parameter::described).collect();
        let text = options.format.as_ref().map_or_else(|| ParamFormat::implicit(&params).to_owned(), LitStr::value);
        let format = ParamFormat::parse(&text, &params, self.owner()).map_err(|error| self.format_error(error))?;
        for custom in format.directives() {
            format_data::directive_type(&custom.path, self.format_span())?;
        }
        self.format = Some((format, text));
        Ok(())
    }

    fn format_error(&self, message: impl std::fmt::Display) -> Error {
        syn::Error::new(self.format_span(), message).into()
    }

    pub(super) fn format_span(&self) -> proc_macro2::Span {
        self.options.format.as_ref().map_or(self.input.ident.span(), LitStr::span)
    }

    pub(super) fn owner(&self) -> Owner {
        if self.sort == Sort::Record { Owner::Record } else { Owner::of_mnemonic(&self.mnemonic()) }
    }

    pub(super) fn has_self_type(&self) -> bool {
        self.params.iter().any(|param| param.options.self_type.is_present())
    }

    /// The one given, or else the Rust name in snake case without `Type` or `Attr`.
    pub(super) fn mnemonic(&self) -> String {
        let implicit = |ident: &Ident| {
            let name = ident.unraw().to_string();
            let stem = name
                .strip_suffix(if self.sort == Sort::Type { "Type" } else { "Attr" })
                .filter(|stem| !stem.is_empty());
            stem.unwrap_or(&name).to_snake_case()
        };
        self.options.mnemonic.as_ref().map_or_else(|| implicit(&self.input.ident), LitStr::value)
    }
}

pub(super) fn reject_generics(input: &DeriveInput) -> darling::Result<()> {
    let message = "a definition has one descriptor, so it cannot be generic; remove this parameter";
    input.generics.params.first().map_or(Ok(()), |param| Err(Error::custom(message).with_span(param)))
}

/// The text of `literal`, which must be one bare word of MLIR.
fn word(literal: &LitStr, noun: &str) -> darling::Result<String> {
    let text = literal.value();
    if text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_.".contains(c))
    {
        return Ok(text);
    }
    let message = format!("{noun} starts with a letter or `_`, and holds only ASCII letters, digits, `_` and `.`");
    Err(Error::custom(message).with_span(literal))
}
