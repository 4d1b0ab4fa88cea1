use hipify_mapping::Library;

use super::{GROUP, Lanes, cub, intrinsics, warp_size};
use crate::context::{File, Report};
use crate::support::Pieces;
use crate::{Example, FileKind, Finding, Rule, Severity};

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
        "__device__ int votes(int p) { return __popcll(__ballot(p)) + warpSize; }\n",
        "#ifdef __HIP_PLATFORM_AMD__\n#define WARP_SIZE 64\n#else\n#define WARP_SIZE 32\n#endif\n\
         __device__ int next(int v) { return __shfl_down(v, WARP_SIZE / 2); }\n",
        "__global__ void k(int* v, int warpSize) { v[warpSize] = 1; }\n",
        "struct Plan { int warpSize; };\nint width(Plan plan) { plan.warpSize = 8; return plan.warpSize; }\n",
        "template <class T> struct WarpReduce {};\n__device__ WarpReduce<int> own;\n",
    ],
};

/// The first parts of intrinsics that a macro finishes with `##`.
const PASTED: &[&str] = &["__shfl_", "__reduce_", "__match_"];

pub(super) fn check(file: &File, report: &mut Report) {
    let pasted = PASTED.iter().flat_map(|part| file.named(part)).filter(|at| file.is(at + 1, "##"));
    let mut edits: Vec<_> =
        intrinsics::all_uses(file).chain(pasted).map(|at| (at, intrinsic(file, at))).collect();
    edits.extend(groups(file));
    edits.extend(warp_size::findings(file));
    edits.extend(cub::findings(file));
    match (!edits.is_empty()).then(|| Lanes::of(file)) {
        Some(Lanes::Cuda) => {}
        // A converted file may show no sign of its 32 lanes, and still has what no fix could narrow.
        Some(Lanes::Hip) if file.file_kind == FileKind::Cuda => {
            edits.retain(|(_, finding)| finding.fix.is_none() && finding.library == Some(Library::Cub));
        }
        _ => return,
    }
    // Until something has been converted, no build for AMD can overlook these.
    let is_urgent = file.project.support_pieces().contains(Pieces::named("warp"))
        || file.sees_include(|path| path.starts_with("hip/"));
    for (token, mut finding) in edits {
        report.claim(token);
        finding.library = finding.library.or(Some(Library::Device));
        if is_urgent || finding.fix.is_none() {
            finding.severity = Severity::Warning;
        }
        report.push(if finding.fix.is_some() { finding.group(GROUP) } else { finding });
    }
}

fn intrinsic(file: &File, at: usize) -> Finding {
    let (cuda, counterpart) = (file.word(at), intrinsics::counterpart(file.word(at)));
    let is_part = file.is(at + 1, "##");
    let pieces = if is_part || file.punct(at + 1) != b'(' {
        // A macro may paste the rest of the name.
        let family =
            intrinsics::MASKED.iter().chain(intrinsics::MASKLESS).filter(|name| name.starts_with(cuda));
        family.fold(Pieces::NONE, |all, name| all | intrinsics::pieces(&intrinsics::counterpart(name)))
    } else {
        intrinsics::pieces(&counterpart)
    };
    let message = format!("`{cuda}` would span a whole wave; `{counterpart}` keeps to a warp of 32 lanes");
    let finding = Finding::new(&RULE, file.range(at), message).replace(counterpart).pieces(pieces);
    if is_part { finding } else { finding.mappable() }
}

fn groups<'f>(file: &'f File) -> impl Iterator<Item = (usize, Finding)> + 'f {
    const COUNTERPART: &str = "hipify::cooperative_groups";
    let is_cudas =
        |at: &usize| file.is_seen(*at) && file.is_compiled_text(*at) && file.qualifier(*at).is_none();
    let is_namespace = |at: &usize| file.is(at + 1, "::") || file.is_any(at - 1, &["namespace", "=", "::"]);
    file.named("cooperative_groups").filter(is_cudas).filter(is_namespace).map(|at| {
        let message =
            format!("`{COUNTERPART}` has CUDA's members and warps of 32 lanes, which HIP's groups lack");
        (
            at,
            Finding::new(&RULE, file.range(at), message)
                .replace(COUNTERPART)
                .pieces(intrinsics::pieces(COUNTERPART))
                .mappable(),
        )
    })
}
