use crate::project::{Project, converts};

/// The pieces that converting `text` puts into the support header.
#[track_caller]
fn pieces(text: &str) -> Vec<String> {
    let header = Project::cu(text).converted().text("hipify_support.h");
    header
        .lines()
        .filter_map(|line| line.strip_prefix("// ---- piece: ")?.split(' ').next())
        .map(str::to_owned)
        .collect()
}

#[test]
fn overloads_come_only_where_the_types_may_need_them() {
    let half = |code: &str| format!("#include <cuda_fp16.h>\n__device__ void f({code}\n");
    for (text, piece, is_needed) in [
        (half("half* p, half v) { atomicAdd(p, v); }"), "short_atomics", true),
        (half("Real* p, Real v) { atomicAdd(&p[1], v); }"), "short_atomics", true),
        (half("float* p, half v) { atomicAdd(&p[1], v); }"), "short_atomics", false),
        (half("unsigned short* p) { atomicCAS(p, 1, 2); }"), "short_atomics", true),
        (half("int* p, short v) { atomicCAS(p, v, 2); }"), "short_atomics", false),
        (half("int n) { n = min(threadIdx.x, n) / 2; }"), "min_max", true),
        (half("int n, int* v) { n = max(v[threadIdx.x], min(n, 3)); }"), "min_max", false),
        (half("int n, float x) { n = min((unsigned)x, n); }"), "min_max", true),
        ("size_t f(size_t a, size_t b) { return ::max(a, b); }".into(), "min_max", true),
        ("void g(int a);\nfloat f(Real a) { return max(a, a); }".into(), "min_max", true),
        (
            "#ifndef __CUDACC__\n#define min(a, b) a\n#endif\nfloat f(float a) { return min(a, a); }".into(),
            "min_max",
            true,
        ),
    ] {
        assert_eq!(pieces(&text).contains(&piece.to_owned()), is_needed, "{text}");
    }
}

#[test]
fn a_host_file_never_had_cudas_min() {
    let text = "#include <algorithm>\nusing namespace std;\nfloat f(float a) { return min(a, 1.0f); }\n";
    assert_eq!(Project::new(&[("a.cpp", text)]).converted().text("a.cpp"), text);
}

#[test]
fn an_own_overload_does_not_hide_cudas_others() {
    let text = "__device__ Cell __ldcs(const Cell* p) { return Cell{__ldcs(&p->value)}; }\n";
    assert!(pieces(text).contains(&"cache_hints".to_owned()));
}

#[test]
fn a_stand_in_for_an_old_cuda_does_not_hide_the_function() {
    let text = "#include <cuda_bf16.h>\nnamespace own {\n#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800\n\
        __device__ nv_bfloat162 make_bfloat162(nv_bfloat16, nv_bfloat16);\n#endif\n\
        __device__ nv_bfloat162 f(nv_bfloat16 x) { return make_bfloat162(x, x); }\n}\n";
    assert!(pieces(text).contains(&"half_conversions".to_owned()));
}

#[test]
fn groups_are_known_under_any_alias() {
    let text = "#include <cooperative_groups.h>\nnamespace coop = cooperative_groups;\n\
        __device__ int f(coop::coalesced_group g) { coop::this_cluster(); return coop::exclusive_scan(g, 1); }\n";
    assert!(pieces(text).contains(&"group_algorithms".to_owned()));
    assert_eq!(Project::cu(text).converted().problems(), ["error device-feature: this_cluster"]);
}

#[test]
fn a_library_that_is_included_late_is_extended_too() {
    let text = "#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;\n#include <cuda_bf16.h>\n\
        __device__ void f(nv_bfloat16* p) { *p = __float2bfloat16_rd(1); }\n";
    let converted = Project::cu(text).converted().text("a.cu");
    assert!(converted.contains("hip_bf16.h>\n#include \"hipify_support.h\"\n"), "{converted}");
}

#[test]
fn a_conversion_is_exact_even_if_a_macro_pastes_its_direction() {
    converts(
        "#include <cuda_fp16.h>\n#define ROUND(h, mode) __half2int_##mode(h)\n",
        "#define ROUND(h, mode) hipify::half2int_##mode(h)",
    );
}

#[test]
fn a_name_that_is_pasted_stays_with_a_warning() {
    let text = "#include <cuda_fp16.h>\n#define PAIRED(f) f##2\n#define APPLY(a, f) PAIRED(f)(a, a)\n\
        #define PLAIN(f, a) f(a##_low, a##_high)\n\
        __device__ void f(half2 a, half b_low, half b_high) { APPLY(a, __hne); PLAIN(__hmax, b); }\n";
    let project = Project::cu(text).converted();
    assert!(project.text("a.cu").contains("APPLY(a, __hne); PLAIN(hipify::hmax, b);"));
    assert_eq!(project.problems(), ["warning other-result: __hne"]);
}

#[test]
fn a_plain_name_may_be_the_projects_own() {
    let call = "__device__ float f(Grid g) { return yn(1, 2); }\n";
    let text = format!("#include \"grid.h\"\n{call}");
    let project = Project::new(&[("grid.h", "extern __device__ Matrix yn;\n"), ("a.cu", &text)]).converted();
    assert!(project.text("a.cu").contains(call));
    assert_eq!(project.problems(), [""; 0]);
    let without_its_header = Project::cu(&text).converted();
    assert!(without_its_header.text("a.cu").contains(call));
    assert_eq!(without_its_header.problems(), ["warning other-result: yn"]);
}

#[test]
fn a_host_compiler_has_no_exact_forms_of_half() {
    let text = "#include <cuda_fp16.h>\n__half f(float x) { return __float2half_rd(x); }\n";
    let project = Project::new(&[("a.cpp", text)]).converted();
    assert_eq!(project.problems(), ["warning other-result: __float2half_rd"]);
}

#[test]
fn a_header_maps_what_it_can_and_leaves_the_rest_to_a_person() {
    let text = "#include <cuda_fp16.h>\n__device__ double f(half h) { return jn(__half2int_rn(h), 1.0); }\n";
    assert_eq!(Project::cu(text).with("mode = \"header\"").problems(), ["warning needs-edit: jn"]);
}

#[test]
fn orderings_of_pairs_differ_by_type() {
    let text = "#include <cuda_bf16.h>\n\
        __device__ bool f(const nv_bfloat162& a, half2 h) { return a < a && h > h && h >= h; }\n";
    assert_eq!(
        Project::cu(text).converted().problems(),
        ["warning pair-comparison: <", "warning pair-comparison: >="]
    );
}

#[test]
fn a_template_may_come_before_the_header_of_half() {
    let text = "template <class T> __device__ T greater(T a, T b) { return __hmax(a, b); }\n";
    assert_eq!(Project::new(&[("a.cuh", text)]).converted().problems(), ["warning other-result: __hmax"]);
}
