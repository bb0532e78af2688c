//! Writes ops, with a family for what the ops of one TableGen class have in common.

use std::collections::HashMap;

use opdef::definition::Kind;

use super::Lowering;
use super::module::Section;
use super::ops::Op;
use crate::rust;

/// The kinds of field whose order among each other counts.
const GROUPS: [&[Kind]; 4] = [&[Kind::Operand, Kind::Attr], &[Kind::Result], &[Kind::Region], &[Kind::Successor]];

/// What an op or a family declares, as source.
#[derive(Clone, Default)]
struct Parts {
    traits: Vec<String>,
    format: Option<String>,
    /// For each of the [`GROUPS`].
    fields: [Vec<String>; 4],
}

impl Parts {
    fn of(op: &Op<'_>) -> Self {
        let fields = GROUPS.map(|kinds| {
            op.fields.iter().filter(|field| kinds.contains(&field.kind)).map(|field| field.source(&op.fields)).collect()
        });
        Self { traits: op.traits.iter().map(|it| it.rust.to_string()).collect(), format: op.format.clone(), fields }
    }

    /// What both declare. A family's fields come first, so only the start of each group can be shared.
    fn common(mut self, other: Self) -> Self {
        self.traits.retain(|it| other.traits.contains(it));
        self.format.take_if(|format| other.format.as_ref() != Some(format));
        for (own, others) in self.fields.iter_mut().zip(other.fields) {
            own.truncate(own.iter().zip(others).take_while(|(a, b)| *a == b).count());
        }
        self
    }

    fn without(mut self, family: &Self) -> Self {
        self.traits.retain(|it| !family.traits.contains(it));
        self.format.take_if(|_| family.format.is_some());
        for (own, shared) in self.fields.iter_mut().zip(&family.fields) {
            own.drain(..shared.len());
        }
        self
    }

    fn len(&self) -> usize {
        self.traits.len() + self.format.iter().len() + self.fields.iter().map(Vec::len).sum::<usize>()
    }

    fn options(&self) -> impl Iterator<Item = String> {
        let format = self.format.as_ref().map(|format| rust::text_option("format", format));
        rust::list_option("traits", &self.traits).into_iter().chain(format)
    }

    fn body(&self, header: &str) -> String {
        rust::structure(header, &self.fields.concat().concat())
    }
}

fn class<'a>(op: &Op<'a>) -> &'a str {
    op.record.classes().rfind(|class| !matches!(*class, "Arguments" | "Results")).unwrap_or_default()
}

/// What the `members` share, if a family would make them shorter.
fn shared(members: &[&Op<'_>]) -> Option<Parts> {
    let common = members.iter().map(|op| Parts::of(op)).reduce(Parts::common)?;
    (members.len() > 1 && common.len() > 2).then_some(common)
}

impl<'a> Lowering<'a> {
    pub(super) fn write_ops(&mut self, ops: &[Op<'a>]) {
        let mut families: HashMap<&str, Option<(String, Parts)>> = HashMap::new();
        for op in ops {
            let family = families.entry(class(op)).or_insert_with(|| {
                let parts = shared(&ops.iter().filter(|other| class(other) == class(op)).collect::<Vec<_>>())?;
                Some((self.write_family(class(op), &parts), parts))
            });
            let mut parts = Parts::of(op);
            let mut options: Vec<_> = op.name_option().into_iter().collect();
            if let Some((name, shared)) = family {
                options.push(format!("extends = {name}"));
                parts = parts.without(shared);
            }
            options.extend(parts.options());
            options.extend(op.result_name().map(|name| format!("result_name = {name:?}")));
            options.extend(op.default_dialect().map(|name| format!("default_dialect = {name:?}")));
            let body = parts.body(&format!("pub struct {}", op.name));
            self.module().push(Section::Ops, op.docs() + &rust::attribute("", "op", &options) + &body);
            for text in &op.impls {
                self.module().push(Section::Ops, text.clone());
            }
        }
    }

    fn write_family(&mut self, class: &str, parts: &Parts) -> String {
        let module = self.module();
        let short = module.short_name(class);
        let stem = short.trim_end_matches("Base").trim_end_matches("Op");
        let name = module.claim(&format!("{stem}Family"));
        let options: Vec<_> = parts.options().collect();
        module.push(Section::Ops, rust::attribute("", "op_family", &options) + &parts.body(&format!("struct {name}")));
        name
    }
}
