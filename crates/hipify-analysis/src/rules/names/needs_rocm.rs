use hipify_mapping::Status;

use crate::port::File;
use crate::port::names::with_note;
use crate::proposal::{Proposal, Specificity};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "needs-rocm",
    severity: Severity::Error,
    summary: "The HIP equivalent needs a newer ROCm than the target",
    explanation: "The name is left as written, because its equivalent does not exist in the target release. Raise \
        the target with `--rocm` or in `hipify.toml` and convert again, or replace the call.",
    example: Example::new(
        "#include <cuda_runtime.h>\ncudaLaunchConfig_t config;\n",
        "#include <hip/hip_runtime.h>\ncudaLaunchConfig_t config;\n",
    ),
    look_alikes: &["cudaStream_t stream;\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for (word, entry, status) in file.listed_names() {
        let Status::NeedsRocm { hip, release } = status else { continue };
        let (cuda, target) = (entry.cuda, file.settings.rocm);
        let subject =
            if hip == cuda { format!("`{cuda}`") } else { format!("`{cuda}` is `{hip}` in HIP, which") };
        let needed = if entry.added_by {
            format!("a newer ROCm ({release} has it)")
        } else {
            format!("ROCm {release}")
        };
        let message = with_note(format!("{subject} needs {needed}; the target is {target}"), entry.note);
        proposals.extend(file.compiled_name_uses(word).map(|name| {
            Proposal::new(&RULE, name.bytes(), &message)
                .entry(entry)
                .needs_rocm(release)
                .specificity(Specificity::Name)
        }));
    }
}
