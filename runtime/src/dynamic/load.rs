//! Checks run-time dialects as a whole, and only then registers them.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::traits::unknown;
use super::{DialectSpec, Matcher, MatcherKind, ParametricSpec, base, leak, op, parametric};
use crate::definition::{DialectDef, OpShape, OpTrait};
use crate::traits::Terminator;
use crate::{Context, Diagnostic, Location, OpName, Result};

/// The descriptions of the dialects that were loaded.
#[derive(Default)]
struct Loaded(Vec<&'static DialectSpec>);

/// What the traits of one op need to know of another, which may not be defined yet.
#[derive(Clone, Copy)]
pub(super) struct OpRef {
    pub(super) shape: &'static OpShape,
    pub(super) is_terminator: bool,
    pub(super) name: &'static (dyn Fn() -> OpName + Sync),
}

/// The names that a dialect's definitions can use.
pub(super) struct Scope<'a> {
    context: &'a Context,
    dialect: &'static str,
    /// Those of the dialects that are being loaded.
    ops: &'a BTreeMap<String, (OpRef, &'static OnceLock<OpName>)>,
    bases: &'a FxHashSet<String>,
}

impl Scope<'_> {
    pub(super) fn op(&self, name: &str) -> Result<OpRef, String> {
        if let Some(&(own, _)) = self.ops.get(&format!("{}.{name}", self.dialect)).or_else(|| self.ops.get(name)) {
            return Ok(own);
        }
        let known = self.ops.keys().map(String::as_str).chain(self.context.ops().map(|op| -> &str { op.as_str() }));
        let op = self.context.find_op(name).ok_or_else(|| unknown("op", name, known))?;
        Ok(OpRef { shape: &op.def().shape, is_terminator: op.has_trait::<Terminator>(), name: leak(move || op) })
    }

    fn check_matcher(&self, matcher: &Matcher) -> Result<(), String> {
        if matcher.is_too_large() {
            return Err(format!("a constraint has more than the limit of {} parts", Matcher::MAX_SIZE));
        }
        matcher.walk().try_for_each(|matcher| match matcher.kind() {
            MatcherKind::Base(name) | MatcherKind::Parametric(name, _)
                if !self.bases.contains(name) && !base::exists(self.context, name) =>
            {
                Err(format!(
                    "no registered {} with name {name}",
                    if name.starts_with('!') { "type" } else { "attribute" }
                ))
            }
            _ => Ok(()),
        })
    }
}

fn located(location: Location, dialect: &str, name: &str) -> impl Fn(String) -> Diagnostic {
    move |message| Diagnostic::error(location, format_args!("in the definition of '{dialect}.{name}': {message}"))
}

fn is_name(name: &str, extra: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_$".contains(c) || extra.contains(c))
}

impl Context {
    /// Adds a dialect that is defined at run time.
    ///
    /// # Errors
    ///
    /// If its name is taken, or a definition breaks a rule that would stop a compiled one. The context then stays
    /// as it was.
    pub fn load(&mut self, dialect: DialectSpec) -> Result<()> {
        self.load_all(vec![dialect])
    }

    /// Adds dialects that may refer to each other: all of them, or none.
    ///
    /// # Errors
    ///
    /// As for [`Context::load`].
    pub fn load_all(&mut self, dialects: Vec<DialectSpec>) -> Result<()> {
        let specs = &*dialects.leak();
        for (spec, def) in specs.iter().zip(self.define(specs)?) {
            self.register_def(def)?;
            self.extension_mut::<Loaded>().0.push(spec);
        }
        Ok(())
    }

    /// Checks a dialect as [`Context::load`] does, but does not add it.
    ///
    /// # Errors
    ///
    /// As for [`Context::load`].
    pub fn check(&self, dialect: DialectSpec) -> Result<()> {
        self.define(vec![dialect].leak()).map(drop)
    }

    /// The description of the dialect called `name`, if that was defined at run time.
    pub fn dialect_spec(&self, name: &str) -> Option<&'static DialectSpec> {
        self.extension::<Loaded>()?.0.iter().copied().find(|spec| spec.name == name)
    }

    fn define(&self, specs: &'static [DialectSpec]) -> Result<Vec<&'static DialectDef>> {
        let (mut ops, mut bases, mut dialects) = (BTreeMap::new(), FxHashSet::default(), FxHashSet::default());
        for DialectSpec { name: dialect, location, ops: own_ops, types, attrs, .. } in specs {
            if !is_name(dialect, "") || dialect.starts_with(|c: char| c.is_ascii_digit()) {
                return Err(Diagnostic::error(*location, format_args!("invalid dialect name '{dialect}'")));
            }
            if self.has_dialect(dialect) || !dialects.insert(dialect) {
                return Err(Diagnostic::error(*location, format_args!("the dialect '{dialect}' is already loaded")));
            }
            let named = |name: &str, is_new| match (is_name(name, "."), is_new) {
                (false, _) => Err("a name is made of ASCII letters, digits, `_`, `.` and `$`".to_owned()),
                (_, false) => Err(format!("two definitions are called `{dialect}.{name}`; give one another name")),
                _ => Ok(()),
            };
            for (sigil, spec) in types.iter().map(|ty| ('!', ty)).chain(attrs.iter().map(|attr| ('#', attr))) {
                let is_new = bases.insert(format!("{sigil}{dialect}.{}", spec.name));
                named(&spec.name, is_new).map_err(located(spec.location, dialect, &spec.name))?;
            }
            for spec in own_ops {
                let (error, slot) = (located(spec.location, dialect, &spec.name), leak(OnceLock::new()));
                let op = OpRef {
                    shape: op::shape(dialect, spec).map_err(&error)?,
                    is_terminator: spec.traits.iter().any(|op_trait| op_trait.implies(Terminator::ID)),
                    name: leak(|| *slot.get().expect("every op is defined before one is used")),
                };
                named(&spec.name, ops.insert(op.shape.to_string(), (op, slot)).is_none()).map_err(error)?;
            }
        }
        let scope = |dialect| Scope { context: self, dialect, ops: &ops, bases: &bases };
        specs.iter().map(|spec| define_dialect(spec, &scope(&spec.name))).collect()
    }
}

fn define_dialect(dialect: &'static DialectSpec, scope: &Scope<'_>) -> Result<&'static DialectDef> {
    let parametrics = |specs: &'static [ParametricSpec]| {
        let defs = specs.iter().map(|spec| {
            let checked = spec.params.iter().try_for_each(|(_, matcher)| scope.check_matcher(matcher));
            checked.map_err(located(spec.location, &dialect.name, &spec.name))?;
            Ok(parametric::define(&dialect.name, spec))
        });
        defs.collect::<Result<Vec<_>>>().map(|defs| &*defs.leak())
    };
    let (types, attrs) = (parametrics(&dialect.types)?, parametrics(&dialect.attrs)?);
    let ops = dialect.ops.iter().map(|spec| {
        let error = located(spec.location, &dialect.name, &spec.name);
        let mut matchers =
            spec.fields.iter().flat_map(|field| field.arguments.iter().flatten().chain([&field.matcher]));
        matchers.try_for_each(|matcher| scope.check_matcher(matcher)).map_err(&error)?;
        let (op, slot) = scope.ops[&format!("{}.{}", dialect.name, spec.name)];
        op::define(spec, op.shape, scope).map(|name| *slot.get_or_init(|| name)).map_err(error)
    });
    let ops = ops.collect::<Result<Vec<_>>>()?.leak();
    Ok(leak(DialectDef::new(&dialect.name, &dialect.docs, ops, types, attrs, false, &dialect.models, &[], None)))
}
