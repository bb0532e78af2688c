use super::{Flags, Regex};

const LINES: Flags = Flags { is_multiline: true, ignores_case: false };

/// The whole match, and then each group.
fn find<'a>(source: &str, text: &'a str, flags: Flags) -> Vec<&'a str> {
    let regex = Regex::new(source.as_bytes(), flags).unwrap();
    let Some(found) = regex.find(text.as_bytes()).unwrap() else { return Vec::new() };
    let groups = (1..=regex.groups()).map(|number| found.group(number));
    std::iter::once(found.range.clone()).chain(groups).map(|range| &text[range]).collect()
}

#[test]
fn the_leftmost_match_is_as_long_as_it_can_be() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("f|f6|f64", "xf64", &["f64"]),
        ("(a|ab)(b?)", "ab", &["ab", "ab", ""]),
        ("(a*)(ab)?", "aab", &["aab", "a", "ab"]),
        ("b+|abc", "abbb", &["bbb"]),
        ("a{2,3}b{2}c{1,}", "aaaabbcc", &["aaabbcc"]),
        ("(a*)*b", "aab", &["aab", "aa"]),
        (r"(.*), \1;", "f(x, y, y;", &["y, y;", "y"]),
        (r"(a+)b\1$", "aaaba", &["aba", "a"]),
        (r"\d\n", "1\n dn", &["dn"]),
        (r"[]\d-]+", r"1]\d-", &[r"]\d-"]),
        ("[[:upper:][:digit:]]+[[.x.]]", "aB2x", &["B2x"]),
        ("[[:<:]]a.[[:>:]]", "bac abc ad", &["ad"]),
        ("a{b", "a{b", &["a{b"]),
        ("^b$", "ab\nbc", &[]),
    ];
    for (source, text, expected) in cases {
        assert_eq!(find(source, text, LINES), *expected, "{source}");
    }
}

#[test]
fn flags_decide_on_lines_and_case() {
    assert_eq!(find("a.*[^x]", "abc\nd", LINES), ["abc"]);
    assert_eq!(find("a.*[^x]", "abc\nd", Flags::default()), ["abc\nd"]);
    assert_eq!(find("^d", "abc\nd", LINES), ["d"]);
    assert!(find("^d", "abc\nd", Flags::default()).is_empty());
    assert_eq!(find("a[b-c][^d]", "ABD ABE", Flags { ignores_case: true, ..LINES }), ["ABE"]);
}

#[test]
fn malformed_and_huge_regexes_are_refused() {
    let malformed =
        r"a| (|a) a** a+? (?:a) ^* a{2 a{2,1} a{256} {1} a) (a \ \1 (a\1) [a [b-a] [a-b-c] [[:x:]] [[.xy.]]";
    let deep = "(".repeat(10_000);
    for source in malformed.split(' ').chain(["", "(((a{255}){255}){255})", &deep]) {
        assert!(Regex::new(source.as_bytes(), LINES).is_err(), "{source}");
    }
}

#[test]
fn nested_repeats_do_not_blow_up() {
    assert!(find("(a*)*(a|aa)+.*b", &"a".repeat(5000), LINES).is_empty());
}
