//! Making a closed standard input or output an error.
//!
//! Before `main`, Rust opens `/dev/null` in place of such a stream, and the result would be lost without a word.

use std::fs::File;
use std::os::fd::AsRawFd;

/// `/dev/null` in place of each closed stream, opened the wrong way round so that using it fails. This is initialized
/// when the program is loaded, ahead of Rust's runtime.
#[static_init::dynamic]
static PLACEHOLDERS: [Option<File>; 2] = {
    // A new file gets the lowest free descriptor.
    let input = File::options().write(true).open("/dev/null").ok().filter(|file| file.as_raw_fd() == 0);
    let output = File::open("/dev/null").ok().filter(|file| file.as_raw_fd() == 1);
    [input, output]
};
