//! Random control-flow graphs, with variables and private functions, under the passes on slots and dataflow.
//!
//! Any block may branch to any other, so the loops overlap and are often irreducible. A counter ends each run.

use crate::seeds;
use crate::writer::{Writer, assert_programs_kept};

pub(crate) const PIPELINES: [&str; 7] = [
    "sroa,mem2reg",
    "sccp",
    "remove-dead-values",
    "sroa,mem2reg,sccp",
    "sroa,mem2reg,int-range-optimizations",
    "sroa,mem2reg,remove-dead-values",
    "convert-scf-to-cf,sroa,mem2reg,sccp,int-range-optimizations,remove-dead-values",
];
const OPERATORS: [&str; 12] =
    ["addi", "subi", "muli", "andi", "andi", "ori", "xori", "minsi", "minui", "maxsi", "maxui", "addi"];
/// Their second operand is from 1 to 7.
const PARTIAL_OPERATORS: [&str; 10] =
    ["divui", "divsi", "ceildivui", "ceildivsi", "floordivsi", "remui", "remsi", "shli", "shrui", "shrsi"];
const INDEX_OPERATORS: [&str; 12] =
    ["add", "sub", "mul", "and", "or", "xor", "maxs", "minu", "divs", "remu", "shru", "floordivs"];
const PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
const VARIABLES: [&str; 5] = [
    "%x[] : memref<i8>",
    "%y[] : memref<i8>",
    "%z[%i0] : memref<1xi8>",
    "%pair[%i0] : memref<2xi8>",
    "%pair[%i1] : memref<2xi8>",
];
const PROLOGUE: &str = "%i0 = arith.constant 0 : index  %i1 = arith.constant 1 : index
    %0 = arith.constant 0 : i8  %1 = arith.constant 1 : i8  %fuel = memref.alloca() : memref<i8>
    %x = memref.alloca() : memref<i8>  %y = memref.alloca() : memref<i8>
    %z = memref.alloca() : memref<1xi8>  %pair = memref.alloca() : memref<2xi8>";

#[test]
fn passes_keep_the_meaning_of_random_graphs() {
    assert_programs_kept(seeds(30, 10_000), program, &PIPELINES);
}

fn program(seed: u64) -> String {
    let mut generator = Generator { w: Writer::new(seed), numbers: Vec::new(), may_call: true };
    generator.function("@f");
    generator.may_call = false;
    if generator.w.text.contains("@g") {
        generator.function("private @g");
    }
    generator.w.text + "func.func private @show(i8)"
}

struct Generator {
    w: Writer,
    /// The values that dominate the next line.
    numbers: Vec<String>,
    may_call: bool,
}

impl Generator {
    fn function(&mut self, name: &str) {
        // With only two arguments, the check would try all 66,049 inputs of each program.
        self.w.line(&format!("func.func {name}(%a: i8, %b: i8, %idle: i8) -> (i8, i8) {{ {PROLOGUE}"));
        self.numbers = ["%0", "%1", "%a", "%b"].map(String::from).into();
        for variable in VARIABLES {
            self.store(variable);
        }
        let fuel = self.constant(3..=9);
        self.w.line(&format!("memref.store {fuel}, %fuel[] : memref<i8>  cf.br ^b0(%0 : i8)"));
        let count = self.w.rng.usize(1..=6);
        let outer = self.numbers.len();
        for block in 0..count {
            self.block(block, count);
            self.numbers.truncate(outer);
        }
        self.w.line("^exit:");
        let [first, second] = [self.load(), self.load()];
        self.w.line(&format!("return {first}, {second} : i8, i8 }}"));
    }

    fn block(&mut self, block: usize, count: usize) {
        let argument = self.w.fresh();
        self.w.line(&format!("^b{block}({argument}: i8):"));
        self.numbers.push(argument);
        for _ in 0..self.w.rng.usize(..8) {
            self.statement();
        }
        let fuel = self.w.define("memref.load %fuel[] : memref<i8>");
        let left = self.w.define(&format!("arith.subi {fuel}, %1 : i8"));
        let is_spent = self.w.define(&format!("arith.cmpi eq, {left}, %0 : i8"));
        self.w.line(&format!("memref.store {left}, %fuel[] : memref<i8>  cf.cond_br {is_spent}, ^exit, ^c{block}"));
        self.w.line(&format!("^c{block}:"));
        let condition = self.comparison();
        let [first, second] = [(); 2].map(|()| format!("^b{}({} : i8)", self.w.rng.usize(..count), self.number()));
        self.w.line(&format!("cf.cond_br {condition}, {first}, {second}"));
    }

    fn statement(&mut self) {
        let [lhs, rhs] = [self.number(), self.number()];
        let op = match self.w.rng.u8(..16) {
            0..=2 => {
                let variable = self.w.rng.choice(VARIABLES).unwrap();
                return self.store(variable);
            }
            3..=5 => format!("memref.load {}", self.w.rng.choice(VARIABLES).unwrap()),
            6 => return self.w.line(&format!("func.call @show({lhs}) : (i8) -> ()")),
            7 if self.may_call => {
                let results = [self.w.fresh(), self.w.fresh()];
                self.w.line(&format!(
                    "{} = func.call @g({lhs}, {rhs}, %a) : (i8, i8, i8) -> (i8, i8)",
                    results.join(", ")
                ));
                return self.numbers.extend(results);
            }
            8 => format!("arith.constant {} : i8", self.w.rng.i8(..)),
            9 => {
                format!("arith.{} {lhs}, {} : i8", self.w.rng.choice(PARTIAL_OPERATORS).unwrap(), self.constant(1..=7))
            }
            10 => format!("arith.select {}, {lhs}, {rhs} : i8", self.comparison()),
            11 => self.through_index(&lhs),
            12 if self.w.one_in(3) => {
                let flag = self.w.rng.choice(["nsw", "nuw"]).unwrap();
                format!("arith.{} {lhs}, {rhs} overflow<{flag}> : i8", self.w.rng.choice(&OPERATORS[..3]).unwrap())
            }
            12 => {
                let low = self.w.define(&format!("arith.trunci {lhs} : i8 to i3"));
                format!("arith.{} {low} : i3 to i8", self.w.rng.choice(["extsi", "extui"]).unwrap())
            }
            _ => format!("arith.{} {lhs}, {rhs} : i8", self.w.rng.choice(OPERATORS).unwrap()),
        };
        self.numbers.push(self.w.define(&op));
    }

    fn through_index(&mut self, number: &str) -> String {
        let cast = self.w.rng.choice(["index.casts", "index.castu", "arith.index_cast", "arith.index_castui"]).unwrap();
        let wide = self.w.define(&format!("{cast} {number} : i8 to index"));
        let constant = format!("index.constant {}", self.w.rng.u8(1..=9));
        let constant = self.w.define(&constant);
        let operator = self.w.rng.choice(INDEX_OPERATORS).unwrap();
        let result = self.w.define(&format!("index.{operator} {wide}, {constant}"));
        format!("{cast} {result} : index to i8")
    }

    fn number(&mut self) -> String {
        self.w.recent(&self.numbers)
    }

    fn constant(&mut self, range: std::ops::RangeInclusive<u8>) -> String {
        let op = format!("arith.constant {} : i8", self.w.rng.u8(range));
        self.w.define(&op)
    }

    fn comparison(&mut self) -> String {
        let op =
            format!("arith.cmpi {}, {}, {} : i8", self.w.rng.choice(PREDICATES).unwrap(), self.number(), self.number());
        self.w.define(&op)
    }

    fn load(&mut self) -> String {
        let op = format!("memref.load {}", self.w.rng.choice(VARIABLES).unwrap());
        self.w.define(&op)
    }

    fn store(&mut self, variable: &str) {
        let value = self.number();
        self.w.line(&format!("memref.store {value}, {variable}"));
    }
}
