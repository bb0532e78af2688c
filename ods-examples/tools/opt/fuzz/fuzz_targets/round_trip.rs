//! Valid IR reads back from both of its forms, and then prints the same.

#![no_main]

use opdef::syntax::PrintOptions;
use opdef_fuzz::parse_valid;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Ok((ir, module)) = parse_valid(text) else { return };
    for generic in [true, false] {
        let options = PrintOptions::new().generic(generic).assume_verified(true);
        let first = module.display(&ir).with(options).to_string();
        let (ir, module) = parse_valid(first.as_bytes()).unwrap_or_else(|error| panic!("{error}\nin:\n{first}"));
        assert_eq!(first, module.display(&ir).with(options).to_string());
    }
});
