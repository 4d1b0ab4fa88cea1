//! Which code keeps 32 lanes, and what is said of the rest.

use crate::fixture::{Fixture, codes};

#[test]
fn cub_is_narrowed_however_it_is_named() {
    for (header, spelled) in [
        ("using cub::WarpReduce;", "WarpReduce"),
        ("using namespace cub;", "WarpReduce"),
        ("namespace c = cub;", "c::WarpReduce"),
        ("", "cub::template WarpReduce"),
        ("", "::cub::WarpReduce"),
    ] {
        let source = format!("#include \"a.cuh\"\n__shared__ {spelled}<int>::TempStorage t;\n");
        let header = format!("#include <cub/cub.cuh>\n{header}\n");
        let converted = Fixture::new(&[("a.cu", &source), ("a.cuh", &header)]).converted().text(0);
        assert!(converted.contains(&format!("{}<int, 32>", spelled.replace("cub", "hipcub"))), "{converted}");
    }
}

#[test]
fn a_template_parameter_named_like_the_warp_size_hides_it_only_there() {
    for head in ["template <int warpSize>", "template <class T = V<int>, int warpSize = 32>"] {
        let own = format!("{head} __device__ int own() {{ return warpSize; }}\n");
        let converted = Fixture::cu(&format!("{own}__device__ int f() {{ return warpSize; }}\n")).converted();
        assert!(
            converted
                .text(0)
                .ends_with(&format!("{own}__device__ int f() {{ return hipify::warp_size; }}\n"))
        );
    }
}

#[test]
fn an_inherited_member_is_not_the_warp_size() {
    let source = "#include \"a.h\"\n__device__ int Derived::f() { return warpSize; }\n";
    let project = Fixture::new(&[
        ("a.cu", source),
        ("a.h", "struct Base { int warpSize; };\nstruct Derived : public Base { int f(); };\n"),
    ]);
    assert!(project.converted().text(0).contains("return warpSize;"));
    assert_eq!(codes(&project), [""; 0]);
}

#[test]
fn what_stripes_over_a_wave_keeps_its_warning() {
    let source =
        "#include <cub/cub.cuh>\n__device__ void f(int* p) { cub::LoadDirectWarpStriped(0, p, items); }\n";
    assert_eq!(codes(&Fixture::cu(source).converted()), ["warp"]);
}

#[test]
fn the_host_is_told_32_through_a_typedef() {
    let header =
        "#include <cuda_runtime.h>\ntypedef cudaDeviceProp Props;\nstruct Launch { int warpSize; };\n";
    let source = "#include \"a.h\"\nint f(Props p, Launch l) { return p.warpSize + l.warpSize; }\n";
    let converted = Fixture::new(&[("a.cu", source), ("a.h", header)]).converted().text(0);
    assert!(converted.contains("hipify_warp_size(p.warpSize) + l.warpSize"), "{converted}");
}

#[test]
fn lane_functions_of_the_projects_own_say_nothing_of_waves() {
    let source = "__device__ unsigned __lane_id() { return threadIdx.x & 31; }\n\
        __device__ int f(int v) { return __shfl(v, 0) + __lane_id(); }\n";
    let converted = Fixture::cu(source).converted();
    assert!(converted.text(0).contains("hipify::shfl(v, 0)"));
    assert!(converted.text(0).contains("__lane_id() HIPIFY_PREFERRED {"));
    assert_eq!(codes(&converted), [""; 0]);
}

#[test]
fn pytorchs_width_is_that_of_a_wave() {
    for width in ["C10_WARP_SIZE", "at::cuda::warp_size()"] {
        let source =
            format!("__device__ int f(int v) {{ return __shfl_down_sync(0xffffffff, v, {width} / 2); }}\n");
        assert_eq!(codes(&Fixture::cu(&source).converted()), ["warp-mask"]);
    }
    let copied =
        "#define C10_WARP_SIZE 32\n__device__ int f(int v) { return __shfl(v, C10_WARP_SIZE - 1); }\n";
    assert!(Fixture::cu(copied).converted().text(0).contains("hipify::shfl"));
}

#[test]
fn a_header_that_a_conversion_left_behind_keeps_a_warning() {
    let header = "__device__ int first(int v) { return __shfl(v, 0); }\n";
    let includer = "#include <hip/hip_runtime.h>\n#include \"a.cuh\"\n";
    assert_eq!(codes(&Fixture::new(&[("a.cuh", header), ("a.cu", includer)])), ["warp-mixed"]);
    assert_eq!(codes(&Fixture::new(&[("a.cuh", header), ("a.hip", includer)])), [""; 0]);
    let advised = format!("#include <cuda_runtime.h>\n{header}");
    assert!(
        Fixture::new(&[("a.cuh", &advised), ("a.cu", includer)]).converted().text(0).contains("hipify::shfl")
    );
}

#[test]
fn a_lane_number_beside_a_wide_ballot_gets_a_warning() {
    let source = "#include <hip/hip_runtime.h>\n__device__ int lane() { return threadIdx.x & 31; }\n\
        __device__ void f(int p) { unsigned long long votes = __ballot(p); }\n";
    assert_eq!(codes(&Fixture::cu(source).converted()), ["warp-mixed"]);
}

#[test]
fn two_warps_of_one_wave_cannot_wait_for_each_other() {
    for body in [
        "if (lane == 0) { while (atomicCAS(m, 0, 1) != 0); }",
        "if (threadIdx.x % 32 == 0) while (atomicExch(m, 1));",
        "int old; do { old = atomicCAS(m, 0, 1); } while (old != 0);",
        "while (true) { if (atomicCAS(m, 0, 1) == 0) break; }",
        "__shared__ volatile int turn; while (turn != warp);",
    ] {
        let converted = Fixture::cu(&format!("__device__ void f(int* m) {{ {body} }}\n")).converted();
        assert_eq!(codes(&converted), ["spin-lock"], "{body}");
    }
}

#[test]
fn a_header_of_a_program_that_gets_hip_from_another_header_stays_on_waves() {
    let header = "__device__ int first(int v) { return __shfl(v, 0); }\n";
    let program = ("main.cu", "#include \"common.h\"\n#include \"a.h\"\n");
    let project = Fixture::new(&[("a.h", header), program, ("common.h", "#include <hip/hip_runtime.h>\n")]);
    assert_eq!(project.converted().text(0), header);
}
