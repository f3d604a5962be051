#![no_main]

libfuzzer_sys::fuzz_target!(init: arbory_fuzz::limboai::seed(), |input: &[u8]| arbory_fuzz::limboai::check(input));
