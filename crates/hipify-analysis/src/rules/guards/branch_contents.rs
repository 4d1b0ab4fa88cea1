//! What an `#if` branch holds, as far as the choice between branches depends on it.

use crate::port::File;
use crate::preprocessor::MacroKind;
use crate::semantic::{Branch, Function, MacroDefinition, Space, Span, Token};

const CURRENT_CUDA: i64 = 12;
/// Of macros that use one another.
const DEEPEST: usize = 3;

/// The functions, classes and function-like macros that nothing outside this branch declares.
pub(super) fn declared_only_in<'f>(file: &'f File, branch: Branch<'f>) -> impl Iterator<Item = &'f str> {
    let classes = branch
        .declarations()
        .filter(|it| it.is_type() && it.name.struct_keyword().is_some())
        .map(|it| it.name);
    let macros = branch.macros().filter(|it| it.is_function_like()).map(|it| it.name);
    let is_inside = move |name: Token| name.is_in_own_file() && branch.bytes().contains(&name.bytes().start);
    let is_only_here = move |name: &Token| {
        let is_new = file
            .all_occurrences(name.text())
            .next()
            .is_some_and(|first| is_inside(first) || name.is_in_directive());
        let is_reserved = name.starts_with("__")
            || name.is("operator")
            || crate::index::is_api_like(name.text().as_bytes());
        is_new && !is_reserved && file.non_local_declarations(name.text()).iter().all(|it| is_inside(it.name))
    };
    branch.functions().map(Function::name).chain(classes).chain(macros).filter(is_only_here).map(Token::text)
}

/// Whether the branch is empty, or only marks variables as unused and returns.
pub(super) fn does_nothing(branch: Branch) -> bool {
    has_no_effect(branch.code(), DEEPEST)
}

fn has_no_effect(code: Span, depth: usize) -> bool {
    code.statements().into_iter().all(|statement| {
        let words: Vec<_> = statement.tokens().map(Token::text).filter(|word| *word != ";").take(4).collect();
        let expands_to_nothing = |it: &MacroDefinition| has_no_effect(it.body(), depth - 1);
        match words[..] {
            [] | ["return"] | ["return", "0"] => true,
            ["(", "void", ")", ..] => {
                !statement.tokens().skip(3).any(|word| word.is_identifier() && word.is_called())
            }
            _ => depth > 0 && statement.first().macro_definitions().first().is_some_and(expands_to_nothing),
        }
    })
}

/// Whether the branch only traps, asserts or prints.
pub(super) fn only_fails(branch: Branch) -> bool {
    const SHORT: usize = 64;
    let code = branch.code();
    // A macro from outside the project that is given no data can do no work on it.
    let takes_no_data = |statement: &Span| {
        let name = statement.first();
        name.is_called()
            && name.declarations().is_empty()
            && !name.starts_with("__")
            && !statement.tokens().skip(1).any(Token::is_identifier)
            && !name.text().contains(char::is_lowercase)
    };
    if !code.is_empty() && code.statements().iter().all(takes_no_data) {
        return true;
    }
    code.len() <= SHORT
        && has_failure(code, DEEPEST)
        && !code.outermost_tokens().any(|token| token.is_any(&["=", "["]))
}

fn has_failure(code: Span, depth: usize) -> bool {
    const FAILURES: &[&str] = &[
        "__trap",
        "__builtin_trap",
        "__builtin_unreachable",
        "__brkpt",
        "assert",
        "static_assert",
        "abort",
        "printf",
    ];
    code.tokens().any(|word| {
        let is_trap = word.is_string() && ["trap;", "brkpt;"].iter().any(|it| word.text().contains(it));
        let expands_to_one = || word.macro_definitions().iter().any(|it| has_failure(it.body(), depth - 1));
        word.is_any(FAILURES) || is_trap || depth > 0 && word.is_identifier() && expands_to_one()
    })
}

pub(super) fn has_lower_bound(branch: Branch) -> bool {
    branch.names().any(|name| {
        match (name.macro_kind(), name.test().and_then(|test| test.comparison_of(name))) {
            (MacroKind::CudaArch, Some((">" | ">=" | "==", _))) => true,
            // A test for one minor version is a workaround, which AMD builds do not need.
            (MacroKind::CudaVersion, Some(("==", version))) => {
                name.text().contains("MAJOR") && version.constant() >= Some(CURRENT_CUDA)
            }
            _ => false,
        }
    })
}

/// A constant that the two passes set in different branches, and that host code may read.
pub(super) fn differing_constant<'f>(
    file: &'f File,
    device: &[Branch<'f>],
    host: Branch<'f>,
) -> Option<Token<'f>> {
    const MOST: usize = 64;
    let constants = |branch: Branch<'f>| {
        let macros = branch
            .macros()
            .filter(|it| !it.is_function_like())
            .filter_map(|it| Some((it.name, it.body().constant()?)));
        macros.chain(branch.declarations().filter_map(|it| Some((it.name, it.initial_value()?)))).take(MOST)
    };
    let host: Vec<_> = constants(host).collect();
    let differs = |(name, value): &(Token, i64)| {
        host.iter().any(|(other, its_value)| other.is(name.text()) && its_value != value)
    };
    let is_in_host_code =
        |name: Token| name.function().is_some_and(|function| function.space() != Space::Device);
    let mut differing =
        device.iter().flat_map(|branch| constants(*branch)).filter(differs).map(|(name, _)| name);
    differing.find(|name| file.is_header() || file.occurrences(name.text()).any(is_in_host_code))
}
