//! The functions and strings that lowered ops refer to.
//!
//! Functions are lowered side by side, and none of them may add to the module. So a pattern only notes what it needs.
//! The symbols are added afterwards, in the order of the IR.

use std::collections::HashMap;

use opdef::prelude::*;
use opdef_llvm as llvm;
use opdef_llvm::{FuncType, Linkage};

use crate::types::{nested_array, pointer};

/// The C functions that a program may define itself. A definition of any other would not do what an op expects.
const REPLACEABLE: [&str; 5] = ["malloc", "free", "abort", "puts", "fflush"];

/// What the ops that one thread has lowered need.
#[derive(Default)]
pub(crate) struct Needs(pub(crate) Vec<Need>);

pub(crate) struct Need {
    user: Op,
    symbol: Symbol,
}

enum Symbol {
    Declaration(Str, FuncType),
    Helper(Str, Helper),
    Text(Str),
}

/// A function that the lowering adds to the module, from a file of `llvm` ops.
#[derive(Clone, Copy)]
pub(crate) struct Helper {
    pub(crate) name: &'static str,
    pub(crate) source: &'static str,
    /// What `WIDTH` stands for in the name and the source.
    pub(crate) width: u32,
}

fn note(b: &mut Builder<'_>, user: Op, symbol: Symbol) {
    b.extension_mut::<Needs>().0.push(Need { user, symbol });
}

/// Creates a call to the C function `name`, and returns its result if it has one. The lowering declares the function.
///
/// It is for the patterns of [`ToLlvm`](crate::ToLlvm). The `arguments` must have LLVM types.
pub fn call_c(builder: &mut Builder<'_>, name: &str, ty: FuncType, arguments: &[Value]) -> Option<Value> {
    let mut call = llvm::CallOp::direct(name, arguments);
    if ty.is_variadic {
        call = call.var_callee_type(ty.clone());
    }
    let call = builder.create(call.returning(ty.returned()));
    note(builder, *call, Symbol::Declaration(name.into(), ty));
    call.result(builder)
}

/// Creates the address of a constant that holds `text` and a zero byte. The lowering defines the constant.
///
/// It is for the patterns of [`ToLlvm`](crate::ToLlvm).
pub fn c_string(builder: &mut Builder<'_>, text: impl AsRef<[u8]>) -> Value {
    let address = builder.create(llvm::AddressOfOp::build("string").returning(pointer(0)));
    note(builder, *address, Symbol::Text(Str::new([text.as_ref(), b"\0"].concat())));
    address.res(builder)
}

/// Calls a C function that has a result.
pub(crate) fn call_function(b: &mut Builder<'_>, name: &str, arguments: &[Value], result: Type) -> Value {
    let inputs: Vec<Type> = b.types_of(arguments).collect();
    call_c(b, name, FuncType::new(&inputs, Some(result)), arguments).expect("the call has a result")
}

/// Calls a C function that has no result.
pub(crate) fn call_procedure(b: &mut Builder<'_>, name: &str, arguments: &[Value]) {
    let inputs: Vec<Type> = b.types_of(arguments).collect();
    call_c(b, name, FuncType::new(&inputs, None), arguments);
}

impl Helper {
    /// Creates a call to the helper, whose results are those of the returned op.
    pub(crate) fn call(self, b: &mut Builder<'_>, arguments: &[Value], result: Option<Type>) -> Op {
        let name = Str::new(self.instantiate(self.name));
        let call = b.create(llvm::CallOp::direct(name, arguments).returning(result));
        note(b, *call, Symbol::Helper(name, self));
        *call
    }

    fn instantiate(self, text: &str) -> String {
        text.replace("WIDTH", &self.width.to_string())
    }
}

/// Adds each symbol that is needed to the symbol table around its user.
pub(crate) fn provide(ir: &mut Ir, needs: Vec<Need>) -> Result<()> {
    let mut tables = SymbolTables::new();
    let mut texts: HashMap<(Op, Str), Str> = HashMap::new();
    for Need { user, symbol } in needs {
        if user.is_erased(ir) {
            continue;
        }
        let table = module_of(ir, user).ok_or_else(|| user.error(ir, "needs a module around it"))?;
        match symbol {
            Symbol::Declaration(name, ty) => match tables.lookup(ir, table, name) {
                Some(known) => reuse(ir, user, known, name, &ty)?,
                None => {
                    let declaration = builder_in(ir, table, user)?.create(llvm::FuncOp::build(name, ty));
                    tables.index(ir, table).insert(ir, declaration)?;
                }
            },
            Symbol::Helper(name, _) if tables.lookup(ir, table, name).is_some() => {}
            Symbol::Helper(name, helper) => {
                let file = ir.parse(helper.instantiate(helper.source), name.as_str())?;
                for function in file.children(ir).collect::<Vec<_>>() {
                    let function = builder_in(ir, table, user)?.copy(function, &mut Default::default());
                    tables.index(ir, table).insert(ir, function)?;
                }
                ir.erase_op(file)?;
            }
            Symbol::Text(text) => {
                let name = match texts.get(&(table, text)) {
                    Some(&name) => name,
                    None => define_text(ir, &mut tables, table, user, text, texts.len())?,
                };
                texts.insert((table, text), name);
                ir.set_attr(user, "global_name", Attribute::symbol_ref(name));
            }
        }
    }
    Ok(())
}

/// The nearest op around `op` that is known to be a symbol table.
pub(crate) fn module_of(ir: &Ir, op: Op) -> Option<Op> {
    std::iter::successors(op.parent(ir), |op| op.parent(ir)).find(|op| op.has_trait::<SymbolTable>(ir))
}

/// A builder at the start of `table`, for a symbol that `user` needs.
fn builder_in(ir: &mut Ir, table: Op, user: Op) -> Result<Builder<'_>> {
    let body = table.regions(ir).first().and_then(|region| region.entry(ir));
    let body = body.ok_or_else(|| table.error(ir, "has no block for a symbol"))?;
    let location = user.location(ir);
    Ok(Builder::new(ir, InsertPoint::Start(body), location))
}

fn define_text(ir: &mut Ir, tables: &mut SymbolTables, table: Op, user: Op, text: Str, number: usize) -> Result<Str> {
    let ty = nested_array(&[text.bytes().len() as i64], Type::I8);
    let name = Str::new(format!("opdef.string.{number}"));
    let global = llvm::GlobalOp::build(ty, name, Linkage::Private).is_constant(true).value(Attribute::string(text));
    let global = builder_in(ir, table, user)?.create(global);
    // This picks another name if that one is taken.
    let global = tables.index(ir, table).insert(ir, global)?;
    Ok(global.symbol_name(ir).unwrap_or(name))
}

/// Lets `call` go to `known`, if that is the C function `name` of type `ty`.
fn reuse(ir: &mut Ir, call: Op, known: Op, name: Str, ty: &FuncType) -> Result<()> {
    let is_foreign = known.cast::<dyn FunctionLike>(ir).is_some_and(|function| function.is_external(ir));
    let is_usable = is_foreign || REPLACEABLE.contains(&name.as_str());
    if is_usable && known.cast::<llvm::FuncOp>(ir).is_some_and(|known| known.function_type(ir) == *ty) {
        return Ok(());
    }

    // The program has declared it with another type, which does not bind a call through its address.
    if is_foreign && known.is::<llvm::FuncOp>(ir) {
        let address = Builder::before(ir, call).create_value(llvm::AddressOfOp::build(name).returning(pointer(0)));
        let indirect = llvm::CallOp::indirect(address, call.operands(ir));
        let indirect = indirect.var_callee_type_attr(call.attr(ir, "var_callee_type"));
        return replace(ir, call, indirect.returning(ty.returned()));
    }

    // A later pass lowers the function, and this call with it.
    let results: Vec<Type> = ty.returned().into_iter().collect();
    let signature = opdef::types::FunctionType::new(&ty.inputs, &results);
    let matches = |known: opdef_func::FuncOp| !ty.is_variadic && known.signature(ir) == signature;
    if is_usable && known.cast::<opdef_func::FuncOp>(ir).is_some_and(matches) {
        return replace(ir, call, opdef_func::CallOp::build(name, call.operands(ir)).returning(results));
    }

    let ty = Type::from(ty.clone());
    let message = format_args!("the lowering needs the C function '{name}' of type '{ty}', but that name is taken");
    Err(call.plain_error(ir, message).note(known.location(ir), "rename this symbol"))
}

fn replace(ir: &mut Ir, old: Op, new: impl Draft) -> Result<()> {
    let results = Builder::before(ir, old).create_from(new.into_state()).results(ir).to_vec();
    ir.replace_op(old, &results)
}
