//! The PDL engine through its Rust API.

use std::collections::BTreeSet;
use std::fmt::Write;

use opdef::prelude::*;
use opdef::rewrite::{Greedy, PatternEngine};
use opdef_pdl::PatternOp;
use opdef_pdl_interp::{ConvertPdl, Natives, PdlInterp, PdlMatcher, PdlPatterns};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

fn ir() -> Ir {
    let mut context = Context::new();
    context.register(PdlInterp).allow_unregistered_dialects(true);
    context
        .extension_mut::<Natives>()
        .constraint("one_use", |ir: &Ir, value: Value| value.has_one_use(ir))
        .constraint("half", |_: &Ir, number: Attribute| {
            number.as_i64().filter(|number| number % 2 == 0).map(|number| Attribute::integer(Type::I64, number / 2))
        })
        .rewrite("last", |_: &mut Rewriter<'_>, values: Vec<Value>| values.last().copied())
        .rewrite("drop", |rewriter: &mut Rewriter<'_>, op: Op| rewriter.erase(op));
    Ir::new(context)
}

fn parse(ir: &mut Ir, text: &str) -> Op {
    let module = ir.parse(text, "test.mlir").unwrap();
    module.verify(ir).unwrap();
    module
}

#[track_caller]
fn check(rules: &str, input: &str, expected: &str) {
    let mut ir = ir();
    let [rules, input, expected] = [rules, input, expected].map(|text| parse(&mut ir, text));
    let mut patterns = Patterns::new();
    patterns.add_engine(PdlPatterns::load(&ir, rules).unwrap());
    assert!(Greedy::new(&patterns).run(&mut ir, input).unwrap().converged);
    assert_eq!(input.display(&ir).to_string(), expected.display(&ir).to_string());
}

#[test]
fn a_constraint_hands_its_results_on() {
    let rules = r#"pdl.pattern : benefit(1) {
        %size = attribute
        %half = apply_native_constraint "half"(%size : !pdl.attribute) : !pdl.attribute
        %quarter = apply_native_constraint "half"(%half : !pdl.attribute) : !pdl.attribute
        %op = operation "t.big" {"size" = %size}
        rewrite %op { %new = operation "t.small" {"size" = %quarter}  erase %op }
    }"#;
    check(
        rules,
        r#""t.big"() {size = 12} : () -> ()  "t.big"() {size = 6} : () -> ()"#,
        r#""t.small"() {size = 3} : () -> ()  "t.big"() {size = 6} : () -> ()"#,
    );
}

#[test]
fn the_best_match_that_applies_wins() {
    let pattern = |benefit: u32, rewrite: &str| {
        let root = r#"%inputs = operands  %op = operation "t.op"(%inputs : !pdl.range<value>)"#;
        format!("pdl.pattern : benefit({benefit}) {{ {root}  rewrite %op {{ {rewrite}  erase %op }} }}")
    };
    let declines = pattern(3, r#"%last = apply_native_rewrite "last"(%inputs : !pdl.range<value>) : !pdl.value"#);
    let [best, worst] =
        [(2, "best"), (1, "worst")].map(|(benefit, it)| pattern(benefit, &format!(r#"operation "t.{it}""#)));
    for rules in [[&declines, &best, &worst], [&worst, &best, &declines]] {
        check(&rules.map(String::as_str).join("\n"), r#""t.op"() : () -> ()"#, r#""t.best"() : () -> ()"#);
    }
}

#[test]
fn the_result_of_a_constraint_can_be_matched_against() {
    let rules = r#"pdl.pattern : benefit(1) {
        %a = attribute
        %b = apply_native_constraint "half"(%a : !pdl.attribute) : !pdl.attribute
        %op = operation "t.op" {"a" = %a, "b" = %b}
        rewrite %op with "drop"
    }"#;
    let other = r#""t.op"() {a = 4, b = 3} : () -> ()"#;
    check(rules, &format!(r#""t.op"() {{a = 4, b = 2}} : () -> () {other}"#), other);
}

#[test]
fn a_negated_constraint_and_a_native_rewrite_with_a_result() {
    let rules = r#"pdl.pattern : benefit(1) {
        %inputs = operands
        %type = type
        %op = operation "t.pick"(%inputs : !pdl.range<value>) -> (%type : !pdl.type)
        %result = result 0 of %op
        apply_native_constraint "one_use"(%result : !pdl.value) {isNegated = true}
        rewrite %op {
          %last = apply_native_rewrite "last"(%inputs : !pdl.range<value>) : !pdl.value
          replace %op with (%last : !pdl.value)
        }
    }"#;
    let start = r#"%x:2 = "t.make"() : () -> (i8, i8)  %once = "t.pick"(%x#0) : (i8) -> i8"#;
    check(
        rules,
        &format!(
            r#"{start} %twice = "t.pick"(%x#0, %x#1) : (i8, i8) -> i8  "t.use"(%once, %twice, %twice) : (i8, i8, i8) -> ()"#
        ),
        &format!(r#"{start} "t.use"(%once, %x#1, %x#1) : (i8, i8, i8) -> ()"#),
    );
}

#[test]
fn a_wrong_signature_is_an_error_where_the_pattern_calls() {
    let mut ir = ir();
    let text = "pdl.pattern : benefit(1) {\n%op = operation\napply_native_constraint \"one_use\"(%op : !pdl.operation)
        rewrite %op with \"drop\" }";
    let rules = parse(&mut ir, text);
    assert_eq!(
        PdlPatterns::load(&ir, rules).unwrap_err().to_string(),
        "test.mlir:3:1: error: native constraint 'one_use' is '(!pdl.value) -> ()', but is used as '(!pdl.operation) -> ()'"
    );
}

/// One op of a random pattern or program: its name, what it uses, its result type, and an attribute.
type Node = (u8, Vec<Index>, u8, Option<u8>);

fn nodes(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Node>> {
    let node = (0..3_u8, prop::collection::vec(any::<Index>(), 1..3), 0..4_u8, prop::option::weighted(0.2, 0..2_u8));
    prop::collection::vec(node, count)
}

fn program(nodes: &[Node]) -> String {
    let (mut text, mut values) = (r#"%v = "t.start"() : () -> i8"#.to_owned(), vec![("%v".to_owned(), "i8")]);
    for (number, (name, uses, ty, tag)) in nodes.iter().enumerate() {
        let recent = &values[values.len().saturating_sub(3)..];
        let (names, types): (Vec<_>, Vec<_>) = uses.iter().map(|it| it.get(recent).clone()).unzip();
        let (names, types, ty) = (names.join(", "), types.join(", "), if *ty == 0 { "i1" } else { "i8" });
        let tag = tag.map_or(String::new(), |tag| format!("{{tag = {tag}}}"));
        writeln!(text, r#" %v{number} = "t.n{}"({names}) {tag} : ({types}) -> {ty}"#, name % 2).unwrap();
        values.push((format!("%v{number}"), ty));
    }
    text
}

/// Each op uses a value that an earlier one has brought in, so the pattern is connected. It may have several roots.
fn pattern(label: usize, nodes: &[Node]) -> String {
    let (mut text, mut values) = (format!("pdl.pattern @p{label} : benefit(1) {{ %x = operand"), vec!["%x".to_owned()]);
    for (n, (name, uses, ty, tag)) in nodes.iter().enumerate() {
        let name = if *name == 2 { String::new() } else { format!("\"t.n{name}\"") };
        let first = uses[0].get(&values).clone();
        let operands = match uses.get(1).map(|it| (it.index(3), it.get(&values).clone())) {
            None => format!("{first} : !pdl.value"),
            Some((0, second)) => format!("{first}, {second} : !pdl.value, !pdl.value"),
            Some((1, _)) => {
                write!(text, " %y{n} = operand").unwrap();
                values.push(format!("%y{n}"));
                format!("%y{n}, {first} : !pdl.value, !pdl.value")
            }
            Some(_) => {
                write!(text, " %rest{n} = operands").unwrap();
                format!("{first}, %rest{n} : !pdl.value, !pdl.range<value>")
            }
        };
        let attribute = tag.map_or(String::new(), |tag| {
            write!(text, " %a{n} = attribute = {tag}").unwrap();
            format!("{{\"tag\" = %a{n}}}")
        });
        let constant = [": i1", ": i8", "", ""][usize::from(*ty)];
        writeln!(
            text,
            " %t{n} = type {constant} %op{n} = operation {name}({operands}) {attribute} -> (%t{n} : !pdl.type)"
        )
        .unwrap();
        writeln!(text, " %r{n} = result 0 of %op{n}").unwrap();
        if *ty == 3 {
            writeln!(text, " apply_native_constraint \"one_use\"(%r{n} : !pdl.value) {{isNegated = {}}}", n % 2 == 0)
                .unwrap();
        }
        values.push(format!("%r{n}"));
    }
    let erasures: Vec<String> = (0..nodes.len()).map(|n| format!("erase %op{n}")).collect();
    format!("{text} rewrite {{ {} }} }}\n", erasures.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_merged_tree_finds_what_each_pattern_finds_alone(
        patterns in prop::collection::vec(nodes(1..4), 16..24),
        ops in nodes(24..32),
    ) {
        let mut ir = ir();
        let rules: String = patterns.iter().enumerate().map(|(label, nodes)| pattern(label, nodes)).collect();
        let (rules, program) = (parse(&mut ir, &rules), parse(&mut ir, &program(&ops)));
        let alone: Vec<(Str, PdlMatcher)> = (rules.children(&ir).filter_map(|op| op.cast::<PatternOp>(&ir)))
            .map(|pattern| (pattern.sym_name(&ir).unwrap(), PdlMatcher::new(&ir, pattern).unwrap()))
            .collect();
        ConvertPdl.run(&mut ir, rules).unwrap();
        rules.verify(&ir).unwrap();
        let merged = PdlPatterns::load(&ir, rules).unwrap();

        let mut total = 0;
        for op in program.children(&ir) {
            let mut matches = Vec::new();
            merged.find(&ir, op, &mut matches);
            let found: BTreeSet<&str> = matches.iter().map(|it| it.label().as_str()).collect();
            let expected = alone.iter().filter(|(_, matcher)| matcher.matches(&ir, op)).map(|(name, _)| name.as_str());
            prop_assert_eq!(&found, &expected.collect());
            total += found.len();
        }
        prop_assert!(total > 0, "a case without any match tests nothing");
    }
}
