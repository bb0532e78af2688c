//! Any text is a pipeline or is refused, and a pipeline reads back from how it prints.

#![no_main]

use opdef::pass::Pipeline;
use opdef_fuzz::CONTEXT;

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = Pipeline::parse_passes(text, &CONTEXT);
    if let Ok(pipeline) = Pipeline::parse(text, &CONTEXT) {
        let first = pipeline.to_string();
        let again = Pipeline::parse(&first, &CONTEXT).unwrap_or_else(|error| panic!("{error}\nin: {first}"));
        assert_eq!(first, again.to_string());
    }
});
