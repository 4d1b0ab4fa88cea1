//! Byte edits, and the one place where they are applied.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn delete(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }
}

/// Applies edits that are sorted and do not overlap, as those of a [`crate::Change`] are.
pub fn apply(text: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut result = Vec::with_capacity(text.len() + edits.iter().map(|edit| edit.text.len()).sum::<usize>());
    let mut copied = 0;
    for edit in edits {
        result.extend_from_slice(&text[copied..edit.range.start]);
        result.extend_from_slice(edit.text.as_bytes());
        copied = edit.range.end;
    }
    result.extend_from_slice(&text[copied..]);
    result
}

/// The line end that inserted lines use: that of the file's first line.
pub fn line_end(text: &[u8]) -> &'static str {
    match memchr::memchr2(b'\r', b'\n', text).map(|at| &text[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}
