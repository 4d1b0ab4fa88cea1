use crate::port::File;
use crate::preprocessor::MacroKind;
use crate::proposal::{Proposal, Specificity};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "version-guard",
    severity: Severity::Info,
    summary: "A test of the version of CUDA or of one of its libraries",
    explanation: "`CUDART_VERSION` and its kin read as 0 on AMD, which picks the oldest arm. AMD builds are made to take \
        the newest arm that has no error, and a warning stays if that leaves code out with nothing in its place. Outside \
        conditions the runtime's version becomes `HIP_VERSION`, which counts differently and is above every CUDA version.",
    example: Example::new(
        "#include <cuda_runtime.h>\n#if CUDART_VERSION < 11020\n#error too old\n#endif\n",
        "#include <hip/hip_runtime.h>\n#if CUDART_VERSION < 11020 && !defined(__HIP_PLATFORM_AMD__)\n\
         #error too old\n#endif\n",
    ),
    look_alikes: &[
        "#define CUDA_VERSION 3020\n#if CUDA_VERSION >= 3000\nint recent;\n#endif\n",
        "#if CUDART_VERSION >= 11020 || defined(__HIP_PLATFORM_AMD__)\nint recent;\n#endif\n",
    ],
};

/// The uses outside conditions.
pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let words = file.words(|word| word.starts_with(b"CU") || word.starts_with(b"__CU")).into_iter();
    let words = words.filter(|word| {
        word.macro_kind() == MacroKind::CudaVersion && !file.is_defined_by_project(word.text())
    });
    for name in words.flat_map(|word| file.occurrences(word.text())).filter(|name| name.is_code()) {
        let warning = |what: &str| {
            Proposal::new(&RULE, name.bytes(), format!("`{name}` {what}"))
                .severity(Severity::Warning)
                .specificity(Specificity::Construct)
        };
        proposals.push(match name.text() {
            "CUDART_VERSION" | "CUDA_VERSION" => {
                warning("becomes `HIP_VERSION`, which is 60400000 for ROCm 6.4").rename("HIP_VERSION")
            }
            _ if name.is_in_directive() => {
                warning("is undefined on AMD, so a condition that uses this macro reads it as 0")
            }
            _ => warning("has no value on AMD").severity(Severity::Error),
        });
    }
}
