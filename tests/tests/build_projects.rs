//! Converted projects build and link with their own `cmake` or `make` command.

use std::fs;
use std::path::Path;

use hipify_tests::{ARCH, hipify, rocm};
use tempfile::TempDir;

/// Also checks that nothing is left to convert or to report.
fn converted(fixture: &str, options: &[&str]) -> TempDir {
    let copy = TempDir::new().unwrap();
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/build").join(fixture);
    hipify(&[&["convert", "--out-dir", copy.path().to_str().unwrap()], options].concat(), &original);
    hipify(&["check", "--fail-on", "info"], copy.path());
    copy
}

fn cmake(folder: &Path) {
    rocm::run(folder, &["cmake", "-S", ".", "-B", "build"]);
    rocm::run(folder, &["cmake", "--build", "build"]);
}

/// Builds with hipcc, then again with `variable` set to amdclang++.
fn make(folder: &Path, variable: &str, programs: &[&str]) {
    for choice in [format!("{variable}=hipcc"), format!("{variable}=amdclang++")] {
        rocm::run(folder, &["make", "--always-make", &choice]);
        programs.iter().for_each(|program| assert_has_gpu_code(&folder.join(program)));
    }
}

/// A program links even if a build passes over its kernels' GPU, or builds for another.
#[track_caller]
fn assert_has_gpu_code(program: &Path) {
    let bytes = fs::read(program).unwrap();
    assert!(String::from_utf8_lossy(&bytes).contains(&format!("amdgcn-amd-amdhsa--{ARCH}")));
}

#[test]
#[ignore = "needs hipcc and cmake"]
fn a_cuda_language_project_with_a_separable_library() {
    let project = converted("separable", &[]);
    cmake(project.path());
    assert_has_gpu_code(&project.path().join("build/app/app"));
}

#[test]
#[ignore = "needs hipcc and cmake"]
fn a_project_whose_files_are_renamed() {
    let project = converted("separable", &["--rename-files"]);
    assert!(project.path().join("app/main.hip").exists());
    cmake(project.path());
    assert_has_gpu_code(&project.path().join("build/app/app"));
}

#[test]
#[ignore = "needs hipcc and cmake"]
fn a_find_cuda_project() {
    let project = converted("find-cuda", &[]);
    cmake(project.path());
    assert_has_gpu_code(&project.path().join("build/app"));
}

#[test]
#[ignore = "needs hipcc and make"]
fn a_makefile_project_with_host_files() {
    let project = converted("make", &[]);
    make(project.path(), "NVCC", &["app", "selftest"]);
}

#[test]
#[ignore = "needs hipcc and make"]
fn a_makefile_with_a_device_link_step() {
    let project = converted("separable", &[]);
    make(project.path(), "HIPCC", &["program"]);
}

#[test]
#[ignore = "needs hipcc, cmake and make"]
fn a_project_with_strict_host_flags() {
    let project = converted("strict", &[]);
    cmake(project.path());
    assert_has_gpu_code(&project.path().join("build/app"));
    make(project.path(), "HIPCC", &["program"]);
}

#[test]
#[ignore = "needs hipcc, cmake and the maths libraries"]
fn a_project_links_the_maths_libraries() {
    if rocm::has_libraries() {
        let project = converted("libraries", &[]);
        cmake(project.path());
        assert_has_gpu_code(&project.path().join("build/app"));
    }
}
