//! Op families: a shape that is written once, and that each member `extends`.
//!
//! One macro cannot read the input of another, so a family becomes a `macro_rules!` of the same name. A member calls
//! it with its own source, and each family puts its source in front. The outermost family passes the whole [`Chain`]
//! to `merge_family!`. The member supplies the path of that macro, since only it knows what its crate calls `opdef`.
//!
//! The macro of a `pub` family holds the sources of all its ancestors too, so a member need not be able to name them.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::parse::ParseStream;
use syn::{Ident, Path, Result, Token, Visibility, braced};

use super::model::{Field, Op};
use super::{aliases, parse};
use crate::support::private;

/// The input of `#[op]` or `#[op_family]`.
pub(super) struct Source {
    pub(super) options: TokenStream,
    pub(super) item: TokenStream,
}

impl ToTokens for Source {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { options, item } = self;
        tokens.extend(quote!({ #options } { #item }));
    }
}

/// The input of `merge_family!`: the sources of the families, outermost first, and then of the member.
///
/// `use` follows the sources that come from a `pub` family. A final `pub` says that the member is such a family itself.
pub(super) struct Chain {
    pub(super) sources: Vec<Source>,
    /// The definition in each source, with names that resolve where the member stands.
    pub(super) definitions: Vec<Op>,
    pub(super) ends_in_public_family: bool,
}

impl Chain {
    pub(super) fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut sources = Vec::new();
        let mut definitions = Vec::new();
        while !input.is_empty() && !input.peek(Token![pub]) {
            let follows_public_family = input.parse::<Option<Token![use]>>()?.is_some();
            let options;
            let item;
            braced!(options in input);
            braced!(item in input);
            let source = Source { options: options.parse()?, item: item.parse()? };
            let definition = parse::definition("op", source.options.clone(), source.item.clone())?;
            if follows_public_family && let Some(family) = &definition.extends {
                aliases::import(&mut definitions, family);
            }
            sources.push(source);
            definitions.push(definition);
        }
        let ends_in_public_family = input.parse::<Option<Token![pub]>>()?.is_some();
        Ok(Self { sources, definitions, ends_in_public_family })
    }
}

/// The call from a member to the macro of its family.
pub(super) fn call(family: &Path, member: &impl ToTokens) -> TokenStream {
    let private = private(Span::call_site());
    quote!(#family! { #private::merge_family; #member })
}

/// The macro of a family that only its own crate can use.
pub(super) fn declare_local(family: &Op, source: &Source) -> TokenStream {
    let Op { attrs, vis, ident, .. } = family;
    let body = match &family.extends {
        Some(parent) => quote!(#parent! { $merge; #source $($members)* }),
        None => quote!($merge! { #source $($members)* }),
    };
    let is_shared = !matches!(vis, Visibility::Inherited);
    let export = is_shared.then(|| quote!(#[allow(unused_imports)] pub(crate) use #ident;));
    quote! {
        #(#attrs)*
        macro_rules! #ident {
            ($merge:path; $($members:tt)*) => { #body };
        }
        #export
    }
}

/// The macro and the aliases of a `pub` family, which is the last of the `definitions`. The others are its ancestors.
pub(super) fn declare_public(sources: &[Source], mut definitions: Vec<Op>) -> TokenStream {
    let Some(family) = definitions.last() else { return TokenStream::new() };
    let attrs = family.attrs.clone();
    let ident = family.ident.clone();
    let sources = quote!(#(#sources)*);
    let exported = exported_name(&ident, &sources);
    let aliases = aliases::export(&mut definitions, &ident);
    // A `crate::` in the sources is harmless, since members use the aliases in its place.
    quote! {
        #[doc(hidden)]
        #[macro_export]
        #[allow(clippy::crate_in_macro_def)]
        macro_rules! #exported {
            ($merge:path; $($members:tt)*) => { $merge! { #sources use $($members)* } };
        }

        #(#attrs)*
        #[doc(inline)]
        #[allow(unused_imports, unreachable_pub)]
        pub use #exported as #ident;

        #aliases
    }
}

/// `#[macro_export]` puts a macro in the crate's root, where families from different modules must not collide.
fn exported_name(family: &Ident, sources: &TokenStream) -> Ident {
    let mut hasher = DefaultHasher::new();
    sources.to_string().hash(&mut hasher);
    if proc_macro::is_available() {
        let span = family.span().unwrap();
        (span.file(), span.line(), span.column()).hash(&mut hasher);
    }
    format_ident!("__{}_{:x}", family, hasher.finish())
}

/// The `member`, with the fields and options of its `family` in front of its own.
pub(super) fn inherit(family: Op, member: Op) -> Op {
    let mut fields = family.fields;
    let inherited = fields.len();
    for field in member.fields {
        match fields[..inherited].iter_mut().find(|other| other.ident == field.ident) {
            Some(other) => narrow(other, field),
            None => fields.push(field),
        }
    }
    let inherits_format = member.format.is_none();
    let (format, directive_aliases) = match member.format {
        Some(format) => (Some(format), member.directive_aliases),
        None => (family.format, family.directive_aliases),
    };
    Op {
        name: member.name.or(family.name),
        fields,
        traits: family.traits.into_iter().chain(member.traits).collect(),
        trait_names: family.trait_names.into_iter().chain(member.trait_names).collect(),
        interfaces: family.interfaces.into_iter().chain(member.interfaces).collect(),
        format,
        inherits_format,
        directive_aliases,
        result_name: member.result_name.or(family.result_name),
        default_dialect: member.default_dialect.or(family.default_dialect),
        // The family has reported its own error.
        is_faulty: family.is_faulty || member.is_faulty,
        ..member
    }
}

/// Applies a member's declaration of an inherited field. What the member does not restate stays.
fn narrow(field: &mut Field, restated: Field) {
    field.written = restated.written;
    field.shape = restated.shape;
    field.rename = restated.rename.or(field.rename.take());
    field.default = restated.default.or(field.default.take());
    field.segments = restated.segments.or(field.segments.take());
    if !restated.docs.is_empty() {
        field.docs = restated.docs;
    }
}
