//! The CMake and Make rules.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for name in ["CMakeLists.txt", "Makefile"] {
        hipify_fuzz::assert_settles(name, text, &Default::default());
    }
});
