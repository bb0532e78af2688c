//! The conditions under which one pattern matches.

use opdef::prelude::*;
use opdef_pdl::{
    ApplyNativeConstraintOp, AttributeOp, Entity, OperandOp, OperandsOp, OperationOp, PatternOp, RangeType, ResultOp,
    ResultsOp, TypeOp, TypesOp,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::question::{Condition, NativeCall, Path, Position, Positions, Question};
use super::roots::Route;

/// The most ops that one pattern may match. Choosing a root takes cubic time, and matching an op is recursive.
const MAX_MATCHED_OPS: usize = 128;

pub(super) struct Analysis {
    pub(super) name: Option<Str>,
    pub(super) location: Location,
    pub(super) benefit: i16,
    pub(super) root_name: Option<Str>,
    /// Those about the IR's shape, and then the native ones in the order of the pattern.
    pub(super) conditions: Vec<Condition>,
    /// Where the pattern calls each native constraint.
    pub(super) call_sites: FxHashMap<NativeCall, Location>,
    pub(super) matched_ops: Vec<Position>,
    /// Where each handle of the pattern is found.
    pub(super) bound: FxHashMap<Value, Position>,
}

impl Analysis {
    pub(super) fn new(ir: &Ir, pattern: PatternOp, positions: &mut Positions) -> Result<Self> {
        if pattern.children(ir).filter(|op| op.is::<OperationOp>(ir)).count() > MAX_MATCHED_OPS {
            return Err(pattern.error(ir, format_args!("matches more ops than the limit of {MAX_MATCHED_OPS}")));
        }
        let Route { root, climbs } = Route::new(ir, pattern)?;
        let analysis = Self {
            name: pattern.sym_name(ir),
            location: pattern.location(ir),
            benefit: pattern.benefit(ir),
            root_name: root.defined_by::<OperationOp>(ir).and_then(|root| root.op_name(ir)),
            conditions: Vec::new(),
            call_sites: FxHashMap::default(),
            matched_ops: Vec::new(),
            bound: FxHashMap::default(),
        };
        let mut binder = Binder { ir, positions, analysis, loops: 0, asked: FxHashSet::default() };
        binder.bind(root, Path::Root);
        for step in climbs.iter().flat_map(|climb| climb.windows(2)) {
            binder.climb(step[0], step[1]);
        }
        pattern.children(ir).try_for_each(|op| binder.bind_loose(op))?;
        pattern.children(ir).try_for_each(|op| binder.constrain(op))?;
        Ok(binder.analysis)
    }
}

/// The attribute, type or types that `handle` is fixed to.
pub(super) fn constant(ir: &Ir, handle: Value) -> Option<Attribute> {
    (handle.defined_by::<AttributeOp>(ir).and_then(|op| op.value(ir)))
        .or_else(|| handle.defined_by::<TypeOp>(ir)?.constant_type_attr(ir))
        .or_else(|| handle.defined_by::<TypesOp>(ir)?.constant_types_attr(ir))
}

/// How to get each of the operands or results that `handles` stand for, if they do so together.
///
/// From the first range on, they are groups, and a lone range is all of them.
pub(super) fn groups(ir: &Ir, handles: &[Value]) -> Vec<Group> {
    let is_range = |handle: &Value| handle.ty(ir).is::<RangeType>();
    let first_range = handles.iter().position(is_range).unwrap_or(usize::MAX);
    let group = |(index, handle): (usize, &Value)| {
        let number = i32::try_from(index).unwrap_or(i32::MAX);
        let ty = if is_range(handle) { Entity::Value.range() } else { Entity::Value.one() };
        if index < first_range { Group::One(number) } else { Group::Many((handles.len() > 1).then_some(number), ty) }
    };
    handles.iter().enumerate().map(group).collect()
}

#[derive(Clone, Copy)]
pub(super) enum Group {
    One(i32),
    /// The number of the group, or none for all, and the type of its handle.
    Many(Option<i32>, Type),
}

struct Binder<'a> {
    ir: &'a Ir,
    positions: &'a mut Positions,
    analysis: Analysis,
    loops: usize,
    asked: FxHashSet<Condition>,
}

impl Binder<'_> {
    fn require_answer(&mut self, question: Question, answer: Attribute) {
        let condition = Condition { question, answer };
        if self.asked.insert(condition.clone()) {
            self.analysis.conditions.push(condition);
        }
    }

    fn require(&mut self, question: Question) {
        self.require_answer(question, Attribute::unit());
    }

    fn require_equal(&mut self, new: Position, old: Position) {
        let is_deeper = self.positions.depth(new) > self.positions.depth(old);
        self.require(if is_deeper { Question::Equal(new, old) } else { Question::Equal(old, new) });
    }

    /// The position at the end of `path`, where there must be something.
    fn existing(&mut self, path: Path) -> Position {
        let may_be_null =
            !matches!(path, Path::Root | Path::TypeOf(_) | Path::Operands(_, None, _) | Path::Results(_, None, _));
        let position = self.positions.at(path);
        if may_be_null {
            self.require(Question::Exists(position));
        }
        position
    }

    /// Requires that what `path` leads to fits `handle`.
    fn bind(&mut self, handle: Value, path: Path) {
        let ir = self.ir;
        if let Some(&old) = self.analysis.bound.get(&handle) {
            let new = self.positions.at(path);
            return self.require_equal(new, old);
        }
        let is_attribute_type =
            matches!(path, Path::TypeOf(of) if matches!(self.positions.path(of), Path::Attribute(..)));
        let position = self.existing(path);
        self.analysis.bound.insert(handle, position);
        let Some(op) = handle.defining_op(ir) else { return };
        if let Some(constant) = constant(ir, handle) {
            self.require_answer(Question::Constant(position), constant);
        } else if is_attribute_type {
            self.require(Question::Exists(position));
        } else if let Some(op) = op.cast::<OperationOp>(ir) {
            self.bind_op(op, position);
        } else if op.is::<AttributeOp>(ir) || op.is::<OperandOp>(ir) || op.is::<OperandsOp>(ir) {
            op.operands(ir).iter().for_each(|&ty| self.bind(ty, Path::TypeOf(position)));
        } else if let owner = Path::DefiningOp(position)
            && (op.is::<ResultOp>(ir) || op.is::<ResultsOp>(ir))
        {
            let found = self.existing(owner.clone());
            if let Some(result) = self.result_path(op, found) {
                let result = self.positions.at(result);
                self.require(Question::Equal(result, position));
            }
            self.bind(op.operands(ir)[0], owner);
        }
    }

    /// Where the `pdl.result` or `pdl.results` is found, if its op is at `owner`.
    fn result_path(&self, op: Op, owner: Position) -> Option<Path> {
        let ir = self.ir;
        let one = op.cast::<ResultOp>(ir).map(|op| Path::Result(owner, op.index(ir) & i32::MAX));
        one.or_else(|| {
            let op = op.cast::<ResultsOp>(ir)?;
            Some(Path::Results(owner, op.index(ir).map(|index| index & i32::MAX), op.result(ir).ty(ir)))
        })
    }

    fn bind_op(&mut self, op: OperationOp, at: Position) {
        let ir = self.ir;
        let operands = op.operand_values(ir);
        let types = op.type_values(ir);
        self.analysis.matched_ops.push(at);
        if let Some(name) = op.op_name(ir) {
            self.require_answer(Question::Name(at), name.into());
        }
        self.require_count(operands, Question::OperandCount(at), |count| Question::MinOperands(at, count));
        self.require_count(types, Question::ResultCount(at), |count| Question::MinResults(at, count));
        for (name, &attribute) in op.attribute_names(ir).iter().zip(op.attribute_values(ir)) {
            self.bind(attribute, Path::Attribute(at, name));
        }
        for (group, &operand) in groups(ir, operands).into_iter().zip(operands) {
            let path = match group {
                Group::One(index) => Path::Operand(at, index),
                Group::Many(index, ty) => Path::Operands(at, index, ty),
            };
            self.bind(operand, path);
        }
        for (group, &ty) in groups(ir, types).into_iter().zip(types) {
            let result = self.existing(match group {
                Group::One(index) => Path::Result(at, index),
                Group::Many(index, ty) => Path::Results(at, index, ty),
            });
            self.bind(ty, Path::TypeOf(result));
        }
    }

    fn require_count(&mut self, handles: &[Value], exactly: Question, at_least: impl Fn(i32) -> Question) {
        let singles = self.ir.types_of(handles).filter(|ty| !ty.is::<RangeType>()).count();
        let count = i32::try_from(singles).unwrap_or(i32::MAX);
        if singles == handles.len() {
            self.require_answer(exactly, Attribute::integer(Type::I32, count.into()));
        } else if singles > 0 {
            self.require(at_least(count));
        }
    }

    /// Goes from the known handle `input` to `user`: from an op to its result, or from a value to each op that uses it.
    fn climb(&mut self, input: Value, user: Value) {
        let (Some(&from), Some(op)) = (self.analysis.bound.get(&input), user.defining_op(self.ir)) else { return };
        if self.analysis.bound.contains_key(&user) {
            return;
        }
        if let Some(path) = self.result_path(op, from) {
            let position = self.existing(path);
            self.analysis.bound.insert(user, position);
        } else {
            self.loops += 1;
            self.bind(user, Path::EachUser(from, self.loops));
        }
    }

    /// Finds a place for a constant or a result that no matched op refers to.
    fn bind_loose(&mut self, op: Op) -> Result<()> {
        let ir = self.ir;
        let &[handle] = op.results(ir) else { return Ok(()) };
        if self.analysis.bound.contains_key(&handle) || handle.is_unused(ir) {
            return Ok(());
        }
        if let Some(constant) = constant(ir, handle) {
            self.analysis.bound.insert(handle, self.positions.at(Path::Literal(constant, handle.ty(ir))));
        } else if op.is::<ResultOp>(ir) || op.is::<ResultsOp>(ir) {
            self.analysis.position(ir, op.operands(ir)[0])?;
            self.climb(op.operands(ir)[0], handle);
        }
        Ok(())
    }

    fn constrain(&mut self, op: Op) -> Result<()> {
        let ir = self.ir;
        let Some(op) = op.cast::<ApplyNativeConstraintOp>(ir) else { return Ok(()) };
        let call = NativeCall {
            function: op.function(ir),
            args: op.args(ir).iter().map(|&arg| self.analysis.position(ir, arg)).collect::<Result<_>>()?,
            result_types: op.result_types(ir).collect(),
            is_negated: op.is_negated(ir),
        };
        self.analysis.call_sites.insert(call.clone(), op.location(ir));
        self.require(Question::Native(call.clone()));
        for (index, &result) in op.results(ir).iter().enumerate() {
            let returned = self.positions.at(Path::Returned(call.clone(), index));
            match *self.analysis.bound.entry(result).or_insert(returned) {
                matched if matched != returned => self.require(Question::Equal(matched, returned)),
                _ => {}
            }
        }
        Ok(())
    }
}

impl Analysis {
    pub(super) fn position(&self, ir: &Ir, handle: Value) -> Result<Position> {
        let complaint = "this handle is used, but nothing in the match says what it stands for";
        self.bound.get(&handle).copied().ok_or_else(|| Diagnostic::error(handle.location(ir), complaint))
    }
}
