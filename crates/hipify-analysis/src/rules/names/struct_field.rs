use hipify_mapping::FIELDS;

use crate::port::File;
use crate::port::names::with_note;
use crate::proposal::Proposal;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "struct-field",
    severity: Severity::Info,
    summary: "A member of a CUDA struct that HIP renames or lacks",
    explanation: "Most structs keep their members. One that has another name is converted, and one that HIP lacks is \
        an error. A member is taken for CUDA's when its object is declared with the CUDA type in the same file.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nint f(hipDeviceProp_t p) { return p.sparseCudaArraySupported; }\n",
        "#include <hip/hip_runtime.h>\nint f(hipDeviceProp_t p) { return p.sparseHipArraySupported; }\n",
    ),
    look_alikes: &["struct Shape { int gridDimX; };\nint f(Shape s) { return s.gridDimX; }\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for field in FIELDS.iter().filter(|field| field.releases.contains(file.settings.rocm)) {
        let (cuda, owner) = (field.cuda, field.owner);
        // Where the object's type is not known, a name that only CUDA declares says as much.
        let is_only_cudas = || cuda.contains("Cuda") && !file.may_declare(cuda);
        for (member, _, object) in file.member_accesses(cuda) {
            if !(object.is(owner) || !object.is_known() && is_only_cudas()) {
                continue;
            }
            proposals.push(match field.hip {
                Some(hip) => {
                    Proposal::new(&RULE, member.bytes(), format!("`{cuda}` of `{owner}` is `{hip}` in HIP"))
                        .rename(hip)
                }
                None => {
                    let message = with_note(format!("HIP's `{owner}` has no `{cuda}`"), Some(field.advice));
                    Proposal::new(&RULE, member.bytes(), message).severity(Severity::Error)
                }
            });
        }
    }
}
