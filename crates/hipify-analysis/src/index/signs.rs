//! Yes-or-no facts about a file, which the include graph spreads to the files that are compiled with it.

use std::sync::LazyLock;

use hipify_mapping::{IncludeTarget, Library};
use rustc_hash::{FxHashMap, FxHashSet};

use super::ApiWord;
use crate::FileKind;
use crate::preprocessor::FileSyntax;
use crate::support::Pieces;
use crate::syntax::{Include, Macro, Source, vector_type};

/// Stands at the top of a converted file, where other files could not otherwise be told from ones written for HIP.
pub(crate) const PORT_MARK: &str = "/* ported from CUDA */";

bitflags::bitflags! {
    /// The upper half has a bit for each [`Library`] whose header is included, in either spelling.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Signs: u64 {
        /// It includes a header of CUDA's, or uses a name that a conversion would change.
        const CUDA_SPELLING = 1 << 0;
        const HIP_NAMES = 1 << 1;
        const HIP_INCLUDE = 1 << 2;
        /// It has the [`PORT_MARK`], or the support header's 32-lane warps.
        const PORTED = 1 << 3;
        /// It has code that means one thing in CUDA and another in HIP, and no name that tells which it is.
        const AMBIGUOUS_CODE = 1 << 4;
        /// nvcc or hipcc compiles it.
        const GPU_SOURCE = 1 << 5;
        /// It ends in `.cu` or `.cuh`.
        const CUDA_ENDING = 1 << 6;
        const HOST_SOURCE = 1 << 7;
        const C_SOURCE = 1 << 8;
        const USES_RUNTIME = 1 << 9;
        /// It has kernels or device functions, whatever the build defines.
        const DEVICE_CODE = 1 << 10;
        const KERNEL = 1 << 11;
        /// It defines `__device__` or `__host__`, for compilers that lack them.
        const DEFINES_SPECIFIER = 1 << 12;
        const HALF_HEADER = 1 << 13;
        const BFLOAT16_HEADER = 1 << 14;
        const GROUPS_HEADER = 1 << 15;
        /// A header of libcu++ that has no counterpart.
        const LIBCUDACXX_HEADER = 1 << 16;
        /// It has several lines like `#define cudaMalloc hipMalloc`.
        const SHIM = 1 << 17;
        const USING_DIRECTIVE = 1 << 18;
        /// A macro builds names with `##` from a prefix like CUDA's or HIP's.
        const PASTING_MACRO = 1 << 19;
        const LAUNCH_MACRO = 1 << 20;
        const VECTOR_TYPES = 1 << 21;
        /// It has operators, and a constructor that takes one vector.
        const CONVERTS_FROM_VECTOR = 1 << 22;
        /// A macro is another name for a word like CUDA's or HIP's.
        const API_ALIAS = 1 << 23;
        /// It uses a name that a conversion would change.
        const CUDA_NAMES = 1 << 24;
        /// It names the namespace of cooperative groups, or their thread blocks.
        const BLOCK_GROUPS = 1 << 25;
        /// It may use more of cooperative groups than HIP's thread blocks offer.
        const OTHER_GROUPS = 1 << 26;
    }
}

impl Signs {
    pub fn library(library: Library) -> Self {
        Self::from_bits_retain(1 << (32 + library as u32))
    }
}

pub(super) fn of(syntax: &FileSyntax, api_words: &[ApiWord], kind: FileKind) -> Signs {
    let mut signs =
        syntax.active_includes().fold(of_words(syntax, api_words), |signs, it| signs | of_include(&it));
    let has_kernel = syntax.mentions("__global__");
    let is_gpu_source =
        matches!(kind, FileKind::Cuda | FileKind::Hip) || kind != FileKind::Header && has_kernel;
    let is_unconditional = |at: usize| !syntax.conditionals.is_conditional(syntax.start(at));
    let mut device_words =
        super::runtime::DEVICE_WORDS.iter().filter_map(|word| syntax.first(word.as_bytes()));
    let has_device_code = device_words.any(|first| plain_uses(syntax, first).any(is_unconditional));
    let is_defined =
        |word| syntax.named(word).any(|at| syntax.in_directive(at) && syntax.is(at - 1, "define"));
    // A line or two may patch a gap; more of them are a decision to keep CUDA's spelling.
    let mut shim_lines = syntax.macros().filter(|it| is_shim_line(syntax, it) && syntax.is_active(it.name));

    signs |= super::group_use::signs(syntax);
    signs.set(Signs::GPU_SOURCE, is_gpu_source);
    signs.set(Signs::KERNEL, has_kernel);
    signs.set(Signs::CUDA_ENDING, kind == FileKind::Cuda);
    signs.set(Signs::HOST_SOURCE, !is_gpu_source && matches!(kind, FileKind::Cpp | FileKind::C));
    signs.set(Signs::C_SOURCE, kind == FileKind::C);
    signs.set(Signs::DEVICE_CODE, has_device_code || !syntax.launches().is_empty());
    signs.set(Signs::DEFINES_SPECIFIER, is_defined("__device__") || is_defined("__host__"));
    signs.set(Signs::SHIM, signs.contains(Signs::HIP_NAMES) && shim_lines.nth(2).is_some());
    signs.set(Signs::USING_DIRECTIVE, syntax.named("namespace").any(|at| syntax.is(at - 1, "using")));
    signs.set(Signs::PASTING_MACRO, syntax.macros().any(|definition| pastes_api_prefix(syntax, &definition)));
    signs.set(
        Signs::API_ALIAS,
        syntax.macros().any(|it| it.body.len() == 1 && super::is_api_like(syntax.text(it.body.start))),
    );
    signs.set(
        Signs::LAUNCH_MACRO,
        syntax.launches().iter().any(|launch| syntax.in_directive(launch.opening.start)),
    );
    signs
}

fn of_words(syntax: &FileSyntax, api_words: &[ApiWord]) -> Signs {
    let mut signs = Signs::empty();
    let mut has_ambiguous_code =
        ["cooperative_groups", "WarpReduce", "WarpScan", "hipify"].iter().any(|word| syntax.mentions(word));
    for &ApiWord { first, entry } in api_words {
        let word = syntax.word(first);
        let is_used = || plain_uses(syntax, first).next().is_some();
        let is_cuda = word == "cub" && syntax.is(first + 1, "::")
            || entry
                .is_some_and(|entry| entry.hip.map_or(word.starts_with("cu"), |hip| hip.starts_with("hip")));
        if is_cuda
            && !signs.contains(Signs::CUDA_SPELLING)
            && word.to_ascii_lowercase().contains("cu")
            && is_used()
        {
            signs |= Signs::CUDA_SPELLING | Signs::CUDA_NAMES;
        } else if !signs.contains(Signs::HIP_NAMES) && is_hip_name(word) && is_used() {
            signs |= Signs::HIP_NAMES;
        } else if vector_type(word).is_some() || word.ends_with("Complex") {
            signs |= Signs::VECTOR_TYPES;
            if syntax.mentions("operator")
                && syntax.occurrences(first).any(|at| is_sole_constructor_parameter(syntax, at))
            {
                signs |= Signs::CONVERTS_FROM_VECTOR;
            }
        }
        has_ambiguous_code |= differs_in_hip(word);
    }
    let has_telling_names = signs.intersects(Signs::CUDA_SPELLING | Signs::HIP_NAMES);
    signs.set(Signs::AMBIGUOUS_CODE, has_ambiguous_code && !has_telling_names);
    let has_mark =
        syntax.comments.iter().any(|comment| syntax.bytes[comment.clone()] == *PORT_MARK.as_bytes());
    signs.set(Signs::PORTED, has_mark || narrowed_warp_use(syntax).is_some());
    signs
}

fn of_include(include: &Include) -> Signs {
    static HIP_HEADERS: LazyLock<FxHashMap<String, Library>> = LazyLock::new(|| {
        let mappings = hipify_mapping::included_paths().filter_map(hipify_mapping::include);
        let libraries = mappings.filter_map(|mapping| match mapping.target {
            IncludeTarget::Path(path) if path.starts_with("hip") => Some((path, mapping.library?)),
            _ => None,
        });
        libraries.collect()
    });
    let (path, mut signs) = (&*include.path, Signs::empty());
    let mapping = hipify_mapping::include(path).filter(|_| !path.starts_with("hip"));
    let is_hips = path.starts_with("hip") && (path.contains('/') || HIP_HEADERS.contains_key(path));
    if mapping.is_none() && !is_hips {
        return signs;
    }
    let library = match &mapping {
        Some(mapping) => mapping.library,
        None if path.starts_with("hipcub/") => Some(Library::Cub),
        None => HIP_HEADERS.get(path).copied(),
    };
    // CUDA's libraries all build on its runtime.
    signs |= Signs::library(Library::Runtime) | Signs::library(Library::Device);
    signs |= library.map_or(Signs::empty(), Signs::library);
    signs |= if is_hips { Signs::HIP_INCLUDE } else { Signs::CUDA_SPELLING };
    let has_counterpart = !matches!(mapping.map(|mapping| mapping.target), Some(IncludeTarget::Missing(_)));
    signs.set(Signs::HALF_HEADER, path.ends_with("_fp16.h") || path.ends_with("_fp8.h"));
    signs.set(Signs::BFLOAT16_HEADER, path.ends_with("_bf16.h") || path.ends_with("_fp8.h"));
    signs.set(Signs::GROUPS_HEADER, path.contains("cooperative_groups"));
    signs.set(Signs::LIBCUDACXX_HEADER, path.starts_with("cuda/") && !has_counterpart);
    signs
}

/// Where a word stands as neither a member nor a name that the file declares. Facts are gathered before other files are
/// known, so this cannot ask the semantic model.
pub(super) fn plain_uses<'s>(syntax: &'s FileSyntax, first: usize) -> impl Iterator<Item = usize> + 's {
    let mut is_declared = false;
    syntax.occurrences(first).filter(|at| syntax.is_active(*at)).filter(move |at| {
        let is_overload = || syntax.punct(at + 1) == b'(';
        let declares = syntax.role(*at).is_some();
        is_declared |= declares && !is_overload();
        !is_declared && !declares && !syntax.is_member(*at)
    })
}

/// The macros of `style = "macros"` are left out, since a file that had no name of CUDA's may get them.
fn is_hip_name(word: &str) -> bool {
    const LIBRARIES: &[&str] = &["blas", "cub", "fft", "rand", "rtc", "solver", "sparse"];
    let is_style_macro =
        word == "hipLaunchKernelGGL" || ["_x", "_y", "_z"].iter().any(|axis| word.ends_with(axis));
    let rest = word.strip_prefix("hip").filter(|_| !is_style_macro);
    rest.is_some_and(|rest| {
        rest.starts_with(char::is_uppercase) || LIBRARIES.iter().any(|it| rest.starts_with(it))
    })
}

/// Whether the word is spelled alike in CUDA and HIP but means something else, or is what a conversion makes of one.
fn differs_in_hip(word: &str) -> bool {
    static REPLACED: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| Pieces::members_of("hipify").map(|(name, _)| name).collect());
    matches!(word, "warpSize" | "__popc" | "__popcll" | "hipify_warp_size")
        || word.strip_prefix("__").is_some_and(|name| REPLACED.contains(name))
}

/// The first use of the support header's 32-lane warps.
pub(crate) fn narrowed_warp_use(source: &Source) -> Option<usize> {
    let is_warp_name = |namespace: &usize| {
        let piece = Pieces::providing(format!("hipify::{}", source.word(namespace + 2)).as_bytes());
        piece.is_some_and(|piece| piece.with_requirements().contains(Pieces::named("warp")))
    };
    source.named("hipify").find(is_warp_name).or_else(|| source.first(b"hipify_warp_size"))
}

/// `#define cudaMalloc hipMalloc`
pub(crate) fn is_shim_line(source: &Source, definition: &Macro) -> bool {
    const HIP_PREFIXES: &[&str] = &["hip", "HIP", "roc", "ROC", "miopen", "make_hip", "ihip"];
    let target = source.word(definition.body.start).trim_start_matches('_');
    HIP_PREFIXES.iter().any(|prefix| target.starts_with(prefix))
        && hipify_mapping::name(source.text(definition.name))
            .is_some_and(|entry| entry.hip != Some(entry.cuda))
}

fn pastes_api_prefix(source: &Source, definition: &Macro) -> bool {
    let is_prefix = |at: usize| {
        ["cu", "CU", "nv", "NV", "hip", "HIP"].iter().any(|it| source.text(at).starts_with(it.as_bytes()))
    };
    definition.parameters.is_some()
        && definition.body.clone().any(|at| source.is(at + 1, "##") && is_prefix(at))
}

/// The `float2` of `Complex(float2 v)` or `Complex(const float2& v)` in the class `Complex`.
fn is_sole_constructor_parameter(source: &Source, type_name: usize) -> bool {
    let Some(open) = source.enclosing(type_name).filter(|open| source.punct(*open) == b'(') else {
        return false;
    };
    let class = source.enclosing(open).and_then(|brace| source.container(brace)?.name);
    class.is_some_and(|class| source.text(class) == source.text(open - 1))
        && source.split_list(open + 1..source.after(open) - 1).len() == 1
}
