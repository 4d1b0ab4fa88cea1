use std::cell::OnceCell;

use hipify_mapping::{Library, Status, Version};

use super::groups;
use crate::context::{File, Report};
use crate::reading::CudaWord;
use crate::rules::warp::{Lanes, is_written_in_hip};
use crate::support::Pieces;
use crate::syntax::integer;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "supplied",
    severity: Severity::Info,
    summary: "Something that HIP lacks and the support header supplies",
    explanation: "Cache hints, SIMD and dot-product functions, scoped atomics, directed rounding, half and bfloat16 \
        functions, and the reductions and scans of cooperative groups keep their CUDA spelling. The fix includes the \
        generated support header, whose versions give the same results and give way to a ROCm release that has its own.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__device__ int dot(int a, int b) { return __dp4a(a, b, 0); }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n\
         __device__ int dot(int a, int b) { return __dp4a(a, b, 0); }\n",
    ),
    look_alikes: &[
        "__global__ void k(float* v) { float umin = *v; atomicAdd(v, umin); }\n",
        "__device__ unsigned umax(unsigned a, unsigned b);\n__device__ unsigned f() { return umax(1, 2); }\n",
        "#include <numeric>\nint sum(int* v) { return std::reduce(v, v + 4); }\n",
    ],
};

pub(super) const HALF_TYPES: &[&str] = &["half", "__half", "half2", "__half2", "nv_half", "__nv_half"];
pub(super) const BFLOAT16_TYPES: &[&str] =
    &["__nv_bfloat16", "nv_bfloat16", "__nv_bfloat162", "nv_bfloat162", "__hip_bfloat16", "__hip_bfloat162"];

pub(super) fn check(file: &File, report: &mut Report) {
    let known = OnceCell::new();
    let is_hip = || *known.get_or_init(|| is_written_in_hip(file));
    for word in &file.cuda_words {
        let Some(pieces) =
            Pieces::providing(file.text(word.first)).filter(|_| is_lacking(file, word, is_hip))
        else {
            continue;
        };
        let uses =
            file.occurrences(word.first).filter(|at| !report.is_claimed(*at) && is_cudas(file, *at, is_hip));
        let findings: Vec<_> = uses.map(|at| finding(file, at, "", pieces)).collect();
        report.extend(findings);
    }
    overloads(file, report, is_hip);
    if groups::is_mentioned(file) {
        members_of_groups(file, report);
    }
}

fn finding(file: &File, at: usize, detail: &str, pieces: Pieces) -> Finding {
    let message = format!("HIP lacks `{}`{detail}; the support header supplies it", file.word(at));
    Finding { library: Some(Library::Device), ..Finding::new(&RULE, file.range(at), message).pieces(pieces) }
}

fn is_lacking(file: &File, word: &CudaWord, is_hip: impl Fn() -> bool) -> bool {
    let name = file.word(word.first);
    match word.entry.map(|entry| entry.status(file.settings.rocm)) {
        _ if name.starts_with("hipify_") => true,
        Some(Status::Renamed(_)) => false,
        _ if name == "__syncwarp" => {
            file.settings.rocm < Version::new(7, 0) && Lanes::of(file) != Lanes::Cuda
        }
        // HIP has these for some types only.
        Some(Status::Same) => name.starts_with("__ld") || !is_hip(),
        _ => true,
    }
}

fn is_cudas(file: &File, at: usize, is_hip: impl Fn() -> bool) -> bool {
    let is_reserved = file.word(at).starts_with("__");
    let is_annotation = !file.text(at).iter().any(u8::is_ascii_lowercase);
    // The project's own function may serve one type only, or only an old CUDA.
    let may_be_overloaded = || {
        file.word(at).contains('_')
            && !is_annotation
            && !file.is_member(at)
            && file.definitions(at).next().is_none()
            && !file.is_defined_elsewhere(file.text(at))
            && file.declaration(at).is_none()
            && !is_hip()
    };
    file.is_seen(at)
        && file.is_compiled_text(at)
        && !file.is_pasted(at)
        && file.qualifier(at).is_none()
        && (is_reserved
            || is_annotation
            || file.punct(at + 1) == b'(' && (file.is_gpu_code() || file.word(at).contains('_')))
        && (!file.is_own(at) || may_be_overloaded())
}

/// Functions that HIP has, but not for every type.
fn overloads(file: &File, report: &mut Report, is_hip: impl Fn() -> bool) {
    let mentions = |types: &[&str]| types.iter().any(|name| file.mentions(name));
    let sees = |header: &str| file.sees_include(|path| path.ends_with(header));
    let calls = |name| {
        let calls = file.named(name).filter(|at| file.punct(at + 1) == b'(' && !file.is_member(*at));
        // Translated PTX names its types.
        let calls = calls.filter(|at| !file.follows(at + 2, &["hipify", "::", "ptx"]));
        calls.filter(|at| {
            file.is_seen(*at) && file.function_around(*at).is_none_or(|function| function.name != *at)
        })
    };
    // The size of what the first argument points to, where the file shows it.
    let pointee = |name: usize| {
        let pointer = name + 2 + usize::from(file.punct(name + 2) == b'&');
        let is_plain = matches!(file.punct(pointer + 1), b',' | b'[' | b'+' | b')');
        let declared = file.declared_type(pointer).filter(|_| is_plain)?;
        file.size_of(declared..declared + 1).filter(|_| !file.is_any(declared, HALF_TYPES))
    };
    let mut supply = |name, detail, piece, is_needed: &dyn Fn(usize) -> bool| {
        let needing =
            calls(name).filter(|at| is_needed(*at) && (file.is_gpu_code() || file.in_directive(*at)));
        report.extend(needing.map(|at| finding(file, at, detail, Pieces::named(piece))));
    };
    supply("atomicAdd", " on half and bfloat16", "short_atomics", &|at| {
        // `half` is a common name for a variable too.
        let names_half = file.named("half").take(64).any(|at| file.is_any(at + 1, &["*", ">"]));
        (names_half
            || mentions(&HALF_TYPES[1..])
            || mentions(BFLOAT16_TYPES)
            || sees("_fp16.h")
            || sees("_bf16.h"))
            && pointee(at).is_none()
    });
    supply("atomicCAS", " on 16 bits", "short_atomics", &|at| {
        mentions(&["short", "ushort", "uint16_t"]) && pointee(at).is_none_or(|size| size == 2)
    });
    supply("__ldg", " for some types", "read_only_load", &|at| {
        mentions(&["ushort4"]) || (mentions(BFLOAT16_TYPES) || sees("_bf16.h")) && pointee(at).is_none()
    });
    supply("__ffsll", " for `uint64_t`", "first_set_bit", &|_| !is_hip());
}

fn members_of_groups(file: &File, report: &mut Report) {
    let keeps_32 = Lanes::of(file) == Lanes::Cuda;
    let algorithms = Pieces::named("group_algorithms");
    for (name, pieces) in Pieces::members_of("cooperative_groups") {
        // The other pieces extend the 32-lane groups.
        if keeps_32 || pieces == algorithms {
            report.extend(
                groups::uses(file, name).map(|at| finding(file, at, " in cooperative groups", pieces)),
            );
        }
    }
    let may_be_large = |at: &usize| {
        let size = file.definitions(at + 2).next().map_or(at + 2, |definition| definition.body.start);
        file.punct(at + 1) == b'<' && integer(file.word(size)).is_none_or(|size| size > 32)
    };
    let tiles = groups::uses(file, "tiled_partition").filter(|at| keeps_32 && may_be_large(at));
    report
        .extend(tiles.map(|at| {
            finding(file, at, " into tiles of several warps", Pieces::named("groups_large_tiles"))
        }));
}
