//! The builtin attributes and locations.

use opdef::attributes::{AttrKind, DenseArray, DenseElementsAttr};
use opdef::{Attribute, Location, LocationKind, Type};

use super::Encoder;
use crate::format::attr_code;

impl Encoder<'_> {
    /// Returns `None` for an attribute that is stored as text.
    ///
    /// A distinct attribute is one, though it has a code: the text of a dialect's attribute may mention it too, and
    /// only its number in the text then says that both are the same.
    pub(super) fn builtin_attr(&mut self, attr: Attribute) -> Option<&mut Self> {
        Some(match attr.kind() {
            AttrKind::Unit => self.unsigned(attr_code::UNIT),
            AttrKind::Integer { ty, value } => self.unsigned(attr_code::INTEGER).ty(ty).bits(value),
            AttrKind::Float(value) => {
                self.unsigned(attr_code::FLOAT).ty(Type::float(value.kind())).bits(&value.to_int_bits())
            }
            AttrKind::String { value, ty } if ty == Type::NONE => self.unsigned(attr_code::STRING).string(value),
            AttrKind::String { value, ty } => self.unsigned(attr_code::TYPED_STRING).string(value).ty(ty),
            AttrKind::Type(ty) => self.unsigned(attr_code::TYPE).ty(ty),
            AttrKind::Array(attrs) => self.unsigned(attr_code::ARRAY).list(attrs, |e, &attr| e.attr(attr)),
            AttrKind::Dictionary(entries) => {
                self.unsigned(attr_code::DICTIONARY).list(entries, |e, &(name, value)| e.attr(name).attr(value))
            }
            AttrKind::SymbolRef { root, nested: [] } => self.unsigned(attr_code::FLAT_SYMBOL_REF).attr(root),
            AttrKind::SymbolRef { root, nested } => self
                .unsigned(attr_code::SYMBOL_REF)
                .attr(root)
                .list(nested, |e, &name| e.attr(Attribute::symbol_ref(name))),
            AttrKind::DenseArray(array) => self.dense_array(array)?,
            AttrKind::DenseElements { .. } => self.dense_numbers(attr.cast()?)?,
            AttrKind::DenseStrings { ty, strings } => {
                self.unsigned(attr_code::DENSE_STRINGS).ty(ty).unsigned((strings.len() == 1).into());
                strings.iter().fold(self, |e, &string| e.string(string))
            }
            AttrKind::SparseElements { ty, indices, values } => {
                self.unsigned(attr_code::SPARSE).ty(ty).attr(indices).attr(values)
            }
            AttrKind::DenseResource { ty, resource } => {
                let index = self.tables.resources.index(resource);
                self.unsigned(attr_code::DENSE_RESOURCE).ty(ty).unsigned(index as u64)
            }
            _ => return None,
        })
    }

    fn dense_array(&mut self, array: DenseArray) -> Option<&mut Self> {
        self.unsigned(attr_code::DENSE_ARRAY).ty(array.element()).unsigned(array.len() as u64);
        let data: Vec<u8> = match array {
            DenseArray::Bool(values) => values.iter().map(|&value| value.into()).collect(),
            DenseArray::I32(values) => values.iter().flat_map(|value| value.to_le_bytes()).collect(),
            DenseArray::I64(values) => values.iter().flat_map(|value| value.to_le_bytes()).collect(),
            DenseArray::Other { data, .. } => data.to_vec(),
            _ => return None,
        };
        self.out.size(data.len()).share(data);
        Some(self)
    }

    fn dense_numbers(&mut self, dense: DenseElementsAttr) -> Option<&mut Self> {
        self.unsigned(attr_code::DENSE_NUMBERS).ty(dense.ty());
        if dense.ty().element().int_width() == Some(0) {
            return Some(self.bytes(&[]));
        }
        let data = dense.raw_data()?;
        self.out.size(data.len()).share(data);
        Some(self)
    }

    pub(super) fn builtin_location(&mut self, location: Location) -> Option<&mut Self> {
        Some(match location.kind() {
            LocationKind::Unknown => self.unsigned(attr_code::UNKNOWN_LOCATION),
            LocationKind::File { file, line, column, end_line, end_column } => {
                if (line, column) == (end_line, end_column) {
                    self.unsigned(attr_code::FILE_POSITION).attr(file).unsigned(line.into()).unsigned(column.into())
                } else {
                    let numbers: &[u32] = if line == end_line {
                        &[line, column, end_column]
                    } else {
                        &[line, column, end_line, end_column]
                    };
                    self.unsigned(attr_code::FILE_RANGE)
                        .attr(file)
                        .list(numbers, |e, &number| e.unsigned(number.into()))
                }
            }
            LocationKind::Named { name, child } => self.unsigned(attr_code::NAMED_LOCATION).attr(name).location(child),
            LocationKind::CallSite { callee, caller } => {
                self.unsigned(attr_code::CALL_SITE).location(callee).location(caller)
            }
            LocationKind::Fused { locations, metadata } => {
                let code = if metadata.is_some() { attr_code::FUSED_WITH_METADATA } else { attr_code::FUSED };
                self.unsigned(code).list(locations, |e, &part| e.location(part));
                metadata.into_iter().fold(self, Self::attr)
            }
            _ => return None,
        })
    }
}
