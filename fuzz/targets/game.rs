//! See [`inlay_fuzz::game`].

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| inlay_fuzz::game::check(bytes));
