//! Reading the input file.

use std::io;
use std::path::Path;

/// The whole file. A large one is read on all cores if `threads` allows, since most of the time goes into the first
/// touch of each page of memory.
pub(super) fn read(path: &Path, threads: bool) -> io::Result<Vec<u8>> {
    cfg_select! {
        unix => { if threads { read_in_parallel(path) } else { std::fs::read(path) } }
        _ => { _ = threads; std::fs::read(path) }
    }
}

#[cfg(unix)]
fn read_in_parallel(path: &Path) -> io::Result<Vec<u8>> {
    use std::os::unix::fs::FileExt;

    use rayon::prelude::*;

    const CHUNK: usize = 1 << 20;
    /// Beyond this, `fs::read` decides whether there is enough memory, since it can say so without aborting.
    const LARGEST: u64 = 1 << 32;

    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() || !(2 * CHUNK as u64..LARGEST).contains(&metadata.len()) {
        return std::fs::read(path);
    }
    let file = std::fs::File::open(path)?;
    let mut bytes = vec![0; metadata.len() as usize];
    let chunks = bytes.par_chunks_mut(CHUNK).enumerate();
    chunks.try_for_each(|(index, chunk)| file.read_exact_at(chunk, (index * CHUNK) as u64))?;
    Ok(bytes)
}
