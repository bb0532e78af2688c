//! Types and attributes. One whose parameters or syntax are C++ keeps its text.

use heck::ToSnakeCase;
use opdef::__private::param_format_refusal;
use opdef::constraints::Starts;
use opdef::parametric::{ParametricDef, ParametricRef};
use opdef_format::param::Owner;
use opdef_format::{Param, ParamFormat, Presence};

use super::Lowering;
use super::defaults::Literal;
use super::formats::one_line;
use super::module::Section;
use super::parameters::{Parameter, class_of};
use crate::rust::names::{self, Scope};
use crate::rust::{self, INDENT, docs};
use crate::source::catalog;
use crate::source::records::Record;

const KEPT_TEXT: &str = "    pub text: opdef::parametric::KeptText,\n";
const DEFAULT_FORMATS: [&str; 2] = ["`<` params `>`", "`<` $value `>`"];

/// The interfaces of types that have no methods, by their C++ traits.
const MARKERS: [(&str, &str); 2] = [
    ("MemRefElementTypeInterface::Trait", "opdef::types::MemRefElement"),
    ("VectorElementTypeInterface::Trait", "opdef::types::VectorElement"),
];

/// What the users of a type or attribute need to know of it.
#[derive(Clone)]
pub(super) struct Definition {
    pub(super) module: usize,
    pub(super) name: String,
    pub(super) is_type: bool,
    /// Whether it has only one instance.
    pub(super) is_unit: bool,
    pub(super) is_shaped: bool,
    pub(super) reference: ParametricRef,
    pub(super) literal: Literal,
}

/// A type or attribute without C++.
struct Declared<'a> {
    parameters: Vec<Parameter<'a>>,
    text: String,
    format: ParamFormat,
}

/// What the checks know of a type or attribute: what tells it from the others, and how its text can begin.
pub(super) fn reference(identity: &str, format: Option<&ParamFormat>) -> ParametricRef {
    static STUB: ParametricDef = ParametricDef::stub("");
    let starts = format.and_then(ParamFormat::first_literals).map_or(Starts::ALL, |it| Starts::of_literals(&it));
    ParametricRef { dialect: "", mnemonic: identity.to_owned().leak(), starts, find: &|| &STUB }
}

fn has_trait(definition: Record<'_>, name: &str) -> bool {
    definition.traits().iter().any(|it| it.text("trait") == name)
}

pub(super) fn is_shaped(definition: Record<'_>) -> bool {
    has_trait(definition, "ShapedType::Trait")
}

fn is_word(mnemonic: &str) -> bool {
    mnemonic.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && mnemonic.chars().all(|c| c.is_ascii_alphanumeric() || "_.".contains(c))
        && !mnemonic.ends_with('.')
}

/// The derive and the helper attribute of a type or an attribute, and the suffix of its name.
fn words(is_type: bool) -> (&'static str, &'static str, &'static str) {
    if is_type { ("Type", "type_def", "Type") } else { ("Attribute", "attr_def", "Attr") }
}

fn source(docs: &str, is_type: bool, options: &[String], name: &str, fields: &str) -> String {
    let (derive, helper, _) = words(is_type);
    let options = if options.is_empty() { String::new() } else { rust::attribute("", helper, options) };
    let body = rust::structure(&format!("pub struct {name}"), fields);
    format!("{docs}#[derive(Clone, Debug, PartialEq, {derive})]\n{options}{body}")
}

fn kept_fields(has_self_type: bool) -> String {
    let self_type = format!("{INDENT}#[param(self_type)]\n{INDENT}pub ty: Type,\n");
    KEPT_TEXT.to_owned() + if has_self_type { &self_type } else { "" }
}

impl<'a> Lowering<'a> {
    pub(super) fn lower_definitions(&mut self) {
        let dialect = self.dialect();
        for (is_type, noun) in [(true, "Type"), (false, "Attribute")] {
            let mut has_definitions = false;
            let mut is_incomplete = false;
            for &record in dialect.definitions.iter().filter(|record| record.is("TypeDef") == is_type) {
                has_definitions = true;
                is_incomplete |= self.definition_of(&catalog::class(record)).is_none();
            }
            // ODS generates the parser only if it is asked to declare one and has definitions to make it from.
            let is_declared = dialect.record.bit(&format!("useDefault{noun}PrinterParser"));
            let is_declared_by_hand = dialect.record.text("extraClassDeclaration").contains(&format!("parse{noun}("));
            if is_incomplete || is_declared_by_hand || is_declared != has_definitions {
                self.add_catch_all(is_type);
            }
        }
    }

    /// The type or attribute with this C++ class, if it is imported.
    pub(super) fn definition_of(&mut self, class: &str) -> Option<Definition> {
        let (module, record) = self.lookup(&self.catalog.definitions, class)?;
        let class = catalog::class(record);
        if !self.definitions.contains_key(&class) {
            self.definitions.insert(class.clone(), None);
            let definition = self.within(module, |this| this.lower_definition(record));
            self.definitions.insert(class.clone(), definition);
        }
        self.definitions[&class].clone()
    }

    fn lower_definition(&mut self, record: Record<'a>) -> Option<Definition> {
        let mnemonic = record.text("mnemonic");
        let is_type = record.is("TypeDef");
        let is_namesake = |other: &&Record<'_>| other.text("mnemonic") == mnemonic && other.is("TypeDef") == is_type;
        let first = self.dialect().definitions.iter().find(is_namesake)?;
        if !is_word(mnemonic) || first.name != record.name {
            let stand_in = "is kept as text, as it has no mnemonic of its own that is one word";
            self.report(record, record.name, stand_in, "implement `DialectSyntax` for the dialect");
            return None;
        }
        let declared = self.declared(record);
        let format = declared.as_ref().ok().map(|it| &it.format);
        let mut definition = Definition {
            module: self.current,
            name: String::new(),
            is_type,
            is_unit: declared.as_ref().is_ok_and(|it| it.parameters.is_empty()),
            is_shaped: is_shaped(record),
            reference: reference(&catalog::class(record), format),
            literal: Literal::None,
        };
        let held_enum = record.record("enum").filter(|_| declared.is_ok()).and_then(|info| self.enumeration(info));
        if let Ok(declared) = &declared
            && let Some(index) = held_enum.filter(|&index| self.enum_can_be(index, record))
        {
            let mut options = vec![format!("mnemonic = {mnemonic:?}")];
            options.extend(format_option(&declared.text));
            self.enums[index].attribute = Some(options);
            definition.name = self.enums[index].name.clone();
            definition.literal = Literal::Case(index);
        } else {
            definition.name = self.module().claim(&names::camel(record.text("cppClassName")));
            if self.module().is_replaced(&definition.name) {
                definition.reference = reference(&catalog::class(record), None);
                definition.is_unit &= record.dag("parameters").next().is_none();
            } else {
                self.add_struct(record, &definition.name, declared);
                let wrapped = |index| Literal::WrappedCase(index, self.current, definition.name.clone());
                definition.literal = held_enum.map_or(Literal::None, wrapped);
            }
        }
        self.list(is_type, &definition.name);
        Some(definition)
    }

    fn list(&mut self, is_type: bool, name: &str) {
        let module = self.module();
        if is_type { &mut module.types } else { &mut module.attrs }.push(name.into());
    }

    /// Whether the enum itself can be the attribute that holds it, with no struct around it.
    fn enum_can_be(&self, index: usize, attribute: Record<'a>) -> bool {
        let class = attribute.text("cppClassName");
        let parameters = self.catalog.definitions.values().flat_map(|(_, it)| it.dag("parameters"));
        let is_parameter = parameters.map(class_of).any(|it| it.split([':', '<', '>']).any(|word| word == class));
        let is_integer =
            attribute.record("enum").is_some_and(|it| self.catalog.integer_enums.contains(&catalog::enum_class(it)));
        let own = &self.enums[index];
        let is_free = own.module == self.current && own.attribute.is_none();
        is_free && !is_parameter && !is_integer && !self.written().defines(class) && !attribute.bit("genMnemonicAlias")
    }

    /// The parameters and the format of a type or attribute, or what about them is C++.
    fn declared(&mut self, record: Record<'a>) -> Result<Declared<'a>, String> {
        if record.bit("hasCustomAssemblyFormat") {
            return Err("its syntax is C++".into());
        }
        let mut parameters = record.dag("parameters").map(|it| self.parameter(it)).collect::<Result<Vec<_>, _>>()?;
        parameters.sort_by_key(|parameter| parameter.presence == Presence::SelfType);
        let described: Vec<_> = parameters.iter().map(|it| Param { name: it.name, presence: it.presence }).collect();
        let text = match record.optional_text("assemblyFormat") {
            Some(text) => one_line(text),
            None if ParamFormat::implicit(&described).is_empty() => String::new(),
            None => return Err("its syntax is C++".into()),
        };
        let format = ParamFormat::parse(&text, &described, Owner::Definition).map_err(|error| error.to_string())?;
        if let Some(custom) = format.directives().find(|custom| !self.module().is_replaced(&custom.path)) {
            return Err(format!("its directive `{}` is C++, and no such `ParamDirective` is written", custom.path));
        }
        match param_format_refusal(&parameters.iter().map(Parameter::def).collect::<Vec<_>>(), &format) {
            Some(refusal) => Err(refusal),
            None => Ok(Declared { parameters, text, format }),
        }
    }

    fn add_struct(&mut self, record: Record<'a>, name: &str, declared: Result<Declared<'a>, String>) {
        let is_type = record.is("TypeDef");
        let (derive, _, suffix) = words(is_type);
        let mnemonic = record.text("mnemonic");
        let subject = format!("{}{}.{mnemonic}", if is_type { '!' } else { '#' }, self.dialect().name);
        let remedy = format!("derive `{derive}` for a struct `{name}`");
        let mut options = Vec::new();
        if name.strip_suffix(suffix).filter(|stem| !stem.is_empty()).unwrap_or(name).to_snake_case() != mnemonic {
            options.push(format!("mnemonic = {mnemonic:?}"));
        }
        let fields = match declared {
            Ok(Declared { parameters, text, .. }) => {
                if record.bit("genVerifyDecl") {
                    self.report(
                        record,
                        &subject,
                        "is not verified, as its verifier is C++",
                        remedy + ", with `verify`",
                    );
                }
                let is_implicit =
                    text == DEFAULT_FORMATS[0] && parameters.iter().any(|it| it.presence != Presence::SelfType);
                options.extend((!text.is_empty() && !is_implicit).then(|| rust::text_option("format", &text)));
                let mut scope = Scope::default();
                parameters.iter().map(|parameter| parameter.source(&mut scope)).collect()
            }
            Err(reason) => {
                self.report(record, &subject, format!("is kept as text, as {reason}"), remedy);
                options.push(rust::text_option("format", "`` $text"));
                let is_self_type = |it: Record<'_>| it.is("AttributeSelfTypeParameter");
                kept_fields(!is_type && record.dag("parameters").any(|it| it.record.is_some_and(is_self_type)))
            }
        };
        if record.bit("genMnemonicAlias") {
            options.push(format!("alias = |_| Some({mnemonic:?}.into())"));
        }
        let docs = docs::comment("", record.text("summary"), record.text("description"));
        self.module().push(Section::Definitions, source(&docs, is_type, &options, name, &fields));
        for (_, marker) in MARKERS.into_iter().filter(|(own, _)| is_type && has_trait(record, own)) {
            self.add_marker(marker, name);
        }
        for other in record.traits().into_iter().filter(|it| MARKERS.iter().all(|(own, _)| *own != it.text("trait"))) {
            self.report_interface(record, other);
        }
    }

    fn add_marker(&mut self, marker: &str, name: &str) {
        if !self.written().implements(crate::source::cpp::unqualified(marker), name) {
            self.module().push(Section::Definitions, rust::empty_impl(marker, name));
        }
    }

    /// Adds the definition that keeps the text of whatever the dialect's own C++ parser would read.
    fn add_catch_all(&mut self, is_type: bool) {
        let (derive, _, suffix) = words(is_type);
        let noun = derive.to_lowercase();
        let name = self.module().claim(&format!("Other{suffix}"));
        self.list(is_type, &name);
        if self.module().is_replaced(&name) {
            return;
        }
        let docs = format!("/// Any other {noun} of the dialect, as it is written.\n");
        let options = ["mnemonic = \"\"".into(), rust::text_option("format", "$text")];
        self.module().push(Section::Definitions, source(&docs, is_type, &options, &name, &kept_fields(!is_type)));
        for (_, marker) in MARKERS.into_iter().filter(|_| is_type) {
            self.add_marker(marker, &name);
        }
        let stand_in = format!("keeps any other {noun} as text, as its parser for them is C++");
        let remedy = format!("derive `{derive}` for a struct for each {noun} that only C++ defines");
        self.report(self.dialect().record, self.dialect().name, stand_in, remedy);
    }
}

/// The option that gives an enum's attribute this format, unless it has it by default.
fn format_option(text: &str) -> Option<String> {
    if DEFAULT_FORMATS.contains(&text) { None } else { Some(rust::text_option("format", text)) }
}
