//! The compile-time check that a directive takes the arguments that a format gives it.

use opdef_format::Arity;

use super::DirectiveDef;

/// What a parameter stands for, and how many of them.
#[derive(Clone, Copy, Debug)]
pub struct Shape(pub Sort, pub Arity);

/// What a parameter stands for.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "only generated code names them")]
pub enum Sort {
    Operand,
    Type,
    Region,
    Successor,
    Attr,
    Flag,
}

/// One argument in a format: the parameters that fit it, and what to say if the directive has another.
type Expectation<'a> = (&'a [Shape], &'a str);

/// Stops the build unless `def` takes these arguments. Each list comes with what to say if its length is wrong.
#[track_caller]
pub const fn check_arguments(def: &DirectiveDef, refs: (&[Expectation<'_>], &str), params: (&[Expectation<'_>], &str)) {
    check(def.refs, refs.0, refs.1);
    check(def.params, params.0, params.1);
}

#[track_caller]
const fn check(mut declared: &[Shape], mut given: &[Expectation<'_>], miscount: &str) {
    assert!(declared.len() == given.len(), "{}", miscount);
    while let ([shape, more_declared @ ..], [(fitting, complaint), more_given @ ..]) = (declared, given) {
        assert!(shape.is_among(fitting), "{}", *complaint);
        (declared, given) = (more_declared, more_given);
    }
}

impl Shape {
    const fn is_among(self, shapes: &[Self]) -> bool {
        let [first, rest @ ..] = shapes else { return false };
        first.0 as u8 == self.0 as u8 && first.1 as u8 == self.1 as u8 || self.is_among(rest)
    }
}
