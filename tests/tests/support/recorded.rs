//! Converts the programs in `support/programs`, runs them on the CPU model of AMD's waves, and compares
//! what they print with what the CUDA originals printed on an NVIDIA H100 or H200.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::project::{Project, fixtures};

/// Builds `file` against the model, and returns what it prints.
#[track_caller]
fn on_the_model(project: &Project, file: &str, lanes: u32) -> String {
    let built = Command::new("c++")
        .args([
            "-std=c++17",
            "-O0",
            "-finstrument-functions",
            "-ffp-contract=off",
            "-D__HIPCC__",
            "-o",
            "program",
        ])
        .arg(format!("-DMODEL_WAVE={lanes}"))
        .arg("-I")
        .arg(fixtures("model"))
        .args(["-x", "c++", file])
        .current_dir(project.root())
        .output()
        .expect("this test needs a C++ compiler named c++, such as Debian's g++");
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let ran = Command::new(project.root().join("program")).output().unwrap();
    assert!(ran.status.success(), "{file} ended with {}", ran.status);
    String::from_utf8(ran.stdout).unwrap()
}

#[track_caller]
fn prints_what_was_recorded(name: &str, waves: &[u32]) {
    let (file, record) = (format!("{name}.cu"), format!("{name}.expected"));
    let project = Project::copy_of("programs", &["harness.cuh", "halves.cuh", &file, &record]).converted();
    assert_eq!(project.problems(), [""; 0]);
    let expected = project.text(&record);
    for lanes in waves {
        let printed = on_the_model(&project, &file, *lanes);
        let wrong: Vec<_> =
            printed.lines().zip(expected.lines()).filter(|(got, wanted)| got != wanted).collect();
        assert_eq!(wrong, [], "on waves of {lanes} lanes");
        assert_eq!(printed.lines().count(), expected.lines().count());
    }
}

#[test]
fn warps() {
    prints_what_was_recorded("warps", &[64, 32]);
}

#[test]
fn groups() {
    prints_what_was_recorded("groups", &[64, 32]);
}

#[test]
fn unset_values() {
    prints_what_was_recorded("unset", &[64, 32]);
}

#[test]
fn ptx() {
    prints_what_was_recorded("ptx", &[64, 32]);
}

#[test]
fn integers() {
    prints_what_was_recorded("integers", &[64]);
}

#[test]
fn rounding() {
    prints_what_was_recorded("rounding", &[64]);
}

#[test]
fn halves() {
    prints_what_was_recorded("halves", &[64]);
}

#[test]
fn intrinsics() {
    prints_what_was_recorded("intrinsics", &[64]);
}

#[test]
fn maths() {
    prints_what_was_recorded("maths", &[64]);
}

/// Today's GPUs and CUB no longer have these, so each is held to the recorded function that replaced it.
#[test]
fn older_spellings_and_the_host_agree_with_the_recorded_warps() {
    let project = Project::copy_of("programs", &["harness.cuh", "older_warps.cu"]).converted();
    let printed = on_the_model(&project, "older_warps.cu", 64);
    let cases: Vec<_> = printed.lines().filter_map(|line| line.split_once(' ')).collect();
    assert_eq!(cases.len(), 4);
    assert!(cases.iter().all(|(_, faults)| *faults == "0000000000000000 0 0 0"), "{printed}");
}

#[test]
fn the_model_tells_the_two_wave_sizes_apart() {
    let project = Project::copy_of("programs", &["harness.cuh"]).converted();
    project.write("a.hip", "#include \"harness.cuh\"\nWARP_CASE(first) { return __shfl(in.thread, 0); }\n");
    assert_ne!(on_the_model(&project, "a.hip", 64), on_the_model(&project, "a.hip", 32));
}

#[test]
fn the_whole_header_is_harmless_to_a_host_compiler() {
    let project =
        Project::new(&[("a.c", "#include \"all.h\"\nint width(void) { return hipify_warp_size(64); }\n")]);
    project.write("all.h", &hipify_analysis::support::render(hipify_analysis::support::Pieces::ALL));
    for language in ["c", "c++"] {
        let arguments = ["-x", language, "-Wall", "-Werror", "-fsyntax-only", "a.c"];
        let built = Command::new("c++").args(arguments).current_dir(project.root()).output().unwrap();
        assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    }
}
