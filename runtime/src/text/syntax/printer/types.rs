//! Types.

use super::{Printer, Style};
use crate::constraints::AttrSyntax;
use crate::parametric::{KeptText, ParamDef, Parameter, ParametricDef};
use crate::types::{DYNAMIC, FunctionType, Signedness, TypeKind};
use crate::{Attribute, Type};

impl Printer {
    /// A type.
    #[inline]
    pub fn ty(&mut self, ty: impl Into<Type>) -> &mut Self {
        let ty = ty.into();
        match ty.kind() {
            TypeKind::Index => self.text("index"),
            TypeKind::Float(kind) => self.text(kind.name()),
            TypeKind::Integer { width, signedness: Signedness::Signless } => self.text("i").integer(width),
            _ => self.element(ty.into(), Style::Full),
        }
    }

    /// `a, b`
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        self.list(types, Self::ty)
    }

    /// `(a, b) -> c`
    pub fn function_type(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) -> &mut Self {
        self.text("(").types(inputs).text(")").arrow_types(results)
    }

    /// ` -> a` or ` -> (a, b)`, with the leading space.
    pub fn arrow_types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        let mut types = types.into_iter().peekable();
        self.text(" -> ");
        match types.next() {
            Some(only) if types.peek().is_none() && !only.is::<FunctionType>() => self.ty(only),
            first => self.text("(").types(first.into_iter().chain(types)).text(")"),
        }
    }

    /// Like [`arrow_types`](Self::arrow_types), but nothing for no types.
    pub fn optional_arrow_types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        let mut types = types.into_iter().peekable();
        if types.peek().is_some() { self.arrow_types(types) } else { self }
    }

    /// `2x?x3`
    pub fn dimensions(&mut self, shape: &[i64]) -> &mut Self {
        for (index, &size) in shape.iter().enumerate() {
            self.text(if index == 0 { "" } else { "x" }).size(size);
        }
        self
    }

    /// The `x` after an entry of a dimension list. It gets a space only where it would join a name.
    pub fn x(&mut self) -> &mut Self {
        let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$.".contains(byte);
        let ends_in_name = self.out.iter().rev().take_while(is_in_name).any(|byte| !byte.is_ascii_digit());
        let may_end_in_alias = self.holes.iter().flatten().next_back().is_some_and(|it| it.offset == self.out.len());
        self.text(if ends_in_name || may_end_in_alias { " x" } else { "x" })
    }

    pub(super) fn size(&mut self, size: i64) -> &mut Self {
        if size == DYNAMIC { self.text("?") } else { self.integer(size) }
    }

    fn shape_and_element(&mut self, shape: &[i64], element: Type) -> &mut Self {
        self.dimensions(shape).text(if shape.is_empty() { "" } else { "x" }).ty(element)
    }

    /// `, a, b>`
    fn close_with(&mut self, attrs: &[Option<Attribute>], style: Style) -> &mut Self {
        for &attr in attrs.iter().flatten() {
            self.text(", ").element(attr.into(), style);
        }
        self.text(">")
    }

    pub(super) fn expand_type(&mut self, ty: Type, style: Style) -> &mut Self {
        match ty.kind() {
            TypeKind::Integer { width, signedness: Signedness::Signed } => self.text("si").integer(width),
            TypeKind::Integer { width, signedness: Signedness::Unsigned } => self.text("ui").integer(width),
            TypeKind::Integer { .. } | TypeKind::Index | TypeKind::Float(_) => self.ty(ty),
            TypeKind::None => self.text("none"),
            TypeKind::Complex(element) => self.text("complex<").ty(element).text(">"),
            TypeKind::Tuple(types) => self.text("tuple<").types(types.iter().copied()).text(">"),
            TypeKind::Function { inputs, results } => {
                self.function_type(inputs.iter().copied(), results.iter().copied())
            }
            TypeKind::Vector { shape, scalable, element } => {
                self.text("vector<");
                for (&size, &is_scalable) in shape.iter().zip(scalable) {
                    if is_scalable {
                        self.text("[").integer(size).text("]x")
                    } else {
                        self.integer(size).text("x")
                    };
                }
                self.ty(element).text(">")
            }
            TypeKind::RankedTensor { shape, element, encoding } => {
                self.text("tensor<").shape_and_element(shape, element).close_with(&[encoding], Style::Full)
            }
            TypeKind::UnrankedTensor { element } => self.text("tensor<*x").ty(element).text(">"),
            TypeKind::MemRef { shape, element, layout, memory_space } => {
                self.text("memref<").shape_and_element(shape, element);
                self.close_with(&[layout, memory_space], Style::WithoutDefaultType)
            }
            TypeKind::UnrankedMemRef { element, memory_space } => {
                self.text("memref<*x").ty(element).close_with(&[memory_space], Style::WithoutDefaultType)
            }
            TypeKind::Opaque { dialect, data } => self.dialect_symbol("!", &dialect, |p| _ = p.bytes(data.bytes())),
            TypeKind::Parametric { def, params } if style == Style::Stripped && self.parameters(def, params) => self,
            TypeKind::Parametric { def, params } => self.parametric("!", def, params),
        }
    }

    /// Writes what follows the mnemonic if it can stand alone, and tells whether there was anything.
    pub(super) fn parameters(&mut self, def: &ParametricDef, params: &[Attribute]) -> bool {
        let is_unbracketed_text = |(param, held): (&ParamDef, &Attribute)| {
            matches!(param.constraint.syntax(), AttrSyntax::Kept)
                && !KeptText::decode(*held).is_some_and(|text| is_one_group(text.0.bytes()))
        };
        if def.params.iter().zip(params).any(is_unbracketed_text) {
            return false;
        }
        let before = self.progress();
        (def.print)(self, params);
        self.progress() != before
    }

    pub(super) fn parametric(&mut self, sigil: &str, def: &ParametricDef, params: &[Attribute]) -> &mut Self {
        self.dialect_symbol(sigil, def.dialect, |p| (def.print)(p.text(def.mnemonic), params))
    }

    /// `!dialect.body` if that can be read back, or else `!dialect<body>`.
    pub(super) fn dialect_symbol(&mut self, sigil: &str, dialect: &str, body: impl FnOnce(&mut Self)) -> &mut Self {
        let start = self.text(sigil).text(dialect).text(".").out.len();
        body(self);
        let body = &self.out[start..];
        let name_len = body.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"._".contains(byte)).count();
        let is_plain = body.first().is_some_and(u8::is_ascii_alphabetic) && is_one_group(&body[name_len..]);
        // A last `-` would make an arrow of the closing bracket.
        if is_plain || body.ends_with(b"-") {
            return self;
        }
        self.out[start - 1] = b'<';
        self.text(">")
    }
}

/// Whether `text` is empty or a single `<..>`, which is all that the parser takes after a name.
fn is_one_group(text: &[u8]) -> bool {
    let [b'<', inner @ .., b'>'] = text else { return text.is_empty() };
    let mut depth = 0_usize;
    let mut in_string = false;
    let mut bytes = inner.iter().peekable();
    while let Some(byte) = bytes.next() {
        match (in_string, byte) {
            (_, b'"') => in_string = !in_string,
            (true, b'\\') => _ = bytes.next(),
            (false, b'-') => _ = bytes.next_if_eq(&&b'>'),
            (false, b'<') => depth += 1,
            (false, b'>') if depth == 0 => return false,
            (false, b'>') => depth -= 1,
            _ => {}
        }
    }
    true
}
