use hipify_workspace::Unwatched;

use crate::project::{Project, converts};

const CUDA: &str = "#include <cuda_runtime.h>\n";
const HIP: &str = "#include <hip/hip_runtime.h>\n";
const SHUFFLE: &str = "__device__ int f(int v) { return __shfl_down_sync(0xffffffff, v, warpSize / 2); }\n";

#[track_caller]
fn is_left(text: &str, problems: &[&str]) {
    let project = Project::cu(text).converted();
    assert_eq!(project.text("a.cu"), text);
    assert_eq!(project.problems(), problems);
}

#[test]
fn one_warp_fix_brings_the_others() {
    let project = Project::cu(&format!(
        "{CUDA}{SHUFFLE}__device__ void g(int& n) {{ asm(\"mov.u32 %0, %%laneid;\" : \"=r\"(n)); }}\n"
    ));
    let workspace = project.workspace();
    let scan = workspace.snapshot(Default::default(), &Unwatched).unwrap().scan(&Unwatched, |file| {
        let change = file.analysis.change(|finding| &file.text[finding.range.clone()] == b"warpSize");
        String::from_utf8(hipify_analysis::apply(file.text, &change.edits)).unwrap()
    });
    let text = &scan.unwrap().results[0];
    assert!(text.contains("hipify::shfl_down_sync(0xffffffff, v, hipify::warp_size / 2)"), "{text}");
    assert!(text.contains("n = hipify::lane_id()"), "{text}");
}

#[test]
fn a_file_that_was_only_renamed_is_warned_of_and_converted() {
    let renamed = format!("{HIP}{SHUFFLE}");
    assert_eq!(
        Project::cu(&renamed).problems(),
        ["warning warp: __shfl_down_sync", "warning warp: warpSize"]
    );
    converts(&renamed, "hipify::shfl_down_sync(0xffffffff, v, hipify::warp_size / 2)");
}

#[test]
fn a_file_that_is_left_behind_keeps_a_warning() {
    let project = Project::cu(&format!("{CUDA}{SHUFFLE}")).converted();
    project.write("b.cu", "__device__ int lane() { return threadIdx.x % warpSize; }\n");
    project.write("c.cu", &format!("{HIP}__device__ int lane() {{ return threadIdx.x % warpSize; }}\n"));
    assert_eq!(project.problems(), ["warning warp: warpSize", "warning warp-mixed: warpSize"]);
}

#[test]
fn a_header_follows_the_files_that_include_it() {
    let header = "__device__ inline int lane() { return threadIdx.x % warpSize; }\n";
    for (runtime, is_narrowed) in [(CUDA, true), (HIP, false)] {
        let files = [("a.cu", &*format!("{runtime}#include \"lane.h\"\n")), ("lane.h", header)];
        assert_eq!(
            Project::new(&files).converted().text("lane.h").contains("hipify::warp_size"),
            is_narrowed
        );
    }
}

#[test]
fn a_width_that_a_header_sets_for_amd_is_not_mixed_with_32() {
    let header = "#ifdef __HIP_PLATFORM_AMD__\n#define WARP_SIZE 64\n#else\n#define WARP_SIZE 32\n#endif\n";
    let kernel = format!(
        "{CUDA}#include \"width.h\"\n__device__ int f(int v) {{ return __shfl_xor(v, WARP_SIZE / 2); }}\n"
    );
    let project = Project::new(&[("a.cu", &kernel), ("width.h", header)]).converted();
    assert!(project.text("a.cu").contains("__shfl_xor(v, WARP_SIZE / 2)"));
}

#[test]
fn the_host_is_told_32() {
    converts(
        &format!("{CUDA}int f(cudaDeviceProp* all) {{ int warpSize = all[0].warpSize; return warpSize; }}\n"),
        "int warpSize = hipify_warp_size(all[0].warpSize); return warpSize;",
    );
    converts(
        "#include <cuda.h>\nvoid f(int* n) { cuDeviceGetAttribute(n, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 0); }\n",
        "hipify_device_attribute(n, hipDeviceAttributeWarpSize, 0)",
    );
}

#[test]
fn an_attribute_that_goes_through_a_helper_is_reported_for_good() {
    let project = Project::cu(&format!("{CUDA}{SHUFFLE}int n = query(cudaDevAttrWarpSize);\n")).converted();
    assert_eq!(project.problems(), ["warning warp: hipDeviceAttributeWarpSize"]);
}

#[test]
fn cubs_classes_get_their_width() {
    let cub = |code: &str| format!("#include <cub/cub.cuh>\n{code}\n");
    converts(
        &cub("using R = cub::WarpReduce<Pair<int, float>>;"),
        "hipcub::WarpReduce<Pair<int, float>, 32>;",
    );
    converts(&cub("Box<cub::WarpScan<int>> box;"), "Box<hipcub::WarpScan<int, 32>> box;");
    converts(
        &cub("using namespace cub;\nusing S = WarpStore<int, 4>;"),
        "WarpStore<int, 4, hipcub::WARP_STORE_DIRECT, 32>",
    );
    converts(&cub("using R = cub::WarpReduce<int, 8>;"), "hipcub::WarpReduce<int, 8>;");
    converts(&cub("int n = CUB_WARP_THREADS(0) + CUB_PTX_WARP_THREADS;"), "int n = 32 + 32;");
}

#[test]
fn the_projects_own_forms_of_an_intrinsic_survive() {
    converts(
        "#define __ballot(p) __ballot_sync(active, p)\n__device__ int f(int active) { return __ballot(1); }\n",
        "hipify::ballot_sync(active, p)\n__device__ int f(int active) { return __ballot(1); }",
    );
    converts(
        "#if CUDART_VERSION < 9000\n#define __any_sync(m, p) __any(p)\n#endif\n__device__ int f() { return __any_sync(~0u, 1); }\n",
        "return hipify::any_sync(~0u, 1);",
    );
    converts(
        "__device__ float2 __shfl_sync(unsigned m, float2 v, int l) { v.x = __shfl_sync(m, v.x, l); return v; }\n",
        "float2 __shfl_sync(unsigned m, float2 v, int l) { v.x = hipify::shfl_sync(m, v.x, l);",
    );
}

#[test]
fn a_wide_variable_does_not_make_cuda_code_wave_aware() {
    converts(
        &format!("{CUDA}__device__ long f(int p) {{ size_t m = __ballot_sync(~0u, p); return m; }}\n"),
        "hipify::ballot_sync",
    );
    converts(
        &format!("{CUDA}__device__ int f(int v) {{ return __shfl_sync(0xffffffffUL, v, 0); }}\n"),
        "hipify::shfl_sync",
    );
    converts(&format!("{CUDA}constexpr int kTileWarpSize = 64;\n{SHUFFLE}"), "hipify::shfl_down_sync");
}

#[test]
fn a_converted_compiler_test_is_no_arm_for_waves() {
    converts(&format!("{CUDA}#ifdef __HIPCC__\n{SHUFFLE}#endif\n"), "v, hipify::warp_size / 2");
}

#[test]
fn code_for_waves_is_left_and_its_leftovers_are_reported() {
    let width = "#ifdef __HIP_PLATFORM_AMD__\n#define WARP_SIZE 64\n#else\n#define WARP_SIZE 32\n#endif\n";
    is_left(
        &format!("{HIP}{width}__device__ int f(int v) {{ return __shfl_xor(v, WARP_SIZE / 2); }}\n"),
        &[],
    );
    is_left(&format!("{HIP}{width}{SHUFFLE}"), &["error warp-mask: __shfl_down_sync"]);
    is_left(
        &format!(
            "{HIP}__device__ int f(int v) {{ for (int d = 16; d; d /= 2) v += __shfl_xor(v, d); return v; }}\n"
        ),
        &["warning warp-mixed: 16"],
    );
    let hip_file = Project::new(&[("a.hip", &format!("{HIP}{SHUFFLE}"))]).converted();
    assert_eq!(hip_file.problems(), ["error warp-mask: __shfl_down_sync"]);
}

#[test]
fn native_warps_report_each_assumption() {
    let text = format!(
        "{HIP}#define WARP_SIZE 32\n__global__ void k(int* v) {{\n  int t = threadIdx.x, word = *v % 32;\n  \
         unsigned odd = __ballot(*v & 1);\n  v[t >> 5] = odd + word + warpSize;\n}}\n"
    );
    let project = Project::cu(&text).with("warp = \"native\"").converted();
    assert_eq!(project.text("a.cu"), text);
    let assumptions =
        ["WARP_SIZE", "__ballot", "t >> 5"].map(|text| format!("warning warp-assumption: {text}"));
    assert_eq!(project.problems(), assumptions);
}

#[test]
fn header_mode_reports_only_what_macros_cannot_do() {
    let project = Project::cu(&format!("{CUDA}{SHUFFLE}int g(cudaDeviceProp p) {{ return p.warpSize; }}\n"));
    let project = project.with("mode = \"header\"");
    assert_eq!(project.problems(), ["warning warp: warpSize"; 2]);
    assert!(project.converted().text("a.cu").contains("__shfl_down_sync(0xffffffff, v, 32 / 2)"));
}
