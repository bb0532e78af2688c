//! Modules, and reading text.

use opdef::builtin::ModuleOp;
use opdef::syntax::ParseOptions;
use opdef::{Diagnostic, Location, Str};

use crate::diagnostics::Report;
use crate::prelude::*;

/// Reads and verifies. Returns null after a diagnostic.
fn parse(context: &Context, source: &[u8], file: Str, options: ParseOptions) -> MlirOperation {
    let outcome = context.write(|ir| {
        let store = &mut **ir;
        let op =
            context.in_pool(|| store.parse_with(source, file, options)).map_err(|error| Report::all(None, &error))?;
        if let Err(error) = context.in_pool(|| op.verify(store)) {
            let reports = Report::all(Some(ir), &error);
            ir.erase_op(op).expect("nothing uses an op that was just read");
            return Err(reports);
        }
        ir.view().note_dialects(op.walk(ir));
        Ok(context.wrap(op))
    });
    outcome.map_err(|reports| context.deliver(reports)).unwrap_or_default()
}

export!(
    /// The caller owns the module.
    fn mlirModuleCreateEmpty(location: MlirLocation) -> MlirModule {
        let (context, location) = location.open();
        context.write(|ir| context.wrap::<MlirOperation>(ModuleOp::create(ir, location))).cast()
    }

    /// Reads and verifies a module, or ops to put in one. Returns null after a diagnostic.
    fn mlirModuleCreateParse(context: MlirContext, source: MlirStringRef) -> MlirModule {
        parse(&context.object(), source.bytes(), "-".into(), ParseOptions::new()).cast()
    }

    fn mlirModuleCreateParseFromFile(context: MlirContext, path: MlirStringRef) -> MlirModule {
        let context = context.object();
        let unreadable = |error| {
            Diagnostic::error(Location::UNKNOWN, format_args!("could not open input file {}: {error}", path.text()))
        };
        match context.report(Location::UNKNOWN, std::fs::read(&*path.text()).map_err(unreadable)) {
            Some(source) => parse(&context, &source, path.intern(), ParseOptions::new()).cast(),
            None => MlirModule::default(),
        }
    }

    /// Reads and verifies exactly one op, which the caller owns. Returns null after a diagnostic.
    fn mlirOperationCreateParse(context: MlirContext, source: MlirStringRef, file: MlirStringRef) -> MlirOperation {
        let file = if file.bytes().is_empty() { "-".into() } else { file.intern() };
        parse(&context.object(), source.bytes(), file, ParseOptions::new().implicit_module(false))
    }

    fn mlirModuleDestroy(module: MlirModule) {
        module.op().erase()
    }

    fn mlirModuleGetContext(module: MlirModule) -> MlirContext {
        module.op().context().handle
    }

    fn mlirModuleGetBody(module: MlirModule) -> MlirBlock {
        module.op().read(|ir, op| ir.wrap_optional(op.regions(ir).first().and_then(|body| body.entry(ir))))
    }

    fn mlirModuleGetOperation(module: MlirModule) -> MlirOperation {
        module.op()
    }

    /// Returns null if the op is no module.
    fn mlirModuleFromOperation(op: MlirOperation) -> MlirModule {
        if op.read(|ir, op| op.is::<ModuleOp>(ir)) { op.cast() } else { MlirModule::default() }
    }

    fn mlirModuleEqual(lhs: MlirModule, rhs: MlirModule) -> bool {
        lhs == rhs
    }

    fn mlirModuleHashValue(module: MlirModule) -> usize {
        crate::support::hash(module)
    }
);
