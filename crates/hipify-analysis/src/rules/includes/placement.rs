//! Where a new include goes.

use crate::Edit;
use crate::context::File;
use crate::syntax::DirectiveKind;

/// Where nvcc's implicit include takes effect: below the opening comment, inside the include guard, and
/// after a precompiled header, which must come first.
pub(super) fn top(file: &File) -> usize {
    let first_code = file.start(file.code().start);
    let guard = file
        .chains
        .chains
        .first()
        .filter(|chain| chain.is_include_guard)
        .map(|chain| file.chains.arms[chain.arms[0]].bytes.start);
    let mut floor = None;
    for directive in file.directives_in(0..first_code) {
        let operand = directive.operands().start;
        let is_preamble = guard
            .is_some_and(|guard| directive.bytes.start == guard || directive.bytes.end == guard)
            || directive.kind == DirectiveKind::Pragma && file.is(operand, "once")
            || file.is_any(operand, &["\"stdafx.h\"", "\"pch.h\""]);
        if !is_preamble {
            return above_its_comment(file, floor, directive.bytes.start);
        }
        floor = Some(directive.bytes.end);
    }
    above_its_comment(file, floor, first_code)
}

/// The start of the line at `offset`, or of the comment that is attached to it. A file's first comment is
/// taken for its licence.
fn above_its_comment(file: &File, floor: Option<usize>, offset: usize) -> usize {
    let mut line = file.line_start(offset);
    let mut attached = line;
    let mut earlier = file.comments.iter().rev().skip_while(|comment| comment.start >= offset).peekable();
    if earlier.peek().is_some_and(|comment| comment.end > line) {
        line = offset;
    }
    for comment in earlier.take_while(|comment| comment.start >= floor.unwrap_or(0)) {
        if file.next_line(comment.end) < attached {
            return attached;
        }
        attached = file.line_start(comment.start);
    }
    if floor.is_some() { attached } else { line }
}

/// Below the last include above `first_need`, in an arm that covers all up to `last_need`.
pub(super) fn below_includes(file: &File, first_need: usize, last_need: usize) -> usize {
    let chains = &file.chains;
    let covers = |arm: &usize| {
        chains.arms[*arm].bytes.contains(&first_need) && chains.arms[*arm].bytes.contains(&last_need)
    };
    let includes =
        file.directives_in(0..first_need).iter().filter(|directive| directive.kind == DirectiveKind::Include);
    let mut places = includes.filter(|include| include.enclosing.is_none()).filter_map(|include| {
        let outermost = chains.arms_around(include.bytes.start).take_while(|arm| !covers(arm)).last();
        let place = outermost.map_or(include.bytes.end, |arm| chains.chains[chains.arms[arm].chain].end);
        let is_outside_brackets =
            file.directive_at(place - 1).is_some_and(|directive| directive.enclosing.is_none());
        (place <= first_need && is_outside_brackets).then_some(place)
    });
    places.next_back().unwrap_or(0).max(top(file))
}

/// Inserts `line` at `offset`, which may lie after a comment or at the end of an unfinished last line.
pub(crate) fn line(file: &File, offset: usize, line: &str) -> Edit {
    let opener = if file.line_start(offset) == offset { "" } else { file.line_end() };
    Edit::insert(offset, [opener, line, file.line_end()].concat())
}
