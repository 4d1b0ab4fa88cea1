//! What a file declares for those that include it.
//!
//! That is kept as text, which is small, and lexed only when another file asks about a word that it has.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::OnceLock;

use super::Signs;
use crate::FileKind;
use crate::preprocessor::FileSyntax;
use crate::syntax::Role;

/// The hash of something that a file has, by which the index finds the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(u32);

impl Key {
    /// A name that is declared outside functions, or is a macro.
    pub fn declared(word: &[u8]) -> Self {
        Self::new(0, word)
    }

    /// A [`Self::declared`] name by the class that directly holds it. `class` is empty outside named classes.
    pub fn member(class: &[u8], word: &[u8]) -> Self {
        Self((rustc_hash::FxBuildHasher.hash_one((class, word)) as u32).wrapping_add(5))
    }

    /// A word that such a declaration or macro is written with.
    pub fn mentioned(word: &[u8]) -> Self {
        Self::new(1, word)
    }

    /// A macro that is defined for more than an editor.
    pub fn defined(word: &[u8]) -> Self {
        Self::new(2, word)
    }

    pub fn included(path: &str) -> Self {
        Self::new(3, path.as_bytes())
    }

    pub fn sign(sign: Signs) -> Self {
        Self::new(4, &sign.bits().to_le_bytes())
    }

    fn new(kind: u32, bytes: &[u8]) -> Self {
        Self((rustc_hash::FxBuildHasher.hash_one(bytes) as u32).wrapping_add(kind))
    }
}

#[derive(Default)]
pub(super) struct Interface {
    text: Box<[u8]>,
    kind: Option<FileKind>,
    syntax: OnceLock<FileSyntax<'static>>,
}

impl Interface {
    /// Without the blanks and empty lines that an edit of a comment adds.
    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.text.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
    }

    pub fn syntax(&self) -> &FileSyntax<'static> {
        self.syntax
            .get_or_init(|| FileSyntax::new(self.text.to_vec().into(), self.kind.unwrap_or(FileKind::Header)))
    }
}

impl PartialEq for Interface {
    fn eq(&self, other: &Self) -> bool {
        self.lines().eq(other.lines())
    }
}

impl std::fmt::Debug for Interface {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        String::from_utf8_lossy(&self.text).fmt(f)
    }
}

/// The interface of a file, and the keys of its words in no order.
pub(super) fn extract(syntax: &FileSyntax, kind: FileKind) -> (Interface, Vec<Key>) {
    let (mut keys, mut writer) = (Vec::new(), Writer { syntax, text: Vec::new(), copied: 0 });
    let mut at = syntax.code().start;
    while at < syntax.code().end {
        let holds_names = |open| syntax.container(open).is_some() || syntax.enum_keyword(open).is_some();
        match syntax.punct(at) {
            b'{' if let Some(close) = syntax.partner(at).filter(|_| !holds_names(at)) => {
                if syntax.is_long_list(at) || syntax.is_block(at) {
                    writer.leave_out(syntax.end(at)..syntax.start(close));
                }
                at = close;
            }
            // `(*name)` holds a declarator. Other parentheses hold parameters or values.
            b'(' if syntax.punct(at + 1) != b'*' => at = syntax.after(at) - 1,
            _ if syntax.is_identifier(at) => match syntax.role(at) {
                Some(Role::TemplateParameter) | None => keys.push(Key::mentioned(syntax.text(at))),
                Some(_) => {
                    let container = syntax.enclosing(at).and_then(|open| syntax.container(open));
                    let class = container.filter(|it| it.is_class).and_then(|class| class.name);
                    let class = class.map_or(&[][..], |class| syntax.text(class));
                    keys.extend([Key::declared(syntax.text(at)), Key::member(class, syntax.text(at))]);
                }
            },
            _ => {}
        }
        at += 1;
    }
    writer.copy_to(syntax.bytes.len());
    let conditionals = &syntax.conditionals;
    for definition in syntax.macros() {
        let (name, branch) =
            (syntax.text(definition.name), conditionals.branch_at(syntax.start(definition.name)));
        keys.extend([Key::declared(name), Key::member(b"", name)]);
        keys.extend(
            branch.is_none_or(|branch| !conditionals[branch].is_for_editors).then(|| Key::defined(name)),
        );
        keys.extend(
            definition.body.filter(|at| syntax.is_word(*at)).map(|at| Key::mentioned(syntax.text(at))),
        );
    }
    (Interface { text: writer.text.into(), kind: Some(kind), syntax: OnceLock::new() }, keys)
}

/// Copies a file without its comments.
struct Writer<'s> {
    syntax: &'s FileSyntax<'s>,
    text: Vec<u8>,
    copied: usize,
}

impl Writer<'_> {
    fn copy_to(&mut self, end: usize) {
        let comments = &self.syntax.comments;
        let later = &comments[comments.partition_point(|comment| comment.start < self.copied)..];
        for comment in later.iter().take_while(|comment| comment.start < end) {
            self.text.extend_from_slice(&self.syntax.bytes[self.copied..comment.start]);
            self.text.push(b' ');
            self.copied = comment.end;
        }
        self.text.extend_from_slice(&self.syntax.bytes[self.copied.min(end)..end]);
        self.copied = end;
    }

    /// Keeps only the directives of `bytes`, which reach further than a function does.
    fn leave_out(&mut self, bytes: Range<usize>) {
        self.copy_to(bytes.start);
        for directive in self.syntax.directives_in(bytes.clone()) {
            self.text.push(b'\n');
            self.copied = directive.bytes.start;
            self.copy_to(directive.bytes.end);
        }
        self.copied = bytes.end;
    }
}
