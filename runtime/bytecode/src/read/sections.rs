//! The header of a file, and where its sections are.

use opdef::Result;
use opdef::syntax::BytecodeCodec;

use super::cursor::Cursor;
use crate::format::{PRODUCER, VERSION, section};

pub(super) struct Sections<'a> {
    pub(super) version: u64,
    /// Whether opdef wrote the file.
    pub(super) is_ours: bool,
    /// At the end of the file.
    end: Cursor<'a>,
    by_id: [Option<Cursor<'a>>; section::NAMES.len()],
}

impl<'a> Sections<'a> {
    pub(super) fn read(file: &'a [u8]) -> Result<Self> {
        let mut cursor = Cursor::new(file);
        if !file.iter().zip(BytecodeCodec::MAGIC).all(|(found, wanted)| found == wanted) {
            return Err(cursor.unreadable("the file does not start as MLIR bytecode does"));
        }
        cursor.bytes(BytecodeCodec::MAGIC.len() as u64)?;
        let at_version = cursor;
        let version = cursor.unsigned()?;
        if version > VERSION {
            let detail = format_args!("it has version {version}, which is later than the latest known one, {VERSION}");
            return Err(at_version.unreadable(detail));
        }
        let is_ours = cursor.rest().starts_with(PRODUCER.as_bytes());
        while cursor.byte()? != 0 {}

        let mut by_id = [None; section::NAMES.len()];
        while !cursor.is_empty() {
            let start = cursor;
            let (id, contents) = cursor.section()?;
            match by_id.get_mut(usize::from(id)) {
                Some(slot @ None) => *slot = Some(contents),
                Some(_) => return Err(start.damaged(format_args!("there is a second section with the id {id}"))),
                None => return Err(start.damaged(format_args!("no section has the id {id}"))),
            }
        }
        Ok(Self { version, is_ours, end: cursor, by_id })
    }

    pub(super) fn file_len(&self) -> usize {
        self.end.position()
    }

    pub(super) fn has(&self, id: u8) -> bool {
        self.by_id[usize::from(id)].is_some()
    }

    pub(super) fn get(&self, id: u8) -> Result<Cursor<'a>> {
        let id = usize::from(id);
        self.by_id[id].ok_or_else(|| self.end.cut_off(format_args!("the section of {} is missing", section::NAMES[id])))
    }
}
