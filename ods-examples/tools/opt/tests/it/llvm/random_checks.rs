//! Random checks for `FileCheck`, over so few words that many of them match.

use fastrand::Rng;

#[derive(Debug)]
pub(super) struct Case {
    pub(super) checks: String,
    pub(super) input: String,
    pub(super) flags: Vec<&'static str>,
}

impl Case {
    pub(super) fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        match seed % 5 {
            0 => captures(rng),
            1 => numbers(rng),
            2 => spellings(rng),
            _ => directives(rng),
        }
    }
}

/// One of the `choices`, which semicolons separate.
fn pick(rng: &mut Rng, choices: &'static str) -> &'static str {
    rng.choice(choices.split(';').collect::<Vec<_>>()).unwrap()
}

/// From one to `most` of what `make` gives.
fn some(rng: &mut Rng, most: usize, mut make: impl FnMut(&mut Rng) -> String) -> Vec<String> {
    (0..rng.usize(1..=most)).map(|_| make(rng)).collect()
}

fn regex(rng: &mut Rng, depth: u32) -> String {
    let piece = |rng: &mut Rng| {
        let atom = match rng.u8(..8) {
            0 if depth > 0 => format!("({})", regex(rng, depth - 1)),
            1 if depth > 0 => format!("({}|{})", regex(rng, depth - 1), regex(rng, depth - 1)),
            _ => pick(rng, r"a;b;a;b;ab;.;[ab];[^a];[[:alpha:]];\a;\b").to_owned(),
        };
        atom + pick(rng, ";;;*;*;+;?;?;{1,2}()")
    };
    some(rng, 2, piece).concat()
}

/// The second line shows what the variable took: it lists about half of the words that it could have.
fn captures(rng: &mut Rng) -> Case {
    let word = some(rng, 6, |rng| pick(rng, "a;b").into()).concat();
    let mut parts: Vec<&str> =
        (0..=word.len()).flat_map(|end| (0..=end).map(move |start| start..end)).map(|it| &word[it]).collect();
    parts.sort_unstable();
    parts.dedup();
    parts.retain(|_| rng.u8(..3) > 0);
    let before = pick(rng, ";;{{^}};{{a*}};{{.*}};{{a|ab}}");
    let after = pick(rng, ";;{{$}};b;{{b*}};[[V]];{{.*}}[[V]];[[W:.*]]");
    // LLVM misses some matches of a back-reference to a repeated group.
    let depth = if after.contains("[[V]]") { 0 } else { 2 };
    let defined = some(rng, 2, |rng| regex(rng, depth)).join("|");
    let checks = format!("CHECK: {before}[[V:{defined}]]{after}\nCHECK-NEXT: <[[V]]>\n");
    Case { checks, input: format!("{word}\n<{}>\n", parts.join("> <")), flags: Vec::new() }
}

fn expression(rng: &mut Rng, depth: u32) -> String {
    match rng.u8(..5) {
        0 if depth > 0 => {
            let function = pick(rng, "add;sub;mul;div;min;max");
            format!("{function}({}, {})", expression(rng, depth - 1), expression(rng, depth - 1))
        }
        1 if depth > 0 => {
            format!("{}{}({})", expression(rng, depth - 1), pick(rng, "+; - "), expression(rng, depth - 1))
        }
        _ => pick(rng, "N;N;N;N;M;1;2;-3;0;0xA;010;@LINE").to_owned(),
    }
}

fn numbers(rng: &mut Rng) -> Case {
    let format = |rng: &mut Rng| pick(rng, ";;;;;%u,;%d,;%d,;%x,;%X,;%#x,;%.2u,;%.3X,;%#.2x,;%#d,");
    let mut checks = format!("CHECK: ={{{{ *}}}}[[#{}N:]]\n", format(rng));
    let spelled = format!("{}{}{}", format(rng), pick(rng, ";;M:;N:;==;K: =="), expression(rng, 2));
    checks += &format!("CHECK{}: <[[#{spelled}]]>\n", pick(rng, ";;;-NOT;-DAG"));
    let mut input = format!("= {}\n", pick(rng, "7;10;012;-4;0x0b;1F;00C;3"));
    for value in (-12..40).filter(|_| rng.u8(..4) > 0) {
        input += &format!("<{value}> <{value:02}> <{value:x}> <{value:#04x}> <{value:03X}>\n");
    }
    Case { checks, input, flags: vec![pick(rng, "-D#M=5;-D#%x,M=12;-D#M=2+3;-DM=5")] }
}

/// Directives and patterns that are often malformed.
fn spellings(rng: &mut Rng) -> Case {
    let header = |rng: &mut Rng| {
        let start = pick(rng, "CHECK;CHECK;CHECK;// CHECK;xCHECK;-CHECK;COM: CHECK;COM-X: CHECK;RUN: CHECK");
        let suffixes = some(rng, 2, |rng| {
            pick(rng, ";;-NEXT;-NOT;-DAG;-SAME;-EMPTY;-LABEL;_NOT;_X;-X;-COUNT-1;-COUNT-0;-COUNT-;-COUNT").into()
        });
        format!("{start}{}{}", suffixes.concat(), pick(rng, ":;:;:; :;{LITERAL}:;{ LITERAL, LITERAL }:;{X}:;"))
    };
    let symbols = r"a;b;a;(;);[;];^;$;|;*;+;?;{;};1;,;-;.;\;\d;[:digit:];:;#;@LINE";
    let soup = some(rng, 4, |rng| pick(rng, symbols).into()).concat();
    let line = match rng.u8(..6) {
        0 | 1 => format!("CHECK-NOT: {{{{{soup}}}}}"),
        2 => format!("CHECK-NOT: [[{}{soup}]]", pick(rng, ";V:;V:;#")),
        _ => format!("{} {}", header(rng), pick(rng, "b;z;")),
    };
    Case { checks: format!("CHECK: start\n{line}\n"), input: "start\nb 1\n".into(), flags: Vec::new() }
}

/// Checks that follow the lines of the input, with some changes.
fn directives(rng: &mut Rng) -> Case {
    let word = |rng: &mut Rng| pick(rng, "a;b;c;ab;A;1;2;f").to_owned();
    let lines = some(rng, 6, |rng| if rng.u8(..8) == 0 { String::new() } else { some(rng, 3, word).join(" ") });
    let mut checks = String::new();
    for line in &lines {
        let suffix = if line.is_empty() { "-EMPTY" } else { pick(rng, ";;;-NEXT;-DAG;-DAG;-LABEL") };
        let blurred = |word| match rng.u8(..12) {
            0 | 1 => pick(rng, "{{.*}};{{[a-c]+}};{{a|ab|f}};[[#]];{{^}}{{.}};{{.$}}"),
            2 | 3 if suffix != "-LABEL" => pick(rng, "[[V:.]];[[V:[^ ]*]];[[V]];[[$G:.+]];[[$G]]"),
            _ => word,
        };
        let pattern: Vec<&str> = line.split_whitespace().map(blurred).collect();
        if rng.u8(..5) > 0 {
            checks += &format!("CHECK{suffix}: {}\n", pattern.join(pick(rng, " ; ; ;\t")));
        }
        if rng.u8(..5) == 0 {
            let suffix = pick(rng, "-NOT;-NOT;-NOT;-SAME;-DAG;-COUNT-2");
            checks += &format!("CHECK{suffix}: {}\n", pick(rng, "a;b;f;[[V]];{{$}};{{[0-9]}}"));
        }
    }
    let all = "--enable-var-scope;--match-full-lines;--strict-whitespace;--ignore-case;--implicit-check-not=f;\
               --allow-deprecated-dag-overlap;--allow-empty;--allow-unused-prefixes;-DV=a";
    let flags = all.split(';').filter(|_| rng.u8(..6) == 0).collect();
    Case { checks, input: lines.join(pick(rng, "\n;\n;\r\n;  \n")) + pick(rng, "\n;"), flags }
}
