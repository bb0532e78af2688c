//! The typed builder: `build` takes every required field, and the draft that it returns takes the others.

use opdef_format::{Arity, Kind};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Ident;

use super::paths::tables;
use crate::op::model::{Field, Op};
use crate::support::short_private;

/// A parameter of a function, and the statement that records it in the draft.
type Input = (TokenStream, TokenStream);

/// The name of the draft in generated bodies. No field can have it.
fn this() -> Ident {
    Ident::new("draft", Span::mixed_site())
}

pub(super) struct Builder {
    /// The type of the op's draft.
    pub(super) declaration: TokenStream,
    /// The op's own methods.
    pub(super) methods: TokenStream,
    /// The impls of the draft.
    pub(super) impls: Option<TokenStream>,
}

pub(super) fn expand(op: &Op) -> Builder {
    let Op { vis, ident, .. } = op;
    let private = short_private(Span::call_site());
    let runtime = crate::support::private(Span::call_site());
    let draft = format_ident!("{}Draft", ident);
    let this = this();
    let mut required = Vec::new();
    let mut results = Vec::new();
    let mut optional = Vec::new();
    for (index, field) in op.fields.iter().enumerate().filter(|(_, field)| !op.holds_segments(field)) {
        let Some((input, method, argument)) = input(field) else { continue };
        let method = Ident::new(method, Span::call_site());
        let name = &field.ident;
        let parameter = quote!(#name: #input);
        let statement = quote!(#private::draft::#method(&mut #this, #index, #argument););
        if field.shape.kind == Kind::Result {
            results.push((parameter, statement));
        } else if field.arity() == Arity::Optional {
            let doc = format!("Sets `{}`.", field.name());
            let or_not = attribute_if_some(op, index, field);
            optional.push(quote! {
                #[doc = #doc] #[inline]
                #vis fn #name(self, #parameter) -> Self { let mut #this = self.0; #statement Self(#this) }
                #or_not
            });
        } else {
            required.push((parameter, statement));
        }
    }
    // Most ops need no draft of their own, which saves compiling one.
    let has_fixed_results = op.fields.iter().all(|it| it.shape.kind != Kind::Result || it.shape.arity == Arity::Single);
    let (declaration, finish, impls) = match (optional.is_empty() && has_fixed_results, results.len()) {
        (true, 0) => (quote!(#vis type #draft = #runtime::Typed<#ident>;), quote!(#private::draft::typed(#this)), None),
        (true, 1) => {
            let is_inferred = is_inferred(op, &runtime);
            let declaration = quote!(#vis type #draft = #runtime::OneResult<#ident, #is_inferred>;);
            (declaration, quote!(#private::draft::one_result(#this)), None)
        }
        _ => {
            let declaration = quote! {
                #[must_use = "pass it to `Builder::create`"]
                #[derive(::core::fmt::Debug)]
                #vis struct #draft(#runtime::Drafting);
            };
            (declaration, quote!(#draft(#this)), Some(own_draft(op, &draft, &optional, results)))
        }
    };
    let (parameters, statements): (Vec<_>, Vec<_>) = required.into_iter().unzip();
    let doc = format!("A [`{ident}`] that is yet to be created.");
    // An accessor called `build` keeps its name, and the builder then gets a longer one.
    let build = if op.fields.iter().any(|field| field.ident == "build") { quote!(build_op) } else { quote!(build) };
    let verify = whole_verifier(op);
    let methods = quote! {
        /// Describes a new op, for `Builder::create`. Optional fields are set on the result.
        #[inline]
        #vis fn #build(#(#parameters),*) -> #draft {
            let mut #this = #private::draft::start(<Self as #private::TypedOp>::NAME);
            #(#statements)*
            #finish
        }
        #verify
    };
    Builder { declaration: quote!(#[doc = #doc] #[allow(dead_code)] #declaration), methods, impls }
}

/// Without this method, `op.verify(ir)` on an op that implements `Verify` would run only that hook.
fn whole_verifier(op: &Op) -> Option<TokenStream> {
    if op.fields.iter().any(|field| field.ident == "verify") {
        return None;
    }
    let private = short_private(Span::call_site());
    let vis = &op.vis;
    Some(quote! {
        /// Checks the op and everything in it, as `Op::verify` does.
        #[inline]
        #vis fn verify(self, ir: &#private::Ir) -> #private::Result<()> { #private::verify(ir, self.0) }
    })
}

/// A constant that says whether the op's result types follow from its definition.
fn is_inferred(op: &Op, private: &impl ToTokens) -> TokenStream {
    let ident = &op.ident;
    if op.is_faulty || op.fields.iter().all(|field| field.shape.kind != Kind::Result) {
        return quote!(true);
    }
    let [shape, traits] = tables(op, private);
    quote!({
        #[allow(unused_imports)]
        use #private::NoHook as _;
        #private::infers_results(#shape, #traits, <#private::Probe<#ident>>::INFERENCE)
    })
}

fn own_draft(op: &Op, draft: &Ident, setters: &[TokenStream], results: Vec<Input>) -> TokenStream {
    let Op { vis, ident, .. } = op;
    let private = short_private(Span::call_site());
    let this = this();
    let returning = (!results.is_empty()).then(|| {
        let (parameters, statements): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        quote! {
            /// Gives the type of each result.
            #[inline]
            #vis fn returning(self, #(#parameters),*) -> #private::Typed<#ident> {
                let mut #this = self.0;
                #(#statements)*
                #private::draft::typed(#this)
            }
        }
    });
    let is_inferred = is_inferred(op, &private);
    quote! {
        #[allow(dead_code, clippy::all, clippy::pedantic)]
        impl #draft { #(#setters)* #returning }

        impl #private::Draft for #draft {
            type Op = #ident;
            type Results = #private::Known<#is_inferred>;

            #[inline]
            fn into_state(self) -> #private::OpState {
                #private::draft::inferring(self.0)
            }

            #[inline]
            fn state_mut(&mut self) -> &mut #private::OpState {
                &mut self.0.state
            }
        }
    }
}

/// The setter that takes an optional attribute as another op's `_attr` accessor returns it.
fn attribute_if_some(op: &Op, index: usize, field: &Field) -> Option<TokenStream> {
    let private = short_private(Span::call_site());
    let vis = &op.vis;
    let name = field.derived("", "_attr");
    let doc = format!("Sets `{}` to the attribute, if there is one.", field.name());
    if field.shape.kind != Kind::Attr || field.is_flag() || op.position(&name).is_some() {
        return None;
    }
    Some(quote! {
        #[doc = #doc] #[inline]
        #vis fn #name(mut self, value: impl ::core::convert::Into<::core::option::Option<#private::Attribute>>) -> Self {
            #private::draft::attr(&mut self.0, #index, ::core::convert::Into::into(value));
            self
        }
    })
}

/// The type in which a field is given, the function that records it, and the argument. A single region needs none.
fn input(field: &Field) -> Option<(TokenStream, &'static str, TokenStream)> {
    let private = short_private(Span::call_site());
    let name = &field.ident;
    let (item, method) = match (field.shape.kind, field.shape.arity, &field.shape.constraint) {
        (Kind::Attr, _, None) => return Some((quote!(::core::primitive::bool), "attr", quote!(#private::flag(#name)))),
        (Kind::Attr, _, Some(constraint)) => {
            return Some((quote!(impl #private::IntoAttr<#constraint>), "typed_attr", quote!(#name)));
        }
        (Kind::Region, Arity::Single, _) => return None,
        (Kind::Region, Arity::Optional, _) => {
            return Some((quote!(::core::primitive::bool), "regions", quote!(::core::convert::From::from(#name))));
        }
        (Kind::Region, ..) => return Some((quote!(::core::primitive::usize), "regions", quote!(#name))),
        (Kind::Result, Arity::Single, _) => {
            let input = quote!(impl ::core::convert::Into<#private::Type>);
            return Some((input, "results", quote!(&[::core::convert::Into::into(#name)])));
        }
        (Kind::Operand, Arity::Single, _) => {
            return Some((quote!(impl #private::IntoOperand), "operand", quote!(#name)));
        }
        (Kind::Result, ..) => (quote!(#private::Type), "results"),
        (Kind::Operand, ..) => (quote!(#private::Value), "operands"),
        (Kind::Successor, ..) => (quote!(#private::Block), "successors"),
    };
    let convert = quote!(::core::convert);
    Some(match field.shape.arity {
        Arity::Single => (item, method, quote!(&[#name])),
        Arity::Optional => {
            let option = quote!(::core::option::Option<#item>);
            (quote!(impl #convert::Into<#option>), method, quote!(#convert::Into::<#option>::into(#name).as_slice()))
        }
        Arity::Variadic => (quote!(impl #convert::AsRef<[#item]>), method, quote!(#convert::AsRef::as_ref(&#name))),
        Arity::Nested => (quote!(&[impl #convert::AsRef<[#item]>]), "lists", quote!(#name)),
    })
}
