//! Where the output goes, and what becomes of the file that was there.

use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

const TOOL: &str = env!("CARGO_BIN_EXE_opdef-opt");
const PRINTED: &str = "module {\n}\n\n";

/// A temporary folder with an input `in` and a file `out` that holds `old`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.path("in"), "module {}").unwrap();
        fs::write(folder.path("out"), "old").unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    /// Runs a shell script, in which `opt` is the tool.
    fn shell(&self, script: &str) -> Output {
        let script = format!("opt() {{ \"$0\" \"$@\"; }}; {script}");
        Command::new("sh").args(["-c", &script, TOOL]).current_dir(&self.0).output().unwrap()
    }

    fn run(&self, script: &str) {
        let ended = self.shell(script);
        assert!(ended.status.success(), "{script}: {}", String::from_utf8_lossy(&ended.stderr));
    }
}

#[test]
fn a_descriptor_keeps_what_comes_before_and_after() {
    for (name, redirection) in [("/dev/stdout", ">"), ("/dev/fd/1", ">>"), ("/dev/stderr", ">"), ("/dev/fd/3", ">>")] {
        let folder = Folder::new();
        folder.run(&format!("{{ echo head; opt in -o {name}; echo tail; }} {redirection} log 2>&1 3>&1"));
        assert_eq!(folder.read("log"), format!("head\n{PRINTED}tail\n"), "{name}");
    }
}

#[test]
fn the_file_stays_the_same_file() {
    let folder = Folder::new();
    fs::hard_link(folder.path("out"), folder.path("twin")).unwrap();
    let mut opened = File::open(folder.path("out")).unwrap();

    folder.run("opt in -o out");
    assert_eq!(folder.read("twin"), PRINTED);
    assert_eq!(fs::metadata(folder.path("out")).unwrap().ino(), opened.metadata().unwrap().ino());
    assert_eq!(std::io::read_to_string(&mut opened).unwrap(), PRINTED);
}

#[test]
fn a_dangling_link_gets_its_file_only_from_a_run_that_succeeds() {
    let folder = Folder::new();
    fs::create_dir(folder.path("sub")).unwrap();
    symlink("sub/second", folder.path("first")).unwrap();
    symlink("new", folder.path("sub/second")).unwrap();

    folder.run("! opt out -o first");
    assert!(!folder.path("sub/new").exists());
    folder.run("opt in -o first");
    assert!(folder.path("first").is_symlink());
    assert_eq!(folder.read("sub/new"), PRINTED);
}

#[test]
fn a_writable_file_needs_no_writable_folder() {
    let folder = Folder::new();
    fs::set_permissions(&folder.0, Permissions::from_mode(0o555)).unwrap();
    let ended = folder.shell("opt in -o out");
    fs::set_permissions(&folder.0, Permissions::from_mode(0o755)).unwrap();
    assert!(ended.status.success());
    assert_eq!(folder.read("out"), PRINTED);
}

#[test]
fn a_killed_run_leaves_nothing_behind() {
    let folder = Folder::new();
    let mut command = Command::new(TOOL);
    command.args(["-split-input-file", "-o", "out"]).current_dir(&folder.0);
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The errors fill their pipe, which stops the tool halfway.
    let input = format!("module {{}}{}", "\n// -----\nwrong".repeat(10_000));
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();

    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.read("out"), "old");
    assert_eq!(folder.count(), 2);
}

#[test]
fn a_result_with_no_room_leaves_the_old_content() {
    let folder = Folder::new();
    fs::write(folder.path("in"), "module {}\n".repeat(1000)).unwrap();
    for script in ["ulimit -f 1; opt in -o out", "trap '' XFSZ; ulimit -f 1; opt in -o out"] {
        assert_eq!(folder.shell(script).status.code(), Some(1));
        assert_eq!(folder.read("out"), "old");
    }
    assert_eq!(folder.count(), 2);
}

#[test]
fn a_closed_stream_is_an_error_only_if_it_is_used() {
    let folder = Folder::new();
    let uses = ["in >&-", "in -o /dev/stdout >&-", "in -o /dev/fd/3 3>&-", "-version >&-", "in 1< out", "<&-"];
    for script in uses.map(|arguments| format!("opt {arguments}")) {
        let ended = folder.shell(&script);
        assert_eq!(ended.status.code(), Some(1), "{script}");
        assert!(ended.stderr.starts_with(b"error: cannot "), "{script}");
    }
    folder.run("opt in -o out <&- >&-");
    assert_eq!(folder.read("out"), PRINTED);
}
