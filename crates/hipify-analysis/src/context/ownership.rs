//! Tells the project's own names from CUDA's that are spelled the same.

use std::rc::Rc;

use hipify_mapping::Entry;

use super::File;
use crate::project::{Exported, Form};
use crate::syntax::{Scope, Tokens};

/// All that declares one word, in this file and in the headers that it sees.
#[derive(Default)]
pub(super) struct Declarations {
    /// Sorted, and merged where they overlap.
    local: Vec<Tokens>,
    /// The classes and namespaces that have it as a member, sorted.
    scopes: Vec<Vec<u8>>,
    is_global: bool,
}

impl File<'_> {
    /// Whether the word at `token` is a member, or names something that the project declares.
    pub fn is_own(&self, token: usize) -> bool {
        self.first(self.text(token)).is_some_and(|first| self.is_own_word(first, token))
    }

    /// Whether the project declares this word anywhere, whether or not this file sees that.
    pub fn is_declared_anywhere(&self, first: usize) -> bool {
        let declarations = self.declarations(first);
        declarations.is_global
            || !declarations.local.is_empty()
            || !declarations.scopes.is_empty()
            || self.project.declares(self.text(first))
    }

    pub(super) fn is_own_word(&self, first: usize, token: usize) -> bool {
        let is_offset = self.punct(token - 1) == b','
            && self.callee_around(token).is_some_and(|callee| self.is(callee, "offsetof"));
        if self.is_member(token) || is_offset {
            return true;
        }
        let Declarations { scopes, is_global, .. } = &*self.declarations(first);
        if let Some(qualifier) = self.qualifier(token) {
            return !scopes.is_empty() && hipify_mapping::name(self.text(qualifier)).is_none();
        }
        *is_global || self.is_shadowed(first, token)
    }

    /// Whether a local or a member named like the word at `first` is in scope at `token`.
    pub fn is_shadowed(&self, first: usize, token: usize) -> bool {
        let Declarations { local, scopes, .. } = &*self.declarations(first);
        let is_local = || {
            local
                .get(local.partition_point(|scope| scope.end <= token))
                .is_some_and(|scope| scope.start <= token)
        };
        let is_member = || !scopes.is_empty() && self.sees_members_of(scopes, token);
        !self.is(token - 1, "::") && (is_local() || is_member())
    }

    fn declarations(&self, first: usize) -> Rc<Declarations> {
        if let Some(known) = self.declarations.borrow().get(&first) {
            return known.clone();
        }
        let name = self.text(first);
        let mut declarations = Declarations::default();
        let mut exports = Vec::new();
        for declaration in
            self.occurrences(first).filter(|at| self.is_seen(*at)).filter_map(|at| self.declaration(at))
        {
            match (&declaration.scope, declarations.local.last_mut()) {
                (Scope::Local(scope), Some(last)) if scope.start < last.end => {
                    last.end = last.end.max(scope.end)
                }
                (Scope::Local(scope), _) => declarations.local.push(scope.clone()),
                _ => exports.extend(Exported::with_heirs(self, &self.chains, declaration)),
            }
        }
        for export in exports.iter().chain(self.visible().flat_map(|facts| facts.exports_of(name))) {
            match &export.scope {
                Scope::Member(scope) => declarations.scopes.push(scope.clone()),
                _ => declarations.is_global |= self.hides_cuda(export, hipify_mapping::name(name)),
            }
        }
        declarations.scopes.sort_unstable();
        self.declarations.borrow_mut().entry(first).or_insert(Rc::new(declarations)).clone()
    }

    /// Whether a global declaration takes the name away from CUDA.
    ///
    /// An overload, an interposing macro and a stub for builds without CUDA do not: their uses are mixed
    /// with CUDA's own, and renaming them all alike keeps the program as it was.
    fn hides_cuda(&self, export: &Exported, entry: Option<&Entry>) -> bool {
        let renamed = entry.filter(|entry| entry.hip.is_some_and(|hip| hip != entry.cuda));
        match (export.form, renamed) {
            (Form::Shim | Form::ForAmd, _) => true,
            (Form::StandIn, _) => {
                entry.is_none() && crate::support::Pieces::providing(&export.name).is_none()
            }
            (_, None) => true,
            (_, Some(_)) if export.is_conditional => false,
            (Form::Callable, Some(entry)) => !self.sees_library(entry.library),
            (Form::Other, Some(_)) => true,
        }
    }
}
