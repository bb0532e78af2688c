//! The settings, and the two things that a module can be compiled to.

use std::ffi::c_void;

use cranelift_module::Linkage;
use opdef::interfaces::{Callable, FunctionLike};
use opdef::symbols::Visibility;
use opdef::types::FunctionType;
use opdef::{Diagnostic, Ir, Op, Result, Str};
use opdef_llvm::{AliasOp, FuncOp, IFuncOp, StructType};
use rustc_hash::FxHashMap;

use crate::link::Image;
use crate::machine::Machine;
use crate::pipeline::{Pipeline, Root};
use crate::refusal::refuse;
use crate::run::{Host, HostFunction, Program, Signature};
use crate::symbols::{Symbol, Symbols, Target};
use crate::translate::check_foreign;

/// How much time to spend on optimisation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// None, for the shortest time to compile.
    Quick,
    /// Optimises every function but those that provably run for only a moment.
    #[default]
    Balanced,
    /// Optimises every function.
    Best,
}

/// Compiles modules for this machine.
#[derive(Clone, Debug, Default)]
#[must_use = "a compiler does nothing until it is given a module"]
pub struct Compiler {
    level: Level,
    entry_point: Option<Str>,
    pub(crate) host: Host,
}

impl Compiler {
    /// A compiler at the level [`Level::Balanced`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how much it optimises.
    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Makes [`compile`](Self::compile) offer only the function `name`, even if it is private, and expect one call.
    pub fn entry_point(self, name: &str) -> Self {
        Self { entry_point: Some(Str::new(name)), ..self }
    }

    /// Offers a Rust function for a module to declare as `name`. The declaration must have the same type.
    pub fn symbol<F: HostFunction>(mut self, name: &str, function: F) -> Self {
        self.host.symbols.insert(name.to_owned(), (function.address().expose_provenance(), Some(F::ty())));
        self
    }

    /// Offers a function or a global of any type, which is not checked.
    pub fn raw_symbol(mut self, name: &str, address: *const c_void) -> Self {
        self.host.symbols.insert(name.to_owned(), (address.expose_provenance(), None));
        self
    }

    /// Lowers `module` in place to the `llvm` dialect, and compiles its public functions, and all that they need, into
    /// this process. The module must have been verified. Nothing runs yet.
    pub fn compile(&self, ir: &mut Ir, module: Op) -> Result<Program> {
        let source_types = function_types(ir, module);
        let symbols = lower(ir, module)?;
        let ir = &*ir;
        self.check_host_functions(ir, &symbols)?;

        let mut exports = Vec::new();
        for (index, symbol) in symbols.definitions().filter(|(_, symbol)| self.offers(ir, symbol)) {
            let Some(function) = symbol.op.cast::<FuncOp>(ir) else { continue };
            let ty = function.function_type(ir);
            let source = source_types.get(&symbol.name).copied();
            exports.push((index, Signature::new(&ty.inputs, ty.returned().as_slice(), source)));
        }
        let calls = if self.entry_point.is_some() { 1.0 } else { f64::INFINITY };
        let callable = exports.iter().filter(|(_, signature)| signature.is_some());
        let mut roots: Vec<Root> = callable.map(|&(symbol, _)| (Target::Entry(symbol), calls)).collect();
        roots.extend(
            symbols.constructors.iter().chain(&symbols.destructors).map(|&symbol| (Target::Entry(symbol), 1.0)),
        );

        let machine = machine(ir, module, false)?;
        let image = self.build(ir, symbols, &machine, &roots)?;
        Program::load(image, machine.quick, &self.host, &exports)
    }

    /// Like [`compile`](Self::compile), but gives an object file with every symbol that has external linkage.
    ///
    /// The code uses all the instructions that this machine has. What the module only declares is left to the linker.
    pub fn compile_object(&self, ir: &mut Ir, module: Op) -> Result<Vec<u8>> {
        let symbols = lower(ir, module)?;
        let ir = &*ir;
        let is_alias = |op: &Op| op.is::<AliasOp>(ir) || op.is::<IFuncOp>(ir);
        if let Some(alias) = module.children(ir).find(is_alias) {
            return Err(refuse(ir, alias, "this op"));
        }
        let mut roots = Vec::new();
        for (index, symbol) in symbols.definitions().filter(|(_, symbol)| symbol.linkage != Linkage::Local) {
            if let Some(function) = symbol.op.cast::<FuncOp>(ir) {
                check_foreign(ir, symbol.op, function)?;
            }
            roots.push((Target::Symbol(index), f64::INFINITY));
        }
        let tables = [(Target::Constructors, &symbols.constructors), (Target::Destructors, &symbols.destructors)];
        roots.extend(tables.into_iter().filter(|(_, functions)| !functions.is_empty()).map(|(table, _)| (table, 1.0)));

        let machine = machine(ir, module, true)?;
        self.build(ir, symbols, &machine, &roots)?.into_object(machine.quick)
    }

    fn build(&self, ir: &Ir, symbols: Symbols, machine: &Machine, roots: &[Root]) -> Result<Image> {
        Pipeline { ir, symbols, machine, level: self.level }.run(roots)
    }

    fn offers(&self, ir: &Ir, symbol: &Symbol) -> bool {
        match self.entry_point {
            Some(name) => symbol.name == name,
            None => symbol.linkage != Linkage::Local && symbol.op.visibility(ir) == Visibility::Public,
        }
    }

    fn check_host_functions(&self, ir: &Ir, symbols: &Symbols) -> Result<()> {
        for symbol in symbols.declarations() {
            let Some(&(_, Some(offered))) = self.host.symbols.get(symbol.name.as_str()) else { continue };
            let declared = symbol.op.cast::<FuncOp>(ir).map(|function| function.function_type(ir));
            let declared = declared.filter(|ty| !ty.is_variadic && !ty.result.is::<StructType>());
            let signature = declared.and_then(|ty| Signature::new(&ty.inputs, ty.returned().as_slice(), None));
            if !signature.is_some_and(|signature| signature.admits(offered)) {
                let offered = opdef::Type::from(offered);
                return Err(symbol.op.error(ir, format_args!("does not match the Rust function, of type '{offered}'")));
            }
            // Rust expects these to be extended by their sign, which the declaration need not know.
            if offered.inputs().iter().any(|ty| matches!(ty.int_width(), Some(8 | 16))) {
                return Err(refuse(ir, symbol.op, "a Rust function that takes an integer of 8 or 16 bits"));
            }
        }
        Ok(())
    }
}

/// The types of the functions that are yet to be lowered.
fn function_types(ir: &Ir, module: Op) -> FxHashMap<Str, FunctionType> {
    let functions =
        module.children(ir).filter(|op| !op.is::<FuncOp>(ir)).filter_map(|op| op.cast::<dyn FunctionLike>(ir));
    functions.filter_map(|function| Some((function.symbol_name(ir)?, function.signature(ir)))).collect()
}

fn lower(ir: &mut Ir, module: Op) -> Result<Symbols> {
    opdef_to_llvm::lower_to_llvm(ir, module)?;
    Symbols::new(ir, module)
}

fn machine(ir: &Ir, module: Op, is_for_object: bool) -> Result<Machine> {
    Machine::host(is_for_object).map_err(|cause| {
        Diagnostic::error(module.location(ir), format_args!("cannot compile for this machine: {cause}"))
    })
}
