use hipify_mapping::SETTING_MACROS;

use crate::port::File;
use crate::proposal::{Proposal, Specificity};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "setting-macro",
    severity: Severity::Info,
    summary: "A macro that a program defines to configure CUDA",
    explanation: "HIP's headers read a macro of their own for the same setting, and would pass over CUDA's in silence. \
        With a default stream for each thread, that would put work on another stream than the one waited for.",
    example: Example::new(
        "#define CUDA_API_PER_THREAD_DEFAULT_STREAM\n#include <cuda_runtime.h>\n",
        "#define HIP_API_PER_THREAD_DEFAULT_STREAM\n#include <hip/hip_runtime.h>\n",
    )
    .in_file("example.cpp"),
    look_alikes: &["#ifndef __HIP_PLATFORM_AMD__\n#define CUDA_API_PER_THREAD_DEFAULT_STREAM\n#endif\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    // A file that names both macros serves both vendors already.
    for (cuda, hip) in SETTING_MACROS.iter().filter(|(_, hip)| !file.mentions(hip)) {
        proposals.extend(file.occurrences(cuda).map(|name| {
            let message = format!("`{cuda}` is `{hip}` in HIP");
            Proposal::new(&RULE, name.bytes(), message).rename(*hip).specificity(Specificity::Scope)
        }));
    }
}
