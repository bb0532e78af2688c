//! The builtin locations.

use opdef::{Location, LocationKind, Result, Str};

use super::Decoder;
use super::cursor::Cursor;
use crate::format::attr_code;

/// Whether the entry of a builtin attribute holds a position or a range in a file.
#[inline]
pub(super) fn is_file_location(mut entry: Cursor) -> bool {
    matches!(entry.unsigned(), Ok(attr_code::FILE_POSITION | attr_code::FILE_RANGE))
}

impl Decoder<'_> {
    /// What follows `code`, if that is the code of a location that is not in a file.
    pub(super) fn builtin_location(&mut self, code: u64) -> Result<Option<Location>> {
        Ok(Some(match code {
            attr_code::UNKNOWN_LOCATION => Location::UNKNOWN,
            attr_code::NAMED_LOCATION => Location::named(self.attr()?, self.location()?),
            attr_code::CALL_SITE => Location::call_site(self.location()?, self.location()?),
            attr_code::FUSED | attr_code::FUSED_WITH_METADATA => self.fused(code == attr_code::FUSED_WITH_METADATA)?,
            _ => return Ok(None),
        }))
    }

    fn fused(&mut self, has_metadata: bool) -> Result<Location> {
        let parts = self.list(Self::location)?;
        let metadata = if has_metadata { Some(self.attr()?) } else { None };
        for part in &parts {
            if let LocationKind::Fused { locations: flattened, metadata: own } = part.kind()
                && own == metadata
            {
                self.tables.charge_copy(size_of_val(flattened), &self.cursor)?;
            }
        }
        Ok(Location::fused(&parts, metadata))
    }

    /// A whole entry for which [`is_file_location`] holds.
    pub(super) fn file_location(mut self) -> Result<Location> {
        let code: u64 = self.unsigned()?;
        let file = self.file_name()?;
        let location = if code == attr_code::FILE_POSITION {
            Location::file(file, self.unsigned()?, self.unsigned()?)
        } else {
            self.file_range(file)?
        };
        self.cursor.finish("a location")?;
        Ok(location)
    }

    /// Locations in files are not marked while they are decoded, so a cycle of them must be ruled out here.
    #[inline]
    fn file_name(&mut self) -> Result<Str> {
        let mut ahead = self.cursor;
        if ahead.item(self.tables.elements.attrs(), "attribute")?.is_file_location() {
            return Err(self.error("expected the name of a file"));
        }
        self.attr()
    }

    fn file_range(&mut self, file: Str) -> Result<Location> {
        let count = self.cursor.count()?;
        let mut numbers = [0; 4];
        for number in numbers.iter_mut().take(count) {
            *number = self.unsigned()?;
        }
        let [line, column, third, fourth] = numbers;
        match count {
            0..=2 => Ok(Location::file(file, line, column)),
            3 => Ok(Location::file_range(file, (line, column), (line, third))),
            4 => Ok(Location::file_range(file, (line, column), (third, fourth))),
            _ => Err(self.error("a range has more than four numbers")),
        }
    }
}
