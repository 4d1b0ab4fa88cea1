use hipify_mapping::Status;

use crate::port::File;
use crate::port::names::with_note;
use crate::proposal::{Mapping, Proposal, Specificity};
use crate::semantic::Token;
use crate::{Construct, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "rename",
    severity: Severity::Info,
    summary: "A CUDA name that has a HIP equivalent",
    explanation: "The target ROCm has the same function, type or constant under another name. Names are converted \
        in code, in macros and in every `#if` arm that an AMD build can see. Comments, strings and the project's \
        own names stay as they are. `[mappings]` in `hipify.toml` adds renames of your own.",
    example: Example::new(
        "#include <cuda_runtime.h>\n\
         bool wait(cudaStream_t s) { return cudaStreamSynchronize(s) == cudaSuccess; }\n",
        "#include <hip/hip_runtime.h>\n\
         bool wait(hipStream_t s) { return hipStreamSynchronize(s) == hipSuccess; }\n",
    ),
    look_alikes: &[
        "// cudaMalloc\nconst char* name = \"cudaMalloc\";\n",
        "struct Counts { int cudaFree; int sum() { return cudaFree; } };\nint get(Counts c) { return c.cudaFree; }\n",
        "int f(int cudaError) { int cudaFree = 1, *cudaMalloc; return cudaError + cudaFree + *cudaMalloc; }\n",
        "struct cuComplex { float r, i; };\ncuComplex square(cuComplex a);\n",
        "namespace pool { void cudaFree(void*); void drop(void* p) { cudaFree(p); } }\nvoid f() { pool::cudaFree(0); }\n",
        "#ifndef __HIP_PLATFORM_AMD__\nvoid f() { cudaFree(0); }\n#endif\n",
        "int version = MAJOR_VERSION;\n#error cudaMalloc is missing\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let proposal = |name: Token, message: &str| {
        Proposal::new(&RULE, name.bytes(), message).specificity(Specificity::Name).mapped_by(Mapping::Macro)
    };
    for (word, entry, status) in file.listed_names() {
        let Status::Renamed(hip) = status else { continue };
        let message = with_note(["`", entry.cuda, "` is `", hip, "` in HIP"].concat(), entry.note);
        proposals.extend(
            file.name_uses(word).map(|name| {
                proposal(name, &message).entry(entry).construct(Construct::PlainName).rename(hip)
            }),
        );
    }
    for (from, to) in file.settings.mappings.iter().filter(|(from, to)| from != to) {
        let message = format!("`{from}` is `{to}`, by the project's mappings");
        proposals.extend(file.occurrences(from).map(|name| proposal(name, &message).rename(to.clone())));
    }
}
