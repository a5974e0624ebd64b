#![no_main]
libfuzzer_sys::fuzz_target!(|input: &[u8]| burstscope_fuzz::fiddler_archives(input));
