//! What an `#if` arm holds, as far as the choice between arms depends on it.

use crate::FileKind;
use crate::context::File;
use crate::preprocessor::{Chain, MacroKind, constant, macro_kind};
use crate::syntax::integer;

const CURRENT_CUDA: i64 = 12;

/// The functions, classes and macros that appear first in this arm.
pub(super) fn declared_in<'f>(file: &'f File, arm: usize) -> Vec<&'f [u8]> {
    if file.chains.is_too_deep(arm) {
        return Vec::new();
    }
    let arm = &file.chains.arms[arm];
    let functions = file.functions();
    let functions = functions[functions.partition_point(|function| function.name < arm.code.start)..].iter();
    let functions = functions.map(|function| function.name).take_while(|name| *name < arm.code.end);
    let classes = file
        .outermost(arm.code.clone())
        .filter(|at| file.is_any(at - 1, &["struct", "class"]) && file.punct(at + 1) == b'{');
    let is_new = |name: &usize| {
        file.first(file.text(*name)) == Some(*name)
            && !crate::reading::is_tracked(file.text(*name), None)
            && hipify_mapping::name(file.text(*name)).is_none()
    };
    let macros =
        file.directives_in(arm.bytes.clone()).iter().filter_map(|directive| file.as_macro(directive));
    let macros = macros.filter(|definition| {
        definition.parameters.is_some()
            && file.definitions(definition.name).nth(1).is_none()
            && !file.word(definition.name).starts_with("__")
    });
    let is_only_one = |name: &usize| {
        file.occurrences(*name)
            .skip(1)
            .take(64)
            .all(|at| file.function_around(at).is_none_or(|function| function.name != at))
    };
    functions
        .chain(classes)
        .filter(is_new)
        .filter(is_only_one)
        .chain(macros.map(|definition| definition.name))
        .map(|name| file.text(name))
        .collect()
}

/// Whether the arm is empty, or only marks variables as unused and returns.
pub(super) fn does_nothing(file: &File, arm: usize) -> bool {
    let code = file.chains.arms[arm].code.clone();
    let mut starts =
        file.outermost(code.clone()).filter(|at| *at == code.start || file.punct(at - 1) == b';');
    starts.all(|at| {
        file.follows(at, &["(", "void", ")"]) && file.punct(at + 4) == b';'
            || file.word(at).contains("UNUSED")
            || file.follows(at, &["return", ";"])
            || file.follows(at, &["return", "0", ";"])
    })
}

/// Whether the arm only traps, asserts or prints.
pub(super) fn gives_up(file: &File, arm: usize) -> bool {
    const SHORT: usize = 64;
    let code = file.chains.arms[arm].code.clone();
    let fails = |at: usize| {
        let word = file.word(at).to_ascii_lowercase();
        [
            "trap",
            "assert",
            "abort",
            "printf",
            "unreachable",
            "not_implemented",
            "no_device_code",
            "invalid_control",
        ]
        .iter()
        .any(|stem| word.contains(stem))
    };
    let works =
        |at: usize| matches!(file.punct(at), b'=' | b'[') && file.enclosing(at) == file.enclosing(code.start);
    code.len() <= SHORT && code.clone().any(fails) && !code.clone().any(works)
}

pub(super) fn has_lower_bound(file: &File, arm: usize) -> bool {
    file.chains.arms[arm].opener.operands().any(|at| match macro_kind(file.word(at)) {
        MacroKind::CudaArch => file.is_any(at + 1, &[">", ">=", "=="]),
        // A test for one minor version is a workaround, which AMD builds do not need.
        MacroKind::CudaVersion => {
            file.word(at).contains("MAJOR")
                && file.is(at + 1, "==")
                && integer(file.word(at + 2)) >= Some(CURRENT_CUDA)
        }
        _ => false,
    })
}

pub(super) fn is_in_function(file: &File, chain: &Chain) -> bool {
    file.chains.arms[chain.arms[0]].opener.enclosing.is_some_and(|open| file.function_around(open).is_some())
}

/// A constant that the two passes set in different arms, and that host code may read.
pub(super) fn shared_constant(
    file: &File,
    device: &[usize],
    mut host: impl Iterator<Item = usize>,
) -> Option<usize> {
    let constants = |arm: usize| {
        let arm = &file.chains.arms[arm];
        let macros =
            file.directives_in(arm.bytes.clone()).iter().filter_map(|directive| file.as_macro(directive));
        let macros = macros
            .filter(|definition| definition.parameters.is_none())
            .map(|definition| (definition.name, definition.body));
        let variables = file
            .outermost(arm.code.clone())
            .filter(|at| file.punct(at + 1) == b'=' && file.function_around(*at).is_none());
        let variables = variables.filter_map(|at| Some((at, at + 2..file.statement_around(at)?.end)));
        macros
            .chain(variables)
            .filter_map(|(name, value)| Some((name, constant(file, value)?)))
            .take(64)
            .collect::<Vec<_>>()
    };
    let host = constants(host.find(|arm| !device.contains(arm) && !file.chains.is_too_deep(*arm))?);
    let is_header = file.file_kind == FileKind::Header
        || file.path.extension().is_some_and(|extension| extension == "cuh");
    let is_read_by_host = |name| {
        is_header
            || file
                .named(file.word(name))
                .any(|at| file.function_around(at).is_some_and(|function| !function.is_device_only()))
    };
    let differs = |(name, value): &(usize, i64)| {
        host.iter().any(|(other, other_value)| file.text(*other) == file.text(*name) && other_value != value)
    };
    device
        .iter()
        .flat_map(|arm| constants(*arm))
        .filter(differs)
        .map(|(name, _)| name)
        .find(|name| is_read_by_host(*name))
}
