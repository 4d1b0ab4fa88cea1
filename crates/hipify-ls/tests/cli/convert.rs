use crate::scratch::{CUDA, HIP, Ran, Scratch, UNSUPPORTED, WARP};

#[test]
fn in_place_converts_once() {
    let project = Scratch::new(&[("a.cu", CUDA), ("b.cu", UNSUPPORTED)]);
    project.ok("convert --in-place").says("Made 2 fixes in 1 file").says("1 error");
    assert_eq!(project.read("a.cu"), HIP);
    let converted = project.tree();
    project.ok("convert --in-place").says("nothing to convert");
    assert_eq!(project.tree(), converted);
}

#[test]
fn the_diff_writes_nothing_and_applies_to_the_same_bytes() {
    let spread = format!("{CUDA}{}void g() {{ cudaDeviceSynchronize(); }}", "\n".repeat(9));
    let files = [
        ("src/a b é.cu", WARP),
        ("crlf.cu", &CUDA.replace('\n', "\r\n")),
        ("spread.cu", &spread),
        ("same.cu", HIP),
    ];
    for flags in ["", "--rename-files"] {
        let (patched, converted, outside) = (Scratch::new(&files), Scratch::new(&files), Scratch::new(&[]));
        let before = patched.tree();
        outside.write("diff", patched.ok(&format!("convert {flags}")).bytes);
        assert_eq!(patched.tree(), before);
        Ran::of(patched.command("git").arg("apply").arg(outside.path("diff"))).exits(0);
        converted.ok(&format!("convert --in-place {flags}"));
        converted.ok("undo --forget");
        assert_eq!(patched.tree(), converted.tree());
    }
}

#[test]
fn the_copy_equals_a_conversion_in_place() {
    let project = Scratch::new(&[
        ("in/src/a.cu", WARP),
        ("in/plain.c", "int n;\n"),
        ("in/Makefile", "all:\n"),
        ("in/README", ""),
    ]);
    let before = project.tree();
    project.ok("convert in --out-dir out");
    assert!(before.iter().all(|(path, text)| project.read(path).as_bytes() == text));
    project.ok("convert in --in-place");
    for path in ["src/a.cu", "plain.c", "Makefile", "hipify_support.h"] {
        assert_eq!(project.read(format!("out/{path}")), project.read(format!("in/{path}")));
    }
    assert_eq!(std::fs::read_dir(project.path("out")).unwrap().count(), 4);
}

#[cfg(unix)]
#[test]
fn the_copy_has_what_the_build_needs_but_is_not_converted() {
    let files = [
        ("in/hipify.toml", "exclude = ['vendor']"),
        ("in/vendor/v.h", CUDA),
        ("in/config.h.in", "#cmakedefine N"),
    ];
    let project = Scratch::new(&[&files[..], &[("in/common/a.h", CUDA), ("in/src/a.cu", CUDA)]].concat());
    std::os::unix::fs::symlink(project.path("in/common"), project.path("in/src/include")).unwrap();
    project.ok("convert in --out-dir out");
    project.ok("convert in --out-dir out");
    for (path, text) in files {
        assert_eq!(project.read(path.replace("in/", "out/")), text);
    }
    assert_eq!(project.read("out/src/include/a.h"), HIP);
}

#[test]
fn the_copy_of_a_subfolder_has_the_support_header_inside() {
    let project = Scratch::new(&[("hipify.toml", "rocm = '6.4'"), ("src/a.cu", WARP)]);
    project.ok("convert src --out-dir out").says("ROCm 6.4");
    assert!(
        project.read("out/a.cu").contains("#include \"hipify_support.h\"")
            && project.has("out/hipify_support.h")
    );
    project.ok("check out --fail-on info");
}

#[test]
fn an_output_folder_inside_the_input_is_not_read_again() {
    let project = Scratch::new(&[("a.cu", UNSUPPORTED)]);
    for folder in ["out", "out", "other/new/../out"] {
        project.ok(&format!("convert --out-dir {folder}")).says("Read 1 file ");
    }
    assert!(project.has("other/out/a.cu"));
    assert_eq!(project.flagged(""), ["a.cu"]);
    assert_eq!(project.flagged("out"), ["out/a.cu"]);
}

#[test]
fn the_output_folder_may_not_hold_the_input() {
    let project = Scratch::new(&[("src/a.cu", CUDA)]);
    project.run("convert src --out-dir src").exits(2).says("holds the input");
    project.run("convert src --out-dir .").exits(2);
    project.run("convert src --out-dir src/a.cu").exits(2).says("not a folder");
    assert_eq!(project.tree().len(), 1);
}

#[test]
fn work_on_the_copy_survives_a_second_copy() {
    let project = Scratch::new(&[("in/a.cu", CUDA)]);
    project.ok("convert in --out-dir out");
    project.write("out/a.cu", "// my work\n");
    project.ok("convert in --out-dir out").says("hipify-ls undo out");
    project.ok("undo out");
    assert_eq!(project.read("out/a.cu"), "// my work\n");
}

#[test]
fn a_users_file_with_the_support_headers_name_is_kept() {
    for ignored in ["", "hipify_support.h"] {
        let project =
            Scratch::new(&[("a.cu", WARP), ("hipify_support.h", "int mine;\n"), (".gitignore", ignored)]);
        project.ok("convert --in-place");
        assert_eq!(project.read("hipify_support.h"), "int mine;\n");
        assert!(project.read("a.cu").contains("hipify_support_2.h") && project.has("hipify_support_2.h"));
    }
}

#[test]
fn a_lost_support_header_is_written_again() {
    let project = Scratch::new(&[("a.cu", WARP)]);
    project.ok("convert --in-place");
    std::fs::remove_file(project.path("hipify_support.h")).unwrap();
    project.ok("convert --in-place").says("Wrote hipify_support.h");
    project.ok("check --fail-on info");
}

#[test]
fn renaming_moves_files_and_what_names_them() {
    let project = Scratch::new(&[("a.cu", "#include \"b.cu\"\n"), ("b.cu", CUDA), ("c.cuh", CUDA)]);
    let before = project.tree();
    project.ok("convert --in-place --rename-files").says("Renamed 2 files");
    assert_eq!((project.read("b.hip"), project.read("c.cuh")), (HIP.into(), HIP.into()));
    assert!(project.read("a.hip").contains("\"b.hip\"") && !project.has("a.cu") && !project.has("b.cu"));
    project.ok("undo");
    assert_eq!(project.tree(), before);
}

#[test]
fn renaming_never_overwrites() {
    let files = [("in/a.cu", "#include \"b.cu\"\n"), ("in/b.cu", CUDA), ("in/b.hip", "int mine;\n")];
    for (flags, folder) in [("--in-place", "in"), ("--out-dir out", "out")] {
        let project = Scratch::new(&files);
        project.ok(&format!("convert in --rename-files {flags}")).says("b.cu: keeps its name: b.hip exists");
        let texts = ["a.hip", "b.cu", "b.hip"].map(|name| project.read(format!("{folder}/{name}")));
        assert_eq!(texts, [files[0].1, HIP, files[2].1]);
    }
}

#[test]
fn renaming_stops_at_excluded_files() {
    let project = Scratch::new(&[
        ("Makefile", "all: b.cu\n"),
        ("a.cu", CUDA),
        ("b.cu", CUDA),
        ("a.hip", "int mine;\n"),
    ]);
    let before = project.tree();
    project.run("convert --in-place --rename-files --exclude a.hip").exits(2).says("a.hip exists");
    project.run("convert --in-place --rename-files --exclude b.cu").exits(2).says("b.cu, which is excluded");
    assert_eq!(project.tree(), before);
}

#[test]
fn an_include_of_an_excluded_file_keeps_its_name() {
    let project = Scratch::new(&[("a.cu", "#include \"b.cu\"\n"), ("b.cu", CUDA)]);
    project.run("convert --in-place --rename-files --exclude b.cu").exits(0);
    assert_eq!(project.read("a.hip"), "#include \"b.cu\"\n");
}

#[test]
fn renaming_part_of_a_project_is_refused_if_the_rest_names_it() {
    let project =
        Scratch::new(&[("hipify.toml", ""), ("main.cpp", "#include \"src/a.cu\"\n"), ("src/a.cu", CUDA)]);
    let before = project.tree();
    project.run("convert src --in-place --rename-files").exits(2).says("whole project");
    assert_eq!(project.tree(), before);
}

#[test]
fn the_bundled_example_converts_with_nothing_left() {
    let project = Scratch::new(&[]);
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/dot-product");
    Ran::of(project.command(crate::scratch::PROGRAM).args(["convert", example, "--out-dir", "out"])).exits(0);
    assert!(project.read("out/dot_product.cu").contains("hipMalloc"));
    project.ok("check out --fail-on info").says("Nothing is left");
}
