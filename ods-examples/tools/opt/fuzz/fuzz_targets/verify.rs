//! Whatever is read can be verified, and printed even if it is invalid.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok((ir, module)) = opdef_fuzz::parse(text)
        && module.verify(&ir).is_err()
    {
        _ = module.display(&ir).to_string();
    }
});
