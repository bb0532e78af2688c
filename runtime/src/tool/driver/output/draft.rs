//! The new content of a file, held back until it is whole.
//!
//! It is then written into the file. A rename would be one step, but makes another file: one without the hard links,
//! the owner and the open descriptors of the old one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::links;
use crate::syntax::Text;

pub(super) struct Draft {
    path: PathBuf,
    pub(super) text: Text,
}

impl Draft {
    pub(super) fn for_existing_file(path: &Path) -> Self {
        Self { path: path.to_owned(), text: Text::default() }
    }

    /// Fails if the folder takes no new file, which is better known before the work than after it.
    pub(super) fn for_new_file(path: &Path) -> io::Result<Self> {
        let path = links::target(path);
        // The usual message would name the temporary file.
        fs::metadata(links::folder(&path))?;
        tempfile::tempfile_in(links::folder(&path))?;
        Ok(Self { path, text: Text::default() })
    }

    /// Gives the file its new content. If there is no room for that, the file stays as it was.
    pub(super) fn commit(&self) -> io::Result<()> {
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
        let new_len = self.text.len();
        // The part that needs more room goes first, while a failure can still be undone. If there is none, the last byte
        // goes first, since a limit on the size of files applies to old room too.
        let tail = usize::try_from(old_len).unwrap_or(usize::MAX).min(new_len.saturating_sub(1));
        if let Err(error) = self.copy(tail..new_len, file) {
            _ = file.set_len(old_len);
            return Err(error);
        }
        self.copy(0..tail, file)?;
        file.set_len(new_len as u64)
    }

    /// Copies the bytes in `range` to the same place in `file`.
    fn copy(&self, range: Range<usize>, mut file: &File) -> io::Result<()> {
        file.seek(SeekFrom::Start(range.start as u64))?;
        self.text.write_range(range, &mut file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shorter_and_longer_content_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        for old in ["", "old", "old text", "old and much longer"] {
            for new in ["", "new text"] {
                fs::write(&path, old).unwrap();
                let mut draft = Draft::for_existing_file(&path);
                draft.text.push(new);
                assert_eq!(fs::read_to_string(&path).unwrap(), old);
                assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

                draft.commit().unwrap();
                assert_eq!(fs::read_to_string(&path).unwrap(), new);
            }
        }
    }
}
