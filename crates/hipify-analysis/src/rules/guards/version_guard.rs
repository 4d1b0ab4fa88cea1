use super::condition;
use crate::context::{File, Report};
use crate::preprocessor::{MacroKind, macro_kind};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "version-guard",
    severity: Severity::Info,
    summary: "A test of the version of CUDA or of one of its libraries",
    explanation: "`CUDART_VERSION` and its kin read as 0 on AMD, which picks the oldest arm. AMD builds are made to take \
        the newest arm that has no error, and a warning stays if that leaves code out with nothing in its place. Outside \
        conditions the runtime's version becomes `HIP_VERSION`, which counts differently and is above every CUDA version.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n#if CUDART_VERSION < 11020\n#error too old\n#endif\n",
        "#include <hip/hip_runtime.h>\n#if CUDART_VERSION < 11020 && !defined(__HIP_PLATFORM_AMD__)\n#error too old\n#endif\n",
    ),
    look_alikes: &[
        "#define CUDA_VERSION 3020\n#if CUDA_VERSION >= 3000\nint recent;\n#endif\n",
        "#if CUDART_VERSION >= 11020 || defined(__HIP_PLATFORM_AMD__)\nint recent;\n#endif\n",
    ],
};

/// The uses outside conditions.
pub(super) fn check(file: &File, report: &mut Report) {
    let candidates = file.words().filter(|(word, _)| word.starts_with(b"CU") || word.starts_with(b"__CU"));
    for first in candidates
        .map(|(_, first)| first)
        .filter(|first| macro_kind(file.word(*first)) == MacroKind::CudaVersion)
    {
        let name = file.word(first);
        for at in file.occurrences(first).filter(|at| file.is_seen(*at)) {
            report.claim(at);
            if !file.is_compiled_text(at) || condition::is_defined_by_project(file, at) {
                continue;
            }
            let finding =
                |message: String| Finding::new(&RULE, file.range(at), message).severity(Severity::Warning);
            report.push(match name {
                "CUDART_VERSION" | "CUDA_VERSION" => {
                    finding(format!("`{name}` becomes `HIP_VERSION`, which is 60400000 for ROCm 6.4"))
                        .replace("HIP_VERSION")
                }
                _ if file.in_directive(at) => finding(format!(
                    "`{name}` is undefined on AMD, so a condition that uses this macro reads it as 0"
                )),
                _ => finding(format!("`{name}` has no value on AMD")).severity(Severity::Error),
            });
        }
    }
}
