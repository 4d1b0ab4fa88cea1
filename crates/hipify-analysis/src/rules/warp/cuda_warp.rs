use hipify_mapping::Library;

use super::{cub, warp_size};
use crate::index::Signs;
use crate::port::groups;
use crate::port::names::{pieces_for, support_name};
use crate::port::warp_functions::{self, GROUP, MASKED, MASKLESS};
use crate::port::{File, Lanes};
use crate::proposal::{Mapping, Proposal, Specificity};
use crate::semantic::Token;
use crate::support::Pieces;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "warp",
    severity: Severity::Info,
    summary: "Code that counts on warps of 32 lanes",
    explanation: "A wave on an AMD Instinct GPU has 64 lanes. Shuffles, votes, `warpSize`, coalesced groups and CUB's \
        warp primitives would span all of them, and compute other results without any message. The fix keeps \
        CUDA's 32-lane warps, two to a wave, through the support header: masks stay 32 bits, `% 32` stays right, and \
        the host is told 32 as well. A file's warp edits are applied together, and are warnings once other code has \
        been converted. Code that already knows about waves is left alone. Set `warp = \"native\"` in `hipify.toml` \
        to use whole waves instead.",
    example: Example::new(
        "#include <cuda_runtime.h>\n\
         __device__ int sum(int v) {\n  for (int d = warpSize / 2; d; d /= 2) v += __shfl_down_sync(~0u, v, d);\n  \
         return v;\n}\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n\
         __device__ int sum(int v) {\n  for (int d = hipify::warp_size / 2; d; d /= 2) v += hipify::shfl_down_sync(~0u, v, d);\n  \
         return v;\n}\n",
    ),
    look_alikes: &[
        "#include <hip/hip_runtime.h>\n__device__ int first(int v) { return __shfl(v, 0) + warpSize; }\n",
        "#include <hip/hip_runtime.h>\n__device__ int votes(int p) { return __popcll(__ballot(p)) + warpSize; }\n",
        "#ifdef __HIP_PLATFORM_AMD__\n#define WARP_SIZE 64\n#else\n#define WARP_SIZE 32\n#endif\n\
         __device__ int next(int v) { return __shfl_down(v, WARP_SIZE / 2); }\n",
        "__global__ void k(int* v, int warpSize) { v[warpSize] = 1; }\n",
        "struct Plan { int warpSize; };\nint width(Plan plan) { plan.warpSize = 8; return plan.warpSize; }\n",
        "template <class T> struct WarpReduce {};\n__device__ WarpReduce<int> own;\n",
    ],
};

/// The first parts of intrinsics that a macro finishes with `##`.
const PASTED: &[&str] = &["__shfl_", "__reduce_", "__match_"];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let pasted = PASTED.iter().flat_map(|part| file.occurrences(part)).filter(|part| part.is_pasted_prefix());
    let mut found: Vec<_> = warp_functions::all_uses(file).chain(pasted).map(function).collect();
    if file.mentions(groups::NAMESPACE) && !groups::hips_own_serve(file) {
        found.extend(cooperative_groups(file));
    }
    found.extend(warp_size::proposals(file));
    found.extend(cub::proposals(file));
    match (!found.is_empty()).then(|| file.lanes()) {
        Some(Lanes::Cuda) => {}
        // A converted file may show no sign of its 32 lanes, and still has what no fix could narrow.
        Some(Lanes::Hip) if file.dialect().may_be_from_cuda() => {
            found.retain(|it| it.is_report() && it.finding.library == Some(Library::Cub))
        }
        _ => return,
    }
    // Until something has been converted, no build for AMD can overlook these.
    let is_urgent = file.index.support_pieces().contains(Pieces::named("warp"))
        || file.visible_signs().contains(Signs::HIP_INCLUDE);
    proposals.extend(found.into_iter().map(|proposal| {
        let library = proposal.finding.library.unwrap_or(Library::Device);
        let proposal =
            if is_urgent || proposal.is_report() { proposal.severity(Severity::Warning) } else { proposal };
        proposal.library(library).group(GROUP)
    }));
}

fn function(name: Token) -> Proposal {
    let counterpart = support_name(name.text());
    // A macro may paste the rest of the name.
    let family = MASKED
        .iter()
        .chain(MASKLESS)
        .filter(|other| if name.is_called() { name.is(other) } else { other.starts_with(name.text()) });
    let pieces = family.fold(Pieces::NONE, |all, other| all | pieces_for(&support_name(other)));
    let message = format!("`{name}` would span a whole wave; `{counterpart}` keeps to a warp of 32 lanes");
    let proposal = Proposal::new(&RULE, name.bytes(), message)
        .specificity(Specificity::Warp)
        .rename(counterpart.clone())
        .supply(pieces);
    if name.is_pasted_prefix() { proposal } else { proposal.mapped_by(Mapping::Override(counterpart)) }
}

fn cooperative_groups<'f>(file: &'f File) -> impl Iterator<Item = Proposal> + 'f {
    const COUNTERPART: &str = "hipify::cooperative_groups";
    let names = file
        .occurrences(groups::NAMESPACE)
        .filter(|name| name.is_code() && name.qualifier().is_none() && name.names_scope());
    names.map(|name| {
        let message =
            format!("`{COUNTERPART}` has CUDA's members and warps of 32 lanes, which HIP's groups lack");
        Proposal::new(&RULE, name.bytes(), message)
            .specificity(Specificity::Warp)
            .rename(COUNTERPART)
            .supply(pieces_for(COUNTERPART))
            .mapped_by(Mapping::Override(COUNTERPART.into()))
    })
}
