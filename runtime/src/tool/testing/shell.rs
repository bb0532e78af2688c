//! Running the commands of a `RUN` line.

use std::fs;
use std::io::{self, Seek, Write};
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};

use super::script::{Command, Errors};
use super::{Suite, check};

/// A buffer that both streams of a command can write to.
#[derive(Default)]
struct Buffer(Mutex<Vec<u8>>);

impl Buffer {
    fn into_bytes(self) -> Vec<u8> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for &Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Runs commands, each on the output of the one before. All must succeed.
pub(super) fn run_pipe(suite: &Suite, commands: &[Command]) -> Result<(), String> {
    commands.iter().try_fold(Vec::new(), |input, command| run_command(suite, command, input)).map(drop)
}

fn run_command(suite: &Suite, command: &Command, piped: Vec<u8>) -> Result<Vec<u8>, String> {
    let name = &command.words[0];
    let input = match &command.input {
        Some(path) => fs::read(path).map_err(|error| format!("cannot read {path}: {error}"))?,
        None => piped,
    };
    let [pipe, output_file, apart] = std::array::from_fn(|_| Buffer::default());
    let output = if command.output.is_some() { &output_file } else { &pipe };
    let errors = match command.errors {
        Errors::Pipe => &pipe,
        Errors::WithOutput => output,
        Errors::Kept | Errors::File(_) => &apart,
    };
    let is_success = run_program(suite, &command.words, &input, output, errors)
        .map_err(|error| format!("cannot run `{name}`: {error}"))?;

    let [pipe, output_file, apart] = [pipe, output_file, apart].map(Buffer::into_bytes);
    if let Some(path) = &command.output {
        save(path, &output_file)?;
    }
    if let Errors::File(path) = &command.errors {
        save(path, &apart)?;
    }
    let shown = || String::from_utf8_lossy(if apart.is_empty() { &pipe } else { &apart });
    match (is_success, command.must_fail) {
        (true, true) => Err(format!("`{name}` succeeded, but should have failed")),
        (false, false) => Err(format!("`{name}` failed:\n{}", shown())),
        _ => Ok(pipe),
    }
}

fn save(path: &str, bytes: &[u8]) -> Result<(), String> {
    if path == "/dev/null" {
        Ok(())
    } else {
        fs::write(path, bytes).map_err(|error| format!("cannot write {path}: {error}"))
    }
}

/// Says whether the program succeeded.
fn run_program(
    suite: &Suite,
    words: &[String],
    input: &[u8],
    mut output: &Buffer,
    mut errors: &Buffer,
) -> io::Result<bool> {
    if words[0] == suite.tool {
        return Ok((suite.driver)().run_with(words, input, output, errors) == ExitCode::SUCCESS);
    }
    if words[0] == "FileCheck" {
        let mismatch = check::run(words, input).map_err(io::Error::other)?;
        errors.write_all(mismatch.as_deref().unwrap_or_default().as_bytes())?;
        return Ok(mismatch.is_none());
    }
    // With its input in a file, the program cannot block on us while we block on it.
    let mut input_file = tempfile::tempfile()?;
    input_file.write_all(input)?;
    input_file.rewind()?;
    let ended = std::process::Command::new(&words[0]).args(&words[1..]).stdin(input_file).output()?;
    output.write_all(&ended.stdout)?;
    errors.write_all(&ended.stderr)?;
    // Neither a crash, nor a wrapper such as `env` that cannot start its command, is the failure that `not` asks for.
    match ended.status.code() {
        None | Some(126 | 127) => {
            Err(io::Error::other(format!("{}\n{}", ended.status, String::from_utf8_lossy(&ended.stderr))))
        }
        Some(code) => Ok(code == 0),
    }
}
