use hipify_mapping::{Library, Status};

use super::{BFLOAT16_TYPES, HALF_TYPES, is_one_of, may_have_bfloat16, may_have_half};
use crate::port::groups;
use crate::port::names::{pieces_for, support_name};
use crate::port::warp_functions;
use crate::port::{File, Lanes};
use crate::proposal::{Proposal, Specificity};
use crate::semantic::{ApiWord, Token, Type};
use crate::support::Pieces;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "supplied",
    severity: Severity::Info,
    summary: "Something that HIP lacks and the support header supplies",
    explanation: "Cache hints, SIMD and dot-product functions, scoped atomics, directed rounding, half and bfloat16 \
        functions, profiler control, and the reductions and scans of cooperative groups keep their CUDA spelling. The fix includes the \
        generated support header, whose versions give the same results and give way to a ROCm release that has its own.",
    example: Example::new(
        "#include <cuda_runtime.h>\n__device__ int dot(int a, int b) { return __dp4a(a, b, 0); }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n\
         __device__ int dot(int a, int b) { return __dp4a(a, b, 0); }\n",
    ),
    look_alikes: &[
        "__global__ void k(float* v) { float umin = *v; atomicAdd(v, umin); }\n",
        "__device__ unsigned umax(unsigned a, unsigned b);\n__device__ unsigned f() { return umax(1, 2); }\n",
        "#include <numeric>\nint sum(int* v) { return std::reduce(v, v + 4); }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for word in file.api_words() {
        let name = word.first.text();
        let Some(pieces) = Pieces::providing(name.as_bytes()).filter(|_| is_lacking(file, word)) else {
            continue;
        };
        let uses = file.occurrences(name).filter(|token| is_cudas(file, *token));
        proposals.extend(uses.map(|token| proposal(token, "", pieces).specificity(Specificity::Name)));
    }
    overloads(file, proposals);
    super::wide_overload::check(file, proposals);
    if groups::is_in_reach(file) {
        members_of_groups(file, proposals);
    }
}

fn proposal(name: Token, detail: &str, pieces: Pieces) -> Proposal {
    let message = format!("HIP lacks `{name}`{detail}; the support header supplies it");
    Proposal::new(&RULE, name.bytes(), message).library(Library::Device).supply(pieces)
}

fn is_lacking(file: &File, word: ApiWord) -> bool {
    let name = word.first.text();
    match word.entry.map(|entry| entry.status(file.settings.rocm)) {
        _ if name.starts_with("hipify_") => true,
        // HIP has `jn` and the like, with other results.
        _ if !name.starts_with("__") && !pieces_for(&support_name(name)).is_empty() => false,
        Some(Status::Renamed(_)) => false,
        _ if name == "__syncwarp" => {
            warp_functions::always_declared_from(file).is_some() && file.lanes() != Lanes::Cuda
        }
        // HIP has these for some types only.
        Some(Status::Same) => name.starts_with("__ld") || file.dialect().may_be_unbuilt(),
        _ => true,
    }
}

fn is_cudas(file: &File, token: Token) -> bool {
    let name = token.text();
    let is_annotation = !name.contains(char::is_lowercase);
    let is_distinctive = name.starts_with("__")
        || name.starts_with("cu")
        || is_annotation
        || token.is_called() && (file.is_gpu_code() || name.contains('_'));
    // The project's own function may serve one type only, or only an old CUDA.
    let may_be_overloaded = || {
        let declarations = token.declarations();
        let are_functions =
            !declarations.is_empty() && declarations.iter().all(|it| it.is_function() && it.name != token);
        are_functions
            && name.contains('_')
            && token.qualifier().is_none()
            && !token.is_member()
            && file.dialect().may_be_unbuilt()
    };
    is_distinctive && token.is_code() && !token.is_pasted() && (token.is_api() || may_be_overloaded())
}

/// Functions that HIP has, but not for every type.
fn overloads(file: &File, proposals: &mut Vec<Proposal>) {
    let mut supply =
        |function, detail, piece, may_have_type: &dyn Fn() -> bool, is_lacking: fn(&Type) -> bool| {
            if !file.mentions(function) || !may_have_type() {
                return;
            }
            let names = file
                .occurrences(function)
                .filter(|name| !name.is_member() && (file.is_gpu_code() || name.is_in_directive()));
            for (name, first) in names.filter_map(|name| Some((name, name.call()?.argument(0)?))) {
                let pointee = first.ty().pointee();
                // Translated PTX names its types.
                if (is_lacking(&pointee) || !pointee.is_known())
                    && !first.span().text().starts_with("hipify::ptx")
                {
                    proposals.push(proposal(name, detail, Pieces::named(piece)).because(first.describe()));
                }
            }
        };
    let mentions = |types: &[&str]| types.iter().any(|name| file.mentions(name));
    supply(
        "atomicAdd",
        " on half and bfloat16",
        "short_atomics",
        &|| may_have_half(file) || may_have_bfloat16(file),
        |ty| {
            is_one_of(ty, HALF_TYPES)
                || is_one_of(ty, BFLOAT16_TYPES)
                || matches!(ty, Type::OneOf(_)) && !ty.is_arithmetic()
        },
    );
    supply(
        "atomicCAS",
        " on 16 bits",
        "short_atomics",
        &|| mentions(&["short", "ushort", "uint16_t"]),
        |ty| ty.size() == Some(2),
    );
    supply(
        "__ldg",
        " for some types",
        "read_only_load",
        &|| mentions(&["ushort4"]) || may_have_bfloat16(file),
        |ty| {
            is_one_of(ty, BFLOAT16_TYPES)
                || ty.vector_length() == Some(4) && ty.size() == Some(8)
                || matches!(ty, Type::OneOf(_))
        },
    );
    supply("__ffsll", " for `uint64_t`", "first_set_bit", &|| file.dialect().may_be_unbuilt(), |_| true);
}

fn members_of_groups(file: &File, proposals: &mut Vec<Proposal>) {
    let keeps_32 = file.lanes() == Lanes::Cuda;
    // The other pieces extend the 32-lane groups.
    let members = Pieces::members_of(groups::NAMESPACE)
        .filter(|(_, pieces)| keeps_32 || *pieces == Pieces::named("group_algorithms"));
    for (name, pieces) in members {
        proposals
            .extend(groups::uses(file, name).map(|name| proposal(name, " in cooperative groups", pieces)));
    }
    let may_be_large = |name: &Token| {
        let size = name.template_arguments().and_then(|(arguments, _)| arguments.first().copied());
        size.is_some_and(|size| size.constant().is_none_or(|size| size > 32))
    };
    let tiles = groups::uses(file, "tiled_partition").filter(|name| keeps_32 && may_be_large(name));
    proposals.extend(
        tiles.map(|name| proposal(name, " into tiles of several warps", Pieces::named("groups_large_tiles"))),
    );
}
