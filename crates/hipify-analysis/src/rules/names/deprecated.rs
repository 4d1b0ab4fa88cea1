use hipify_mapping::Status;

use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "deprecated",
    severity: Severity::Info,
    summary: "A name that converts, but that CUDA or HIP has deprecated",
    explanation: "The name is converted like any other and works on the target. If HIP has deprecated it, a later \
        ROCm may drop it, so move to its successor when you can.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nvoid wait() { cudaThreadSynchronize(); }\n",
        "#include <hip/hip_runtime.h>\nvoid wait() { hipDeviceSynchronize(); }\n",
    ),
    look_alikes: &["void wait() { cudaDeviceSynchronize(); }\n"],
};

pub(super) fn check(file: &File, report: &mut Report) {
    for (first, entry, status) in super::listed(file) {
        let Status::Renamed(hip) = status else { continue };
        let cuda = entry.cuda;
        let message = match (entry.hip_life.deprecated, entry.cuda_life.deprecated) {
            (Some(since), _) if since <= file.settings.rocm => {
                format!("`{cuda}` is `{hip}` in HIP, which is deprecated since ROCm {since}")
            }
            (_, Some(since)) => format!("`{cuda}`, deprecated since version {since}, is `{hip}` in HIP"),
            _ => continue,
        };
        let message = super::with_note(message, entry.note);
        for at in super::unclaimed(file, report, first) {
            report.claim(at);
            report.push(Finding::new(&RULE, file.range(at), &message).entry(entry).replace(hip).mappable());
        }
    }
}
