//! The description of a run-time type or attribute.

use std::fmt;
use std::sync::Arc;

use super::Matcher;
use crate::interface::Model;
use crate::syntax::{Parser, Printer};
use crate::{Attribute, Location, Result, Type};

/// A type or attribute that is yet to be loaded.
///
/// Once loaded, [`Context::type_def`](crate::Context::type_def) finds it and [`Type::parametric`] makes an instance, and
/// likewise for attributes. An instance holds one attribute for each parameter, and so do the slices that the closures
/// here get and give. An optional parameter is held as an array of no or one element.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParametricSpec {
    /// The name after the dialect's.
    pub name: String,
    /// Its documentation, in Markdown.
    pub docs: String,
    /// What diagnostics say that an instance is, if not its name.
    pub summary: Option<String>,
    /// The location of errors in the definition.
    pub location: Location,
    /// Its parameters.
    pub params: Vec<ParamSpec>,
    /// Whether the last parameter is the attribute's own type.
    pub has_self_type: bool,
    /// The syntax after the name. By default, that is any parameters in angle brackets: `!live.pair<i32, 4>`.
    pub format: Option<String>,
    /// Its interfaces, each made with [`Model::new`].
    pub models: Vec<Model>,
    pub(super) hooks: Hooks,
}

/// One parameter of a [`ParametricSpec`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParamSpec {
    /// The name in formats.
    pub name: String,
    /// Its documentation, in Markdown.
    pub docs: String,
    /// What it may be. A compiled constraint also gives the syntax in formats.
    pub matcher: Matcher,
    /// Whether it may have no value.
    pub is_optional: bool,
    /// Its value if the text has none.
    pub default: Option<Attribute>,
}

impl ParamSpec {
    /// A required parameter.
    pub fn new(name: &str, matcher: Matcher) -> Self {
        Self { name: name.into(), docs: String::new(), matcher, is_optional: false, default: None }
    }
}

type OnInstance<R> = Arc<dyn Fn(&[Attribute]) -> R + Send + Sync>;
type Parse = Arc<dyn Fn(&mut Parser<'_>, Option<Type>) -> Result<Vec<Attribute>> + Send + Sync>;
type Print = Arc<dyn Fn(&mut Printer, &[Attribute]) + Send + Sync>;
type ParsePart = Arc<dyn Fn(&mut Parser<'_>, &[Attribute]) -> Result<Vec<Attribute>> + Send + Sync>;
type PrintPart = Arc<dyn Fn(&mut Printer, &[Attribute], &[Attribute]) + Send + Sync>;

#[derive(Clone, Default)]
pub(super) struct Hooks {
    pub(super) verify: Option<OnInstance<Result<(), String>>>,
    pub(super) alias: Option<OnInstance<Option<String>>>,
    pub(super) normalize: Option<OnInstance<Option<Attribute>>>,
    pub(super) syntax: Option<(Parse, Print)>,
    pub(super) directives: Vec<(String, ParsePart, PrintPart)>,
}

impl fmt::Debug for Hooks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hooks").finish_non_exhaustive()
    }
}

impl ParametricSpec {
    /// A type or attribute without parameters.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            docs: String::new(),
            summary: None,
            location: Location::UNKNOWN,
            params: Vec::new(),
            has_self_type: false,
            format: None,
            models: Vec::new(),
            hooks: Hooks::default(),
        }
    }

    /// Adds a required parameter.
    #[must_use]
    pub fn param(self, name: &str, matcher: Matcher) -> Self {
        self.with_param(ParamSpec::new(name, matcher))
    }

    /// Adds a parameter that may have no value.
    #[must_use]
    pub fn optional_param(self, name: &str, matcher: Matcher) -> Self {
        self.with_param(ParamSpec { is_optional: true, ..ParamSpec::new(name, matcher) })
    }

    /// Adds any parameter.
    #[must_use]
    pub fn with_param(mut self, param: ParamSpec) -> Self {
        self.params.push(param);
        self
    }

    /// Sets the syntax.
    #[must_use]
    pub fn with_format(mut self, format: &str) -> Self {
        self.format = Some(format.into());
        self
    }

    /// Says what `custom<name>` stands for in the format.
    ///
    /// `parse` gets the constants and the arguments in `ref(..)`, and gives the other arguments. `print` gets those, and
    /// then the former.
    #[must_use]
    pub fn directive(
        mut self,
        name: &str,
        parse: impl Fn(&mut Parser<'_>, &[Attribute]) -> Result<Vec<Attribute>> + Send + Sync + 'static,
        print: impl Fn(&mut Printer, &[Attribute], &[Attribute]) + Send + Sync + 'static,
    ) -> Self {
        self.hooks.directives.push((name.into(), Arc::new(parse), Arc::new(print)));
        self
    }

    /// Reads and writes the text after the name by hand, in place of a format. `parse` gets an attribute's type, if that
    /// is known.
    #[must_use]
    pub fn syntax(
        mut self,
        parse: impl Fn(&mut Parser<'_>, Option<Type>) -> Result<Vec<Attribute>> + Send + Sync + 'static,
        print: impl Fn(&mut Printer, &[Attribute]) + Send + Sync + 'static,
    ) -> Self {
        self.hooks.syntax = Some((Arc::new(parse), Arc::new(print)));
        self
    }

    /// Checks an instance whose parameters meet their matchers.
    #[must_use]
    pub fn verify(mut self, hook: impl Fn(&[Attribute]) -> Result<(), String> + Send + Sync + 'static) -> Self {
        self.hooks.verify = Some(Arc::new(hook));
        self
    }

    /// Suggests a name under which an instance is defined at the top of the file.
    #[must_use]
    pub fn alias(mut self, hook: impl Fn(&[Attribute]) -> Option<String> + Send + Sync + 'static) -> Self {
        self.hooks.alias = Some(Arc::new(hook));
        self
    }

    /// Gives what to use in place of a valid instance, if anything. A type goes as the attribute that holds it.
    #[must_use]
    pub fn normalize(mut self, hook: impl Fn(&[Attribute]) -> Option<Attribute> + Send + Sync + 'static) -> Self {
        self.hooks.normalize = Some(Arc::new(hook));
        self
    }
}
