use super::{Options, check};

fn options() -> Options {
    Options { prefixes: vec!["C".into()], ..Options::default() }
}

/// Each row has checks, an input that passes them, and one that does not.
const CASES: &[(&str, &str, &str)] = &[
    ("C: a  b\nC: c", "a\tb c", "c a b"),
    ("C: a\r\nC-NEXT: b\r\n", "a\r\nb", "a\n\nb"),
    ("C: a\nC-NEXT: b", "a\n b", "a b\nb"),
    ("C: a\nC-SAME: b", "a b", "a\nb"),
    ("C: a\nC-EMPTY:\nC-NEXT: b", "a\n\nb", "a\nx\n\nb"),
    ("C: a\nC-NOT: x\nC: b", "x a b x", "a x b"),
    ("C: a\nC-NOT: x", "x a", "a x"),
    ("C-DAG: a\nC-DAG: b\nC: c", "b a c", "b c a"),
    ("C-DAG: a\nC-DAG: a", "a a", "a"),
    ("C-DAG: a\nC-NOT: x\nC-DAG: b", "a b x", "b a"),
    ("C-LABEL: f\nC: a\nC-LABEL: g", "f a g", "f g a g"),
    ("C-COUNT-2: a\nC-NOT: a", "a a", "a a a"),
    ("C: {{[0-9]{2}}}}", "12}", "1}"),
    ("C: {{[[]}}a{{[^b]*}}c{{{}}", "[axc{", "[a\nc{"),
    ("C: [[V:%[a-z0-9]+]] =\nC: use [[V]],", "%a1 = x\nuse %a1,", "%a1 = x\nuse %a2,"),
    ("C: [[V:[0-9]]]+[[V]]", "1+2 3+3", "1+2"),
    ("C: [[V:.]]=\nC: x[[[V]]]", "a= x[a]", "a= x[b]"),
    ("C{LITERAL}: [[1]]", "[[1]]", "[1]"),
    ("\nC: line [[@LINE+1]]", "line 3", "line 2"),
    ("COM: C: x\nOTHER-C: y\nC: a", "a", "x y"),
];

#[test]
fn each_directive_accepts_and_rejects() {
    for (checks, good, bad) in CASES {
        assert_eq!(check(checks, good, &options()), Ok(None), "{checks}");
        assert!(matches!(check(checks, bad, &options()), Ok(Some(_))), "{checks}");
    }
}

#[test]
fn options_tighten_the_checks() {
    let implicit_not = Options { implicit_nots: vec!["x".into()], ..options() };
    let full_lines = Options { matches_full_lines: true, ..options() };
    let spaces = Options { keeps_spaces: true, ..options() };
    for (strict, input) in [(implicit_not, "a b\nx"), (full_lines, "a b c"), (spaces, "a  b")] {
        assert_eq!(check("C: a b", input, &options()), Ok(None));
        assert_eq!(check("C: a b", " a b\n", &strict), Ok(None));
        assert!(matches!(check("C: a b", input, &strict), Ok(Some(_))), "{input}");
    }
}

#[test]
fn malformed_checks_are_refused() {
    for checks in ["none", "C:", "C-NEXT: a", "C: {{a", "C: {{(}}", "C: [[1, 2]]", "C: [[#N:]]", "C-LABEL: [[V:a]]"] {
        assert!(check(checks, "a", &options()).is_err(), "{checks}");
    }
}
