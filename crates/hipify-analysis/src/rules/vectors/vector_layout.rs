use hipify_mapping::{TYPES, TypeTrait};

use crate::fixes;
use crate::port::{Dialect, File};
use crate::proposal::Proposal;
use crate::semantic::{Token, Type, Usage};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "vector-type",
    severity: Severity::Warning,
    summary: "A vector type whose members, alignment or traits differ in HIP",
    explanation: "The members of `char4` and its kin are `char` in HIP and `signed char` in CUDA, so the fix casts one \
        that chooses between overloads. Vectors of four 64-bit numbers are aligned to 32 bytes, not 16, which may move \
        them within a struct. And `std::is_trivial` is false for HIP's vectors.",
    example: Example::new(
        "__device__ int size(signed char v);\n__device__ int size(short v);\n__device__ int first(char4 v) { return size(v.x); }\n",
        "#include <hip/hip_runtime.h>\n__device__ int size(signed char v);\n__device__ int size(short v);\n\
         __device__ int first(char4 v) { return size((signed char)v.x); }\n",
    ),
    look_alikes: &[
        "struct Pair { double4 from, to; };\n__device__ int size(int v);\n__device__ int first(char4 v) { return size(v.x); }\n",
    ],
};

const SIGNED_CHAR: Type = Type::Int { bits: 8, signed: true };

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let rocm = file.settings.rocm;
    if TYPES.of_kind(TypeTrait::PlainChar, rocm).any(|row| file.mentions(row.hip))
        && file.dialect() != Dialect::Hip
    {
        proposals.extend(
            ["x", "y", "z", "w"].into_iter().flat_map(|name| file.occurrences(name)).filter_map(char_member),
        );
    }
    for row in TYPES.of_kind(TypeTrait::Overaligned, rocm) {
        for name in file.uses(row.hip).filter(|name| is_moved_by_alignment(*name)) {
            let bytes = row.value.unwrap_or_default();
            let message =
                format!("HIP aligns `{name}` to {bytes} bytes, not 16, so this struct has another layout");
            proposals.push(Proposal::new(&RULE, name.bytes(), message));
        }
    }
    for test in ["is_trivial", "is_trivial_v", "is_pod", "is_pod_v"]
        .into_iter()
        .flat_map(|name| file.occurrences(name))
    {
        let tested = test.template_arguments().and_then(|(types, _)| types.first()?.only_token());
        if let Some(name) =
            tested.filter(|name| TYPES.find(name.text(), TypeTrait::NotTrivial, rocm).is_some())
        {
            let message = format!("HIP's `{name}` is not trivial; test `std::is_trivially_copyable`");
            proposals.push(Proposal::new(&RULE, test.bytes(), message));
        }
    }
}

fn char_member(member: Token) -> Option<Proposal> {
    let overloads = member.enclosing_callee().filter(|_| member.is_member())?.declarations();
    let access = (overloads.len() > 1).then(|| member.expression())??;
    let Usage::Argument { position, .. } = access.usage() else { return None };
    let parameters = overloads
        .iter()
        .filter_map(|overload| overload.as_function()?.parameters().into_iter().nth(position));
    let types: Vec<_> = parameters.map(|parameter| parameter.ty).collect();
    let chooses = types.contains(&SIGNED_CHAR) && types.iter().any(|ty| *ty != SIGNED_CHAR);
    let crate::semantic::ExprKind::Member { object, .. } = access.kind() else { return None };
    (chooses && object.ty().vector_element() == SIGNED_CHAR).then(|| {
        let proposal = Proposal::new(
            &RULE,
            member.bytes(),
            "this member is `char` in HIP, which would choose another overload",
        );
        proposal.severity(Severity::Info).rewrite(fixes::cast(access, "(signed char)")).for_both_vendors()
    })
}

/// Whether the type is that of a struct's member, and the struct's other members leave a gap of 16 bytes.
fn is_moved_by_alignment(name: Token) -> bool {
    let is_vector = |ty: &Type| ty.vector_length().is_some() && ty.size() == Some(32);
    let field = name.declared_with().into_iter().find(|field| is_vector(&field.ty()));
    let Some(members) = field.and_then(|field| field.owner()?.aggregate_members(name)) else { return false };
    // The bytes of the other members before each such vector, and after the last.
    let mut runs = members.split(is_vector).map(|run| run.iter().map(Type::size).sum::<Option<i64>>());
    runs.any(|bytes| bytes.is_none_or(|bytes| (1..=16).contains(&(bytes % 32))))
}
