//! Edits of `#if` conditions.

use crate::context::File;
use crate::preprocessor::{Chain, is_for_editors};
use crate::syntax::{Directive, DirectiveKind, Kind, Tokens};
use crate::{Edit, Finding};

/// The chain in one of whose conditions `token` stands.
pub(super) fn chain_testing<'f>(file: &'f File, token: usize) -> Option<&'f Chain> {
    let directive = file
        .directive_of(token)
        .filter(|directive| matches!(directive.kind, DirectiveKind::If | DirectiveKind::Elif))?;
    Some(&file.chains.chains[file.chains.arms[file.chains.arm_at(directive.bytes.end)?].chain])
}

/// A project that defines one of NVIDIA's macros itself has decided what its tests say.
pub(super) fn is_defined_by_project(file: &File, name: usize) -> bool {
    file.definitions(name).any(|definition| !is_for_editors(file, &file.chains, definition.name))
        || file.is_defined_elsewhere(file.text(name))
}

/// Makes the test of the macro at `name` a test of `hip` or, where NVIDIA builds share the file, of both.
pub(super) fn retarget(file: &File, finding: Finding, name: usize, hip: &str) -> Finding {
    match file.directive_of(name).filter(|_| file.keeps_cuda_spelling()) {
        Some(directive) => {
            let tests = leaves(file, directive);
            let test = tests.into_iter().find(|leaf| leaf.contains(&name)).unwrap_or(name..name + 1);
            finding.edits(force(file, directive, test, true, hip)).for_both_vendors()
        }
        None => finding.edits([Edit::replace(file.range(name), hip)]),
    }
}

/// Makes one test of a condition come out as `wanted` wherever `macro_name` is defined.
pub(super) fn force(
    file: &File,
    directive: &Directive,
    test: Tokens,
    wanted: bool,
    macro_name: &str,
) -> Vec<Edit> {
    // An unclosed quote would swallow what is added.
    if matches!(file.kind(test.end - 1), Kind::String | Kind::Char) {
        return Vec::new();
    }
    let span = file.span(test.clone());
    let clause = |wanted| {
        if wanted { format!(" || defined({macro_name})") } else { format!(" && !defined({macro_name})") }
    };
    let keyword = file.word(directive.keyword());
    if let Some(plain) = keyword.strip_suffix("def") {
        let (plain, negation) = plain.strip_suffix('n').map_or((plain, ""), |plain| (plain, "!"));
        let opener =
            Edit::replace(file.start(directive.keyword())..span.start, format!("{plain} {negation}defined("));
        return vec![opener, Edit::insert(span.end, format!("){}", clause(wanted == negation.is_empty())))];
    }
    let is_enclosed = test == directive.operands() || file.partner(test.start - 1) == Some(test.end);
    if is_enclosed {
        vec![Edit::insert(span.end, clause(wanted))]
    } else {
        vec![Edit::insert(span.start, "("), Edit::insert(span.end, clause(wanted) + ")")]
    }
}

/// The tests that `&&`, `||` and `!` combine.
pub(super) fn leaves(file: &File, directive: &Directive) -> Vec<Tokens> {
    let (mut pending, mut leaves) = (vec![directive.operands()], Vec::new());
    while let Some(tokens) = pending.pop().filter(|_| leaves.len() < 256) {
        let is_group = |open: usize| file.punct(open) == b'(' && file.after(open) == tokens.end;
        let negates_all = file.punct(tokens.start) == b'!'
            && (is_group(tokens.start + 1) || file.is(tokens.start + 1, "defined") || tokens.len() == 2);
        if let Some(operator) =
            file.outermost(tokens.clone()).find(|at| file.is_any(*at, &["&&", "||", "and", "or"]))
        {
            pending.extend([operator + 1..tokens.end, tokens.start..operator]);
        } else if is_group(tokens.start) {
            pending.push(tokens.start + 1..tokens.end - 1);
        } else if negates_all {
            pending.push(tokens.start + 1..tokens.end);
        } else if !tokens.is_empty() {
            leaves.push(tokens);
        }
    }
    leaves
}
