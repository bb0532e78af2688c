//! The mistakes that depend on what a parameter's type means, as one constant that fails to evaluate.

use opdef_format::param::{Element, ElementKind};
use opdef_format::{Overlap, Start};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, ExprUnary, Lit, UnOp};

use super::definition::{DefaultValue, Definition};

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

/// The descriptor of the parameter at `index`.
fn constraint(index: usize) -> TokenStream {
    quote!(__PARAMS[#index].constraint)
}

impl Definition<'_> {
    pub(super) fn mistakes(&self) -> Vec<Mistake> {
        let mut mistakes: Vec<_> = (0..self.params.len()).filter_map(|index| self.bad_default(index)).collect();
        if let Some((format, _)) = &self.format {
            let mut ambiguities: Vec<_> = format.overlaps().iter().filter_map(overlap).collect();
            self.comma_clashes(format.elements(), false, &mut ambiguities);
            let span = self.format_span();
            mistakes.extend(ambiguities.into_iter().map(|(condition, message)| Mistake { condition, message, span }));
        }
        mistakes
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

    /// Finds the parameters that a comma may follow, and those of `params` that may stand in for another.
    fn comma_clashes(&self, elements: &[Element], ends_at_comma: bool, found: &mut Vec<(TokenStream, String)>) {
        let mut before_comma = ends_at_comma;
        for element in elements.iter().rev() {
            let mut reads_comma = |index: usize, adapt: TokenStream| {
                let def = constraint(index);
                let name = &self.params[index].name;
                let message = format!("`${name}` would read the `,` after it as its own; put it in brackets");
                found.push((quote!(#def #adapt.reads_comma()), message));
            };
            match &element.kind {
                ElementKind::Whitespace(_) => continue,
                ElementKind::Variable(variable) if before_comma => reads_comma(variable.index, quote!()),
                ElementKind::Struct(entries) if entries.len() > 1 => {
                    let plain = entries.iter().filter(|entry| matches!(entry, ElementKind::Variable(_)));
                    plain.flat_map(ElementKind::params).for_each(|index| reads_comma(index, quote!(.enclosed())));
                }
                ElementKind::Params(_) | ElementKind::Struct(_) => {
                    let indices = element.kind.params();
                    let Some((&last, leading)) = indices.split_last() else { continue };
                    leading.iter().for_each(|&index| reads_comma(index, quote!(.enclosed())));
                    if before_comma {
                        reads_comma(last, quote!());
                    }
                    found.extend(self.stand_ins(&indices));
                }
                ElementKind::Group(group) => {
                    self.comma_clashes(&group.then, before_comma, found);
                    self.comma_clashes(&group.otherwise, before_comma, found);
                }
                _ => {}
            }
            before_comma =
                starts_with_comma(element) || (before_comma && matches!(element.kind, ElementKind::Group(_)));
        }
    }

    /// The pairs in a list of which the second may be read in place of an absent first.
    fn stand_ins(&self, indices: &[usize]) -> Vec<(TokenStream, String)> {
        let may_vanish = |position: &usize| self.params[indices[*position]].option_of().is_some();
        let mut pairs = Vec::new();
        for first in (0..indices.len()).filter(may_vanish) {
            let end =
                (first + 1..indices.len()).find(|later| !may_vanish(later)).map_or(indices.len(), |last| last + 1);
            for &later in &indices[first + 1..end] {
                let absent = constraint(indices[first]);
                let next = constraint(later);
                let message = format!(
                    "the format is ambiguous: where `{}` is absent, `{}` would be read in its place; use `struct(params)`",
                    self.params[indices[first]].name, self.params[later].name,
                );
                pairs.push((quote!(#absent.enclosed().may_start_like(#next) || #absent.enclosed().may_start_like(&#next.enclosed())), message));
            }
        }
        pairs
    }
}

fn starts_with_comma(element: &Element) -> bool {
    match &element.kind {
        ElementKind::Literal(text) => text == ",",
        ElementKind::Group(group) => {
            [&group.then, &group.otherwise].iter().any(|it| it.first().is_some_and(starts_with_comma))
        }
        _ => false,
    }
}

fn overlap(overlap: &Overlap) -> Option<(TokenStream, String)> {
    let (index, question, message) = match overlap {
        Overlap::Colon { field, message } => (*field, quote!(reads_colon()), message),
        Overlap::Choice { optional, next, message } => match (optional, next) {
            (Start::Field(index), Start::Field(other)) => {
                let other = constraint(*other);
                (*index, quote!(may_start_like(#other)), message)
            }
            (Start::Field(index), Start::Literal(text)) | (Start::Literal(text), Start::Field(index)) => {
                (*index, quote!(may_start_with(#text)), message)
            }
            _ => return None,
        },
    };
    let def = constraint(index);
    Some((quote!(#def.#question), message.clone()))
}
