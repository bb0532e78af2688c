//! Strings, names and lists, as LLVM IR spells them.

use opdef::{Result, Str};

use crate::refusal;

/// A string literal. Any byte that could end it or break its line is escaped.
pub(crate) fn quoted(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::from('"');
    for &byte in bytes.as_ref() {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => text.push(byte.into()),
            _ => text += &format!("\\{byte:02X}"),
        }
    }
    text + "\""
}

/// The name of a global (`@`), a type (`%`) or a comdat (`$`).
pub(crate) fn identifier(sigil: char, name: Str) -> Result<String> {
    let bytes = name.bytes();
    if bytes.is_empty() || bytes.contains(&0) {
        return Err(refusal(format_args!("the name {}", quoted(name))));
    }
    let is_plain = bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(byte));
    if is_plain && !bytes[0].is_ascii_digit() {
        return Ok(format!("{sigil}{name}"));
    }
    Ok(format!("{sigil}{}", quoted(name)))
}

/// The text of each item, with commas between.
pub(crate) fn list<T>(items: impl IntoIterator<Item = T>, write: impl FnMut(T) -> Result<String>) -> Result<String> {
    Ok(items.into_iter().map(write).collect::<Result<Vec<_>>>()?.join(", "))
}

/// `text` if `condition` holds, and otherwise nothing.
pub(crate) fn when(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}

/// `text` after a space, unless it is empty.
pub(crate) fn spaced(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!(" {text}") }
}

/// The keyword for an address space, after a space. The default one has none.
pub(crate) fn address_space(number: u32) -> Result<String> {
    match number {
        0 => Ok(String::new()),
        1..0x100_0000 => Ok(format!(" addrspace({number})")),
        _ => Err(refusal(format_args!("the address space {number}"))),
    }
}

/// `align N` after `separator`. An alignment of 0 stands for none.
pub(crate) fn alignment(separator: &str, bytes: Option<i64>) -> Result<String> {
    match bytes {
        None | Some(0) => Ok(String::new()),
        Some(bytes @ 1..=0x1_0000_0000) if bytes.count_ones() == 1 => Ok(format!("{separator}align {bytes}")),
        Some(bytes) => Err(refusal(format_args!("the alignment {bytes}"))),
    }
}
