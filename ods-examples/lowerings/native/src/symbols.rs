//! The functions and globals of a module, and all else that code can refer to.

use std::ops::Index;
use std::sync::{Mutex, PoisonError};

use cranelift_codegen::ir::{ExternalName, Function, UserExternalName};
use cranelift_module::Linkage;
use opdef::attributes::{ArrayAttr, FlatSymbolRefAttr};
use opdef::{Attribute, Ir, Location, Op, Result, Str};
use opdef_llvm::{self as llvm, FuncOp, GlobalCtorsOp, GlobalDtorsOp, GlobalOp};
use rustc_hash::FxHashMap;

use crate::refusal::refuse;

/// Something that has an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Target {
    /// A symbol of the module, by its position.
    Symbol(u32),
    /// The code through which Rust calls that symbol.
    Entry(u32),
    /// A function of the C runtime that the module does not declare. Its number depends on the threads.
    Routine(u32),
    /// See [`variadic_thunk`](crate::machine::variadic_thunk).
    VariadicThunk(u32),
    /// The table of an object file's global constructors.
    Constructors,
    Destructors,
}

impl Target {
    /// What `name` stands for in `func`.
    pub(crate) fn named(func: &Function, name: &ExternalName) -> Option<Self> {
        let ExternalName::User(reference) = *name else { return None };
        Some(Self::from(&func.params.user_named_funcs()[reference]))
    }
}

impl From<Target> for UserExternalName {
    fn from(target: Target) -> Self {
        match target {
            Target::Symbol(index) => Self::new(0, index),
            Target::Entry(index) => Self::new(1, index),
            Target::Routine(index) => Self::new(2, index),
            Target::VariadicThunk(offset) => Self::new(3, offset),
            Target::Constructors | Target::Destructors => unreachable!("no code refers to these tables"),
        }
    }
}

impl From<&UserExternalName> for Target {
    fn from(name: &UserExternalName) -> Self {
        [Self::Symbol, Self::Entry, Self::Routine, Self::VariadicThunk][name.namespace as usize](name.index)
    }
}

pub(crate) struct Symbol {
    pub(crate) op: Op,
    pub(crate) name: Str,
    pub(crate) location: Location,
    pub(crate) linkage: Linkage,
    pub(crate) is_function: bool,
    pub(crate) is_defined: bool,
}

pub(crate) struct Symbols {
    declared: Vec<Symbol>,
    by_name: FxHashMap<Str, u32>,
    routines: Mutex<Vec<String>>,
    pub(crate) module_location: Location,
    /// In the order that they run.
    pub(crate) constructors: Vec<u32>,
    pub(crate) destructors: Vec<u32>,
}

impl Symbols {
    pub(crate) fn new(ir: &Ir, module: Op) -> Result<Self> {
        if module.attr(ir, "llvm.module_asm").is_some() {
            return Err(refuse(ir, module, "assembly"));
        }
        let declared: Vec<Symbol> = module.children(ir).filter_map(|op| Symbol::of(ir, op)).collect();
        let mut symbols = Self {
            by_name: declared.iter().map(|symbol| symbol.name).zip(0..).collect(),
            declared,
            routines: Mutex::default(),
            module_location: module.location(ir),
            constructors: Vec::new(),
            destructors: Vec::new(),
        };
        let mut constructors = Vec::new();
        let mut destructors = Vec::new();
        for op in module.children(ir) {
            if let Some(list) = op.cast::<GlobalCtorsOp>(ir) {
                constructors.extend(symbols.with_priorities(ir, op, list.ctors_attr(ir), list.priorities_attr(ir))?);
            } else if let Some(list) = op.cast::<GlobalDtorsOp>(ir) {
                destructors.extend(symbols.with_priorities(ir, op, list.dtors_attr(ir), list.priorities_attr(ir))?);
            }
        }
        constructors.sort_by_key(|&(priority, _)| priority);
        destructors.sort_by_key(|&(priority, _)| priority);
        symbols.constructors = constructors.into_iter().map(|(_, symbol)| symbol).collect();
        symbols.destructors = destructors.into_iter().rev().map(|(_, symbol)| symbol).collect();
        Ok(symbols)
    }

    /// Pairs the constructors or destructors that `op` lists with their priorities.
    fn with_priorities(&self, ir: &Ir, op: Op, functions: Attribute, priorities: Attribute) -> Result<Vec<(i64, u32)>> {
        let elements = |list: Attribute| list.cast().map_or(&[][..], ArrayAttr::elements);
        let takes_nothing = |&symbol: &u32| {
            let ty = self[symbol].op.cast::<FuncOp>(ir).map(|function| function.function_type(ir));
            ty == Some(llvm::FuncType::new(&[], None))
        };
        let mut listed = Vec::new();
        for (function, priority) in elements(functions).iter().zip(elements(priorities)) {
            let symbol = function.cast::<FlatSymbolRefAttr>().and_then(|function| self.find(function.name()));
            let symbol =
                symbol.filter(takes_nothing).ok_or_else(|| refuse(ir, op, "a function with arguments or a result"))?;
            listed.push((priority.as_i64().unwrap_or_default(), symbol));
        }
        Ok(listed)
    }

    pub(crate) fn find(&self, name: Str) -> Option<u32> {
        self.by_name.get(&name).copied()
    }

    /// The function or global that `user` calls `name`.
    pub(crate) fn resolve(&self, ir: &Ir, user: Op, name: Str) -> Result<u32> {
        self.find(name).ok_or_else(|| refuse(ir, user, "a symbol that is neither a function nor a global"))
    }

    /// The function of the C runtime called `name`. As with LLVM, the module's own comes first.
    pub(crate) fn routine(&self, name: &str) -> Target {
        if let Some(symbol) = self.find(Str::new(name)) {
            return Target::Symbol(symbol);
        }
        let mut routines = self.routines.lock().unwrap_or_else(PoisonError::into_inner);
        let known = routines.iter().position(|known| known == name);
        let index = known.unwrap_or(routines.len());
        if known.is_none() {
            routines.push(name.to_owned());
        }
        Target::Routine(index as u32)
    }

    /// The symbols that the module defines, with their positions.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = (u32, &Symbol)> {
        (0..).zip(&self.declared).filter(|(_, symbol)| symbol.is_defined)
    }

    /// The symbols that the module only declares.
    pub(crate) fn declarations(&self) -> impl Iterator<Item = &Symbol> {
        self.declared.iter().filter(|symbol| !symbol.is_defined)
    }

    pub(crate) fn name(&self, target: Target) -> Option<String> {
        match target {
            Target::Symbol(symbol) => Some(self[symbol].name.to_string()),
            Target::Routine(index) => {
                Some(self.routines.lock().unwrap_or_else(PoisonError::into_inner)[index as usize].clone())
            }
            _ => None,
        }
    }

    pub(crate) fn location(&self, target: Target) -> Location {
        match target {
            Target::Symbol(symbol) | Target::Entry(symbol) => self[symbol].location,
            _ => self.module_location,
        }
    }

    pub(crate) fn linkage(&self, target: Target) -> Linkage {
        match target {
            Target::Symbol(symbol) => self[symbol].linkage,
            Target::Routine(_) => Linkage::Import,
            _ => Linkage::Local,
        }
    }

    pub(crate) fn is_function(&self, target: Target) -> bool {
        match target {
            Target::Symbol(symbol) => self[symbol].is_function,
            _ => !matches!(target, Target::Constructors | Target::Destructors),
        }
    }

    pub(crate) fn is_defined(&self, target: Target) -> bool {
        match target {
            Target::Symbol(symbol) => self[symbol].is_defined,
            _ => !matches!(target, Target::Routine(_)),
        }
    }

    /// Whether `target` is a function of this image that no other can take the place of.
    pub(crate) fn is_near(&self, target: Target) -> bool {
        self.is_function(target) && self.linkage(target).is_final()
    }
}

impl Index<u32> for Symbols {
    type Output = Symbol;

    fn index(&self, index: u32) -> &Symbol {
        &self.declared[index as usize]
    }
}

impl Symbol {
    fn of(ir: &Ir, op: Op) -> Option<Self> {
        let (name, linkage, visibility, is_defined) = if let Some(function) = op.cast::<FuncOp>(ir) {
            (function.sym_name(ir), function.linkage(ir), function.link_visibility(ir), !function.body(ir).is_empty(ir))
        } else {
            let global = op.cast::<GlobalOp>(ir)?;
            let has_value = global.value(ir).is_some() || !global.initializer(ir).is_empty(ir);
            let is_outside = matches!(global.linkage(ir), llvm::Linkage::External | llvm::Linkage::ExternWeak);
            (global.sym_name(ir), global.linkage(ir), global.link_visibility(ir), has_value || !is_outside)
        };
        let linkage = match linkage {
            llvm::Linkage::External if !is_defined => Linkage::Import,
            llvm::Linkage::External if visibility == llvm::Visibility::Hidden => Linkage::Hidden,
            llvm::Linkage::External => Linkage::Export,
            llvm::Linkage::Internal | llvm::Linkage::Private => Linkage::Local,
            llvm::Linkage::AvailableExternally if op.is::<FuncOp>(ir) => Linkage::Local,
            _ => Linkage::Preemptible,
        };
        Some(Self { op, name, location: op.location(ir), linkage, is_function: op.is::<FuncOp>(ir), is_defined })
    }
}
