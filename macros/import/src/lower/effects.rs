//! Effects and speculatability. Where C++ decides them, they stay unknown, and every pass leaves the op alone.

use opdef::definition::Kind;

use super::Lowering;
use super::ops::Op;
use super::traits::{Trait, cpp_name};
use crate::rust::{self, Type, names};
use crate::source::cpp;
use crate::source::records::Record;

const INTERFACE: &str = "MemoryEffectOpInterface";
const RECURSIVE: &str = "HasRecursiveMemoryEffects";
const CONDITIONAL: &str = "ConditionallySpeculatable";
const ALWAYS: &str = "AlwaysSpeculatableImplTrait";
const RECURSIVELY: &str = "RecursivelySpeculatableImplTrait";

const KINDS: [(&str, &str); 4] = [
    ("MemoryEffects::Allocate", "MemAlloc"),
    ("MemoryEffects::Free", "MemFree"),
    ("MemoryEffects::Read", "MemRead"),
    ("MemoryEffects::Write", "MemWrite"),
];

/// The traits that stand for two others.
const SHORTHANDS: [(&str, [&str; 2]); 2] = [
    ("Pure", ["NoMemoryEffect", "AlwaysSpeculatable"]),
    ("RecursivelyPure", ["RecursiveMemoryEffects", "RecursivelySpeculatable"]),
];

pub(super) fn is_effect(record: Record<'_>) -> bool {
    [INTERFACE, RECURSIVE, CONDITIONAL, ALWAYS, RECURSIVELY].contains(&cpp_name(record).as_str())
}

impl Op<'_> {
    fn prepend_traits(&mut self, names: Vec<&str>) {
        self.traits.splice(..0, names.into_iter().filter_map(Trait::standard));
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn add_effects(&mut self, op: &mut Op<'a>) {
        let declared = op.record.traits();
        let named = |name: &'static str| declared.iter().copied().filter(move |&it| cpp_name(it) == name);
        let has = |name| named(name).next().is_some();
        let has_regions = op.has(Kind::Region);
        let mut plain = Vec::new();

        let is_written = self.implements(op, "MemoryEffects");
        let is_cpp = named(INTERFACE).any(|it| !it.is("SideEffectsTraitBase"));
        let listed = self.listed_effects(op, named(INTERFACE));
        let mut is_weakened = false;
        let mut is_contradictory = false;
        match listed.filter(|_| !is_cpp && !is_written) {
            None if is_written => plain.extend((has(RECURSIVE) && has_regions).then_some("RecursiveMemoryEffects")),
            None => {
                let remedy = format!("implement `MemoryEffects` for `{}`", op.name);
                self.report_op(op, "has unknown effects, as they are C++", remedy);
            }
            Some(effects) => {
                let is_declared = has(INTERFACE) || !effects.is_empty();
                is_contradictory = !effects.is_empty() && named(INTERFACE).any(|it| it.name == "NoMemoryEffect");
                is_weakened = has_regions && is_declared && !has(RECURSIVE);
                if has_regions && (is_declared || has(RECURSIVE)) {
                    plain.push("RecursiveMemoryEffects");
                } else if is_declared && effects.is_empty() {
                    plain.push("NoMemoryEffect");
                }
                effects.into_iter().for_each(|effect| op.add_trait(Trait::unchecked(effect)));
            }
        }
        if is_weakened {
            let stand_in = "counts the ops in its regions too, whose effects its own list would hide";
            let remedy =
                format!("if the list covers them, implement `MemoryEffects` for `{}`, and import again", op.name);
            self.report_op(op, stand_in, remedy);
        }

        if is_contradictory {
            let stand_in = "has its listed effects and is not speculatable, although it says that it has no effects";
            self.report_op(op, stand_in, "mend the `.td` file");
            return op.prepend_traits(plain);
        }

        let is_overridden = named(CONDITIONAL).any(|it| it.is("DeclareInterfaceMethods"));
        if is_overridden || self.implements(op, CONDITIONAL) || !(has(ALWAYS) || has(RECURSIVELY)) {
            op.hooks.extend(has(CONDITIONAL).then_some(CONDITIONAL));
        } else if has_regions && (has(RECURSIVELY) || is_weakened) {
            plain.push("RecursivelySpeculatable");
        } else {
            plain.push("AlwaysSpeculatable");
        }
        if let Some((shorthand, _)) = SHORTHANDS.into_iter().find(|(_, parts)| plain == parts) {
            plain = vec![shorthand];
        }
        op.prepend_traits(plain);
    }

    /// The traits for the effects of the op and its fields, unless one is of a kind that opdef lacks.
    fn listed_effects(&mut self, op: &Op<'a>, lists: impl Iterator<Item = Record<'a>>) -> Option<Vec<Type>> {
        let own = lists.flat_map(|list| list.list("effects")).map(|effect| (effect, None));
        let on_fields = op.fields.iter().flat_map(|field| field.effects.iter().map(|&it| (it, Some(&field.ident))));
        own.chain(on_fields).map(|(effect, target)| self.effect(effect, target.map(|it| names::raw(it)))).collect()
    }

    fn effect(&mut self, effect: Record<'a>, target: Option<String>) -> Option<Type> {
        let name = super::standard::find(&KINDS, &cpp::normalize(effect.text("effect")))?;
        let extent = if effect.bit("effectOnFullRegion") { "FullEffect" } else { "PartialEffect" };
        let stage = u32::try_from(effect.integer("stage")).ok()?;
        let given =
            [target.unwrap_or("()".into()), self.resource(effect.text("resource")), stage.to_string(), extent.into()];
        let defaults = ["()", "DefaultResource", "0", "PartialEffect"];
        let count = given.iter().zip(defaults).rposition(|(own, default)| own != default).map_or(0, |last| last + 1);
        let mut arguments: Vec<_> = given[..count].iter().map(Type::plain).collect();
        if count > 2 && given[1] == defaults[1] {
            arguments.remove(1);
            return Some(Type::generic(format!("{name}At"), arguments));
        }
        Some(Type::generic(name, arguments))
    }

    fn resource(&mut self, class: &str) -> String {
        let class = cpp::normalize(class);
        if let Some(name @ ("DefaultResource" | "AutomaticAllocationScopeResource")) =
            class.strip_prefix("SideEffects::")
        {
            return name.into();
        }
        let title = cpp::unqualified(&class);
        let constant = rust::constant("DEF: &'static ResourceDef", &format!("&ResourceDef::new({title:?})"));
        let constant = rust::indented(&constant);
        let define = |name: &str| format!("pub struct {name};\n\nimpl Resource for {name} {{\n{constant}}}\n");
        self.module().helper(&names::camel(title), define)
    }
}
