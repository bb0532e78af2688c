//! Sets of bytes, and the bracket expressions that spell them.

use super::Flags;

#[derive(Clone, Copy, Default)]
pub(super) struct ByteSet([u64; 4]);

impl ByteSet {
    pub(super) fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] & 1 << (byte % 64) != 0
    }

    pub(super) fn add(&mut self, bytes: impl IntoIterator<Item = u8>, flags: Flags) {
        for byte in bytes {
            let cases = [byte.to_ascii_lowercase(), byte.to_ascii_uppercase()];
            for case in if flags.ignores_case { cases } else { [byte; 2] } {
                self.0[usize::from(case / 64)] |= 1 << (case % 64);
            }
        }
    }

    pub(super) fn complement(mut self, flags: Flags) -> Self {
        if flags.is_multiline {
            self.add([b'\n'], flags);
        }
        Self(self.0.map(|bits| !bits))
    }
}

const UNBALANCED: &str = "brackets ([ ]) not balanced";
const BAD_CLASS: &str = "invalid character class";
const BAD_RANGE: &str = "invalid character range";

/// Reads what follows a `[`, up to and with its `]`. A backslash is an ordinary character in there.
pub(super) fn parse(rest: &mut &[u8], flags: Flags) -> Result<ByteSet, &'static str> {
    let is_negated = eat(rest, b"^");
    let mut set = ByteSet::default();
    if let [first @ (b']' | b'-'), tail @ ..] = *rest {
        set.add([*first], flags);
        *rest = tail;
    }
    while !eat(rest, b"]") {
        set.add(item(rest)?, flags);
    }
    Ok(if is_negated { set.complement(flags) } else { set })
}

/// Moves past `prefix`, if it comes next.
pub(super) fn eat(rest: &mut &[u8], prefix: &[u8]) -> bool {
    let Some(tail) = rest.strip_prefix(prefix) else { return false };
    *rest = tail;
    true
}

/// The bytes of one character, range or named class.
fn item(rest: &mut &[u8]) -> Result<Vec<u8>, &'static str> {
    if eat(rest, b"[:") {
        let length = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let (name, tail) = rest.split_at(length);
        *rest = tail;
        let is_member = named(name).ok_or(BAD_CLASS)?;
        if !eat(rest, b":]") {
            return Err(BAD_CLASS);
        }
        return Ok((0..=u8::MAX).filter(is_member).collect());
    }
    if let [b'[', b'=', byte, b'=', b']', tail @ ..] = *rest {
        *rest = tail;
        return Ok(vec![*byte]);
    }
    if rest.starts_with(b"-") && !rest.starts_with(b"-]") {
        return Err(BAD_RANGE);
    }
    let first = character(rest)?;
    if rest.starts_with(b"-]") || !eat(rest, b"-") {
        return Ok(vec![first]);
    }
    let last = character(rest)?;
    if first > last {
        return Err(BAD_RANGE);
    }
    Ok((first..=last).collect())
}

fn character(rest: &mut &[u8]) -> Result<u8, &'static str> {
    let (byte, tail) = match *rest {
        [] => return Err(UNBALANCED),
        [b'[', b'.', byte, b'.', b']', tail @ ..] => (byte, tail),
        [b'[', b'.' | b'=', ..] => return Err("a collating element must be one character"),
        [byte, tail @ ..] => (byte, tail),
    };
    *rest = tail;
    Ok(*byte)
}

fn named(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| matches!(byte, b' ' | b'\t'),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| matches!(byte, b' '..=b'~'),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| matches!(byte, b' ' | b'\t'..=b'\r'),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}
