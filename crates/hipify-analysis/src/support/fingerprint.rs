//! A hash of C++ text that a formatter does not change, and an edit of the code does.

use xxhash_rust::xxh3::xxh3_64;

/// Blind to comments, white space, braces, split strings, and the order of includes and using-declarations.
///
/// Headers keep these values, so this function must never change.
pub fn fingerprint(text: &[u8]) -> u32 {
    let code = without_comments(text);
    let (mut ordered, mut unordered) = (Vec::new(), 0_u64);
    for line in code.split(|byte| *byte == b'\n') {
        let line: Vec<_> =
            line.iter().copied().filter(|byte| byte.is_ascii_graphic() && *byte != b'\\').collect();
        if line.starts_with(b"#include") {
            unordered = unordered.wrapping_add(xxh3_64(&line));
        } else {
            ordered.extend(line.into_iter().filter(|byte| *byte != b'"'));
        }
    }
    let mut rest = Vec::new();
    for statement in ordered.split_inclusive(|byte| b";{}".contains(byte)) {
        if statement.starts_with(b"using") {
            unordered = unordered.wrapping_add(xxh3_64(statement));
        } else {
            rest.extend(statement.iter().filter(|byte| !b"{}".contains(byte)));
        }
    }
    (xxh3_64(&rest).wrapping_add(unordered) >> 32) as u32
}

/// With every line end as a line feed. Support code has no comment marks inside strings.
pub(super) fn without_comments(mut text: &[u8]) -> Vec<u8> {
    let mut code = Vec::with_capacity(text.len());
    while let Some((&byte, rest)) = text.split_first() {
        text = match text {
            [b'/', b'/', ..] => &text[memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())..],
            [b'/', b'*', inside @ ..] => {
                memchr::memmem::find(inside, b"*/").map_or(&[], |at| &inside[at + 2..])
            }
            _ => {
                code.push(if byte == b'\r' { b'\n' } else { byte });
                rest
            }
        };
    }
    code
}
