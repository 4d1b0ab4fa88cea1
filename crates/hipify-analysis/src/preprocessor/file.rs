//! All that is read from a source's text alone.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::Vendor;
use super::conditionals::Conditionals;
use crate::FileKind;
use crate::syntax::{Declarators, DirectiveKind, Include, Source};

/// A file's tokens, to which it dereferences, with its conditionals. Threads share those of headers.
pub(crate) struct FileSyntax<'a> {
    source: Source<'a>,
    pub conditionals: Conditionals,
    /// By a word's first occurrence.
    declarators: Mutex<FxHashMap<usize, Arc<Declarators>>>,
}

impl<'a> Deref for FileSyntax<'a> {
    type Target = Source<'a>;

    fn deref(&self) -> &Source<'a> {
        &self.source
    }
}

impl<'a> FileSyntax<'a> {
    pub fn new(text: Cow<'a, [u8]>, kind: FileKind) -> Self {
        let source = Source::new(text, crate::support::inline_block_end);
        Self { conditionals: Conditionals::new(&source, kind), source, declarators: Mutex::default() }
    }

    /// Hands the tokens to another borrow of the same text, or to none while they wait.
    pub fn with_bytes(self, bytes: &[u8]) -> FileSyntax<'_> {
        let Self { source, conditionals, declarators } = self;
        FileSyntax { source: source.with_bytes(bytes), conditionals, declarators }
    }

    /// `first` is the word's first occurrence.
    pub fn declarators(&self, first: usize) -> Arc<Declarators> {
        let mut known = self.declarators.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(known.entry(first).or_insert_with(|| Arc::new(self.find_declarators(first))))
    }

    /// Whether an AMD build may read `token` as more than a directive's prose.
    pub fn is_active(&self, token: usize) -> bool {
        use DirectiveKind::{Define, Elif, If, Undef};
        !self.conditionals.is_inactive(self.start(token))
            && self
                .directive_of(token)
                .is_none_or(|directive| matches!(directive.kind, Define | Undef | If | Elif))
    }

    /// The includes that an AMD build may read.
    pub fn active_includes(&self) -> impl Iterator<Item = Include<'_>> {
        self.includes().filter(|include| self.conditionals.vendor_at(include.range.start) != Vendor::Nvidia)
    }
}
