//! No macro panics, whatever tokens it gets.

use proc_macro2::{Group, TokenStream, TokenTree};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{constraint, dialect, directive, interface, op, op_trait, parametric, pass};

/// Valid options and items, which every macro gets in damaged form.
const DEFINITIONS: [(&str, &str); 7] = [
    (
        r#"name = "a.b", traits = [Pure, AllTypesMatch<x, r#type>], interfaces = [m::Loop], result_name = "r",
           format = "$x (`,` $tag^)? custom<D>($lists, ref($x)) attr-dict""#,
        r#"pub struct AOp { /** Docs. */ x: Operand<I32>, #[default = -1] tag: Option<Attr<I32Attr>>, f: Flag,
           #[segments = n] lists: Variadic<Variadic<Operand<I1>>>, #[name = "N"] n: Attr<A>, r#type: OpResult<I32> }"#,
    ),
    ("extends = Family, traits = [HasParent<A, B>]", "struct BOp { body: Region<SizedRegion<1>>, next: Successor }"),
    ("verify = f, conflicts = [A]", "pub trait Cost: Base { fn cost<'a>(&self, ir: &'a Ir, _: u8) -> &'a u8; }"),
    ("type", r#"#[dialect(name = "d", ops = [A, m::B], types = [T], depends = [E], setup = f)] struct D;"#),
    (
        "",
        "#[op_trait(implies = [A], requires = [F], provides = [I = W, J for V<O>], verify = f)] struct T<A: OpArg = ()>(A);",
    ),
    (
        "",
        r#"#[type_def(format = "`<` struct(params) `>`")] #[pass(name = "p")] #[directive(format = "$a ($b^)?")] struct T { #[param(default = [1])] a: u8, b: Option<Type> }"#,
    ),
    ("", r#"#[enum_def(bits, mnemonic = "e")] #[constraint(summary = "s")] enum E { #[keyword = "k"] A = 1, B = 2 }"#),
];

/// Deletes, doubles or swaps the token that `path` leads to.
fn damage(tokens: TokenStream, path: &[Index], kind: u8) -> TokenStream {
    let mut tokens: Vec<TokenTree> = tokens.into_iter().collect();
    if tokens.is_empty() {
        return TokenStream::new();
    }
    let Some((step, rest)) = path.split_first() else { return TokenStream::new() };
    let at = step.index(tokens.len());
    match (&tokens[at], kind) {
        (TokenTree::Group(group), _) if !rest.is_empty() => {
            tokens[at] = Group::new(group.delimiter(), damage(group.stream(), rest, kind)).into();
        }
        (_, 0) => drop(tokens.remove(at)),
        (token, 1) => tokens.insert(at, token.clone()),
        _ => tokens.swap(at, at / 2),
    }
    tokens.into_iter().collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn damaged_definitions_expand_to_code_or_an_error(
        (options, item) in prop::sample::select(&DEFINITIONS[..]),
        edits in prop::collection::vec((any::<bool>(), prop::collection::vec(any::<Index>(), 1..4), 0..3_u8), 0..3),
    ) {
        let [mut options, mut item] = [options, item].map(|text| text.parse::<TokenStream>().unwrap());
        for (is_in_item, path, kind) in edits {
            let target = if is_in_item { &mut item } else { &mut options };
            *target = damage(target.clone(), &path, kind);
        }
        let mut outputs = [op::expand, op::expand_family, interface::expand]
            .map(|expand| expand(options.clone(), item.clone()))
            .to_vec();
        if let Ok(input) = syn::parse2(item) {
            let fallible = [dialect::expand, directive::expand, op_trait::expand, pass::expand];
            outputs.extend(fallible.map(|expand| expand(&input).unwrap_or_else(syn::Error::into_compile_error)));
            outputs.extend([parametric::derive_type, parametric::derive_attribute, parametric::derive_enum, parametric::derive_parameter].map(|it| it(&input)));
            outputs.extend([constraint::derive_type_constraint, constraint::derive_attr_constraint].map(|it| it(&input)));
        }
        prop_assert!(outputs.iter().all(|output| !output.is_empty()));
    }
}
