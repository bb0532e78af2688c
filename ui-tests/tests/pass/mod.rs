//! Definitions that look like mistakes and are none.

use opdef::prelude::*;

#[derive(Dialect)]
#[dialect(
    name = "t",
    ops = [ScopeOp, PadOp, OtherOp, ChildOp, EndOp, ZipOp, SumOp, TaggedOp, ListOp, WidenOp, OddNamesOp, MadeOp],
)]
struct Test;

/// Has no effect itself, and its region decides.
#[op(traits = [NoMemoryEffect, RecursiveMemoryEffects, SingleBlockImplicitTerminator<EndOp>], format = "$body attr-dict")]
struct ScopeOp {
    body: Region,
}

/// Says that its own traits cover its region.
#[op(traits = [Pure, EffectsCoverRegions, NoTerminator])]
struct PadOp {
    body: Region,
}

#[op(traits = [NoTerminator])]
struct OtherOp {
    body: Region,
}

/// Requires one parent and forbids another.
#[op(traits = [HasParent<ScopeOp>, HasParentNotOf<OtherOp>], format = "attr-dict")]
struct ChildOp;

/// Names the op that names it.
#[op(traits = [Terminator, HasParent<ScopeOp>], format = "attr-dict")]
struct EndOp;

#[op(traits = [SameVariadicOperandSize], format = "`(` $left `)` `(` $right `)` attr-dict")]
struct ZipOp {
    left: Variadic<Operand<I32>>,
    right: Variadic<Operand<I32>>,
}

/// One variadic field is enough to commute.
#[op(traits = [Commutative], format = "$terms attr-dict")]
struct SumOp {
    terms: Variadic<Operand<I32>>,
    sum: OpResult<I32>,
}

/// An optional attribute needs no group where what follows cannot be taken for it.
#[op(format = "$tag $input attr-dict")]
struct TaggedOp {
    tag: Option<Attr<StrAttr>>,
    input: Operand<I32>,
}

#[op(format = "`[` $items `]` `,` $last attr-dict")]
struct ListOp {
    items: Variadic<Operand<I32>>,
    last: Operand<I32>,
}

/// Its constraints differ, but some types meet both.
#[op(traits = [SameOperandsAndResultType], format = "$input attr-dict")]
struct WidenOp {
    input: Operand<I32>,
    output: OpResult<AnyInteger>,
}

#[op(format = "$type $ir `,` $op `,` $value `,` $draft attr-dict")]
struct OddNamesOp {
    r#type: Attr<I32Attr>,
    ir: Operand<I32>,
    op: Operand<I32>,
    value: Operand<I32>,
    draft: Operand<I32>,
    build: Flag,
}

macro_rules! unary {
    ($name:ident, $field:ident: $kind:ty, $format:literal, $traits:ty) => {
        #[op(traits = [$traits, AllTypesMatch<$field, output>], format = $format)]
        struct $name {
            $field: $kind,
            output: OpResult<AnyType>,
        }
    };
}

unary!(MadeOp, ir: Operand<AnyType>, "$ir attr-dict `:` type($ir)", Pure);

#[test]
fn they_read_back_what_they_print() {
    let source = r#"module {
  t.scope {
    t.child
    %0 = t.sum 
    t.zip(%0) (%0)
    t.tagged "tag" %0
    t.tagged %0
    t.list[%0, %0], %0
    %1 = t.widen %0
    t.odd_names 4 %0, %0, %1, %1 {build}
    %2 = t.made %1 : i32
  }
}"#;
    let mut context = Context::new();
    context.register(Test);
    let mut ir = Ir::new(context);
    let module = ir.parse(source, "pass.mlir").unwrap();
    module.verify(&ir).unwrap();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words(&module.display(&ir).to_string()), words(source));
}
