//! The checks of one op, which are put in order once for each kind of op.
//!
//! Most checks look only at an op's signature: its name, attributes and types. Each thread remembers the signatures
//! that have passed, and runs only the other checks on the next op that has one of them.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering};

use super::counts::Counts;
use super::fields::Fields;
use super::{elements, quoted};
use crate::definition::hooks::Inference;
use crate::definition::{OpTrait, TraitDef, Verifier};
use crate::interface::{InterfaceDef, Model};
use crate::interfaces::VerifyAttrs;
use crate::ir::{OpView, SIGNATURE_WORDS};
use crate::traits::{Elementwise, SameOperandsAndResultType, Terminator, verifies_only_types};
use crate::values::memo::{Memo, Ticket};
use crate::{Ir, Op, OpName, Result, Type, ensure};

thread_local! {
    static VALID_SIGNATURES: RefCell<Memo<(), SIGNATURE_WORDS>> = const { RefCell::new(Memo::new(1024)) };
}

/// Everything that is asked of the ops with one name.
pub(crate) struct Checks {
    /// The id of the latest context that was found to have the op, which spares most ops a lookup.
    known_to: AtomicU64,
    counts: Counts,
    structural: Vec<Check>,
    fields: Fields,
    before_regions: Vec<Check>,
    after_regions: Vec<Check>,
    /// Those of all the checks above that look beyond the signature, in their order.
    beyond_signature: Vec<Check>,
}

#[derive(Clone, Copy)]
struct Check {
    verify: &'static Verifier,
    reads_only_signature: bool,
}

impl Check {
    fn general(verify: &'static Verifier) -> Self {
        Self { verify, reads_only_signature: false }
    }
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

    #[inline]
    fn verify_registered(&self, ir: &Ir, op: Op) -> Result<()> {
        if self.known_to.load(Ordering::Relaxed) == ir.context().id() { Ok(()) } else { self.look_up(ir, op) }
    }

    #[cold]
    fn look_up(&self, ir: &Ir, op: Op) -> Result<()> {
        let name = op.name(ir);
        if ir.context().find_op(name.as_str()) != Some(name) {
            return Err(op.error(ir, format_args!("cannot be used: {}", elements::not_registered(name.dialect()))));
        }
        self.known_to.store(ir.context().id(), Ordering::Relaxed);
        Ok(())
    }

    fn new(name: OpName) -> Self {
        let traits = |stage| {
            let defs = name.traits().iter().filter(move |def| Stage::of(def) == stage);
            defs.filter_map(|def| Some(Check { verify: def.verify?, reads_only_signature: verifies_only_types(def) }))
        };
        let interfaces = || name.models().iter().map(|model| model.interface);
        let hooks = &name.def().hooks;
        let fields = Fields::new(name);

        let mut before_regions: Vec<_> = traits(Stage::AfterTypes).collect();
        before_regions.extend(fields.region_check(name).map(Check::general));
        before_regions.extend(traits(Stage::BeforeInterfaces));
        before_regions.extend(interfaces().filter_map(|def| def.verify).map(Check::general));
        before_regions.extend(traits(Stage::AfterInterfaces));
        if name.has_trait::<Terminator>() {
            before_regions.push(Check::general(&verify_is_last));
        }
        before_regions.extend(hooks.verify.map(Check::general));

        let of_traits = name.traits().iter().filter_map(|def| def.verify_regions);
        let of_interfaces = interfaces().filter_map(|def| def.verify_regions);
        let mut after_regions: Vec<_> = of_traits.chain(of_interfaces).map(Check::general).collect();
        if hooks.inference.is_some() || name.has_trait::<SameOperandsAndResultType>() {
            after_regions
                .push(Check { verify: &verify_inferred_types, reads_only_signature: hooks.inference.is_none() });
        }
        after_regions.extend(hooks.verify_regions.map(Check::general));

        let structural: Vec<_> = traits(Stage::BeforeFields).collect();
        let all = structural.iter().chain(&before_regions).chain(&after_regions);
        Self {
            known_to: AtomicU64::new(u64::MAX),
            counts: Counts::new(name),
            beyond_signature: all.filter(|check| !check.reads_only_signature).copied().collect(),
            structural,
            fields,
            before_regions,
            after_regions,
        }
    }

    /// `Ok` if the signature of `op` is known to be valid. Otherwise the ticket with which to make it known, if any.
    #[inline]
    fn recall(&self, op: OpView<'_>) -> Result<(), Option<Ticket>> {
        VALID_SIGNATURES.with_borrow_mut(|memo| {
            let probe = memo.probe(|key| {
                // This stands for the name, under which a run-time definition can be revised.
                key.add(std::ptr::from_ref(self).addr());
                op.write_signature(key)
            });
            let probe = probe.ok_or(None)?;
            if memo.get(probe).is_some() { Ok(()) } else { Err(memo.admit(probe)) }
        })
    }
}

#[inline]
fn run(checks: &[Check], ir: &Ir, op: Op) -> Result<()> {
    checks.iter().try_for_each(|check| (check.verify)(ir, op))
}

/// Runs every check on an op that has no regions.
#[inline]
pub(super) fn without_regions(ir: &Ir, view: OpView<'_>) -> Result<()> {
    let op = view.op;
    let mut ticket = None;
    if view.name().is_registered() && attached(ir, view.name()).next().is_none() {
        let checks = Checks::of(view.name());
        match checks.recall(view) {
            Ok(()) => {
                verify_elements(ir, view)?;
                checks.verify_registered(ir, op)?;
                return run(&checks.beyond_signature, ir, op);
            }
            Err(admission) => ticket = admission,
        }
    }
    verify_and_remember(ir, op, ticket)
}

#[inline(never)]
fn verify_and_remember(ir: &Ir, op: Op, ticket: Option<Ticket>) -> Result<()> {
    before_regions(ir, op)?;
    after_regions(ir, op)?;
    if let Some(ticket) = ticket {
        VALID_SIGNATURES.with_borrow_mut(|memo| memo.insert(ticket, ()));
    }
    Ok(())
}

/// Checks what the context and its dialects have to say about the types and attributes of `op`.
#[inline(always)]
fn verify_elements(ir: &Ir, op: OpView<'_>) -> Result<()> {
    elements::verify(ir, op.op)?;
    if op.discardable_attrs().is_empty() { Ok(()) } else { verify_dialect_attrs(ir, op.op) }
}

/// Checks what can be checked without trusting the ops inside `op`.
pub(super) fn before_regions(ir: &Ir, op: Op) -> Result<()> {
    verify_elements(ir, op.view(ir))?;
    let name = op.name(ir);
    if name.is_registered() {
        let checks = Checks::of(name);
        checks.verify_registered(ir, op)?;
        checks.counts.verify(ir, op)?;
        run(&checks.structural, ir, op)?;
        checks.fields.verify(ir, op)?;
        run(&checks.before_regions, ir, op)?;
    }
    attached(ir, name).filter_map(|def| def.verify).try_for_each(|check| check(ir, op))
}

/// Checks the rest, once the ops inside `op` are valid.
pub(super) fn after_regions(ir: &Ir, op: Op) -> Result<()> {
    let name = op.name(ir);
    if name.is_registered() {
        run(&Checks::of(name).after_regions, ir, op)?;
    } else {
        verify_unregistered(ir, op)?;
    }
    attached(ir, name).filter_map(|def| def.verify_regions).try_for_each(|check| check(ir, op))
}

/// The interfaces with verifiers that the context adds. They are not among the [`Checks`], which all contexts share.
#[inline]
fn attached(ir: &Ir, name: OpName) -> impl Iterator<Item = &'static InterfaceDef> {
    let context = ir.context();
    let models = if context.has_attached_verifiers() { context.attached_models(name) } else { &[] };
    models.iter().map(Model::interface).filter(|def| def.has_verifier())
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
