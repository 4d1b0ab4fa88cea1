//! Open buffers keep their trees.

use hipify_analysis::{Buffer, ParseCounts, apply};

use crate::fixture::Fixture;

const TEXT: &str = "#include <hip/hip_runtime.h>
void f() {
  cudaEventCreate(pick<A, B>(events));
  cudaEventCreate(other, flags);
}
";

#[test]
fn a_keystroke_reparses_one_old_tree_and_the_rules_read_the_result() {
    let fixture = Fixture::cu(TEXT);
    let project = fixture.project();
    let input = fixture.input(0, &project);
    let mut buffer = Buffer::new(TEXT.into());
    let convert = |buffer: &mut Buffer| {
        let edits = buffer.analyze(&input).unwrap().conversion().edits;
        String::from_utf8(apply(buffer.text(), &edits)).unwrap()
    };
    assert!(convert(&mut buffer).contains("hipEventCreate(pick<A, B>(events))"));
    assert_eq!(buffer.parse_counts(), ParseCounts { fresh: 2, incremental: 0, reused: 0 });

    let at = TEXT.find("(events)").unwrap() + "(events)".len();
    buffer.edit(at..at, b", 1");
    assert!(convert(&mut buffer).contains("hipEventCreateWithFlags(pick<A, B>(events), 1)"));
    assert_eq!(buffer.parse_counts(), ParseCounts { fresh: 0, incremental: 1, reused: 1 });

    buffer.edit(0..0, b"// Moves everything.\n");
    convert(&mut buffer);
    assert_eq!(buffer.parse_counts(), ParseCounts { fresh: 0, incremental: 0, reused: 2 });
}

#[test]
fn the_launch_at_the_cursor_becomes_a_macro_call() {
    let text = "void f() { a<<<1, 2>>>(x); ns::b<T, 2> <<< g, b, 0, s >>> (y /* kept */, z); }";
    let fixture = Fixture::cu(text);
    let project = fixture.project();
    let mut buffer = Buffer::new(text.into());
    let change = buffer.launch_as_macro(text.find("g, b").unwrap(), &fixture.input(0, &project)).unwrap();
    assert_eq!(
        String::from_utf8(apply(text.as_bytes(), &change.edits)).unwrap(),
        "void f() { a<<<1, 2>>>(x); hipLaunchKernelGGL(HIP_KERNEL_NAME(ns::b<T, 2>), g, b, 0, s, y /* kept */, z); }"
    );
    assert_eq!(buffer.launch_as_macro(0, &fixture.input(0, &project)), None);
}
