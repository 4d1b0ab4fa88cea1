use hipify_mapping::{BEHAVIOURS, Behaviour};

use crate::port::File;
use crate::proposal::Proposal;
use crate::support::Pieces;
use crate::{Example, FileKind, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "per-thread-overload",
    severity: Severity::Info,
    summary: "A call that loses its overloads when each thread has a default stream",
    explanation: "With `--default-stream per-thread` or its macro, HIP renames its symbol copies and launches to \
        functions that take only a `const void*`. The support header gives them back the forms that take the variable \
        or the kernel itself.",
    example: Example::new(
        "#define CUDA_API_PER_THREAD_DEFAULT_STREAM 1\n#include <cuda_runtime.h>\n__constant__ int gain;\n\
         void set(int value) { cudaMemcpyToSymbol(gain, &value, sizeof value); }\n",
        "#define HIP_API_PER_THREAD_DEFAULT_STREAM 1\n#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n\
         __constant__ int gain;\nvoid set(int value) { hipMemcpyToSymbol(gain, &value, sizeof value); }\n",
    ),
    look_alikes: &[
        "__constant__ int gain;\nvoid set(int value) { cudaMemcpyToSymbol(gain, &value, sizeof value); }\n",
    ],
};

const MACROS: [&str; 2] = ["CUDA_API_PER_THREAD_DEFAULT_STREAM", "HIP_API_PER_THREAD_DEFAULT_STREAM"];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let is_per_thread = || MACROS.iter().any(|name| file.mentions(name) || file.is_defined_elsewhere(name));
    for (word, hip) in file.hip_names() {
        if BEHAVIOURS.find(hip, Behaviour::RenamedPerThread, file.settings.rocm).is_some()
            && file.kind != FileKind::C
            && is_per_thread()
        {
            let message = format!(
                "with a default stream for each thread, `{hip}` needs its overloads from the support header"
            );
            let calls = word.uses().filter(|name| name.is_called());
            proposals.extend(calls.map(|name| {
                Proposal::new(&RULE, name.bytes(), &message).supply(Pieces::named("call_per_thread"))
            }));
        }
    }
}
