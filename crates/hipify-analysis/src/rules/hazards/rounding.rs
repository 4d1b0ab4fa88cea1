use crate::context::{File, Report};
use crate::support::Pieces;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "rounding",
    severity: Severity::Warning,
    summary: "An intrinsic that promises one exact rounding, which HIP's does not keep",
    explanation: "`__fmul_rn` and `__fadd_rn` exist to stop the compiler from fusing operations. In HIP they are plain \
        operators that do fuse, and `__fsqrt_rn` and `__frsqrt_rn` are approximate. The fix calls forms in the support \
        header that round as CUDA's do. `-ffp-contract=fast` and fast-math flags override them.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__device__ float f(float a) { return __fmul_rn(a, a) - 1; }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n__device__ float f(float a) { return hipify::fmul_rn(a, a) - 1; }\n",
    ),
    look_alikes: &["__device__ float f(float a) { return __fmaf_rn(a, a, 1) + __fdiv_rn(a, 2); }\n"],
};

const INTRINSICS: &[&str] = &[
    "__fadd_rn",
    "__fsub_rn",
    "__fmul_rn",
    "__fsqrt_rn",
    "__frsqrt_rn",
    "__dadd_rn",
    "__dsub_rn",
    "__dmul_rn",
];

pub(super) fn check(file: &File, report: &mut Report) {
    for name in INTRINSICS.iter().filter(|_| file.file_kind != crate::FileKind::Hip) {
        for at in file.uses(name).filter(|at| file.is_compiled_text(*at) && file.qualifier(*at).is_none()) {
            let fault =
                if name.contains("sqrt") { "is approximate" } else { "may be fused with its neighbours" };
            let finding = Finding::new(&RULE, file.range(at), format!("HIP's `{name}` {fault}"));
            report.claim(at);
            report.push(
                finding
                    .replace(format!("hipify::{}", &name[2..]))
                    .pieces(Pieces::named("call_rounding"))
                    .mappable(),
            );
        }
    }
}
