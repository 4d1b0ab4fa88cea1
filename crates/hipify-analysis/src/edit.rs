//! Byte edits, and the one place where they are applied.

use std::cmp::Reverse;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
    pub(crate) rank: Rank,
}

/// The order of texts that are inserted at the same place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Rank {
    /// The end of a wrapper around so many bytes. The inner one comes first.
    Closing(usize),
    /// An `#endif`.
    RegionEnd,
    PortMark,
    RuntimeInclude,
    Include,
    SupportInclude,
    Other,
    /// The start of a wrapper around so many bytes. The outer one comes first.
    Opening(Reverse<usize>),
}

impl Edit {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into(), rank: Rank::Other }
    }

    /// Puts texts before and after `bytes`, which other edits may still change.
    pub(crate) fn wrap(
        bytes: Range<usize>,
        before: impl Into<String>,
        after: impl Into<String>,
    ) -> [Self; 2] {
        let opening = Self::insert(bytes.start, before).ranked(Rank::Opening(Reverse(bytes.len())));
        [opening, Self::insert(bytes.end, after).ranked(Rank::Closing(bytes.len()))]
    }

    pub(crate) fn ranked(self, rank: Rank) -> Self {
        Self { rank, ..self }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn delete(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }
}

pub(crate) fn sort(edits: &mut [Edit]) {
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end, edit.rank));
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
