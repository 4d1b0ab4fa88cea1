//! What literals and the names of vector types spell.

use std::ops::Range;

use super::Source;

/// The value of an integer literal.
pub(crate) fn integer(literal: &str) -> Option<i64> {
    let digits = literal.trim_end_matches(['u', 'U', 'l', 'L', 'z', 'Z']).replace('\'', "");
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&digits[2..], 16),
        [b'0', b'b' | b'B', ..] => (&digits[2..], 2),
        [b'0', _, ..] => (&digits[1..], 8),
        _ => (&digits[..], 10),
    };
    u64::from_str_radix(digits, radix).ok().map(u64::cast_signed)
}

impl Source<'_> {
    /// The bytes inside a string literal's quotes, escapes as written.
    pub fn string_content(&self, at: usize) -> Range<usize> {
        let (text, start) = (self.text(at), self.start(at));
        let quote = memchr::memchr(b'"', text).unwrap_or(0);
        let delimiter =
            if quote == 0 { 0 } else { memchr::memchr(b'(', text).map_or(0, |open| open - quote) };
        let first = (quote + 1 + delimiter).min(text.len());
        let closer = if text.ends_with(b"\"") { 1 + delimiter } else { 0 };
        start + first..start + text.len().saturating_sub(closer).max(first)
    }
}

/// The element type and length of a built-in vector type such as `float4`.
pub(crate) fn vector_type(name: &str) -> Option<(&str, usize)> {
    const ELEMENTS: &[&str] = &[
        "char",
        "uchar",
        "short",
        "ushort",
        "int",
        "uint",
        "long",
        "ulong",
        "longlong",
        "ulonglong",
        "float",
        "double",
    ];
    let element = name.strip_suffix(['1', '2', '3', '4']).filter(|element| ELEMENTS.contains(element))?;
    Some((element, name[element.len()..].parse().ok()?))
}
