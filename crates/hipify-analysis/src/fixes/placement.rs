//! Where a new line goes.

use crate::Edit;
use crate::semantic::{Branch, Model};

/// Where nvcc's implicit include takes effect: below the opening comment, inside the include guard, and
/// after a precompiled header, which must come first.
pub(crate) fn top(file: &Model) -> usize {
    let (floor, offset) = file.preamble();
    // The start of the line at `offset`, or of the comment that is attached to it.
    let mut line = file.line_start(offset);
    let mut attached = line;
    let mut earlier = file.comments().iter().rev().skip_while(|comment| comment.start >= offset).peekable();
    if earlier.peek().is_some_and(|comment| comment.end > line) {
        line = offset;
    }
    for comment in earlier.take_while(|comment| comment.start >= floor.unwrap_or(0)) {
        if file.next_line(comment.end) < attached {
            return attached;
        }
        attached = file.line_start(comment.start);
    }
    // A file's first comment is taken for its licence.
    if floor.is_some() { attached } else { line }
}

/// Below the last include above `first_need`, in a branch that covers all up to `last_need`.
pub(crate) fn below_includes(file: &Model, first_need: usize, last_need: usize) -> usize {
    let covers =
        |branch: &Branch| branch.bytes().contains(&first_need) && branch.bytes().contains(&last_need);
    let includes = file.include_directives().take_while(|line| line.start < first_need);
    let places = includes.filter(|line| !file.is_bracketed_directive(line.start)).filter_map(|line| {
        let outermost = file.branches_around(line.start).take_while(|branch| !covers(branch)).last();
        let place = outermost.map_or(line.end, |branch| branch.conditional().bytes().end);
        (place <= first_need && !file.is_bracketed_directive(place - 1)).then_some(place)
    });
    places.last().unwrap_or(0).max(top(file))
}

/// Inserts `line` at `offset`, which may lie after a comment or at the end of an unfinished last line.
pub(crate) fn line(file: &Model, offset: usize, line: &str) -> Edit {
    Edit::insert(offset, [line_break_before(file, offset), line, file.line_end()].concat())
}

/// What makes text that is inserted at `offset` start a line.
pub(crate) fn line_break_before(file: &Model, offset: usize) -> &'static str {
    if file.line_start(offset) == offset { "" } else { file.line_end() }
}
