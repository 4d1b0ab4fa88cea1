use crate::scratch::{CUDA, HIP, Scratch, UNSUPPORTED};

#[test]
fn a_file_past_the_limit_is_refused_in_every_format_and_the_rest_goes_on() {
    let project = Scratch::new(&[("a.cu", CUDA)]);
    std::fs::File::create(project.path("huge.cu")).unwrap().set_len(1 << 32).unwrap();
    project
        .run("check")
        .exits(2)
        .says("huge.cu: not checked: larger than the limit of 32 MiB")
        .omits("Nothing is left");
    assert_eq!(project.run("check --format json").exits(2).json()[2]["code"], "file-refused");
    let sarif = project.run("check --format sarif").exits(2).json();
    assert_eq!(sarif["runs"][0]["invocations"][0]["executionSuccessful"], false);
    project.run("check --format github").exits(2).says("::error file=huge.cu,");
    project.run("report -o page.html").exits(2);
    assert!(project.read("page.html").contains("huge.cu: larger"));
    project.run("header --out-dir compat").exits(2);
    assert!(!project.has("compat"));
    project.run("convert --in-place").exits(2).says("Incomplete: 1 file");
    assert_eq!(project.read("a.cu"), HIP);
}

#[test]
fn the_excerpt_of_a_long_line_is_short_and_its_column_true() {
    let comment = format!("/*{}*/", "é".repeat(1_250_000));
    let project = Scratch::new(&[(
        "a.cu",
        &UNSUPPORTED
            .replace("cudaGraph", &format!("{comment}cudaGraph"))
            .replace("();", &format!("();{comment}")),
    )]);
    let ran =
        project.run("check").exits(1).says("a.cu:2:1250016").says("*/cudaGraphConditionalHandleCreate();/*");
    assert!(ran.out.len() < 2000);
    project.ok("report -o page.html");
    assert!(project.read("page.html").len() < 200_000);
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_memory_costs_threads_and_refuses_a_huge_table_by_name() {
    use crate::scratch::{PROGRAM, Ran};
    for limit in ["-v", "-d"] {
        let table = format!("char weights[] = {{{}}};", "1,2,3,4,".repeat(3 << 20));
        let prose = format!("{CUDA}/* {} */", "unremarkable ".repeat(1 << 20));
        let project = Scratch::new(&[("a.cu", CUDA), ("weights.h", &table), ("prose.cu", &prose)]);
        let script = format!("ulimit {limit} 1048576; RAYON_NUM_THREADS=192 exec \"$0\" convert --in-place");
        let ran = Ran::of(project.command("sh").args(["-c", &script, PROGRAM]));
        ran.exits(2).says("weights.h: not converted: too large for this process's limit of 1024 MiB");
        assert!(project.read("a.cu") == HIP && project.read("prose.cu").starts_with(HIP));
    }
}

#[test]
fn a_member_that_many_headers_declare_has_the_type_of_its_own_class() {
    let header = |n| format!("namespace a::b {{ struct Base{n} {{ int x; }}; }}\n");
    let user = "#include \"all.h\"\nchar* f(a::b::Mine m, a::b::Base7 o) { int n = o.x + 4; return (char*)(m.x + n); }\n";
    let converted = [10, 80].map(|headers| {
        let own =
            "#include <cuda.h>\nnamespace a::b { struct Held { CUdeviceptr x; }; struct Mine : Held {}; }\n";
        let all: String = (0..headers).map(|n| format!("#include \"h{n}.h\"\n")).collect();
        let project =
            Scratch::new(&[("own.h", own), ("all.h", &(all + "#include \"own.h\"\n")), ("a.cu", user)]);
        (0..headers).for_each(|n| project.write(format!("h{n}.h"), header(n)));
        project.ok("convert --in-place");
        project.read("a.cu")
    });
    assert_eq!(converted[0], converted[1]);
    assert!(converted[1].contains("= o.x + 4") && !converted[1].contains("(m.x + n)"), "{}", converted[1]);
}
