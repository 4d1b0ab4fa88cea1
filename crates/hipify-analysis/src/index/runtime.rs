//! Which files need HIP's runtime header, which nvcc includes by itself and HIP's compiler does not.
//!
//! The answer for a header is the same before and after its conversion, so its includers need not wait for that.

use std::path::Path;

use hipify_mapping::{IncludeTarget, Library};

use super::facts::{IncludeFact, Summary};
use super::signs::plain_uses;
use super::{ApiWord, FileId, Index, Reading, Signs};
use crate::FileKind;
use crate::preprocessor::FileSyntax;
use crate::syntax::vector_type;

pub(crate) const RUNTIME_HEADER: &str = "hip/hip_runtime.h";

/// Words that only a GPU compiler understands.
pub(super) const DEVICE_WORDS: &[&str] = &[
    "__global__",
    "__device__",
    "__host__",
    "__shared__",
    "__constant__",
    "__managed__",
    "threadIdx",
    "blockIdx",
];

/// Words that the runtime header also brings.
const RUNTIME_WORDS: &[&str] = &[
    "dim3",
    "uint",
    "warpSize",
    "hipify",
    "__forceinline__",
    "__align__",
    "CUDART_VERSION",
    "CUDA_VERSION",
    "HIP_VERSION",
];

/// HIP's headers that do not include the runtime header themselves.
const DEPENDENT_HEADERS: &[&str] = &[
    "hip/hip_cooperative_groups.h",
    "hip/hip_bf16.h",
    "hip/hip_fp16.h",
    "hip/hip_fp8.h",
    "hip/hip_gl_interop.h",
    "hiprand/hiprand_mtgp32_host.h",
];

/// What including a file, once it is converted, does for the runtime header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Effect {
    Provides,
    Needs,
    #[default]
    Neither,
}

/// Why a file needs the runtime header above all else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuntimeNeed {
    OwnCode,
    /// The include with this number, among those that an AMD build may read.
    Include(usize),
}

/// A file, and what the include graph says of it.
pub(crate) struct RuntimeUse<'a> {
    pub summary: &'a Summary,
    pub kind: FileKind,
    /// Of the files that it includes.
    pub signs_below: Signs,
    /// Of the files that include it; `None` if there are none.
    pub signs_above: Option<Signs>,
}

impl RuntimeUse<'_> {
    /// `header` gives the effect of an include of one of the project's files.
    pub(super) fn effect(&self, header: impl Fn(usize) -> Option<Effect>) -> (Effect, Option<RuntimeNeed>) {
        let needs = |need| {
            if self.adds_own_include() { (Effect::Provides, Some(need)) } else { (Effect::Needs, None) }
        };
        for (number, include) in
            self.summary.includes.iter().enumerate().take_while(|(_, it)| it.precedes_runtime_use)
        {
            match header(number).unwrap_or_else(|| external_effect(include)) {
                // HIP's header has templates, so it must be read before any `extern "C"` block includes it.
                Effect::Provides if include.is_bracketed => return needs(RuntimeNeed::Include(number)),
                Effect::Provides if include.is_certain => return (Effect::Provides, None),
                Effect::Provides if include.shares_branch_with_use => return (Effect::Neither, None),
                Effect::Needs => return needs(RuntimeNeed::Include(number)),
                _ => {}
            }
        }
        if self.summary.signs.contains(Signs::USES_RUNTIME) {
            needs(RuntimeNeed::OwnCode)
        } else {
            (Effect::Neither, None)
        }
    }

    /// A plain header leaves the include to the sources that include it, so that host compilers can still read it.
    fn adds_own_include(&self) -> bool {
        let signs = self.summary.signs;
        let needs_it_first = |include: &IncludeFact| {
            let target = hipify_mapping::include(&include.path)
                .filter(|_| !include.is_conditional)
                .map(|it| it.target);
            matches!(target, Some(IncludeTarget::Path(path)) if include.is_bracketed || DEPENDENT_HEADERS.contains(&&*path))
        };
        // A build may hand a plain C++ file to nvcc, and then only the kernel in its header shows that.
        let gets_it_from_includers = self
            .signs_above
            .is_some_and(|above| above.contains(Signs::GPU_SOURCE) || !signs.contains(Signs::KERNEL));
        let defines_specifiers = (signs | self.signs_below).contains(Signs::DEFINES_SPECIFIER);
        match self.kind {
            // Whoever chose HIP's headers for this file has built it.
            _ if signs.contains(Signs::HIP_INCLUDE) && !signs.contains(Signs::CUDA_SPELLING) => false,
            FileKind::Cuda | FileKind::Hip => true,
            _ if self.summary.includes.iter().any(needs_it_first) => true,
            FileKind::Header if gets_it_from_includers => false,
            _ => signs.contains(Signs::DEVICE_CODE) && (signs.contains(Signs::KERNEL) || !defines_specifiers),
        }
    }
}

fn external_effect(include: &IncludeFact) -> Effect {
    let target = hipify_mapping::include(&include.path).map(|mapping| mapping.target);
    let path = match &target {
        Some(IncludeTarget::Unneeded) => RUNTIME_HEADER,
        Some(IncludeTarget::Path(path)) => path,
        _ => &include.path,
    };
    match path {
        RUNTIME_HEADER => Effect::Provides,
        _ if DEPENDENT_HEADERS.contains(&path) => Effect::Needs,
        _ => Effect::Neither,
    }
}

impl Index {
    /// Why the file must get an include of the runtime header, if it must.
    pub fn runtime_need(&self, path: &Path, file: &RuntimeUse) -> Option<RuntimeNeed> {
        let header = |number: usize| -> Option<FileId> {
            let include = &file.summary.includes[number];
            self.resolve(path, &include.path, include.quoted)
        };
        file.effect(|number| header(number).map(|header| self.graph().runtime_effects[header.position()])).1
    }
}

impl Reading<'_> {
    pub fn first_runtime_use(&self) -> Option<usize> {
        first_use(&self.syntax, &self.api_words)
    }
}

/// The first token that needs the runtime header, in either spelling.
pub(super) fn first_use(syntax: &FileSyntax, api_words: &[ApiWord]) -> Option<usize> {
    let is_runtime = |word: &&ApiWord| match (syntax.word(word.first), word.entry) {
        (name, Some(entry)) if matches!(entry.library, Library::Runtime | Library::Driver) => {
            entry.hip != Some(name)
        }
        (name, Some(entry))
            if entry.library == Library::Device && entry.hip.unwrap_or(name).starts_with("__") =>
        {
            true
        }
        (name, _) => {
            matches!(name.as_bytes(), [b'h', b'i', b'p', b'A'..=b'Z', ..]) && !name.ends_with("Complex")
                || vector_type(name.trim_start_matches("make_")).is_some()
        }
    };
    let listed = DEVICE_WORDS.iter().chain(RUNTIME_WORDS).filter_map(|word| syntax.first(word.as_bytes()));
    let words = listed.chain(api_words.iter().filter(is_runtime).map(|word| word.first));
    // A word's occurrences in directives come after those in code.
    let uses = words.flat_map(|first| {
        let in_code = plain_uses(syntax, first).next();
        let is_earlier = |at: &usize| in_code.is_some_and(|code| syntax.start(*at) < syntax.start(code));
        let in_directive =
            syntax.occurrences(first).find(|at| syntax.in_directive(*at) && syntax.is_active(*at));
        in_code.into_iter().chain(in_directive.filter(is_earlier).filter(|at| syntax.role(*at).is_none()))
    });
    let launches =
        syntax.launches().iter().map(|launch| launch.opening.start).filter(|at| syntax.is_active(*at));
    // What stands for PTX needs only the support header, so a second conversion finds no new need.
    let uses = uses.filter(|at| !syntax.follows(*at, &["hipify", "::", "ptx"]));
    uses.chain(launches).min_by_key(|at| syntax.start(*at))
}
