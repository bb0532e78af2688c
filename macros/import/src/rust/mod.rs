//! Pieces of Rust source, laid out as `rustfmt` lays them out.
//!
//! Most of a definition stands in attributes that formatters leave alone or garble, so the layout is done here.

pub(crate) mod docs;
pub(crate) mod names;

use std::fmt;

const MAX_WIDTH: usize = 100;
/// `rustfmt` puts the arguments of an attribute on lines of their own if they are wider than this.
const MAX_ARGUMENTS_WIDTH: usize = 70;
pub(crate) const INDENT: &str = "    ";

/// A type with its generic arguments.
#[derive(Clone, PartialEq)]
pub(crate) struct Type {
    pub(crate) name: String,
    pub(crate) arguments: Vec<Self>,
}

impl Type {
    pub(crate) fn plain(name: impl fmt::Display) -> Self {
        Self::generic(name, [])
    }

    pub(crate) fn generic(name: impl fmt::Display, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self { name: name.to_string(), arguments: arguments.into_iter().collect() }
    }

    /// `outer<self>`
    pub(crate) fn inside(self, outer: &str) -> Self {
        Self::generic(outer, [self])
    }

    /// The type and a comma, starting at `column` of a line that is indented by `indent`.
    fn item(&self, indent: &str, column: usize) -> String {
        let line = format!("{self},");
        if column + line.len() <= MAX_WIDTH || self.arguments.is_empty() {
            return line;
        }
        let inner = format!("{indent}{INDENT}");
        let arguments: String =
            self.arguments.iter().map(|it| format!("{inner}{}\n", it.item(&inner, inner.len()))).collect();
        format!("{}<\n{arguments}{indent}>,", self.name)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.arguments.is_empty() {
            return f.write_str(&self.name);
        }
        write!(f, "{}<{}>", self.name, join(&self.arguments))
    }
}

/// The items with commas between.
pub(crate) fn join(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The line or lines of a struct's field.
pub(crate) fn field(name: &str, ty: &Type) -> String {
    let start = format!("{INDENT}{name}:");
    let item = ty.item(INDENT, start.len() + 1);
    let own_line = format!("{INDENT}{INDENT}{ty},");
    if item.contains('\n') && own_line.len() <= MAX_WIDTH {
        return format!("{start}\n{own_line}\n");
    }
    format!("{start} {item}\n")
}

/// `header`, and then the fields in braces or else a semicolon.
pub(crate) fn structure(header: &str, fields: &str) -> String {
    if fields.is_empty() { format!("{header};\n") } else { format!("{header} {{\n{fields}}}\n") }
}

/// `pub struct Name(Inner);`
pub(crate) fn newtype(name: &str, inner: &Type) -> String {
    let line = format!("pub struct {name}({inner});");
    if line.len() <= MAX_WIDTH {
        return line + "\n";
    }
    format!("pub struct {name}(\n{INDENT}{}\n);\n", inner.item(INDENT, INDENT.len()))
}

/// `#[name(options)]`, or `#[name]` without any.
pub(crate) fn attribute(indent: &str, name: &str, options: &[String]) -> String {
    if options.is_empty() {
        return format!("{indent}#[{name}]\n");
    }
    let joined = options.join(", ");
    let line = format!("{indent}#[{name}({joined})]");
    let is_short = joined.len() <= MAX_ARGUMENTS_WIDTH || options.len() == 1;
    if is_short && line.len() < MAX_WIDTH && !line.contains('\n') {
        return line + "\n";
    }
    let lines: Vec<_> = options.iter().map(|option| format!("{indent}{INDENT}{option}")).collect();
    let last_comma = if options.iter().all(|option| is_plain_option(option)) { "" } else { "," };
    format!("{indent}#[{name}(\n{}{last_comma}\n{indent})]\n", lines.join(",\n"))
}

/// Whether `option` is a word, or a key with a literal. `rustfmt` drops the last comma of a list of only these.
fn is_plain_option(option: &str) -> bool {
    let Some((_, value)) = option.split_once(" = ") else { return true };
    value.starts_with(|c: char| c == '"' || c.is_ascii_digit()) || value == "true" || value == "false"
}

/// The words with spaces between, in lines of at most `width` bytes where the words allow.
fn fill(words: impl IntoIterator<Item = String>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= width => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    lines
}

/// The option `key = [items]` of an item's attribute, unless there are no items.
pub(crate) fn list_option(key: &str, items: &[String]) -> Option<String> {
    if items.is_empty() {
        return None;
    }
    let line = format!("{key} = [{}]", items.join(", "));
    if INDENT.len() + line.len() < MAX_WIDTH {
        return Some(line);
    }
    let lines = fill(items.iter().map(|item| format!("{item},")), MAX_WIDTH - 2 * INDENT.len());
    let lines: String = lines.iter().map(|line| format!("{INDENT}{INDENT}{line}\n")).collect();
    Some(format!("{key} = [\n{lines}{INDENT}]"))
}

/// The option `key = "text"` of an item's attribute. A long string goes on after a backslash.
pub(crate) fn text_option(key: &str, text: &str) -> String {
    let literal = format!("{text:?}");
    // A continued string loses the spaces that begin a line.
    if text.contains("  ") {
        return format!("{key} = {literal}");
    }
    let margin = " ".repeat(INDENT.len() + key.len() + " = \"".len());
    let lines = fill(literal.split(' ').map(str::to_owned), MAX_WIDTH - margin.len() - " \\".len());
    format!("{key} = {}", lines.join(&format!(" \\\n{margin}")))
}

/// `impl Hook for Name {}`
pub(crate) fn empty_impl(hook: &str, name: &str) -> String {
    format!("impl {hook} for {name} {{}}\n")
}

/// `text` inside a module's braces.
pub(crate) fn indented(text: &str) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".into() } else { format!("{INDENT}{line}\n") }).collect()
}

/// `const declaration = value;`, for the inside of an `impl`.
pub(crate) fn constant(declaration: &str, value: &str) -> String {
    let line = format!("const {declaration} = {value};");
    let own_line = format!("{INDENT}{value};");
    if INDENT.len() + line.len() <= MAX_WIDTH || INDENT.len() + own_line.len() > MAX_WIDTH {
        return line + "\n";
    }
    format!("const {declaration} =\n{own_line}\n")
}
