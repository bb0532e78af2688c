//! Writes ops, regions and whole files.

mod file;
mod namer;
mod names;
mod ops;
mod regions;
mod templates;

use std::fmt;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

#[cfg(feature = "driver")]
pub(crate) use self::file::Excerpts;
pub use self::file::{OpDisplay, PrintOptions};
pub use self::namer::Namer;
use self::names::Names;
pub use self::regions::RegionStyle;
use self::templates::Templates;
use crate::affine::{AffineExpr, AffineMap};
use crate::syntax::Printer;
use crate::syntax::printer::Part;
use crate::{Attribute, Dictionary, Ir, Location, Op, Str, Type, Value};

/// Writes the custom form of an op: values, regions and successors, and all that a [`Printer`] writes.
///
/// [`Syntax`](crate::syntax::Syntax) has an example.
pub struct OpPrinter<'a> {
    printer: Printer,
    /// The text that comes before that of `printer`, where threads have split it.
    earlier: Vec<Part>,
    ir: &'a Ir,
    names: &'a Names,
    options: PrintOptions,
    indent: usize,
    /// The dialect that is left out of op names.
    default_dialect: Str,
    templates: Box<Templates>,
}

/// Repeats methods of [`Printer`], so that a chain of calls stays an [`OpPrinter`].
macro_rules! chained {
    ($($name:ident($($argument:ident: $ty:ty),*);)*) => {$(
        #[doc = concat!("See [`Printer::", stringify!($name), "`].")]
        #[inline]
        pub fn $name(&mut self, $($argument: $ty),*) -> &mut Self {
            self.printer.$name($($argument),*);
            self
        }
    )*};
}

impl<'a> OpPrinter<'a> {
    chained! {
        text(text: &str);
        display(value: impl fmt::Display);
        integer(value: impl itoa::Integer);
        string(text: impl AsRef<[u8]>);
        keyword_or_string(name: impl AsRef<[u8]>);
        x();
        symbol_name(name: impl AsRef<[u8]>);
        ty(ty: impl Into<Type>);
        types(types: impl IntoIterator<Item = Type>);
        arrow_types(types: impl IntoIterator<Item = Type>);
        optional_arrow_types(types: impl IntoIterator<Item = Type>);
        function_type(inputs: impl IntoIterator<Item = Type>, results: impl IntoIterator<Item = Type>);
        attribute(attr: impl Into<Attribute>);
        attribute_without_type(attr: impl Into<Attribute>);
        dictionary(entries: impl IntoIterator<Item = (Str, Attribute)>);
    }

    /// The IR that is being printed.
    #[inline]
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// Calls `print` for each item, with commas between.
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
        self
    }

    /// Starts a line, indented like the op.
    #[inline]
    pub fn newline(&mut self) -> &mut Self {
        self.printer.text("\n").spaces(self.indent);
        self
    }

    /// Calls `print`, with each new line one level deeper.
    pub fn indented(&mut self, print: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.indent += 2;
        print(self);
        self.indent -= 2;
        self
    }

    /// `%name` or `%name#1`
    #[inline]
    pub fn value(&mut self, value: Value) -> &mut Self {
        let start = self.printer.mark().len;
        self.names.print(&mut self.printer, value);
        if let Some(names) = &mut self.templates.recording {
            names.push((value, start..self.printer.mark().len));
        }
        self
    }

    /// What [`value`](Self::value) writes after the `%`. It differs from the name that the op suggested if that was taken,
    /// or had characters that a name cannot hold.
    pub fn name_of(&self, value: Value) -> String {
        let mut printer = Printer::new();
        self.names.print(&mut printer, value);
        printer.finish().trim_start_matches('%').into()
    }

    /// ` loc(..)` if locations are printed, and else nothing.
    pub fn optional_location(&mut self, location: Location) -> &mut Self {
        if self.options.debug_info {
            self.printer.visit(location).trailing_location(location, true);
        }
        self
    }

    /// `%a, %b`
    #[inline]
    pub fn values(&mut self, values: &[Value]) -> &mut Self {
        self.list(values, |p, &value| p.value(value))
    }

    /// `i32, f32`: the type of each value.
    pub fn types_of(&mut self, values: &[Value]) -> &mut Self {
        self.types(self.ir.types_of(values))
    }

    /// `(%argument = %initial, ...)`
    pub fn assignments(&mut self, arguments: &[Value], initial: &[Value]) -> &mut Self {
        let pairs = arguments.iter().zip(initial);
        self.text("(").list(pairs, |p, (&argument, &value)| p.value(argument).text(" = ").value(value)).text(")")
    }

    /// `%name: type`, and the location if locations are printed.
    pub fn argument(&mut self, argument: Value) -> &mut Self {
        self.annotated_argument(argument, Dictionary::empty())
    }

    /// `%name`, and the location if locations are printed.
    pub fn untyped_argument(&mut self, argument: Value) -> &mut Self {
        self.value(argument);
        if self.options.debug_info {
            self.printer.trailing_location(argument.location(self.ir), false);
        }
        self
    }

    /// `%name: type {attributes}`, and the location if locations are printed.
    pub fn annotated_argument(&mut self, argument: Value, attrs: Dictionary) -> &mut Self {
        let ir = self.ir;
        self.value(argument).text(": ").ty(argument.ty(ir));
        // MLIR makes no aliases for these attributes.
        self.unvisited(|p| p.optional_dictionary(attrs));
        if self.options.debug_info {
            self.printer.trailing_location(argument.location(ir), false);
        }
        self
    }

    /// Calls `print`, whose types and attributes use the aliases that exist and ask for none.
    fn unvisited(&mut self, print: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let outer = std::mem::replace(&mut self.printer.is_unvisited, true);
        print(self).printer.is_unvisited = outer;
        self
    }

    /// `%i + 1, symbol(%n)`: the results of a map, with `operands` for its dimensions and then its symbols.
    pub fn affine_map_of_values(&mut self, map: AffineMap, operands: &[Value]) -> &mut Self {
        let (dims, symbols) = operands.split_at(operands.len().min(map.num_dims() as usize));
        self.list(map.results(), |p, &expr| p.affine_expr_of_values(expr, dims, symbols))
    }

    /// `%i + symbol(%n)`
    pub fn affine_expr_of_values(&mut self, expr: AffineExpr, dims: &[Value], symbols: &[Value]) -> &mut Self {
        let names = self.names;
        self.printer.affine_expr_over(expr, |p, is_symbol, position| {
            let (operands, open, close) = if is_symbol { (symbols, "symbol(", ")") } else { (dims, "", "") };
            names.print(p.text(open), operands.get(position as usize).copied().unwrap_or(Value::PLACEHOLDER));
            p.text(close);
        });
        self
    }

    /// ` {name = value, ...}`: the attributes of `op` but for those `elided`. Nothing if none is left.
    #[inline]
    pub fn attr_dict(&mut self, op: impl Into<Op>, elided: &[&str]) -> &mut Self {
        let op = op.into();
        self.attr_dict_if(op, false, |name, _| !elided.contains(&name.as_str()))
    }

    /// ` attributes {name = value, ...}`, and otherwise like [`OpPrinter::attr_dict`].
    pub fn attr_dict_with_keyword(&mut self, op: impl Into<Op>, elided: &[&str]) -> &mut Self {
        let op = op.into();
        self.attr_dict_if(op, true, |name, _| !elided.contains(&name.as_str()))
    }

    /// Like [`OpPrinter::attr_dict`], for the attributes that `keep` accepts.
    #[inline]
    pub fn attr_dict_if(
        &mut self,
        op: impl Into<Op>,
        keyword: bool,
        mut keep: impl FnMut(Str, Attribute) -> bool,
    ) -> &mut Self {
        let op = op.into();
        let all = op.named_properties(self.ir).chain(op.discardable_attrs(self.ir));
        let mut entries: Entries = all.filter(|&(name, value)| keep(name, value)).collect();
        if entries.is_empty() {
            return self;
        }
        entries.sort_by_key(|&(name, _)| name);
        self.text(if keyword { " attributes " } else { " " }).dictionary(entries)
    }

    /// ` {name = value, ...}`, or nothing if there are no entries.
    pub fn optional_dictionary(&mut self, attrs: Dictionary) -> &mut Self {
        if attrs.is_empty() { self } else { self.text(" ").dictionary(attrs) }
    }
}

type Entries = SmallVec<[(Str, Attribute); 8]>;

impl Deref for OpPrinter<'_> {
    type Target = Printer;

    #[inline]
    fn deref(&self) -> &Printer {
        &self.printer
    }
}

impl DerefMut for OpPrinter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Printer {
        &mut self.printer
    }
}

impl fmt::Write for OpPrinter<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.printer.write_str(text)
    }
}

impl fmt::Debug for OpPrinter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpPrinter").field("options", &self.options).finish_non_exhaustive()
    }
}
