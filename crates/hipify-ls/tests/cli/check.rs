use crate::scratch::{CUDA, HIP, PROGRAM, Ran, Scratch, UNSUPPORTED};

#[test]
fn renames_are_folded_into_the_summary() {
    let project = Scratch::new(&[("a.cu", CUDA), ("b.cu", HIP)]);
    project.ok("check").says("Checked 2 files").says("2 fixes in 1 file").omits("cudaFree");
    project.ok("check --all").says("--> a.cu:2:19");
    project.run("check --fail-on info").exits(1).says("cudaFree");
}

#[test]
fn an_error_gets_an_excerpt_and_status_1() {
    let project = Scratch::new(&[("a.cu", UNSUPPORTED)]);
    let excerpt =
        " --> a.cu:2:12\n  |\n2 | void f() { cudaGraphConditionalHandleCreate(); }\n  |            ^^^";
    project.run("check").exits(1).says("error[unsupported]").says(excerpt).says("1 error and 0 warnings");
}

#[test]
fn fail_on_sets_the_threshold() {
    let project = Scratch::new(&[("a.cu", UNSUPPORTED), ("hipify.toml", "severity.unsupported = 'warning'")]);
    project.run("check").exits(1);
    project.ok("check --fail-on error").says("warning[unsupported]");
}

#[test]
fn a_missing_path_is_named_and_nothing_is_written() {
    let project = Scratch::new(&[("a.cu", CUDA)]);
    project.run("convert --in-place a.cu absent").exits(2).says("absent: ");
    assert_eq!(project.read("a.cu"), CUDA);
}

#[test]
fn a_folder_without_sources_is_no_silent_success() {
    let project = Scratch::new(&[("notes.txt", CUDA)]);
    project.ok("check").says("no source or build files");
    project.run("check notes.txt").exits(2).says("`extensions`");
}

#[test]
fn ignored_and_hidden_files_are_read_only_when_named() {
    let files = [
        ("z.cu", CUDA),
        ("build/a.cu", CUDA),
        (".venv/a.cu", CUDA),
        ("src/a.cu", CUDA),
        (".gitignore", "build/\n"),
    ];
    let project = Scratch::new(&files);
    assert_eq!(project.flagged(""), ["src/a.cu", "z.cu"]);
    assert_eq!(project.flagged("z.cu build .venv/a.cu z.cu"), [".venv/a.cu", "build/a.cu", "z.cu"]);
}

#[test]
fn an_ignore_file_above_the_project_hides_nothing() {
    let project = Scratch::new(&[
        (".gitignore", "*\n"),
        ("archive/a.cu", CUDA),
        ("clone/a.cu", CUDA),
        ("clone/.git/HEAD", ""),
    ]);
    assert_eq!(project.flagged("archive"), ["archive/a.cu"]);
    assert_eq!(project.flagged("clone"), ["clone/a.cu"]);
}

#[test]
fn names_from_headers_outside_the_paths_are_the_projects_own() {
    let user = "#include \"../include/own.h\"\nvoid g() { cudaMyHelper(); }\n";
    let project = Scratch::new(&[
        ("src/a.cpp", user),
        ("include/own.h", "void cudaMyHelper();\n"),
        ("hipify.toml", ""),
    ]);
    assert_eq!(project.flagged("src"), [""; 0]);
}

#[cfg(unix)]
#[test]
fn a_loose_file_in_the_home_folder_is_not_part_of_the_projects_there() {
    let home = Scratch::new(&[
        ("a.cu", &format!("#include \"shim.h\"\n{CUDA}")),
        ("other/shim.h", "#define cudaFree hipFree\n"),
    ]);
    let convert =
        |folder| Ran::of(home.command(PROGRAM).env("HOME", home.path(folder)).args(["convert", "a.cu"]));
    convert("other").omits("hipFree(p)");
    convert("").says("hipFree(p)");
}

#[test]
fn paths_are_relative_even_from_elsewhere() {
    let (project, elsewhere) = (Scratch::new(&[("src/a.cu", CUDA)]), Scratch::new(&[]));
    let ran = Ran::of(elsewhere.command(PROGRAM).args(["check", "--format", "json"]).arg(project.path("")));
    assert_eq!(ran.json()[0]["path"], "src/a.cu");
}

#[cfg(unix)]
#[test]
fn terminal_escapes_stay_text() {
    let source = UNSUPPORTED.replace("void f()", "/* \x1b[2J\u{9b}2J\x07 */ void f()");
    let project = Scratch::new(&[("a\x1b]0;x\x07\n.cu", &source), ("wide\x1b[2J.h", "a\0b\0c\0d\0")]);
    for words in ["check", "check --format github", "convert --in-place", "hipify -examine"] {
        let mut command = project.command(PROGRAM);
        let ran = Ran::of(command.args(words.split(' ')).args(["a\x1b]0;x\x07\n.cu", "wide\x1b[2J.h"]));
        ran.exits(2).omits("\x1b").omits("\u{9b}").omits("\x07").omits("\n.cu");
    }
}

#[test]
fn explain_knows_names_headers_and_rules() {
    let project = Scratch::new(&[]);
    project.ok("explain cudaMalloc").says("becomes hipMalloc");
    project.ok("explain cublas_v2.h").says("hipblas/hipblas.h");
    project.ok("explain __shfl_sync").says("hipify::shfl_sync");
    project.ok("explain __CUDA_ARCH__").says("Rules that speak of");
    project.ok("explain rename").says("Converts to:");
    project.ok("explain").says("unsupported");
    project.run("explain nonsense").exits(2).says("`nonsense`");
}

#[test]
fn packagers_get_their_files() {
    hipify_ls::command().debug_assert();
    let project = Scratch::new(&[]);
    project.ok("generate completions bash").says("--fail-on");
    project.ok("generate man").says(".SH \"hipify-ls convert\"");
    assert_eq!(project.ok("generate schema").json()["additionalProperties"], false);
}
