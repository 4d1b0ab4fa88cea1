//! The file's lines and directives, for the rules that place text among them.

use std::ops::Range;

use super::Model;
use crate::syntax::DirectiveKind;

impl Model<'_> {
    pub fn text(&self) -> &[u8] {
        &self.reading.syntax.bytes
    }

    pub fn line_end(&self) -> &'static str {
        crate::line_end(self.text())
    }

    /// The start of the line that holds `offset`, past a BOM.
    pub fn line_start(&self, offset: usize) -> usize {
        self.reading.syntax.line_start(offset)
    }

    /// The start of the line after the one that holds `offset`.
    pub fn next_line(&self, offset: usize) -> usize {
        self.reading.syntax.next_line(offset)
    }

    /// `bytes` widened to whole lines if nothing else stands on them, so that deleting them leaves no gap.
    pub fn whole_lines(&self, bytes: Range<usize>) -> Range<usize> {
        self.reading.syntax.whole_lines(bytes)
    }

    pub fn comments(&self) -> &[Range<usize>] {
        &self.reading.syntax.comments
    }

    /// Where the first token outside directives starts, or else the end of the file.
    pub fn first_code(&self) -> usize {
        self.reading.syntax.start(self.reading.syntax.code().start)
    }

    /// The directive that holds a byte, from its `#` to past its line end.
    pub fn directive_at(&self, offset: usize) -> Option<Range<usize>> {
        self.reading.syntax.directive_at(offset).map(|directive| directive.bytes.clone())
    }

    /// Whether the directive at a byte stands inside brackets of the code.
    pub fn is_bracketed_directive(&self, offset: usize) -> bool {
        self.reading.syntax.directive_at(offset).is_none_or(|directive| directive.enclosing.is_some())
    }

    /// Whether `bytes` have no directive but `#pragma`.
    pub fn has_only_pragmas(&self, bytes: Range<usize>) -> bool {
        self.reading
            .syntax
            .directives_in(bytes)
            .iter()
            .all(|directive| directive.kind == DirectiveKind::Pragma)
    }

    /// The end of the lines that must open the file, if it has any, and the start of the first thing after them. Those
    /// lines are an include guard, `#pragma once` and a precompiled header.
    pub fn preamble(&self) -> (Option<usize>, usize) {
        let syntax = &self.reading.syntax;
        let guard = self.conditionals().next().filter(|first| first.is_include_guard());
        let guard = guard.and_then(|guard| guard.branches().next()).map(|branch| branch.bytes().start);
        let mut end = None;
        for directive in syntax.directives_in(0..self.first_code()) {
            let operand = directive.operands().start;
            let is_preamble = guard
                .is_some_and(|guard| directive.bytes.start == guard || directive.bytes.end == guard)
                || directive.kind == DirectiveKind::Pragma && syntax.is(operand, "once")
                || syntax.is_any(operand, &["\"stdafx.h\"", "\"pch.h\""]);
            if !is_preamble {
                return (end, directive.bytes.start);
            }
            end = Some(directive.bytes.end);
        }
        (end, self.first_code())
    }
}
