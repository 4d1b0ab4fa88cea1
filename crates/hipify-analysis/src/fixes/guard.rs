//! Keeps code from AMD builds without deleting it.

use std::ops::Range;

use crate::semantic::Model;
use crate::{Edit, Rank};

/// `None` if the guard would not nest with the directives there.
pub(crate) fn for_nvidia_only(file: &Model, bytes: Range<usize>) -> Option<[Edit; 2]> {
    unless_defined(file, bytes, "__HIP_PLATFORM_AMD__")
}

pub(crate) fn unless_defined(file: &Model, bytes: Range<usize>, name: &str) -> Option<[Edit; 2]> {
    if file.directive_at(bytes.start).is_some()
        || file.branch_at(bytes.start) != file.branch_at(bytes.end - 1)
    {
        return None;
    }
    let (text, line_end) = (file.text(), file.line_end());
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
    let indent_start = bytes.start - text[..bytes.start].iter().rev().take_while(is_blank).count();
    let opener = if matches!(text[..indent_start].last(), Some(b'\n' | b'\r')) {
        Edit::insert(indent_start, format!("#ifndef {name}{line_end}"))
    } else {
        Edit::insert(bytes.start, format!("{line_end}#ifndef {name}{line_end}"))
    };
    let rest = &text[bytes.end + text[bytes.end..].iter().take_while(is_blank).count()..];
    let next_line = || Some(file.next_line(bytes.end)).filter(|next| matches!(text[next - 1], b'\n' | b'\r'));
    let closer = match rest {
        [b'\n' | b'\r', ..] | [b'/', b'/', ..] if let Some(next) = next_line() => {
            Edit::insert(next, format!("#endif{line_end}"))
        }
        _ => Edit::insert(bytes.end, format!("{line_end}#endif{line_end}")),
    };
    Some([opener, closer.ranked(Rank::RegionEnd)])
}
