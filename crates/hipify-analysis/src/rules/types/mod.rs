//! What breaks because HIP's types differ from CUDA's, or merge several of them.

mod atomic_overload;
mod case_label;
mod device_pointer;
mod device_properties;
mod handle_as_integer;
mod overload_collision;

use std::ops::Range;

use hipify_mapping::Status;

use super::names;
use crate::Edit;
use crate::context::File;
use crate::syntax::{Kind, Tokens};

pub(super) static RULES: super::Registry = &[
    (&overload_collision::RULE, overload_collision::check),
    (&atomic_overload::RULE, atomic_overload::check),
    (&case_label::RULE, case_label::check),
    (&device_pointer::RULE, device_pointer::check),
    (&handle_as_integer::RULE, handle_as_integer::check),
    (&device_properties::RULE, device_properties::check),
];

/// Makes HIP's compiler prefer a function to its own with the same parameters.
pub(super) const MARK: &str = "HIPIFY_PREFERRED";

/// The first occurrence of each name that is declared with the CUDA type `cuda`, in either spelling or
/// through an alias.
pub(super) fn variables_of(file: &File, cuda: &str) -> Vec<usize> {
    let mut variables = Vec::new();
    let aliases = file.aliases().flat_map(|alias| file.first(alias.name.as_bytes()));
    let aliases =
        aliases.filter(|first| file.names_type(*first, cuda)).flat_map(|first| file.occurrences(first));
    for at in file.uses_in_either_spelling(cuda).chain(aliases).filter(|at| file.punct(at + 1) != b')') {
        let name =
            (at + 1..).find(|at| !file.is_any(*at, &["*", "&", "const", "__restrict__"])).unwrap_or(at);
        let is_parameter = file.enclosing(at).is_some_and(|open| file.punct(open) == b'(');
        let end = file.statement_around(at).filter(|_| !is_parameter).map_or(name, |statement| statement.end);
        let others = file.outermost(name..end).filter(|other| file.punct(other - 1) == b',');
        variables.extend(others.chain([name]).filter_map(|name| file.first(file.text(name))));
    }
    variables.sort_unstable();
    variables.dedup();
    variables
}

/// The expression around the variable at `at` that has the type `cuda`: itself, or `*at` or `at[i]`.
fn value_of(file: &File, at: usize, cuda: &str) -> Option<Tokens> {
    let declared = file.declared_type(at).filter(|declared| file.names_type(*declared, cuda))?;
    let start = file.operand_start(at);
    let is_dereferenced = file.punct(start - 1) == b'*'
        && file.kind(start - 2) == Kind::Punct
        && !matches!(file.punct(start - 2), b')' | b']');
    let is_indirect = file.punct(declared + 1) == b'*' || file.punct(declared + 2) == b'[';
    match file.punct(at + 1) {
        _ if file.type_before(at).is_some() => None,
        b'[' => Some(start..file.after(at + 1)),
        _ if is_dereferenced => Some(start - 1..at + 1),
        _ => (!is_indirect).then_some(start..at + 1),
    }
}

/// Whether a cast stands before `token`.
fn follows_cast(file: &File, token: usize) -> bool {
    file.punct(token - 1) == b')' && !file.is_any(file.before(token - 1), &["if", "while", "for"])
}

/// A token as it reads after conversion.
pub(super) fn converted<'f>(file: &'f File, token: usize) -> &'f [u8] {
    match hipify_mapping::name(file.text(token)).map(|entry| names::status(file, entry)) {
        Some(Status::Renamed(hip)) if !file.is_own(token) => hip.as_bytes(),
        _ => file.text(token),
    }
}

/// Keeps `bytes` from AMD builds, where they have no effect, without deleting them. `None` if the guard
/// would not nest with the directives there.
pub(super) fn for_nvidia_only(file: &File, bytes: Range<usize>) -> Option<[Edit; 2]> {
    unless_defined(file, bytes, "__HIP_PLATFORM_AMD__")
}

pub(super) fn unless_defined(file: &File, bytes: Range<usize>, name: &str) -> Option<[Edit; 2]> {
    if file.directive_at(bytes.start).is_some()
        || file.chains.arm_at(bytes.start) != file.chains.arm_at(bytes.end - 1)
    {
        return None;
    }
    let line_end = file.line_end();
    let before =
        file.bytes[..bytes.start].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let opener = if matches!(file.bytes[..bytes.start - before].last(), Some(b'\n' | b'\r')) {
        Edit::insert(bytes.start - before, format!("#ifndef {name}{line_end}"))
    } else {
        Edit::insert(bytes.start, format!("{line_end}#ifndef {name}{line_end}"))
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
