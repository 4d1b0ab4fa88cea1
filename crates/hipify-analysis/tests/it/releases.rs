//! What depends on the ROCm release and the GPU, beyond each rule's own example.

use hipify_analysis::Severity::{self, Error, Warning};

use crate::fixture::Fixture;

fn for_release(file: &str, text: &str, rocm: &str) -> Fixture {
    Fixture::new(&[(file, text)]).with(|settings| settings.rocm = rocm.parse().unwrap())
}

#[track_caller]
fn assert_becomes(rocm: &str, before: &str, after: &str) {
    let converted = for_release("a.cu", before, rocm).converted();
    assert!(converted.text(0).contains(after), "{}", converted.text(0));
    assert_eq!(converted.problems(), []);
}

#[track_caller]
fn assert_left(rocm: &str, text: &str, severity: Severity, code: &str) {
    let problems = for_release("a.cu", text, rocm).converted().problems();
    assert_eq!(Vec::from_iter(problems.iter().map(|it| (it.0, it.1))), [(severity, code)], "{text}");
}

#[test]
fn a_port_is_checked_against_the_release_that_it_moves_to() {
    let ported =
        for_release("a.cu", "void f() { cudaLaunchKernelExC(0, 0, 0); }\n", "7.0").converted().text(0);
    assert_left("6.4", &ported, Error, "not-in-target");
    assert_left("6.4", "#include <hip/hip_fp4.h>\n", Error, "not-in-target");
    assert_left("7.2", "hipblasDatatype_t type;\n", Error, "not-in-target");
    assert_becomes(
        "7.2",
        "#include <hipblas.h>\nauto f = hipblasCgemm_v2;\n",
        "<hipblas/hipblas.h>\nauto f = hipblasCgemm;",
    );
    let copy =
        "#include <hip/hip_runtime.h>\nvoid f(void* to, const int* from) { hipMemcpyHtoD(to, from, 4); }\n";
    assert_becomes("6.4", copy, "(void*)from");
    assert_becomes("7.2", copy, "(to, from, 4)");
}

#[test]
fn advice_for_a_device_needs_an_overload_once_hip_takes_a_location() {
    for call in ["cudaMemAdvise", "hipMemAdvise"] {
        let text = format!("void f(void* p) {{ {call}(p, 4, cudaMemAdviseSetReadMostly, 0); }}\n");
        let includes =
            |rocm| for_release("a.cu", &text, rocm).converted().text(0).contains("hipify_support.h");
        assert_eq!([includes("10.1"), includes("10.2")], [false, true], "{call}");
    }
}

#[test]
fn a_hint_succeeds_wherever_its_result_goes() {
    let limit = "cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, n)";
    assert_becomes("7.2", &format!("int f(int n) {{ return {limit}; }}\n"), "return hipSuccess;");
    assert_becomes("7.2", &format!("void f(int n) {{ if (n) {limit}; }}\n"), "if (n) (void)hipSuccess;");
    let window = "void f(cudaStream_t s, cudaStreamAttrValue v) {\n  cudaStreamSetAttribute(s, cudaStreamAttributeAccessPolicyWindow, &v);\n}\n";
    assert_becomes("6.4", window, "#ifndef __HIP_PLATFORM_AMD__\n  cudaStreamSetAttribute");
    assert_left(
        "7.2",
        "int f(int n) { return cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, n++); }\n",
        Error,
        "unsupported",
    );
}

#[test]
fn a_call_that_fails_is_an_error_where_its_result_counts() {
    assert_left(
        "7.2",
        "int f(CUcontext c, unsigned* v) { return cuCtxGetApiVersion(c, v); }\n",
        Error,
        "failing-call",
    );
    assert_left("7.2", "void f() { hipProfilerStart(); }\n", Warning, "failing-call");
    let half = "void f(cublasLtMatmulDesc_t* d) { auto sums = CUBLAS_COMPUTE_16F; cublasLtMatmulDescCreate(d, sums, CUDA_R_16F); }\n";
    assert_left("7.2", half, Warning, "unsupported-value");
}

#[test]
fn values_keep_their_members_in_every_kind_of_initialiser() {
    let window = "{p, 64, 0.5f, cudaAccessPropertyPersisting}";
    let named = "{.base_ptr = p, .hitProp = hipAccessPropertyPersisting, .hitRatio = 0.5f, .num_bytes = 64}";
    for declaration in [
        "cudaAccessPolicyWindow w = @;",
        "cudaAccessPolicyWindow w[] = {@};",
        "typedef cudaAccessPolicyWindow W; W w@;",
    ] {
        assert_becomes(
            "7.2",
            &format!("void f(void* p) {{ {} }}\n", declaration.replace('@', window)),
            named,
        );
    }
    assert_becomes(
        "7.2",
        "cudaMemsetParams m = {.value = 1, .elementSize = 4};\n",
        "{.elementSize = 4, .value = 1}",
    );
    assert_left("7.2", "void f(int i) { cudaMemsetParams m = {0, next(), i++}; }\n", Error, "member-order");
    assert_left("7.2", "CUDA_KERNEL_NODE_PARAMS k = {kernel, 8, 1, 1};\n", Error, "member-order");
}

#[test]
fn a_state_is_found_through_an_alias_and_inside_a_struct() {
    let header = "#include <curand_kernel.h>\n";
    assert_becomes(
        "7.2",
        &format!("{header}using Rng = curandState;\n__device__ Rng all[2][3];\n"),
        "uninitialized<Rng[2][3]> all;",
    );
    assert_left(
        "7.2",
        &format!("{header}struct Ray {{ curandState rng; }};\n__device__ Ray rays[2];\n"),
        Error,
        "state-storage",
    );
}

#[test]
fn cubs_members_depend_on_the_release() {
    let reduce = "#include <cub/cub.cuh>\nauto sum = cub::internal::ThreadReduce(items, add);\n";
    assert_becomes("6.4", reduce, "hipcub::internal::ThreadReduce");
    assert_becomes("7.2", reduce, "hipcub::ThreadReduce");
    let heads = "#include <cub/cub.cuh>\nvoid f(cub::BlockAdjacentDifference<int, 64> block) { block.FlagHeads(a, b, c); }\n";
    assert_left("7.2", heads, Error, "library-member");
    assert_left(
        "7.2",
        &format!("thrust::tuple<{}int> eleven;\n", "int, ".repeat(10)),
        Error,
        "library-member",
    );
}

#[test]
fn vectors_that_differ_are_reported_where_it_shows() {
    assert_left("7.2", "struct Body { double2 mass; double4 place; };\n", Warning, "vector-type");
    assert_left("7.2", "static_assert(std::is_trivial<float4>::value);\n", Warning, "vector-type");
}

#[test]
fn only_the_numbers_that_moved_are_reported() {
    assert_left("7.2", "auto kind = (CUmemorytype)3;\n", Warning, "enum-as-number");
    assert_becomes(
        "7.2",
        "auto kind = (CUmemorytype)2;\nauto fault = (cudaError_t)700;\n",
        "(hipError_t)700",
    );
}
