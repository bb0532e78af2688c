//! Directives that are written as formats. Each use is replaced by the directive's elements when an op is planned.

use opdef_format::{DirectiveFormat, Field, OpFormat, Start};

use super::DirectiveDef;
use super::directive::Body;
use super::shape::Usage;
use crate::definition::ambiguity::Overlap;

/// What `#[derive(Directive)]` found out about a format.
#[derive(Debug)]
#[expect(missing_docs, reason = "public only for generated code")]
pub struct FormatBody {
    pub text: &'static str,
    /// The name of each of the directive's fields.
    pub names: &'static [&'static str],
    /// The directives that it uses in turn.
    pub uses: &'static [(DirectiveDef, Usage<'static>)],
    pub overlaps: &'static [Overlap<'static>],
    /// How the text can begin.
    pub starts: &'static [Start<&'static str>],
    /// What the parser would take for more of the directive, if that came after it.
    pub open_ends: &'static [Start<&'static str>],
}

/// Inlines every directive that is a format. `directives` has one entry for each use in `format`, and the result has one
/// for each use in the new format.
pub(super) fn inline(format: &mut OpFormat, directives: &[DirectiveDef]) -> Vec<DirectiveDef> {
    let mut pending: Vec<DirectiveDef> = directives.iter().rev().copied().collect();
    let mut all = Vec::new();
    format.inline(&mut |_| {
        let def = pending.pop().expect("a definition lists a directive for each use of `custom`");
        all.push(def);
        let Body::Format(body) = def.body else { return None };
        pending.extend(body.uses.iter().rev().map(|(nested, _)| *nested));
        let fields = body.names.iter().zip(def.params).map(|(name, shape)| Field::new(name, shape.kind(), shape.1));
        let format = DirectiveFormat::parse(body.text, &fields.collect::<Vec<_>>());
        Some(format.expect("a format is checked when its directive is defined"))
    });
    all
}
