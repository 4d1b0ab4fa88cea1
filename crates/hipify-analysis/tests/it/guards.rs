//! Which arm does an AMD build take?

use hipify_analysis::Severity::{Error, Warning};

use crate::fixture::{Fixture, assert_converts};

const LACKING: &str = "cudaGraphConditionalHandleCreate();";

fn codes(fixture: &Fixture) -> Vec<(hipify_analysis::Severity, &'static str)> {
    fixture.problems().into_iter().map(|(severity, code, _)| (severity, code)).collect()
}

/// The warnings and errors, which must be the same after the conversion.
#[track_caller]
fn lasting(text: &str) -> Vec<(hipify_analysis::Severity, &'static str)> {
    let fixture = Fixture::cu(text);
    assert_eq!(codes(&fixture), codes(&fixture.converted()));
    codes(&fixture)
}

#[test]
fn each_form_of_test_is_rewritten_for_the_device_pass_only() {
    assert_converts(
        "#ifndef __CUDA_ARCH__\nint a;\n#endif\n",
        "#ifndef __HIP_DEVICE_COMPILE__\nint a;\n#endif\n",
    );
    assert_converts(
        "#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600\nint a;\n#else\nint b;\n#endif\n",
        "#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600\nint a;\n#else\nint b;\n#endif\n",
    );
    assert_converts(
        "#if defined(__CUDA_ARCH__) && (__CUDA_ARCH__ >= 600)\nint a;\n#endif\n",
        "#if defined(__HIP_DEVICE_COMPILE__) && (__CUDA_ARCH__ >= 600 || defined(__HIP_DEVICE_COMPILE__))\nint a;\n#endif\n",
    );
    assert_converts(
        "#if FAST && 700 > __CUDA_ARCH__\nint a;\n#endif\n",
        "#if FAST && (700 > __CUDA_ARCH__ && !defined(__HIP_DEVICE_COMPILE__))\nint a;\n#endif\n",
    );
    assert_converts(
        "#ifndef CUDART_VERSION\nint a;\n#endif\n",
        "#if !defined(CUDART_VERSION) && !defined(__HIP_PLATFORM_AMD__)\nint a;\n#endif\n",
    );
}

#[test]
fn an_arm_with_an_error_is_left_to_nvidia() {
    let text = format!(
        "void f() {{\n#if CUDART_VERSION >= 11000\n{LACKING} cudaFree(0);\n#else\ncudaFree(0);\n#endif\n}}\n"
    );
    assert_converts(&text, &text.replace("\ncudaFree", "\nhipFree"));
    assert_eq!(lasting(&text), []);
}

#[test]
fn an_arm_that_uses_what_a_skipped_arm_declares_is_skipped_too() {
    let text = format!(
        "#if __CUDA_ARCH__ >= 800\n__device__ void fast() {{ {LACKING} }}\n#endif\n\
         __global__ void k() {{\n#if __CUDA_ARCH__ >= 800\nfast();\n#else\nslow();\n#endif\n}}\n"
    );
    assert_converts(&text, &text);
}

#[test]
fn a_kernel_never_becomes_empty_unnoticed() {
    let kernel =
        |arms: &str| format!("#define UNUSED(x) (void)(x)\n__global__ void k() {{\n{arms}\n#endif\n}}\n");
    for arms in [
        format!("#if __CUDA_ARCH__ >= 800\n{LACKING}"),
        format!("#if __CUDA_ARCH__ >= 800\n{LACKING}\n#else\n(void)a; UNUSED(b); return;"),
        format!("#if __CUDA_ARCH__ < 800\nassert(false);\n#else\n{LACKING}"),
        format!("#if __CUDA_ARCH__ >= 800\n{LACKING}\n#elif __CUDA_ARCH__ >= 300\nprintf(\"no\");"),
        format!("#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700 && __CUDA_ARCH__ < 900\n{LACKING}"),
    ] {
        assert_eq!(lasting(&kernel(&arms)), [(Warning, "arch-guard")], "{arms}");
    }
    let bounded = Fixture::cu(&kernel("#if __CUDA_ARCH__ >= 700 && __CUDA_ARCH__ < 900\nwork();"));
    assert!(
        bounded
            .converted()
            .text(0)
            .contains("(__CUDA_ARCH__ >= 700 || defined(__HIP_DEVICE_COMPILE__)) && __CUDA_ARCH__ < 900")
    );
}

#[test]
fn a_constant_that_the_passes_disagree_on_keeps_a_warning() {
    let constant = "#if __CUDA_ARCH__ >= 700\n#define BLOCK 256\n#else\n#define BLOCK 128\n#endif\n";
    assert_eq!(
        lasting(&format!("{constant}void run() {{ k<<<1, BLOCK>>>(); }}\n")),
        [(Warning, "arch-guard")]
    );
    assert_eq!(lasting(&format!("{constant}__global__ void k() {{ int a[BLOCK]; }}\n")), []);
}

#[test]
fn an_error_in_code_that_nothing_compiles_is_a_warning() {
    let under = |preamble: &str| lasting(&format!("{preamble}\nvoid f() {{ {LACKING} }}\n#endif\n"));
    for dormant in ["#if 0", "#ifdef _WIN32", "#ifdef TUNE_CACHE", "#define TUNE 0\n#if TUNE"] {
        assert_eq!(under(dormant), [(Warning, "unsupported")], "{dormant}");
    }
    for live in ["#ifndef _WIN32", "#define TUNE 1\n#if TUNE", "#ifdef __cplusplus"] {
        assert_eq!(under(live), [(Error, "unsupported")], "{live}");
    }
    let text = format!("#include \"config.h\"\n#ifdef TUNE\nvoid f() {{ {LACKING} }}\n#endif\n");
    assert_eq!(
        codes(&Fixture::new(&[("a.cu", &text), ("config.h", "#define TUNE\n")])),
        [(Error, "unsupported")]
    );
    let built_by = |path, makefile| codes(&Fixture::new(&[("a.cu", &text), (path, makefile)]))[0].0;
    assert_eq!(built_by("Makefile", "FLAGS = -DTUNE\n"), Error);
    assert_eq!(built_by("Makefile", "ifdef T\nFLAGS = -DTUNE\nendif\n"), Warning);
    assert_eq!(built_by("other/Makefile", "FLAGS = -DTUNE\n"), Warning);
}

#[test]
fn a_definition_for_an_editor_decides_nothing() {
    let kernel = "#include \"a.h\"\n__global__ void k() {\n#if __CUDA_ARCH__ >= 500\nwork();\n#endif\n}\n";
    let header = "#ifdef __INTELLISENSE__\n#define __CUDA_ARCH__ 520\n#endif\n";
    for files in [[("a.cu", kernel), ("a.h", header)], [("a.cu", &[header, kernel].concat()), ("a.h", "")]] {
        assert!(
            Fixture::new(&files).converted().text(0).contains(">= 500 || defined(__HIP_DEVICE_COMPILE__)")
        );
    }
}

#[test]
fn the_macros_of_cub_and_a_list_of_current_versions_keep_their_code() {
    let function = |test: &str| format!("void f() {{\n#if {test}\nwork();\n#endif\n}}\n");
    for (before, after) in [
        ("CUB_PTX_ARCH > 0", "CUB_PTX_ARCH > 0 || defined(__HIP_DEVICE_COMPILE__)"),
        ("CUB_MAJOR_VERSION >= 2", "CUB_MAJOR_VERSION >= 2 || defined(__HIP_PLATFORM_AMD__)"),
        ("__CUDACC_VER_MAJOR__ == 12", "__CUDACC_VER_MAJOR__ == 12 || defined(__HIPCC__)"),
        ("__CUDACC_VER_MAJOR__ == 9", "__CUDACC_VER_MAJOR__ == 9"),
    ] {
        assert_converts(&function(before), &function(after));
    }
}

#[test]
fn the_else_of_a_compiler_test_is_host_code_in_a_header() {
    let header = Fixture::new(&[("a.h", "#ifdef __HIPCC__\nint a;\n#else\ncudaStream_t s;\n#endif\n")]);
    assert!(header.converted().text(0).contains("hipStream_t s"));
}
