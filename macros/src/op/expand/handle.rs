//! The struct that stands for an op, and its page in rustdoc.

use std::fmt::Write;

use proc_macro2::{Span, TokenStream};
use quote::quote;

use crate::op::model::Op;
use crate::support::{private, spelling};

pub(super) fn expand(op: &Op) -> TokenStream {
    let Op { attrs, vis, ident, .. } = op;
    let private = private(Span::call_site());
    let summary = summary(op);
    quote! {
        #(#attrs)*
        #[doc = #summary]
        #vis struct #ident(#private::Op);

        #private::impl_handle!(#ident);
    }
}

/// The definition as Markdown, since the struct that rustdoc shows has lost its fields.
fn summary(op: &Op) -> String {
    let mut text = format!("\n# Definition\n\nMnemonic: `{}`\n", op.mnemonic());
    if let Some(format) = &op.format {
        let format = format.value();
        let _ = write!(text, "\n````text\n{}\n````\n", format.split_whitespace().collect::<Vec<_>>().join(" "));
    }
    if !op.fields.is_empty() {
        text.push_str("\n| Field | Holds |\n|---|---|\n");
    }
    for field in &op.fields {
        let _ = writeln!(text, "| `{}` | `{}` |", field.name(), field.written.replace('|', "\\|"));
    }
    let interfaces: Vec<String> = op.interfaces.iter().map(|interface| spelling(&interface.path)).collect();
    for (heading, names) in [("Traits", &op.trait_names), ("Interfaces", &interfaces)] {
        if !names.is_empty() {
            let _ = writeln!(text, "\n{heading}: `{}`", names.join("`, `"));
        }
    }
    text
}
