//! The values of literals, and the sizes of built-in types.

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
pub(crate) fn vector_type(name: &str) -> Option<(&str, i64)> {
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

impl Source<'_> {
    /// The size of a built-in type, on a 64-bit Linux target.
    pub fn size_of(&self, mut spelling: super::Tokens) -> Option<i64> {
        let last = spelling.next_back()?;
        let (scalar, length) = vector_type(self.word(last)).unwrap_or((self.word(last), 1));
        let size = match scalar {
            "char" | "uchar" | "bool" | "int8_t" | "uint8_t" => 1,
            "short" | "ushort" | "half" | "__half" | "int16_t" | "uint16_t" => 2,
            "int" if self.is(last - 1, "short") => 2,
            "int" if self.is(last - 1, "long") => 8,
            "int" | "uint" | "unsigned" | "float" | "half2" | "__half2" | "int32_t" | "uint32_t" => 4,
            "long" | "ulong" | "longlong" | "ulonglong" | "double" | "size_t" | "int64_t" | "uint64_t"
            | "*" => 8,
            _ => return None,
        };
        Some(size * length)
    }
}
