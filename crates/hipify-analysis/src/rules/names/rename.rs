use hipify_mapping::Status;

use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "rename",
    severity: Severity::Info,
    summary: "A CUDA name that has a HIP equivalent",
    explanation: "The target ROCm has the same function, type or constant under another name. Names are converted \
        in code, in macros and in every `#if` arm that an AMD build can see. Comments, strings and the project's \
        own names stay as they are. `[mappings]` in `hipify.toml` adds renames of your own.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nbool wait(cudaStream_t s) { return cudaStreamSynchronize(s) == cudaSuccess; }\n",
        "#include <hip/hip_runtime.h>\nbool wait(hipStream_t s) { return hipStreamSynchronize(s) == hipSuccess; }\n",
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

pub(super) fn check(file: &File, report: &mut Report) {
    for (first, entry, status) in super::listed(file) {
        let Status::Renamed(hip) = status else { continue };
        let message = super::with_note(["`", entry.cuda, "` is `", hip, "` in HIP"].concat(), entry.note);
        let uses = super::unclaimed(file, report, first).into_iter();
        report.extend(
            uses.map(|at| Finding::new(&RULE, file.range(at), &message).entry(entry).replace(hip).mappable()),
        );
    }
    for (from, to) in file.settings.mappings.iter().filter(|(from, to)| from != to) {
        let message = format!("`{from}` is `{to}`, by the project's mappings");
        let uses: Vec<_> =
            file.named(from).filter(|at| file.is_seen(*at) && !report.is_claimed(*at)).collect();
        report.extend(
            uses.into_iter().map(|at| Finding::new(&RULE, file.range(at), &message).replace(to).mappable()),
        );
    }
}
