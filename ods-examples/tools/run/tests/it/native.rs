//! Compiled programs.

use std::fs;
use std::path::Path;
use std::process::Command;

fn tool() -> Command {
    Command::new(env!("CARGO_BIN_EXE_opdef-run"))
}

/// What a command prints, which must succeed.
pub(crate) fn output_of(command: &mut Command) -> String {
    let ended = command.output().unwrap();
    assert!(ended.status.success(), "{command:?}: {}\n{}", ended.status, String::from_utf8_lossy(&ended.stderr));
    String::from_utf8(ended.stdout).unwrap()
}

/// Compares what `run` prints for each program with its `PRINTS` comments, but for addresses and spaces at line ends.
pub(crate) fn check_programs(run: impl Fn(&Path) -> String) {
    let programs: Vec<_> = fs::read_dir("tests/programs").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!programs.is_empty());
    let without_address = |word: &str| if word.starts_with("0x") { "0x".to_owned() } else { word.to_owned() };
    let tidy = |line: &str| line.trim_end().split(' ').map(without_address).collect::<Vec<_>>().join(" ");
    for program in programs {
        let source = fs::read_to_string(&program).unwrap();
        let expected: Vec<&str> =
            source.lines().filter_map(|line| line.trim_start().strip_prefix("// PRINTS: ")).collect();
        assert_eq!(run(&program).lines().map(tidy).collect::<Vec<_>>(), expected, "{}", program.display());
    }
}

#[test]
fn programs_print_what_they_say() {
    for level in ["-O0", "-O2", "-O3"] {
        check_programs(|program| output_of(tool().args([level, "-entry-point-result=void"]).arg(program)));
    }
}

#[test]
fn an_object_file_links_with_c() {
    let folder = tempfile::tempdir().unwrap();
    let [object, executable] = ["library.o", "main"].map(|name| folder.path().join(name));
    for level in ["-O0", "-O2"] {
        output_of(tool().args([level, "tests/c/library.mlir", "-emit-object", "-o"]).arg(&object));
        output_of(
            Command::new("cc")
                .args(["tests/c/main.c", "tests/c/library.c"])
                .arg(&object)
                .args(["-lm", "-o"])
                .arg(&executable),
        );
        assert_eq!(output_of(&mut Command::new(&executable)), "1 2.5 7 51209 0.841\n");
    }
}

#[test]
fn symbols_come_from_a_shared_library() {
    let folder = tempfile::tempdir().unwrap();
    let library = folder.path().join("library.so");
    output_of(Command::new("cc").args(["-shared", "-fPIC", "tests/c/library.c", "-o"]).arg(&library));
    let flags = ["tests/c/library.mlir", "-e", "from_library", "-entry-point-result=i64"];
    assert_eq!(output_of(tool().args(flags).arg("-shared-libs").arg(&library)), "51209\n");

    for (extra, cause) in
        [("-O1", "error: symbol 'c_narrow' is neither"), ("-shared-libs=./absent.so", "cannot load './absent.so'")]
    {
        let ended = tool().args(flags).arg(extra).output().unwrap();
        let error = String::from_utf8(ended.stderr).unwrap();
        assert!(ended.status.code() == Some(1) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_refusal_leaves_the_object_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let [source, object] = ["wide.mlir", "wide.o"].map(|name| folder.path().join(name));
    fs::write(&source, "func.func @f(%x: i256) { return }").unwrap();
    fs::write(&object, "before").unwrap();
    let ended = tool().arg(&source).args(["-emit-object", "-o"]).arg(&object).output().unwrap();
    assert!(
        String::from_utf8(ended.stderr).unwrap().contains("wide.mlir:1:1: error: 'llvm.func' op cannot be compiled")
    );
    assert_eq!((ended.status.code(), fs::read_to_string(&object).unwrap().as_str()), (Some(1), "before"));
}
