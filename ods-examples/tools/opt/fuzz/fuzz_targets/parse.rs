//! Any bytes are read or refused.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    _ = opdef_fuzz::parse(text);
});
