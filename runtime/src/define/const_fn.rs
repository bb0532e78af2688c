//! Loops and comparisons for `const fn`, which cannot use iterators or `==` on text.

/// Runs the body for each item, optionally with its index.
macro_rules! each {
    ($item:ident in $items:expr => $body:expr) => {{
        let mut rest: &[_] = $items;
        while let [$item, tail @ ..] = rest {
            rest = tail;
            $body;
        }
    }};
    ($index:ident, $item:ident in $items:expr => $body:expr) => {{
        let mut next: usize = 0;
        each!($item in $items => {
            let $index = next;
            next += 1;
            $body;
        });
    }};
}

/// Returns what was found, if anything was.
macro_rules! first_of {
    ($found:expr) => {
        if let found @ Some(_) = $found {
            return found;
        }
    };
}

/// Whether the test holds for some item.
macro_rules! any {
    ($item:ident in $items:expr => $test:expr) => {{
        let mut found = false;
        each!($item in $items => if $test {
            found = true;
            break;
        });
        found
    }};
}

pub(crate) const fn same_text(a: &str, b: &str) -> bool {
    if a.len() != b.len() {
        return false;
    }
    each!(index, byte in a.as_bytes() => if *byte != b.as_bytes()[index] {
        return false;
    });
    true
}
