use hipify_mapping::{Entry, Status};

use crate::port::File;
use crate::port::names::with_note;
use crate::proposal::{Proposal, Specificity};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "unsupported",
    severity: Severity::Error,
    summary: "A CUDA name that HIP has no equivalent for",
    explanation: "The name is left as written, never given an invented one. The message names the nearest \
        alternative where there is one. If AMD builds can do without the code, put it under \
        `#ifndef __HIP_PLATFORM_AMD__`, where it is no longer reported.",
    example: Example::new(
        "#include <cuda_runtime.h>\n\
         cudaError_t name(const char** text, const void* kernel) { return cudaFuncGetName(text, kernel); }\n",
        "#include <hip/hip_runtime.h>\n\
         hipError_t name(const char** text, const void* kernel) { return cudaFuncGetName(text, kernel); }\n",
    ),
    look_alikes: &[
        "#ifndef __HIP_PLATFORM_AMD__\nvoid flush() { cudaGraphConditionalHandleCreate(); }\n#endif\n",
        "__device__ float saturate(float x);\n__global__ void k(float* v) { *v = saturate(*v); }\n",
        "int nppCount = 0;\nint next() { return ++nppCount; }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for word in file.api_words() {
        let message =
            word.entry.map_or_else(|| of_family(file, word.first.text()), |entry| of_entry(file, entry));
        let Some(message) = message else { continue };
        proposals.extend(file.compiled_name_uses(word).map(|name| {
            let proposal = Proposal::new(&RULE, name.bytes(), &message).specificity(Specificity::Name);
            word.entry.into_iter().fold(proposal, Proposal::entry)
        }));
    }
}

fn of_entry(file: &File, entry: &'static Entry) -> Option<String> {
    let cuda = entry.cuda;
    let mut message = match file.status(entry) {
        Status::Unsupported => format!("`{cuda}` has no equivalent in {}", entry.library.hip_name()),
        Status::Removed { hip, release } => {
            format!("`{cuda}` was `{hip}` in HIP until ROCm {release} removed it")
        }
        _ => return None,
    };
    if let Some(nearest) = hipify_mapping::alternative(entry, file.settings.rocm).and_then(|other| other.hip)
    {
        message += &format!("; the nearest is `{nearest}`");
    } else if let Some(roc) = entry.roc {
        message += &format!("; the lower-level library has `{roc}`");
    }
    Some(with_note(message, entry.note))
}

fn of_family(file: &File, name: &str) -> Option<String> {
    let family = hipify_mapping::family(name.as_bytes())?;
    let is_cudas = !file.is_declared_anywhere(name) && !file.settings.mappings.contains_key(name);
    is_cudas.then(|| {
        with_note(format!("`{name}` belongs to {}, which HIP lacks", family.title), Some(family.advice))
    })
}
