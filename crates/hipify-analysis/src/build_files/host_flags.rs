//! The flags that nvcc hands to the host compiler, and that Clang would apply to the kernels too.

use std::ops::Range;

use super::flag::{self, Use};
use super::text::{Dialect, Word};
use super::unsupported;
use crate::{Edit, Finding};

#[rustfmt::skip]
const CHANGES_RESULTS: &[&str] = &[
    "-Ofast", "-ffast-math", "-funsafe-math-optimizations", "-ffinite-math-only", "-fassociative-math",
    "-freciprocal-math", "-fno-signed-zeros", "-ffp-contract=",
];

pub(super) fn changes_results(flag: &str) -> bool {
    CHANGES_RESULTS.iter().any(|prefix| flag.starts_with(prefix))
}

/// The flags in `text` that the kernels must not get.
pub(super) fn risky(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-=".contains(letter))
        .filter(|flag| changes_results(flag))
}

/// Such a flag for the host alone. `separator` parts two flags, and `opening` is `-Xarch_host` with its gap.
pub(super) fn for_host(flag: &str, separator: &str, opening: &str) -> String {
    match flag {
        // hipcc adds no `-O3` once it sees a level, even one for the host alone.
        "-Ofast" => format!("-O3{separator}{opening}-ffast-math"),
        _ => format!("{opening}{flag}"),
    }
}

/// Each of `flags` once, with its [`for_host`] form, in an order in which no replacement meets another's result.
pub(super) fn replacements<'a>(flags: impl Iterator<Item = &'a str>) -> Vec<(&'a str, String)> {
    let mut flags = Vec::from_iter(flags);
    flags.sort_unstable_by_key(|flag| (*flag == "-Ofast", *flag));
    flags.dedup();
    flags.into_iter().map(|flag| (flag, for_host(flag, " ", "-Xarch_host "))).collect()
}

/// Its commas are for the tool that gets it.
pub(super) fn keeps_commas(flag: &str) -> bool {
    ["-Wl,", "-Wa,", "-Wp,"].iter().any(|prefix| flag.starts_with(prefix))
}

/// Whether it is several flags with commas between them.
pub(super) fn is_comma_list(text: &str) -> bool {
    !keeps_commas(text) && (text.contains(",-") || text.contains(",$"))
}

pub(super) fn by_hand(range: Range<usize>, name: &str, dialect: &impl Dialect) -> Finding {
    let advice = "Remove it, and give Clang the flags of this variable one by one, with no commas between them. Put \
        `-Xarch_host` before each that changes results, such as `-ffast-math`, or the kernels get it too.";
    unsupported::finding(range, name, advice, dialect.is_conditional())
}

/// nvcc splits the value at blanks and commas, and `\,` is a comma that stays.
/// Gives `None` if a variable in it needs more than an edit here can do.
pub(super) fn unwrap(used: &Use, value: Word, dialect: &impl Dialect) -> Option<Vec<Edit>> {
    let list = value.unquoted();
    let mut edits = flag::replace(used, "{}", dialect);
    edits.extend([Edit::delete(value.start..list.start), Edit::delete(list.end()..value.end())]);
    let (mut depth, mut start, mut flags) = (0, 0, Vec::new());
    for (offset, byte) in list.text.bytes().enumerate() {
        let at = list.start + offset;
        match byte {
            b'(' | b'{' | b'<' => depth += 1,
            b')' | b'}' | b'>' => depth -= 1,
            b',' if depth == 0 => match offset - list.text[..offset].trim_end_matches('\\').len() {
                0 if keeps_commas(list.text) => {}
                0 => edits.push(Edit::replace(at..at + 1, dialect.separator(value))),
                escapes => edits.push(Edit::delete(at - escapes..at)),
            },
            _ => {}
        }
        if depth == 0 && b", ;".contains(&byte) {
            flags.push(list.part(start..offset));
            start = offset + 1;
        }
    }
    flags.push(list.from(start));
    edits.retain(|edit| !edit.range.is_empty());
    for flag in flags {
        edits.extend(convert(flag, dialect)?);
    }
    Some(edits)
}

/// For one flag, or a variable that holds some.
pub(super) fn convert(flag: Word, dialect: &impl Dialect) -> Option<Vec<Edit>> {
    if !changes_results(flag.text) {
        return if flag.text.contains('$') { dialect.unwrap_variable(flag) } else { Some(Vec::new()) };
    }
    let opening = dialect.host_only(flag);
    Some(vec![match flag.text {
        "-Ofast" => Edit::replace(flag.range(), for_host(flag.text, dialect.separator(flag), &opening)),
        _ => Edit::insert(flag.start, opening),
    }])
}
