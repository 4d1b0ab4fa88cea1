//! The applier, on any choice of fixes, and a buffer that takes those edits.
#![no_main]

use hipify_analysis::{Buffer, analyze, apply};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    hipify_fuzz::with_input("a.cu", text, &Default::default(), |input| {
        let mut buffer = Buffer::new(text.to_vec());
        let analysis = buffer.analyze(input).unwrap();
        let edits = analysis.change(|finding| !(finding.range.start + text.len()).is_multiple_of(3)).edits;
        hipify_fuzz::assert_applicable(&edits, text);
        edits.iter().rev().for_each(|edit| buffer.edit(edit.range.clone(), edit.text.as_bytes()));
        assert_eq!(buffer.text(), apply(text, &edits));
        assert_eq!(buffer.analyze(input), analyze(buffer.text(), input));
    });
});
