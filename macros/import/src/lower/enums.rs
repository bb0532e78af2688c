//! Enums. One is lowered when something first uses it.

use heck::ToSnakeCase;
use opdef::constraints::{EnumCase, EnumDef};

use super::module::Section;
use super::{Lowering, leak};
use crate::rust::names::{self, Scope};
use crate::rust::{self, INDENT, docs};
use crate::source::records::Record;
use crate::source::{catalog, cpp};

const DEFAULT_WIDTH: u32 = 32;

pub(super) struct Enumeration<'a> {
    info: Record<'a>,
    class: String,
    pub(super) module: usize,
    pub(super) name: String,
    pub(super) def: &'static EnumDef,
    /// The C++ symbol and the Rust variant of each case of `def`.
    cases: Vec<(&'a str, String)>,
    /// The options that make the enum an attribute of its dialect, if it is one.
    pub(super) attribute: Option<Vec<String>>,
}

impl Enumeration<'_> {
    pub(super) fn is_bits(&self) -> bool {
        self.def.separator.is_some()
    }

    pub(super) fn variant(&self, symbol: &str) -> Option<&str> {
        self.cases.iter().find(|(own, _)| *own == symbol).map(|(_, variant)| variant.as_str())
    }

    /// The C++ symbol of the case that a value-initialized enum has.
    pub(super) fn zero(&self) -> Option<&str> {
        Some(self.cases[self.def.cases.iter().position(|case| case.value == 0)?].0)
    }

    fn source(&self) -> String {
        let def = self.def;
        let mut options = Vec::new();
        options.extend(self.is_bits().then(|| "bits".to_owned()));
        options.extend(def.separator.filter(|&it| it != "|").map(|it| format!("separator = {it:?}")));
        options.extend((def.width != DEFAULT_WIDTH).then(|| format!("width = {}", def.width)));
        options.extend(self.attribute.iter().flatten().cloned());

        let mut text = docs::comment("", self.info.text("summary"), "");
        text += "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Enum)]\n";
        if !options.is_empty() {
            text += &rust::attribute("", "enum_def", &options);
        }
        if def.cases.iter().any(|case| i32::try_from(case.value).is_err()) {
            text += "#[repr(u64)]\n";
        }
        text += &format!("pub enum {} {{\n", self.name);
        let is_counted = !self.is_bits() && (0..).zip(def.cases).all(|(position, case)| case.value == position);
        for (case, (_, variant)) in def.cases.iter().zip(&self.cases) {
            if variant.to_snake_case() != case.keyword {
                text += &format!("{INDENT}#[keyword = {:?}]\n", case.keyword);
            }
            let value = match case.value {
                _ if is_counted => String::new(),
                bit if self.is_bits() && bit > 1 && bit.is_power_of_two() => format!(" = 1 << {}", bit.ilog2()),
                value => format!(" = {value}"),
            };
            text += &format!("{INDENT}{variant}{value},\n");
        }
        text + "}\n"
    }
}

impl<'a> Lowering<'a> {
    /// The position of the enum that an `EnumInfo` stands for, unless a Rust enum cannot.
    pub(super) fn enumeration(&mut self, info: Record<'a>) -> Option<usize> {
        let class = catalog::enum_class(info);
        if let Some(index) = self.enums.iter().position(|known| known.class == class) {
            return Some(index);
        }
        let def = describe(info)?;
        // The operators of a bit enum name `Self::Output`.
        let mut variants = Scope::of(def.separator.map(|_| "Output"));
        let symbols = info.list("enumerants").map(|case| case.text("symbol"));
        let cases = symbols.map(|symbol| (symbol, variants.claim(&names::camel(symbol)))).collect();
        let namespace = |record: Record<'_>| cpp::normalize(record.text("cppNamespace"));
        let owner = self.catalog.dialects.iter().position(|dialect| namespace(dialect.record) == namespace(info));
        let module = owner.filter(|_| namespace(self.dialect().record) != namespace(info)).unwrap_or(self.current);
        let name = self.modules[module].claim(&names::camel(info.text("className")));
        self.enums.push(Enumeration { info, class, module, name, def, cases, attribute: None });
        Some(self.enums.len() - 1)
    }

    pub(super) fn enum_path(&mut self, index: usize) -> String {
        self.path(self.enums[index].module, &self.enums[index].name.clone())
    }

    pub(super) fn write_enums(&mut self) {
        for own in self.enums.iter().filter(|it| it.module == self.current) {
            self.modules[self.current].provide(Section::Enums, &own.name, own.source());
        }
    }
}

/// The descriptor that the derive would make, unless it would refuse the cases.
fn describe(info: Record<'_>) -> Option<&'static EnumDef> {
    let base_width = || Some(info.record("valueType")?.integer("bitwidth"));
    let width = Some(info.integer("bitwidth")).filter(|&width| width > 0).or_else(base_width)?;
    let width = u32::try_from(width).ok().filter(|width| (1..=64).contains(width))?;
    let mut cases: Vec<EnumCase> = Vec::new();
    for case in info.list("enumerants") {
        let value = case.integer("value").cast_unsigned() & (u64::MAX >> (64 - width));
        let keyword = case.text("str");
        if cases.iter().any(|known| known.value == value || known.keyword == keyword) {
            return None;
        }
        cases.push(EnumCase::new(keyword.to_owned().leak(), value, ""));
    }
    let separator = info.optional_text("separator").map(|text| &*text.to_owned().leak());
    let def = leak(EnumDef::new("", cases.leak(), separator, width));
    let is_flag = |case: &EnumCase| {
        case.value & !def.single_bits() == 0 && !case.keyword.is_empty() && !case.keyword.contains(['|', ',', ' '])
    };
    let is_refused =
        separator.is_some_and(|it| !matches!(it.trim_matches(' '), "|" | ",") || !def.cases.iter().all(is_flag));
    if def.cases.is_empty() || is_refused { None } else { Some(def) }
}
