use crate::port::File;
use crate::proposal::Proposal;
use crate::support::Pieces;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "support-header",
    severity: Severity::Info,
    summary: "A `hipify::` name that the support header does not hold yet",
    explanation: "The support header holds only the pieces that the project uses. When code starts to use another \
        `hipify::` name, or uses one without including the header, the fix adds what is missing.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__device__ int lanes() { return hipify::warp_size; }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n__device__ int lanes() { return hipify::warp_size; }\n",
    ).in_file("example.hip"),
    look_alikes: &["namespace hipify { int other; }\nint n = hipify::other;\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let mut reported = Pieces::NONE;
    for (namespace, member) in
        file.occurrences("hipify").filter_map(|namespace| Some((namespace, namespace.qualified()?)))
    {
        let name = format!("hipify::{member}");
        if let Some(piece) = Pieces::providing(name.as_bytes()).filter(|piece| !reported.contains(*piece)) {
            reported |= piece;
            let message = format!("`{name}` comes from the support header");
            proposals.push(Proposal::new(&RULE, namespace.through(member).bytes(), message).supply(piece));
        }
    }
}
