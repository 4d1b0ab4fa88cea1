use hipify_mapping::FIELDS;

use crate::port::File;
use crate::port::names::with_note;
use crate::proposal::Proposal;
use crate::semantic::{Expr, ExprKind, Type};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "struct-field",
    severity: Severity::Info,
    summary: "A member of a CUDA struct that HIP renames or lacks",
    explanation: "Most structs keep their members. One that has another name is converted, and one that HIP lacks is \
        an error. A member is taken for CUDA's when its object is known to have the CUDA type.",
    example: Example::new(
        "#include <cuda_runtime.h>\nint f(cudaDeviceProp p) { return p.sparseCudaArraySupported; }\n",
        "#include <hip/hip_runtime.h>\nint f(hipDeviceProp_t p) { return p.sparseHipArraySupported; }\n",
    ),
    look_alikes: &["struct Shape { int gridDimX; };\nint f(Shape s) { return s.gridDimX; }\n"],
};

const SHORT_NAME: usize = 6;

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for field in FIELDS.iter().filter(|field| field.releases.contains(file.settings.rocm)) {
        let (cuda, owner) = (field.cuda, field.owner);
        // `x` is in nearly every file, and its structs in few.
        if !file.mentions(cuda) || cuda.len() <= SHORT_NAME && !is_mentioned(file, owner) {
            continue;
        }
        // Where the object's type is not known, a name that only CUDA declares says as much.
        let is_only_cudas = || cuda.contains("Cuda") && !file.may_declare(cuda);
        for (member, access, object) in file.member_accesses(cuda) {
            let is_converted = field
                .hip
                .is_some_and(|hip| access.parent().is_some_and(|it| it.span().text().ends_with(hip)));
            if is_converted
                || !(object.is(owner) || is_within(access, owner) || !object.is_known() && is_only_cudas())
            {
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

/// In either spelling, and by its tag too.
fn is_mentioned(file: &File, owner: &str) -> bool {
    let hip = hipify_mapping::name(owner.as_bytes()).and_then(|entry| entry.hip);
    file.mentions(owner) || hip.is_some_and(|owner| file.hip_names().any(|(_, hip)| stem(hip) == stem(owner)))
}

fn stem(name: &str) -> &str {
    name.strip_suffix("_st").or(name.strip_suffix("_t")).unwrap_or(name)
}

/// Whether `hip` is the HIP name of `owner`, or that name as a tag or a typedef.
fn is_named(owner: &str, hip: &str) -> bool {
    hipify_mapping::name(owner.as_bytes())
        .and_then(|entry| entry.hip)
        .is_some_and(|name| stem(hip) == stem(name))
}

/// Whether the access goes through `owner`, as `attribute.val.clusterDim` does through unions that the model cannot see.
fn is_within(access: Expr, owner: &str) -> bool {
    fn object(expr: Expr<'_>) -> Option<Expr<'_>> {
        if let ExprKind::Member { object, .. } = expr.kind() { Some(object) } else { None }
    }
    let mut types = std::iter::successors(object(access), |inner| object(*inner)).map(Expr::ty);
    let outer =
        types.find(Type::is_known).map(|ty| if let Type::Pointer { .. } = ty { ty.pointee() } else { ty });
    outer.is_some_and(|ty| ty.external_name().is_some_and(|hip| is_named(owner, hip)))
}
