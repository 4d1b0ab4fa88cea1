//! Whose name is it?

use hipify_analysis::{Severity, apply, suppression};

use crate::fixture::{Fixture, assert_converts};

#[test]
fn calls_that_look_like_declarations_are_converted() {
    assert_converts(
        "void f() { BEGIN\n cudaFree(p); TIMED cudaFree(q); }",
        "void f() { BEGIN\n hipFree(p); TIMED hipFree(q); }",
    );
    assert_converts(
        "void f() { Flags a(b & cudaHostAllocMapped); }",
        "void f() { Flags a(b & hipHostMallocMapped); }",
    );
    assert_converts("struct A : public cudaDeviceProp {};", "struct A : public hipDeviceProp_t {};");
    assert_converts(
        "API cudaError_t (*call)(const cudaStream_t);",
        "API hipError_t (*call)(const hipStream_t);",
    );
    assert_converts(
        "void f() { if (a) b; else cudaFree(p); x = ) cudaFree(q",
        "void f() { if (a) b; else hipFree(p); x = ) hipFree(q",
    );
}

#[test]
fn a_shadow_ends_with_its_scope() {
    assert_converts(
        "void f() { { cudaError_t cudaError = g(); use(cudaError); } cudaError e; }",
        "void f() { { hipError_t cudaError = g(); use(cudaError); } hipError_t e; }",
    );
    assert_converts(
        "struct P { void cudaFree(void* p); };\nvoid P::cudaFree(void* p) { ::cudaFree(p); }\nvoid g() { cudaFree(0); }",
        "struct P { void cudaFree(void* p); };\nvoid P::cudaFree(void* p) { ::hipFree(p); }\nvoid g() { hipFree(0); }",
    );
}

#[test]
fn an_overload_or_a_stub_is_renamed_with_cudas_own() {
    assert_converts(
        "void cudaFree(Buffer& b) { cudaFree(b.data); }",
        "void hipFree(Buffer& b) { hipFree(b.data); }",
    );
    assert_converts(
        "#ifdef CPU_ONLY\ntypedef int cudaStream_t;\n#endif\ncudaStream_t s;",
        "#ifdef CPU_ONLY\ntypedef int hipStream_t;\n#endif\nhipStream_t s;",
    );
    assert_converts("typedef struct CUstream_st* cudaStream_t;", "typedef struct ihipStream_t* hipStream_t;");
}

#[test]
fn splices_and_odd_blanks_hide_nothing() {
    assert_converts(
        "void f() {\x0c\tcuda\\\nFree(p); // cudaFree \\\n cudaFree\n}",
        "void f() {\x0c\thipFree(p); // cudaFree \\\n cudaFree\n}",
    );
    assert_converts(
        "auto s = R\"x(\" cudaFree )x\"; int n = 1'000; cudaStream_t t;",
        "auto s = R\"x(\" cudaFree )x\"; int n = 1'000; hipStream_t t;",
    );
    assert_eq!(
        Fixture::cu("# \\\n include <cuda.h>").converted().text(0),
        "# \\\n include <hip/hip_runtime.h>"
    );
}

#[test]
fn a_headers_names_are_its_own_only_where_it_is_seen() {
    let converted = Fixture::new(&[
        ("fractal/main.cpp", "#include \"complex.h\"\n#include \"draw.h\"\ncuComplex z;\n"),
        ("fractal/draw.h", "void draw(cuComplex);\n"),
        ("include/complex.h", "struct cuComplex { float r, i; };\nint cudaDeviceWarmUp();\n"),
        ("other.cpp", "cuComplex z;\nint n = cudaDeviceWarmUp();\n"),
    ])
    .converted();
    assert!(converted.text(0).ends_with("\ncuComplex z;\n"));
    assert_eq!(converted.text(1), "void draw(cuComplex);\n");
    assert_eq!(converted.text(3), "hipComplex z;\nint n = cudaDeviceWarmUp();\n");
    assert_eq!(converted.analysis(3).findings, []);
}

#[test]
fn the_runtime_header_goes_where_nvcc_had_it() {
    let converted = Fixture::new(&[
        ("a.cu", "#include \"plain.h\"\n#include <cuda_runtime.h>\n"),
        ("plain.h", "__device__ int f();\n"),
        ("b.cuh", "/* Licence. */\n#ifndef B\n#define B\n\n__device__ int g();\n#endif\n"),
        ("cuda.h", "int mine;\n"),
        ("c.cpp", "#include \"cuda.h\"\n"),
    ])
    .converted();
    assert_eq!(
        converted.text(0),
        "#include <hip/hip_runtime.h>\n#include \"plain.h\"\n#include <hip/hip_runtime.h>\n"
    );
    assert_eq!(converted.text(1), "__device__ int f();\n");
    assert_eq!(
        converted.text(2),
        "/* Licence. */\n#ifndef B\n#define B\n\n#include <hip/hip_runtime.h>\n__device__ int g();\n#endif\n"
    );
    assert_eq!(converted.text(4), "#include \"cuda.h\"\n");
}

#[test]
fn a_quick_fix_brings_its_own_includes_and_no_others() {
    let text =
        "#include <cuda_runtime.h>\n#include <cufft.h>\n#include <curand.h>\ncufftHandle a, b = CUFFT_C2C;\n";
    let change =
        Fixture::cu(text).analysis(0).change(|finding| &text[finding.range.clone()] == "cufftHandle");
    assert_eq!(
        String::from_utf8(apply(text.as_bytes(), &change.edits)).unwrap(),
        "#include <hip/hip_runtime.h>\n#include <hipfft/hipfft.h>\n#include <curand.h>\nhipfftHandle a, b = CUFFT_C2C;\n"
    );
}

#[test]
fn comments_turn_rules_off() {
    assert_converts(
        "cudaStream_t a; // hipify: ignore\ncudaStream_t b;",
        "cudaStream_t a; // hipify: ignore\nhipStream_t b;",
    );
    assert_converts(
        "// hipify: ignore[unsupported]\ncudaStream_t a;",
        "// hipify: ignore[unsupported]\nhipStream_t a;",
    );
    assert_converts(
        "/* hipify: off[rename] */ cudaStream_t a;\ncudaEvent_t b; // hipify: on\ncudaStream_t c;",
        "/* hipify: off[rename] */ cudaStream_t a;\ncudaEvent_t b; // hipify: on\nhipStream_t c;",
    );
    assert_converts(
        "auto s = \"// hipify: off\"; cudaStream_t a;",
        "auto s = \"// hipify: off\"; hipStream_t a;",
    );
}

#[test]
fn a_suppression_goes_above_a_whole_macro() {
    let mut fixture =
        Fixture::new(&[("a.h", "#define FLUSH() \\\r\n  cudaGraphConditionalHandleCreate()\r\n")]);
    let edit =
        suppression(&fixture.files[0].1, hipify_analysis::FileKind::Header, &fixture.analysis(0).findings[0]);
    fixture.files[0].1 = apply(&fixture.files[0].1, &[edit]);
    assert!(fixture.text(0).starts_with("// hipify: ignore[unsupported]\r\n#define"));
    assert_eq!(fixture.problems(), []);
}

#[test]
fn settings_add_mappings_and_change_severities() {
    let fixture = Fixture::new(&[("a.cpp", "void f() { flushL2(); cudaGraphConditionalHandleCreate(); }")])
        .with(|settings| {
            settings.mappings.insert("flushL2".into(), "noFlush".into());
            settings.severities.insert("unsupported".into(), Some(Severity::Warning));
        });
    assert_eq!(fixture.converted().text(0), "void f() { noFlush(); cudaGraphConditionalHandleCreate(); }");
    assert_eq!(
        fixture.problems(),
        [(Severity::Warning, "unsupported", "cudaGraphConditionalHandleCreate".into())]
    );
}

#[test]
fn a_list_in_a_macro_declares_nothing() {
    assert_converts(
        "#define ARGUMENTS handle, CUBLAS_OP_N, CUBLAS_OP_T, m, n\n",
        "#define ARGUMENTS handle, HIPBLAS_OP_N, HIPBLAS_OP_T, m, n\n",
    );
}

#[test]
fn device_pointers_are_followed_through_pointers_and_arrays() {
    assert_converts(
        "void f(CUdeviceptr* p, size_t n) { use(*p + n, p[1] - n, p + 1); *p = n; *(CUdeviceptr*)raw = n; }",
        "void f(hipDeviceptr_t* p, size_t n) { use((char*)*p + n, (char*)p[1] - n, p + 1); \
         *p = (hipDeviceptr_t)(size_t)n; *(hipDeviceptr_t*)raw = (hipDeviceptr_t)(size_t)n; }",
    );
}

#[test]
fn only_an_include_of_a_file_that_is_renamed_changes() {
    let fixture = Fixture::new(&[("a.cu", "#include \"b.cu\"\n#include \"generated.cu\"\n"), ("b.cu", "")]);
    let converted = fixture.with(|settings| settings.rename_files = true).converted_once();
    assert_eq!(converted.text(0), "#include \"b.hip\"\n#include \"generated.cu\"\n");
}

#[test]
fn a_support_header_of_another_root_is_used_but_not_grown() {
    let mut fixture = Fixture::cu("__device__ int f() { return __dp4a(1, 2, 3); }\n").converted();
    fixture.files.iter_mut().for_each(|(path, _)| *path = std::path::Path::new("part").join(&path));
    assert_eq!(fixture.converted(), fixture);
    fixture.files[0].1.extend(b"__device__ int g() { return __vadd4(1, 2); }\n");
    assert!(fixture.converted().text(0).contains("#include \"../hipify_support.h\""));

    let below_the_root = Fixture::cu(
        "#include \"../hipify_support.h\"\n#include <hip/hip_runtime.h>\nint n = hipify::warp_size;\n",
    );
    assert_eq!(below_the_root.converted(), below_the_root);
}

#[test]
fn a_rename_never_lands_on_a_name_of_the_projects() {
    let user = "#include \"pool.h\"\nvoid f(int* p) { cudaFree(p); }\n";
    let fixture = Fixture::new(&[("a.cpp", user), ("pool.h", "int hipFree(int* p);\n")]);
    assert_eq!(fixture.problems(), [(Severity::Error, "name-clash", "cudaFree".into())]);
    assert_eq!(fixture.converted().text(0), user);
}

#[test]
fn members_and_template_parameters_are_the_projects_wherever_they_are_named() {
    let text = "struct A { int cudaMemset; };\nint n = offsetof(A, cudaMemset);\ntemplate <int cudaStreamCount> int f() { return cudaStreamCount; }\n";
    assert_eq!(Fixture::cu(text).analysis(0).findings, []);
}

#[test]
fn specializations_on_types_that_merge_collide() {
    let text = "template <> struct T<cudaError_t> { int a; };\ntemplate <> struct T<CUresult> { int b; };\n";
    assert_eq!(
        Fixture::cu(text).converted().problems(),
        [(Severity::Error, "overload-collision", "T".into())]
    );
    assert_eq!(Fixture::cu(&text.replace("int b", "int a")).converted().problems(), []);
}

#[test]
fn a_header_with_a_kernel_brings_the_runtime_header_to_plain_cpp() {
    let header = "__global__ void k(int* v) { v[threadIdx.x] = 1; }\n";
    let converted = Fixture::new(&[("a.h", header), ("a.cpp", "#include \"a.h\"\n")]).converted();
    assert_eq!(converted.text(0), format!("#include <hip/hip_runtime.h>\n{header}"));
}

#[test]
fn plain_cpp_that_imitates_cudas_functions_gets_nothing() {
    let text = "inline int atomicAdd(int* at, int value) { return *at += value; }\n\
        float __shfl_down(Item item, float value, int by);\n\
        void f(Item item, half* h) { __shfl_down(item, 1, 2); atomicAdd(h, 1); }\n";
    assert_eq!(Fixture::new(&[("a.cpp", text)]).analysis(0).findings, []);
}
