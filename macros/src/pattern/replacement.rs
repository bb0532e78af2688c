//! The right side of an arm: a Rust expression in which `build` calls nest.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Error, Expr, Ident, Result};

/// Refuses `?`, which would give up when ops may have been created already.
pub(super) fn check(replacement: &Expr) -> Result<()> {
    struct FirstTry(Option<Span>);

    impl VisitMut for FirstTry {
        fn visit_expr_mut(&mut self, expr: &mut Expr) {
            match expr {
                Expr::Try(attempt) => self.0 = self.0.or(Some(attempt.question_token.span)),
                Expr::Closure(_) => {}
                _ => visit_mut::visit_expr_mut(self, expr),
            }
        }
    }

    let mut first = FirstTry(None);
    first.visit_expr_mut(&mut replacement.clone());
    let message = "a replacement cannot fail; move this to the guard, as in `if let Some(value) = ..`";
    first.0.map_or(Ok(()), |span| Err(Error::new(span, message)))
}

/// Makes each draft that is an argument of another draft, or an element of a list, create its op and stand for
/// that op's result.
pub(super) fn expand(mut replacement: Expr, ir: &Ident) -> TokenStream {
    NestedDrafts { ir }.visit_expr_mut(&mut replacement);
    quote::quote!(#replacement)
}

/// Whether `expr` is `SomeOp::build(..)`, with any method calls after it.
fn is_draft(expr: &Expr) -> bool {
    match expr {
        Expr::MethodCall(call) => is_draft(&call.receiver),
        Expr::Call(call) => matches!(&*call.func, Expr::Path(function)
            if function.path.segments.len() > 1 && function.path.segments.last().is_some_and(|last| last.ident == "build")),
        _ => false,
    }
}

struct NestedDrafts<'a> {
    ir: &'a Ident,
}

impl VisitMut for NestedDrafts<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let ir = self.ir;
        let in_draft = is_draft(expr);
        visit_mut::visit_expr_mut(self, expr);
        let operands = match expr {
            Expr::Call(call) if in_draft => &mut call.args,
            Expr::MethodCall(call) if in_draft => &mut call.args,
            Expr::Array(list) => &mut list.elems,
            _ => return,
        };
        for operand in operands.iter_mut().filter(|operand| is_draft(operand)) {
            let draft = Ident::new("draft", Span::mixed_site().located_at(operand.span()));
            *operand = Expr::Verbatim(quote_spanned!(operand.span()=> {
                let #draft = #operand;
                #ir.create_value(#draft)
            }));
        }
    }
}
