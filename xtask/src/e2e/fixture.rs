//! The project that both editors convert. It is written here so that Git never touches its bytes.

use std::path::Path;
use std::{fs, io};

const FILES: &[(&str, &[u8])] = &[
    ("hipify.toml", b"rocm = \"6.4\"\n"),
    ("CMakeLists.txt", b"cmake_minimum_required(VERSION 3.21)\nproject(port CUDA)\nadd_executable(port main.cu)\n"),
    ("Makefile", b"port: main.cu\n\tnvcc -arch=sm_80 -o port main.cu\n"),
    (
        "main.cu",
        "#include <cuda_runtime.h>\n\nint main() {\n    void* p;\n    /* é😀 */ cudaMalloc(&p, 4);\n    cudaFree(p);\n}\n".as_bytes(),
    ),
    ("plain.cpp", b"int cudaMyHelper() { return 0; }\n"),
    ("ported.hip", b"#include <hip/hip_runtime.h>\n__global__ void done() {}\n"),
    ("blocked.cu", b"#include <hip/hip_runtime.h>\nvoid f() { cudaGraphicsVDPAURegisterVideoSurface(0, 0, 0); }\n"),
    ("crlf é.cu", b"\xEF\xBB\xBF#include <cuda_runtime.h>\r\n\r\nvoid wait() { cudaDeviceSynchronize(); }\r\n"),
    ("kernels/no-end.cuh", b"#pragma once\ncudaStream_t stream();"),
    ("kernels/warp.cu", b"__global__ void sum(int* a) {\n    a[0] += __shfl_down_sync(0xffffffff, a[0], 1);\n}\n"),
    // A suite renames this to latin1.cu once it wants the server to write files itself.
    ("latin1.txt", b"// caf\xE9\nvoid g(void* p) { /* \xE9 */ cudaFree(p); }\n"),
];

pub fn write(root: &Path) -> io::Result<()> {
    fs::create_dir_all(root.join("kernels"))?;
    FILES.iter().try_for_each(|(path, text)| fs::write(root.join(path), text))
}
