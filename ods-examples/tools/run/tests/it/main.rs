//! The tool, as a user starts it.

mod interpret;
mod native;

/// Comparisons with MLIR 22.
mod llvm {
    use std::process::Command;

    use crate::native::{check_programs, output_of};

    #[test]
    #[ignore = "needs mlir-opt-22 and mlir-runner-22"]
    fn the_programs_print_the_same_there() {
        let passes = "-expand-strided-metadata -lower-affine -convert-scf-to-cf -convert-math-to-libm -convert-to-llvm \
                      -reconcile-unrealized-casts";
        let libraries =
            ["runner_utils", "c_runner_utils"].map(|name| format!("/usr/lib/llvm-22/lib/libmlir_{name}.so"));
        check_programs(|program| {
            let lowered = tempfile::NamedTempFile::new().unwrap();
            output_of(
                Command::new("mlir-opt-22").args(passes.split_whitespace()).arg(program).arg("-o").arg(lowered.path()),
            );
            let flags = ["-entry-point-result=void".to_owned(), format!("-shared-libs={}", libraries.join(","))];
            output_of(Command::new("mlir-runner-22").args(flags).arg(lowered.path()))
        });
    }
}
