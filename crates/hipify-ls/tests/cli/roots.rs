//! A subfolder converts as the whole project does.

use crate::scratch::{CUDA, HIP, Ran, Scratch, WARP};

const OWN_NAME: [(&str, &str); 2] = [
    ("api/status.h", "enum cublasStatus_t { fine };\n"),
    ("gpu/status.cu", "#include \"status.h\"\ncublasStatus_t status() { return fine; }\n"),
];

#[test]
fn a_subfolder_gets_the_bytes_that_the_whole_project_gets() {
    let markers = [
        ("hipify.toml", ""),
        (".git/HEAD", ""),
        ("CMakeLists.txt", "add_subdirectory(gpu)\n"),
        ("Makefile", "FLAGS = -Igpu\n"),
    ];
    for marker in markers {
        let files = [&OWN_NAME[..], &[marker, ("gpu/deep/warp.cu", WARP)]].concat();
        let (whole, part) = (Scratch::new(&files), Scratch::new(&files));
        whole.ok("convert --in-place");
        part.ok_in("gpu/deep", "convert --in-place");
        part.ok("convert --in-place gpu");
        assert_eq!(part.sources(), whole.sources(), "{marker:?}");
        assert!(part.has("hipify_support.h") && part.read("gpu/status.cu").contains("cublasStatus_t"));
    }
}

#[test]
fn a_header_above_an_unmarked_folder_is_read_for_its_names() {
    let project =
        Scratch::new(&[OWN_NAME[0], ("gpu/a.cu", &OWN_NAME[1].1.replace("status.h", "../api/status.h"))]);
    project.ok("convert --in-place gpu");
    assert!(project.read("gpu/a.cu").contains("cublasStatus_t"));
}

#[test]
fn a_folder_that_only_lies_in_another_project_is_its_own() {
    let outer = [(".gitignore", "downloads/\n"), ("Makefile", "all: downloads.txt\n")];
    let project = Scratch::new(&[&outer[..], &[("downloads/p/a.cu", WARP)]].concat());
    project.git("init");
    project.ok("convert --in-place downloads/p");
    assert!(project.has("downloads/p/hipify_support.h") && !project.has("hipify_support.h"));
}

#[test]
fn an_exclude_flag_may_start_at_the_given_folder() {
    let project = Scratch::new(&[(".git/HEAD", ""), ("src/gen/a.cu", CUDA), ("src/b.cu", CUDA)]);
    for pattern in ["gen/a.cu", "src/gen/a.cu"] {
        assert_eq!(project.flagged(&format!("src --exclude {pattern}")), ["src/b.cu"]);
    }
}

#[test]
fn a_diff_applies_in_the_subfolder_in_which_it_was_made() {
    let cases = [
        ("src/a.cu", "", "git apply"),
        ("src/a.cu", "", "patch -p1 -i"),
        ("src/src/a.cu", "", "git apply"),
        ("src/a.cu", "--rename-files", "git apply"),
    ];
    for (path, flags, applier) in cases {
        let (project, outside) = (Scratch::new(&[(path, CUDA), ("other/b.cu", CUDA)]), Scratch::new(&[]));
        project.git("init");
        outside.write("diff", project.ok_in("src", &format!("convert {flags}")).bytes);
        let mut words = applier.split(' ');
        let mut command = project.command(words.next().unwrap());
        Ran::of(command.current_dir(project.path("src")).args(words).arg(outside.path("diff"))).exits(0);
        let path = if flags.is_empty() { path } else { "src/a.hip" };
        assert_eq!((project.read(path), project.read("other/b.cu")), (HIP.into(), CUDA.into()));
    }
}

#[test]
fn a_diff_that_reaches_above_the_folder_says_where_it_applies() {
    let project = Scratch::new(&[("p/hipify.toml", ""), ("p/src/a.cu", WARP)]);
    project.git("init");
    project.write("diff", project.ok_in("p/src", "convert").says("so apply it there").bytes);
    project.git("apply diff");
    project.ok("check p --fail-on info");
}

#[test]
fn a_subfolder_is_renamed_unless_the_rest_may_name_its_files() {
    let project = Scratch::new(&[
        (".git/HEAD", ""),
        ("one/Makefile", "all: main.cu\n"),
        ("one/main.cu", CUDA),
        ("two/Makefile", "all: main.cu\n"),
        ("two/main.cu", CUDA),
    ]);
    project.ok("convert --in-place --rename-files one");
    assert!(project.has("one/main.hip") && project.has("two/main.cu"));
    project.write("Makefile", "all: $(wildcard */*.cu)\n");
    project.run("convert --in-place --rename-files two").exits(2).says("whole project");
}
