use hipify_mapping::Library;

use crate::index::Signs;
use crate::port::File;
use crate::proposal::{OneSource, Proposal};
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "rand-in-c",
    severity: Severity::Info,
    summary: "cuRAND's header in a file that is compiled as C",
    explanation: "hipRAND's header names `__half`, which HIP defines for C++ only. The fix gives C a type of the same size.",
    example: Example::new(
        "#include <curand.h>\n",
        "#ifndef __cplusplus\n#define __half unsigned short\n#endif\n#include <hiprand/hiprand.h>\n",
    )
    .in_file("example.c"),
    look_alikes: &["#include <cuda_runtime.h>\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let is_read_as_c = (file.own_signs() | file.signs_above().unwrap_or_default()).contains(Signs::C_SOURCE);
    if !is_read_as_c || file.mentions("__half") {
        return;
    }
    if let Some(include) =
        file.includes().find(|include| include.path == "curand.h" && file.header_mapping(include).is_some())
    {
        let lines =
            "#ifndef __cplusplus\n#define __half unsigned short\n#endif\n".replace('\n', file.line_end());
        let edit = Edit::insert(file.line_start(include.line.start), lines);
        let proposal = Proposal::new(&RULE, include.bytes, "hipRAND's header needs a `__half` in C")
            .library(Library::Rand);
        proposals.push(proposal.rewrite([edit]).brings_header().in_one_source(OneSource::Nothing));
    }
}
