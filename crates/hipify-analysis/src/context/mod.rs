//! All that a rule may touch: the [`File`] that it reads and the [`Report`] that it writes.

mod ownership;
mod report;
mod usage;

use std::cell::{OnceCell, RefCell};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use hipify_mapping::Library;
pub(crate) use report::Report;
use rustc_hash::FxHashMap;

use crate::preprocessor::Chains;
use crate::project::{Alias, SourceFacts, hash, is_shim_line};
use crate::reading::{CudaWord, Reading};
use crate::syntax::Source;
use crate::{FileKind, Input, Mode, Project, Settings};

/// One source file in its project. It dereferences to its tokens.
pub(crate) struct File<'a> {
    source: Source<'a>,
    pub chains: Chains,
    pub path: &'a Path,
    pub file_kind: FileKind,
    pub settings: &'a Settings,
    pub project: &'a Project,
    /// The words that are, or look like, CUDA's, in the order of their first occurrences.
    pub cuda_words: Vec<CudaWord>,
    /// Taken from the text, since the project's facts of an open file may be older.
    own_includes: SourceFacts,
    /// The project's files whose declarations this one sees.
    headers: Vec<usize>,
    /// Also what its includers see.
    surroundings: OnceCell<Vec<usize>>,
    shim: OnceCell<Option<PathBuf>>,
    declarations: RefCell<FxHashMap<usize, Rc<ownership::Declarations>>>,
}

impl<'a> Deref for File<'a> {
    type Target = Source<'a>;

    fn deref(&self) -> &Source<'a> {
        &self.source
    }
}

impl<'a> File<'a> {
    pub fn new(reading: Reading<'a>, input: &Input<'a>) -> Self {
        let Input { path, kind, settings, project } = *input;
        let Reading { source, chains, cuda_words } = reading;
        let own_includes = SourceFacts::of_includes(&source, &chains);
        let index = project.index_of(path);
        let included = own_includes
            .includes
            .iter()
            .filter_map(|(include, quoted)| project.resolve(path, include, *quoted));
        let mut headers = project.with_includes(included);
        headers.extend(
            index
                .filter(|_| !matches!(kind, FileKind::Cpp | FileKind::C))
                .map_or(&[][..], |index| project.inherited_by(index)),
        );
        headers.retain(|header| Some(*header) != index);
        Self {
            source,
            chains,
            path,
            file_kind: kind,
            settings,
            project,
            cuda_words,
            own_includes,
            headers,
            surroundings: OnceCell::new(),
            shim: OnceCell::new(),
            declarations: RefCell::default(),
        }
    }

    /// Where `name` is used as CUDA's or HIP's: not as a member, as a name of the project's own, in a
    /// directive's prose, beside `##`, or in code that only NVIDIA builds see.
    pub fn uses(&self, name: &str) -> impl Iterator<Item = usize> + use<'_, 'a> {
        self.uses_from(self.first(name.as_bytes()).unwrap_or(0))
    }

    /// [`Self::uses`] of the word whose first occurrence is `first`.
    pub fn uses_from(&self, first: usize) -> impl Iterator<Item = usize> + use<'_, 'a> {
        self.occurrences(first)
            .filter(move |at| self.is_seen(*at) && !self.is_pasted(*at) && !self.is_own_word(first, *at))
    }

    /// The uses of a CUDA name and of its HIP counterpart, for findings that must outlast the conversion.
    pub fn uses_in_either_spelling(&self, cuda: &str) -> impl Iterator<Item = usize> + use<'_, 'a> {
        let hip =
            hipify_mapping::name(cuda.as_bytes()).and_then(|entry| entry.hip).filter(|hip| *hip != cuda);
        self.uses(cuda).chain(self.uses(hip.unwrap_or_default()))
    }

    /// Whether the word at `token` is this CUDA name or its HIP counterpart.
    pub fn is_either_spelling(&self, token: usize, cuda: &str) -> bool {
        self.is(token, cuda)
            || hipify_mapping::name(cuda.as_bytes()).is_some_and(|entry| entry.hip == Some(self.word(token)))
    }

    /// Whether an AMD build may read `token` as more than prose.
    pub fn is_seen(&self, token: usize) -> bool {
        use crate::syntax::DirectiveKind::{Define, Elif, If, Undef};
        !self.chains.is_nvidia_only(self.start(token))
            && self
                .directive_of(token)
                .is_none_or(|directive| matches!(directive.kind, Define | Undef | If | Elif))
    }

    pub fn is_pasted(&self, token: usize) -> bool {
        self.in_directive(token)
            && (self.is(token + 1, "##") || self.is(token - 1, "##") && self.punct(token - 2) != b',')
    }

    /// The string literals that an AMD build sees.
    pub fn strings(&self) -> impl Iterator<Item = usize> {
        self.string_literals.iter().copied().filter(|at| self.is_seen(*at))
    }

    /// This file's includes, then the project's files that it sees.
    pub fn visible(&self) -> impl Iterator<Item = &SourceFacts> {
        std::iter::once(&self.own_includes)
            .chain(self.headers.iter().map(|header| self.project.source(*header)))
    }

    pub fn aliases(&self) -> impl Iterator<Item = &Alias> {
        self.visible().flat_map(|facts| &facts.aliases)
    }

    /// The word at `token`, or the type of CUDA's that the project has given this name.
    pub fn behind_alias(&self, token: usize) -> &str {
        let word = self.word(token);
        self.visible().find_map(|facts| facts.alias(word)).map_or(word, |alias| &alias.target)
    }

    /// Whether the word at `token` names this CUDA type, in either spelling or through an alias.
    pub fn names_type(&self, token: usize, cuda: &str) -> bool {
        let name = self.behind_alias(token);
        name == cuda || hipify_mapping::name(cuda.as_bytes()).is_some_and(|entry| entry.hip == Some(name))
    }

    /// Whether CUDA's header of `library` is included, here or through the project's headers.
    pub fn sees_library(&self, library: Library) -> bool {
        self.visible().any(|facts| facts.libraries.contains(library))
            || matches!(library, Library::Runtime | Library::Device) && self.is_gpu_code()
    }

    /// Whether such a header is included, here or through the project's headers.
    pub fn sees_include(&self, matches: impl Fn(&str) -> bool) -> bool {
        self.visible().flat_map(|facts| &facts.includes).any(|(path, _)| matches(path))
    }

    /// Whether nvcc or hipcc compiles this file, rather than a host compiler alone.
    pub fn is_gpu_code(&self) -> bool {
        matches!(self.file_kind, FileKind::Cuda | FileKind::Hip)
            || self.mentions("__global__")
            || self.mentions("__device__")
            || self
                .project
                .index_of(self.path)
                .is_some_and(|index| self.project.is_reached_by_gpu_compiler(index))
    }

    /// Whether it includes a header of the project's that is not among its files.
    pub fn has_unknown_headers(&self) -> bool {
        self.own_includes.includes.iter().any(|(path, quoted)| {
            *quoted
                && hipify_mapping::include(path).is_none()
                && !path.starts_with("hip")
                && self.project.resolve(self.path, path, true).is_none()
        })
    }

    /// Whether another file of the same compilation, or the build, may define this macro.
    pub fn is_defined_elsewhere(&self, name: &[u8]) -> bool {
        self.project.build_defines(name) || self.is_defined_in_other_source(name)
    }

    pub fn is_defined_in_other_source(&self, name: &[u8]) -> bool {
        let index = self.project.index_of(self.path);
        let surroundings = self.surroundings.get_or_init(|| {
            let includers = index.map(|index| self.project.with_includers(index)).unwrap_or_default();
            self.project.with_includes(includers.into_iter().chain(self.headers.iter().copied()))
        });
        let wanted = hash(name);
        let mut others = surroundings.iter().filter(|other| Some(**other) != index);
        others.any(|other| self.project.source(*other).macros.binary_search(&wanted).is_ok())
    }

    /// The file whose `#define cudaX hipX` lines map this one's names.
    pub fn shim(&self) -> Option<&Path> {
        let shim = self.shim.get_or_init(|| {
            let header = self.headers.iter().find(|header| self.project.source(**header).is_shim());
            let is_shim = self.macros().filter(|definition| is_shim_line(self, definition)).nth(2).is_some();
            if is_shim {
                Some(self.path.into())
            } else {
                header.map(|header| self.project.path(*header).into())
            }
        });
        shim.as_deref()
    }

    /// Whether NVIDIA builds share this file, so that only edits which suit both vendors are right.
    pub fn keeps_cuda_spelling(&self) -> bool {
        self.settings.mode == Mode::Header || self.shim().is_some()
    }

    /// Whether a named GPU starts with one of these, as `gfx942` does with `gfx94`.
    pub fn targets(&self, prefixes: &[&str]) -> bool {
        self.settings.archs.iter().any(|arch| prefixes.iter().any(|prefix| arch.starts_with(prefix)))
    }

    pub fn line_end(&self) -> &'static str {
        crate::line_end(self.bytes)
    }
}
