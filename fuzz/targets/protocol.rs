//! See [`inlay_fuzz::protocol`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| inlay_fuzz::protocol::check(bytes));
