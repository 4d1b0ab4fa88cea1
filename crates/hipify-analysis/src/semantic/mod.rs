//! The semantic model: what a word refers to, the type of an expression, what a macro expands to, and where code runs.
//!
//! Nothing is worked out until it is asked for. What the model cannot know is `Unknown`: it instantiates no template,
//! resolves no overload, and reads no header outside the project.
//!
//! Positions of tokens end here. The layers above get handles, such as [`Token`] and [`Expr`], and bytes for their edits.

mod asm;
mod builtins;
mod conditionals;
mod constants;
mod control;
mod declaration;
mod declared_types;
mod expr;
mod expr_types;
mod functions;
mod includes;
mod launches;
mod lookup;
mod macros;
mod ownership;
mod search;
mod text;
mod token;
mod type_uses;
mod types;
mod usage;

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::path::Path;

pub(crate) use asm::{AsmOperand, AsmStatement};
pub(crate) use conditionals::{Branch, Conditional, Test};
pub(crate) use control::{CaseLabel, Control};
pub(crate) use declaration::Declaration;
use elsa::FrozenMap;
pub(crate) use expr::{Call, Cast, Element, Expr, ExprKind};
pub(crate) use functions::{Function, Parameter, Space};
use hipify_mapping::Entry;
pub(crate) use includes::Include;
pub(crate) use launches::Launch;
pub(crate) use lookup::Binding;
pub(crate) use macros::{MacroDefinition, PastedName};
pub(crate) use token::{Span, Token};
pub(crate) use types::Type;
pub(crate) use usage::Usage;

use crate::FileKind;
use crate::index::{FileId, FileSet, Index, Key, Reading, Signs, is_api_like};
use crate::preprocessor::FileSyntax;
use crate::syntax::{Fragment, KeptTrees, TooLong, Tree};

/// One source file in its project.
pub(crate) struct Model<'a> {
    /// Relative to the project's root.
    pub path: &'a Path,
    pub kind: FileKind,
    pub index: &'a Index,
    /// `None` for a file that the project does not list.
    pub id: Option<FileId>,
    reading: Reading<'a>,
    /// Taken from the text, since the project's facts of an open file may be older.
    included: FileSet,
    signs_below: Signs,
    trees: FrozenMap<(Option<FileId>, Fragment), Box<Option<Tree>>>,
    kept_trees: Option<RefCell<KeptTrees>>,
    first_unread: Cell<Option<usize>>,
    names: lookup::Names,
}

/// The model's own file, or the interface of one that it sees.
#[derive(Clone, Copy)]
struct Origin<'m> {
    model: &'m Model<'m>,
    syntax: &'m FileSyntax<'m>,
    /// `None` for the model's own file.
    header: Option<FileId>,
}

/// A word of the file that is, or looks like, CUDA's or HIP's.
#[derive(Clone, Copy)]
pub(crate) struct ApiWord<'m> {
    pub first: Token<'m>,
    pub entry: Option<&'static Entry>,
}

impl<'a> Model<'a> {
    /// An open buffer lends its trees, and takes them back with [`Self::into_kept_trees`].
    pub fn new(
        reading: Reading<'a>,
        path: &'a Path,
        kind: FileKind,
        index: &'a Index,
        kept: Option<KeptTrees>,
    ) -> Self {
        let includes = reading.summary.includes.iter();
        let headers: Vec<_> =
            includes.filter_map(|include| index.resolve(path, &include.path, include.quoted)).collect();
        Self {
            path,
            kind,
            index,
            id: index.id_of(path),
            signs_below: headers.iter().map(|header| index.signs_below(*header)).collect(),
            included: index.with_includes(headers),
            reading,
            trees: FrozenMap::new(),
            kept_trees: kept.map(RefCell::new),
            first_unread: Cell::new(None),
            names: lookup::Names::default(),
        }
    }

    pub fn into_kept_trees(self) -> Option<KeptTrees> {
        self.kept_trees.map(RefCell::into_inner)
    }

    /// The first place where a limit on parsing kept the model from answering.
    pub fn first_unread(&self) -> Option<Range<usize>> {
        self.first_unread.get().map(|token| self.reading.syntax.range(token))
    }

    /// In the order of their first occurrences.
    pub fn api_words(&self) -> impl Iterator<Item = ApiWord<'_>> {
        self.reading
            .api_words
            .iter()
            .map(|word| ApiWord { first: self.own().token(word.first), entry: word.entry })
    }

    fn own(&self) -> Origin<'_> {
        Origin { model: self, syntax: &self.reading.syntax, header: None }
    }

    fn origin(&self, header: Option<FileId>) -> Origin<'_> {
        header.map_or(self.own(), |file| Origin {
            model: self,
            syntax: self.index.source(file).interface(),
            header,
        })
    }

    /// The other files that have `key` and whose declarations this one sees.
    fn files_with(&self, key: Key) -> Vec<FileId> {
        self.some_files_with(key, usize::MAX)
    }

    fn some_files_with(&self, key: Key, most: usize) -> Vec<FileId> {
        let mut files = self.index.some_files_with(&self.included, key, most);
        files.retain(|file| Some(*file) != self.id);
        match self.id {
            Some(id) if files.is_empty() && !matches!(self.kind, FileKind::Cpp | FileKind::C) => {
                self.index.inherited_files_with(id, key, most)
            }
            _ => files,
        }
    }

    /// This file, then the others that it sees and that have the key of `word`.
    fn origins_with(&self, word: &[u8], key: fn(&[u8]) -> Key) -> impl Iterator<Item = Origin<'_>> + use<'_> {
        // Most questions are about CUDA's names, which few projects declare.
        let may_have = self.index.has_api_key(key(word)) || !is_api_like(word);
        let headers = if may_have { self.files_with(key(word)) } else { Vec::new() };
        std::iter::once(self.own()).chain(headers.into_iter().map(|header| self.origin(Some(header))))
    }

    /// Those among this file and the others that it sees that have `sign`.
    fn origins_with_sign(&self, sign: Signs) -> impl Iterator<Item = Origin<'_>> + use<'_> {
        let may_have = (self.signs_below | self.signs_around()).contains(sign);
        let headers = if may_have { self.files_with(Key::sign(sign)) } else { Vec::new() };
        let own = self.own_signs().contains(sign).then(|| self.own());
        own.into_iter().chain(headers.into_iter().map(|header| self.origin(Some(header))))
    }
}

impl<'m> Origin<'m> {
    /// `None` if the fragment has a syntax error or is too long.
    fn tree(self, fragment: Fragment) -> Option<&'m Tree> {
        let key = (self.header, fragment);
        if let Some(known) = self.model.trees.get(&key) {
            return known.as_ref();
        }
        let mut kept =
            self.model.kept_trees.as_ref().filter(|_| self.header.is_none()).map(RefCell::borrow_mut);
        let tree = self.syntax.parse(&key.1, kept.as_deref_mut()).unwrap_or_else(|TooLong| {
            self.note_unread(key.1.tokens.start);
            None
        });
        self.model.trees.insert(key, Box::new(tree)).as_ref()
    }

    fn fragment_around(self, token: usize) -> Option<Fragment> {
        let fragment = self.syntax.fragment_around(token);
        if fragment.is_none() {
            self.note_unread(token);
        }
        fragment
    }

    fn note_unread(self, token: usize) {
        if self.header.is_none() {
            self.model.first_unread.update(|first| Some(first.map_or(token, |first| first.min(token))));
        }
    }
}
