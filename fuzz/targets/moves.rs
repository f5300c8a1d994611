//! See [`inlay_fuzz::moves`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| inlay_fuzz::moves::check(bytes));
