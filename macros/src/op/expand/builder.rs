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
        let Some((input, call)) = input(index, field) else { continue };
        let name = &field.ident;
        let parameter = quote!(#name: #input);
        let statement = quote!(#this.#call;);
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
        (true, 0) => (quote!(#vis type #draft = #runtime::Typed<#ident>;), quote!(#this.typed()), None),
        (true, 1) => {
            let is_inferred = is_inferred(op, &runtime);
            (quote!(#vis type #draft = #runtime::OneResult<#ident, #is_inferred>;), quote!(#this.one_result()), None)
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
            let mut #this = #private::Drafting::new(<Self as #private::TypedOp>::NAME);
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
        #vis fn verify(self, ir: &#private::Ir) -> #private::Result<()> { self.0.verify(ir) }
    })
}

/// A constant that says whether the op's result types follow from its definition.
fn is_inferred(op: &Op, private: &impl ToTokens) -> TokenStream {
    let ident = &op.ident;
    let [shape, traits] = tables(op, private);
    if op.is_faulty || op.fields.iter().all(|field| field.shape.kind != Kind::Result) {
        return quote!(true);
    }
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
                #this.typed()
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
                self.0.inferring()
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
            self.0.attr(#index, ::core::convert::Into::into(value));
            self
        }
    })
}

/// The type in which a field is given, and the call that records it. A single region needs neither.
fn input(index: usize, field: &Field) -> Option<(TokenStream, TokenStream)> {
    let private = short_private(Span::call_site());
    let name = &field.ident;
    let convert = quote!(::core::convert);
    let option = quote!(::core::option::Option);
    let (item, method) = match (field.shape.kind, field.shape.arity, &field.shape.constraint) {
        (Kind::Attr, _, None) => {
            return Some((quote!(::core::primitive::bool), quote!(attr(#index, #private::flag(#name)))));
        }
        (Kind::Attr, _, Some(constraint)) => {
            let call = quote!(typed_attr(#index, #name));
            return Some((quote!(impl #private::IntoAttr<#constraint>), call));
        }
        (Kind::Region, Arity::Single, _) => return None,
        (Kind::Region, Arity::Optional, _) => {
            return Some((quote!(::core::primitive::bool), quote!(regions(#index, #convert::From::from(#name)))));
        }
        (Kind::Region, ..) => return Some((quote!(::core::primitive::usize), quote!(regions(#index, #name)))),
        (Kind::Result, Arity::Single, _) => {
            return Some((
                quote!(impl #convert::Into<#private::Type>),
                quote!(results(#index, &[#convert::Into::into(#name)])),
            ));
        }
        (Kind::Operand, Arity::Single, _) => {
            return Some((quote!(impl #private::IntoOperand), quote!(operand(#index, #name))));
        }
        (Kind::Result, ..) => (quote!(#private::Type), quote!(results)),
        (Kind::Operand, ..) => (quote!(#private::Value), quote!(operands)),
        (Kind::Successor, ..) => (quote!(#private::Block), quote!(successors)),
    };
    Some(match field.shape.arity {
        Arity::Single => (item, quote!(#method(#index, &[#name]))),
        Arity::Optional => {
            let call = quote!(#method(#index, #convert::Into::<#option<#item>>::into(#name).as_slice()));
            (quote!(impl #convert::Into<#option<#item>>), call)
        }
        Arity::Variadic => {
            (quote!(impl #convert::AsRef<[#item]>), quote!(#method(#index, #convert::AsRef::as_ref(&#name))))
        }
        Arity::Nested => (quote!(&[impl #convert::AsRef<[#item]>]), quote!(lists(#index, #name))),
    })
}
