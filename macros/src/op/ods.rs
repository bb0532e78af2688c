//! Recognises what is written the way of ODS, and says how it is written here.
//!
//! These are only names. What a trait or a constraint means is for the runtime to know.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use syn::Error;

/// The standard op interfaces. The compiler's own advice for one among the `traits` would be to add `dyn`.
const INTERFACES: [&str; 21] = [
    "Branch",
    "Call",
    "Callable",
    "CastLike",
    "ConditionallySpeculatable",
    "Declarable",
    "DestinationStyle",
    "FunctionLike",
    "InParallel",
    "LoopLike",
    "MemoryEffects",
    "OffsetSizeAndStride",
    "ParallelCombining",
    "RegionBranch",
    "RegionBranchTerminator",
    "RegionKinds",
    "SelectLike",
    "ShapedDim",
    "SymbolUser",
    "ViewLike",
    "WeightedBranch",
];

/// How to write the type of a field that starts with `word`, if ODS writes one so.
pub(super) fn field_advice(word: &str) -> Option<String> {
    Some(match word {
        "UnitAttr" | "UnitProp" => "write `Flag`".into(),
        "Optional" => "write `Option<Operand<..>>` or `Option<OpResult<..>>`".into(),
        "OptionalAttr" | "OptionalProp" => "write `Option<Attr<..>>`".into(),
        "DefaultValuedAttr" | "DefaultValuedProp" => "write `Attr<..>`, with `#[default = ..]` on the field".into(),
        "DefaultValuedOptionalAttr" => "write `Option<Attr<..>>`, with `#[default = ..]` on the field".into(),
        "VariadicOfVariadic" => "write `Variadic<Variadic<Operand<..>>>`, with `#[segments = ..]` on the field".into(),
        "AnyRegion" => "write `Region`".into(),
        "SizedRegion" | "MinSizedRegion" | "MaxSizedRegion" => format!("write `Region<{word}<..>>`"),
        "VariadicRegion" => "write `Variadic<Region>`".into(),
        "AnySuccessor" => "write `Successor`".into(),
        "VariadicSuccessor" => "write `Variadic<Successor>`".into(),
        _ if word.ends_with("Attr") => format!("write `Attr<{word}>`"),
        _ if is_type_constraint(word) => format!("write `Operand<{word}>` or `OpResult<{word}>`"),
        _ => return None,
    })
}

fn is_type_constraint(word: &str) -> bool {
    let is_sized = word.starts_with(char::is_uppercase) && word.ends_with(|c: char| c.is_ascii_digit());
    is_sized || word.starts_with("Any") || word.ends_with("Of") || word.ends_with("Type") || word == "Index"
}

/// The error for the first option or trait that is written as in ODS.
pub(super) fn options_error(options: &TokenStream) -> Option<Error> {
    let tokens: Vec<TokenTree> = options.clone().into_iter().collect();
    tokens.split(|token| is_punct(token, ',')).find_map(|option| match option {
        [TokenTree::Ident(key), _, TokenTree::Group(list)] if key == "traits" => traits_error(list.stream()),
        [TokenTree::Ident(key), ..] => option_error(key),
        _ => None,
    })
}

fn option_error(key: &Ident) -> Option<Error> {
    let advice = match key.to_string().as_str() {
        "assemblyFormat" => "write `format`",
        "summary" | "description" => "write a doc comment",
        "arguments" | "results" | "regions" | "successors" => "declare them as fields of the struct",
        "hasVerifier" => "implement `Verify`",
        "hasRegionVerifier" => "implement `VerifyRegions`",
        "hasFolder" => "implement `Fold`",
        "hasCanonicalizer" | "hasCanonicalizeMethod" => "implement `Canonicalize`",
        "hasCustomAssemblyFormat" => "implement `Syntax`",
        _ => return None,
    };
    Some(Error::new(key.span(), format!("`{key}` is no option here; {advice}")))
}

fn traits_error(list: TokenStream) -> Option<Error> {
    let mut depth = 0_usize;
    let tokens: Vec<TokenTree> = list.into_iter().collect();
    let mut entries = tokens.split(|token| {
        if is_punct(token, '<') {
            depth += 1;
        } else if is_punct(token, '>') {
            depth = depth.saturating_sub(1);
        }
        depth == 0 && is_punct(token, ',')
    });
    entries.find_map(|entry| {
        let message = trait_advice(entry)?;
        Some(Error::new(entry.first().map_or_else(Span::call_site, TokenTree::span), message))
    })
}

fn trait_advice(entry: &[TokenTree]) -> Option<String> {
    let (name, parameters) = match entry {
        [TokenTree::Ident(word), TokenTree::Ident(name)] if word == "dyn" => return Some(listing(&name.to_string())),
        [TokenTree::Ident(name)] => (name.to_string(), &[][..]),
        [TokenTree::Ident(name), open, parameters @ .., _] if is_punct(open, '<') => (name.to_string(), parameters),
        _ => return None,
    };
    if name == "DeclareOpInterfaceMethods" {
        return trait_advice(parameters.get(..1)?).or_else(|| Some(listing(&parameters[0].to_string())));
    }
    if let Some(stem) = name.strip_suffix("OpInterface") {
        return Some(interface_advice(stem));
    }
    if INTERFACES.contains(&name.as_str()) {
        return Some(listing(&name));
    }
    let mut names = Vec::new();
    if !unquote(parameters.iter().cloned(), &mut names) {
        return None;
    }
    let example = match (name.as_str(), &names[..]) {
        ("TypesMatchWith" | "OptionalTypesMatchWith", [_, from, to, ..]) => {
            format!("TypesMatchWith<{from}, {to}, Transform>")
        }
        ("ParentOneOf", _) => format!("HasParent<{}>", names.join(", ")),
        _ => format!("{name}<{}>", names.join(", ")),
    };
    Some(format!("a trait names fields and ops without quotes or brackets; write `{example}`"))
}

/// The advice for ODS's `<stem>OpInterface`.
fn interface_advice(stem: &str) -> String {
    match stem {
        "InferType" => {
            "result types follow from traits such as `AllTypesMatch`, or from `impl InferResultTypes`".into()
        }
        "Cast" | "Function" => listing(&format!("{stem}Like")),
        _ => listing(stem),
    }
}

fn listing(interface: &str) -> String {
    format!(
        "an interface is not a trait; move it to `interfaces = [{interface}]`, and write `impl {interface} for` the op"
    )
}

/// Collects the words and strings among `tokens`, and tells whether any was in quotes or square brackets.
fn unquote(tokens: impl Iterator<Item = TokenTree>, names: &mut Vec<String>) -> bool {
    let mut is_quoted = false;
    for token in tokens {
        match token {
            TokenTree::Group(list) if list.delimiter() == Delimiter::Bracket => {
                unquote(list.stream().into_iter(), names);
                is_quoted = true;
            }
            TokenTree::Literal(literal) if literal.to_string().starts_with('"') => {
                let text = literal.to_string();
                names.push(text.trim_matches('"').rsplit("::").next().unwrap_or_default().into());
                is_quoted = true;
            }
            TokenTree::Ident(word) => names.push(word.to_string()),
            _ => {}
        }
    }
    is_quoted
}

fn is_punct(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == sign)
}
