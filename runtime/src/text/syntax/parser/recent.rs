//! A direct-mapped cache from source text to shaped types, since most of a file's types are repeats.
//!
//! A hash of the start of the text picks the slot, and a hit requires the whole cached text to match. That text ends
//! with the type's closing `>`, so it cannot be a proper prefix of another type.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Parser;
use crate::{Result, Type};

const SLOTS: usize = 256;
/// How much of a type's text picks its slot.
const KEY_LEN: usize = 64;

/// Some types that have been read, each with its text.
#[derive(Default)]
pub(super) struct RecentTypes<'a>(Vec<Option<(&'a [u8], Type)>>);

impl Parser<'_> {
    /// A type that `parse` reads, and whose text ends with its own `>`.
    pub(super) fn recent_type_or(&mut self, parse: fn(&mut Self) -> Result<Type>) -> Result<Type> {
        let start = self.offset();
        let rest = &self.lexer.source[start..];
        let key = &rest[..rest.len().min(KEY_LEN)];
        let key = memchr::memchr(b'>', key).map_or(key, |end| &key[..end]);
        let slot = FxBuildHasher.hash_one(key) as usize % SLOTS;
        if let Some(&Some((text, ty))) = self.recent_types.0.get(slot)
            && rest.starts_with(text)
        {
            self.lexer.resume_at(start + text.len());
            return Ok(ty);
        }

        let ty = self.nested_element(parse)?;
        let text = &rest[..self.lexer.previous_end - start];
        // Jumping over a newline would lose count of the lines.
        if !text.contains(&b'\n') {
            self.recent_types.0.resize(SLOTS, None);
            self.recent_types.0[slot] = Some((text, ty));
        }
        Ok(ty)
    }
}
