//! The PTX reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|statement: &[u8]| {
    let text = [b"#include <hip/hip_runtime.h>\n__device__ void f() { asm(", statement, b"); }\n"].concat();
    hipify_fuzz::assert_settles("a.cu", &text, &Default::default());
});
