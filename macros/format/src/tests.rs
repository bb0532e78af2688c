use crate::param::Owner;
use crate::{Arity, DirectiveFormat, Field, Hazard, Kind, OpFormat, Param, ParamFormat, Presence, Start};

/// Fields are named by a letter for their kind (`a`ttribute, re`g`ion, `r`esult, `s`uccessor, else operand),
/// and followed by `?` or `*` for their arity.
fn fields(specs: &str) -> Vec<Field<'_>> {
    let field = |spec| {
        let name = str::trim_end_matches(spec, ['?', '*']);
        let kind = match &name[..1] {
            "a" => Kind::Attr,
            "g" => Kind::Region,
            "r" => Kind::Result,
            "s" => Kind::Successor,
            _ => Kind::Operand,
        };
        let arity = match &spec[name.len()..] {
            "?" => Arity::Optional,
            "*" => Arity::Variadic,
            _ => Arity::Single,
        };
        Field::new(name, kind, arity)
    };
    specs.split_whitespace().map(field).collect()
}

fn op(specs: &str, format: &str) -> Result<OpFormat, crate::Error> {
    OpFormat::parse(format, &fields(specs))
}

fn param(params: &str, format: &str) -> Result<ParamFormat, crate::Error> {
    let param = |spec| match str::strip_suffix(spec, '?') {
        Some(name) => Param { name, presence: Presence::Optional },
        None if spec == "type" => Param { name: spec, presence: Presence::SelfType },
        None => Param { name: spec, presence: Presence::Required },
    };
    ParamFormat::parse(format, &params.split_whitespace().map(param).collect::<Vec<_>>(), Owner::Definition)
}

/// An empty `expected` means that the format is accepted.
#[track_caller]
fn check<T>(format: &str, outcome: Result<T, crate::Error>, expected: &str) {
    let message = outcome.err().map(|error| error.to_string()).unwrap_or_default();
    assert!(message.contains(expected) && message.is_empty() == expected.is_empty(), "{format}: {message:?}");
}

const OPS: &[(&str, &str, &str)] = &[
    ("x y* r", "$x (`,` $y^ `:` type($y))? attr-dict `->` qualified(type($r))", ""),
    ("x? y*", "oilist(`a` $x | `b` `(` $y `)`) prop-dict attr-dict-with-keyword", ""),
    ("a? x", "(`none`):(`some` $a^)? custom<m::D<A<1>, B>>(ref($a), $x, type($x)) `\\n` attr-dict", ""),
    ("x* r* g s*", "operands successors regions attr-dict `:` functional-type(operands, results)", ""),
    ("g*", "$g attr-dict", ""),
    ("a x", "custom<D>(qualified($a), $x, qualified(type($x)), -4, true, \"a b\", `k`) attr-dict", ""),
    ("", "4 attr-dict", "can only be an argument"),
    ("", "custom<D>(\"open) attr-dict", "never ends"),
    ("x y", "$x attr-dict", "omits the operand `y`"),
    ("g", "attr-dict", "omits the region `g`"),
    ("lhs", "$lsh attr-dict", "did you mean `$lhs`?"),
    ("x", "x attr-dict", "did you mean `$x`?"),
    ("", "attr_dict", "did you mean `attr-dict`?"),
    ("x", "$x operands attr-dict", "operand `x` a second time"),
    ("x", "$x attr-dict type($x) type(operands)", "type of `x` a second time"),
    ("x", "$x", "no `attr-dict`"),
    ("r", "$r attr-dict", "write `type($r)`"),
    ("a", "type($a) attr-dict", "no type to spell"),
    ("x?", "(`k` $x)? attr-dict", "has no anchor"),
    ("x?", "(`k`^ $x)? attr-dict", "always there"),
    ("x? y?", "(`k` $x^ $y^)? attr-dict", "more than one anchor"),
    ("x?", "$x^ attr-dict", "outside an optional group"),
    ("x", "(`k` $x^)? attr-dict", "`x` is required"),
    ("x?", "(`k` $x^ attr-dict)?", "move it outside"),
    ("x? y?", "($x `k` $y^)? attr-dict", "cannot tell"),
    ("x", "custom<D>(ref($x)) $x attr-dict", "not parsed yet"),
    ("x? y?", "($x^)? ($y^)? attr-dict", "ambiguous"),
    ("x? y?", "(`k` $x^)? (`k` $y^)? attr-dict", "ambiguous"),
    ("x? y?", "oilist(`k` $x | `k` $y) attr-dict", "ambiguous"),
    ("x? y", "(`,` $x^)? attr-dict `,` $y", "ambiguous"),
    ("g", "attr-dict $g", "ambiguous"),
    ("r*", "type($r) `(` `)` attr-dict", "ambiguous"),
    ("x* y", "$x `,` $y attr-dict", "would read the `,`"),
    ("", "`a b` attr-dict", "not one token"),
    ("", "`a` `` `b` attr-dict", "as one token"),
    ("", "`-` `>` attr-dict", "as one token"),
    ("", "`a` `` `<` `b` `c` `-` ` ` `>` attr-dict", ""),
    ("", "attr-dict :", "stray `:`"),
];

#[test]
fn op_formats() {
    for (fields, format, expected) in OPS {
        check(format, op(fields, format), expected);
    }
}

#[test]
fn param_formats() {
    for (params, format, expected) in [
        ("a b?", "`<` params `>`", ""),
        ("a b? c?", "`<` qualified($a) (`,` struct($b, custom<D>($c))^)? `>`", ""),
        ("a?", "(`<` $a^ `>`)?", ""),
        ("a type", "`<` custom<D>($a, ref($type), 1) `>`", ""),
        ("a type", "`<` params `:` $type `>`", ""),
        ("a b", "`<` $a `>`", "omits the parameter `b`"),
        ("a", "$a struct(params)", "a second time"),
        ("width", "$widht", "did you mean `$width`?"),
        ("a", "(`<` $a^ `>`)?", "`a` is required"),
        ("a? b", "(`,` $a^)? `,` $b", "ambiguous"),
    ] {
        check(format, param(params, format), expected);
    }
}

#[test]
fn choices_between_attributes_are_left_to_the_caller() {
    let format = op("a? ab", "($a^)? $ab attr-dict").unwrap();
    assert_eq!(format.overlaps()[0].hazard, Hazard::Alike(Start::Field(0), Start::Field(1)));
}

#[test]
fn directive_formats() {
    for (specs, format, expected) in [
        ("s x* r*", "$s (`(` $x^ `:` $r `)`)?", ""),
        ("x r", "$x", "omits the field `r`"),
        ("x", "$x `:` type($x)", "a field of its own"),
        ("x", "$x attr-dict", "belongs in the format of the op"),
        ("", "``", "cannot be empty"),
    ] {
        check(format, DirectiveFormat::parse(format, &fields(specs)), expected);
    }
}

#[test]
fn a_directive_tells_how_it_begins_and_what_it_would_go_on_reading() {
    let literal = |text: &str| Start::Literal(text.into());
    let directive = DirectiveFormat::parse("`in` $x (`by` $y^)?", &fields("x* y?")).unwrap();
    assert_eq!(directive.starts(), [literal("in")]);
    assert_eq!(directive.open_ends(), [literal("by"), Start::Value, literal(",")]);

    let user = op("x? y", "(`at` $x^)? custom<D>($y) `to` attr-dict").unwrap();
    let usage = user.usage(user.directives().next().unwrap());
    assert_eq!(usage.rivals, [Start::Literal("at")]);
    assert_eq!(usage.followers, [Start::Literal("to")]);
}

#[test]
fn truncated_and_deep_formats_are_errors() {
    for (fields, format, _) in OPS {
        for end in 0..format.len() {
            let broken = format!("{}é`(", &format[..end]);
            assert!(op(fields, &broken).is_err() && param(fields, &broken).is_err(), "{broken}");
        }
    }
    check("deep", op("", &"(".repeat(100_000)), "levels deep");
}
