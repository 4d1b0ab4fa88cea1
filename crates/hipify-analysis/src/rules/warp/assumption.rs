use crate::port::File;
use crate::port::warp_functions::{self, MASK_RESULTS};
use crate::port::{names_a_width, thread_index};
use crate::proposal::Proposal;
use crate::semantic::{Control, Declaration, Expr, ExprKind, Span, Token};
use crate::{Example, Rule, Severity, Warp};

pub(super) static RULE: Rule = Rule {
    code: "warp-assumption",
    severity: Severity::Warning,
    summary: "An assumption of 32 lanes, under `warp = \"native\"`",
    explanation: "With `warp = \"native\"` the port uses every lane of a wave, so nothing is narrowed for it. Each lane \
        or warp number worked out with 32, each warp size of 32, each shuffle loop that stops at 32 lanes and each \
        ballot kept in 32 bits is then wrong on a GPU with 64. Use `warpSize`, 64-bit masks, `__popcll` and \
        `__ffsll`, and change the launch to match.",
    example: Example {
        configure: |settings| settings.warp = Warp::Native,
        ..Example::new(
            "#include <cuda_runtime.h>\n__device__ int lane() { return threadIdx.x % 32; }\n",
            "#include <hip/hip_runtime.h>\n__device__ int lane() { return threadIdx.x % 32; }\n",
        )
    },
    look_alikes: &[
        "__device__ bool is_set(const unsigned* words, int bit) { return words[bit / 32] >> (bit % 32) & 1; }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    if file.settings.warp == Warp::Native {
        proposals.extend(assumptions(file).map(|(span, what)| Proposal::new(&RULE, span.bytes(), what)));
    }
}

/// The places that take a warp to have 32 lanes, each with what is wrong there on a wave of 64.
pub(super) fn assumptions<'f>(file: &'f File) -> impl Iterator<Item = (Span<'f>, &'static str)> {
    let arithmetic = file.numbers(&[5, 31, 32]).filter_map(lane_arithmetic);
    let widths = file.words(names_a_width).into_iter().flat_map(|name| file.occurrences(name.text()));
    let widths = widths.filter(|name| name.as_declaration().and_then(Declaration::initial_value) == Some(32));
    let narrow_results = warp_functions::uses(file, MASK_RESULTS)
        .filter(|name| warp_functions::received_mask_bits(*name) == Some(32));
    let short_loops = file.for_loops().filter_map(short_loop);
    (arithmetic.map(|it| (it.span(), "this counts lanes in 32s, but a wave may have 64")))
        .chain(widths.map(|it| (it.through(it), "this warp size is 32, but a wave may have 64 lanes")))
        .chain(
            narrow_results
                .map(|it| (it.through(it), "this mask is kept in 32 bits, which drops lanes 32 to 63")),
        )
        .chain(
            short_loops.map(|it| (it.span(), "this loop's shuffles cover 32 lanes, but a wave may have 64")),
        )
}

/// `threadIdx.x % 32`, `blockDim.x >> 5`, and the same of a variable that holds a thread's index.
fn lane_arithmetic(number: Token<'_>) -> Option<Expr<'_>> {
    let whole = number.expression()?.parent()?;
    let ExprKind::Binary { operator, left, right } = whole.kind() else { return None };
    let is_block_size = matches!(left.kind(), ExprKind::Member { object, .. } if object.as_name().is_some_and(|it| it.is("blockDim")));
    let counts_lanes =
        matches!((operator.text(), right.constant()?), ("%" | "/" | "<", 32) | ("&", 31) | (">>", 5));
    (counts_lanes && (is_block_size || thread_index::of(left) == Some(thread_index::ThreadIndex::Thread)))
        .then_some(whole)
}

/// The 16 in `for (int d = 16; ...)` around a shuffle that is given no width.
fn short_loop(control: Control<'_>) -> Option<Expr<'_>> {
    const LONGEST_BODY: usize = 128;
    let mut body = control.body().tokens().take(LONGEST_BODY);
    body.find(|name| name.starts_with("__shfl") && warp_functions::depends_on_width(*name))?;
    let literal = |value: Expr| value.span().only_token().filter(|it| it.is_number())?.constant();
    let bound = || match control.condition()?.kind() {
        ExprKind::Binary { operator, right, .. } => {
            matches!((operator.text(), literal(right)?), ("<=", 16) | ("<", 32)).then_some(right)
        }
        _ => None,
    };
    control.initial_value().filter(|value| literal(*value) == Some(16)).or_else(bound)
}
