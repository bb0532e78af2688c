//! The dialects of a file, with their versions, and the names of its ops.

use std::sync::Arc;

use opdef::interface::Dyn;
use opdef::{Ir, Op, OpName, Result, Str};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::Cursor;
use super::tables::Tables;
use crate::Bytecode;
use crate::format::{section, since};
use crate::properties::Layout;

pub(super) struct Dialect {
    pub(super) name: Str,
    /// Empty if the file gives none.
    pub(super) version: Vec<u64>,
    pub(super) hooks: Option<Dyn<dyn Bytecode>>,
}

impl Dialect {
    /// The hooks, if the file has an earlier version of the dialect than they do.
    pub(super) fn newer_hooks(&self) -> Option<Dyn<dyn Bytecode>> {
        self.hooks.filter(|hooks| self.version.as_slice() < hooks.version())
    }

    pub(super) fn upgrade(&self, ir: &mut Ir, top: Op) -> Result<()> {
        self.newer_hooks().map_or(Ok(()), |hooks| hooks.upgrade(ir, top, &self.version))
    }
}

/// An entry of the table of op names.
pub(super) struct OpKind {
    pub(super) name: OpName,
    pub(super) dialect: usize,
    /// Whether the writer had a definition of the op. If not, its properties are one attribute.
    pub(super) was_registered: bool,
    pub(super) layout: Arc<Layout>,
}

impl Tables<'_> {
    pub(super) fn read_dialects(&mut self, mut cursor: Cursor) -> Result<()> {
        let mut seen = FxHashSet::default();
        for _ in 0..cursor.count()? {
            let dialect = self.read_dialect(&mut cursor)?;
            if !seen.insert(dialect.name) {
                return Err(cursor.damaged(format_args!("the dialect '{}' is listed twice", dialect.name)));
            }
            self.dialects.push(dialect);
        }

        if self.sections.version >= since::OP_NAME_COUNT {
            cursor.count()?;
        }
        let mut layouts = FxHashMap::default();
        while !cursor.is_empty() {
            let dialect = cursor.unsigned()?;
            let prefix = cursor.lookup(&self.dialects, dialect, "dialect")?.name;
            for _ in 0..cursor.count()? {
                let (mnemonic, was_registered) = self.flagged_string(&mut cursor, since::PROPERTIES)?;
                let name = self.op_name(prefix, mnemonic, &cursor)?;
                let layout = layouts
                    .entry(name.to_str())
                    .or_insert_with(|| Arc::new(Layout::new(self.context, name, self.sections.version)));
                self.op_kinds.push(OpKind {
                    name,
                    dialect: dialect as usize,
                    was_registered,
                    layout: Arc::clone(layout),
                });
            }
        }
        Ok(())
    }

    /// A string that has a flag beside it in files of `first_version` and later.
    fn flagged_string(&self, cursor: &mut Cursor, first_version: u64) -> Result<(Str, bool)> {
        let (index, flag) =
            if self.sections.version >= first_version { cursor.flagged()? } else { (cursor.unsigned()?, false) };
        Ok((*cursor.lookup(&self.strings, index, "string")?, flag))
    }

    fn read_dialect(&self, cursor: &mut Cursor) -> Result<Dialect> {
        let (name, has_version) = self.flagged_string(cursor, since::DIALECT_VERSIONS)?;
        let mut dialect = Dialect { name, version: Vec::new(), hooks: self.context.dialect_interface(&name) };
        if !has_version {
            return Ok(dialect);
        }
        let start = cursor.nested_section(section::DIALECT_VERSION)?;
        let known = dialect.hooks.map(|hooks| hooks.version()).unwrap_or_default();
        if known.is_empty() && !start.is_empty() {
            return Err(start.unreadable(format_args!("the dialect '{name}' has a version there, and none here")));
        }
        let mut numbers = start;
        while !numbers.is_empty() {
            dialect.version.push(numbers.unsigned()?);
        }
        if dialect.version.as_slice() > known {
            let found = dotted(&dialect.version);
            let detail =
                format_args!("the dialect '{name}' has version {found}, which is later than {}", dotted(known));
            return Err(start.unreadable(detail));
        }
        Ok(dialect)
    }

    fn op_name(&self, dialect: Str, mnemonic: Str, cursor: &Cursor) -> Result<OpName> {
        self.charge_copy(dialect.len() + mnemonic.len(), cursor)?;
        let name =
            if mnemonic.is_empty() { dialect } else { Str::new([dialect.bytes(), mnemonic.bytes()].join(&b'.')) };
        if name.is_empty() || name.contains('\0') {
            return Err(cursor.damaged("the name of an op is empty, or has a zero byte"));
        }
        if !self.context.allows_unregistered_dialects() && !self.context.has_dialect(&dialect) {
            return Err(cursor.unreadable(format_args!(
                "'{name}' is of an unregistered dialect; if this is intended, use -allow-unregistered-dialect"
            )));
        }
        Ok(self.context.op_name(name))
    }
}

fn dotted(version: &[u64]) -> String {
    version.iter().map(u64::to_string).collect::<Vec<_>>().join(".")
}
