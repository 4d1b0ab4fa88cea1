use hipify_mapping::Status;

use crate::port::File;
use crate::port::names::with_note;
use crate::proposal::{Mapping, Proposal, Specificity};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "deprecated",
    severity: Severity::Info,
    summary: "A name that converts, but that CUDA or HIP has deprecated",
    explanation: "The name is converted like any other and works on the target. If HIP has deprecated it, a later \
        ROCm may drop it, so move to its successor when you can.",
    example: Example::new(
        "#include <cuda_runtime.h>\nvoid wait() { cudaThreadSynchronize(); }\n",
        "#include <hip/hip_runtime.h>\nvoid wait() { hipDeviceSynchronize(); }\n",
    ),
    look_alikes: &["void wait() { cudaDeviceSynchronize(); }\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for (word, entry, status) in file.listed_names() {
        let Status::Renamed(hip) = status else { continue };
        let cuda = entry.cuda;
        let message = match (entry.hip_life.deprecated, entry.cuda_life.deprecated) {
            (Some(since), _) if since <= file.settings.rocm => {
                format!("`{cuda}` is `{hip}` in HIP, which is deprecated since ROCm {since}")
            }
            (_, Some(since)) => format!("`{cuda}`, deprecated since version {since}, is `{hip}` in HIP"),
            _ => continue,
        };
        let message = with_note(message, entry.note);
        proposals.extend(file.name_uses(word).map(|name| {
            let proposal =
                Proposal::new(&RULE, name.bytes(), &message).entry(entry).specificity(Specificity::Remark);
            proposal.rename(hip).mapped_by(Mapping::Macro)
        }));
    }
}
