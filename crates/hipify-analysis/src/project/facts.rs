//! What other files need to know of one file.

use std::hash::BuildHasher;

use hipify_mapping::{Entry, IncludeTarget, Library};

use super::{Alias, aliases};
use crate::preprocessor::{Audience, Chains, is_for_editors};
use crate::reading::{CudaWord, Reading, is_tracked};
use crate::rules::includes::runtime_header;
use crate::support::{self, Pieces};
use crate::syntax::{Declaration, Macro, Scope, Source};
use crate::{FileKind, MAX_FILE_BYTES, Tokenized, build_files};

/// Small, so that a whole project's fit in memory, and free of positions, so that few edits change it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileFacts {
    pub(crate) build: build_files::BuildFacts,
    pub(crate) source: SourceFacts,
}

impl FileFacts {
    pub fn of(text: &[u8], kind: FileKind) -> Self {
        Self::with_tokens(text, kind).0
    }

    pub fn with_tokens(text: &[u8], kind: FileKind) -> (Self, Tokenized) {
        let (mut facts, mut tokenized) = (Self::default(), Tokenized::default());
        match kind {
            _ if text.len() > MAX_FILE_BYTES => {}
            _ if !kind.is_source() => facts.build = build_files::facts(text, kind),
            _ if support::is_generated(text) => facts.source.support = Pieces::in_header(text),
            _ => {
                let reading = Reading::new(text, kind);
                facts.source = SourceFacts::of(&reading, kind);
                tokenized = reading.set_aside();
            }
        }
        (facts, tokenized)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SourceFacts {
    /// The path of each include that an AMD build sees, and whether it is quoted.
    pub includes: Vec<(Box<str>, bool)>,
    pub libraries: Libraries,
    pub includes_runtime: bool,
    /// Whatever macros the build defines.
    pub includes_runtime_always: bool,
    /// It cannot be compiled unless the runtime header came first.
    pub uses_runtime: bool,
    /// It is compiled by nvcc or hipcc itself.
    pub is_gpu_source: bool,
    /// Sorted by name.
    pub aliases: Vec<Alias>,
    pub exports: Vec<Exported>,
    /// The names in the tables that it uses, sorted.
    pub used: Vec<&'static Entry>,
    /// Sorted hashes of its macros' names.
    pub macros: Vec<u64>,
    /// The names that it sets to a wave's 64 lanes for AMD builds.
    pub wave_widths: Vec<Box<[u8]>>,
    /// What it holds, if it is the support header.
    pub support: Option<Pieces>,
}

/// A CUDA-like name that is declared outside functions.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Exported {
    pub name: Box<[u8]>,
    pub scope: Scope,
    pub form: Form,
    pub is_conditional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// `#define cudaX hipX`.
    Shim,
    /// Anything else in an arm that was written for AMD.
    ForAmd,
    /// Stands in for what an old CUDA or GPU lacks, or repeats CUDA's own opaque typedef.
    StandIn,
    /// A function or a macro, which can live beside CUDA's own.
    Callable,
    Other,
}

impl Exported {
    /// A member is also one of the classes that this file derives from its own.
    pub fn with_heirs(source: &Source, chains: &Chains, declaration: Declaration) -> Vec<Self> {
        let mut exports = vec![Self::new(source, chains, declaration)];
        if let Scope::Member(class) = exports[0].scope.clone() {
            for heir in source.classes_derived_from(&class) {
                exports.push(Self { scope: Scope::Member(source.text(heir).to_vec()), ..exports[0].clone() });
            }
        }
        exports
    }

    fn new(source: &Source, chains: &Chains, declaration: Declaration) -> Self {
        let (name, offset) = (declaration.name, source.start(declaration.name));
        let definition = source.macro_around(name).filter(|definition| definition.name == name);
        let is_opaque_typedef = source.follows(name.wrapping_sub(4), &["typedef", "struct"])
            && hipify_mapping::name(source.text(name - 2)).is_some();
        let form = if definition.as_ref().is_some_and(|definition| is_shim_line(source, definition)) {
            Form::Shim
        } else if chains.arm_at(offset).is_some_and(|arm| chains.arms[arm].is_versioned) || is_opaque_typedef
        {
            Form::StandIn
        } else if chains.audience_at(offset) == Audience::Amd {
            Form::ForAmd
        } else if definition.is_some() || source.punct(name + 1) == b'(' {
            Form::Callable
        } else {
            Form::Other
        };
        let is_conditional = chains.is_conditional(offset);
        Self { name: source.text(name).into(), scope: declaration.scope, form, is_conditional }
    }
}

pub(crate) fn is_shim_line(source: &Source, definition: &Macro) -> bool {
    let is_hip = |at| {
        let word = source.word(at).trim_start_matches('_');
        ["hip", "HIP", "roc", "ROC", "miopen", "make_hip", "ihip"]
            .iter()
            .any(|prefix| word.starts_with(prefix))
    };
    let is_cuda = || {
        hipify_mapping::name(source.text(definition.name)).is_some_and(|entry| entry.hip != Some(entry.cuda))
    };
    !definition.body.is_empty() && is_hip(definition.body.start) && is_cuda()
}

pub(crate) fn hash(name: &[u8]) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(name)
}

impl SourceFacts {
    fn of(reading: &Reading, kind: FileKind) -> Self {
        let Reading { source, chains, cuda_words } = reading;
        let is_seen = |at: &usize| !chains.is_nvidia_only(source.start(*at));
        let mut facts = Self::of_includes(source, chains);
        for &CudaWord { first, entry } in cuda_words {
            if entry.is_some() && !is_tracked(source.text(first), entry) {
                continue;
            }
            let mut is_used = false;
            for at in source.occurrences(first).filter(is_seen) {
                let is_local = source.function_around(at).is_some_and(|function| function.name < at);
                let declaration = if is_local { None } else { source.declaration(at) };
                is_used |= declaration.is_none() && !source.is_member(at);
                let exported =
                    declaration.filter(|declaration| !matches!(declaration.scope, Scope::Local(_)));
                facts.exports.extend(
                    exported
                        .into_iter()
                        .flat_map(|declaration| Exported::with_heirs(source, chains, declaration)),
                );
            }
            facts.used.extend(entry.filter(|_| is_used));
        }
        facts.exports.sort_by(|a, b| a.name.cmp(&b.name));
        facts.exports.dedup();
        facts.used.sort_by_key(|entry| entry.cuda);
        let macros = source.macros().filter(|definition| !is_for_editors(source, chains, definition.name));
        facts.macros = macros.map(|definition| hash(source.text(definition.name))).collect();
        facts.macros.sort_unstable();
        facts.wave_widths = crate::rules::warp::wave_widths(source, chains)
            .into_iter()
            .map(|at| source.text(at).into())
            .collect();

        let first_use =
            runtime_header::first_uses(source, chains, facts.used.iter().copied(), |_| true).next();
        facts.uses_runtime = first_use.is_some();
        facts.is_gpu_source = matches!(kind, FileKind::Cuda | FileKind::Hip)
            || kind != FileKind::Header && source.mentions("__global__");
        facts
    }

    /// The facts that a file's includes and aliases alone give.
    pub fn of_includes(source: &Source, chains: &Chains) -> Self {
        let mut facts = Self { aliases: aliases::of(source).collect(), ..Self::default() };
        facts.aliases.sort_by(|a, b| a.name.cmp(&b.name));
        for include in source.includes().filter(|include| !chains.is_nvidia_only(include.range.start)) {
            let mapping = hipify_mapping::include(&include.path);
            let library = mapping.as_ref().and_then(|mapping| mapping.library);
            facts.libraries.add(library);
            // CUDA's libraries all build on its runtime.
            let is_gpu_header = mapping.is_some() || include.path.starts_with("hip");
            facts.libraries.add(is_gpu_header.then_some(Library::Runtime));
            let is_runtime = match mapping.map(|mapping| mapping.target) {
                Some(IncludeTarget::Path(path)) => path == runtime_header::PATH,
                Some(target) => target == IncludeTarget::Unneeded,
                None => include.path == runtime_header::PATH,
            };
            facts.includes_runtime |= is_runtime;
            facts.includes_runtime_always |= is_runtime && chains.is_certain(include.range.start);
            facts.includes.push((include.path.into(), include.quoted));
        }
        facts
    }

    pub fn exports_of<'s>(&'s self, name: &'s [u8]) -> impl Iterator<Item = &'s Exported> {
        let first = self.exports.partition_point(|export| *export.name < *name);
        self.exports[first..].iter().take_while(move |export| *export.name == *name)
    }

    pub fn alias(&self, name: &str) -> Option<&Alias> {
        self.aliases
            .get(self.aliases.partition_point(|alias| *alias.name < *name))
            .filter(|alias| *alias.name == *name)
    }

    pub fn shadows_cuda(&self) -> bool {
        self.exports
            .iter()
            .any(|export| export.form == Form::Shim || hipify_mapping::name(&export.name).is_some())
    }

    /// A line or two may patch a gap; more of them are a decision to keep CUDA's spelling.
    pub fn is_shim(&self) -> bool {
        const FEWEST_LINES: usize = 3;
        self.exports.iter().filter(|export| export.form == Form::Shim).nth(FEWEST_LINES - 1).is_some()
    }
}

/// The libraries whose CUDA headers are included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Libraries(u32);

impl Libraries {
    fn add(&mut self, library: Option<Library>) {
        self.0 |= library.map_or(0, |library| 1 << library as u32);
    }

    pub fn contains(self, library: Library) -> bool {
        let declared_by = if library == Library::Device { Library::Runtime } else { library };
        self.0 & (1 << library as u32 | 1 << declared_by as u32) != 0
    }
}
