//! The pass that finds a script and runs it.

use opdef::prelude::*;

use crate::attr_names::TARGET_TAG;
use crate::library::preloaded;
use crate::ops::NamedSequenceOp;
use crate::{Entity, Failure, State, merge_symbols};

/// Runs a named sequence, from the IR or from the preloaded libraries, on the IR.
#[derive(Debug, Pass)]
#[pass(name = "transform-interpreter")]
#[non_exhaustive]
pub struct Interpret {
    /// The name of the sequence to run.
    #[pass(default = "__transform_main")]
    pub entry_point: String,
    /// Take the op whose `transform.target_tag` has this value as the root of the payload.
    pub debug_payload_root_tag: String,
    /// What each argument after the first receives: `name` for all ops of that name, `^name` for their results,
    /// or `#1;2` for integers.
    pub debug_bind_trailing_args: Vec<String>,
    /// Do not check for uses of invalid handles. Erased ops still drop out of handles.
    pub disable_expensive_checks: bool,
}

impl Run for Interpret {
    fn run(&self, ir: &mut Ir, anchor: Op) -> Result<()> {
        let root = self.payload_root(ir, anchor)?;
        let library = preloaded(ir);
        let script = self.script_in(ir, anchor).or_else(|| self.script_in(ir, library?)).ok_or_else(|| {
            anchor
                .plain_error(ir, format_args!("could not find a nested named sequence with name: {}", self.entry_point))
        })?;
        let arguments = self.debug_bind_trailing_args.iter().map(|text| trailing_argument(ir, root, text));
        let mut state = State::new(root, arguments.collect::<Result<_>>()?, !self.disable_expensive_checks);

        let script = match (library, script.parent(ir)) {
            (Some(library), Some(table)) if !library.contains(ir, script) => {
                merge_symbols(ir, table, library)
                    .map_err(|error| error.followed_by(root.plain_error(ir, "failed to merge symbols")))?;
                // A declaration has given way to its definition.
                if script.is_erased(ir) { self.script_in(ir, table).unwrap_or(script) } else { script }
            }
            _ => script,
        };
        // What the payload guarantees is checked again after every script, whatever that has done.
        ir.mark_changed();
        state.apply(ir, script).map_err(Failure::into_diagnostic)
    }
}

impl Interpret {
    /// A sequence directly in `scope` comes before one that is nested deeper.
    fn script_in(&self, ir: &Ir, scope: Op) -> Option<Op> {
        let is_entry = |op: &Op| op.cast::<NamedSequenceOp>(ir).is_some_and(|it| it.sym_name(ir) == *self.entry_point);
        scope.children(ir).find(is_entry).or_else(|| scope.walk(ir).find(is_entry))
    }

    fn payload_root(&self, ir: &Ir, anchor: Op) -> Result<Op> {
        let tag = &self.debug_payload_root_tag;
        if tag.is_empty() {
            return Ok(anchor);
        }
        let wanted = Attribute::string(tag.as_str());
        let mut tagged = anchor.walk_post_order(ir).filter(|op| op.attr(ir, TARGET_TAG) == Some(wanted));
        match (tagged.next(), tagged.next()) {
            (Some(root), None) => Ok(root),
            (Some(first), Some(second)) => {
                let error = second.plain_error(ir, format_args!("repeated operation with the target tag '{tag}'"));
                Err(error.note(first.location(ir), "previously seen operation"))
            }
            (None, _) => Err(anchor
                .plain_error(ir, format_args!("could not find the operation with {TARGET_TAG}=\"{tag}\" attribute"))),
        }
    }
}

fn trailing_argument(ir: &Ir, root: Op, text: &str) -> Result<Vec<Entity>> {
    if let Some(numbers) = text.strip_prefix('#') {
        let parse = |number: &str| match number.parse() {
            Ok(number) => Ok(Attribute::integer(Type::I64, number).into()),
            Err(_) => Err(root.plain_error(ir, format_args!("couldn't parse integer pass argument {text}"))),
        };
        return numbers.split(';').map(parse).collect();
    }
    let name = text.strip_prefix('^').unwrap_or(text);
    let ops = root.walk_post_order(ir).filter(|op| op.name(ir).as_str() == name);
    Ok(match text.starts_with('^') {
        true => ops.flat_map(|op| op.results(ir)).map(|&result| result.into()).collect(),
        false => ops.map(Entity::from).collect(),
    })
}
