//! What other files need to know of one file.

use std::sync::Arc;

use hipify_mapping::Entry;

use super::interface::{self, Interface};
use super::{ApiWord, Key, Reading, Signs, runtime, signs};
use crate::FileKind;
use crate::preprocessor::FileSyntax;
use crate::support::Pieces;

/// The macros that a build file defines for the compiler.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Defines {
    pub possible: Vec<String>,
    /// Those of them that no condition stands around.
    pub certain: Vec<String>,
}

/// Free of positions and of the bodies of functions, so that most edits leave it as it is.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct SourceFacts {
    pub kind: Option<FileKind>,
    pub summary: Summary,
    pub(super) interface: Arc<Interface>,
    /// Sorted.
    pub(super) keys: Box<[Key]>,
    pub(super) api_keys: Box<[Key]>,
    /// The names in the tables that it uses, sorted.
    pub used: Vec<&'static Entry>,
    /// The functions of cuBLAS that it calls by hipBLAS's names.
    pub(super) used_in_hip_spelling: Vec<&'static Entry>,
    /// What it holds, if it is the support header.
    pub support: Option<Pieces>,
}

/// The part of a file's facts that its own analysis needs too.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Summary {
    /// Those that an AMD build may read, in order.
    pub includes: Vec<IncludeFact>,
    pub signs: Signs,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct IncludeFact {
    pub path: Box<str>,
    pub quoted: bool,
    /// Every AMD build reads it.
    pub(super) is_certain: bool,
    pub(super) is_conditional: bool,
    /// It stands inside brackets, such as those of `extern "C"`.
    pub(super) is_bracketed: bool,
    /// The file does not use the runtime above it.
    pub(super) precedes_runtime_use: bool,
    /// Its `#if` branch holds the first use of the runtime too.
    pub(super) shares_branch_with_use: bool,
}

impl Summary {
    pub(super) fn of(syntax: &FileSyntax, api_words: &[ApiWord], kind: FileKind) -> Self {
        let conditionals = &syntax.conditionals;
        // A macro needs nothing until it is expanded, but a condition is read where it stands.
        let first_code = syntax.start(syntax.code().start);
        let first_use = runtime::first_use(syntax, api_words);
        let needed_at = first_use
            .map(|at| syntax.start(at).max(if syntax.is_compiled_text(at) { first_code } else { 0 }));
        let includes = syntax.active_includes().map(|include| {
            let offset = include.range.start;
            let branch = conditionals.branch_at(offset).map(|branch| &conditionals[branch].bytes);
            IncludeFact {
                quoted: include.quoted,
                is_certain: conditionals.is_certain(offset),
                is_conditional: conditionals.is_conditional(offset),
                is_bracketed: include.directive.enclosing.is_some(),
                precedes_runtime_use: needed_at.is_none_or(|needed_at| offset < needed_at),
                shares_branch_with_use: branch
                    .zip(needed_at)
                    .is_some_and(|(branch, at)| branch.contains(&at)),
                path: include.path.into(),
            }
        });
        let mut signs = signs::of(syntax, api_words, kind);
        signs.set(Signs::USES_RUNTIME, first_use.is_some());
        Self { includes: includes.collect(), signs }
    }
}

impl SourceFacts {
    pub fn of_support_header(pieces: Option<Pieces>) -> Self {
        Self { support: pieces, ..Self::default() }
    }

    pub fn of(reading: &Reading, kind: FileKind) -> Self {
        let Reading { syntax, api_words, summary } = reading;
        let (interface, mut keys) = interface::extract(syntax, kind);
        keys.extend(summary.signs.iter().map(Key::sign));
        keys.extend(summary.includes.iter().map(|include| Key::included(&include.path)));
        keys.sort_unstable();
        keys.dedup();
        let api_keys = api_words.iter().map(|word| syntax.text(word.first));
        let api_keys = api_keys.flat_map(|word| [Key::declared(word), Key::mentioned(word)]);

        let is_used = |word: &&ApiWord| signs::plain_uses(syntax, word.first).next().is_some();
        let mut used: Vec<_> = api_words
            .iter()
            .filter(|word| word.entry.is_some())
            .filter(is_used)
            .flat_map(|word| word.entry)
            .collect();
        used.sort_unstable_by_key(|entry| entry.cuda);
        let hip_blas = api_words.iter().filter_map(|word| syntax.text(word.first).strip_prefix(b"hipblas"));
        Self {
            kind: Some(kind),
            summary: summary.clone(),
            interface: Arc::new(interface),
            api_keys: api_keys.filter(|key| keys.binary_search(key).is_ok()).collect(),
            keys: keys.into(),
            used,
            used_in_hip_spelling: hip_blas
                .filter_map(|rest| hipify_mapping::name(&[b"cublas", rest].concat()))
                .collect(),
            support: None,
        }
    }

    pub fn has(&self, key: Key) -> bool {
        self.keys.binary_search(&key).is_ok()
    }

    /// The file without its comments and the bodies of its functions. It is lexed on the first call.
    pub fn interface(&self) -> &FileSyntax<'static> {
        self.interface.syntax()
    }
}
