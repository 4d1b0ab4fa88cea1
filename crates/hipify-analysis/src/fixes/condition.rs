//! Edits of `#if` conditions.

use crate::Edit;
use crate::proposal::{OneSource, Proposal};
use crate::semantic::{Test, Token};

/// Makes the test of the macro `name` a test of `hip` or, where NVIDIA builds share the file, of both.
pub(crate) fn retarget(proposal: Proposal, name: Token, hip: &str) -> Proposal {
    let shared = name.test().map(|test| force(test, true, hip)).unwrap_or_default();
    proposal.rewrite([Edit::replace(name.bytes(), hip)]).in_one_source(OneSource::OtherEdits(shared))
}

/// Makes one test come out as `wanted` wherever `macro_name` is defined.
pub(crate) fn force(test: Test, wanted: bool, macro_name: &str) -> Vec<Edit> {
    // An unclosed quote would swallow what is added.
    if test.ends_in_quote() {
        return Vec::new();
    }
    let (bytes, keyword) = (test.span.bytes(), test.branch.keyword());
    let clause = |wanted| {
        if wanted { format!(" || defined({macro_name})") } else { format!(" && !defined({macro_name})") }
    };
    // `#ifndef X` becomes `#if !defined(X)`.
    if let Some(plain) = keyword.text().strip_suffix("def") {
        let (plain, negation) = plain.strip_suffix('n').map_or((plain, ""), |plain| (plain, "!"));
        let opener = Edit::replace(keyword.bytes().start..bytes.start, format!("{plain} {negation}defined("));
        return vec![opener, Edit::insert(bytes.end, format!("){}", clause(wanted == negation.is_empty())))];
    }
    if test.is_enclosed() {
        vec![Edit::insert(bytes.end, clause(wanted))]
    } else {
        Edit::wrap(bytes, "(", clause(wanted) + ")").into()
    }
}
