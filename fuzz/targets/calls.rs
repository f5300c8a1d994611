//! See [`inlay_fuzz::calls`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| inlay_fuzz::calls::check(bytes));
