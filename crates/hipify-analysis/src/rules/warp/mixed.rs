use super::assumption::assumptions;
use super::warp_size;
use crate::port::warp_functions;
use crate::port::{Dialect, File, Lanes};
use crate::proposal::Proposal;
use crate::semantic::Token;
use crate::support::Pieces;
use crate::{Example, Rule, Severity};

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
    )
    .in_file("example.hip"),
    look_alikes: &[
        "#include <hip/hip_runtime.h>\n__device__ int row(int v) { return __shfl(v, threadIdx.x % 32, 32); }\n",
        "#include <hip/hip_runtime.h>\n__device__ int lane() { return threadIdx.x % warpSize; }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let functions = warp_functions::all_uses(file)
        .filter(|name| file.lanes() != Lanes::Cuda && warp_functions::depends_on_width(*name));
    let mut wide: Vec<_> = functions.chain(warp_size::all_uses(file)).collect();
    wide.sort_by_key(|name| name.bytes().start);
    let evidence = match (!wide.is_empty() || file.mentions("hipify")).then(|| file.lanes()) {
        None | Some(Lanes::Cuda | Lanes::Native) => return,
        Some(Lanes::Waves(evidence)) => evidence.map(|offset| file.token_at(offset)),
        Some(Lanes::Hip) => None,
    };
    let beside = |bytes, message, other: Token| {
        Proposal::new(&RULE, bytes, message).related(other.bytes(), "this spans the whole wave")
    };
    if let Some((narrow, other)) = file.narrowed_warp_use().zip(evidence.or(wide.first().copied())) {
        proposals.push(beside(
            narrow.bytes(),
            "this keeps to 32 lanes, in a file that also uses whole waves",
            other,
        ));
    }
    let Some(&first) = wide.first() else { return };
    for (span, what) in assumptions(file) {
        // A count of 32 alone may be a tile's. It matters where the same function spans the wave, or returns the count.
        let other = match span.first().function() {
            Some(function) => {
                let next =
                    wide.get(wide.partition_point(|name| name.bytes().start < function.span().bytes().start));
                let is_result = matches!(function.statements()[..], [only] if only.first().is("return"));
                next.copied().filter(|name| function.span().contains(*name)).or(is_result.then_some(first))
            }
            None => Some(first).filter(|_| !span.first().is_conditional()),
        };
        proposals.extend(other.map(|other| beside(span.bytes(), what, other)));
    }
    let message = match file.dialect() {
        _ if file.lanes() != Lanes::Hip => return,
        Dialect::Undecided => {
            "this spans the whole wave; if it was written for CUDA's 32 lanes, include `cuda_runtime.h` here and convert again"
        }
        Dialect::Renamed if file.index.support_pieces().contains(Pieces::named("warp")) => {
            "this spans the whole wave, while other files of the project keep warps of 32 lanes"
        }
        _ => return,
    };
    proposals.push(Proposal::new(&RULE, first.bytes(), message));
}
