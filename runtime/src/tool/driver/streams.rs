//! The standard streams of the process.
//!
//! On Unix, Rust's own handles report success on a descriptor that is not open for reading or writing. These do not.

use std::io::{self, Read, Write};

pub(super) struct StandardInput;

impl Read for StandardInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        cfg_select! {
            unix => { Ok(rustix::io::read(io::stdin(), buffer)?) }
            _ => { io::stdin().read(buffer) }
        }
    }
}

pub(super) struct StandardOutput;

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        cfg_select! {
            unix => {
                // What a pass has printed with `print!` comes first.
                self.flush()?;
                Ok(rustix::io::write(io::stdout(), bytes)?)
            }
            _ => { io::stdout().write(bytes) }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
