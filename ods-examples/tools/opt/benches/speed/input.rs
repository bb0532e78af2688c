//! A module that gives every pass something to do. It is the same in every run.

use std::fmt::{self, Write};

const FUNCTIONS: usize = 100;
const STEPS: usize = 100;
const BINARY_OPS: [&str; 5] = ["addi", "muli", "subi", "andi", "xori"];

/// The text of the module.
pub(crate) fn module() -> String {
    let mut generator = Generator { text: String::new(), random: fastrand::Rng::with_seed(1) };
    (0..FUNCTIONS).try_for_each(|index| generator.function(index)).expect("writing to a string cannot fail");
    generator.text
}

struct Generator {
    text: String,
    random: fastrand::Rng,
}

impl Generator {
    /// A function, and a private helper that it may call.
    fn function(&mut self, index: usize) -> fmt::Result {
        writeln!(
            self.text,
            "func.func private @helper{index}(%a: i32, %b: i32) -> i32 {{
               %sum = arith.addi %a, %b : i32
               return %sum : i32
             }}
             func.func @f{index}(%v0: i32, %flag: i1, %from: index, %to: index, %step: index) -> i32 {{"
        )?;
        (1..=STEPS).try_for_each(|value| self.step(index, value))?;
        writeln!(self.text, "return %v{STEPS} : i32\n}}")
    }

    /// Defines one value from recent ones, so that some repeat and some stay unused.
    fn step(&mut self, function: usize, value: usize) -> fmt::Result {
        let [a, b] = [(); 2].map(|()| self.random.usize(value.saturating_sub(4)..value));
        let op = BINARY_OPS[self.random.usize(..BINARY_OPS.len())];
        write!(self.text, "%v{value} = ")?;
        match self.random.u8(..12) {
            0 => writeln!(self.text, "arith.constant {} : i32", self.random.u8(..4)),
            1 if function.is_multiple_of(2) => {
                writeln!(self.text, "call @helper{function}(%v{a}, %v{b}) : (i32, i32) -> i32")
            }
            2 => writeln!(
                self.text,
                "scf.for %i = %from to %to step %step iter_args(%total = %v{a}) -> i32 {{
                   %invariant = arith.{op} %v{a}, %v{b} : i32
                   %next = arith.addi %total, %invariant : i32
                   scf.yield %next : i32
                 }}"
            ),
            3 => writeln!(
                self.text,
                "scf.if %flag -> i32 {{
                   %inner = arith.{op} %v{a}, %v{b} : i32
                   scf.yield %inner : i32
                 }} else {{
                   scf.yield %v0 : i32
                 }}"
            ),
            _ => writeln!(self.text, "arith.{op} %v{a}, %v{b} : i32"),
        }
    }
}
