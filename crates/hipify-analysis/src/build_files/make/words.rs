//! Splits Make's text into words as a shell would, keeping each `$(...)` whole.

use crate::build_files::text::{self, Word};

/// Deeper calls are not looked into.
const MAX_NESTING: usize = 8;

/// `;`, `&` and `|` outside quotes are words of their own.
pub(super) fn split(line: Word<'_>) -> Vec<Word<'_>> {
    let bytes = line.text.as_bytes();
    let (mut words, mut start, mut at) = (Vec::new(), 0, 0);
    while at < bytes.len() {
        let gap = match bytes[at..] {
            [b'\\', b'\r' | b'\n', ..] => 2,
            [byte, ..] if byte.is_ascii_whitespace() || is_operator(byte) => 1,
            _ => 0,
        };
        if gap == 0 {
            at += unit_length(&bytes[at..]);
            continue;
        }
        words.extend((start < at).then(|| line.part(start..at)));
        words.extend(is_operator(bytes[at]).then(|| line.part(at..at + 1)));
        at += gap;
        start = at;
    }
    words.extend((start < at).then(|| line.from(start)));
    words
}

pub(super) fn is_operator(byte: u8) -> bool {
    matches!(byte, b';' | b'&' | b'|')
}

/// The length of the escape, quotation or reference at the start of `bytes`, or 1.
fn unit_length(bytes: &[u8]) -> usize {
    match bytes {
        [b'\\', _, ..] => 2,
        [quote @ (b'"' | b'\''), rest @ ..] => memchr::memchr(*quote, rest).map_or(1, |length| length + 2),
        _ => reference_length(bytes),
    }
}

/// The length of the `$(...)` at the start of `bytes`, or 1.
fn reference_length(bytes: &[u8]) -> usize {
    let (open, close) = match bytes {
        [b'$', b'(', ..] => (b'(', b')'),
        [b'$', b'{', ..] => (b'{', b'}'),
        _ => return 1,
    };
    let mut depth = 0;
    let closes = |byte: &u8| {
        depth += i32::from(*byte == open) - i32::from(*byte == close);
        depth == 0 && *byte == close
    };
    bytes.iter().position(closes).map_or(bytes.len(), |at| at + 1)
}

/// The first of `wanted` that is outside every `$(...)`.
pub(super) fn find_outside_references(text: &str, wanted: &[u8]) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while !wanted.contains(bytes.get(at)?) {
        at += if bytes[at] == b'\\' { 2 } else { reference_length(&bytes[at..]) };
    }
    Some(at)
}

/// The variables that `text` names, at any depth.
pub(super) fn references(text: &str) -> impl Iterator<Item = &str> {
    text.split('$').skip(1).filter_map(|rest| {
        let rest = rest.strip_prefix(['(', '{'])?;
        let (name, after) =
            rest.split_at(rest.find(|letter| !text::is_name_letter(letter) && !".-".contains(letter))?);
        after.starts_with([')', '}', ':']).then_some(name)
    })
}

/// The variable, if the word is nothing but a reference to one.
pub(super) fn sole_reference(word: &str) -> Option<&str> {
    references(word).next().filter(|name| word.len() == name.len() + "$()".len())
}

/// A call of one of Make's functions, such as `$(addprefix -I,$(DIRS))`.
pub(super) struct Call<'a> {
    pub whole: Word<'a>,
    pub function: &'a str,
    pub arguments: Vec<Word<'a>>,
}

impl<'a> Call<'a> {
    fn new(whole: Word<'a>) -> Option<Self> {
        let (function, _) = whole.text.strip_suffix([')', '}'])?.get(2..)?.split_once([' ', '\t'])?;
        // The last argument takes the commas that are left.
        let count = match function {
            "eval" | "shell" | "sort" | "strip" | "wildcard" => 1,
            "addprefix" => 2,
            "foreach" | "if" => 3,
            "call" | "or" => usize::MAX,
            _ => return None,
        };
        let mut rest = whole.part("$( ".len() + function.len()..whole.text.len() - 1);
        let mut arguments = Vec::new();
        while let Some(comma) =
            find_outside_references(rest.text, b",").filter(|_| arguments.len() + 1 < count)
        {
            arguments.push(rest.part(0..comma));
            rest = rest.from(comma + 1);
        }
        arguments.push(rest);
        Some(Self { whole, function, arguments })
    }

    /// The words of each argument that ends up in a command.
    pub fn lists(&self) -> impl Iterator<Item = Vec<Word<'a>>> {
        let skipped = usize::from(matches!(self.function, "addprefix" | "call" | "foreach"));
        self.arguments.iter().skip(skipped).map(|argument| split(*argument))
    }
}

/// The calls in `words` that pass text on, at any depth. Messages such as `$(info ...)` are not among them.
pub(super) fn calls<'a>(words: &[Word<'a>]) -> Vec<Call<'a>> {
    let mut calls = Vec::new();
    let mut pending: Vec<_> =
        words.iter().filter(|word| word.text.contains(' ')).map(|word| (*word, 0)).collect();
    while let Some((word, depth)) = pending.pop() {
        let Some(start) = word.text.find('$').filter(|_| depth < MAX_NESTING) else { continue };
        let end = start + reference_length(&word.text.as_bytes()[start..]);
        pending.push((word.from(end), depth));
        if let Some(call) = Call::new(word.part(start..end)) {
            pending.extend(call.lists().flatten().map(|word| (word, depth + 1)));
            calls.push(call);
        }
    }
    calls
}
