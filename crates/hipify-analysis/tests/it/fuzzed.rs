//! Inputs that the fuzzers found. Each must convert without a panic, and stay as it is in a second conversion.

use hipify_analysis::{Mode, Style};

use crate::fixture::Fixture;

const SOURCES: &[&str] = &[
    "{x __syncwarp;",
    "nv_half",
    "#if __CUDACC__\" ",
    "CUdeviceptr p=p+=",
    "CUdeviceptr p=p+= ;",
    "/__popc(",
];

const BUILD_FILES: &[&str] = &[
    "@=-m =nvcc ",
    ":;-)nvcc -t=",
    "='=')nvcc ')nvcc '",
    "s=-Xcompiler ,nvcc ",
    "-arch=\tn=-arch=sm_",
    "t(-Xcompiler -gencode 0)",
    "set(-dc)",
    "set(v -dc#\n)",
    "t(-Xcompiler l,-arch=_)",
    "t(-arch -arch=_ sm)",
    "target_compile_options(-Xcompiler-fopenmp)",
];

#[test]
fn sources_settle() {
    for text in SOURCES {
        for mode in [Mode::Convert, Mode::Header] {
            Fixture::cu(text).with(|settings| settings.mode = mode).converted();
        }
    }
}

#[test]
fn an_include_goes_above_a_launch_that_opens_the_file() {
    let converted =
        Fixture::cu("k<<<1, 1>>>();\n").with(|settings| settings.style = Style::Macros).converted();
    assert_eq!(converted.text(0), "#include <hip/hip_runtime.h>\nhipLaunchKernelGGL(k, 1, 1, 0, 0);\n");
}

#[test]
fn build_files_settle() {
    for text in BUILD_FILES {
        Fixture::new(&[("Makefile", text), ("CMakeLists.txt", text)]).converted();
    }
}

#[test]
fn a_flag_that_ends_like_the_compiler_stays() {
    let converted = Fixture::new(&[("Makefile", "a:\n\t-$(BIN)/nvcc -Ilib/nvcc a.cu\n")]).converted();
    assert_eq!(
        converted.text(0),
        "# HIP's compiler: hipcc or amdclang++.\nHIPCC ?= hipcc\n\na:\n\t-$(HIPCC) -Ilib/nvcc -x hip a.cu\n"
    );
}
