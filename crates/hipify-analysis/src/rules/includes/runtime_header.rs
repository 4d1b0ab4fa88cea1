use hipify_mapping::Library;

use crate::fixes::placement;
use crate::index::RUNTIME_HEADER;
use crate::port::File;
use crate::proposal::{Mapping, Proposal};
use crate::{Example, Rank, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "runtime-header",
    severity: Severity::Info,
    summary: "The runtime header that nvcc includes by itself",
    explanation: "nvcc puts `cuda_runtime.h` before every `.cu` file, and HIP's compiler does no such thing. The \
        include is added where a file, or a header that it includes, uses the runtime before including it. Plain \
        headers get it from the sources that include them, so that host compilers can still read them.",
    example: Example::new(
        "// Licence.\n\n// Adds one.\n__global__ void bump(int* v) { v[threadIdx.x] += 1; }\n",
        "// Licence.\n\n#include <hip/hip_runtime.h>\n// Adds one.\n__global__ void bump(int* v) { v[threadIdx.x] += 1; }\n",
    ),
    look_alikes: &["int twice(int n) { return 2 * n; }\n", "#include <cuda.h>\n__global__ void k() {}\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let Some(need) = file.runtime_header_need().filter(|_| file.dialect().may_be_from_cuda()) else { return };
    let edit = placement::line(file, placement::top(file), &format!("#include <{RUNTIME_HEADER}>"))
        .ranked(Rank::RuntimeInclude);
    let message =
        format!("this needs `{RUNTIME_HEADER}`, which nvcc includes by itself and HIP's compiler does not");
    proposals.push(
        Proposal::new(&RULE, need, message)
            .library(Library::Runtime)
            .rewrite([edit])
            .brings_header()
            .mapped_by(Mapping::RuntimeHeader),
    );
}
