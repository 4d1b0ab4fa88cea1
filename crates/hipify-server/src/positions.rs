//! Between the engine's byte offsets and LSP's lines and columns.

use std::borrow::Cow;
use std::ops;

use hipify_analysis::Edit;
use lsp_types::{Position, Range, TextEdit};
use ropey::Rope;

pub const BOM: &[u8] = b"\xEF\xBB\xBF";

/// How the client counts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counting {
    /// Columns are bytes, not UTF-16 code units.
    pub utf8: bool,
    /// Against LSP, Neovim takes `\r` for a line end only in a file with no `\n`.
    pub lone_cr_is_text: bool,
}

/// A text's lines. The rope has the text's offsets, but not always its characters.
pub struct Positions {
    rope: Rope,
    utf8: bool,
    cr_is_text: bool,
    /// Bytes at the start that the editor does not show.
    hidden: usize,
}

impl Positions {
    /// Of the text that the editor sent.
    pub fn of_buffer(text: &str, counting: Counting) -> Self {
        let cr_is_text = counting.lone_cr_is_text && text.contains('\n');
        Self { rope: Rope::from_str(&masked(text, cr_is_text)), utf8: counting.utf8, cr_is_text, hidden: 0 }
    }

    /// Of the bytes on disk. Columns after text that is not UTF-8 are a guess.
    pub fn of_file(bytes: &[u8], counting: Counting) -> Self {
        let shown = bytes.strip_prefix(BOM).unwrap_or(bytes);
        Self { hidden: bytes.len() - shown.len(), ..Self::of_buffer(&replace_invalid_bytes(shown), counting) }
    }

    /// `bytes` is an answer of [`Self::bytes`].
    pub fn edit(&mut self, bytes: ops::Range<usize>, text: &str) {
        let start = self.rope.byte_to_char(bytes.start);
        self.rope.remove(start..self.rope.byte_to_char(bytes.end));
        self.rope.insert(start, &masked(text, self.cr_is_text));
    }

    /// Positions out of bounds are clamped, and a reversed range is turned round.
    pub fn bytes(&self, range: Range) -> ops::Range<usize> {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }

    pub fn offset(&self, position: Position) -> usize {
        let (number, column) = (position.line as usize, position.character as usize);
        let Some(line) = self.rope.get_line(number) else { return self.hidden + self.rope.len_bytes() };
        let ending =
            line.bytes_at(line.len_bytes()).reversed().take_while(|byte| matches!(byte, b'\r' | b'\n'));
        let line = line.byte_slice(..line.len_bytes() - ending.count());
        let characters = if self.utf8 {
            line.byte_to_char(column.min(line.len_bytes()))
        } else {
            line.utf16_cu_to_char(column.min(line.len_utf16_cu()))
        };
        self.hidden + self.rope.line_to_byte(number) + line.char_to_byte(characters)
    }

    pub fn range(&self, bytes: &ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    pub fn text_edits(&self, edits: &[Edit]) -> Vec<TextEdit> {
        edits.iter().map(|edit| TextEdit::new(self.range(&edit.range), edit.text.clone())).collect()
    }

    fn position(&self, offset: usize) -> Position {
        let rope = &self.rope;
        let offset = offset.saturating_sub(self.hidden).min(rope.len_bytes());
        let line = rope.byte_to_line(offset);
        let column = if self.utf8 || rope.len_bytes() == rope.len_chars() {
            offset - rope.line_to_byte(line)
        } else {
            rope.char_to_utf16_cu(rope.byte_to_char(offset)) - rope.char_to_utf16_cu(rope.line_to_char(line))
        };
        Position::new(line as u32, column as u32)
    }
}

fn masked(text: &str, cr_is_text: bool) -> Cow<'_, str> {
    if cr_is_text && text.contains('\r') { text.replace('\r', " ").into() } else { text.into() }
}

/// Each invalid byte becomes `?`, so that offsets and columns stay as they were.
pub fn replace_invalid_bytes(text: &[u8]) -> String {
    let mut valid = String::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        valid.push_str(chunk.valid());
        valid.extend(chunk.invalid().iter().map(|_| '?'));
    }
    valid
}

#[cfg(test)]
mod tests {
    use super::*;

    const UTF16: Counting = Counting { utf8: false, lone_cr_is_text: false };
    const UTF8: Counting = Counting { utf8: true, ..UTF16 };

    fn assert_place(text: &str, counting: Counting, line: u32, column: u32) {
        let (positions, offset) = (Positions::of_file(text.as_bytes(), counting), text.find('$').unwrap());
        assert_eq!(positions.position(offset), Position::new(line, column));
        assert_eq!(positions.offset(Position::new(line, column)), offset);
    }

    #[test]
    fn columns_follow_the_encoding() {
        assert_place("a\né😀$", UTF16, 1, 3);
        assert_place("a\né😀$", UTF8, 1, 6);
    }

    #[test]
    fn only_the_protocols_line_ends_count() {
        assert_place("a\r\nb\rc\n\x0C\x0B\u{85}\u{2028}$", UTF16, 3, 4);
    }

    #[test]
    fn neovim_takes_a_lone_cr_for_text() {
        let neovim = Counting { lone_cr_is_text: true, ..UTF8 };
        assert_place("a\rb\r\nc\r$", neovim, 1, 2);
        assert_place("a\rb\r$", neovim, 2, 0);
    }

    #[test]
    fn a_byte_order_mark_has_no_column() {
        assert_place("\u{FEFF}ab$", UTF16, 0, 2);
    }

    #[test]
    fn positions_out_of_bounds_are_clamped() {
        let positions = Positions::of_buffer("a😀\r\nb", UTF16);
        assert_eq!(positions.offset(Position::new(0, 2)), 1);
        assert_eq!(positions.offset(Position::new(0, 99)), 5);
        assert_eq!(positions.bytes(Range::new(Position::new(99, 0), Position::new(1, 0))), 7..8);
    }
}
