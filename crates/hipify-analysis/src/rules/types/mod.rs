//! What breaks because HIP's types differ from CUDA's, or merge several of them.

mod case_label;
mod device_pointer;
mod device_properties;
mod overload_collision;
mod vector_operator;

use std::ops::Range;

use hipify_mapping::Status;

use super::names;
use crate::Edit;
use crate::context::File;

pub(super) static RULES: super::Registry = &[
    (&overload_collision::RULE, overload_collision::check),
    (&case_label::RULE, case_label::check),
    (&device_pointer::RULE, device_pointer::check),
    (&vector_operator::RULE, vector_operator::check),
    (&device_properties::RULE, device_properties::check),
];

/// A token as it reads after conversion.
fn converted<'f>(file: &'f File, token: usize) -> &'f [u8] {
    match hipify_mapping::name(file.text(token)).map(|entry| names::status(file, entry)) {
        Some(Status::Renamed(hip)) if !file.is_own(token) => hip.as_bytes(),
        _ => file.text(token),
    }
}

/// Keeps `bytes` from AMD builds, where they have no effect, without deleting them. `None` if the guard
/// would not nest with the directives there.
fn for_nvidia_only(file: &File, bytes: Range<usize>) -> Option<[Edit; 2]> {
    if file.directive_at(bytes.start).is_some()
        || file.chains.arm_at(bytes.start) != file.chains.arm_at(bytes.end - 1)
    {
        return None;
    }
    let line_end = file.line_end();
    let before =
        file.bytes[..bytes.start].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let opener = if matches!(file.bytes[..bytes.start - before].last(), Some(b'\n' | b'\r')) {
        Edit::insert(bytes.start - before, format!("#ifndef __HIP_PLATFORM_AMD__{line_end}"))
    } else {
        Edit::insert(bytes.start, format!("{line_end}#ifndef __HIP_PLATFORM_AMD__{line_end}"))
    };
    let rest = file.bytes[bytes.end..]
        .iter()
        .position(|byte| !matches!(byte, b' ' | b'\t'))
        .map_or(&[][..], |at| &file.bytes[bytes.end + at..]);
    let next_line =
        || Some(file.next_line(bytes.end)).filter(|next| matches!(file.bytes[next - 1], b'\n' | b'\r'));
    let closer = match rest {
        [b'\n' | b'\r', ..] | [b'/', b'/', ..] if let Some(next) = next_line() => {
            Edit::insert(next, format!("#endif{line_end}"))
        }
        _ => Edit::insert(bytes.end, format!("{line_end}#endif{line_end}")),
    };
    Some([opener, closer])
}
