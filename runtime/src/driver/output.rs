//! Where the result goes. A file is replaced in one step, and only by a whole result.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Console, Failure};

pub(super) enum Output<'a, 'c> {
    Standard(&'a Console<'c>),
    File(&'a Path, Sink),
}

pub(super) enum Sink {
    /// A new file beside the one that it will replace.
    Draft(NamedTempFile, PathBuf),
    /// A device or a pipe, which cannot be replaced.
    Direct(File),
}

impl<'a, 'c> Output<'a, 'c> {
    pub(super) fn open(path: Option<&'a Path>, console: &'a Console<'c>) -> Result<Self, Failure> {
        let Some(path) = path else { return Ok(Self::Standard(console)) };
        Ok(Self::File(path, Sink::open(path).map_err(|error| failure("open", path, error))?))
    }

    pub(super) fn write_with(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        match self {
            Self::Standard(console) => console.write_output_with(write),
            Self::File(path, sink) => write(sink.file()).map_err(|error| failure("write", path, error)),
        }
    }

    /// Puts the result in place. Without this call, the file stays as it was.
    pub(super) fn commit(self) -> Result<(), Failure> {
        if let Self::File(path, Sink::Draft(draft, target)) = self {
            draft.persist(target).map_err(|refusal| failure("write", path, refusal.error))?;
        }
        Ok(())
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.is_some() {
            // This also refuses a folder and a read-only file, which a rename would replace.
            let file = File::options().write(true).open(path)?;
            if !file.metadata()?.is_file() {
                return Ok(Self::Direct(file));
            }
        }
        // A symbolic link stays one: what it points to is replaced.
        let target = if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
        let folder = target.parent().unwrap_or(&target);
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::Draft(draft, target))
    }

    fn file(&mut self) -> &mut File {
        match self {
            Self::Draft(draft, _) => draft.as_file_mut(),
            Self::Direct(file) => file,
        }
    }
}

fn failure(verb: &str, path: &Path, error: io::Error) -> Failure {
    Failure::Io(format!("{verb} output file '{}'", path.display()), error)
}
