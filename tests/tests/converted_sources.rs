//! What the rules write compiles with hipcc.

use std::fs;
use std::path::{Path, PathBuf};

use hipify_tests::rocm::{self, ARCHS};
use hipify_tests::{ARCH, hipify};
use tempfile::TempDir;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/compile").join(name)
}

fn file_names(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = names.filter(|name| name.ends_with(".cu")).collect();
    assert!(!names.is_empty());
    names
}

#[track_caller]
fn assert_all_compile(folder: &Path, archs: &[&str], flags: &[&str]) {
    for file in file_names(folder) {
        rocm::compile(folder, &file, archs, flags).unwrap_or_else(|messages| panic!("{file}:\n{messages}"));
    }
}

fn converted(original: &Path, options: &[&str]) -> TempDir {
    let copy = TempDir::new().unwrap();
    hipify(&[&["convert", "--out-dir", copy.path().to_str().unwrap()], options].concat(), original);
    hipify(&[&["check", "--fail-on", "info"], options].concat(), copy.path());
    copy
}

#[test]
#[ignore = "needs hipcc"]
fn converted_programs_compile_for_every_gpu() {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/dot-product");
    for original in [fixture("mappable"), fixture("edited"), example] {
        assert_all_compile(converted(&original, &[]).path(), &ARCHS, &[]);
    }
}

#[test]
#[ignore = "needs hipcc"]
fn so_do_those_in_the_style_of_macros() {
    assert_all_compile(converted(&fixture("edited"), &["--style", "macros"]).path(), &[ARCH], &[]);
}

#[test]
#[ignore = "needs hipcc"]
fn unchanged_sources_compile_with_the_generated_headers() {
    let (original, copy) = (fixture("mappable"), TempDir::new().unwrap());
    for file in file_names(&original) {
        fs::copy(original.join(&file), copy.path().join(file)).unwrap();
    }
    hipify(&["header", "--out-dir", copy.path().join("compat").to_str().unwrap()], copy.path());
    assert_all_compile(copy.path(), &[ARCH], &["-Icompat", "-include", "hipify_compat.h"]);
}
