use super::MARK;
use crate::context::{File, Report};
use crate::support::Pieces;
use crate::syntax::Scope;
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "atomic-overload",
    severity: Severity::Info,
    summary: "An atomic or lane function that the project adds to CUDA, and HIP has already",
    explanation: "Projects write their own `atomicMax` for `float` and the like, because CUDA lacks them. HIP has them, so \
        the definition would be a second one. The fix marks it so that HIP's compiler keeps both and prefers the \
        project's, whose treatment of NaN and of signed zero may differ from HIP's.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__device__ float atomicMax(float* at, float value);\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n__device__ float atomicMax(float* at, float value) HIPIFY_PREFERRED;\n",
    ),
    look_alikes: &[
        "__device__ void atomicAdd(float2* at, float2 value);\n__device__ float f(float* p) { return atomicMax(p, 1); }\n",
        "namespace mine { __device__ float atomicMax(float* at, float value); }\n",
        "template <class T> __device__ void atomicMax(float* at, T value);\n",
    ],
};

const NAMES: &[&str] = &[
    "atomicAdd",
    "atomicSub",
    "atomicExch",
    "atomicMin",
    "atomicMax",
    "atomicCAS",
    "atomicAnd",
    "atomicOr",
    "atomicXor",
    "safeAtomicAdd",
    "safeAtomicMin",
    "safeAtomicMax",
    "unsafeAtomicAdd",
];

const LANE_NAMES: &[&str] = &["__lane_id", "__lanemask_lt", "__lanemask_gt", "__lanemask_eq"];

pub(super) fn check(file: &File, report: &mut Report) {
    for at in
        NAMES.iter().chain(LANE_NAMES).flat_map(|name| file.named(name)).filter(|at| !file.in_directive(*at))
    {
        let Some(close) = file.partner(at + 1).filter(|close| matches!(file.punct(close + 1), b'{' | b';'))
        else {
            continue;
        };
        let is_in_body = file.function_around(at).is_some_and(|function| function.body.contains(&at));
        if is_in_body || file.declaration(at).is_none_or(|declaration| declaration.scope != Scope::Global) {
            continue;
        }
        let is_template =
            file.statement_around(at).is_some_and(|statement| file.is(statement.start, "template"));
        // A typedef's size is not known here, and marking one overload too many does no harm.
        let is_on_scalar = (at + 2..close).find(|at| file.punct(*at) == b'*').is_some_and(|star| {
            crate::syntax::vector_type(file.word(star - 1)).is_none()
                && file.size_of(at + 2..star).is_none_or(|size| size >= 4)
                && !file.word(star - 1).contains("16")
        });
        if !is_template && file.is_gpu_code() && (is_on_scalar || file.is_any(at, LANE_NAMES)) {
            let finding = Finding::new(
                &RULE,
                file.range(at),
                format!("HIP may have this `{}` already, so the project's must be preferred", file.word(at)),
            );
            report.push(
                finding
                    .edits([Edit::insert(file.end(close), format!(" {MARK}"))])
                    .pieces(Pieces::named("call_preferred")),
            );
        }
    }
}
