//! Lines, columns and excerpts of a text. Each answer takes a short time, however long the line.

use std::ops::Range;

use bstr::ByteSlice;

const BLOCK: usize = 256;

/// Both count from 1. A column is a character, or a byte in a file that is not UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Part of one line, with no control characters but tabs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub text: String,
    pub highlight: Range<usize>,
}

pub struct Lines<'a> {
    text: &'a [u8],
    starts: Vec<usize>,
    /// UTF-8 continuation bytes before each block. Empty when every byte is a column.
    continuations: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let first = if text.starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 };
        let ends = memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n"));
        let starts = std::iter::once(first).chain(ends.map(|at| at + 1)).collect();
        let mut continuations = Vec::new();
        if !text.is_ascii() && text.is_utf8() {
            continuations.push(0);
            for (at, block) in text.chunks(BLOCK).enumerate() {
                continuations.push(continuations[at] + count_continuations(block));
            }
        }
        Self { text, starts, continuations }
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = offset.clamp(self.starts[0], self.text.len());
        let line = self.starts.partition_point(|&start| start <= offset);
        Position { line, column: self.characters(offset) - self.characters(self.starts[line - 1]) + 1 }
    }

    /// The first line of `range`, cut to at most `reach` bytes before, in and after it.
    pub fn excerpt(&self, range: &Range<usize>, reach: usize) -> Excerpt {
        let start = range.start.clamp(self.starts[0], self.text.len());
        let line = self.position(start).line;
        let line_start = self.starts[line - 1];
        let next_start = self.starts.get(line).copied().unwrap_or(self.text.len());
        let line_end = (line_start + trim_line_end(&self.text[line_start..next_start]).len()).max(start);
        let from = self.boundary(start.saturating_sub(reach).max(line_start)).min(start);
        let end = self.boundary(range.end.min(start + reach)).clamp(start, line_end);
        let to = self.boundary(end + reach).min(line_end);

        let mut text = String::from(if from > line_start { "..." } else { "" });
        let mut push = |range: Range<usize>| {
            let shown = |c: char| if c.is_control() && c != '\t' { char::REPLACEMENT_CHARACTER } else { c };
            text.extend(self.text[range].chars().map(shown));
            text.len()
        };
        let highlight = push(from..start)..push(start..end);
        push(end..to);
        text += if to < line_end { "..." } else { "" };
        Excerpt { text, highlight }
    }

    fn characters(&self, offset: usize) -> usize {
        let Some(before) = self.continuations.get(offset / BLOCK) else { return offset };
        offset - before - count_continuations(&self.text[offset / BLOCK * BLOCK..offset])
    }

    /// The first offset from `offset` on that does not cut a character.
    fn boundary(&self, offset: usize) -> usize {
        offset + self.text.iter().skip(offset).take(3).take_while(|byte| is_continuation(byte)).count()
    }
}

fn trim_line_end(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

fn is_continuation(byte: &u8) -> bool {
    byte & 0xC0 == 0x80
}

fn count_continuations(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| is_continuation(byte)).count()
}
