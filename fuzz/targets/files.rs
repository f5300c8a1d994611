//! See [`inlay_fuzz::files`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| inlay_fuzz::files::check(bytes));
