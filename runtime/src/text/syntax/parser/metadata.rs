//! The `{-# ... #-}` section, which holds the data of resources.

use super::tokens::{decode_hex, hex_digits};
use super::{Parser, unquote};
use crate::attributes::ResourceValue;
use crate::attributes::{Blob, Resource};
use crate::syntax::lexer::Token;
use crate::{Result, Str};

const EXPECTED_KEY: &str = "expected identifier key for 'resource' entry";

impl Parser<'_> {
    /// The name of a resource, which is the same resource all over the file.
    pub(super) fn resource(&mut self) -> Result<Resource> {
        let name = self.eat_keyword_or_string().ok_or_else(|| self.plain_error(EXPECTED_KEY))?;
        Ok(*self.identities.lock().resources.entry(name).or_insert_with(|| Resource::new(name)))
    }

    /// What follows `{-#`.
    pub(super) fn metadata(&mut self) -> Result<()> {
        self.list_until("#-}", |p| {
            let start = p.offset();
            let key = p.eat_any_keyword();
            let key = key.ok_or_else(|| p.plain_error("expected identifier key in file metadata dictionary"))?;
            p.expect(":")?;
            match key {
                "dialect_resources" => p.resource_groups(Self::dialect_resources),
                "external_resources" => p.resource_groups(Self::external_resources),
                _ => Err(p.plain_error_at_offset(start, format!("unknown key '{key}' in file metadata dictionary"))),
            }
        })
    }

    fn resource_groups(&mut self, entries: fn(&mut Self, &str, usize) -> Result<()>) -> Result<()> {
        self.expect("{")?;
        self.list_until("}", |p| {
            let start = p.offset();
            let owner = p.eat_any_keyword().ok_or_else(|| p.plain_error(EXPECTED_KEY))?;
            p.expect(":")?;
            p.expect("{")?;
            entries(p, owner, start)
        })
    }

    fn dialect_resources(&mut self, dialect: &str, start: usize) -> Result<()> {
        if dialect != "builtin" {
            let message = match self.context.has_dialect(dialect) {
                true => format!("unexpected 'resource' section for dialect '{dialect}'"),
                false => format!("dialect '{dialect}' is unknown"),
            };
            return Err(self.plain_error_at_offset(start, message));
        }
        self.list_until("}", |p| {
            let resource = p.resource()?;
            p.expect(":")?;
            let blob = p.blob(resource.name())?;
            resource.provide(blob);
            Ok(())
        })
    }

    fn external_resources(&mut self, owner: &str, _start: usize) -> Result<()> {
        let mut entries = Vec::new();
        self.list_until("}", |p| {
            let key = p.eat_keyword_or_string();
            let key = key.ok_or_else(|| p.plain_error("expected identifier key for 'external_resources' entry"))?;
            p.expect(":")?;
            let value = match p.spelling() {
                b"true" | b"false" => ResourceValue::Bool(p.bump() == b"true"),
                [b'"', b'0', b'x', ..] => ResourceValue::Blob(p.blob(key)?),
                _ if p.token() == Token::String => ResourceValue::String(Str::new(unquote(p.bump()))),
                _ => return Err(p.plain_error(format_args!("expected string value for key '{key}'"))),
            };
            entries.push((key, value));
            Ok(())
        })?;
        let groups = &mut self.external_resources.groups;
        match groups.iter_mut().find(|(name, _)| *name == owner) {
            Some((_, earlier)) => earlier.append(&mut entries),
            None => groups.push((owner.into(), entries)),
        }
        Ok(())
    }

    fn blob(&mut self, key: Str) -> Result<Blob> {
        const ALIGNMENT: &str = " to encode alignment in first 4 bytes";
        let error = |detail: &str| self.plain_error(format_args!("expected hex string blob for key '{key}'{detail}"));
        let digits = hex_digits(self.spelling()).ok_or_else(|| error(""))?;
        let (alignment, digits) = digits.split_at(digits.len().min(2 * size_of::<u32>()));
        let (alignment, bytes) = decode_hex(alignment).zip(decode_hex(digits)).ok_or_else(|| error(""))?;
        let alignment = u32::from_le_bytes(*alignment.first_chunk().ok_or_else(|| error(ALIGNMENT))?);
        if alignment != 0 && !alignment.is_power_of_two() {
            return Err(error(&format!("{ALIGNMENT}, but got non-power-of-2 value: {alignment}")));
        }
        self.bump();
        Ok(Blob { alignment, bytes })
    }
}
