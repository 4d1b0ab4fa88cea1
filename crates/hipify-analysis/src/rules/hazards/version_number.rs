use std::collections::BTreeSet;

use crate::context::{File, Report};
use crate::syntax::{Kind, integer};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "version-number",
    severity: Severity::Warning,
    summary: "A decision on a version that is counted as CUDA's is",
    explanation: "CUDA 12.4 is 12040, and ROCm 6.4 is 60400000. Dividing by 1000 does not give the major version on AMD, \
        and no version equals one of CUDA's. Lower bounds always hold, and printing is not reported.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nbool fits() { int v; hipRuntimeGetVersion(&v); return v / 1000 == 12; }\n",
        "",
    ),
    look_alikes: &[
        "void show() { int v; cudaDriverGetVersion(&v); printf(\"%d\", v / 1000); if (v < 11020) exit(1); }\n",
    ],
};

const QUERIES: &[&str] = &["cudaRuntimeGetVersion", "cudaDriverGetVersion", "cuDriverGetVersion"];

pub(super) fn check(file: &File, report: &mut Report) {
    let calls = QUERIES.iter().flat_map(|name| file.uses_in_either_spelling(name));
    let variables = calls
        .filter(|at| file.follows(at + 1, &["(", "&"]) && file.punct(at + 4) == b')')
        .map(|at| file.text(at + 3));
    let names: BTreeSet<_> = variables.chain([&b"HIP_VERSION"[..]]).collect();
    for at in names.into_iter().filter_map(|name| file.first(name)).flat_map(|first| file.occurrences(first))
    {
        let counts_as_cuda = match (file.word(at + 1), integer(file.word(at + 2))) {
            ("/" | "%", Some(1000)) => true,
            ("==" | "!=", Some(version)) => (1000..100_000).contains(&version),
            _ => false,
        };
        let is_printed = || {
            file.brackets_around(at).take(3).any(|open| {
                file.punct(open) == b'('
                    && file.outermost(open + 1..at).take(16).any(|at| file.kind(at) == Kind::String)
            }) || file.is_any(at - 1, &["<<"])
                || file.follows(at.wrapping_sub(2), &["<<", "("])
        };
        if counts_as_cuda && file.is_compiled_text(at) && !is_printed() {
            let message = "HIP counts versions otherwise: ROCm 6.4 is 60400000";
            report.push(Finding::new(&RULE, file.span(at..at + 3), message));
        }
    }
}
