//! The checks of one op, which are put in order once for each kind of op.

use std::sync::atomic::{AtomicU64, Ordering};

use super::counts::Counts;
use super::fields::Fields;
use super::{elements, quoted};
use crate::definition::hooks::Inference;
use crate::definition::{OpTrait, TraitDef, Verifier};
use crate::interface::{InterfaceDef, Model};
use crate::interfaces::VerifyAttrs;
use crate::traits::SameOperandsAndResultType;
use crate::traits::{Elementwise, Terminator};
use crate::{Ir, Op, OpName, Result, Type, ensure};

/// Everything that is asked of the ops with one name.
pub(crate) struct Checks {
    /// The id of the latest context that was found to have the op, which spares most ops a lookup.
    known_to: AtomicU64,
    counts: Counts,
    structural: Vec<&'static Verifier>,
    fields: Fields,
    before_regions: Vec<&'static Verifier>,
    after_regions: Vec<&'static Verifier>,
}

/// When the `verify` of a trait runs.
#[derive(PartialEq)]
enum Stage {
    BeforeFields,
    /// For traits that relate fields, which ODS checks ahead of the regions' constraints.
    AfterTypes,
    BeforeInterfaces,
    /// For what MLIR's dialects list last. The more specific complaint of an interface then comes first.
    AfterInterfaces,
}

impl Stage {
    fn of(def: &TraitDef) -> Self {
        if def.is_structural {
            Self::BeforeFields
        } else if def.args().any(|arg| arg.field().is_some()) {
            Self::AfterTypes
        } else if def.id == Elementwise::ID {
            Self::AfterInterfaces
        } else {
            Self::BeforeInterfaces
        }
    }
}

impl Checks {
    #[inline]
    fn of(name: OpName) -> &'static Self {
        name.layout().checks.get_or_init(|| Self::new(name))
    }

    fn verify_registered(&self, ir: &Ir, op: Op) -> Result<()> {
        let name = op.name(ir);
        if ir.context().find_op(name.as_str()) != Some(name) {
            return Err(op.error(ir, format_args!("cannot be used: {}", elements::not_registered(name.dialect()))));
        }
        self.known_to.store(ir.context().id(), Ordering::Relaxed);
        Ok(())
    }

    fn new(name: OpName) -> Self {
        let traits =
            |stage| name.traits().iter().filter(move |def| Stage::of(def) == stage).filter_map(|def| def.verify);
        let interfaces = || name.models().iter().map(|model| model.interface);
        let hooks = &name.def().hooks;
        let fields = Fields::new(name);

        let mut before_regions: Vec<_> = traits(Stage::AfterTypes).collect();
        before_regions.extend(fields.region_check(name));
        before_regions.extend(traits(Stage::BeforeInterfaces));
        before_regions.extend(interfaces().filter_map(|def| def.verify));
        before_regions.extend(traits(Stage::AfterInterfaces));
        if name.has_trait::<Terminator>() {
            before_regions.push(&verify_is_last as &Verifier);
        }
        before_regions.extend(hooks.verify);

        let mut after_regions: Vec<_> = name.traits().iter().filter_map(|def| def.verify_regions).collect();
        after_regions.extend(interfaces().filter_map(|def| def.verify_regions));
        let infers = hooks.inference.is_some() || name.has_trait::<SameOperandsAndResultType>();
        if infers {
            after_regions.push(&verify_inferred_types as &Verifier);
        }
        after_regions.extend(hooks.verify_regions);

        let structural = traits(Stage::BeforeFields).collect();
        Self {
            known_to: AtomicU64::new(u64::MAX),
            counts: Counts::new(name),
            structural,
            fields,
            before_regions,
            after_regions,
        }
    }
}

#[inline]
fn run(checks: &[&Verifier], ir: &Ir, op: Op) -> Result<()> {
    checks.iter().try_for_each(|check| check(ir, op))
}

/// Checks what can be checked without trusting the ops inside `op`.
#[inline]
pub(super) fn before_regions(ir: &Ir, op: Op) -> Result<()> {
    elements::verify(ir, op)?;
    if !op.discardable_attrs(ir).is_empty() {
        verify_dialect_attrs(ir, op)?;
    }
    let name = op.name(ir);
    if name.is_registered() {
        let checks = Checks::of(name);
        if checks.known_to.load(Ordering::Relaxed) != ir.context().id() {
            checks.verify_registered(ir, op)?;
        }
        checks.counts.verify(ir, op)?;
        run(&checks.structural, ir, op)?;
        checks.fields.verify(ir, op)?;
        run(&checks.before_regions, ir, op)?;
    }
    attached(ir, name).filter_map(|def| def.verify).try_for_each(|check| check(ir, op))
}

/// Checks the rest, once the ops inside `op` are valid.
#[inline]
pub(super) fn after_regions(ir: &Ir, op: Op) -> Result<()> {
    let name = op.name(ir);
    if name.is_registered() {
        run(&Checks::of(name).after_regions, ir, op)?;
    } else {
        verify_unregistered(ir, op)?;
    }
    attached(ir, name).filter_map(|def| def.verify_regions).try_for_each(|check| check(ir, op))
}

/// The interfaces that the context adds. They are not among the [`Checks`], which all contexts share.
#[inline]
fn attached(ir: &Ir, name: OpName) -> impl Iterator<Item = &'static InterfaceDef> {
    ir.context().attached_models(name).iter().map(Model::interface)
}

fn verify_dialect_attrs(ir: &Ir, op: Op) -> Result<()> {
    for (name, value) in op.discardable_attrs(ir) {
        ensure!(!name.is_empty(), op, ir, "has an attribute whose name is empty");
        let prefix = name.split_once('.').map(|(prefix, _)| prefix);
        if let Some(dialect) = prefix.and_then(|prefix| ir.context().dialect_interface::<dyn VerifyAttrs>(prefix)) {
            dialect.verify_op_attr(ir, op, name, value)?;
        }
    }
    Ok(())
}

fn verify_unregistered(ir: &Ir, op: Op) -> Result<()> {
    let name = op.name(ir);
    let context = ir.context();
    if context.dialect_interface::<dyn crate::interfaces::AllowsUnknownOps>(name.dialect()).is_some() {
        return Ok(());
    }
    if context.has_dialect(name.dialect()) {
        let dialect = name.dialect();
        let message = format!(
            "unregistered operation '{name}' found in dialect ('{dialect}') that does not allow unknown operations"
        );
        return Err(op.plain_error(ir, message));
    }
    if !context.allows_unregistered_dialects() {
        let message = "created with unregistered dialect. If this is intended, please call allowUnregisteredDialects() \
                       on the MLIRContext, or use -allow-unregistered-dialect with the MLIR opt tool used";
        return Err(op.error(ir, message));
    }
    Ok(())
}

fn verify_is_last(ir: &Ir, op: Op) -> Result<()> {
    if op.block(ir).is_none() || op.next(ir).is_some() {
        return Err(op.error(ir, "must be the last operation in the parent block"));
    }
    Ok(())
}

fn verify_inferred_types(ir: &Ir, op: Op) -> Result<()> {
    let actual = || op.result_types(ir).collect::<smallvec::SmallVec<[Type; 4]>>();
    let mismatch = |inferred: &[Type]| {
        let inferred = quoted(inferred.iter().copied());
        let actual = quoted(actual());
        op.error(ir, format!("inferred type(s) {inferred} are incompatible with return type(s) of operation {actual}"))
    };
    let cause = match op.name(ir).def().hooks.inference {
        Some(Inference { infer, accepts }) => match infer(ir, op) {
            Ok(inferred) if accepts(&inferred, &actual()) => return Ok(()),
            Ok(inferred) => mismatch(&inferred),
            Err(error) => error.or_at(op.location(ir)),
        },
        // `SameOperandsAndResultType` lets shapes differ, but the results are inferred from the first operand.
        None => match op.operand_types(ir).next() {
            Some(first) if op.result_types(ir).any(|ty| ty != first) => mismatch(&vec![first; op.results(ir).len()]),
            _ => return Ok(()),
        },
    };
    let failure = op.error(ir, "failed to infer returned types");
    Err(if cause == failure { cause } else { cause.followed_by(failure) })
}
