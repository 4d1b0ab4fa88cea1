//! Preprocessor lines.

use std::borrow::Cow;
use std::ops::Range;

use super::lexer::{DirectiveLine, unspliced};
use super::{Kind, Source, Tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DirectiveKind {
    /// `#if`, `#ifdef` and `#ifndef`.
    If,
    Elif,
    Else,
    Endif,
    Define,
    Undef,
    Include,
    Pragma,
    Error,
    Other,
}

#[derive(Clone, Debug)]
pub(crate) struct Directive {
    pub kind: DirectiveKind,
    /// From the `#` on.
    pub tokens: Tokens,
    /// From the `#` to past the line end.
    pub bytes: Range<usize>,
    /// The first code token after it.
    pub next_code: usize,
    /// The bracket of the code that is open here.
    pub enclosing: Option<usize>,
}

impl Directive {
    pub(super) fn new(source: &Source, line: &DirectiveLine, offset: usize) -> Self {
        let tokens = line.tokens.start + offset..line.tokens.end + offset;
        let kind = match source.text(tokens.start + 1) {
            b"if" | b"ifdef" | b"ifndef" => DirectiveKind::If,
            b"elif" | b"elifdef" | b"elifndef" => DirectiveKind::Elif,
            b"else" => DirectiveKind::Else,
            b"endif" => DirectiveKind::Endif,
            b"define" => DirectiveKind::Define,
            b"undef" => DirectiveKind::Undef,
            b"include" | b"include_next" => DirectiveKind::Include,
            b"pragma" => DirectiveKind::Pragma,
            b"error" => DirectiveKind::Error,
            _ => DirectiveKind::Other,
        };
        let bytes = source.start(tokens.start)..line.end;
        Self { kind, tokens, bytes, next_code: line.code_before, enclosing: None }
    }

    pub fn keyword(&self) -> usize {
        self.tokens.start + 1
    }

    /// What follows the keyword.
    pub fn operands(&self) -> Tokens {
        (self.tokens.start + 2).min(self.tokens.end)..self.tokens.end
    }
}

pub(crate) struct Include<'s> {
    pub directive: &'s Directive,
    /// With forward slashes.
    pub path: Cow<'s, str>,
    /// The bytes between the delimiters.
    pub range: Range<usize>,
    pub quoted: bool,
}

#[derive(Clone)]
pub(crate) struct Macro {
    pub name: usize,
    /// Between the parentheses of a function-like macro.
    pub parameters: Option<Tokens>,
    pub body: Tokens,
}

impl Source<'_> {
    pub fn directive_at(&self, offset: usize) -> Option<&Directive> {
        let index = self.directives.partition_point(|directive| directive.bytes.end <= offset);
        self.directives.get(index).filter(|directive| directive.bytes.start <= offset)
    }

    pub fn directive_of(&self, token: usize) -> Option<&Directive> {
        self.in_directive(token).then(|| self.directive_at(self.start(token)))?
    }

    /// The directives that start within `bytes`.
    pub fn directives_in(&self, bytes: Range<usize>) -> &[Directive] {
        let index = |offset| self.directives.partition_point(|directive| directive.bytes.start < offset);
        &self.directives[index(bytes.start)..index(bytes.end.max(bytes.start))]
    }

    pub fn includes(&self) -> impl Iterator<Item = Include<'_>> {
        self.directives.iter().filter_map(|directive| {
            let name = directive.operands().start;
            if self.kind(name) != Kind::HeaderName {
                return None;
            }
            let range = self.start(name) + 1..self.end(name) - 1;
            let mut path = String::from_utf8_lossy(&self.bytes[range.clone()]);
            if path.contains('\\') {
                path = String::from_utf8_lossy(&unspliced(path.as_bytes())).replace('\\', "/").into();
            }
            Some(Include { directive, path, range, quoted: self.text(name)[0] == b'"' })
        })
    }

    pub fn macros(&self) -> impl Iterator<Item = Macro> {
        self.directives.iter().filter_map(|directive| self.as_macro(directive))
    }

    pub fn as_macro(&self, directive: &Directive) -> Option<Macro> {
        let name = directive.operands().start;
        if directive.kind != DirectiveKind::Define || self.kind(name) != Kind::Word {
            return None;
        }
        let takes_arguments = self.punct(name + 1) == b'(' && self.start(name + 1) == self.end(name);
        let parameters = self.partner(name + 1).filter(|_| takes_arguments).map(|close| name + 2..close);
        let body =
            parameters.as_ref().map_or(name + 1, |parameters| parameters.end + 1)..directive.tokens.end;
        Some(Macro { name, parameters, body })
    }

    /// The macro whose definition holds `token`.
    pub fn macro_around(&self, token: usize) -> Option<Macro> {
        self.as_macro(self.directive_of(token)?)
    }

    pub(super) fn opens_macro_body(&self, token: usize) -> bool {
        self.macro_around(token).is_some_and(|definition| definition.body.start == token)
    }

    /// Whether `##` joins the token to another.
    pub fn is_pasted(&self, token: usize) -> bool {
        let is_comma_elision = || self.punct(token - 2) == b',';
        self.in_directive(token)
            && (self.is(token + 1, "##") || self.is(token - 1, "##") && !is_comma_elision())
    }

    /// Whether `token` is in code or in a macro, rather than in a condition or in a directive's prose.
    pub fn is_compiled_text(&self, token: usize) -> bool {
        self.directive_of(token).is_none_or(|directive| directive.kind == DirectiveKind::Define)
    }
}
