use super::assumption::assumptions;
use super::lanes::{first_support_use, may_be_left_behind};
use super::{Lanes, intrinsics, warp_size};
use crate::context::{File, Report};
use crate::support::Pieces;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "warp-mixed",
    severity: Severity::Warning,
    summary: "Code for whole waves beside code for 32 lanes",
    explanation: "Code that is already HIP, or that knows about waves of 64 lanes, is never narrowed. Where it meets a \
        count of 32, the two disagree on an AMD Instinct GPU about which lanes belong together. Choose one width: \
        `warpSize` and 64-bit masks throughout, or the `hipify::` functions of the support header throughout.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n\
         __global__ void count(int* n) { n[threadIdx.x / 32] = __popcll(__ballot(n != nullptr)); }\n",
        "",
    ),
    look_alikes: &[
        "#include <hip/hip_runtime.h>\n__device__ int row(int v) { return __shfl(v, threadIdx.x % 32, 32); }\n",
        "#include <hip/hip_runtime.h>\n__device__ int lane() { return threadIdx.x % warpSize; }\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    let wide = intrinsics::all_uses(file).filter(|at| intrinsics::depends_on_width(file, *at));
    let mut wide: Vec<_> =
        wide.chain(warp_size::all_uses(file)).filter(|at| !report.is_claimed(*at)).collect();
    if wide.is_empty() && !file.mentions("hipify") {
        return;
    }
    let lanes = Lanes::of(file);
    let evidence = match lanes {
        Lanes::Cuda | Lanes::Native => return,
        Lanes::Waves(evidence) => evidence,
        Lanes::Hip => None,
    };
    wide.sort_unstable();
    let beside =
        |finding: Finding, other: usize| finding.related(file.range(other), "this spans the whole wave");
    if let Some((narrow, other)) = first_support_use(file).zip(evidence.or(wide.first().copied())) {
        let message = "this keeps to 32 lanes, in a file that also uses whole waves";
        report.push(beside(Finding::new(&RULE, file.range(narrow), message), other));
    }
    for (tokens, what) in assumptions(file) {
        // A count of 32 alone may be a tile's; it matters where the same function spans the wave.
        let other = match file.function_around(tokens.start) {
            Some(function) => {
                let next = wide.get(wide.partition_point(|at| *at < function.body.start));
                let gives_a_lane = file.word(function.name).to_ascii_lowercase().contains("lane");
                next.filter(|at| function.body.contains(at)).or(wide.first().filter(|_| gives_a_lane))
            }
            None => wide.first().filter(|_| !file.chains.is_conditional(file.start(tokens.start))),
        };
        report.extend(other.map(|other| beside(Finding::new(&RULE, file.span(tokens), what), *other)));
    }
    let others_keep_32 = file.project.support_pieces().contains(Pieces::named("warp"));
    let Some(first) = wide.first().filter(|_| lanes == Lanes::Hip && file.file_kind != crate::FileKind::Hip)
    else {
        return;
    };
    let message = if may_be_left_behind(file) {
        "this spans the whole wave; if it was written for CUDA's 32 lanes, include `cuda_runtime.h` here and convert again"
    } else if others_keep_32 {
        "this spans the whole wave, while other files of the project keep warps of 32 lanes"
    } else {
        return;
    };
    report.push(Finding::new(&RULE, file.range(*first), message));
}
