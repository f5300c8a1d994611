//! See [`inlay_fuzz::search`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| inlay_fuzz::search::check(bytes));
