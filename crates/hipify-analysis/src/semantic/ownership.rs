//! Tells the project's own names from CUDA's that are spelled the same.

use super::{ApiWord, Binding, Declaration, Model, Token};
use crate::index::{Key, is_shim_line};
use crate::preprocessor::Vendor;
use crate::support::Pieces;

impl Model<'_> {
    /// Where `name` means the global name of CUDA's or HIP's: not a member, a name of the project's or of another
    /// library, a part that `##` joins, or anything in an inactive region.
    pub fn uses(&self, name: &str) -> impl Iterator<Item = Token<'_>> + use<'_> {
        let first = self.all_occurrences(name).next();
        first.into_iter().flat_map(|first| ApiWord { first, entry: None }.uses())
    }

    /// The uses of a CUDA name and of its HIP counterpart, for findings that must outlast the conversion.
    pub fn uses_in_either_spelling(&self, cuda: &str) -> impl Iterator<Item = Token<'_>> + use<'_> {
        self.uses(cuda).chain(self.uses(other_spelling(cuda).unwrap_or_default()))
    }

    /// Whether any file of the project declares a word that looks like CUDA's, whether or not this file sees that.
    pub fn is_declared_anywhere(&self, name: &str) -> bool {
        self.index.has_api_key(Key::declared(name.as_bytes())) || self.may_declare(name)
    }
}

/// The HIP name of a CUDA name, if that is another.
pub(super) fn other_spelling(cuda: &str) -> Option<&'static str> {
    hipify_mapping::name(cuda.as_bytes())?.hip.filter(|hip| *hip != cuda)
}

impl<'m> ApiWord<'m> {
    /// See [`Model::uses`].
    pub fn uses(self) -> impl Iterator<Item = Token<'m>> + use<'m> {
        let (model, name) = (self.first.origin.model, self.first.spelling());
        // The index knows at once whether any file declares a name of the tables, which few do.
        let may_be_declared = match self.entry {
            Some(_) => {
                model.index.has_api_key(Key::declared(name)) || self.first.may_be_declared_in_own_file()
            }
            None => model.may_declare(self.first.text()),
        };
        self.first.later_occurrences().filter(move |token| {
            let is_plain = !may_be_declared && !token.previous().is("::");
            token.is_active() && !token.is_pasted() && !token.names_member() && (is_plain || token.is_api())
        })
    }
}

impl Token<'_> {
    fn may_be_declared_in_own_file(self) -> bool {
        self.later_occurrences().any(|word| word.origin.syntax.role(word.index).is_some())
    }

    /// Whether the word is this CUDA name or its HIP counterpart.
    pub fn is_either_spelling(self, cuda: &str) -> bool {
        self.is(cuda) || other_spelling(cuda).is_some_and(|hip| self.is(hip))
    }

    /// Whether the word means a global name that the project has not taken for itself.
    pub fn is_api(self) -> bool {
        let is_api_scope = |scope: &str| {
            scope.is_empty()
                || hipify_mapping::name(scope.as_bytes()).is_some() && !scope.contains("::")
                || scope.starts_with("hip") && !scope.starts_with("hipify")
        };
        !self.names_member()
            && match self.binding() {
                Binding::External(scope) => is_api_scope(&scope),
                Binding::Project(declarations) => !declarations.into_iter().any(Declaration::hides_api),
                Binding::Unknown => false,
            }
    }

    /// `x.name`, or the `name` of `offsetof(T, name)`.
    fn names_member(self) -> bool {
        self.is_member()
            || self.previous().is(",") && self.enclosing_callee().is_some_and(|callee| callee.is("offsetof"))
    }
}

impl Declaration<'_> {
    /// Whether it takes its name away from CUDA.
    ///
    /// An overload, an interposing macro and a stub for builds without CUDA do not: their uses are mixed with CUDA's
    /// own, and renaming them all alike keeps the program as it was.
    pub fn hides_api(self) -> bool {
        let name = self.name;
        let entry = hipify_mapping::name(name.spelling());
        if !self.is_global() {
            return !self.is_doubtful();
        }
        if self.is_shim_line() {
            return true;
        }
        if self.is_fallback() {
            return entry.is_none() && Pieces::providing(name.spelling()).is_none();
        }
        match entry.filter(|entry| entry.hip.is_some_and(|hip| hip != entry.cuda)) {
            _ if self.is_for_amd() => true,
            None => true,
            Some(_) if name.is_conditional() => false,
            Some(entry) if self.is_macro() || self.is_function() => {
                !name.origin.model.sees_library(entry.library)
            }
            Some(_) => true,
        }
    }

    /// `#define cudaMalloc hipMalloc`
    pub fn is_shim_line(self) -> bool {
        let syntax = self.name.origin.syntax;
        syntax
            .macro_around(self.name.index)
            .is_some_and(|definition| self.is_macro() && is_shim_line(syntax, &definition))
    }

    /// It stands in a branch that was written for AMD, whatever the version of CUDA.
    pub fn is_for_amd(self) -> bool {
        self.name.vendor() == Vendor::Amd && !self.is_fallback()
    }

    /// It supplies what an old CUDA or GPU lacks, or repeats CUDA's own `typedef struct CUstream_st* cudaStream_t`
    /// in either spelling.
    pub fn is_fallback(self) -> bool {
        let tag = self.name.previous().previous();
        let is_opaque_typedef = tag.struct_keyword().is_some_and(|keyword| keyword.previous().is("typedef"))
            && (hipify_mapping::name(tag.spelling()).is_some()
                || hipify_mapping::source_of(tag.text()).is_some());
        is_opaque_typedef || self.name.branch().is_some_and(|branch| branch.is_versioned())
    }
}
