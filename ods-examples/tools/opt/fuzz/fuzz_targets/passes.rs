//! The standard passes turn valid IR into valid IR.

#![no_main]

use opdef::pass::Pipeline;
use opdef_fuzz::{CONTEXT, parse_valid};

const PIPELINES: [&str; 3] = [
    "canonicalize",
    "cse,loop-invariant-code-motion,control-flow-sink,trivial-dce",
    r#"inline{default-pipeline="" growth-limit=1000}"#,
];

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // Inlining a PDL helper where its ops may not stand is an error by design.
    if String::from_utf8_lossy(text).contains("nonmaterializable") {
        return;
    }
    for passes in PIPELINES {
        let Ok((mut ir, module)) = parse_valid(text) else { return };
        let pipeline = Pipeline::parse_passes(passes, &CONTEXT).expect("the passes exist");
        pipeline.run(&mut ir, module).unwrap_or_else(|error| panic!("{passes}: {error}"));
    }
});
