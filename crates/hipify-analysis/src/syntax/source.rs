//! A file as tokens, and the ways to move among them.
//!
//! A token is known by its index. The code comes first and the directives after it, each between two
//! [`Kind::Edge`] tokens, so `at + 1` and `at - 1` never cross from one into another. An index out of
//! range reads as an edge, which lets code look ahead without checking.

use std::borrow::Cow;
use std::hash::Hasher as _;
use std::ops::Range;
use std::sync::OnceLock;

use hashbrown::HashTable;
use rustc_hash::{FxHashMap, FxHasher};

use super::lexer::{self, BOM, Kind, OpaqueBlock, Token};
use super::outline::Outline;
use super::{Chevrons, Directive, DirectiveKind};

/// A run of tokens.
pub(crate) type Tokens = Range<usize>;

pub(crate) struct Source<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub directives: Vec<Directive>,
    pub comments: Vec<Range<usize>>,
    pub string_literals: Vec<usize>,
    /// Each `<` that another follows, and each `<<` or `<<<`.
    pub(super) double_angles: Vec<usize>,
    tokens: Vec<Token>,
    code_end: usize,
    /// The first occurrence of each word.
    words: HashTable<u32>,
    spliced_words: FxHashMap<usize, Vec<u8>>,
    pub(super) outline: OnceLock<Outline>,
    pub(super) launches: OnceLock<Vec<Chevrons>>,
}

impl<'a> Source<'a> {
    pub fn new(bytes: Cow<'a, [u8]>, opaque_block: OpaqueBlock) -> Self {
        let lexer::Lexed { code: mut tokens, directive_tokens, directives, comments } =
            lexer::lex(&bytes, opaque_block);
        let code_end = tokens.len() - 1;
        tokens.extend(directive_tokens);
        let mut source = Self {
            bytes,
            directives: Vec::new(),
            comments,
            string_literals: Vec::new(),
            double_angles: Vec::new(),
            tokens,
            code_end,
            words: HashTable::new(),
            spliced_words: FxHashMap::default(),
            outline: OnceLock::new(),
            launches: OnceLock::new(),
        };
        source.index_tokens();
        source.directives =
            directives.iter().map(|line| Directive::new(&source, line, code_end + 1)).collect();
        source.link_brackets();
        source
    }

    /// Hands the tokens to another borrow of the same text, or to none while they wait.
    pub fn with_bytes(self, bytes: &[u8]) -> Source<'_> {
        Source {
            bytes: bytes.into(),
            directives: self.directives,
            comments: self.comments,
            string_literals: self.string_literals,
            double_angles: self.double_angles,
            tokens: self.tokens,
            code_end: self.code_end,
            words: self.words,
            spliced_words: self.spliced_words,
            outline: self.outline,
            launches: self.launches,
        }
    }

    fn index_tokens(&mut self) {
        let mut words = HashTable::with_capacity((self.tokens.len() / 6).min(4096));
        for at in (0..self.tokens.len()).rev() {
            let Token { kind, spliced, punct, .. } = self.tokens[at];
            let starts_angle = |at| self.kind(at) == Kind::Punct && self.bytes[self.start(at)] == b'<';
            match kind {
                Kind::Word => {
                    if spliced {
                        self.spliced_words.insert(at, lexer::unspliced(&self.bytes[self.range(at)]));
                    }
                    let (word, text) = (self.text(at), |at: &u32| self.text(*at as usize));
                    let first = words
                        .entry(hash(word), |other| text(other) == word, |other| hash(text(other)))
                        .or_insert(0);
                    self.tokens[at].link = std::mem::replace(first.into_mut(), at as u32);
                }
                Kind::String => self.string_literals.push(at),
                Kind::Punct if starts_angle(at) && (punct == 0 || starts_angle(at + 1)) => {
                    self.double_angles.push(at)
                }
                _ => {}
            }
        }
        self.words = words;
        self.string_literals.reverse();
        self.double_angles.reverse();
    }

    /// Each arm of an `#if` starts from the brackets that were open at the `#if`, since arms often open
    /// the same bracket in different ways.
    fn link_brackets(&mut self) {
        let (mut open, mut linked) = (0, 1);
        let mut open_at_if = Vec::new();
        for directive in &mut self.directives {
            open = link_run(&mut self.tokens, linked..directive.next_code, open);
            linked = directive.next_code;
            match directive.kind {
                DirectiveKind::If => open_at_if.push(open),
                DirectiveKind::Elif | DirectiveKind::Else => {
                    open = open_at_if.last().copied().unwrap_or(open)
                }
                DirectiveKind::Endif => drop(open_at_if.pop()),
                _ => {}
            }
            directive.enclosing = (open != 0).then_some(open);
            link_run(&mut self.tokens, directive.tokens.clone(), 0);
        }
        link_run(&mut self.tokens, linked..self.code_end, open);
    }

    #[inline]
    fn token(&self, at: usize) -> &Token {
        self.tokens.get(at).unwrap_or(&self.tokens[0])
    }

    /// The tokens outside directives.
    pub fn code(&self) -> Tokens {
        1..self.code_end
    }

    pub fn in_directive(&self, at: usize) -> bool {
        at > self.code_end
    }

    #[inline]
    pub fn kind(&self, at: usize) -> Kind {
        self.token(at).kind
    }

    #[inline]
    pub fn is_word(&self, at: usize) -> bool {
        self.kind(at) == Kind::Word
    }

    /// The byte of a one-byte punctuator; else 0.
    #[inline]
    pub fn punct(&self, at: usize) -> u8 {
        self.token(at).punct
    }

    #[inline]
    pub fn text(&self, at: usize) -> &[u8] {
        if self.token(at).spliced { &self.spliced_words[&at] } else { &self.bytes[self.range(at)] }
    }

    /// The token's text; empty if that is not UTF-8.
    pub fn word(&self, at: usize) -> &str {
        std::str::from_utf8(self.text(at)).unwrap_or_default()
    }

    #[inline]
    pub fn is(&self, at: usize, text: &str) -> bool {
        self.text(at) == text.as_bytes()
    }

    pub fn is_any(&self, at: usize, texts: &[&str]) -> bool {
        let text = self.text(at);
        texts.iter().any(|candidate| text == candidate.as_bytes())
    }

    /// Whether the tokens from `at` on are `texts`.
    pub fn follows(&self, at: usize, texts: &[&str]) -> bool {
        texts.iter().enumerate().all(|(offset, text)| self.is(at.wrapping_add(offset), text))
    }

    #[inline]
    pub fn range(&self, at: usize) -> Range<usize> {
        self.token(at).start as usize..self.token(at).end as usize
    }

    #[inline]
    pub fn start(&self, at: usize) -> usize {
        self.token(at).start as usize
    }

    #[inline]
    pub fn end(&self, at: usize) -> usize {
        self.token(at).end as usize
    }

    /// The bytes from the first of `tokens` to the last.
    pub fn span(&self, tokens: Tokens) -> Range<usize> {
        let start = self.start(tokens.start);
        start..if tokens.is_empty() { start } else { self.end(tokens.end - 1) }
    }

    /// The other half of a bracket pair.
    #[inline]
    pub fn partner(&self, at: usize) -> Option<usize> {
        let token = self.token(at);
        (token.kind == Kind::Punct && token.link != 0).then_some(token.link as usize)
    }

    /// The innermost bracket that is open at `at`; for a bracket, the one around its pair.
    pub fn enclosing(&self, at: usize) -> Option<usize> {
        Some(self.token(at).enclosing as usize).filter(|open| *open != 0)
    }

    /// The token after `at` or, if `at` opens a bracket, after its partner.
    #[inline]
    pub fn after(&self, at: usize) -> usize {
        self.partner(at).map_or(at, |partner| partner.max(at)) + 1
    }

    /// The token before `at` or, if `at` closes a bracket, before its partner.
    pub fn before(&self, at: usize) -> usize {
        self.partner(at).map_or(at, |partner| partner.min(at)).saturating_sub(1)
    }

    /// `tokens` without what stands inside brackets; a pair shows as its opening bracket.
    pub fn outermost(&self, tokens: Tokens) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(tokens.start), |at| Some(self.after(*at)))
            .take_while(move |at| *at < tokens.end)
    }

    /// From `last` back to the start of the code or directive, with a pair of brackets shown as its closing one.
    pub fn outermost_backward(&self, last: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(last), |at| Some(self.before(*at)))
            .take_while(|at| self.kind(*at) != Kind::Edge)
    }

    /// The brackets that are open at `token`, from the inside out, to a depth that real code never has.
    pub fn brackets_around(&self, token: usize) -> impl Iterator<Item = usize> {
        const DEEPEST: usize = 64;
        std::iter::successors(self.enclosing(token), |open| self.enclosing(*open)).take(DEEPEST)
    }

    /// Each `{`, in the code first, then in directives.
    pub fn opening_braces(&self) -> impl Iterator<Item = usize> {
        self.tokens.iter().enumerate().filter(|(_, token)| token.punct == b'{').map(|(at, _)| at)
    }

    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Number).map(|(at, _)| at)
    }

    /// Every occurrence of a word: in the code first, then in directives.
    pub fn named(&self, word: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.occurrences(self.first(word.as_bytes()).unwrap_or(0))
    }

    pub fn first(&self, word: &[u8]) -> Option<usize> {
        self.words.find(hash(word), |at| self.text(*at as usize) == word).map(|at| *at as usize)
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.first(word.as_bytes()).is_some()
    }

    /// The word at `first`, and its later occurrences.
    pub fn occurrences(&self, first: usize) -> impl Iterator<Item = usize> + use<'_> {
        let tokens = &self.tokens[..];
        std::iter::successors(Some(first), |at| Some(tokens[*at].link as usize)).take_while(|at| *at != 0)
    }

    /// Each distinct word with its first occurrence, in no order.
    pub fn words(&self) -> impl Iterator<Item = (&[u8], usize)> {
        self.words.iter().map(|first| (self.text(*first as usize), *first as usize))
    }

    /// The token that holds byte `offset`, or else the next one.
    pub fn token_at(&self, offset: usize) -> usize {
        let tokens = self.directive_at(offset).map_or(self.code(), |directive| directive.tokens.clone());
        tokens.start + self.tokens[tokens].partition_point(|token| token.end as usize <= offset)
    }

    /// Whether no line ends between two tokens.
    pub fn same_line(&self, first: usize, second: usize) -> bool {
        let between = self.bytes.get(self.end(first)..self.start(second)).unwrap_or_default();
        memchr::memchr2(b'\n', b'\r', between).is_none()
    }

    /// The start of the line that holds `offset`, past a BOM.
    pub fn line_start(&self, offset: usize) -> usize {
        let first_line = if self.bytes.starts_with(BOM) { BOM.len() } else { 0 };
        memchr::memrchr2(b'\n', b'\r', &self.bytes[..offset]).map_or(first_line.min(offset), |at| at + 1)
    }

    /// The start of the line after the one that holds `offset`.
    pub fn next_line(&self, offset: usize) -> usize {
        let Some(length) = memchr::memchr2(b'\n', b'\r', &self.bytes[offset..]) else {
            return self.bytes.len();
        };
        offset + length + 1 + usize::from(self.bytes[offset + length..].starts_with(b"\r\n"))
    }

    /// `range` widened to whole lines if nothing else stands on them, so that deleting it leaves no gap.
    pub fn whole_lines(&self, range: Range<usize>) -> Range<usize> {
        let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
        let start = range.start - self.bytes[..range.start].iter().rev().take_while(is_blank).count();
        let end = range.end + self.bytes[range.end..].iter().take_while(is_blank).count();
        let opens_line = matches!(&self.bytes[..start], [] | [.., b'\n' | b'\r'] | BOM);
        let ends_line = matches!(self.bytes.get(end), None | Some(b'\n' | b'\r'));
        if opens_line && ends_line { start..self.next_line(end) } else { range }
    }
}

#[inline]
fn hash(word: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(word);
    hasher.finish()
}

/// Pairs the brackets of `run`, with `open` open at its start, and returns what is open at its end.
fn link_run(tokens: &mut [Token], run: Tokens, mut open: usize) -> usize {
    /// How many unclosed parentheses a closing brace forgives.
    const RECOVERY: usize = 16;
    for at in run {
        tokens[at].enclosing = open as u32;
        let opener = match tokens[at].punct {
            b'(' | b'[' | b'{' => {
                open = at;
                continue;
            }
            b')' => b'(',
            b']' => b'[',
            b'}' => b'{',
            _ => continue,
        };
        let outward = std::iter::successors(Some(open), |open| Some(tokens[*open].enclosing as usize));
        let reach = if opener == b'{' { RECOVERY } else { 1 };
        if let Some(partner) = outward.take(reach).find(|open| tokens[*open].punct == opener) {
            open = tokens[partner].enclosing as usize;
            tokens[partner].link = at as u32;
            (tokens[at].link, tokens[at].enclosing) = (partner as u32, open as u32);
        }
    }
    open
}
