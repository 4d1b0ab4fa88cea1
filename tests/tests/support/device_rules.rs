use crate::project::Project;

/// The pieces that converting `text` puts into the support header.
#[track_caller]
fn pieces(text: &str) -> Vec<String> {
    let header = Project::cu(text).converted().text("hipify_support.h");
    header.lines().filter_map(|line| line.strip_prefix("// ---- piece: ")).map(str::to_owned).collect()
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
