use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "taken-by-hip",
    severity: Severity::Error,
    summary: "A name of the project's that HIP's headers define as a macro",
    explanation: "HIP's runtime header leaks a few macros with everyday names. A variable of such a name does not \
        compile, and a macro is replaced by HIP's if the header comes later. Rename it.",
    example: Example::new("#include <hip/hip_runtime.h>\nconst unsigned MASK1 = 0x55555555;\n", ""),
    look_alikes: &[
        "#include <cuda_runtime.h>\n#define MASK1 0x55555555\n",
        "#undef MASK1\nconst unsigned MASK1 = 1;\n",
    ],
};

const MACROS: &[&str] = &["MASK1", "MASK2"];

pub(super) fn check(file: &File, report: &mut Report) {
    for name in MACROS.iter().filter(|name| file.mentions(name) && file.is_gpu_code()) {
        if file.named(name).any(|at| file.is(at - 1, "undef")) {
            continue;
        }
        let is_gpu_header = |path: &str| path.starts_with("hip/") || hipify_mapping::include(path).is_some();
        let first_header =
            file.includes().find(|include| is_gpu_header(&include.path)).map(|include| include.range.start);
        for at in file.named(name).filter(|at| file.is_seen(*at) && file.declaration(*at).is_some()) {
            let finding =
                Finding::new(&RULE, file.range(at), format!("HIP defines a macro `{name}`; rename this one"));

            if !file.is(at - 1, "define") {
                report.push(finding);
            } else if first_header > Some(file.start(at)) {
                report.push(finding.severity(Severity::Warning));
            }
        }
    }
}
