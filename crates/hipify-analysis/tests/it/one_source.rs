//! Projects that keep CUDA's spelling.

use hipify_analysis::{CompatHeader, Mode, Severity};

use crate::fixture::Fixture;

const SHIM: &str = "#pragma once\n#ifdef __HIP__\n#include <hip/hip_runtime.h>\n#define cudaError_t hipError_t\n\
    #define cudaMalloc hipMalloc\n#define cudaSuccess hipSuccess\n#else\n#include <cuda_runtime.h>\n#endif\n";

#[test]
fn a_shim_grows_and_its_users_keep_their_spelling() {
    let user = "#include \"gpu.h\"\nvoid f(void** p) { cudaMalloc(p, 1); cudaFree(*p); }\n";
    let fixture = Fixture::new(&[("a.cu", user), ("gpu.h", SHIM)]);
    assert_eq!(fixture.problems(), [(Severity::Error, "shim-gap", "cudaFree".into())]);
    let converted = fixture.converted();
    assert_eq!(converted.text(0), user);
    assert_eq!(
        converted.text(1),
        SHIM.replace("#define cudaMalloc", "#define cudaFree hipFree\n#define cudaMalloc")
    );
    assert_eq!(converted.problems(), []);
}

#[test]
fn guards_in_shared_sources_keep_working_for_nvidia() {
    let fixture = Fixture::cu(
        "#ifdef __CUDA_ARCH__\nint a;\n#endif\n#if !defined(__CUDACC__)\nint b;\n#endif\ncudaStream_t s;\n",
    );
    assert_eq!(
        fixture.with(|settings| settings.mode = Mode::Header).converted().text(0),
        "#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)\nint a;\n#endif\n\
         #if !(defined(__CUDACC__) || defined(__HIPCC__))\nint b;\n#endif\ncudaStream_t s;\n"
    );
}

#[test]
fn the_header_maps_the_names_in_use_and_no_others() {
    let text = "#include <cublas_v2.h>\nint cudaFree_count;\nvoid f(int cudaMalloc) { cudaFree(0); cublasCreate(0); cudaEventCreate(e, 1); }\n";
    let fixture = Fixture::cu(text);
    let files = CompatHeader::of(text.as_bytes(), &fixture.input(0, &fixture.project())).unwrap().files();
    let names: Vec<_> = files.iter().map(|(path, _)| path.to_str().unwrap()).collect();
    assert_eq!(names, ["hipify_compat.h", "hipify_support.h", "cublas_v2.h"]);
    let defines: Vec<_> = files[0].1.lines().filter(|line| line.starts_with("#define cu")).collect();
    assert_eq!(
        defines,
        [
            "#define cudaEventCreate hipEventCreate",
            "#define cudaFree hipFree",
            "#define cublasCreate hipblasCreate"
        ]
    );
    assert!(
        files[2].1.contains("#include <hipblas/hipblas.h>")
            && files[2].1.contains("#include_next <cublas_v2.h>")
    );
}
