//! Random loops give the same results optimised and not, however their buffers overlap.
//!
//! `OPDEF_LOOPS=N` tries more of them, and `OPDEF_SEED=N` others.

use fastrand::Rng;
use opdef_native::Program;

use crate::{LEVELS, compile, setting};

const TYPES: [&str; 6] = ["i8", "i16", "i32", "i64", "f32", "f64"];
const POINTERS: [&str; 3] = ["%p", "%q", "%r"];
const MEMORY: usize = 16384;

fn width(ty: &str) -> u32 {
    ty[1..].parse().unwrap()
}

struct Generator {
    rng: Rng,
    text: String,
    names: usize,
    /// The values in scope, with their types.
    values: Vec<(String, &'static str)>,
    /// The types that this loop uses.
    types: Vec<&'static str>,
    /// How many kinds of index and statement it uses. The first few can be vectorised.
    variety: u32,
}

impl Generator {
    fn define(&mut self, op: String) -> String {
        self.names += 1;
        self.text += &format!("%v{} = {op}\n", self.names);
        format!("%v{}", self.names)
    }

    fn constant(&mut self, value: i64, ty: &str) -> String {
        self.define(format!("arith.constant {value}{} : {ty}", if ty.starts_with('f') { ".5" } else { "" }))
    }

    fn ty(&mut self) -> &'static str {
        self.types[self.rng.usize(..self.types.len())]
    }

    fn pick(&mut self, ty: &str) -> String {
        let candidates = self.values.iter().rev().filter(|value| value.1 == ty).take(4).map(|value| value.0.clone());
        match self.rng.choice(candidates.collect::<Vec<_>>()).filter(|_| self.rng.u8(..6) > 0) {
            Some(value) => value,
            None => {
                let number = self.rng.i64(-100..100);
                self.constant(number, ty)
            }
        }
    }

    fn address(&mut self, ty: &str) -> String {
        let offset = self.rng.i64(0..3);
        let offset = self.constant(offset, "i64");
        let index = match self.rng.u32(..self.variety.min(7)) {
            0 => "%i".to_owned(),
            1 => self.define(format!("arith.addi %i, {offset} : i64")),
            2 | 3 => offset,
            4 => self.define(format!("arith.muli %i, {offset} : i64")),
            5 => self.define(format!("arith.subi {offset}, %i : i64")),
            _ => self.define(format!("arith.andi %i, {offset} : i64")),
        };
        let pointer = POINTERS[self.rng.usize(..3)];
        self.define(format!("llvm.getelementptr {pointer}[{index}] : (!llvm.ptr, i64) -> !llvm.ptr, {ty}"))
    }

    fn condition(&mut self) -> String {
        let ty = self.ty();
        let [lhs, rhs] = [(); 2].map(|()| self.pick(ty));
        let tests = if ty.starts_with('f') {
            ["f olt", "f oge", "f une", "f ult"]
        } else {
            ["i slt", "i uge", "i ne", "i ugt"]
        };
        let test = tests[self.rng.usize(..4)];
        self.define(format!("arith.cmp{test}, {lhs}, {rhs} : {ty}"))
    }

    fn arithmetic(&mut self, ty: &str) -> String {
        let [lhs, rhs] = [(); 2].map(|()| self.pick(ty));
        let places = self.rng.i64(1..8);
        let (ops, rhs) = match self.rng.u8(..5) {
            _ if ty.starts_with('f') => ("addf subf mulf divf maximumf", rhs),
            0 => ("shli shrui shrsi shli shrui shrsi divsi remui", self.constant(places, ty)),
            _ => ("addi subi muli andi ori xori minsi maxsi minui maxui", rhs),
        };
        let op = self.rng.choice(ops.split(' ').collect::<Vec<_>>()).unwrap();
        self.define(format!("arith.{op} {lhs}, {rhs} : {ty}"))
    }

    fn conversion(&mut self, to: &'static str) -> String {
        let (value, from) = match self.rng.u8(..4) {
            0 => ("%i".to_owned(), "i64"),
            1 => (self.condition(), "i1"),
            _ => {
                let from = self.ty();
                (self.pick(from), from)
            }
        };
        let op = match (from.starts_with('f'), to.starts_with('f')) {
            (false, true) => "sitofp",
            (false, false) if width(from) > width(to) => "trunci",
            (false, false) if width(from) < width(to) => ["extsi", "extui"][self.rng.usize(..2)],
            _ => return self.pick(to),
        };
        self.define(format!("arith.{op} {value} : {from} to {to}"))
    }

    fn store(&mut self, ty: &str) {
        let mut value = self.pick(ty);
        if ty.starts_with('f') {
            // The bits of a NaN are not defined.
            let is_nan = self.define(format!("arith.cmpf une, {value}, {value} : {ty}"));
            let number = self.constant(1, ty);
            value = self.define(format!("arith.select {is_nan}, {number}, {value} : {ty}"));
        }
        let address = self.address(ty);
        self.text += &format!("llvm.store {value}, {address} : {ty}, !llvm.ptr\n");
    }

    fn branch(&mut self, ty: &'static str) -> String {
        let condition = self.condition();
        let result = self.define(format!("scf.if {condition} -> {ty} {{"));
        for end in ["} else {", "}"] {
            let scope = self.values.len();
            if self.rng.bool() {
                self.statement();
            }
            let value = self.pick(ty);
            self.text += &format!("scf.yield {value} : {ty}\n{end}\n");
            self.values.truncate(scope);
        }
        result
    }

    fn statement(&mut self) {
        let ty = self.ty();
        let value = match self.rng.u32(..8 + self.variety / 2) {
            0 | 1 => {
                let address = self.address(ty);
                self.define(format!("llvm.load {address} : !llvm.ptr -> {ty}"))
            }
            2..=4 => self.arithmetic(ty),
            5 => self.conversion(ty),
            6 => return self.store(ty),
            7 | 8 => self.branch(ty),
            _ => {
                let value = self.pick("i32");
                let old = self.define("memref.load %local[] : memref<i32>".to_owned());
                self.text += &format!("memref.store {value}, %local[] : memref<i32>\n");
                return self.values.push((old, "i32"));
            }
        };
        self.values.push((value, ty));
    }
}

fn function(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let count = rng.usize(1..4);
    let types = rng.choose_multiple(TYPES, count);
    let variety = [1, 2, 2, 4, 6, 7][rng.usize(..6)];
    let mut g = Generator { rng, text: String::new(), names: 0, values: Vec::new(), types, variety };

    let reduced = Some(g.ty()).filter(|ty| ty.starts_with('i')).unwrap_or("i32");
    let initial = g.pick(reduced);
    let step = [1, 1, 1, 1, 3][g.rng.usize(..5)];
    let step = g.constant(step, "i64");
    let (start, end) = match g.rng.i64(0..80) {
        end @ ..20 => (g.constant(1, "i64"), g.constant(end, "i64")),
        _ => ("%start".to_owned(), "%end".to_owned()),
    };
    g.text += &format!(
        "%total = scf.for %i = {start} to {end} step {step} iter_args(%sum = {initial}) -> {reduced} : i64 {{\n"
    );
    if g.rng.u8(..8) == 0 {
        g.values.push(("%sum".to_owned(), reduced));
    }
    for _ in 0..g.rng.usize(2..10) {
        g.statement();
    }
    let stored = g.ty();
    g.store(stored);
    let operand = g.pick(reduced);
    let reduction = ["addi", "xori", "andi", "ori", "minsi", "maxui", "subi"][g.rng.usize(..7)];
    format!(
        "func.func @f(%p: !llvm.ptr, %q: !llvm.ptr, %r: !llvm.ptr, %start: i64, %end: i64) -> (i128, i32) {{
           %local = memref.alloca() : memref<i32>
           %first = arith.trunci %end : i64 to i32
           memref.store %first, %local[] : memref<i32>
           {}
             %next = arith.{reduction} %sum, {operand} : {reduced}
             scf.yield %next : {reduced}
           }}
           %wide = arith.extui %total : {reduced} to i128
           %last = memref.load %local[] : memref<i32>
           return %wide, %last : i128, i32
         }}",
        g.text
    )
}

/// The results and the memory afterwards.
fn run(program: &Program, seed: u64) -> ((i128, i32), Vec<u8>) {
    let mut rng = Rng::with_seed(seed);
    let mut memory = vec![0; MEMORY];
    rng.fill(&mut memory);
    let base = memory.as_mut_ptr();
    let spread = [1, 3, 20, 1000][rng.usize(..4)];
    let [p, q, r] = [(); 3].map(|()| base.wrapping_add(4096 + 8 * rng.usize(..spread)));
    let f = program.function("f").unwrap().typed::<fn(*mut u8, *mut u8, *mut u8, i64, i64) -> (i128, i32)>().unwrap();
    (unsafe { f.call(p, q, r, rng.i64(-5..5), rng.i64(-8..150)) }.unwrap(), memory)
}

#[test]
fn optimisation_keeps_their_meaning() {
    let first = setting("OPDEF_SEED", 0);
    for seed in first..first + setting("OPDEF_LOOPS", 120) {
        let source = function(seed);
        let [plain, optimised] = LEVELS.map(|level| compile(level, &source));
        for input in 0..24 {
            assert!(
                run(&plain, seed + input) == run(&optimised, seed + input),
                "seed {seed}, input {input}:\n{source}"
            );
        }
    }
}
