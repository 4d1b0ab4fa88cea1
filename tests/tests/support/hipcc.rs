//! Compiles the support code, and the converted programs that use it, for AMD's GPUs.

use hipify_analysis::support::{self, Pieces};
use hipify_mapping::Release;
use hipify_tests::rocm::{self, ARCHS};
use hipify_workspace::Unwatched;

use crate::project::Project;

const PROGRAMS: [&str; 9] = [
    "warps.cu",
    "older_warps.cu",
    "groups.cu",
    "integers.cu",
    "rounding.cu",
    "halves.cu",
    "intrinsics.cu",
    "maths.cu",
    "ptx.cu",
];

#[track_caller]
fn compiles(project: &Project, file: &str, archs: &[&str], flags: &[&str]) {
    if let Err(messages) = rocm::compile(project.root(), file, archs, flags) {
        panic!("{file} does not compile:\n{messages}");
    }
}

fn with_every_piece(project: Project) -> Project {
    project.write("all.h", &support::render(Pieces::ALL));
    project
}

/// So what compiles and runs for one release is also what a port to the other has.
#[test]
fn the_programs_and_their_support_header_are_the_same_for_every_compiled_release() {
    for file in PROGRAMS {
        let compiled = Release::all().iter().filter(|release| release.is_compiled);
        let ports = Vec::from_iter(compiled.map(|release| {
            let project = Project::copy_of("programs", &["harness.cuh", "halves.cuh", file]);
            let project = project.for_release(&release.rocm.to_string(), "").converted();
            [file, support::FILE_NAME].map(|name| project.text(name))
        }));
        assert!(ports.len() > 1 && ports.iter().all(|port| *port == ports[0]), "{file}");
    }
}

#[test]
#[ignore = "needs hipcc"]
fn converted_programs_compile() {
    for file in PROGRAMS {
        let project = Project::copy_of("programs", &["harness.cuh", "halves.cuh", file]).converted();
        compiles(&project, file, &ARCHS, &["-O1"]);
    }
    let project = Project::copy_of("hipcc", &["libraries.cu"]).converted();
    assert_eq!(project.problems(), [""; 0]);
    compiles(&project, "libraries.cu", &ARCHS, &[]);
}

#[test]
#[ignore = "needs hipcc"]
fn every_piece_is_cxx11_without_warnings_before_and_after_the_libraries() {
    let text = "#include \"all.h\"\n#include <hip/hip_bf16.h>\n#include <hip/hip_cooperative_groups.h>\n\
        #include <hip/hip_fp16.h>\n#include \"all.h\"\n#include \"all.h\"\n\
        #if !defined(HIPIFY_GROUPS) || !defined(HIPIFY_HALF) || !defined(HIPIFY_BFLOAT16)\n#error inactive\n#endif\n";
    let project = with_every_piece(Project::new(&[("a.hip", text)]));
    compiles(&project, "a.hip", &ARCHS, &["-std=c++11", "-Wall", "-Wextra", "-Werror"]);
    // HIP's own forms of many of these functions appear with these macros.
    let natives = ["-std=c++20", "-DHIP_ENABLE_WARP_SYNC_BUILTINS", "-DOCML_BASIC_ROUNDED_OPERATIONS"];
    compiles(&project, "a.hip", &ARCHS[..1], &natives);
    for language in ["c", "c++"] {
        rocm::run(
            project.root(),
            &["g++", "-x", language, "-D__HIP_PLATFORM_AMD__", "-fsyntax-only", "all.h"],
        );
    }
}

#[test]
#[ignore = "needs hipcc"]
fn an_unrolled_kernel_fits_its_stack_without_optimisation() {
    let step = "  asm(\"lop3.b32 %0, %0, %1, %1, 0x96;\" : \"+r\"(a) : \"r\"(b));\n";
    let text = format!(
        "__global__ void k(unsigned* out, unsigned a, unsigned b) {{\n{}  *out = a;\n}}\n",
        step.repeat(5000)
    );
    compiles(&Project::cu(&text).converted(), "a.cu", &ARCHS[..1], &["-O0"]);
}

#[test]
#[ignore = "needs hipcc"]
fn bfloat16_may_come_through_another_header() {
    let text =
        "#include <cuda_fp8.h>\n__device__ __nv_bfloat162 f(float x) { return __float2bfloat162_rn(x); }\n";
    compiles(&Project::cu(text).converted(), "a.cu", &ARCHS[..1], &[]);
}

#[test]
#[ignore = "needs hipcc"]
fn the_projects_own_names_win() {
    compiles(
        &with_every_piece(Project::copy_of("hipcc", &["own_names.cu"])),
        "own_names.cu",
        &ARCHS[..1],
        &[],
    );
}

#[test]
#[ignore = "needs hipcc"]
fn code_for_whole_waves_gets_what_hip_lacks() {
    let text = "#include <hip/hip_cooperative_groups.h>\nnamespace cg = cooperative_groups;\n\
        __global__ void k(float* v) {\n  auto wave = cg::tiled_partition<64>(cg::this_thread_block());\n  \
        *v = cg::reduce(wave, *v, cg::plus<float>()) + cg::inclusive_scan(cg::coalesced_threads(), *v);\n  __syncwarp();\n}\n";
    let project = Project::new(&[("a.hip", text)]).converted();
    assert!(project.text("a.hip").contains("namespace cg = cooperative_groups;"));
    compiles(&project, "a.hip", &ARCHS[..1], &[]);
}

#[test]
#[ignore = "needs hipcc"]
fn unchanged_programs_compile_with_the_generated_header() {
    for file in ["groups.cu", "halves.cu", "intrinsics.cu", "maths.cu"] {
        compiles_with_the_generated_header(
            Project::copy_of("programs", &["harness.cuh", "halves.cuh", file]),
            file,
        );
    }
}

#[test]
#[ignore = "needs hipcc"]
fn the_generated_header_spares_libraries_that_include_half_themselves() {
    let text = "#include <thrust/sort.h>\n#include <hip/hip_bf16.h>\n#include <cuda_fp16.h>\n#include <cuComplex.h>\n\
        __device__ int f(half h, cuComplex z) { return __half2int_rn(__hmax(h, cuCabsf(z))); }\n\
        static_assert(std::is_same<decltype(__hisinf(half())), int>::value, \"the exact form\");\n\
        static_assert(&cuCabsf == &hipify_cabsf, \"the exact form\");\n";
    compiles_with_the_generated_header(Project::cu(text), "a.cu");
}

#[track_caller]
fn compiles_with_the_generated_header(project: Project, file: &str) {
    let project = project.with("mode = \"header\"");
    let workspace = project.workspace();
    let snapshot = workspace.snapshot(Default::default(), &Unwatched).unwrap();
    snapshot.plan_headers(&project.root().join("compat"), &Unwatched).unwrap().write().unwrap();
    compiles(&project, file, &ARCHS[..1], &["-O0", "-Icompat", "-include", "hipify_compat.h"]);
}

#[test]
#[ignore = "needs hipcc"]
fn host_code_gets_cudas_functions() {
    let text = "#include <cuComplex.h>\n#include <cuda_fp16.h>\n\
        __host__ __device__ float both(float x) { return rsqrt(x) + normcdff(x) + jnf(3, x); }\n\
        __global__ void k(float* v) { *v = both(*v) + erfinv(*v); }\n\
        double host(float x, cuComplex z) {\n  static_assert(sizeof(erfcx(x)) == 4, \"as in CUDA\");\n  \
        float sine, cosine;\n  sincospi(x, &sine, &cosine);\n  \
        return both(x) + normcdfinv(0.5) + sinpif(x) + cuCabsf(z) + __half2int_rz(__float2half_rd(x));\n}\n";
    let plain_c = "#include <cuComplex.h>\nfloat f(cuComplex z) { return cuCabsf(cuCdivf(z, z)); }\n";
    let project = Project::new(&[("a.cu", text), ("b.c", plain_c)]).converted();
    assert_eq!(project.problems(), [""; 0]);
    compiles(&project, "a.cu", &ARCHS[..1], &[]);
    rocm::run(project.root(), &["gcc", "-D__HIP_PLATFORM_AMD__", "-Werror", "-fsyntax-only", "b.c"]);
}
