//! Where a path leads through symbolic links.

use std::fs;
use std::path::{Path, PathBuf};

/// As many as Linux follows. Opening the path reports a cycle.
const MAX_LINKS: usize = 40;

/// The folders that list the open descriptors of the process.
const DESCRIPTOR_FOLDERS: [&str; 3] = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"];

/// The end of the links from `path`. It need not exist.
pub(super) fn target(path: &Path) -> PathBuf {
    follow(path).last().unwrap_or_else(|| path.to_owned())
}

/// The descriptor of this process that `path` stands for, such as 1 for `/dev/stdout`.
pub(super) fn descriptor(path: &Path) -> Option<u32> {
    follow(path).find_map(|step| {
        let number = step.file_name()?.to_str()?.parse().ok()?;
        let parent = fs::canonicalize(folder(&step)).ok()?;
        DESCRIPTOR_FOLDERS.iter().flat_map(fs::canonicalize).any(|known| known == parent).then_some(number)
    })
}

/// The folder that holds `path`.
pub(super) fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `path`, then what it links to, and so on.
fn follow(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(folder(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(1 + MAX_LINKS)
}
