//! See [`inlay_fuzz::review`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| inlay_fuzz::review::check(bytes));
