use super::intrinsics::{self, MASK_RESULTS, MaskBits};
use super::lanes::{constant_after, names_a_width};
use crate::context::{File, Report};
use crate::syntax::{Tokens, integer};
use crate::{Example, Finding, Rule, Severity, Warp};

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
            "#include <hip/hip_runtime.h>\n__device__ int lane() { return threadIdx.x % 32; }\n",
            "",
        )
    },
    look_alikes: &[
        "__device__ bool is_set(const unsigned* words, int bit) { return words[bit / 32] >> (bit % 32) & 1; }\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    if file.settings.warp == Warp::Native {
        report.extend(assumptions(file).map(|(tokens, what)| Finding::new(&RULE, file.span(tokens), what)));
    }
}

/// The places that take a warp to have 32 lanes, each with what is wrong there on a wave of 64.
pub(super) fn assumptions<'f>(file: &'f File) -> impl Iterator<Item = (Tokens, &'static str)> + 'f {
    let found = (lane_arithmetic(file)
        .map(|tokens| (tokens, "this counts lanes in 32s, but a wave may have 64")))
    .chain(widths(file).map(|at| (at..at + 1, "this warp size is 32, but a wave may have 64 lanes")))
    .chain(
        narrow_results(file)
            .map(|at| (at..at + 1, "this mask is kept in 32 bits, which drops lanes 32 to 63")),
    )
    .chain(
        short_loops(file)
            .map(|at| (at..at + 1, "this loop's shuffles cover 32 lanes, but a wave may have 64")),
    );
    found.filter(|(tokens, _)| file.is_seen(tokens.start))
}

/// `threadIdx.x % 32`, `blockDim.x >> 5`, and the same of a variable that holds a thread's index.
fn lane_arithmetic<'f>(file: &'f File) -> impl Iterator<Item = Tokens> + 'f {
    const BUILT_IN: &[&str] = &["threadIdx", "blockDim"];
    let mut variables: Vec<_> = (file.named("threadIdx"))
        .filter_map(|at| {
            let statement = file.statement_around(at)?;
            let equals = file.outermost(statement.start..at).filter(|at| file.punct(*at) == b'=').last()?;
            let end = file.outermost(equals..statement.end).find(|at| file.punct(*at) == b',');
            let only_adds = (equals..end.unwrap_or(statement.end))
                .all(|at| !file.is_any(at, &["/", "%", "&", ">>", "["]));
            file.first(file.text(equals - 1)).filter(|_| only_adds)
        })
        .collect();
    variables.sort_unstable();
    variables.dedup();
    let built_in = BUILT_IN.iter().flat_map(|name| file.named(name)).map(|at| at..at + 3);
    built_in
        .chain(variables.into_iter().flat_map(|first| file.occurrences(first)).map(|at| at..at + 1))
        .filter_map(|index| {
            let operator = index.end + usize::from(file.punct(index.end) == b')');
            let by = (file.word(operator), integer(file.word(operator + 1))?);
            matches!(by, ("%" | "/" | "<", 32) | ("&", 31) | (">>", 5)).then_some(index.start..operator + 2)
        })
}

fn widths<'f>(file: &'f File) -> impl Iterator<Item = usize> + 'f {
    let names = file.words().filter(|(word, _)| names_a_width(word));
    names.flat_map(|(_, first)| file.occurrences(first)).filter(|at| constant_after(file, *at) == Some(32))
}

fn narrow_results<'f>(file: &'f File) -> impl Iterator<Item = usize> + 'f {
    intrinsics::uses(file, MASK_RESULTS)
        .filter(|at| intrinsics::received_mask(file, *at) == Some(MaskBits::ThirtyTwo))
}

/// The 16 in `for (int d = 16; ...)` around a shuffle that is given no width.
fn short_loops<'f>(file: &'f File) -> impl Iterator<Item = usize> + 'f {
    const LONGEST_BODY: usize = 128;
    file.named("for").filter_map(|keyword| {
        let close = file.partner(keyword + 1)?;
        let bound = (keyword + 2..close).take(LONGEST_BODY).find(|at| {
            matches!((file.word(at - 1), integer(file.word(*at))), ("=" | "<=", Some(16)) | ("<", Some(32)))
        })?;
        let is_block = file.punct(close + 1) == b'{';
        let end = if is_block { file.after(close + 1) } else { usize::MAX };
        let mut body = (close..end).take(LONGEST_BODY).take_while(|at| is_block || file.punct(*at) != b';');
        body.any(|at| file.word(at).starts_with("__shfl") && intrinsics::depends_on_width(file, at))
            .then_some(bound)
    })
}
