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

#[track_caller]
fn assert_left_alone(files: &[(&str, &str)]) {
    let fixture = Fixture::new(files);
    (0..files.len()).for_each(|index| assert_eq!(fixture.analysis(index).findings, []));
}
