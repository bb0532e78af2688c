//! Compiling a module to machine code, and calling it.
//!
//! As with `ctypes`, whoever runs a program from Python vouches for what it does.

#![allow(unsafe_code)]

use std::path::PathBuf;
use std::ptr::with_exposed_provenance_mut;

use opdef::ir::Mapping;
use opdef::types::MemRefType;
use opdef::{InsertPoint, Ir, Op};
use opdef_native::{Buffer, Compiler, Datum, Level};
use pyo3::prelude::*;
use rustc_hash::FxHashSet;

use crate::error::{Error, Result, catching};
use crate::node::Node;
use crate::term::Term;
use crate::{heap, work};

/// An argument or a result.
#[derive(FromPyObject, IntoPyObject)]
enum Word {
    Int(i128),
    Float(f64),
    /// The element type, the block that the caller must free or else 0, the first element's address, the sizes, and the strides in elements.
    MemRef(Term, usize, usize, Vec<i64>, Vec<i64>),
    Pointer((usize,)),
}

impl Word {
    fn to_datum(&self) -> Result<Datum<'static>> {
        Ok(match self {
            Self::Int(value) => Datum::Int(*value),
            Self::Float(value) => Datum::Float(*value),
            Self::Pointer((address,)) => Datum::Pointer(with_exposed_provenance_mut(*address)),
            Self::MemRef(element, _, data, sizes, strides) => {
                Datum::MemRef(Buffer::from_raw_parts(with_exposed_provenance_mut(*data), element.ty()?, sizes, strides))
            }
        })
    }

    fn from_datum(datum: Datum<'_>, new_blocks: &FxHashSet<usize>) -> Result<Self> {
        Ok(match datum {
            Datum::Int(value) => Self::Int(value),
            Datum::Float(value) => Self::Float(value),
            Datum::Pointer(address) => Self::Pointer((address.expose_provenance(),)),
            Datum::MemRef(buffer) => Self::MemRef(
                buffer.element().into(),
                new_blocks.get(&buffer.allocation().addr()).copied().unwrap_or(0),
                buffer.data().expose_provenance(),
                buffer.sizes().to_vec(),
                buffer.strides().to_vec(),
            ),
            _ => return Err(Error::value("the function returns a value that Python cannot hold")),
        })
    }
}

/// Lends `compile` a verified copy of `module`, as compiling lowers it in place.
fn on_copy<T: Send>(
    py: Python<'_>,
    module: &Node,
    compile: impl FnOnce(&mut Ir, Op) -> opdef::Result<T> + Send,
) -> Result<T> {
    let tree = crate::node::Tree::new(py, &module.tree().context);
    work::writing(py, &tree.context, |ir| {
        let module = module.op(ir)?;
        module.verify(ir)?;
        let copy = ir.clone_op(module, InsertPoint::Detached, &mut Mapping::default());
        tree.adopt(copy);
        Ok(compile(ir, copy)?)
    })
}

#[pyclass(frozen, module = "opdef._native")]
struct Program(opdef_native::Program);

#[pymethods]
impl Program {
    #[new]
    fn new(
        py: Python<'_>,
        module: Node,
        level: u8,
        libraries: Vec<PathBuf>,
        symbols: Vec<(String, usize)>,
    ) -> Result<Self> {
        let mut compiler =
            heap::with_tracked_heap(Compiler::new()).level(if level == 0 { Level::Quick } else { Level::Best });
        for library in libraries {
            // SAFETY: the caller vouches for the library.
            compiler = unsafe { compiler.library(library) }?;
        }
        for (name, address) in symbols {
            compiler = compiler.raw_symbol(&name, with_exposed_provenance_mut(address));
        }
        on_copy(py, &module, |ir, module| compiler.compile(ir, module)).map(Self)
    }

    fn signature(&self, name: &str) -> Result<Term> {
        Ok(opdef::Type::from(self.0.function(name)?.signature()).into())
    }

    fn call(&self, py: Python<'_>, name: &str, arguments: Vec<Word>) -> Result<Vec<Word>> {
        py.detach(|| {
            catching(|| {
                let arguments = arguments.iter().map(Word::to_datum).collect::<Result<Vec<_>>>()?;
                let function = self.0.function(name)?;
                // SAFETY: the caller vouches for the program, and keeps the arrays alive until this returns.
                let call = || unsafe { function.call(&arguments) };
                let returns_memref = function.signature().results().iter().any(|ty| ty.is::<MemRefType>());
                let (results, new_blocks) =
                    if returns_memref { heap::tracking(call) } else { (call(), FxHashSet::default()) };
                self.0.flush().map_err(PyErr::from)?;
                let results = results.map_err(|error| Error::value(error.message()))?;
                results.into_iter().map(|result| Word::from_datum(result, &new_blocks)).collect()
            })
        })
    }
}

#[pyfunction]
fn compile_object(py: Python<'_>, module: Node) -> Result<Vec<u8>> {
    on_copy(py, &module, |ir, module| Compiler::new().compile_object(ir, module))
}

pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
    crate::export!(module, compile_object);
    module.add_class::<Program>()
}
