use super::Options;

/// Runs the checks with the prefix `C`, and `flags`.
fn check(checks: &str, input: &str, flags: &str) -> Result<Option<String>, String> {
    let words: Vec<String> =
        format!("FileCheck file -check-prefix C {flags}").split_whitespace().map(Into::into).collect();
    super::check(checks.as_bytes(), input.as_bytes(), &Options::parse(&words)?)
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
    ("C: {{([0-9]{2})}}}", "12}", "1}"),
    ("C: {{[[]}}a{{[^b]*}}c{{{}}", "[axc{", "[a\nc{"),
    ("C: [[V:%[a-z0-9]+]] =\nC: use [[V]],", "%a1 = x\nuse %a1,", "%a1 = x\nuse %a2,"),
    ("C: [[V:[0-9]]]+[[V]]", "1+2 3+3", "1+2"),
    ("C: [[V:.]]=\nC: x[[[V]]]", "a= x[a]", "a= x[b]"),
    ("C{LITERAL}: [[1]]", "[[1]]", "[1]"),
    ("\nC: line [[@LINE+1]]", "line 3", "line 2"),
    ("COM: C: x\nOTHER-C: y\nC: a", "a", "x y"),
    ("C: [[V:%.*]], [[V]];", "add %a, %a;", "add %a, %b;"),
    ("C-NOT: add [[V:%.*]], [[V]]", "add %a, %b", "add %a, %a : i8"),
    ("C: [[T:f|f32]]\nC: -> [[T]];", "f32 -> f32;", "f32 -> f;"),
    (r"C: {{\d+\s}}", "dds", "12 "),
    ("C: a{{[[:space:]]}}b", "a\nb", "ab"),
    ("C: [[V:]]a\nC: [[V]]", "a", "b"),
    ("C{ LITERAL }: {{a}}", "{{a}}", "a"),
    ("C: a\rC: b", "a b", "a"),
    ("C: a\nC-OTHER: x\nC_OTHER: y", "a", "x y"),
    ("C: r[[#N:]]\nC: r[[#N + 1]];", "r9 r10;", "r9 r11;"),
    ("C: x[[#]]y", "x12y", "xy"),
    ("C: [[#%d,N:]]\nC: =[[#div(N, 2) - (1 + 0x1)]]", "-7 =-5", "-7 =-6"),
    ("C: [[#%#.4X,N:]]\nC: [[#max(mul(N, 2), 1)]]", "0x000F 0x001E", "0x000F 0x1E"),
    ("C: [[#N:]]\nC: [[#M: == N - 1]]\nC: [[#%x,M]]", "11 10 a", "0 -1 -1"),
    ("C: [[#N:]]\nC: [[#N + 1]]", "18446744073709551615 18446744073709551616", "18446744073709551615 0"),
];

#[test]
fn each_directive_accepts_and_rejects() {
    for (checks, good, bad) in CASES {
        assert_eq!(check(checks, good, ""), Ok(None), "{checks}");
        assert!(matches!(check(checks, bad, ""), Ok(Some(_))), "{checks}");
    }
}

#[test]
fn flags_tighten_the_checks() {
    let cases = [
        ("--implicit-check-not=x", "C: a b", "a b\nx"),
        ("--match-full-lines", "C: a b", "a b c"),
        ("--strict-whitespace", "C: a b", "a  b"),
        ("--enable-var-scope", "C: [[V:a]]\nC-LABEL: f\nC: [[V]]", "a f a"),
        ("--enable-var-scope", "C: [[#N:]]\nC-LABEL: f\nC: [[#N]]", "1 f 1"),
        ("--comment-prefixes=NOTE", "C: a\nCOM: C: b", "a"),
    ];
    for (flag, checks, input) in cases {
        assert_eq!(check(checks, input, ""), Ok(None), "{flag}");
        assert!(matches!(check(checks, input, flag), Ok(Some(_))), "{flag}");
    }
    assert_eq!(check("C: [[$V:a]]\nC-LABEL: f\nC: [[$V]]", "a f a", "--enable-var-scope"), Ok(None));
}

#[test]
fn flags_loosen_the_checks() {
    let cases = [
        ("--ignore-case", "C: a{{b}}", "AB"),
        ("--allow-empty", "C-NOT: a", ""),
        ("--allow-deprecated-dag-overlap", "C-DAG: a\nC-DAG: a", "a"),
        ("-DV=a.b", "C: [[V]]", "a.b"),
        ("-D#%x,N=9 -D#M=N+1", "C: [[#M]]", "a"),
    ];
    for (flag, checks, input) in cases {
        assert!(matches!(check(checks, input, ""), Ok(Some(_))), "{flag}");
        assert_eq!(check(checks, input, flag), Ok(None), "{flag}");
    }
    assert_eq!(check("C: a", "a", "--check-prefixes=D --allow-unused-prefixes -v -dump-input=fail"), Ok(None));
}

#[test]
fn malformed_checks_are_refused_at_their_line() {
    let deep = format!("C: [[#{}1]]", "(".repeat(10_000));
    let malformed = [
        "C:",
        "C-COUNT-x: a",
        "C-COUNT-0: a",
        "C-COUNT-2 a",
        "C_SAME: a",
        "C-DAG-NOT: a",
        "C-NOT-EMPTY:",
        "C-EMPTY: a",
        "C: {{a",
        "C: {{(}}",
        "C: {{a{2}}}",
        "C: {{a+?}}",
        "C: [[1, 2]]",
        "C: [[@LINE + 1]]",
        "C: {{(a)(a)(a)(a)(a)(a)(a)(a)(a)}}[[V:b]][[V]]",
        "C-LABEL: [[V:a]]",
        "C-LABEL: [[@LINE]]",
        "C: [[#N:]] [[#N]]",
        "C: [[#N:]] [[N:a]]",
        "C: [[#N:]] [[#%x,N:]]",
        "C: [[#2 * 3]]",
        "C: [[#pow(2, 3)]]",
        "C: [[#%s,N:]]",
        "C: [[#H + @LINE]]",
        &deep,
    ];
    for checks in malformed {
        let error = check(&format!("C: [[#%x,H:]]\n{checks}"), "a", "").expect_err(checks);
        assert!(error.starts_with("2: error: "), "{error}");
    }
    assert!(check("C-NEXT: a", "a", "").is_err());
    assert!(check("none", "a", "").is_err());
}

#[test]
fn malformed_flags_are_refused() {
    let flags =
        ["--unknown", "--check-prefix=C", "--check-prefix=RUN", "--check-prefix=A,B", "--check-prefix=D", "-DV"];
    for flag in flags {
        assert!(check("C: a\nA: a\nB: a", "a", flag).is_err(), "{flag}");
    }
}
