//! CMake and Make, beyond each rule's own example.

mod cmake;
mod make;
mod properties;

use crate::fixture::Fixture;

/// With both line ends, and a second conversion that must change nothing.
#[track_caller]
fn assert_converts(file: &str, before: &str, after: &str) {
    for line_end in ["\n", "\r\n"] {
        let converted = Fixture::new(&[(file, &before.replace('\n', line_end))]).converted();
        assert_eq!(converted.text(0), after.replace('\n', line_end));
    }
}

#[test]
fn the_standard_rises_to_what_thrust_needs() {
    let converted = |file, text, major| {
        let fixture = Fixture::new(&[(file, text), ("src/sort.cu", "#include <thrust/sort.h>\n")]);
        fixture.with(|settings| settings.rocm.major = major).converted().text(0)
    };
    let makefile = "NVCCFLAGS = -std c++11\nCXXFLAGS = -std=c++11\n";
    assert_eq!(converted("Makefile", makefile, 6), "NVCCFLAGS = -std=c++14\nCXXFLAGS = -std=c++11\n");
    let lists = "project(a CUDA)\nset(CMAKE_CUDA_STANDARD 14)\n";
    assert!(converted("CMakeLists.txt", lists, 6).ends_with("set(CMAKE_HIP_STANDARD 14)\n"));
    assert!(converted("CMakeLists.txt", lists, 7).ends_with("set(CMAKE_HIP_STANDARD 17)\n"));
}

#[track_caller]
fn assert_left_alone(files: &[(&str, &str)]) {
    let fixture = Fixture::new(files);
    (0..files.len()).for_each(|index| assert_eq!(fixture.analysis(index).findings, []));
}

/// `places` are the texts of the warnings and errors, which must outlast the conversion.
#[track_caller]
fn assert_reported(file: &str, text: &str, places: &[&str]) {
    let original = Fixture::new(&[(file, text)]);
    for fixture in [original.converted(), original] {
        assert_eq!(Vec::from_iter(fixture.problems().into_iter().map(|(_, _, place)| place)), places);
    }
}
