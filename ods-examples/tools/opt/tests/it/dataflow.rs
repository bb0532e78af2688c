//! The solver, on analyses that are written as a user would.

use std::collections::BTreeSet;

use opdef::prelude::*;
use opdef_arith::AddIOp;
use opdef_dataflow::{Backward, Dense, Direction, Forward, IntRanges, Known, Lattice, Live, Liveness, Sign, Solver};

pub(crate) fn parse(source: &str) -> (Ir, Op) {
    let mut context = opdef_opt::driver().into_context();
    context.allow_unregistered_dialects(true);
    let mut ir = Ir::new(context);
    let module = ir.parse(source, "test.mlir").unwrap();
    module.verify(&ir).unwrap();
    (ir, module)
}

/// The op that has the attribute `mark`.
fn marked(ir: &Ir, module: Op, mark: &str) -> Op {
    module.walk(ir).find(|op| op.attr(ir, mark).is_some()).unwrap()
}

const COUNTER: &str = r#"func.func @f(%go_on: i1) {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    cf.br ^loop(%zero : i32)
  ^loop(%i: i32):
    %next = arith.addi %i, %one overflow<nsw> {next} : i32
    cf.cond_br %go_on, ^loop(%next : i32), ^exit
  ^exit:
    return
}"#;

/// A lattice with no top.
#[derive(Clone, PartialEq, Default)]
struct Depth(u64);

impl Lattice for Depth {
    const MAX_CHANGES: u32 = 100;

    fn join(&self, other: &Self) -> Self {
        Self(self.0.max(other.0))
    }
}

struct Deepening;

impl Forward for Deepening {
    type Fact = Depth;

    fn unknown(&self, _: &Ir, _: Value) -> Depth {
        Depth(0)
    }

    fn transfer(&self, ir: &Ir, op: Op, _: Value, known: &mut Known<'_, Depth>) -> Option<Depth> {
        Some(Depth(known.get(*op.operands(ir).first()?).0 + 1))
    }
}

impl Backward for Deepening {
    type Fact = Depth;

    fn transfer(&self, ir: &Ir, op: Op, known: &mut Known<'_, Depth>, needs: &mut [Depth]) {
        needs.fill(Depth(op.results(ir).first().map_or(0, |&result| known.get(result).0 + 1)));
    }
}

impl Dense for Deepening {
    type State = Depth;
    const DIRECTION: Direction = Direction::Forward;

    fn boundary(&self) -> Depth {
        Depth(0)
    }

    fn transfer(&self, _: &Ir, _: Op, state: &mut Depth) {
        state.0 += 1;
    }
}

#[test]
fn a_lattice_that_does_not_settle_is_named() {
    let (ir, module) = parse(COUNTER);
    let solver = Solver::new(&ir, module);
    for error in [solver.forward(&Deepening).err(), solver.backward(&Deepening).err(), solver.dense(&Deepening).err()] {
        let error = error.unwrap().to_string();
        assert!(error.starts_with("test.mlir:") && error.contains("dataflow::Depth' did not settle"), "{error}");
    }
}

#[test]
fn widening_keeps_the_bound_that_does_not_move() {
    let (ir, module) = parse(COUNTER);
    let ranges = Solver::new(&ir, module).forward(&IntRanges { index_width: 64 }).unwrap();
    let next = ranges.get(marked(&ir, module, "next").results(&ir)[0]).unwrap().unwrap();
    assert_eq!(next.bounds(Sign::Signed), (1, i32::MAX.into()));
}

#[test]
fn a_value_that_only_feeds_itself_is_dead() {
    let (ir, module) = parse(COUNTER);
    let liveness = Solver::new(&ir, module).backward(&Liveness).unwrap();
    let next = marked(&ir, module, "next");
    assert_eq!(liveness.get(next.results(&ir)[0]), Some(&Live(false)));
    assert_eq!(liveness.get(next.next(&ir).unwrap().operands(&ir)[0]), Some(&Live(true)));
}

/// The nearest `x.` ops on some path.
#[derive(Clone, PartialEq)]
struct Nearest(BTreeSet<&'static str>);

impl Lattice for Nearest {
    fn join(&self, other: &Self) -> Self {
        Self(&self.0 | &other.0)
    }
}

struct Neighbours<const BACKWARD: bool>;

impl<const BACKWARD: bool> Dense for Neighbours<BACKWARD> {
    type State = Nearest;
    const DIRECTION: Direction = if BACKWARD { Direction::Backward } else { Direction::Forward };

    fn boundary(&self) -> Nearest {
        Nearest(["outside"].into())
    }

    fn transfer(&self, ir: &Ir, op: Op, state: &mut Nearest) {
        if let Some(name) = op.name(ir).as_str().strip_prefix("x.") {
            state.0 = [name].into();
        }
    }
}

fn names(state: Option<&Nearest>) -> String {
    state.map_or("unreached".into(), |state| Vec::from_iter(state.0.iter().copied()).join(" "))
}

const PATHS: &str = r#"func.func private @callee() { "x.called"() {called} : () -> ()  return }
    func.func @f(%p: i1, %n: index, %step: index) {
      %never = arith.constant false
      "x.first"() {first} : () -> ()
      scf.if %p { func.call @callee() : () -> () }
      scf.if %never { "x.dead"() {dead} : () -> () }
      scf.for %i = %step to %n step %step { "x.body"() {body} : () -> () }
      "x.last"() {last} : () -> ()
      cf.cond_br %p, ^forever, ^exit
    ^forever:
      "x.spin"() {spin} : () -> ()
      cf.br ^forever
    ^exit:
      return
    }"#;

#[test]
fn a_dense_analysis_follows_calls_regions_and_executable_edges() {
    let (ir, module) = parse(PATHS);
    let at = |mark| marked(&ir, module, mark);
    let solver = Solver::new(&ir, module);
    assert_eq!(names(solver.dense(&Neighbours::<false>).unwrap().before(at("last"))), "body called dead first");

    let solver = solver.without_dead_code().unwrap();
    let forward = solver.dense(&Neighbours::<false>).unwrap();
    let before = ["first", "called", "dead", "body", "spin"].map(|mark| names(forward.before(at(mark))));
    assert_eq!(before, ["outside", "first", "unreached", "body called first", "last spin"]);

    let backward = solver.dense(&Neighbours::<true>).unwrap();
    let after = ["first", "called", "dead", "last"].map(|mark| names(backward.after(at(mark))));
    assert_eq!(after, ["body called last", "body last", "unreached", "outside spin"]);
}

#[test]
fn an_op_folds_on_supposed_constants_and_stays_as_it_is() {
    let (ir, module) = parse("func.func @f(%a: i8, %b: i8) { %c = arith.addi %a, %b {sum} : i8  return }");
    let sum = marked(&ir, module, "sum").cast::<AddIOp>(&ir).unwrap();
    let number = |value| Some(Attribute::integer(Type::I8, value));
    let fold = |constants: [Option<Attribute>; 2]| Some(sum.try_fold_supposing(&ir, &constants)?.results()[0]);
    assert_eq!(fold([number(2), number(3)]), number(5).map(Into::into));
    assert_eq!(fold([None, number(0)]), Some(sum.lhs(&ir).into()));
    // Swapping the operands is a fold in place.
    assert_eq!(fold([number(2), None]), None);
    assert_eq!(sum.lhs(&ir).constant(&ir), None);
}
