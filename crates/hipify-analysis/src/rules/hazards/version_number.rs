use std::collections::BTreeSet;

use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::Token;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "version-number",
    severity: Severity::Warning,
    summary: "A decision on a version that is counted as CUDA's is",
    explanation: "CUDA 12.4 is 12040, and ROCm 6.4 is 60400000. Dividing by 1000 does not give the major version on AMD, \
        and no version equals one of CUDA's. Lower bounds always hold, and printing is not reported.",
    example: Example::new(
        "#include <cuda_runtime.h>\n\
         bool fits() { int v; cudaRuntimeGetVersion(&v); return v / 1000 == 12; }\n",
        "#include <hip/hip_runtime.h>\n\
         bool fits() { int v; hipRuntimeGetVersion(&v); return v / 1000 == 12; }\n",
    ),
    look_alikes: &[
        "void show() { int v; cudaDriverGetVersion(&v); printf(\"%d\", v / 1000); if (v < 11020) exit(1); }\n",
    ],
};

const QUERIES: &[&str] = &["cudaRuntimeGetVersion", "cudaDriverGetVersion", "cuDriverGetVersion"];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let calls = QUERIES.iter().flat_map(|name| file.uses_in_either_spelling(name)).filter_map(Token::call);
    let variables: Vec<_> = calls.filter_map(|call| call.argument(0)?.address_of()?.as_name()).collect();
    let declarations: Vec<_> = variables.iter().flat_map(|name| name.declarations()).collect();
    let names: BTreeSet<_> = variables.iter().map(|name| name.text()).chain(["HIP_VERSION"]).collect();
    let holds_version = |name: &Token| {
        name.is_code() && name.declarations().first().is_none_or(|it| declarations.contains(it))
    };
    for value in names
        .into_iter()
        .flat_map(|name| file.occurrences(name))
        .filter(holds_version)
        .filter_map(Token::expression)
    {
        let counts_as_cuda = match value.binary_use().map(|(operator, other)| (operator, other.constant())) {
            Some(("/" | "%", Some(1000))) => true,
            Some(("==" | "!=", Some(version))) => (1000..100_000).contains(&version),
            _ => false,
        };
        if let Some(whole) =
            value.with_parentheses().parent().filter(|whole| counts_as_cuda && !whole.is_only_printed())
        {
            proposals.push(Proposal::new(
                &RULE,
                whole.bytes(),
                "HIP counts versions otherwise: ROCm 6.4 is 60400000",
            ));
        }
    }
}
