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
