use hipify_mapping::FIELDS;

use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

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

pub(super) fn check(file: &File, report: &mut Report) {
    for field in FIELDS {
        for at in file.named(field.cuda).filter(|at| file.is_member(*at)) {
            let is_cudas = match file.object_type(at) {
                Some(owner)
                    if hipify_mapping::name(file.text(owner)).is_some()
                        || file.word(owner).starts_with("hip") =>
                {
                    is_owner(file, owner, field.owner)
                }
                _ => field.cuda.contains("Cuda") && file.named(field.cuda).all(|at| file.is_member(at)),
            };
            if !is_cudas {
                continue;
            }
            let (cuda, owner) = (field.cuda, field.owner);
            report.push(match field.hip {
                Some(hip) => {
                    Finding::new(&RULE, file.range(at), format!("`{cuda}` of `{owner}` is `{hip}` in HIP"))
                        .replace(hip)
                }
                None => {
                    let message =
                        super::with_note(format!("HIP's `{owner}` has no `{cuda}`"), Some(field.advice));
                    Finding::new(&RULE, file.range(at), message).severity(Severity::Error)
                }
            });
        }
    }
}

/// Several CUDA spellings of a struct share one HIP name.
fn is_owner(file: &File, spelled: usize, owner: &str) -> bool {
    let in_hip = |name: &[u8]| hipify_mapping::name(name).and_then(|entry| entry.hip);
    file.is_either_spelling(spelled, owner)
        || in_hip(file.text(spelled)).is_some_and(|hip| Some(hip) == in_hip(owner.as_bytes()))
}
