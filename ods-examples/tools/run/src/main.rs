//! Runs a function of an MLIR file and prints its result, as `mlir-runner` does.

mod entry;
mod native;
mod options;

use std::io::{self, Read, Write};
use std::mem::ManuallyDrop;
use std::process::ExitCode;

use opdef::{Context, Diagnostic, Ir, Location, Op, Renderer, Result};
use opdef_interpret::{Limits, Machine};

use crate::options::{Action, Options};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let options = match Options::parse(std::env::args_os().collect()) {
        Ok(options) => options,
        Err(request) => {
            let is_success = request.print().is_ok() && !request.use_stderr();
            return if is_success { ExitCode::SUCCESS } else { ExitCode::FAILURE };
        }
    };
    let mut renderer = Renderer::new();
    let Err(error) = run(&options, &mut renderer) else { return ExitCode::SUCCESS };
    // There is nowhere left to report that this failed.
    _ = io::stderr().write_all(renderer.render(&error).as_bytes());
    ExitCode::FAILURE
}

fn run(options: &Options, renderer: &mut Renderer) -> Result<()> {
    let name = options.input.as_ref().map_or("<stdin>".to_owned(), |path| path.display().to_string());
    let text = read(options).map_err(|error| failure(&format!("read '{name}'"), &error))?;

    let mut context = Context::new();
    opdef_bytecode::register(&mut context);
    opdef_meanings::register(&mut context);
    opdef_native::register(&mut context);
    // The process ends sooner if it does not free the IR.
    let mut ir = ManuallyDrop::new(Ir::new(context));
    let parsed = ir.parse(&text, name.as_str());
    renderer.source(name, text);
    let module = parsed?;
    module.verify(&ir)?;

    match &options.action {
        Action::Run => native::run(&mut ir, module, options),
        Action::EmitObject(path) => native::emit_object(&mut ir, module, options, path),
        Action::Interpret(limits) => interpret(&ir, module, options, *limits),
    }
}

fn interpret(ir: &Ir, module: Op, options: &Options, limits: Limits) -> Result<()> {
    let function = entry::find(ir, module, &options.entry, options.result)?;
    for result in Machine::with_limits(ir, limits).call(function, Vec::new())? {
        print(&entry::format(&result).ok_or_else(|| function.error(ir, "returns poison"))?)?;
    }
    Ok(())
}

fn print(result: &str) -> Result<()> {
    writeln!(io::stdout(), "{result}").map_err(|error| failure("write the result", &error))
}

fn read(options: &Options) -> io::Result<Vec<u8>> {
    if let Some(path) = &options.input {
        return std::fs::read(path);
    }
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text)?;
    Ok(text)
}

fn failure(what: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::error(Location::UNKNOWN, format_args!("cannot {what}: {error}"))
}
