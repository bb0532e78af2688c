//! The command line of the Pebble compiler.

fn main() -> std::process::ExitCode {
    pebble::driver().run()
}
