//! Random programs of scf and cf, under each pass that touches them.

use crate::seeds;
use crate::writer::{Writer, assert_programs_kept, list};

const PIPELINES: [&str; 6] = [
    "canonicalize",
    "cse,canonicalize,cse",
    "control-flow-sink",
    "inline,symbol-dce,strip-debuginfo",
    "convert-scf-to-cf",
    "convert-scf-to-cf,canonicalize,cse",
];
const ARITHMETIC: [&str; 7] = ["addi", "addi", "subi", "muli", "xori", "divui", "shli"];
const PREDICATES: [&str; 6] = ["eq", "ne", "slt", "sge", "ult", "uge"];
const MAX_DEPTH: usize = 3;
const SHOW: &str = "func.func private @show(i8)";
const LARGER: &str = "
func.func private @larger(%x: i8, %y: i8) -> i8 {
  %less = arith.cmpi slt, %x, %y : i8
  %r = scf.if %less -> i8 { func.call @show(%y) : (i8) -> ()  scf.yield %y : i8 } else { scf.yield %x : i8 }
  return %r : i8
}";

#[test]
fn passes_keep_the_meaning_of_random_programs() {
    assert_programs_kept(seeds(60, 20_000), Generator::program, &PIPELINES);
}

#[test]
fn hoisting_keeps_the_meaning_of_random_programs() {
    // Hoisting takes the arguments of a function not to be poison. Branching on them first leaves such inputs out.
    let program = |seed| {
        let branches = "%same = arith.cmpi eq, %a, %b : i8  scf.if %same {}  scf.if %p {}  scf.if %q {}";
        Generator::program(seed).replacen('\n', &format!("\n{branches}\n"), 1)
    };
    assert_programs_kept(seeds(60, 20_000), program, &["loop-invariant-code-motion"]);
}

#[test]
fn the_passes_on_slots_and_dataflow_keep_the_meaning_of_random_programs() {
    assert_programs_kept(seeds(30, 10_000), |seed| Generator::write(seed, true), &crate::middle::PIPELINES);
}

/// The values that dominate the next line.
#[derive(Clone)]
struct Scope {
    numbers: Vec<String>,
    flags: Vec<String>,
    /// Each is what follows `memref.load`.
    variables: Vec<String>,
}

struct Generator {
    w: Writer,
    scope: Scope,
    /// Whether ops may show values. Only regions that do not are hoisted, or run in parallel.
    has_effects: bool,
    has_variables: bool,
}

impl Generator {
    fn program(seed: u64) -> String {
        Self::write(seed, false)
    }

    fn write(seed: u64, has_variables: bool) -> String {
        let names = |names: &[&str]| names.iter().map(|name| format!("%{name}")).collect();
        let scope = Scope {
            numbers: names(&["0", "1", "a", "b"]),
            flags: names(&["true", "false", "p", "q"]),
            variables: Vec::new(),
        };
        let mut w = Writer::new(seed);
        w.line("%0 = arith.constant 0 : i8  %1 = arith.constant 1 : i8  %3 = arith.constant 3 : i8");
        w.line("%true = arith.constant true  %false = arith.constant false");
        let mut this = Self { has_effects: !w.one_in(3), has_variables, w, scope };
        this.statements(6);
        this.blocks("return");
        let body = this.w.text;
        // A function that has no callers would be run on its own, on all of its inputs.
        let larger = if body.contains("@larger") { LARGER } else { "" };
        format!("func.func @f(%a: i8, %b: i8, %p: i1, %q: i1) -> (i8, i8, i1) {{\n{body}}}\n{SHOW}{larger}")
    }

    fn statements(&mut self, most: usize) {
        for _ in 0..self.w.rng.usize(..=most) {
            if self.has_variables {
                self.use_variables();
            }
            match self.w.rng.u8(..if self.w.depth < MAX_DEPTH { 18 } else { 9 }) {
                3 | 4 => self.compare(),
                5 => self.logic(),
                6 | 7 if self.has_effects => self.effect(),
                8 => self.select(),
                9..=11 => self.conditional(),
                12 | 13 => self.for_loop(),
                14 => self.while_loop(),
                15 => self.index_switch(),
                16 => self.execute_region(),
                17 => self.parallel(),
                _ => self.compute(),
            }
        }
    }

    fn use_variables(&mut self) {
        if self.scope.variables.is_empty() || self.w.one_in(8) {
            let variable = self.w.define("memref.alloca() : memref<i8>") + "[] : memref<i8>";
            let value = self.number();
            self.w.line(&format!("memref.store {value}, {variable}"));
            self.scope.variables.push(variable);
        }
        let [written, read] = [(); 2].map(|()| self.w.recent(&self.scope.variables));
        if self.has_effects && self.w.rng.bool() {
            let value = self.number();
            self.w.line(&format!("memref.store {value}, {written}"));
        }
        if self.w.rng.bool() {
            self.scope.numbers.push(self.w.define(&format!("memref.load {read}")));
        }
    }

    fn number(&mut self) -> String {
        self.w.recent(&self.scope.numbers)
    }

    fn flag(&mut self) -> String {
        self.w.recent(&self.scope.flags)
    }

    /// The values that every region passes on: two numbers and a flag.
    fn triple(&mut self) -> [String; 3] {
        [self.number(), self.number(), self.flag()]
    }

    fn fresh_triple(&mut self) -> [String; 3] {
        [(); 3].map(|()| self.w.fresh())
    }

    fn declare(&mut self, [x, y, flag]: [String; 3]) {
        self.scope.numbers.extend([x, y]);
        self.scope.flags.push(flag);
    }

    fn compute(&mut self) {
        let op = format!("arith.{} {}, {} : i8", self.w.rng.choice(ARITHMETIC).unwrap(), self.number(), self.number());
        self.scope.numbers.push(self.w.define(&op));
    }

    fn compare(&mut self) {
        let predicate = self.w.rng.choice(PREDICATES).unwrap();
        let op = format!("arith.cmpi {predicate}, {}, {} : i8", self.number(), self.number());
        self.scope.flags.push(self.w.define(&op));
    }

    fn logic(&mut self) {
        let op = format!("arith.xori {}, %true : i1", self.flag());
        self.scope.flags.push(self.w.define(&op));
    }

    fn select(&mut self) {
        let op = format!("arith.select {}, {}, {} : i8", self.flag(), self.number(), self.number());
        self.scope.numbers.push(self.w.define(&op));
    }

    fn effect(&mut self) {
        let [x, y, flag] = self.triple();
        match self.w.rng.u8(..12) {
            0 => self.w.line(&format!("cf.assert {flag}, \"failed\"")),
            1..=3 => self.scope.numbers.push(self.w.define(&format!("func.call @larger({x}, {y}) : (i8, i8) -> i8"))),
            _ => self.w.line(&format!("func.call @show({x}) : (i8) -> ()")),
        }
    }

    /// Runs `write` one level deeper, and forgets the values that it defines.
    fn nested(&mut self, write: impl FnOnce(&mut Self)) {
        let outer = self.scope.clone();
        self.w.depth += 1;
        write(self);
        self.w.depth -= 1;
        self.scope = outer;
    }

    /// Some statements, and `terminator` with a triple.
    fn body(&mut self, terminator: &str) {
        self.statements(3);
        let values = list(self.triple());
        self.w.line(&format!("{terminator} {values} : i8, i8, i1"));
    }

    /// An op whose regions each yield a triple. `heads` has the text before each region.
    fn yielding(&mut self, op: &str, heads: &[&str], write: impl Fn(&mut Self)) {
        let results = self.fresh_triple();
        self.w.line(&format!("{} = {op}", list(&results)));
        for head in heads {
            self.w.line(&format!("{head} {{"));
            self.nested(&write);
            self.w.line("}");
        }
        self.declare(results);
    }

    fn conditional(&mut self) {
        let flag = self.flag();
        if self.w.one_in(3) {
            self.w.line(&format!("scf.if {flag} {{"));
            self.nested(|this| this.statements(2));
            return self.w.line("}");
        }
        self.yielding(&format!("scf.if {flag} -> (i8, i8, i1)"), &["", "else"], |this| this.body("scf.yield"));
    }

    fn index_switch(&mut self) {
        let case = self.bound();
        let case = self.w.define(&format!("arith.index_cast {case} : i8 to index"));
        let heads = ["case 4294967297", "case 0", "case 1", "default"];
        let heads = &heads[self.w.rng.usize(..heads.len())..];
        self.yielding(&format!("scf.index_switch {case} -> i8, i8, i1"), heads, |this| this.body("scf.yield"));
    }

    fn execute_region(&mut self) {
        self.yielding("scf.execute_region -> (i8, i8, i1)", &[""], |this| this.blocks("scf.yield"));
    }

    /// A number from 0 to 3.
    fn bound(&mut self) -> String {
        let op = match self.w.rng.bool() {
            true => format!("arith.constant {} : i8", self.w.rng.u8(..=3)),
            false => format!("arith.andi {}, %3 : i8", self.number()),
        };
        self.w.define(&op)
    }

    fn initialized(&mut self, arguments: &[String; 3]) -> String {
        list(arguments.iter().zip(self.triple()).map(|(argument, init)| format!("{argument} = {init}")))
    }

    fn for_loop(&mut self) {
        let sign = if self.w.one_in(4) { "unsigned " } else { "" };
        let step = self.w.rng.choice(["%1", "%1", "%3"]).unwrap();
        let variable = self.w.fresh();
        let range = format!("{variable} = {} to {} step {step}", self.bound(), self.bound());
        let carried = self.fresh_triple();
        let op = format!("scf.for {sign}{range} iter_args({}) -> (i8, i8, i1) : i8", self.initialized(&carried));
        self.yielding(&op, &[""], |this| {
            this.scope.numbers.push(variable.clone());
            this.declare(carried.clone());
            this.body("scf.yield");
        });
    }

    /// A loop that counts down, and may stop sooner.
    fn while_loop(&mut self) {
        let [results, before, after] = [(); 3].map(|()| self.fresh_triple());
        let [count, left, rest] = self.fresh_triple();
        let inits = format!("{count} = {}, {}", self.bound(), self.initialized(&before));
        self.w.line(&format!(
            "{rest}, {} = scf.while ({inits}) : (i8, i8, i8, i1) -> (i8, i8, i8, i1) {{",
            list(&results)
        ));
        self.nested(|this| {
            this.declare(before);
            let mut goes_on = this.w.define(&format!("arith.cmpi ne, {count}, %0 : i8"));
            this.scope.flags.push(goes_on.clone());
            this.statements(2);
            if this.w.one_in(3) {
                let op = format!("arith.andi {goes_on}, {} : i1", this.flag());
                goes_on = this.w.define(&op);
            }
            let values = list(this.triple());
            this.w.line(&format!("scf.condition({goes_on}) {count}, {values} : i8, i8, i8, i1"));
        });
        self.w.line(&format!("}} do {{ ^bb0({left}: i8, {}):", typed(&after)));
        self.nested(|this| {
            this.declare(after);
            this.scope.flags.push(this.w.define(&format!("arith.cmpi eq, {left}, %0 : i8")));
            this.statements(3);
            let next = this.w.define(&format!("arith.subi {left}, %1 : i8"));
            let values = list(this.triple());
            this.w.line(&format!("scf.yield {next}, {values} : i8, i8, i8, i1 }}"));
        });
        self.declare(results);
    }

    fn parallel(&mut self) {
        let [start, end, rows] = [(); 3].map(|()| {
            let bound = self.bound();
            self.w.define(&format!("arith.index_cast {bound} : i8 to index"))
        });
        let [zero, one] = [0, 1].map(|value| self.w.define(&format!("arith.constant {value} : index")));
        let [total, i, j] = self.fresh_triple();
        let grid = format!("({i}, {j}) = ({start}, {zero}) to ({end}, {rows}) step ({one}, {one})");
        let init = self.number();
        self.w.line(&format!("{total} = scf.parallel {grid} init ({init}) -> i8 {{"));
        let had_effects = std::mem::replace(&mut self.has_effects, false);
        self.nested(|this| {
            this.scope.numbers.push(this.w.define(&format!("arith.index_cast {i} : index to i8")));
            this.statements(2);
            let term = this.number();
            this.w.line(&format!("scf.reduce({term} : i8) {{ ^bb0(%x: i8, %y: i8):"));
            this.w.line("%sum = arith.addi %x, %y : i8  scf.reduce.return %sum : i8 } }");
        });
        self.has_effects = had_effects;
        self.scope.numbers.push(total);
    }

    /// Ends the current block, and adds blocks that each branch to later ones. The last ends in `terminator`.
    fn blocks(&mut self, terminator: &str) {
        let count = self.w.rng.usize(..=4);
        if count == 0 {
            return self.body(terminator);
        }
        self.branch(1, count);
        for block in 1..=count {
            let arguments = self.fresh_triple();
            self.w.line(&format!("^bb{block}({}):", typed(&arguments)));
            self.nested(|this| {
                this.declare(arguments);
                if block == count {
                    return this.body(terminator);
                }
                if this.w.rng.bool() {
                    this.statements(2);
                }
                this.branch(block + 1, count);
            });
        }
    }

    /// A branch to blocks from `first` to `last`.
    fn branch(&mut self, first: usize, last: usize) {
        let [a, b, c] = [(); 3].map(|()| {
            let block = self.w.rng.usize(first..=last);
            format!("^bb{block}({} : i8, i8, i1)", list(self.triple()))
        });
        let op = match self.w.rng.u8(..8) {
            0 | 1 => format!("cf.br {a}"),
            2 => format!("cf.switch {} : i8, [default: {a}, 0: {b}, 1: {c}]", self.number()),
            3 => format!("cf.switch %a : i8, [default: {a}, 1: {b}, -1: {a}]"),
            _ => format!("cf.cond_br {}, {a}, {b}", self.flag()),
        };
        self.w.line(&op);
    }
}

/// A triple as the arguments of a block.
fn typed([x, y, flag]: &[String; 3]) -> String {
    format!("{x}: i8, {y}: i8, {flag}: i1")
}
