//! Scripts written for hipify-perl and hipify-clang, run through links.

use crate::scratch::{CUDA, HIP, PROGRAM, Ran, Scratch, UNSUPPORTED, WARP};

/// Runs `script` with links to the program first on `PATH`.
fn shell(project: &Scratch, script: &str) -> Ran {
    let links = Scratch::new(&[]);
    ["hipify-perl", "hipify-clang"]
        .into_iter()
        .for_each(|name| std::os::unix::fs::symlink(PROGRAM, links.path(name)).unwrap());
    let path = format!("{}:{}", links.path("").display(), std::env::var("PATH").unwrap());
    Ran::of(project.command("sh").env("PATH", path).args(["-ec", script]))
}

#[test]
fn a_script_for_hipify_perl_runs() {
    let project =
        Scratch::new(&[("src/a.cu", CUDA), ("src/skip.cu", CUDA), ("vendor/v.cu", CUDA), ("b.txt", CUDA)]);
    let script = r#"
        hipify-perl b.txt > piped.cpp
        hipify-perl -quiet-warnings -experimental b.txt -o=named.cpp
        find src vendor -name '*.cu' | sort | xargs hipify-perl -inplace --print-stats \
            -exclude-dirs="$PWD/vendor" -exclude-files src/skip.cu 2> log
        awk '/CONVERTED refs count/ { n = $4 } END { print n }' log"#;
    assert_eq!(shell(&project, script).exits(0).out, "2\n");
    assert_eq!(["piped.cpp", "named.cpp", "src/a.cu"].map(|path| project.read(path)), [HIP; 3]);
    assert_eq!(["src/a.cu.prehip", "src/skip.cu", "vendor/v.cu"].map(|path| project.read(path)), [CUDA; 3]);
    let stats = "\n[HIPIFY] info: file 'src/a.cu' statistics:\n  CONVERTED refs count: 2\n  TOTAL lines of code: 2\n  \
        WARNINGS: 0\n[HIPIFY] info: CONVERTED refs by names:\n  cudaFree => hipFree: 1\n  \
        cuda_runtime.h => hip/hip_runtime.h: 1\n";
    assert!(project.read("log").contains(stats), "{}", project.read("log"));
}

#[test]
fn a_script_for_hipify_clang_runs() {
    let project = Scratch::new(&[("src/a.cu", CUDA), ("b.cu", UNSUPPORTED)]);
    let script = r#"
        hipify-clang src/a.cu --cuda-path=/usr/local/cuda -I include -Iother -D N=1 -DM -p build -v --amap \
            --extra-arg -std=c++17 --cuda-gpu-arch=sm_80 -- -x cuda -inplace -o nowhere
        hipify-clang -o-dir out -print-stats-csv src/a.cu b.cu --
        hipify-clang --examine --o-stats=one.csv src/a.cu
        sed -n '/GLOBAL/,$p' out/sum_stat.csv | grep 'CONVERSION %' | cut -d';' -f2"#;
    let ran =
        shell(&project, script).exits(0).says("b.cu:2: warning: unsupported HIP identifier: cudaGraphCond");
    assert_eq!(ran.out, "66.7\n");
    assert_eq!(["src/a.cu.hip", "out/a.cu.hip"].map(|path| project.read(path)), [HIP; 2]);
    assert!(
        project.read("one.csv").ends_with(
            "\nCUDA API;Count\nCUDA RT API;2\n\nCUDA ref name;Count\ncudaFree;1\ncuda_runtime.h;1\n"
        )
    );
    ran.says("[HIPIFY] info: CONVERTED refs by type:\n  memory: 1\n  include_cuda_main_header: 1\n");
}

#[test]
fn conflicting_flags_are_refused_by_name() {
    let project = Scratch::new(&[("a.cu", CUDA), ("sub/a.cu", CUDA)]);
    let before = project.tree();
    for (flags, first, second) in [
        ("-o x -inplace", "-o", "-inplace"),
        ("-o x -no-output", "-o", "-no-output"),
        ("-examine -inplace", "-examine", "-inplace"),
        ("-o-dir x -inplace", "-o-dir", "-inplace"),
        ("-o x sub/a.cu", "-o", "multiple source files"),
        ("-o-dir x sub/a.cu", "two files", "a.cu.hip"),
        ("-output", "unexpected", "-output"),
    ] {
        project.run(&format!("hipify a.cu {flags}")).exits(2).says(first).says(second);
    }
    assert_eq!(project.tree(), before);
}

#[test]
fn a_second_inplace_keeps_edits_and_the_first_backup() {
    let project = Scratch::new(&[("a.cu", CUDA), ("b.cu", CUDA)]);
    project.ok("hipify -inplace a.cu");
    project.write("a.cu", format!("{HIP}void later() {{ cudaDeviceReset(); }}\n"));
    project.ok("hipify -inplace a.cu");
    assert_eq!(project.read("a.cu"), format!("{HIP}void later() {{ hipDeviceReset(); }}\n"));
    assert_eq!(project.read("a.cu.prehip"), CUDA);
    project.ok("hipify -inplace -no-backup b.cu");
    assert_eq!(project.tree().len(), 3);
}

#[test]
fn a_single_file_carries_its_support_code_and_that_grows() {
    for line_end in ["\n", "\r\n"] {
        let project = Scratch::new(&[("a.cu", &WARP.replace('\n', line_end))]);
        project.ok("hipify -inplace -no-backup a.cu");
        let first = project.read("a.cu");
        assert!(first.contains("namespace hipify") && !first.contains("hipify_support.h"));
        assert_eq!(first.matches('\n').count(), first.matches(line_end).count());
        assert_eq!(project.ok("hipify a.cu").out, first);
        project.ok("hipify a.cu -no-output").omits("warning");

        project.write("a.cu", format!("{first}void CUDART_CB done(void*);{line_end}"));
        project.ok("hipify -inplace -no-backup a.cu");
        assert!(project.read("a.cu").contains("#define CUDART_CB"));
        assert_eq!(project.ok("hipify a.cu").out, project.read("a.cu"));
        assert_eq!(project.tree().len(), 1);
    }
}

#[test]
#[ignore = "needs hipcc"]
fn a_single_file_compiles_alone() {
    let project = Scratch::new(&[(
        "a.cu",
        &format!("{WARP}__global__ void d(int* p) {{ *p = __dp4a(p[0], p[1], 0); }}\n"),
    )]);
    project.ok("hipify a.cu -rocm 6.4 -o alone/a.cpp");
    hipify_tests::rocm::compile(&project.path("alone"), "a.cpp", &["gfx90a"], &[]).unwrap();
}

#[test]
fn output_to_a_redirected_stream_keeps_what_it_held() {
    let project = Scratch::new(&[("a.cu", CUDA), ("all", "// first\n")]);
    shell(&project, "hipify-clang a.cu -o /dev/stdout >> all").exits(0);
    assert_eq!(project.read("all"), format!("// first\n{HIP}"));
}

#[test]
fn flags_reach_the_engine() {
    let source =
        "#include <cublas_v2.h>\n__global__ void k() {}\nvoid f(cublasHandle_t) { k<<<1, 2>>>(); }\n";
    let project = Scratch::new(&[("a.cu", source), ("b.cu", UNSUPPORTED)]);
    project.ok("hipify a.cu -cuda-kernel-execution-syntax").says("k<<<1, 2>>>").says("hipblasHandle_t");
    project
        .ok("hipify a.cu -roc -hip-kernel-execution-syntax")
        .says("hipLaunchKernelGGL(")
        .says("rocblas_handle");
    project.ok("hipify b.cu -no-output").says("warning");
    project.ok("hipify b.cu -no-output -quiet").omits("warning");
    project.ok("hipify b.cu -no-output -whitelist=x,cudaGraphConditionalHandleCreate").omits("warning");
}

#[test]
fn included_headers_tell_the_projects_names_but_the_toolkits_do_not() {
    let source = "#include \"own.h\"\n#include \"toolkit.h\"\nvoid f() { cudaFree(0); cudaDeviceReset(); }\n";
    let project = Scratch::new(&[
        ("src/a.cpp", source),
        ("include/own.h", "#define cudaDeviceReset hipDeviceReset\n"),
        ("cuda/driver_types.h", ""),
        ("cuda/toolkit.h", "#define cudaFree hipFree\n"),
    ]);
    project.ok("hipify src/a.cpp -I cuda -- -I include").says("hipFree(0); cudaDeviceReset();");
}
