//! `mlir-opt-22` loads and uses what we export.

use std::fs;
use std::process::Command;

use opdef::Context;

use crate::export::{PROGRAM, awkward};

/// What `mlir-opt` prints for `program`, once it has loaded `dialect` as `copy`.
fn mlir_opt(context: &Context, dialect: &str, program: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("irdl"), opdef_irdl::export(context, dialect, "copy").unwrap().text).unwrap();
    fs::write(folder.path().join("input"), program).unwrap();
    let mut command = Command::new("mlir-opt-22");
    command.current_dir(&folder).args(["input", "--irdl-file=irdl", "--allow-unregistered-dialect"]);
    let ended = command.output().expect("mlir-opt-22 is installed");
    assert!(ended.status.success(), "{dialect}: {}", String::from_utf8_lossy(&ended.stderr));
    String::from_utf8(ended.stdout).unwrap()
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn every_export_loads_with_its_types_and_attributes() {
    let context = opdef_opt::driver().into_context();
    for dialect in context.dialects() {
        let mut uses = Vec::new();
        for part in context.dialect_defs(dialect) {
            let defs = part.types.iter().map(|ty| ('!', ty)).chain(part.attrs.iter().map(|attr| ('#', attr)));
            let plain = defs.filter(|(_, def)| def.params.is_empty() && !def.mnemonic.contains('.'));
            uses.extend(plain.map(|(sigil, def)| format!("{sigil}copy.{}", def.mnemonic)));
        }
        let uses = format!("[{}]", uses.join(", "));
        assert!(mlir_opt(&context, dialect, &format!("module attributes {{x.uses = {uses}}} {{}}")).contains(&uses));
    }
}

#[test]
#[ignore = "needs mlir-opt-22"]
fn an_awkward_dialect_prints_the_same_there() {
    assert_eq!(mlir_opt(&awkward(), "d", PROGRAM).trim_end(), PROGRAM);
}
