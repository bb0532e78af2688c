//! Makes the headers from the declarations, and checks that those in `include` are the same. `UPDATE=1` writes them.

use std::fmt::Write;
use std::path::Path;

use crate::boundary::{Declaration, Declarations};

struct Header {
    path: &'static str,
    summary: &'static str,
    includes: &'static [&'static str],
    /// Its modules, in order.
    modules: &'static [&'static str],
}

macro_rules! headers {
    ($($path:literal $summary:literal [$($include:literal),*] [$($module:literal),*])*) => {
        &[$(Header { path: $path, summary: $summary, includes: &[$($include),*], modules: &[$($module),*] }),*]
    };
}

const HEADERS: &[Header] = headers! {
    "Support" "Strings, results, type identifiers and thread pools." [] ["boundary::pointers", "support"]
    "IR" "Contexts, locations, ops, regions, blocks, values and symbol tables." ["Support"] [
        "ir", "ir::context", "ir::location", "ir::module", "ir::create", "ir::operation", "ir::op_attributes",
        "ir::walk", "ir::region", "ir::block", "ir::value", "ir::print", "ir::bytecode", "ir::attribute",
        "ir::symbol_table"
    ]
    "AffineExpr" "Affine expressions." ["IR"] ["affine::expr"]
    "AffineMap" "Affine maps." ["AffineExpr"] ["affine::map"]
    "IntegerSet" "Integer sets." ["AffineExpr"] ["affine::set"]
    "BuiltinTypes" "The builtin types." ["AffineMap"] [
        "builtin_types::scalars", "builtin_types::shaped", "builtin_types"
    ]
    "BuiltinAttributes" "The builtin attributes." ["AffineMap", "IntegerSet"] [
        "builtin_attributes::simple", "builtin_attributes::arrays", "builtin_attributes::elements",
        "builtin_attributes::dense", "builtin_attributes::resources"
    ]
    "Diagnostics" "Diagnostics and their handlers." ["IR"] ["diagnostics"]
    "Pass" "Pass managers, and passes that are written in C." ["IR"] [
        "pass", "pass::instrument", "pass::manager", "pass::pipeline", "pass::external"
    ]
    "Transforms" "The passes that work on any dialect." ["Pass"] ["pass::transforms"]
    "Conversion" "The passes that lower one dialect to another." ["Pass"] ["pass::conversion"]
    "Rewrite" "Rewriters, patterns, and the drivers that apply them." ["IR"] [
        "rewrite::rewriter", "rewrite::pattern", "rewrite::greedy"
    ]
    "Interfaces" "Inferred types, memory effects and speculatability." ["IR"] [
        "interfaces", "interfaces::inference", "interfaces::speculation", "interfaces::effect", "interfaces::effects"
    ]
    "ExtensibleDialect" "Traits, patterns, types and attributes of dialects that were loaded from IRDL." ["Rewrite"] [
        "extensible", "extensible::traits", "extensible::patterns", "extensible::parametric"
    ]
    "RegisterEverything" "All dialects and passes at once." ["IR"] ["dialects"]
    "Dialect/Affine" "The `affine` dialect." ["Pass"] ["dialects::affine"]
    "Dialect/Arith" "The `arith` dialect." ["Pass"] ["dialects::arith"]
    "Dialect/ControlFlow" "The `cf` dialect." ["IR"] ["dialects::cf"]
    "Dialect/Func" "The `func` dialect." ["IR"] ["dialects::func"]
    "Dialect/Index" "The `index` dialect." ["IR"] ["dialects::index"]
    "Dialect/IRDL" "The `irdl` dialect, and loading what it describes." ["IR"] ["dialects::irdl"]
    "Dialect/LLVM" "The `llvm` dialect and its types." ["Pass"] ["dialects::llvm"]
    "Dialect/Math" "The `math` dialect." ["Pass"] ["dialects::math"]
    "Dialect/MemRef" "The `memref` dialect." ["Pass"] ["dialects::memref"]
    "Dialect/PDL" "The `pdl` dialect and its types." ["IR"] ["dialects::pdl"]
    "Dialect/PDLInterp" "The `pdl_interp` dialect." ["IR"] ["dialects::pdl_interp"]
    "Dialect/SCF" "The `scf` dialect." ["Pass"] ["dialects::scf"]
    "Dialect/Tensor" "The `tensor` dialect." ["Pass"] ["dialects::tensor"]
    "Dialect/Transform" "The `transform` dialect and its types." ["IR"] ["dialects::transform"]
    "Dialect/UB" "The `ub` dialect." ["IR"] ["dialects::ub"]
};

const SUPPORT_PROLOGUE: &str = "\
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// For the headers of libraries that build on this one.
#define MLIR_CAPI_EXPORTED
#define MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(Name, Namespace) \\
  MlirDialectHandle mlirGetDialectHandle__##Namespace##__(void)
";

/// MLIR has these in its header too, so a program that was built with that needs no symbols for them.
const SUPPORT_INLINES: &str = "\
static inline MlirStringRef mlirStringRefCreate(const char *data, size_t length) {
  MlirStringRef text = {data, length};
  return text;
}
static inline MlirLogicalResult mlirLogicalResultSuccess(void) {
  MlirLogicalResult result = {1};
  return result;
}
static inline MlirLogicalResult mlirLogicalResultFailure(void) {
  MlirLogicalResult result = {0};
  return result;
}
static inline bool mlirLogicalResultIsSuccess(MlirLogicalResult result) { return result.value != 0; }
static inline bool mlirLogicalResultIsFailure(MlirLogicalResult result) { return result.value == 0; }
";

/// The C spelling of a Rust type, ready for a name to follow.
fn c_type(rust: &str) -> String {
    let rust = rust.replace(' ', "");
    if let Some((pointer, pointee)) = rust.strip_suffix('>').and_then(|rust| rust.split_once('<')) {
        return format!("{}{}*", if pointer == "Const" { "const " } else { "" }, c_type(pointee));
    }
    let name = rust.rsplit("::").next().unwrap();
    match name {
        "UserData" => "void *".into(),
        "" => "void ".into(),
        "c_uint" => "unsigned ".into(),
        "isize" => "intptr_t ".into(),
        "usize" => "size_t ".into(),
        "f32" => "float ".into(),
        "f64" => "double ".into(),
        _ if let Some(bits) = name.strip_prefix('i') => format!("int{bits}_t "),
        _ if let Some(bits) = name.strip_prefix('u') => format!("uint{bits}_t "),
        _ => format!("{} ", name.trim_start_matches("c_")),
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap().to_owned();
    words.fold(first, |text, word| text + &word[..1].to_uppercase() + &word[1..])
}

/// `start(parameters);`, with a line for each parameter if it is long.
fn signature(start: &str, parameters: &[(&str, &str)]) -> String {
    let parameters: Vec<_> = parameters.iter().map(|(name, ty)| c_type(ty) + name.trim_start_matches('_')).collect();
    let line = format!("{start}({});", if parameters.is_empty() { "void".into() } else { parameters.join(", ") });
    if line.len() <= 120 { line } else { format!("{start}(\n    {});", parameters.join(",\n    ")) }
}

fn render(declaration: &Declaration) -> String {
    match *declaration {
        Declaration::Handle { name, pointee, null_test } => {
            let mut text = format!("typedef struct {name} {{\n  {pointee} *ptr;\n}} {name};");
            if !null_test.is_empty() {
                write!(text, "\nstatic inline bool {null_test}({name} handle) {{ return !handle.ptr; }}").unwrap();
            }
            text
        }
        Declaration::Enum { name, cases } => format!("typedef enum {name} {{\n  {}\n}} {name};", cases.join(",\n  ")),
        Declaration::Struct { name, fields } => {
            let fields: Vec<_> = fields.iter().map(|(name, ty)| c_type(ty) + &camel_case(name)).collect();
            format!("typedef struct {name} {{\n  {};\n}} {name};", fields.join(";\n  "))
        }
        Declaration::Callback { name, parameters, result } => {
            signature(&format!("typedef {}(*{name})", c_type(result)), parameters)
        }
        Declaration::Function { name, parameters, result } => {
            signature(&format!("extern {}{name}", c_type(result)), parameters)
        }
    }
}

fn module_of(group: &Declarations) -> &str {
    group.module.trim_start_matches("opdef_c::")
}

/// Handles and enums need nothing, other types may need those, and functions come last.
fn stage(declaration: &Declaration) -> usize {
    match declaration {
        Declaration::Handle { .. } | Declaration::Enum { .. } => 0,
        Declaration::Struct { .. } | Declaration::Callback { .. } => 1,
        Declaration::Function { .. } => 2,
    }
}

fn text(header: &Header) -> String {
    let guard = format!("MLIR_C_{}_H", header.path.to_uppercase().replace('/', "_"));
    let mut text = format!(
        "// {}\n// Generated from the sources of opdef-c.\n\n#ifndef {guard}\n#define {guard}\n\n",
        header.summary
    );
    for include in header.includes {
        writeln!(text, "#include \"mlir-c/{include}.h\"").unwrap();
    }
    if header.path == "Support" {
        text += SUPPORT_PROLOGUE;
    }
    text += "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
    if header.path == "Diagnostics" {
        text += "\ntypedef uint64_t MlirDiagnosticHandlerID;\n";
    }

    let position = |group| header.modules.iter().position(|&module| module == module_of(group));
    let mut groups: Vec<_> = inventory::iter::<Declarations>().filter(|group| position(group).is_some()).collect();
    groups.sort_by_key(|group| (stage(&group.items[0].1), position(group), group.line, render(&group.items[0].1)));
    for group in groups {
        for (index, (docs, declaration)) in group.items.iter().enumerate() {
            if index == 0 || !docs.is_empty() || stage(declaration) < 2 {
                text += "\n";
            }
            docs.iter().for_each(|line| writeln!(text, "///{line}").unwrap());
            writeln!(text, "{}", render(declaration)).unwrap();
        }
    }
    if header.path == "Support" {
        text = text + "\n" + SUPPORT_INLINES;
    }
    text + "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n"
}

#[test]
fn every_declaration_has_a_header() {
    for module in inventory::iter::<Declarations>().map(module_of) {
        assert!(HEADERS.iter().any(|header| header.modules.contains(&module)), "no header lists `{module}`");
    }
}

#[test]
fn headers_are_up_to_date() {
    for header in HEADERS {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("include/mlir-c/{}.h", header.path));
        if std::env::var_os("UPDATE").is_some() {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(&path, text(header)).unwrap();
        }
        let stored = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
        assert!(stored == text(header), "{} is out of date; run `UPDATE=1 cargo test -p opdef-c`", path.display());
    }
}
