//! What holds CUDA is read, or else named.

use crate::scratch::{CUDA, HIP, Scratch, WARP};

#[test]
fn a_tracked_file_is_converted_although_gitignore_covers_it() {
    let project = Scratch::new(&[("core/pool.cu", CUDA), ("x.gen.cu", CUDA), ("core/loose.cu", CUDA)]);
    project.git("init");
    project.git("add core/pool.cu x.gen.cu");
    project.write(".gitignore", "core\n*.gen.cu\n");
    project.ok("convert --in-place").says("core: passed over").says("loose.cu").omits("Nothing is left");
    assert_eq!(
        ["core/pool.cu", "x.gen.cu", "core/loose.cu"].map(|path| project.read(path)),
        [HIP, HIP, CUDA]
    );
}

#[test]
fn ignored_cuda_is_named_but_a_build_tree_is_not() {
    let project = Scratch::new(&[
        (".gitignore", "build\nplain\n"),
        ("build/CMakeCache.txt", ""),
        ("build/probe.cu", CUDA),
        ("plain/a.c", "int n;\n"),
        ("a.cu", CUDA),
    ]);
    project.ok("check").says("Nothing is left").omits("passed over");
    project.write("plain/b.cu", CUDA);
    project.ok("check").says("plain: passed over").says("Passed over: 1 path");
    assert_eq!(project.flagged(". plain"), ["a.cu", "plain/b.cu"]);
}

#[test]
fn what_a_source_includes_is_read_whatever_its_name() {
    let included =
        ["lib/Core", "lib/blur.kernel", "gen/made.h", ".private/own.h", "far/Dense/Solve", "lib/Inner"];
    let source = "#include \"lib/Core\"\n#include \"blur.kernel\"\n#include \"made.h\"\n#include \".private/own.h\"\n\
                  #include <Dense/Solve>\n#include <random>\n#include <dep/dep.h>\n";
    let project = Scratch::new(&[("in/a.cu", source), ("in/.gitignore", "gen\ndeps\n")]);
    let left = ["tools/random", "deps/dep/dep.h"];
    included.iter().chain(&left).for_each(|path| project.write(format!("in/{path}"), CUDA));
    project.write("in/lib/Core", format!("{CUDA}#include \"Inner\"\n"));
    project.ok("convert in --out-dir out");
    project.ok("convert in --in-place").says("deps: passed over");
    for path in included {
        assert!(project.read(format!("in/{path}")).starts_with(HIP), "{path}");
        assert_eq!(project.read(format!("in/{path}")), project.read(format!("out/{path}")));
    }
    assert_eq!(left.map(|path| project.read(format!("in/{path}"))), [CUDA; 2]);
}

#[test]
fn cuda_that_is_included_from_outside_is_named_and_left() {
    let project = Scratch::new(&[("p/a.cu", "#include \"../common/b.h\"\n"), ("common/b.h", CUDA)]);
    project.ok("convert --in-place p").says("b.h: passed over: it is included");
    assert_eq!(project.read("common/b.h"), CUDA);
}

#[test]
fn a_template_that_holds_cuda_is_named() {
    let project = Scratch::new(&[("a.cu.in", CUDA), ("config.h.in", "#cmakedefine N\n"), ("b.cu", CUDA)]);
    project.ok("check").says("a.cu.in: passed over: this template").omits("config.h");
    project.ok("check --exclude *.in").says("Nothing is left");
}

fn with_submodule(text: &str) -> Scratch {
    let modules = "[submodule \"lib\"]\r\n\tpath = vendor/lib\r\n\turl = ../lib.git\r\n";
    Scratch::new(&[("hipify.toml", ""), (".gitmodules", modules), ("a.cu", CUDA), ("vendor/lib/b.cu", text)])
}

#[test]
fn a_submodule_is_edited_only_when_named_and_then_stands_alone() {
    let project = with_submodule(WARP);
    project.ok("convert --out-dir out");
    project.ok("convert --in-place --rename-files");
    project.ok("convert --in-place vendor");
    assert_eq!(["vendor/lib/b.cu", "out/vendor/lib/b.cu"].map(|path| project.read(path)), [WARP; 2]);
    project.ok("convert --in-place vendor/lib");
    assert!(project.read("vendor/lib/b.cu").contains("#include \"hipify_support.h\""));
    assert!(project.has("vendor/lib/hipify_support.h") && !project.has("hipify_support.h"));
}

#[test]
fn a_submodule_may_be_named_beside_its_project() {
    let project = with_submodule(CUDA);
    project.ok("convert --in-place . vendor/lib");
    assert_eq!(["a.cu", "vendor/lib/b.cu"].map(|path| project.read(path)), [HIP; 2]);
}

#[test]
fn a_submodule_is_reported_if_it_needs_a_port() {
    let both = "#ifdef __HIPCC__\n#include <hip/hip_runtime.h>\n#else\n#include <cuda_runtime.h>\n#endif\n";
    for text in [CUDA, "__device__ int f(int v) { return __shfl_sync(~0u, v, 0); }\n"] {
        with_submodule(text).run("check").exits(1).says("`vendor/lib` needs a port").says(".gitmodules:2:9");
    }
    for text in [HIP, both, "int plain;\n"] {
        with_submodule(text).ok("check").says("Nothing is left");
    }
}

#[test]
fn cuda_in_what_is_not_converted_is_a_warning() {
    let files = [
        ("BUILD.bazel", "cuda_library(name = \"k\")\n"),
        ("Makefile.am", ".cu.o:\n\t$(NVCC) -c $<\n"),
        ("app.vcxproj", "<ItemGroup>\r\n<CudaCompile Include=\"a.cu\" />\r\n</ItemGroup>\r\n"),
        ("configure.ac", "LIBS=\"$LIBS -lcudart\"\n"),
        ("heat.F90", "module heat\n  USE CudaFor\nend module\n"),
        ("make.bat", "NVCC.exe a.cu\r\n"),
        ("meson.build", "project('p', 'cuda')\n"),
        ("sum.cuf", "!$cuf kernel do\n"),
    ];
    let project = Scratch::new(&files);
    let before = project.tree();
    project.ok("convert --in-place").says("0 errors and 8 warnings");
    assert_eq!((project.flagged(""), project.tree()), (files.map(|file| file.0.to_owned()).to_vec(), before));
    let plain = [
        ("meson.build", "# no 'cuda'\nproject('p', 'c')\n"),
        ("a.f90", "! use cudafor\n"),
        ("b.sh", "make\n"),
    ];
    assert_eq!(Scratch::new(&plain).flagged(""), [""; 0]);
}

#[test]
fn a_script_in_utf_16_is_searched_and_copied_as_it_is() {
    let project = Scratch::new(&[]);
    let script: Vec<_> = "\u{feff}nvcc a.cu\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    project.write("in/build.ps1", &script);
    project.ok("convert in --out-dir out").says("1 warning");
    assert_eq!(std::fs::read(project.path("out/build.ps1")).unwrap(), script);
}

#[test]
fn includes_as_windows_users_write_them_are_mended() {
    let spellings = [
        (r#""..\Inc\Util.h""#, r#""../Inc/Util.h""#),
        (r#""..\\inc\\UTIL.H""#, r#""../Inc/Util.h""#),
        (r#""./local.h""#, r#""./Local.h""#),
        (r"<inc\util.h>", "<Inc/Util.h>"),
        (r"<sys\types.h>", "<sys/types.h>"),
        (r"<thrust\device_vector.h>", "<thrust/device_vector.h>"),
        (r"<cub\cub.cuh>", "<hipcub/hipcub.hpp>"),
        (r#""Part.CU""#, r#""part.hip""#),
        (r#""math.h""#, r#""math.h""#),
        ("<local.h>", "<local.h>"),
    ];
    for (written, mended) in spellings {
        let others =
            ["Inc/Util.h", "Src/Local.h", "Src/Math.h", "Src/part.cu"].map(|path| (path, "int n;\n"));
        let project =
            Scratch::new(&[&others[..], &[("Src/a.cu", &format!("#include {written}\n{CUDA}"))]].concat());
        project.ok("convert --in-place --rename-files");
        assert_eq!(project.read("Src/a.hip"), format!("#include {mended}\n{HIP}"));
        project.ok("check --fail-on info");
    }
}

#[test]
fn a_header_in_another_case_gives_its_names_at_once_or_a_warning() {
    let user = "#include \"status.h\"\ncublasStatus_t status() { return fine; }\n";
    let project = Scratch::new(&[
        ("Status.h", "enum cublasStatus_t { fine };\n"),
        ("a.cu", user),
        ("far/b.cu", "#include \"STATUS.h\"\n"),
    ]);
    project.ok("convert --in-place");
    assert!(project.read("a.cu").ends_with(&user.replace("status.h", "Status.h")));
    project.run("check").exits(1).says("if it means Status.h");
}
