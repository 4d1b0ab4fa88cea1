//! Reading and editing the text of build files.

use std::borrow::Cow;
use std::ops::Range;

use crate::{Edit, Finding, line_end};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Word<'a> {
    pub start: usize,
    pub text: &'a str,
}

impl<'a> Word<'a> {
    pub fn new(text: &'a str, range: Range<usize>) -> Self {
        Self { start: range.start, text: &text[range] }
    }

    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end()
    }

    /// `range` counts from the start of this word.
    pub fn part(self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start, text: &self.text[range] }
    }

    pub fn from(self, offset: usize) -> Self {
        self.part(offset..self.text.len())
    }

    /// Without the quotes of a shell, or CMake's escaped ones.
    pub fn unquoted(self) -> Self {
        let inner = |quote: &&str| {
            self.text.strip_prefix(quote)?.strip_suffix(quote)?;
            Some(self.part(quote.len()..self.text.len() - quote.len()))
        };
        ["\\\"", "\"", "'"].iter().find_map(inner).unwrap_or(self)
    }

    /// The runs of letters, digits and underscores.
    pub fn names(self) -> impl Iterator<Item = Word<'a>> {
        let mut offset = 0;
        self.text.split(|letter| !is_name_letter(letter)).filter_map(move |name| {
            let word = self.part(offset..offset + name.len());
            offset += name.len() + 1;
            (!name.is_empty()).then_some(word)
        })
    }
}

/// How a build language takes a word out of a list, and puts several in the place of one.
pub(super) trait Dialect {
    fn remove(&self, word: Word) -> Edit;
    fn remove_with_value(&self, flag: Word, value: Word) -> Vec<Edit>;
    fn separator(&self, word: Word) -> &'static str;
    /// `-Xarch_host` and its gap, to go before `flag`.
    fn host_only(&self, flag: Word) -> String;
    /// Makes the host flags that `word` expands to fit for Clang, if an edit of it can.
    fn unwrap_variable(&self, word: Word) -> Option<Vec<Edit>>;
    /// Whether a variable in `word` is known to hold a word that passes `test`.
    fn expands_to(&self, _word: Word, _test: fn(&str) -> bool) -> bool {
        false
    }
    /// Whether only some builds get here.
    fn is_conditional(&self) -> bool;
}

/// Stands for each byte that is not ASCII. Text that holds it must not be copied into an edit.
pub(super) const FOREIGN: char = '\x7f';

/// The file with the same offsets, but safe to slice anywhere, whatever its encoding.
pub(super) fn ascii(bytes: &[u8]) -> Cow<'_, str> {
    if bytes.is_ascii() {
        return String::from_utf8_lossy(bytes);
    }
    let rest = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let mark = std::iter::repeat_n(BOM, bytes.len() - rest.len());
    mark.chain(rest.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { FOREIGN })).collect()
}

/// Stands for the bytes of a byte order mark: white space to the readers, but no blank that an edit takes.
const BOM: char = '\x0c';

pub(super) fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// `needles` are in small letters, and match either case.
pub(super) fn mentions(text: &str, needles: &[&str]) -> bool {
    let text = text.to_ascii_lowercase();
    needles.iter().any(|needle| text.contains(needle))
}

/// Whether a condition with this word chooses between vendors, as one on `USE_HIP` or `"rocm"` does.
pub(super) fn chooses_vendor(word: Word) -> bool {
    let is_amd = |part: &str| ["hip", "rocm", "amdgpu"].iter().any(|amd| part.eq_ignore_ascii_case(amd));
    // A conversion writes these itself, in place of tests of CUDA.
    let is_converted = |name: &Word| {
        ["CMAKE_HIP_", "HIP_HIPCC_", "hip_"].iter().any(|prefix| name.text.starts_with(prefix))
            || word.text[..name.start - word.start].ends_with("/opt/")
            || word.text[name.end() - word.start..].starts_with("::")
            || name.text == "ROCM_PATH"
                && word.text[name.end() - word.start..].starts_with([')', '}'])
                && word.text[name.end() - word.start + 1..].starts_with('/')
    };
    word.names().filter(|name| !is_converted(name)).any(|name| name.text.split('_').any(is_amd))
}

/// The place of the first of `findings` whose fix writes `text`, and does not lie in what another replaces.
pub(super) fn first_writer<'a>(findings: &'a [Finding], text: &str) -> Option<Range<usize>> {
    let writes =
        |finding: &&Finding| finding.fix.iter().flat_map(|fix| &fix.edits).any(|it| it.text.contains(text));
    let edits = |finding: &'a Finding| finding.fix.iter().flat_map(|fix| &fix.edits).map(|edit| &edit.range);
    let lies_in = |inner: &Range<usize>, outer: &Range<usize>| {
        outer.start <= inner.start && inner.end <= outer.end && inner.start < outer.end && inner != outer
    };
    let is_replaced = |writer| {
        edits(writer).any(|inner| findings.iter().flat_map(edits).any(|outer| lies_in(inner, outer)))
    };
    let mut writers: Vec<_> = findings.iter().filter(writes).collect();
    writers.sort_by_key(|writer| writer.range.start);
    writers.into_iter().find(|writer| !is_replaced(writer)).map(|writer| writer.range.clone())
}

/// The names after `-D`.
pub(super) fn defines(text: &str) -> impl Iterator<Item = &str> {
    let flags = code_lines(text).flat_map(|line| line.text.split("-D").skip(1));
    flags
        .filter_map(|rest| rest.split(|letter| !is_name_letter(letter)).next())
        .filter(|name| !name.is_empty())
}

/// Each line without its comment.
pub(super) fn code_lines(text: &str) -> impl Iterator<Item = Word<'_>> {
    let mut start = 0;
    text.split_inclusive('\n').map(move |line| {
        let word = Word { start, text: line.split('#').next().unwrap_or(line) };
        start += line.len();
        word
    })
}

/// The blanks that end just before `at`.
pub(super) fn blanks_before(text: &str, at: usize) -> Range<usize> {
    text[..at].trim_end_matches([' ', '\t']).len()..at
}

pub(super) fn blanks_after(text: &str, at: usize) -> Range<usize> {
    at..text.len() - text[at..].trim_start_matches([' ', '\t']).len()
}

pub(super) fn starts_line(text: &str, at: usize) -> bool {
    at == 0 || text[..at].ends_with(['\n', BOM])
}

/// Whole lines that go before the statement at `at`, indented like it.
pub(super) fn lines_before(text: &str, at: usize, lines: &[impl AsRef<str>]) -> Edit {
    let gap = line_break(text, at);
    Edit::insert(at, lines.iter().flat_map(|line| [line.as_ref(), &gap]).collect::<String>())
}

/// Whole lines that go after `statement` and its comment, indented like it.
pub(super) fn lines_after(text: &str, statement: Range<usize>, lines: &[impl AsRef<str>]) -> Edit {
    let gap = line_break(text, statement.start);
    let end = text[statement.end..].find(['\r', '\n']).map_or(text.len(), |length| statement.end + length);
    Edit::insert(end, lines.iter().flat_map(|line| [&gap, line.as_ref()]).collect::<String>())
}

/// A line end, and the indentation of the statement at `at`.
pub(super) fn line_break(text: &str, at: usize) -> String {
    [line_end(text.as_bytes()), &text[blanks_before(text, at)]].concat()
}

/// Deletes `statement`, and its line if nothing else is on it.
pub(super) fn delete_lines(text: &str, statement: Range<usize>) -> Edit {
    let (start, end) = (blanks_before(text, statement.start).start, blanks_after(text, statement.end).end);
    match ["\r\n", "\n"].iter().find(|line_end| text[end..].starts_with(*line_end)) {
        Some(line_end) if starts_line(text, start) => Edit::delete(start..end + line_end.len()),
        _ => Edit::delete(statement.start..end),
    }
}

/// The lines outside `if` … `endif`, in Make or CMake.
pub(super) fn unconditional_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    text.lines().filter(move |line| {
        let keyword = line.trim_start().split(['(', ' ', '\t']).next().unwrap_or_default();
        let is = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(keyword));
        depth += usize::from(is(&["if", "ifeq", "ifneq", "ifdef", "ifndef"]));
        depth = depth.saturating_sub(usize::from(is(&["endif"])));
        depth == 0
    })
}
