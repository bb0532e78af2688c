//! The procedural macros of opdef. Use them through the `opdef` crate.

#![forbid(unsafe_code)]

mod constraint;
mod dialect;
mod directive;
mod format_data;
mod interface;
mod op;
mod op_trait;
mod parametric;
mod pass;
mod pattern;
mod recover;
mod support;
#[cfg(test)]
mod tests;

use proc_macro::TokenStream;

/// Defines an op. The struct becomes a `Copy` handle with an accessor for each field, and a builder.
///
/// | Option | Meaning |
/// |---|---|
/// | `name = ".."` | The mnemonic. By default, the struct's name in snake case, without `Op`. |
/// | `traits = [..]` | The op's traits. A parameter in lower case names a field. |
/// | `interfaces = [..]` | The interfaces that the handle implements. |
/// | `format = ".."` | The syntax, in the format language of ODS. |
/// | `result_name = ".."` | What the printer calls the first result. |
/// | `default_dialect = ".."` | The dialect whose prefix may be left out in the op's regions. |
/// | `extends = ..` | The [`macro@op_family`] whose options and fields come first. |
///
/// A field is an `Operand<C>`, `OpResult<C>`, `Attr<C>`, `Flag`, `Region` or `Successor`, alone or in `Option` or
/// `Variadic`. It takes `#[name = ".."]`, `#[default = ..]` and `#[segments = field]`.
#[proc_macro_attribute]
pub fn op(options: TokenStream, item: TokenStream) -> TokenStream {
    op::expand(options.into(), item.into()).into()
}

/// Defines options and fields that several ops share, each with `#[op(extends = Family)]`.
///
/// It takes the options of [`macro@op`]. A private family comes before its members in the file, and a `pub(crate)` one
/// can be imported anywhere in its crate. The names in either are looked up where each member stands.
///
/// A `pub` family can be extended from other crates too. The names in it are looked up where the family stands, so a
/// member imports none of them. They must be `pub`, and the family must be declared in a module, not in a function.
#[proc_macro_attribute]
pub fn op_family(options: TokenStream, item: TokenStream) -> TokenStream {
    op::expand_family(options.into(), item.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn merge_family(input: TokenStream) -> TokenStream {
    op::expand_chain(input.into()).into()
}

/// Makes a trait an interface of ops or, with `type`, `attr` or `dialect`, of those.
///
/// Its methods take `&self` and are not generic, and its supertraits are interfaces. An op interface may have
/// `verify = ..` and `verify_regions = ..`, each a `fn(&Ir, Op) -> Result<()>`, and `conflicts = [..]`, the op
/// traits that contradict it.
#[proc_macro_attribute]
pub fn interface(options: TokenStream, item: TokenStream) -> TokenStream {
    interface::expand(options.into(), item.into()).into()
}

/// Defines a dialect, on a unit struct, through `#[dialect(..)]`.
///
/// | Option | Meaning |
/// |---|---|
/// | `name = ".."` | The prefix of everything in it. |
/// | `extends = ..` | In place of a name, the dialect that this one adds to. |
/// | `ops`, `types`, `attrs` | Lists of what it holds. |
/// | `interfaces = [..]` | The dialect interfaces that the struct implements. |
/// | `depends = [..]` | Dialects to register along with it. |
/// | `setup = ..` | A `fn(&mut Context)` to run when it is registered. |
#[proc_macro_derive(Dialect, attributes(dialect))]
pub fn derive_dialect(input: TokenStream) -> TokenStream {
    derive(input, dialect::expand)
}

/// Defines an op trait, on a marker type, through `#[op_trait(..)]`.
///
/// | Option | Meaning |
/// |---|---|
/// | `implies = [..]`, `conflicts = [..]` | Traits that come with it, and traits that cannot. |
/// | `requires = [..]` | Rust traits that the op must implement. |
/// | `provides = [Interface for Wrapper]` | Declares `struct Wrapper(Op)`, which implements the interface for the op. |
/// | `provides = [Interface for Wrapper<O>]` | The same with `struct Wrapper<O>(O)`, which holds the typed op. |
/// | `provides = [Interface = Wrapper]` | The same with a `Wrapper<O>` that is declared elsewhere. |
/// | `rules = [..]` | `Rule`s that the definition must meet. |
/// | `args = [..]` | The `ARG` of each parameter that names an op or a field. |
/// | `verify`, `verify_regions` | Each a `fn(&Ir, Op) -> Result<()>`. |
/// | `structural` | `verify` runs before the fields' constraints are checked. |
/// | `relation = ..` | A `Relation` from which types are inferred. |
/// | `fact = ..` | Any constant, for `OpName::facts`. |
#[proc_macro_derive(OpTrait, attributes(op_trait))]
pub fn derive_op_trait(input: TokenStream) -> TokenStream {
    derive(input, op_trait::expand)
}

/// Defines a pass, on a struct that implements `Run`, through `#[pass(..)]`. It also implements `Default`.
///
/// The first paragraph of the docs becomes the help. Each field is an option, or a `Statistic`.
///
/// | Option | On | Meaning |
/// |---|---|---|
/// | `name = ".."` | the struct or a field | The name on the command line. By default, the Rust name with dashes. |
/// | `on = ..` | the struct | The one kind of op that the pass runs on. |
/// | `default = ..` | a field | The value if none is given. |
/// | `skip` | a field | The field is no option. |
#[proc_macro_derive(Pass, attributes(pass))]
pub fn derive_pass(input: TokenStream) -> TokenStream {
    derive(input, pass::expand)
}

/// Defines a dialect's type, on a struct of its parameters, through `#[type_def(..)]`. List it in the `types` of
/// its dialect.
///
/// The struct converts to a `Type` with `into()` and back with `Type::cast`, and is its own type constraint.
///
/// | Option | Meaning |
/// |---|---|
/// | `mnemonic = ".."` | The name after the dialect's. By default, the struct's in snake case, without `Type`. If it ends in a dot, the format goes on with it. If it is empty, the format reads whatever the dialect has no other definition for. |
/// | `summary = ".."` | What diagnostics say that a value's type must be. |
/// | `format = ".."` | The syntax after the mnemonic. By default, the parameters in angle brackets. |
/// | `parse`, `print` | In place of a format: a `fn(&mut Parser) -> Result<Self>` and a `fn(&Self, &mut Printer)`. |
/// | `verify = ..` | A `fn(&Self) -> Result<(), String>`, which the parser calls. |
/// | `alias = ..` | A `fn(&Self) -> Option<String>`: a name to define at the top of the file. |
/// | `normalize = ..` | A `fn(&Self) -> Option<Type>`: what to use in place of a valid instance, wherever one is made. |
/// | `interfaces = [..]` | The interfaces that the struct implements. |
///
/// The type of a field is a `Parameter`, or an `Option` of one. A field takes `#[param(..)]`:
///
/// | Option | Meaning |
/// |---|---|
/// | `name = ".."` | The name in formats and text. |
/// | `default`, `default = ..` | The value if the text has none. |
/// | `meets = [..]` | Attribute constraints on the value, such as `IntPositive` or `TypeAttrOf<AnyFloat>`. |
#[proc_macro_derive(Type, attributes(type_def, param))]
pub fn derive_type(input: TokenStream) -> TokenStream {
    derive(input, |input| Ok(parametric::derive_type(input)))
}

/// Defines a dialect's attribute, on a struct of its parameters, through `#[attr_def(..)]`. List it in the `attrs`
/// of its dialect.
///
/// It takes the options of [`macro@Type`], and its default mnemonic drops `Attr`. One field of type `Type` may have
/// `#[param(self_type)]`: it is then the attribute's own type, which follows it after a colon unless the format spells it.
#[proc_macro_derive(Attribute, attributes(attr_def, param))]
pub fn derive_attribute(input: TokenStream) -> TokenStream {
    derive(input, |input| Ok(parametric::derive_attribute(input)))
}

/// Makes a struct of parameters a parameter itself, through `#[param_def(..)]`.
///
/// It takes the options `summary`, `format`, `parse`, `print` and `verify` of [`macro@Type`], and its fields take
/// `#[param(..)]`. It belongs to no dialect, and its text has no name.
#[proc_macro_derive(Parameter, attributes(param_def, param))]
pub fn derive_parameter(input: TokenStream) -> TokenStream {
    derive(input, |input| Ok(parametric::derive_parameter(input)))
}

/// Defines a directive as a format, through `#[directive(format = "..")]`.
///
/// The struct has one field for each argument of `custom<..>`, of a type that a hand-written directive would take. The
/// format names each of them with `$`, also those that are types. It is read and written as if it stood in the op's
/// own format, so the op's constraints decide how an attribute or type is spelled.
#[proc_macro_derive(Directive, attributes(directive))]
pub fn derive_directive(input: TokenStream) -> TokenStream {
    derive(input, directive::expand)
}

/// Makes an enum an attribute constraint and a parameter, through `#[enum_def(..)]`.
///
/// A case is stored as its discriminant and spelled as its name in snake case, or as its `#[keyword = ".."]`.
///
/// | Option | Meaning |
/// |---|---|
/// | `bits` | The cases are flags. `A \| B` gives a `Flags<Self>`, and so does an accessor. |
/// | `separator = ".."` | What stands between flags: `\|` (the default) or `,`, with any spaces. |
/// | `width = ..` | The width of the integer attribute that holds a value. The default is 32. |
/// | `mnemonic = ".."` | Stores a value as a dialect's attribute instead. List the enum in the dialect's `attrs`. |
/// | `format`, `interfaces` | As for [`macro@Attribute`]. The one parameter is `$value`. |
/// | `name`, `summary` | What diagnostics call the enum, and an attribute of it. |
#[proc_macro_derive(Enum, attributes(enum_def, keyword))]
pub fn derive_enum(input: TokenStream) -> TokenStream {
    derive(input, |input| Ok(parametric::derive_enum(input)))
}

/// Defines a type constraint, on `struct Name(Base);` or a unit struct, through `#[constraint(..)]`.
///
/// | Option | Meaning |
/// |---|---|
/// | `summary = ".."` | What follows "must be" in a diagnostic. By default, the base's summary. |
/// | `check = ..` | A `fn(View) -> bool` that a type must pass as well. |
/// | `widths = [..]` | The bit widths that a type may have. |
/// | `through = ..` | A `fn(Type) -> Type` that resolves an alias. The base, `check` and accessors see its result. |
/// | `view = ..` | What accessors return. By default, the base's view. |
/// | `exact = ..` | The only type that it accepts, which formats and builders then infer. |
/// | `default = ..` | A type that formats and builders infer, although it accepts others. An op that has another is printed in generic form. |
/// | `kind` | A format refuses any other type as it reads it, and does not leave that to the verifier. |
#[proc_macro_derive(TypeConstraint, attributes(constraint))]
pub fn derive_type_constraint(input: TokenStream) -> TokenStream {
    derive(input, |input| Ok(constraint::derive_type_constraint(input)))
}

/// Defines an attribute constraint, on `struct Name(Base);` or a unit struct, through `#[constraint(..)]`.
///
/// It reads, stores and spells values as its base does.
///
/// | Option | Meaning |
/// |---|---|
/// | `summary = ".."` | What follows "failed to satisfy constraint:" in a diagnostic. |
/// | `check = ..` | A `fn(Value) -> bool` that a value must pass as well. |
/// | `one_of = [..]` | The only strings that it accepts. |
/// | `parse`, `print` | Its own syntax: a `fn(&mut Parser) -> Result<Attribute>` and a `fn(&mut Printer, Attribute)`. |
#[proc_macro_derive(AttrConstraint, attributes(constraint))]
pub fn derive_attr_constraint(input: TokenStream) -> TokenStream {
    derive(input, |input| Ok(constraint::derive_attr_constraint(input)))
}

/// Defines rewrite patterns as trees of ops: `fn name(ir) { SomeOp { field: tree, .. } if guard => replacement, .. }`.
///
/// Each becomes a function to pass to `Patterns::add`. Its arms are tried in order, and all have the same root op.
/// `ir` is the name by which guards read the IR, and replacements reach the rewriter.
///
/// | Tree | Matches |
/// |---|---|
/// | `x`, `x @ tree` | Anything, and names it. A name that recurs must stand for the same thing each time. |
/// | `SomeOp { field: tree }` | An operand that such an op defines. Any accessor may stand for a field. |
/// | `const x`, `const IntegerAttr(x)` | A constant operand, and names its attribute, which may have to be of a kind. |
/// | `const 0`, `const -1.0`, `const true` | That constant, or a splat of it. |
/// | `Some(tree)`, `[tree, tree, ..]` | An optional or a variadic field. |
/// | any other Rust pattern | What it does in Rust, as `Predicate::Eq \| Predicate::Ne` for an attribute. |
///
/// A guard may bind more names with `let`. The replacement is any expression that `Rewriter::replace` takes. In it,
/// `SomeOp::build(..)` may stand wherever another `build` call or a list needs a value.
///
/// `#[pattern(benefit = 3, label = "..")]` overrides the defaults: the number of ops in the tree, and the name.
#[proc_macro]
pub fn pattern(input: TokenStream) -> TokenStream {
    pattern::expand(input.into()).into()
}

fn derive(input: TokenStream, expand: fn(&syn::DeriveInput) -> syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    let input = syn::parse(input).and_then(support::without_self);
    input.and_then(|input| expand(&input)).unwrap_or_else(syn::Error::into_compile_error).into()
}
