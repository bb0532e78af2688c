//! Derived types, attributes and enums.

use opdef::parametric::{ParamDirective, Parametric};
use opdef::prelude::*;
use opdef::syntax::{Parser, Printer};

#[derive(Dialect)]
#[dialect(
    name = "p",
    types = [TokenType, GridType, TreeType, PairType, HandType],
    attrs = [LayoutAttr, NumberAttr, SpanAttr, Access, Side],
    ops = [ModesOp]
)]
struct Params;

#[interface(type)]
trait Sizeable {
    fn size(&self) -> i64;
}

#[derive(Debug, PartialEq, Type)]
struct TokenType;

/// Cells in rows.
#[derive(Clone, Debug, PartialEq, Type)]
#[type_def(format = "`<` custom<Extents>($shape) $cell (`by` $step^)? `>`", interfaces = [Sizeable])]
#[type_def(alias = |grid| grid.shape.is_empty().then(|| "cell".into()))]
struct GridType {
    /// The extent of each dimension.
    shape: Vec<i64>,
    #[param(meets = [TypeAttrOf<AnyFloat>])]
    cell: Type,
    #[param(default = 1, meets = [IntPositive])]
    step: u8,
}

impl Sizeable for GridType {
    fn size(&self) -> i64 {
        self.shape.iter().product()
    }
}

struct Extents;

impl ParamDirective<Vec<i64>> for Extents {
    fn parse(p: &mut Parser<'_>, (): ()) -> Result<Vec<i64>> {
        p.collect(Delimiter::Square, Parser::integer)
    }

    fn print(p: &mut Printer, shape: Vec<i64>, (): ()) {
        p.text("[").list(shape, Printer::integer).text("]");
    }
}

#[derive(Debug, PartialEq, Type)]
struct TreeType(Vec<Self>);

#[derive(Debug, PartialEq, Type)]
#[type_def(format = "`<` $first `and` qualified($second) `>`")]
struct PairType {
    first: GridType,
    second: GridType,
}

#[derive(Debug, PartialEq, Type)]
#[type_def(mnemonic = "by.hand", parse = parse_hand, print = |hand, p| _ = p.text("<").keyword_or_string(hand.0).text(">"))]
struct HandType(Str);

fn parse_hand(p: &mut Parser<'_>) -> Result<HandType> {
    p.expect("<")?;
    let name = p.keyword_or_string()?;
    p.expect(">").map(|()| HandType(name))
}

#[derive(Debug, PartialEq, Attribute)]
#[attr_def(format = "`<` struct(params) `>`")]
struct LayoutAttr {
    #[param(name = "type")]
    r#type: Type,
    order: Option<Vec<u32>>,
    #[param(default)]
    access: Flags<Access>,
    #[param(default = "main")]
    pool: String,
}

#[derive(Debug, PartialEq, Attribute)]
struct NumberAttr {
    #[param(self_type)]
    ty: Type,
    value: f64,
}

#[derive(Debug, PartialEq, Attribute)]
#[attr_def(verify = |span| if span.start <= span.end { Ok(()) } else { Err("the span ends before it starts".into()) })]
struct SpanAttr {
    #[param(default)]
    start: i32,
    #[param(default = 10)]
    end: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Enum)]
#[enum_def(bits, separator = " | ", mnemonic = "access")]
enum Access {
    Read = 1,
    Write = 2,
    Run = 4,
    #[keyword = "rw"]
    ReadWrite = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Enum)]
#[enum_def(mnemonic = "side", format = "$value")]
enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Enum)]
#[enum_def(width = 8)]
enum Speed {
    VerySlow = 200,
    #[keyword = "quite fast"]
    Fast,
}

#[derive(Clone, Copy, Debug, PartialEq, Enum)]
#[enum_def(bits)]
enum Lanes {
    Low = 1,
    High = 2,
}

#[op(format = "$speed `,` $lanes ($access^)? attr-dict")]
struct ModesOp {
    speed: Attr<Speed>,
    lanes: Attr<Lanes>,
    #[default = Access::Read]
    access: Attr<Access>,
    token: OpResult<TokenType>,
}

fn context() -> Context {
    let mut context = Context::new();
    context.register(Params);
    context
}

fn read(text: &str) -> Result<Attribute, String> {
    Parser::new(&context(), text.as_bytes(), "a.mlir".into()).attribute().map_err(|error| error.message().to_owned())
}

#[test]
fn what_is_printed_reads_back() {
    for text in [
        "!p.token",
        "!p.grid<[2, 3] f32>",
        "!p.grid<[] f16 by 4>",
        "!p.tree<>",
        "!p.tree<<>, <<>>>",
        "!p.pair<<[1] f32> and !p.grid<[2] f64>>",
        "!p.by.hand<\"two words\">",
        "#p.layout<type = i8>",
        "#p.layout<type = i8, order = [1, 0], access = rw | run, pool = \"spare\">",
        "#p.layout<type = i8, order = []>",
        "#p.number<1.500000e+00> : f32",
        "#p.span<>",
        "#p.span<3>",
        "#p.span<0, 4>",
        "#p.access<read | run>",
        "#p.access<\"\">",
        "#p<side left>",
    ] {
        assert_eq!(read(text).unwrap().to_string(), text);
    }
}

#[test]
fn other_spellings_become_the_usual_one() {
    for (text, usual) in [
        ("!p.grid<[2] f32 by 1>", "!p.grid<[2] f32>"),
        ("#p.layout<pool = \"main\", access = write|read, type = i8>", "#p.layout<type = i8, access = rw>"),
        ("!p.pair<!p.grid<[1] f32> and <[2] f64>>", "!p.pair<<[1] f32> and !p.grid<[2] f64>>"),
    ] {
        assert_eq!(read(text).unwrap().to_string(), usual);
    }
}

#[test]
fn wrong_text_is_refused() {
    for (text, message) in [
        ("!p.grid<[2] i32>", "failed to verify 'cell': type attribute of floating-point"),
        ("!p.grid<[2] f32 by 0>", "failed to verify 'step': whose value is positive"),
        ("!p.grid<[2] f32 by 300>", "integer value too large"),
        ("#p.layout<order = [1]>", "struct is missing required parameter: type"),
        ("#p.layout<type = i8, type = i8>", "duplicate or unknown struct parameter name: type"),
        ("#p.span<11>", "the span ends before it starts"),
        ("#p.access<exec>", "expected Access to be one of: read, write, run, rw"),
    ] {
        assert_eq!(read(text).unwrap_err(), message);
    }
    let deep = format!("!p.tree{}{}", "<".repeat(100_000), ">".repeat(100_000));
    assert!(read(&deep).unwrap_err().contains("nest past the limit"));
}

#[test]
fn instances_convert_both_ways() {
    let grid = GridType { shape: vec![2, 3], cell: Type::F32, step: 1 };
    let ty = Type::from(grid.clone());
    assert_eq!(ty.cast(), Some(grid));
    assert_eq!(ty.cast::<TokenType>(), None);
    assert!(ty.verified().is_ok() && Attribute::from(SpanAttr { start: 1, end: 0 }).verified().is_err());
    let unknown_dim = opdef::affine::AffineMap::new(1, 0, &[opdef::affine::AffineExpr::dim(1)]);
    assert!(Attribute::from(unknown_dim).verified().is_err());
    assert_eq!(ty.interface::<dyn Sizeable>().map(|it| it.size()), Some(6));
    assert!(TypeWith::<dyn Sizeable>::DEF.accepts(ty) && !TypeWith::<dyn Sizeable>::DEF.accepts(TokenType.into()));
    assert_eq!(Attribute::from(NumberAttr { ty: Type::F16, value: 1.0 }).ty(), Some(Type::F16));
}

#[test]
fn the_descriptor_keeps_the_docs() {
    let def = <GridType as Parametric>::DEF;
    assert_eq!((def.docs.trim(), def.params[0].docs.trim()), ("Cells in rows.", "The extent of each dimension."));
}

#[test]
fn ops_spell_enums_as_keywords_and_types_may_have_aliases() {
    let text = "%0 = p.modes very_slow, low\n  %1 = p.modes \"quite fast\", \"low|high\" <rw> {t = !p.grid<[] f32>}";
    let mut ir = Ir::new(context());
    let module = ir.parse(text, "a.mlir").unwrap();
    module.verify(&ir).unwrap();
    let expected = format!("!cell = !p.grid<[] f32>\nmodule {{\n  {}\n}}", text.replace("!p.grid<[] f32>", "!cell"));
    assert_eq!(module.display(&ir).to_string().trim_end(), expected);

    let op = module.regions(&ir)[0].ops(&ir).last().and_then(|op| op.cast::<ModesOp>(&ir)).unwrap();
    assert_eq!((op.speed(&ir), op.lanes(&ir)), (Speed::Fast, Lanes::Low | Lanes::High));
    assert_eq!(op.access(&ir).iter().collect::<Vec<_>>(), [Access::Read, Access::Write]);
    assert_eq!(op.speed_attr(&ir), Attribute::integer(Type::I8, 201));
}
