//! The new content of a file, held back until it is whole.
//!
//! It is then copied into the file. A rename would be one step, but makes another file: one without the hard links,
//! the owner and the open descriptors of the old one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::links;

pub(super) struct Draft {
    path: PathBuf,
    store: Store,
}

enum Store {
    /// It has no name, so nothing is left of it however the process ends.
    File(File),
    Memory(Vec<u8>),
}

impl Draft {
    pub(super) fn for_existing_file(path: &Path) -> Self {
        // A file may be writable although its folder is not.
        let store = Store::beside(&links::target(path)).unwrap_or(Store::Memory(Vec::new()));
        Self { path: path.to_owned(), store }
    }

    /// Fails if the folder takes no new file.
    pub(super) fn for_new_file(path: &Path) -> io::Result<Self> {
        let path = links::target(path);
        // The usual message would name the temporary file.
        fs::metadata(links::folder(&path))?;
        Ok(Self { store: Store::beside(&path)?, path })
    }

    pub(super) fn writer(&mut self) -> &mut dyn Write {
        match &mut self.store {
            Store::File(file) => file,
            Store::Memory(bytes) => bytes,
        }
    }

    /// Gives the file its new content. If there is no room for that, the file stays as it was.
    pub(super) fn commit(self) -> io::Result<()> {
        match File::options().write(true).open(&self.path) {
            Ok(file) => self.overwrite(&file),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let file = File::create_new(&self.path)?;
                let result = self.overwrite(&file);
                if result.is_err() {
                    _ = fs::remove_file(&self.path);
                }
                result
            }
            Err(error) => Err(error),
        }
    }

    fn overwrite(&self, file: &File) -> io::Result<()> {
        let old_len = file.metadata()?.len();
        let new_len = self.store.len()?;
        let overlap = old_len.min(new_len);
        // The part that needs more room goes first, while a failure can still be undone.
        if let Err(error) = self.store.copy(overlap..new_len, file) {
            _ = file.set_len(old_len);
            return Err(error);
        }
        self.store.copy(0..overlap, file)?;
        file.set_len(new_len)
    }
}

impl Store {
    fn beside(path: &Path) -> io::Result<Self> {
        tempfile::tempfile_in(links::folder(path)).map(Self::File)
    }

    fn len(&self) -> io::Result<u64> {
        match self {
            Self::File(file) => Ok(file.metadata()?.len()),
            Self::Memory(bytes) => Ok(bytes.len() as u64),
        }
    }

    /// Copies the bytes in `range` to the same place in `target`.
    fn copy(&self, range: Range<u64>, mut target: &File) -> io::Result<()> {
        let start = SeekFrom::Start(range.start);
        target.seek(start)?;
        match self {
            Self::File(file) => {
                let mut source = file;
                source.seek(start)?;
                io::copy(&mut source.take(range.end - range.start), &mut target).map(drop)
            }
            Self::Memory(bytes) => target.write_all(&bytes[range.start as usize..range.end as usize]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_store_replaces_shorter_and_longer_content() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        for old in ["", "old", "old and much longer"] {
            for store in [Store::beside(&path).unwrap(), Store::Memory(Vec::new())] {
                fs::write(&path, old).unwrap();
                let mut draft = Draft { path: path.clone(), store };
                draft.writer().write_all(b"new text").unwrap();
                assert_eq!(fs::read_to_string(&path).unwrap(), old);
                assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

                draft.commit().unwrap();
                assert_eq!(fs::read_to_string(&path).unwrap(), "new text");
            }
        }
    }
}
