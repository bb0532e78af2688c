//! The mistakes that depend on what a parameter's type means, as constants that fail to evaluate.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, ExprUnary, Lit, UnOp};

use super::definition::{DefaultValue, Definition};
use crate::{format_data, support};

/// A condition under which the definition is wrong.
pub(super) struct Mistake {
    pub(super) condition: TokenStream,
    pub(super) message: String,
    pub(super) span: Span,
}

/// A constant that reports the first of `mistakes` that is made.
pub(super) fn reject(mistakes: impl IntoIterator<Item = Mistake>) -> TokenStream {
    let checks = mistakes.into_iter().map(|Mistake { condition, message, span }| {
        let failure = quote_spanned!(span=> ::core::panic!("{}", #message));
        quote!(if #condition { #failure; })
    });
    quote!(const _: () = { #(#checks)* };)
}

impl Definition<'_> {
    /// The constants that check the defaults and the format.
    pub(super) fn checks(&self) -> TokenStream {
        let defaults = reject((0..self.params.len()).filter_map(|index| self.bad_default(index)));
        let Some((format, _)) = self.format.as_ref().filter(|(it, _)| !it.overlaps().is_empty()) else {
            return defaults;
        };
        let span = self.format_span();
        let private = support::private(span);
        let overlaps = format_data::overlaps(&private, format.overlaps());
        let check = quote_spanned!(span=> #private::check_param_format(__PARAMS, &#overlaps));
        quote!(#defaults const _: () = #check;)
    }

    fn bad_default(&self, index: usize) -> Option<Mistake> {
        let options = &self.params[index].options;
        let Some(DefaultValue(Some(default))) = &options.default else { return None };
        let (sign, unsigned) = match default {
            Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => (-1, &**expr),
            other => (1, other),
        };
        let admits = match unsigned {
            Expr::Lit(ExprLit { lit: Lit::Int(int), .. }) => {
                let value = sign * int.base10_parse::<i128>().ok()?;
                quote!(admits_integer(#value))
            }
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => quote!(admits_string(#text)),
            _ => return None,
        };
        let conditions = 0..options.meets.0.len();
        if conditions.is_empty() {
            return None;
        }
        Some(Mistake {
            condition: quote!(#(!__PARAMS[#index].conditions[#conditions].#admits)||*),
            message: format!(
                "the default of `{}` breaks what the parameter `meets`; change one",
                self.params[index].name
            ),
            span: default.span(),
        })
    }
}
