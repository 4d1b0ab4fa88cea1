//! Reads a Makefile line by line, so that no parse error can hide a flag.

use super::words::{self, Call};
use crate::build_files::text::Word;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind<'a> {
    Assignment(&'a str),
    /// One command of a recipe, below this rule line.
    Command(Word<'a>),
    Condition,

    /// Any other line, such as one that only calls functions.
    Expression,
}

pub(super) struct Statement<'a> {
    pub kind: Kind<'a>,
    /// Of an assignment, those of its value.
    pub words: Vec<Word<'a>>,
    pub calls: Vec<Call<'a>>,
    pub is_conditional: bool,
}

#[derive(Default)]
struct Reader<'a> {
    statements: Vec<Statement<'a>>,
    /// The rule whose recipe may follow.
    rule: Option<Word<'a>>,
    /// The variable of the `define` that we are in.
    definition: Option<&'a str>,
    open_conditions: usize,
}

pub(super) fn read(text: &str) -> Vec<Statement<'_>> {
    let mut reader = Reader::default();
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
        let line = text[start..end].trim_end_matches('\r');
        if !line.ends_with('\\') || end == text.len() {
            reader.line(Word { start, text: line });
            start = end + 1;
        }
    }
    reader.statements
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: Word<'a>) {
        if let Some(rule) = self.rule.filter(|_| line.text.starts_with('\t')) {
            return self.recipe(rule, line);
        }
        let line = line.part(0..words::find_outside_references(line.text, b"#").unwrap_or(line.text.len()));
        let mut names = line.text.split([' ', '\t', '(', '\x0c']).filter(|name| !name.is_empty());
        match names.next() {
            None => {}
            Some("endif") => self.open_conditions = self.open_conditions.saturating_sub(1),
            Some(keyword @ ("ifeq" | "ifneq" | "ifdef" | "ifndef" | "else")) => {
                self.push(Kind::Condition, words::split(line));
                self.open_conditions += usize::from(keyword != "else");
            }

            Some("define") => (self.definition, self.rule) = (names.next(), None),
            Some("endef") => (self.definition, self.rule) = (None, None),
            Some(_) => self.assignment_or_rule(line),
        }
    }

    fn assignment_or_rule(&mut self, line: Word<'a>) {
        let head = line.part(0..words::find_outside_references(line.text, b";").unwrap_or(line.text.len()));
        let assignment = words::find_outside_references(head.text, b"=").and_then(|equals| {
            let mut names =
                head.text[..equals].trim_end_matches([':', '+', '?', '!']).split_ascii_whitespace();
            let name = names.next_back()?.rsplit(':').next()?;
            // In a `define`, a command with `-arch=sm_70` looks like an assignment too.
            (!name.starts_with('-') && !name.contains(',')).then_some((name, equals))
        });
        if let Some((name, equals)) = assignment {
            self.rule = None;
            self.push(Kind::Assignment(name), words::split(line.from(equals + 1)));
        } else if words::find_outside_references(head.text, b":").is_some() {
            self.rule = Some(head);
            self.recipe(head, line.from(head.text.len()));
        } else if self.definition.is_some() {
            self.recipe(line.part(0..0), line);
        } else {
            self.push(Kind::Expression, words::split(line));
        }
    }

    fn recipe(&mut self, rule: Word<'a>, line: Word<'a>) {
        let prefix = line.text.len() - line.text.trim_start_matches(['\t', ' ', '@', '-', '+']).len();
        let mut words = words::split(line.from(prefix));
        words.truncate(words.iter().position(|word| word.text.starts_with('#')).unwrap_or(words.len()));
        for command in words.split(|word| words::is_operator(word.text.as_bytes()[0])) {
            let is_message = command.iter().take(2).any(|word| matches!(word.text, "echo" | "printf"));
            if !command.is_empty() && !is_message {
                self.push(Kind::Command(rule), command.to_vec());
            }
        }
    }

    fn push(&mut self, kind: Kind<'a>, words: Vec<Word<'a>>) {
        let (calls, is_conditional) = (words::calls(&words), self.open_conditions > 0);
        self.statements.push(Statement { kind, words, calls, is_conditional });
    }
}

impl<'a> Statement<'a> {
    /// Its own words, then those of the calls in it.
    pub fn all_words(&self) -> impl Iterator<Item = Word<'a>> {
        self.words.iter().copied().chain(self.calls.iter().flat_map(Call::lists).flatten())
    }

    /// What `$^` stands for in this command.
    pub fn prerequisites(&self) -> Vec<&'a str> {
        let Kind::Command(rule) = self.kind else { return Vec::new() };
        let line = rule.text.trim();
        // The suffix rule `.c.o:` makes its targets from `.c` files.
        if let Some((source, _)) = line.strip_suffix(':').and_then(|suffixes| suffixes.rsplit_once('.')) {
            return Vec::from_iter(source.starts_with('.').then_some(source));
        }
        // They follow the last colon: a static pattern rule has two. Those after `|` only set an order.
        let mut list = line;
        while let Some(colon) = words::find_outside_references(list, b":") {
            list = &list[colon + 1..];
        }
        let words = words::split(Word { start: 0, text: list });
        words.iter().map(|word| word.text).take_while(|word| *word != "|").collect()
    }
}
