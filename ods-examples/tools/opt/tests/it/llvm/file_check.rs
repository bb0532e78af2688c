//! The test runner gives the verdict of `FileCheck-22` on random checks.

use std::fs;
use std::path::Path;
use std::process::Command;

use opdef::Driver;
use opdef::testing::Suite;

use super::random_checks::Case;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a number"))
}

/// Whether LLVM passes the case, and our report if we do not.
fn verdicts(case: &Case, folder: &Path) -> (bool, opdef::Result<()>) {
    fs::write(folder.join("checks"), &case.checks).unwrap();
    fs::write(folder.join("input"), &case.input).unwrap();
    let mut command = Command::new("FileCheck-22");
    command.current_dir(folder).env_remove("FILECHECK_OPTS").args(["checks", "--input-file=input"]).args(&case.flags);
    let theirs = command.output().expect("FileCheck-22 is installed").status.success();

    let test = folder.join("test.mlir");
    fs::write(&test, format!("// RUN: FileCheck %S/checks <%S/input {}", case.flags.join(" "))).unwrap();
    (theirs, Suite::new("unused", Driver::new).run_file(test))
}

#[test]
#[ignore = "needs FileCheck-22"]
fn random_checks_get_the_same_verdict() {
    let first = setting("OPDEF_SEED", 0);
    let count = setting("OPDEF_CASES", 3000);
    let folder = tempfile::tempdir().unwrap();
    let mut passed = 0;
    let mut differences = Vec::new();
    for seed in first..first + count {
        let case = Case::new(seed);
        let (theirs, ours) = verdicts(&case, folder.path());
        passed += u64::from(theirs);
        if theirs != ours.is_ok() {
            differences.push(format!("seed {seed}: {case:?}\nwe say {:?}", ours.map_err(|error| error.to_string())));
        }
    }
    assert!(differences.is_empty(), "{} verdicts differ\n\n{}", differences.len(), differences.join("\n\n"));
    // A comparison in which nearly all fail, or nearly all pass, shows little.
    assert!(count < 100 || (count / 5..count * 4 / 5).contains(&passed), "{passed} of {count} cases pass");
}
