use crate::scratch::{CUDA, Scratch};

const BLAS: &str = "#include <cublas_v2.h>\nvoid g(cublasHandle_t h) { cublasDestroy(h); }\n";
const WRITE: &str = "header --out-dir compat";
const CHECK: &str = "header --out-dir compat --check";

#[test]
fn check_fails_until_the_headers_follow_the_sources() {
    let project = Scratch::new(&[("a.cu", CUDA)]);
    project.run(CHECK).exits(1).says("cuda_runtime.h");
    assert!(!project.has("compat"));
    project.ok(WRITE);
    project.ok(CHECK);
    let first = project.tree();

    project.write("b.cu", BLAS);
    project.run(CHECK).exits(1).says("cublas_v2.h");
    project.ok(WRITE);
    assert!(project.has("compat/cublas_v2.h"));

    std::fs::remove_file(project.path("b.cu")).unwrap();
    project.run(CHECK).exits(1);
    project.ok(WRITE);
    assert_eq!(project.tree(), first);
}

#[test]
fn a_checkout_with_crlf_is_up_to_date() {
    let project = Scratch::new(&[("a.cu", CUDA)]);
    project.ok(WRITE);
    project.write("compat/cuda_runtime.h", project.read("compat/cuda_runtime.h").replace('\n', "\r\n"));
    project.ok(CHECK);
}

#[test]
fn the_users_files_in_the_folder_are_kept() {
    let project = Scratch::new(&[("a.cu", CUDA), ("compat/mine.h", "int n;\n")]);
    project.ok(WRITE);
    project.write("b.cu", BLAS);
    project.write("compat/cublas_v2.h", "int mine;\n");
    let before = project.tree();
    project.run(WRITE).exits(2).says("cublas_v2.h: hipify-ls did not generate this file");
    assert!(project.tree() == before && project.has("compat/mine.h"));
}

#[test]
fn the_users_headers_in_the_folder_are_read() {
    let project = Scratch::new(&[("a.cu", CUDA), ("compat/mine.h", BLAS)]);
    project.ok(WRITE);
    assert!(project.has("compat/cublas_v2.h"));
    project.ok(CHECK);
}
