use crate::scratch::{CUDA, PROGRAM, Ran, Scratch};

#[test]
fn the_target_comes_from_flags_then_the_file_then_the_installed_rocm() {
    let project = Scratch::new(&[("src/a.cu", CUDA)]);
    project.ok("check").says("ROCm 7.2 (the default), both wave sizes");
    project.write("rocm/.info/version", "6.2.4-139\n");
    let with_rocm = |words: &str| {
        Ran::of(project.command(PROGRAM).env("ROCM_PATH", project.path("rocm")).args(words.split(' ')))
    };
    with_rocm("check").says("ROCm 6.2 (installed in ");
    project.write("hipify.toml", "\u{feff}rocm = '6.3'\r\narch = ['gfx90a']\r\n");
    with_rocm("check src").says("ROCm 6.3 (from hipify.toml), gfx90a");
    with_rocm("check --rocm 6.4 --arch gfx942 --arch gfx1100").says("ROCm 6.4 (as asked), gfx942, gfx1100");
}

#[test]
fn a_bad_setting_is_named_and_nothing_is_written() {
    for (settings, cause) in [
        ("rocmm = '6.4'", "rocmm"),
        ("rocm = 'new'", "`new`"),
        ("rocm = 6.4", "string"),
        ("arch = ['sm_80']", "`sm_80`"),
        ("warp = 'wide'", "`wide`"),
        ("severity.renam = 'off'", "`renam`"),
        ("exclude = ['{a']", "{a"),
        ("mappings.cudaFree = ''", "`cudaFree`"),
        ("[", "hipify.toml"),
    ] {
        let project = Scratch::new(&[("a.cu", CUDA), ("hipify.toml", settings)]);
        project.run("convert --in-place").exits(2).says(cause);
        assert_eq!(project.read("a.cu"), CUDA);
    }
    Scratch::new(&[]).run("check --arch sm_80").exits(2).says("gfx90a");
}

#[test]
fn excludes_hold_even_for_named_files() {
    let settings = "exclude = ['./vendor', '*.gen.cu']";
    let project = Scratch::new(&[
        ("hipify.toml", settings),
        ("vendor/a.cu", CUDA),
        ("b/x.gen.cu", CUDA),
        ("b/y.cu", CUDA),
    ]);
    assert_eq!(project.flagged(""), ["b/y.cu"]);
    assert_eq!(project.flagged("--exclude y.cu"), [""; 0]);
    project.ok("convert --in-place vendor/a.cu").says("`exclude`");
    assert_eq!(project.read("vendor/a.cu"), CUDA);
}

#[test]
fn extra_extensions_and_own_mappings_apply() {
    let settings = "[extensions]\n'cu.in' = 'cuda'\n[mappings]\ncudaFree = 'poolFree'\n";
    let project = Scratch::new(&[("hipify.toml", settings), ("a.CU.in", CUDA)]);
    project.ok("convert --in-place");
    assert!(project.read("a.CU.in").contains("{ poolFree(p); }"));
}

#[test]
fn two_projects_are_not_mixed() {
    let project = Scratch::new(&[("a/hipify.toml", ""), ("a/a.cu", CUDA), ("b/b.cu", CUDA)]);
    project.run("check a b").exits(2).says("hipify.toml");
}
