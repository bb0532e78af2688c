//! The compiler's command line.

fn main() -> std::process::ExitCode {
    slate::driver().run()
}
