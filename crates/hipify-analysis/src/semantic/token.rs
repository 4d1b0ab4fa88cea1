//! Handles for one token and for a run of them, with what their own text and place say.

use std::borrow::Cow;
use std::ops::Range;

use super::{Model, Origin};
use crate::syntax::{Kind, Tokens};

#[derive(Clone, Copy)]
pub(crate) struct Token<'m> {
    pub(super) origin: Origin<'m>,
    pub(super) index: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Span<'m> {
    pub(super) origin: Origin<'m>,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl<'m> Origin<'m> {
    pub(super) fn token(self, index: usize) -> Token<'m> {
        Token { origin: self, index }
    }

    pub(super) fn span(self, tokens: Tokens) -> Span<'m> {
        Span { origin: self, start: tokens.start, end: tokens.end }
    }

    /// Every occurrence of a word: in the code first, then in directives.
    pub(super) fn named(self, word: &str) -> impl Iterator<Item = Token<'m>> + use<'m> {
        self.syntax.named(word).map(move |index| self.token(index))
    }
}

impl Model<'_> {
    /// The occurrences of a word that an AMD build may read, whatever each refers to.
    pub fn occurrences(&self, word: &str) -> impl Iterator<Item = Token<'_>> + use<'_> {
        self.own().named(word).filter(|token| token.is_active())
    }

    /// Also those in inactive regions.
    pub fn all_occurrences(&self, word: &str) -> impl Iterator<Item = Token<'_>> + use<'_> {
        self.own().named(word)
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.reading.syntax.mentions(word)
    }

    /// The first occurrence of each distinct word that `matches`, in order.
    pub fn words(&self, matches: impl Fn(&[u8]) -> bool) -> Vec<Token<'_>> {
        let mut firsts: Vec<_> =
            self.reading.syntax.words().filter(|(word, _)| matches(word)).map(|(_, at)| at).collect();
        firsts.sort_unstable();
        firsts.into_iter().map(|first| self.own().token(first)).collect()
    }

    /// The string literals that an AMD build may read.
    pub fn strings(&self) -> impl Iterator<Item = Token<'_>> {
        self.reading
            .syntax
            .string_literals
            .iter()
            .map(|at| self.own().token(*at))
            .filter(|token| token.is_active())
    }

    /// The numbers that an AMD build may read and that have one of these values.
    pub fn numbers<'m>(&'m self, values: &'m [i64]) -> impl Iterator<Item = Token<'m>> {
        let numbers = self.reading.syntax.numbers().map(|at| self.own().token(at));
        numbers.filter(|number| {
            number.constant().is_some_and(|value| values.contains(&value)) && number.is_active()
        })
    }

    /// The token that holds a byte, or else the next one.
    pub fn token_at(&self, offset: usize) -> Token<'_> {
        self.own().token(self.reading.syntax.token_at(offset))
    }
}

impl<'m> Token<'m> {
    /// Empty if the token is not UTF-8.
    pub fn text(self) -> &'m str {
        self.origin.syntax.word(self.index)
    }

    pub fn is(self, text: &str) -> bool {
        self.origin.syntax.is(self.index, text)
    }

    pub fn is_any(self, texts: &[&str]) -> bool {
        self.origin.syntax.is_any(self.index, texts)
    }

    pub fn starts_with(self, prefix: &str) -> bool {
        self.spelling().starts_with(prefix.as_bytes())
    }

    /// Whether its file has this word more than once.
    pub fn is_repeated(self) -> bool {
        let syntax = self.origin.syntax;
        syntax.first(self.spelling()).is_some_and(|first| syntax.occurrences(first).nth(1).is_some())
    }

    /// The namespaces and classes around it, as in `outer::Inner`.
    pub fn scope_path(self) -> String {
        self.origin.syntax.scope_path(self.index)
    }

    /// Of the model's own file only if [`Self::is_in_own_file`].
    pub fn bytes(self) -> Range<usize> {
        self.origin.syntax.range(self.index)
    }

    pub fn is_in_own_file(self) -> bool {
        self.origin.header.is_none()
    }

    pub fn is_identifier(self) -> bool {
        self.origin.syntax.is_identifier(self.index)
    }

    pub fn is_number(self) -> bool {
        self.origin.syntax.kind(self.index) == Kind::Number
    }

    pub fn is_string(self) -> bool {
        self.origin.syntax.kind(self.index) == Kind::String
    }

    /// The bytes inside a string literal's quotes, escapes as written.
    pub fn string_content(self) -> Range<usize> {
        self.origin.syntax.string_content(self.index)
    }

    /// This string literal, and those after it that the compiler joins to it.
    pub fn joined_strings(self) -> Span<'m> {
        let end =
            (self.index..).find(|at| self.origin.syntax.kind(*at) != Kind::String).unwrap_or(self.index);
        self.origin.span(self.index..end)
    }

    /// Whether an AMD build may read it as more than a directive's prose.
    pub fn is_active(self) -> bool {
        self.origin.syntax.is_active(self.index)
    }

    /// Whether it is in code or in a macro, rather than in a condition or in a directive's prose.
    pub fn is_code(self) -> bool {
        self.origin.syntax.is_compiled_text(self.index)
    }

    pub fn is_in_directive(self) -> bool {
        self.origin.syntax.in_directive(self.index)
    }

    /// Whether `##` joins it to another token.
    pub fn is_pasted(self) -> bool {
        self.origin.syntax.is_pasted(self.index)
    }

    /// Whether it is the first part of a name that `##` finishes.
    pub fn is_pasted_prefix(self) -> bool {
        self.next().is("##") && !self.previous().is("##")
    }

    /// `x.name` or `x->name`.
    pub fn is_member(self) -> bool {
        self.origin.syntax.is_member(self.index)
    }

    /// The `scope` of `scope::name`.
    pub fn qualifier(self) -> Option<Self> {
        self.origin.syntax.qualifier(self.index).map(|scope| self.origin.token(scope))
    }

    /// The `name` of `scope::name`, given the scope.
    pub fn qualified(self) -> Option<Self> {
        Some(self.next().next()).filter(|name| self.next().is("::") && self.origin.syntax.is_word(name.index))
    }

    /// `::name`
    pub fn is_globally_qualified(self) -> bool {
        self.previous().is("::") && self.qualifier().is_none()
    }

    /// Whether arguments follow it. Unlike [`Self::call`], this parses nothing.
    pub fn is_called(self) -> bool {
        self.origin.syntax.call_parenthesis(self.index).is_some()
    }

    /// Whether it stands where only a namespace or a class can: before `::`, in a using-directive or in an alias.
    pub fn names_scope(self) -> bool {
        let syntax = self.origin.syntax;
        let before = syntax.operand_start(self.index) - 1;
        self.next().is("::")
            || syntax.is(before, "namespace")
            || syntax.is(before, "=") && syntax.is(before.saturating_sub(2), "namespace")
    }

    /// The `struct` of `struct name`.
    pub fn struct_keyword(self) -> Option<Self> {
        Some(self.previous()).filter(|keyword| keyword.is("struct"))
    }

    /// `struct name;`, with its semicolon.
    pub fn forward_declaration(self) -> Option<Span<'m>> {
        self.struct_keyword().filter(|_| self.next().is(";")).map(|keyword| keyword.through(self.next()))
    }

    /// Each argument of `name<arguments>`, and the byte where another would be added.
    pub fn template_arguments(self) -> Option<(Vec<Span<'m>>, usize)> {
        let (syntax, open) = (self.origin.syntax, self.index + 1);
        let close = syntax.template_end(open).filter(|_| syntax.punct(open) == b'<')?;
        // A `>>` may close an argument's list as well as this one.
        let inner = syntax.outermost(open + 1..close).filter(|at| syntax.punct(*at) == b'<');
        let closed_first = inner.filter(|inner| syntax.template_end(*inner) == Some(close)).count();
        let arguments = syntax.split_list(open + 1..close + usize::from(closed_first > 0));
        Some((
            arguments.into_iter().map(|it| self.origin.span(it)).collect(),
            syntax.start(close) + closed_first,
        ))
    }

    /// From this token to `last`.
    pub fn through(self, last: Self) -> Span<'m> {
        self.origin.span(self.index..last.index + 1)
    }

    /// The word's occurrences from this one on, in inactive regions too.
    pub(super) fn later_occurrences(self) -> impl Iterator<Item = Self> + use<'m> {
        self.origin.syntax.occurrences(self.index).map(move |index| self.origin.token(index))
    }

    /// Whether it stands directly in the body of a class.
    pub(super) fn is_in_class(self) -> bool {
        let syntax = self.origin.syntax;
        syntax.enclosing(self.index).and_then(|open| syntax.container(open)).is_some_and(|it| it.is_class)
    }

    pub(super) fn next(self) -> Self {
        self.origin.token(self.index + 1)
    }

    pub(super) fn previous(self) -> Self {
        self.origin.token(self.index.saturating_sub(1))
    }

    pub(super) fn spelling(self) -> &'m [u8] {
        self.origin.syntax.text(self.index)
    }
}

impl PartialEq for Token<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.origin.header, self.index) == (other.origin.header, other.index)
    }
}

impl std::fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.text())
    }
}

impl<'m> Span<'m> {
    pub fn bytes(self) -> Range<usize> {
        self.origin.syntax.span(self.range())
    }

    /// As it is written, comments included.
    pub fn text(self) -> Cow<'m, str> {
        String::from_utf8_lossy(&self.origin.syntax.bytes[self.bytes()])
    }

    pub fn tokens(self) -> impl DoubleEndedIterator<Item = Token<'m>> + Clone + use<'m> {
        self.range().map(move |index| self.origin.token(index))
    }

    /// Without what stands inside brackets.
    pub fn outermost_tokens(self) -> impl Iterator<Item = Token<'m>> + use<'m> {
        self.origin.syntax.outermost(self.range()).map(move |index| self.origin.token(index))
    }

    pub fn first(self) -> Token<'m> {
        self.origin.token(self.start)
    }

    pub fn last(self) -> Token<'m> {
        self.origin.token(self.end.saturating_sub(1))
    }

    pub fn only_token(self) -> Option<Token<'m>> {
        (self.len() == 1).then(|| self.first())
    }

    pub fn len(self) -> usize {
        self.range().len()
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub fn contains(self, token: Token) -> bool {
        self.origin.header == token.origin.header && self.range().contains(&token.index)
    }

    /// Whether a directive stands between its tokens.
    pub fn has_directive(self) -> bool {
        !self.first().is_in_directive() && !self.origin.syntax.directives_in(self.bytes()).is_empty()
    }

    /// Whether a comma in it would separate a macro's arguments, as one does outside parentheses.
    pub fn has_bare_comma(self) -> bool {
        let syntax = self.origin.syntax;
        let is_bare = |at: &usize| {
            syntax
                .brackets_around(*at)
                .take_while(|open| *open >= self.start)
                .all(|open| syntax.punct(open) != b'(')
        };
        self.range().filter(|at| syntax.punct(*at) == b',').any(|at| is_bare(&at))
    }

    pub(super) fn range(self) -> Tokens {
        self.start..self.end
    }
}
