//! Loops over slices for `const fn`, which cannot use iterators.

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
        let items: &[_] = $items;
        let mut next = 0;
        while next < items.len() {
            let ($index, $item) = (next, &items[next]);
            next += 1;
            $body;
        }
    }};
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
