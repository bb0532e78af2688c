//! Random affine programs, under each pass that touches them.

use std::sync::Arc;

use opdef::prelude::*;
use opdef_interpret::Check;

use crate::seeds;
use crate::writer::{Writer, assert_programs_kept};

const PIPELINES: [&str; 5] = [
    "canonicalize",
    "cse,canonicalize,cse",
    "control-flow-sink",
    "lower-affine",
    "canonicalize,lower-affine,canonicalize",
];
const REDUCTIONS: [&str; 10] = ["addi", "muli", "andi", "ori", "xori", "maxs", "mins", "maxu", "minu", "assign"];
const HUGE: [i64; 6] = [i64::MIN, i64::MIN + 1, i64::MAX, 1 << 62, -(1 << 62), 1 << 32];
const MAX_DEPTH: usize = 3;

#[test]
fn passes_keep_the_meaning_of_random_programs() {
    assert_programs_kept(seeds(80, 20_000), Generator::program, &PIPELINES);
}

#[test]
fn hoisting_keeps_the_meaning_of_random_programs() {
    // Hoisting takes the arguments of a function not to be poison. A call that depends on them leaves such inputs out.
    let program = |seed| {
        let branches = "%ab = arith.xori %a, %b : index  %same = arith.cmpi eq, %ab, %c : index \
                        %any = arith.xori %same, %flag : i1  scf.if %any { func.call @mark() : () -> () }";
        Generator::program(seed).replacen('\n', &format!("\n{branches}\n"), 1) + "\nfunc.func private @mark()"
    };
    let pipelines = ["loop-invariant-code-motion", "canonicalize,loop-invariant-code-motion,lower-affine,canonicalize"];
    assert_programs_kept(seeds(80, 20_000), program, &pipelines);
}

#[test]
fn simplified_programs_mean_the_same_when_read_back() {
    let mut context = opdef_opt::driver().into_context();
    context.register_pass::<Reparse>();
    let context = Arc::new(context);
    let mut compared = 0;
    for seed in seeds(80, 20_000) {
        let text = Generator::program(seed);
        let outcome =
            Check::new().seed(seed).samples(16).run_on_text(Arc::clone(&context), &text, "canonicalize,reparse");
        compared += outcome.unwrap_or_else(|error| panic!("{text}\n{error}")).verdicts()[0].compared;
    }
    assert!(compared > 0);
}

/// Replaces the contents of a module with what is read from its text.
#[derive(Pass)]
#[pass(name = "reparse")]
struct Reparse;

impl Run for Reparse {
    fn run(&self, ir: &mut Ir, root: Op) -> Result<()> {
        let text = root.display(ir).to_string();
        let copy = ir.parse(text, "<printed>")?;
        let body = root.regions(ir)[0];
        ir.clear_region(body);
        ir.move_blocks(copy.regions(ir)[0], body, None)?;
        ir.erase_op(copy)
    }
}

/// What a value may stand for in a map. Each role is fit for those after it too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Symbol,
    Dim,
    Plain,
}

/// The coordinates and the sizes of a linearization or a delinearization.
#[derive(Clone)]
struct Grid {
    position: String,
    coordinates: Vec<String>,
    /// One for each coordinate, though the op may leave out the first.
    sizes: Vec<String>,
}

struct Generator {
    w: Writer,
    /// The indices that are in scope, oldest first.
    values: Vec<(String, Role)>,
    grids: Vec<Grid>,
    /// Whether the program has constants near the limits of an index. Most do not, so that few overflow.
    is_wild: bool,
    /// Whether the program may touch memory. Only loops and conditions that do not are hoisted.
    has_effects: bool,
}

impl Generator {
    fn program(seed: u64) -> String {
        let mut w = Writer::new(seed);
        let mut generator = Self {
            is_wild: w.one_in(4),
            has_effects: w.rng.bool(),
            w,
            values: ["%a", "%b", "%c"].map(|name| (name.to_owned(), Role::Symbol)).into(),
            grids: Vec::new(),
        };
        generator.statements(6);
        // A value that is left out may be dead, or used in one branch alone.
        let names = generator.values.iter().map(|(name, _)| name.as_str());
        let results: Vec<_> = names.rev().step_by(2).collect();
        let types = indices(results.len());
        format!(
            "func.func @f(%a: index, %b: index, %c: index, %flag: i1, %row: memref<8xindex>) -> ({types}) {{\n\
             %view = memref.cast %row : memref<8xindex> to memref<?xindex>\n{}return {} : {types}\n}}",
            generator.w.text,
            results.join(", ")
        )
    }

    fn statements(&mut self, most: usize) {
        for _ in 0..self.w.rng.usize(most / 2..=most) {
            match self.w.rng.u8(..if self.w.depth < MAX_DEPTH { 18 } else { 12 }) {
                0 => self.constant(),
                4 | 5 => self.extremum(),
                6 | 7 => self.delinearize(),
                8 | 9 => self.linearize(),
                10 | 11 if self.has_effects => self.access(),
                12..=14 => self.for_loop(),
                15 => self.parallel(),
                16 | 17 => self.conditional(),
                _ => self.apply(),
            }
        }
    }

    /// Brings a result into scope. Whatever is defined directly in the function is a symbol.
    fn declare(&mut self, name: &str, role: Role) {
        self.values.push((name.to_owned(), if self.w.depth == 0 { Role::Symbol } else { role }));
    }

    fn define(&mut self, op: &str, role: Role) -> String {
        let name = self.w.define(op);
        self.declare(&name, role);
        name
    }

    /// A value that is fit for `role`, and often a recent one.
    fn value(&mut self, role: Role) -> String {
        let fit: Vec<_> = self.values.iter().filter(|(_, own)| *own <= role).collect();
        let start = if self.w.rng.bool() { fit.len() - 3 } else { 0 };
        fit[self.w.rng.usize(start..fit.len())].0.clone()
    }

    /// The role of what is computed from `operands`.
    fn role_from(&self, operands: &[String]) -> Role {
        let used = self.values.iter().filter(|(name, _)| operands.contains(name));
        used.map(|(_, role)| *role).max().unwrap_or(Role::Symbol)
    }

    fn number(&mut self) -> i64 {
        if self.is_wild && self.w.one_in(4) { self.w.rng.choice(HUGE).unwrap() } else { self.w.rng.i64(-4..=8) }
    }

    fn size(&mut self) -> i64 {
        let is_huge = self.is_wild && self.w.one_in(8);
        if is_huge { 1 << self.w.rng.u8(31..63) } else { self.w.rng.choice([1, 2, 2, 3, 4, 4, 6, 8]).unwrap() }
    }

    /// An expression over `dims` and `symbols`, as the text names them.
    fn expr(&mut self, depth: usize, dims: &[String], symbols: &[String]) -> String {
        if depth == 0 {
            return match self.w.rng.u8(..6) {
                0 => format!("({})", opdef::affine::AffineExpr::constant(self.number())),
                1 | 2 => self.w.rng.choice(symbols).unwrap().clone(),
                _ => self.w.rng.choice(dims).unwrap().clone(),
            };
        }
        let lhs = self.expr(depth - 1, dims, symbols);
        let op = self.w.rng.choice(["+", "+", "+", "-", "*", "*", "mod", "floordiv", "ceildiv"]).unwrap();
        let rhs = match op {
            "+" | "-" => {
                let depth = self.w.rng.usize(..depth);
                self.expr(depth, dims, symbols)
            }
            _ if self.w.one_in(8) => format!("({} + 1)", self.w.rng.choice(symbols).unwrap()),
            _ if self.w.one_in(16) => self.w.rng.choice(symbols).unwrap().clone(),
            "*" if self.w.one_in(4) => opdef::affine::AffineExpr::constant(self.number()).to_string(),
            _ => self.size().to_string(),
        };
        format!("({lhs} {op} {rhs})")
    }

    /// An expression over the inputs that [`Generator::operands`] binds.
    fn map_expr(&mut self) -> String {
        let depth = self.w.rng.usize(..=3);
        self.expr(depth, &["d0".into(), "d1".into()], &["s0".into(), "s1".into()])
    }

    /// An expression that names values, as a subscript does.
    fn value_expr(&mut self) -> String {
        let dims = [self.value(Role::Dim), self.value(Role::Dim)];
        // The first mention of a value sets its role, so none is a dimension and a symbol at once.
        let symbol = self.value(Role::Symbol);
        let dims = dims.map(|dim| if dim == symbol { format!("symbol({dim})") } else { dim });
        let depth = self.w.rng.usize(..=2);
        self.expr(depth, &dims, &[format!("symbol({symbol})")])
    }

    /// The text of two dimensions that are fit for `role` and of two symbols, and the role of their function.
    fn operands(&mut self, role: Role) -> (String, Role) {
        let all = [role, role, Role::Symbol, Role::Symbol].map(|role| self.value(role));
        (format!("({}, {})[{}, {}]", all[0], all[1], all[2], all[3]), self.role_from(&all))
    }

    fn map(&mut self, results: &[String], role: Role) -> (String, Role) {
        let (operands, role) = self.operands(role);
        (format!("affine_map<(d0, d1)[s0, s1] -> ({})>{operands}", results.join(", ")), role)
    }

    fn constant(&mut self) {
        let value = self.number();
        self.define(&format!("arith.constant {value} : index"), Role::Symbol);
    }

    fn apply(&mut self) {
        let expr = self.map_expr();
        let allowed = if self.w.one_in(4) { Role::Plain } else { Role::Dim };
        let (map, role) = self.map(&[expr], allowed);
        self.define(&format!("affine.apply {map}"), role);
    }

    fn extremum(&mut self) {
        let op = self.w.rng.choice(["min", "max"]).unwrap();
        let results: Vec<_> = (0..self.w.rng.usize(1..=3)).map(|_| self.map_expr()).collect();
        let (map, role) = self.map(&results, Role::Plain);
        self.define(&format!("affine.{op} {map}"), if role == Role::Symbol { role } else { Role::Plain });
    }

    /// A grid that is often part of an earlier one, since the patterns look for ops that undo each other.
    fn grid(&mut self) -> Grid {
        let mut grid = match self.w.rng.choice(&self.grids) {
            Some(earlier) if self.w.rng.u8(..4) > 0 => earlier.clone(),
            _ => Grid { position: self.value(Role::Plain), coordinates: Vec::new(), sizes: Vec::new() },
        };
        let changes = if grid.sizes.is_empty() { self.w.rng.usize(1..=4) } else { self.w.rng.usize(..=2) };
        let is_new = grid.sizes.is_empty();
        for _ in 0..changes {
            let at = self.w.rng.usize(..=grid.sizes.len());
            let size = if self.w.one_in(6) { self.value(Role::Plain) } else { self.size().to_string() };
            match self.w.rng.u8(..4) {
                0 if !is_new && at < grid.sizes.len() && grid.sizes.len() > 1 => {
                    grid.sizes.remove(at);
                    grid.coordinates.remove(at);
                }
                1 if !is_new && at < grid.sizes.len() => grid.sizes[at] = size,
                2 if let Some(Ok(even @ (4 | 6 | 8))) = grid.sizes.last().map(|last| last.parse::<i64>()) => {
                    grid.sizes.pop();
                    grid.sizes.extend(["2".to_owned(), (even / 2).to_string()]);
                    grid.coordinates.push(self.value(Role::Plain));
                }
                _ => {
                    grid.sizes.insert(at, size);
                    grid.coordinates.insert(at, self.value(Role::Plain));
                }
            }
        }
        grid
    }

    fn basis<'a>(&mut self, grid: &'a Grid) -> &'a [String] {
        &grid.sizes[usize::from(self.w.one_in(3))..]
    }

    fn delinearize(&mut self) {
        let mut grid = self.grid();
        let basis = self.basis(&grid).to_vec();
        let role = self.role_from(&basis).max(self.role_from(std::slice::from_ref(&grid.position)));
        grid.coordinates = grid.sizes.iter().map(|_| self.w.fresh()).collect();
        let results = grid.coordinates.join(", ");
        let types = indices(grid.sizes.len());
        self.w.line(&format!(
            "{results} = affine.delinearize_index {} into ({}) : {types}",
            grid.position,
            basis.join(", ")
        ));
        for coordinate in &grid.coordinates {
            self.declare(coordinate, role);
        }
        if let ([row, column], Ok(width)) = (&*grid.coordinates, grid.sizes[grid.sizes.len() - 1].parse::<i64>()) {
            self.define(&format!("affine.apply affine_map<(i, j) -> (i * {width} + j)>({row}, {column})"), role);
        }
        self.grids.push(grid);
    }

    fn linearize(&mut self) {
        let mut grid = self.grid();
        let basis = self.basis(&grid);
        let role = self.role_from(basis).max(self.role_from(&grid.coordinates));
        let promise = if self.w.rng.u8(..3) > 0 { "disjoint " } else { "" };
        let operands = format!("[{}] by ({})", grid.coordinates.join(", "), basis.join(", "));
        grid.position = self.define(&format!("affine.linearize_index {promise}{operands} : index"), role);
        self.grids.push(grid);
    }

    fn access(&mut self) {
        let subscript = self.value_expr() + if self.w.rng.u8(..6) > 0 { " mod 8" } else { "" };
        let (buffer, ty) = if self.w.rng.bool() { ("%row", "memref<8xindex>") } else { ("%view", "memref<?xindex>") };
        match self.w.rng.u8(..7) {
            0 => self.w.line(&format!("affine.prefetch {buffer}[{subscript}], read, locality<1>, data : {ty}")),
            1..=3 => _ = self.define(&format!("affine.load {buffer}[{subscript}] : {ty}"), Role::Plain),
            _ => {
                let value = self.value(Role::Plain);
                self.w.line(&format!("affine.store {value}, {buffer}[{subscript}] : {ty}"));
            }
        }
    }

    /// The statements of a region that has `arguments`, and the `count` values that it is to yield.
    fn body(&mut self, arguments: &[(String, Role)], count: usize) -> String {
        let outer_values = self.values.len();
        let outer_grids = self.grids.len();
        self.values.extend_from_slice(arguments);
        self.w.depth += 1;
        if self.w.rng.u8(..6) > 0 {
            self.statements(3);
        }
        let yielded: Vec<_> = (0..count).map(|_| self.value(Role::Plain)).collect();
        self.w.depth -= 1;
        self.values.truncate(outer_values);
        self.grids.truncate(outer_grids);
        yielded.join(", ")
    }

    /// A constant, or a map of which one result keeps the loop short.
    fn bound(&mut self, extremum: &str, limit: i64) -> String {
        if self.w.rng.bool() {
            return limit.to_string();
        }
        let results = [self.map_expr(), opdef::affine::AffineExpr::constant(limit).to_string()];
        format!("{extremum} {}", self.map(&results, Role::Dim).0)
    }

    fn for_loop(&mut self) {
        let step = self.w.rng.choice([1, 1, 1, 2, 3, 4]).unwrap();
        let start = if self.w.rng.bool() { 0 } else { self.number().min(i64::MAX - 32) };
        let end = start + self.w.rng.i64(0..=3 * step);
        let bounds = format!("{} to {} step {step}", self.bound("max", start), self.bound("min", end));
        let [variable, first, second, x, y] = [(); 5].map(|()| self.w.fresh());
        let inits = format!("{first} = {}, {second} = {}", self.value(Role::Plain), self.value(Role::Plain));
        self.w.line(&format!("{x}, {y} = affine.for {variable} = {bounds} iter_args({inits}) -> (index, index) {{"));
        let yielded = self.body(&[(first, Role::Plain), (second, Role::Plain), (variable, Role::Dim)], 2);
        self.w.line(&format!("affine.yield {yielded} : index, index }}"));
        self.declare(&x, Role::Plain);
        self.declare(&y, Role::Plain);
    }

    fn parallel(&mut self) {
        let variables: Vec<_> = (0..self.w.rng.usize(..=2)).map(|_| (self.w.fresh(), Role::Dim)).collect();
        let mut list =
            |item: fn(&mut Self) -> String| variables.iter().map(|_| item(self)).collect::<Vec<_>>().join(", ");
        let lower = list(|this| if this.w.rng.bool() { format!("max({}, -1)", this.value_expr()) } else { "0".into() });
        let upper = list(|this| if this.w.rng.bool() { format!("min({}, 3)", this.value_expr()) } else { "2".into() });
        let steps = list(|this| this.w.rng.u8(1..=2).to_string());
        let names = variables.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ");
        let kind = self.w.rng.choice(REDUCTIONS).unwrap();
        let [narrow, total] = [(); 2].map(|()| self.w.fresh());
        let grid = format!("({names}) = ({lower}) to ({upper}) step ({steps})");
        self.w.line(&format!("{total} = affine.parallel {grid} reduce (\"{kind}\") -> i8 {{"));
        // Iterations that write could race.
        let had_effects = std::mem::replace(&mut self.has_effects, false);
        let yielded = self.body(&variables, 1);
        self.has_effects = had_effects;
        self.w.line(&format!("{narrow} = arith.index_cast {yielded} : index to i8  affine.yield {narrow} : i8 }}"));
        self.define(&format!("arith.index_cast {total} : i8 to index"), Role::Plain);
    }

    fn conditional(&mut self) {
        let (head, terminator) = match self.w.rng.u8(..8) {
            0 | 1 => ("scf.if %flag".to_owned(), "scf.yield"),
            2 => (format!("affine.if affine_set<() : ({} == 0)>()", self.w.rng.u8(..3)), "affine.yield"),
            _ => {
                let constraint = |_| self.map_expr() + if self.w.one_in(4) { " == 0" } else { " >= 0" };
                let constraints = [(); 2].map(constraint)[self.w.rng.usize(..2)..].join(", ");
                let operands = self.operands(Role::Dim).0;
                (format!("affine.if affine_set<(d0, d1)[s0, s1] : ({constraints})>{operands}"), "affine.yield")
            }
        };
        let result = self.w.fresh();
        self.w.line(&format!("{result} = {head} -> index {{"));
        for end in ["} else {", "}"] {
            let yielded = self.body(&[], 1);
            self.w.line(&format!("{terminator} {yielded} : index {end}"));
        }
        self.declare(&result, Role::Plain);
    }
}

/// The types of `count` indices.
fn indices(count: usize) -> String {
    vec!["index"; count].join(", ")
}
