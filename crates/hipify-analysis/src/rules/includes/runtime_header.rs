use hipify_mapping::{Entry, IncludeTarget, Library};

use super::placement;
use crate::context::{File, Report};
use crate::preprocessor::Chains;
use crate::syntax::{Include, Source, vector_type};
use crate::{Example, FileKind, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "runtime-header",
    severity: Severity::Info,
    summary: "The runtime header that nvcc includes by itself",
    explanation: "nvcc puts `cuda_runtime.h` before every `.cu` file, and HIP's compiler does no such thing. The \
        include is added where a file, or a header that it includes, uses the runtime before including it. Plain \
        headers get it from the sources that include them, so that host compilers can still read them.",
    example: Example::new(
        "// Licence.\n\n// Adds one.\n__global__ void bump(int* v) { v[threadIdx.x] += 1; }\n",
        "// Licence.\n\n#include <hip/hip_runtime.h>\n// Adds one.\n__global__ void bump(int* v) { v[threadIdx.x] += 1; }\n",
    ),
    look_alikes: &["int twice(int n) { return 2 * n; }\n", "#include <cuda.h>\n__global__ void k() {}\n"],
};

pub(crate) const PATH: &str = "hip/hip_runtime.h";

/// Words that only a GPU compiler understands.
const DEVICE_WORDS: &[&str] = &[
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
const RUNTIME_WORDS: &[&str] =
    &["dim3", "uint", "__forceinline__", "__align__", "CUDART_VERSION", "CUDA_VERSION"];

/// Tokens that need the runtime header, among those that `counts`. They include the first such token.
pub(crate) fn first_uses<'s>(
    source: &'s Source,
    chains: &'s Chains,
    names: impl Iterator<Item = &'static Entry> + 's,
    counts: impl Fn(usize) -> bool + Copy + 's,
) -> impl Iterator<Item = usize> + 's {
    let is_runtime = |entry: &&Entry| match entry.library {
        Library::Runtime | Library::Driver => entry.hip != Some(entry.cuda),
        Library::Device => entry.cuda.starts_with("__") || entry.hip.is_some_and(|hip| hip.starts_with("__")),
        _ => false,
    };
    let listed = DEVICE_WORDS
        .iter()
        .chain(RUNTIME_WORDS)
        .copied()
        .chain(names.filter(is_runtime).map(|entry| entry.cuda));
    let vectors = source.words().filter(|(word, _)| matches!(word.last(), Some(b'1'..=b'4')));
    let vectors = vectors
        .map(|(_, first)| source.word(first))
        .filter(|word| vector_type(word.trim_start_matches("make_")).is_some());
    let is_use = move |at: &usize| !chains.is_nvidia_only(source.start(*at)) && counts(*at);
    let firsts = listed.chain(vectors).flat_map(move |word| {
        let in_code = source.named(word).take_while(|at| !source.in_directive(*at)).find(is_use);
        in_code.into_iter().chain(source.named(word).filter(|at| source.in_directive(*at)).find(is_use))
    });
    firsts.chain(source.launches().iter().map(|launch| launch.opening.start).filter(is_use))
}

pub(super) fn check(file: &File, report: &mut Report) {
    if !is_responsible(file) {
        return;
    }
    let names = file.cuda_words.iter().filter_map(|word| word.entry);
    // A macro needs nothing until it is expanded, but a condition is read where it stands.
    let first_code = file.start(file.code().start);
    let own_use = first_uses(file, &file.chains, names, |at| file.is_seen(at) && !file.is_own(at))
        .min_by_key(|at| file.start(*at));
    let needed_at = own_use
        .map(|at| if file.is_compiled_text(at) { file.start(at).max(first_code) } else { file.start(at) });
    let mut reason = own_use.map(|at| file.range(at));
    let includes = file.includes().filter(|include| !file.chains.is_nvidia_only(include.range.start));
    for include in
        includes.take_while(|include| needed_at.is_none_or(|needed_at| include.range.start < needed_at))
    {
        match effect(file, &include) {
            // HIP's header has templates, so it must be read before any `extern "C"` block includes it.
            Effect::Provides if include.directive.enclosing.is_some() => {
                reason = Some(include.range);
                break;
            }
            Effect::Provides if covers(file, &include, needed_at) => return,
            Effect::Needs => {
                reason = Some(include.range);
                break;
            }
            _ => {}
        }
    }
    let Some(reason) = reason else { return };
    let edit = placement::line(file, placement::top(file), &format!("#include <{PATH}>"));
    let message = format!("this needs `{PATH}`, which nvcc includes by itself and HIP's compiler does not");
    report.push(Finding {
        library: Some(Library::Runtime),
        ..Finding::new(&RULE, reason, message).edits([edit]).mappable()
    });
}

fn is_responsible(file: &File) -> bool {
    let has_device_code = || {
        DEVICE_WORDS.iter().any(|word| file.uses(word).any(|at| !file.chains.is_conditional(file.start(at))))
            || !file.launches().is_empty()
    };
    let gets_it_from_includers = || {
        file.project.index_of(file.path).is_some_and(|index| {
            // A build may hand a plain C++ file to nvcc, and then only its header shows that.
            file.project.is_reached_by_gpu_compiler(index)
                || !file.project.includers_of(index).is_empty() && !file.mentions("__global__")
        })
    };
    let needs_it_first = |include: Include| {
        let mapping = super::header::mapping(file, &include)
            .filter(|_| !file.chains.is_conditional(include.range.start));
        let is_bracketed = include.directive.enclosing.is_some();
        mapping.is_some_and(|mapping| matches!(mapping.target, IncludeTarget::Path(path) if is_bracketed || needs_runtime(&path)))
    };
    match file.file_kind {
        FileKind::Cuda | FileKind::Hip => true,
        _ if file.includes().any(needs_it_first) => true,
        FileKind::Header if gets_it_from_includers() => false,
        _ => has_device_code(),
    }
}

enum Effect {
    Provides,
    Needs,
    Neither,
}

fn effect(file: &File, include: &Include) -> Effect {
    if let Some(header) = file.project.resolve(file.path, &include.path, include.quoted) {
        let is_cuda = |header| matches!(FileKind::of(file.project.path(header)), Some(FileKind::Cuda));
        let facts = file.project.source(header);
        if facts.support.is_some()
            || facts.includes_runtime_always
            || is_cuda(header) && facts.uses_runtime && !facts.includes_runtime
        {
            return Effect::Provides;
        }
        let mut reached =
            file.project.with_includes([header]).into_iter().map(|header| file.project.source(header));
        return if reached.any(|facts| facts.uses_runtime && !facts.includes_runtime_always) {
            Effect::Needs
        } else {
            Effect::Neither
        };
    }
    match hipify_mapping::include(&include.path).map(|mapping| mapping.target) {
        Some(IncludeTarget::Unneeded) => Effect::Provides,
        Some(IncludeTarget::Path(path)) if path == PATH => Effect::Provides,
        Some(IncludeTarget::Path(path)) if needs_runtime(&path) => Effect::Needs,
        None if include.path == PATH => Effect::Provides,
        None if needs_runtime(&include.path) => Effect::Needs,
        _ => Effect::Neither,
    }
}

/// HIP's headers that do not include the runtime header themselves.
fn needs_runtime(path: &str) -> bool {
    [
        "hip/hip_cooperative_groups.h",
        "hip/hip_bf16.h",
        "hip/hip_fp16.h",
        "hip/hip_fp8.h",
        "hip/hip_gl_interop.h",
        "hiprand/hiprand_mtgp32_host.h",
    ]
    .contains(&path)
}

/// Whether every AMD build that gets as far as `needed_at` has read the include.
fn covers(file: &File, include: &Include, needed_at: Option<usize>) -> bool {
    file.chains.is_certain(include.range.start)
        || needed_at.is_some_and(|needed_at| {
            file.chains
                .arm_at(include.range.start)
                .is_some_and(|arm| file.chains.arms[arm].bytes.contains(&needed_at))
        })
}
