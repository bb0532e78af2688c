//! Where the result goes. A file gets only a whole result.

mod draft;
mod links;
mod signals;

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use self::draft::Draft;
use self::signals::HeldSignals;
use super::{Console, Failure, StandardOutput, Teardown};
use crate::syntax::Text;

pub(super) struct Output<'a, 'c> {
    console: &'a Console<'c>,
    /// `None` is the standard output.
    file: Option<(&'a Path, Sink)>,
}

enum Sink {
    /// What will become the content of a regular file.
    Draft(Draft),
    /// A device, a pipe or an open descriptor, which has no content to keep.
    Stream(Box<dyn Write>),
}

impl<'a, 'c> Output<'a, 'c> {
    pub(super) fn open(path: Option<&'a Path>, console: &'a Console<'c>) -> Result<Self, Failure> {
        let Some(path) = path else { return Ok(Self { console, file: None }) };
        let sink = Sink::open(path).map_err(|error| failure("open", path, error))?;
        Ok(Self { console, file: Some((path, sink)) })
    }

    pub(super) fn write(&mut self, text: impl Into<Text>) -> Result<(), Failure> {
        let text = text.into();
        match &mut self.file {
            None => self.console.write_output_with(|to| text.write_to(to)),
            Some((path, Sink::Stream(stream))) => text.write_to(stream).map_err(|error| failure("write", path, error)),
            Some((_, Sink::Draft(draft))) => {
                draft.text.append(text);
                Ok(())
            }
        }
    }

    /// Puts the result in place. Without this call, the file stays as it was.
    pub(super) fn commit(self, teardown: Teardown) -> Result<(), Failure> {
        let Some((path, Sink::Draft(draft))) = self.file else { return Ok(()) };
        // What a pass printed may have been lost, and then the run fails.
        self.console.flush().or_else(|failure| if failure.is_broken_pipe() { Ok(()) } else { Err(failure) })?;
        // The signals of a process that goes on are its owner's business.
        let _signals = (teardown == Teardown::Skip).then(HeldSignals::new);
        draft.commit().map_err(|error| failure("write", path, error))?;
        teardown.dispose(draft);
        Ok(())
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        match links::descriptor(path) {
            Some(1) => return Ok(Self::Stream(Box::new(StandardOutput))),
            Some(2) => return Ok(Self::Stream(Box::new(io::stderr()))),
            // Opened afresh, the file has lost its position, and the end is the one place that overwrites nothing.
            Some(_) => return Ok(Self::Stream(Box::new(File::options().append(true).open(path)?))),
            None => {}
        }
        match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => Ok(Self::Stream(Box::new(file))),
            Ok(_) => Ok(Self::Draft(Draft::for_existing_file(path))),
            Err(error) if error.kind() == ErrorKind::NotFound => Draft::for_new_file(path).map(Self::Draft),
            Err(error) => Err(error),
        }
    }
}

fn failure(verb: &str, path: &Path, error: io::Error) -> Failure {
    Failure::Io(format!("{verb} output file '{}'", path.display()), error)
}
