//! All that the ops of a file refer to by index.

use std::hash::Hash;
use std::sync::Arc;

use opdef::attributes::{AttrKind, Element, Resource};
use opdef::syntax::Printer;
use opdef::types::TypeKind;
use opdef::{Context, OpName, Str, stack};
use rustc_hash::FxHashMap;

use super::Encoder;
use super::buffer::Buffer;
use crate::Bytecode;
use crate::format::{BUILTIN, section};

/// Items in the order in which they were first added.
pub(super) struct Numbering<T> {
    pub(super) items: Vec<T>,
    indices: FxHashMap<T, usize>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { items: Vec::new(), indices: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub(super) fn index(&mut self, item: T) -> usize {
        *self.indices.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

/// The encoded attributes, or the encoded types.
#[derive(Default)]
struct Entries {
    entries: Vec<Entry>,
    data: Buffer<'static>,
}

struct Entry {
    dialect: usize,
    len: usize,
    is_binary: bool,
}

pub(super) struct Tables {
    context: Arc<Context>,
    pub(super) strings: Numbering<Str>,
    pub(super) dialects: Numbering<Str>,
    pub(super) op_names: Numbering<OpName>,
    pub(super) resources: Numbering<Resource>,
    pub(super) properties: Numbering<Vec<u8>>,
    indices: FxHashMap<Element, usize>,
    attrs: Entries,
    types: Entries,
    /// Prints every entry that is text, so that they agree on the numbers of distinct attributes.
    pub(super) printer: Printer,
    /// The name of the builtin dialect.
    pub(super) builtin: Str,
}

impl Tables {
    pub(super) fn new(context: Arc<Context>) -> Self {
        Self {
            context,
            strings: Numbering::default(),
            dialects: Numbering::default(),
            op_names: Numbering::default(),
            resources: Numbering::default(),
            properties: Numbering::default(),
            indices: FxHashMap::default(),
            attrs: Entries::default(),
            types: Entries::default(),
            printer: Printer::new(),
            builtin: BUILTIN.into(),
        }
    }

    /// The index of a type among the types, or of anything else among the attributes. Its parts come before it.
    pub(super) fn index(&mut self, element: impl Into<Element>) -> usize {
        let element = match element.into() {
            Element::Attribute(attr) if let Some(location) = attr.cast() => Element::Location(location),
            element => element,
        };
        if let Some(&index) = self.indices.get(&element) {
            return index;
        }
        let dialect = dialect_of(element);
        let binary = stack::grow(|| self.encode(element, dialect));
        let is_binary = binary.is_some();
        let bytes = binary.unwrap_or_else(|| self.print(element));

        let dialect = self.dialects.index(dialect.unwrap_or(self.builtin));
        let table = if matches!(element, Element::Type(_)) { &mut self.types } else { &mut self.attrs };
        let index = table.entries.len();
        table.entries.push(Entry { dialect, len: bytes.len(), is_binary });
        table.data.append(bytes);
        self.indices.insert(element, index);
        index
    }

    /// The binary encoding of `element`, if it has one. `None` is the builtin dialect.
    fn encode(&mut self, element: Element, dialect: Option<Str>) -> Option<Buffer<'static>> {
        let hooks = match dialect {
            Some(name) => Some(self.context.dialect_interface::<dyn Bytecode>(&name)?),
            None => None,
        };
        let mut e = Encoder::new(self);
        let is_encoded = match (element, hooks) {
            (Element::Type(ty), Some(hooks)) => hooks.write_type(&mut e, ty),
            (Element::Attribute(attr), Some(hooks)) => hooks.write_attr(&mut e, attr),
            (Element::Type(ty), None) => e.builtin_type(ty).is_some(),
            (Element::Attribute(attr), None) => e.builtin_attr(attr).is_some(),
            (Element::Location(location), _) => e.builtin_location(location).is_some(),
            _ => false,
        };
        if is_encoded { Some(e.out) } else { None }
    }

    fn print(&mut self, element: Element) -> Buffer<'static> {
        match element {
            Element::Type(ty) => self.printer.ty(ty),
            Element::Attribute(attr) => self.printer.attribute(attr),
            Element::Location(location) => self.printer.attribute(location),
            _ => unreachable!("only types, attributes and locations are written"),
        };
        let mut text = Buffer::default();
        text.share(self.printer.take_bytes()).byte(0);
        text
    }

    /// It adds the last dialects, and strings for their names and those of the ops.
    pub(super) fn dialect_section(&mut self) -> Buffer<'static> {
        let mut ops = Vec::new();
        for &name in &self.op_names.items {
            let (dialect, mnemonic) = split(name.to_str());
            ops.push((self.dialects.index(dialect), self.strings.index(mnemonic), name.is_registered()));
        }

        let mut out = Buffer::default();
        out.size(self.dialects.items.len());
        for &name in &self.dialects.items {
            let hooks = self.context.dialect_interface::<dyn Bytecode>(&name);
            let version = hooks.map(|hooks| hooks.version()).unwrap_or_default();
            out.flagged(self.strings.index(name), !version.is_empty());
            if !version.is_empty() {
                let mut numbers = Buffer::default();
                version.iter().fold(&mut numbers, |numbers, &number| numbers.unsigned(number));
                out.section(section::DIALECT_VERSION, numbers);
            }
        }
        out.size(ops.len());
        for run in ops.chunk_by(|a, b| a.0 == b.0) {
            out.size(run[0].0).size(run.len());
            for &(_, mnemonic, is_registered) in run {
                out.flagged(mnemonic, is_registered);
            }
        }
        out
    }

    /// The sizes of the attributes and types, and their data.
    pub(super) fn element_sections(&mut self) -> (Buffer<'static>, Buffer<'static>) {
        let mut sizes = Buffer::default();
        let mut data = Buffer::default();
        sizes.size(self.attrs.entries.len()).size(self.types.entries.len());
        for table in [&mut self.attrs, &mut self.types].map(std::mem::take) {
            for run in table.entries.chunk_by(|a, b| a.dialect == b.dialect) {
                sizes.size(run[0].dialect).size(run.len());
                for entry in run {
                    sizes.flagged(entry.len, entry.is_binary);
                }
            }
            data.append(table.data);
        }
        (sizes, data)
    }

    pub(super) fn string_section(&self) -> Buffer<'static> {
        let mut out = Buffer::default();
        out.size(self.strings.items.len());
        for string in self.strings.items.iter().rev() {
            out.size(string.bytes().len() + 1);
        }
        for string in &self.strings.items {
            out.share(string.bytes()).byte(0);
        }
        out
    }

    pub(super) fn property_section(&self) -> Buffer<'static> {
        let mut out = Buffer::default();
        out.size(self.properties.items.len());
        for entry in &self.properties.items {
            out.size(entry.len()).raw(entry);
        }
        out
    }
}

/// The dialect of `element`, unless it is builtin.
fn dialect_of(element: Element) -> Option<Str> {
    match element {
        Element::Type(ty) => match ty.kind() {
            TypeKind::Parametric { def, .. } => Some(def.dialect.into()),
            TypeKind::Opaque { dialect, .. } => Some(dialect),
            _ => None,
        },
        Element::Attribute(attr) => match attr.kind() {
            AttrKind::Parametric { def, .. } => Some(def.dialect.into()),
            AttrKind::Opaque { dialect, .. } => Some(dialect),
            _ => None,
        },
        _ => None,
    }
}

/// The dialect and the mnemonic in the name of an op. A reader puts no dot before an empty mnemonic.
fn split(name: Str) -> (Str, Str) {
    let bytes = name.bytes();
    match bytes.iter().position(|&byte| byte == b'.') {
        Some(dot) if dot + 1 < bytes.len() => (Str::new(&bytes[..dot]), Str::new(&bytes[dot + 1..])),
        _ => (name, Str::EMPTY),
    }
}
